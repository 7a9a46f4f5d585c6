// A convex solid as its support function: the point that lies furthest along a direction.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <stdexcept>
#include <vector>

#include "impulseref/rotation.hpp"
#include "impulseref/traverse.hpp"

namespace impulseref::convex {

// The hull of `points`, grown by `radius`. That hull is its core. Each of the first `curved` points is the
// centre of an ellipsoid or a disc with these semi-axes.
template <Scalar T>
struct Solid {
  std::vector<Vec3<T>> points;
  T radius{};
  std::size_t curved = 0;
  Mat3<T> semi_axes{};

  // Of the core.
  Vec3<T> furthest(const Vec3<T>& direction) const {
    Vec3<T> bulge;
    T rise{};
    if (curved > 0) {
      const Vec3<T> along = semi_axes * direction;
      rise = length(along);
      if (rise > 0) bulge = from_axes(semi_axes, along / rise);
    }
    std::size_t best = 0;
    T most{};
    for (std::size_t i = 0; points.size() > 1 && i < points.size(); ++i) {
      const T height = i < curved ? T(dot(points[i], direction) + rise) : dot(points[i], direction);
      if (i > 0 && height <= most) continue;
      best = i;
      most = height;
    }
    return best < curved ? points[best] + bulge : points[best];
  }

  // About how far it reaches from the origin.
  T reach() const {
    const auto largest = [](const auto& vectors) {
      T most{};
      for (const Vec3<T>& v : vectors)
        most = std::max({most, magnitude(v.x), magnitude(v.y), magnitude(v.z)});
      return most;
    };
    return largest(points) + largest(semi_axes) + radius;
  }
};

// Two unit vectors that are square to a unit one, and to each other.
template <Scalar T>
std::array<Vec3<T>, 2> tangents_of(const Vec3<T>& n) {
  Vec3<T> helper;
  helper[magnitude(n.x) <= magnitude(n.y) ? 0 : 1] = T(1);
  const Vec3<T> first = unit(cross(n, helper));
  return {first, cross(n, first)};
}

template <Scalar T>
Solid<T> solid_of(const Sphere<T>& sphere) {
  return {{sphere.center}, sphere.radius};
}

template <Scalar T>
Solid<T> solid_of(const Capsule3<T>& capsule) {
  return {{capsule.p0, capsule.p1}, capsule.radius};
}

template <Scalar T>
Solid<T> solid_of(const Hull<T>& hull) {
  return {placed_vertices(hull), hull.radius};
}

template <Scalar T>
Solid<T> solid_of(const Box<T>& box) {
  return solid_of(as_hull(box));
}

// With a disc at the first end, or at both.
template <Scalar T>
Solid<T> solid_with_discs(const Vec3<T>& p0, const Vec3<T>& p1, const T& radius, std::size_t discs) {
  const auto [u, v] = tangents_of(unit(p1 - p0));
  return {{p0, p1}, T(0), discs, {radius * u, radius * v, Vec3<T>{}}};
}

template <Scalar T>
Solid<T> solid_of(const Cylinder<T>& cylinder) {
  return solid_with_discs(cylinder.p0, cylinder.p1, cylinder.radius, 2);
}

template <Scalar T>
Solid<T> solid_of(const Cone<T>& cone) {
  return solid_with_discs(cone.p0, cone.p1, cone.radius, 1);
}

template <Scalar T>
Solid<T> solid_of(const Ellipsoid<T>& ellipsoid) {
  Mat3<T> semi_axes = axes_of(ellipsoid.rotation.value_or(Quat<T>{}));
  for (std::size_t i = 0; i < 3; ++i) semi_axes[i] = ellipsoid.radii[i] * semi_axes[i];
  return {{ellipsoid.center}, T(0), 1, semi_axes};
}

// Throws std::invalid_argument for a mesh, a compound or a plane.
template <Scalar T>
Solid<T> solid_of(const AnyShape3<T>& shape) {
  return visit_shape(
      []<class S>(const S& held) -> Solid<T> {
        if constexpr (detail::OneOf<S, Mesh<T>, Compound3<T>, AnyCompound3<T>, Plane<T>>) {
          throw std::invalid_argument("the shape must be convex and bounded");
        } else {
          return solid_of(held);
        }
      },
      shape);
}

// A point of a's core and one of b's. The vector between them is a point of the cores' difference, b - a.
template <Scalar T>
struct Pair {
  Vec3<T> on_a, between;
};

// Two solids, moved together so that a lies at the origin.
template <Scalar T>
struct Difference {
  Solid<T> a, b;
  Vec3<T> origin;
  T resolution;  // the least angle that tells two directions apart
  T noise;       // the least length that tells two gaps apart

  Difference(Solid<T> first, Solid<T> second, const T& relative)
      : a(std::move(first)), b(std::move(second)), origin(a.points.at(0)), resolution(relative) {
    for (Solid<T>* solid : {&a, &b}) {
      for (Vec3<T>& p : solid->points) p = p - origin;
    }
    noise = resolution * (a.reach() + b.reach());
  }

  bool is_flat() const { return a.curved + b.curved == 0; }

  // The points that come nearest along a direction from a to b. The gap along it is direction . between.
  Pair<T> facing(const Vec3<T>& direction) const {
    const Vec3<T> on_a = a.furthest(direction);
    return {on_a, b.furthest(-direction) - on_a};
  }
};

}  // namespace impulseref::convex
