// Shapes, in world coordinates.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "impulseref/vector.hpp"

namespace impulseref {

template <class T>
struct Circle {
  Vec2<T> center;
  T radius{};
  bool operator==(const Circle&) const = default;
};

template <class T>
struct Capsule2 {
  Vec2<T> p0, p1;
  T radius{};
  bool operator==(const Capsule2&) const = default;
};

// Convex, in either order, grown by `radius`.
template <class T>
struct Polygon {
  std::vector<Vec2<T>> vertices;
  T radius{};
  bool operator==(const Polygon&) const = default;
};

template <class T>
struct Compound2;

template <class T>
using Shape2 = std::variant<Circle<T>, Capsule2<T>, Polygon<T>, Compound2<T>>;

// For mass only. Where parts overlap, both count.
template <class T>
struct Compound2 {
  std::vector<Shape2<T>> parts;
  bool operator==(const Compound2& other) const { return parts == other.parts; }
};

template <class T>
struct Sphere {
  Vec3<T> center;
  T radius{};
  bool operator==(const Sphere&) const = default;
};

template <class T>
struct Capsule3 {
  Vec3<T> p0, p1;
  T radius{};
  bool operator==(const Capsule3&) const = default;
};

template <class T>
struct Cylinder {
  Vec3<T> p0, p1;
  T radius{};
  bool operator==(const Cylinder&) const = default;
};

// Grown by `radius`.
template <class T>
struct Box {
  Vec3<T> center, half_extents;
  std::optional<Quat<T>> rotation{};
  T radius{};
  bool operator==(const Box&) const = default;
};

using Triangle = std::array<std::uint32_t, 3>;

// Closed, with every triangle wound the same way, outward or inward. With a centre or a rotation, its
// vertices are in its own frame.
template <class T>
struct Mesh {
  std::vector<Vec3<T>> vertices;
  std::vector<Triangle> triangles;
  std::optional<Vec3<T>> center{};
  std::optional<Quat<T>> rotation{};
  bool is_posed() const { return center || rotation; }
  bool operator==(const Mesh&) const = default;
};

template <class T>
struct Compound3;

template <class T>
using Shape3 = std::variant<Sphere<T>, Capsule3<T>, Cylinder<T>, Box<T>, Mesh<T>, Compound3<T>>;

template <class T>
struct Compound3 {
  std::vector<Shape3<T>> parts;
  bool operator==(const Compound3& other) const { return parts == other.parts; }
};

// The convex hull of any points, grown by `radius`. With a centre or a rotation, they are in its own frame.
template <class T>
struct Hull {
  std::vector<Vec3<T>> vertices;
  std::optional<Vec3<T>> center{};
  std::optional<Quat<T>> rotation{};
  T radius{};
  bool is_posed() const { return center || rotation; }
  bool operator==(const Hull&) const = default;
};

// From the centre of its base, p0, to its apex, p1.
template <class T>
struct Cone {
  Vec3<T> p0, p1;
  T radius{};
  bool operator==(const Cone&) const = default;
};

template <class T>
struct Ellipsoid {
  Vec3<T> center, radii;
  std::optional<Quat<T>> rotation{};
  bool operator==(const Ellipsoid&) const = default;
};

// Solid behind its normal, which need not be unit. For contacts and casts, against a bounded shape.
template <class T>
struct Plane {
  Vec3<T> point, normal;
  bool operator==(const Plane&) const = default;
};

// A circle, capsule or polygon as the points within `radius` of the hull of `vertices`.
template <class T>
Polygon<T> as_polygon(const Shape2<T>& shape) {
  if (const auto* circle = std::get_if<Circle<T>>(&shape)) return {{circle->center}, circle->radius};
  if (const auto* c = std::get_if<Capsule2<T>>(&shape)) return {{c->p0, c->p1}, c->radius};
  return std::get<Polygon<T>>(shape);
}

// A box as the hull of its corners.
template <class T>
Hull<T> as_hull(const Box<T>& box) {
  Hull<T> hull{{}, box.center, box.rotation, box.radius};
  const Vec3<T>& h = box.half_extents;
  for (const T& x : {T(-h.x), h.x}) {
    for (const T& y : {T(-h.y), h.y}) {
      for (const T& z : {T(-h.z), h.z}) hull.vertices.push_back({x, y, z});
    }
  }
  return hull;
}

// A sphere or capsule as a capsule.
template <class T>
Capsule3<T> as_capsule(const Shape3<T>& shape) {
  if (const auto* s = std::get_if<Sphere<T>>(&shape)) return {s->center, s->center, s->radius};
  return std::get<Capsule3<T>>(shape);
}

}  // namespace impulseref
