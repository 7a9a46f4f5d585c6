// A convex solid in doubles, measured from a centre of its own so that its place costs no digits.
#pragma once

#include <vector>

#include "impulseref/any_shape.hpp"
#include "impulseref/shapes.hpp"

namespace impulseref::reference::doubles {

using Point = Vec3<double>;

// The most that one rounding changes a result, relatively.
inline constexpr double ulp = 0x1p-53;

// As convex::Solid. Each number is the right one, rounded once.
struct Placed {
  Point centre;
  std::vector<Point> points;
  double radius = 0;
  std::size_t curved = 0;  // how many of the points are the centre of an ellipsoid or a disc
  Mat3<double> semi_axes{};
  Point plane{};  // its unit normal, if it is a plane through its centre

  double reach = 0;  // the length of the furthest point, and of twice the longest semi-axis

  Placed() = default;
  explicit Placed(const AnyShape3<double>& shape);
  // A planar core, as a sheet or as a prism of this half height.
  Placed(const Polygon<double>& outline, double height);

  bool is_plane() const { return plane != Point{}; }

  // From the centre of a curved part to its furthest point.
  Point bulge(const Point& direction) const;

  struct Top {
    Point point;
    double height;
  };
  // Of the core, along a unit direction. The height is right to within 6 ulp times `reach`.
  Top furthest(const Point& direction) const;
  // Of the points that are within `slack` of furthest along `direction`, the furthest along `aside`.
  Point furthest_nearly(const Point& direction, double slack, const Point& aside) const;

 private:
  template <class Shape>
  void set(const Shape& shape);
  void measure();
};

}  // namespace impulseref::reference::doubles
