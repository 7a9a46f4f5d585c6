// A convex solid on a grid, and its furthest point along a direction.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "impulseref/any_shape.hpp"
#include "integers.hpp"

namespace impulseref::reference::convex {

// Finds which of many points lies furthest along a direction. Doubles rule out all but a few.
class Furthest {
 public:
  Furthest() = default;
  explicit Furthest(const std::vector<Point>& points);
  // The points may have been scaled since.
  std::size_t among(const std::vector<Point>& points, const Point& direction) const;

 private:
  std::vector<Vec3<double>> rough_;
};

// The core is the hull of `points`, each of the first `curved` of which is the centre of an ellipsoid or a
// disc. Along n, that reaches sqrt(n . form n / form_unit) beyond its centre. The solid is the core grown by
// `radius`.
class Solid {
 public:
  // The shape must be convex.
  explicit Solid(const AnyShape3<Real>& shape);

  // Moves it to a grid that is a multiple of its own.
  void refine_to(const Integer& finer);

  // From the centre of a curved part to its furthest point, to within 2 steps of the grid.
  Point bulge(const Point& direction) const;
  // Of the core: exact, or for a curved one to within 4 steps in height.
  Point furthest(const Point& direction) const;
  // About how far a curved part reaches, in steps of the grid.
  Integer curved_reach() const {
    return sqrt(Integer((form_[0].x + form_[1].y + form_[2].z) * unit * unit / form_unit_));
  }

  std::vector<Point> points;
  Integer unit = 1;  // steps of the grid in a length of 1
  std::size_t curved = 0;
  Real radius;
  Real disc_radius;            // of a cylinder or a cone
  std::optional<Point> axis;   // of a solid of revolution; 0 for a ball
  std::optional<Point> plane;  // the normal of a plane through the one point

 private:
  void place(const std::vector<Vec3<Real>>& own, const Vec3<Real>& center = {},
             const Quat<Real>& rotation = {});
  void set(const Sphere<Real>& sphere);
  void set(const Capsule3<Real>& capsule);
  void set(const Hull<Real>& hull);
  void set(const Box<Real>& box) { set(as_hull(box)); }
  void set(const Cylinder<Real>& c) { set_with_discs(c.p0, c.p1, c.radius, 2); }
  void set(const Cone<Real>& c) { set_with_discs(c.p0, c.p1, c.radius, 1); }
  void set(const Ellipsoid<Real>& ellipsoid);
  void set(const Plane<Real>& shape);
  void set_with_discs(const Vec3<Real>& p0, const Vec3<Real>& p1, const Real& r, std::size_t discs);
  void set_form(const Mat3<Real>& form);

  Mat3<Integer> form_{};
  Integer form_unit_ = 1;
  Furthest furthest_;
};

}  // namespace impulseref::reference::convex
