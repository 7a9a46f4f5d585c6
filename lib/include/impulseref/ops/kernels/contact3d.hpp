// The contact between two convex solids.
//
// For spheres and capsules, the closest points of the two segments are either an end and its closest point on
// the other segment, or both interior. Where the segments meet, the normal is one that is square to both.
// Two boxes in float or double try convex/boxes.hpp first. Any other pair is left to the search in
// convex/separation.hpp, in twice the scalar's digits.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "impulseref/compensated.hpp"
#include "impulseref/ops/contact3d.hpp"
#include "impulseref/ops/kernels/convex/boxes.hpp"
#include "impulseref/ops/kernels/convex/separation.hpp"
#include "impulseref/scalar.hpp"
#include "impulseref/segment.hpp"
#include "impulseref/widened.hpp"

namespace impulseref {
namespace detail {

// Points on the two segments, and the unit normal from the first to the second.
template <Scalar T>
struct Nearest {
  Vec3<T> on_a, on_b, normal;
  T gap{};
  T loss{};  // how much closer, along the normal, another part of a segment comes; 0 at the closest points
};

// a x b, for where it may be all rounding. Left to itself, a compiler may fuse it one way for one use and
// another way for the next, and so make two different vectors of it.
template <Scalar T>
Vec3<T> firm_cross(const Vec3<T>& a, const Vec3<T>& b) {
  if constexpr (has_fma<T>) {
    return {std::fma(a.y, b.z, -(a.z * b.y)), std::fma(a.z, b.x, -(a.x * b.z)),
            std::fma(a.x, b.y, -(a.y * b.x))};
  } else {
    return cross(a, b);
  }
}

// The unit part of v that is square to `axis`. Crossing twice keeps it square however small that part is.
template <Scalar T>
std::optional<Vec3<T>> unit_across(const Vec3<T>& v, const Vec3<T>& axis) {
  if (dot(axis, axis) == 0) return dot(v, v) == 0 ? std::nullopt : std::optional<Vec3<T>>(unit(v));
  const Vec3<T> sideways = firm_cross(v, unit(axis));
  const Vec3<T> across = cross(unit(axis), sideways);
  // On paper the two are equally long. If not, `sideways` is only rounding, and may lie along the axis.
  if (4 * dot(across, across) <= dot(sideways, sideways)) return std::nullopt;
  return unit(across);
}

// A unit vector square to both, whatever their lengths and the angle between them.
template <Scalar T>
Vec3<T> common_normal(const Vec3<T>& p, const Vec3<T>& q) {
  const Vec3<T>& longer = dot(p, p) < dot(q, q) ? q : p;
  if (dot(p, p) > 0 && dot(q, q) > 0) {
    if (const auto n = unit_across(firm_cross(unit(p), unit(q)), longer)) return *n;
  }
  Vec3<T> helper;
  helper[magnitude(longer.x) <= magnitude(longer.y) ? 0 : 1] = T(1);
  return *unit_across(helper, longer);
}

// From `end` (whose segment goes on to `other`) to the closest point of `to`'s segment.
template <Scalar T>
Nearest<T> from_end(const Vec3<T>& end, const Vec3<T>& other, const Capsule3<T>& to) {
  const Vec3<T> axis = to.p1 - to.p0;
  const Vec3<T> point = closest_on_segment(to.p0, to.p1, end);
  const bool before = dot(end - to.p0, axis) <= 0;
  const bool beyond = dot(end - to.p1, axis) >= 0;
  const Vec3<T> between = (beyond ? to.p1 : to.p0) - end;
  const std::optional<Vec3<T>> direction = unit_across(between, before || beyond ? Vec3<T>{} : axis);
  const Vec3<T> n = direction ? *direction : common_normal(other - end, axis);
  return {end, point, n, dot(between, n), std::max<T>(T(0), dot(other - end, n))};
}

template <Scalar T>
Nearest<T> between_interiors(const Capsule3<T>& a, const Capsule3<T>& b) {
  const Vec3<T> da = a.p1 - a.p0, db = b.p1 - b.p0;
  Vec3<T> n = common_normal(da, db);
  if (dot(b.p0 - a.p0, n) < 0) n = -n;
  const T gap = dot(b.p0 - a.p0, n);
  // Where the segments cross, seen along the normal as it was computed, so that the points agree with it.
  const Vec3<T> sideways = cross(db, n);
  const T sweep = dot(da, sideways);
  const T s = sweep == 0 ? T(0) : std::clamp<T>(dot(b.p0 - a.p0, sideways) / sweep, T(0), T(1));
  const Vec3<T> on_b = closest_on_segment(b.p0, b.p1, a.p0 + s * da + gap * n);
  const Vec3<T> on_a = closest_on_segment(a.p0, a.p1, on_b - gap * n);
  return {on_a, on_b, n, gap, length(on_b - on_a - gap * n)};
}

}  // namespace detail

template <Scalar T>
Contact3<T> contact(const Capsule3<T>& a, const Capsule3<T>& b) {
  using detail::from_end;
  using Nearest = detail::Nearest<T>;
  const auto reversed = [](const Nearest& c) { return Nearest{c.on_b, c.on_a, -c.normal, c.gap, c.loss}; };
  Nearest best = from_end(a.p0, a.p1, b);
  for (const Nearest& c :
       {from_end(a.p1, a.p0, b), reversed(from_end(b.p0, b.p1, a)), reversed(from_end(b.p1, b.p0, a))}) {
    if (c.loss < best.loss) best = c;
  }
  if (best.loss > 0) {
    const Nearest interior = detail::between_interiors(a, b);
    if (interior.loss < best.loss) best = interior;
  }
  const Vec3<T>& n = best.normal;
  return {best.gap - (a.radius + b.radius), n, best.on_a + a.radius * n, best.on_b - b.radius * n};
}

namespace convex {

template <Scalar T>
Contact3<T> contact_with_plane(const Plane<T>& a, const Solid<T>& b) {
  const Vec3<T> n = unit(a.normal), lowest = b.furthest(-n) - b.radius * n;
  const T distance = dot(lowest - a.point, n);
  return {distance, n, lowest - distance * n, lowest};
}

// `resolution` is that of T's own arithmetic. The normal and the points come out with half of T's digits.
template <Scalar T>
Contact3<T> contact(const AnyShape3<T>& a, const AnyShape3<T>& b, const T& resolution) {
  if (const auto* plane = shape_if<Plane<T>>(a)) return contact_with_plane(*plane, solid_of(b));
  if (const auto* plane = shape_if<Plane<T>>(b)) {
    const Contact3<T> swapped = contact_with_plane(*plane, solid_of(a));
    return {swapped.distance, -swapped.normal, swapped.point_b, swapped.point_a};
  }
  const Difference<T> cores(solid_of(a), solid_of(b), resolution);
  const Separation<T> best(cores);
  const Vec3<T>& n = best.normal();
  const Pair<T> pair = witnesses(cores, n);
  const Vec3<T> on_a = cores.origin + pair.on_a;
  return {best.gap() - cores.a.radius - cores.b.radius, n, on_a + cores.a.radius * n,
          on_a + pair.between - cores.b.radius * n};
}

}  // namespace convex

// Throws std::invalid_argument for a mesh, a compound or two planes.
template <Scalar T>
Contact3<T> solve(const Contact3d<T>& in) {
  if (is_capsule(in.a) && is_capsule(in.b)) return contact(as_capsule(in.a), as_capsule(in.b));
  if constexpr (std::is_same_v<T, float> || std::is_same_v<T, double>) {
    const auto *a = shape_if<Box<T>>(in.a), *b = shape_if<Box<T>>(in.b);
    if (a != nullptr && b != nullptr) {
      if constexpr (std::is_same_v<T, double>) {
        if (const auto found = convex::contact_of_boxes(*a, *b)) return *found;
      } else if (const auto found = convex::contact_of_boxes(convert<double>(*a), convert<double>(*b))) {
        return convert<T>(*found);
      }
    }
  }
  using Doubled = detail::Doubled<T>;
  using W = typename Doubled::type;
  return convert<T>(convex::contact(convert<W>(in.a), convert<W>(in.b), Doubled::resolution()),
                    Doubled::narrow);
}

}  // namespace impulseref
