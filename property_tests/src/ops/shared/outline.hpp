// Two points and a length from any shape. A law that needs another kind of shape builds it from these, so
// that it has about the old one's size and place, and its numbers stay exact in binary32.
#pragma once

#include <algorithm>
#include <cmath>
#include <variant>

#include "impulseref/any_shape.hpp"

namespace impulseref::properties {

template <class Point>
struct Outline {
  Point p0, p1;
  double radius;
};

inline double binary32(double x) { return static_cast<float>(x); }

// At least `radius` further on, and far enough to differ in binary32.
inline double beyond(double x, double radius) { return binary32(x + std::max(radius, std::abs(x) / 1024)); }

template <class Point>
Outline<Point> outline_around(const Point& center, double radius) {
  Point end = center;
  end.x = binary32(end.x + radius);
  end.y = binary32(end.y + 2 * radius);
  return {center, end, radius};
}

template <class Point>
Outline<Point> outline_through(const std::vector<Point>& v) {
  return {v[0], v[v.size() / 2], binary32(length(v[1 % v.size()] - v[0]) / 2)};
}

// Each has an overload for every shape.
struct PlanarOutline {
  using Result = Outline<Vec2<double>>;
  Result operator()(const Circle<double>& c) const { return outline_around(c.center, c.radius); }
  Result operator()(const Capsule2<double>& c) const { return {c.p0, c.p1, c.radius}; }
  Result operator()(const Polygon<double>& p) const { return outline_through(p.vertices); }
  Result operator()(const Compound2<double>& c) const { return std::visit(*this, c.parts.at(0)); }
};

struct SolidOutline {
  using Result = Outline<Vec3<double>>;
  Result operator()(const Sphere<double>& s) const { return outline_around(s.center, s.radius); }
  Result operator()(const Capsule3<double>& c) const { return {c.p0, c.p1, c.radius}; }
  Result operator()(const Cylinder<double>& c) const { return {c.p0, c.p1, c.radius}; }
  Result operator()(const Box<double>& b) const { return outline_around(b.center, b.half_extents.y); }
  Result operator()(const Mesh<double>& m) const { return outline_through(m.vertices); }
  Result operator()(const Hull<double>& h) const { return outline_through(h.vertices); }
  Result operator()(const Cone<double>& c) const { return {c.p0, c.p1, c.radius}; }
  Result operator()(const Ellipsoid<double>& e) const { return outline_around(e.center, e.radii.y); }
  Result operator()(const Plane<double>& p) const { return outline_around(p.point, 1); }
  Result operator()(const Compound3<double>& c) const { return visit_shape(*this, c.parts.at(0)); }
  Result operator()(const AnyCompound3<double>& c) const { return visit_shape(*this, c.parts.at(0)); }
};

inline Outline<Vec2<double>> outline_of(const Shape2<double>& shape) {
  return std::visit(PlanarOutline(), shape);
}
inline Outline<Vec3<double>> outline_of(const AnyShape3<double>& shape) {
  return visit_shape(SolidOutline(), shape);
}

}  // namespace impulseref::properties
