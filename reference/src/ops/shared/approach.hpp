// Where the cores of two shapes come closest, or overlap least, and the contact that follows from it.
#pragma once

#include <vector>

#include "evaluation.hpp"
#include "impulseref/reference/residuals.hpp"
#include "traced.hpp"

namespace impulseref::reference {

// Everything here is rational in the inputs.
template <template <class> class Vec, class R>
struct Approach {
  Vec<R> direction;          // from a to b; not unit
  R reach;                   // the gap between the cores times |direction|; negative in overlap
  std::vector<Vec<R>> on_a;  // the point of a's core, or the two ends of parallel sides' overlap

  R gap() const { return reach / length(direction); }
  Vec<R> offset() const { return reach / dot(direction, direction) * direction; }
};

// A shape as the points within `radius` of the hull of `points`.
template <template <class> class Vec, class R>
struct Core {
  std::vector<Vec<R>> points;
  R radius;
};

template <class R>
Core<Vec2, R> core_of(const Shape2<R>& shape) {
  Polygon<R> polygon = as_polygon(shape);
  return {std::move(polygon.vertices), polygon.radius};
}

template <class R>
Core<Vec3, R> core_of(const Shape3<R>& shape) {
  if (const auto* sphere = std::get_if<Sphere<R>>(&shape)) return {{sphere->center}, sphere->radius};
  const auto& capsule = std::get<Capsule3<R>>(shape);
  return {{capsule.p0, capsule.p1}, capsule.radius};
}

// The direction, as engines find a round shape's: from the nearest points of the cores, which they have
// rounded. On a long floor that turns it by far more than rounding any input does.
template <template <class> class Vec, class R>
Vec<R> direction_by_engines(const Approach<Vec, R>& found, const Core<Vec, R>& a, const Core<Vec, R>& b) {
  Vec<R> direction = found.direction;
  if constexpr (is_a<R, Traced>) {
    const Magnitude radii = approx(a.radius) + approx(b.radius), span = approx_length(direction);
    if (!meet_by_nearest_points(a.points.size(), b.points.size()) || radii == 0) return direction;
    const R gain = constant<R>(span / std::max(approx(found.reach) / span, radii));
    for (std::size_t i = 0; i < extent_of<Vec<R>>; ++i) direction[i] += gain * rounded_by_engines(R());
  }
  return direction;
}

// The size of a meeting of two shapes, which the length of a floor does not change: the smaller shape's. A
// point has none, and takes the other's thickness.
inline Magnitude meeting_size(const Extent& a, const Extent& b) {
  const Extent &small = a.size < b.size ? a : b, &large = a.size < b.size ? b : a;
  return small.size > 0 ? small.size : large.thickness > 0 ? large.thickness : large.size;
}

// Shapes touch if the distance's enclosure holds 0. No verdict rests on that: `hit` is judged by the
// distance.
template <class R>
void add_hit(const R& distance, Evaluation<R>& out) {
  out.add(R(approx(distance) <= untraced(distance).radius() ? 1 : 0), 1, 1);
}

// For the plane and for space; approach() is found with the cores' dimension.
template <class Contact, class R>
void derive_contact(const Contact& in, Evaluation<R>& out) {
  const auto a = core_of(in.a), b = core_of(in.b);
  const auto found = approach(a, b, out.branches);
  const auto n = unit(direction_by_engines(found, a, b));
  const auto on_a = (found.on_a.front() + found.on_a.back()) / 2;
  const R distance = found.gap() - a.radius - b.radius;
  const Magnitude size = std::max(meeting_size(measure_shape(in.a), measure_shape(in.b)), approx(distance));
  // Moving either shape as a whole changes the distance by as much, which bounds the scale without a tape.
  Magnitude coordinate = 0;
  for (const auto* core : {&a, &b}) {
    for (const auto& p : core->points) coordinate = std::max(coordinate, largest(p));
  }
  const Magnitude least = approx(found.reach) == 0 ? 0 : 1.99L * coordinate;
  out.add(distance, size, least);
  out.add(n, 1);
  out.add(on_a + a.radius * n, size, least);
  out.add(on_a + found.offset() - b.radius * n, size, least);
  add_hit(distance, out);
}

}  // namespace impulseref::reference
