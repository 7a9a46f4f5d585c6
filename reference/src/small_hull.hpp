// The convex hull of a few doubles in space, by exact predicates that seldom need more than doubles.
#pragma once

#include <optional>
#include <vector>

#include "impulseref/shapes.hpp"

namespace impulseref::reference {

struct SmallHull {
  std::vector<Triangle> triangles;  // wound outward
  bool is_unique = true;  // if not, some four points share a plane, which other triangles could cover
};

// None if the points are many, or all but lie in one plane.
std::optional<SmallHull> small_hull(const std::vector<Vec3<double>>& points);

}  // namespace impulseref::reference
