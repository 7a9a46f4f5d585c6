// The point of a simplex that is nearest to the origin, exactly (Gilbert, Johnson and Keerthi 1988).
#pragma once

#include <vector>

#include "integers.hpp"

namespace impulseref::reference::convex {

// A point of the difference of two cores, b - a, and the point of a that it comes from.
struct Corner {
  Point between, on_a;
};

// Up to four corners.
struct Simplex {
  std::vector<Corner> corners;

  // These describe the nearest point, after reduce().
  std::vector<Integer> weights{};  // of the corners; positive
  Point direction{};               // toward it; 0 if it is the origin
  Integer reach{};                 // its distance times |direction|

  // Keeps only the corners that the nearest point needs, when all are moved by `shift`.
  void reduce(const Point& shift = {});

  // The nearest point's `member`, over `unit`.
  Vec3<Real> blend(Point Corner::*member, const Integer& unit) const;
};

}  // namespace impulseref::reference::convex
