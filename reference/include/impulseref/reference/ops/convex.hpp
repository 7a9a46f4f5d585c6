// Convex hulls, and measures of a claimed contact or cast for outputs that have more than one right value.
#pragma once

#include <memory>
#include <vector>

#include "impulseref/operations.hpp"
#include "impulseref/reference/real.hpp"

namespace impulseref::reference {

// The surface of the points' hull, wound outward. Empty if they lie in one plane.
std::vector<Triangle> hull_triangles(const std::vector<Vec3<Real>>& vertices);

// Whether this is a cast, or a contact in space of other shapes than spheres and capsules.
bool is_convex_pair(const Input& in);

// The shapes of such a valid input, with b moved by a fraction of a cast's translation. Points and directions
// have the input's dimension. Each length is right to within `accuracy`, or to 12 bits.
class ConvexPair {
 public:
  ConvexPair(const Input& in, Magnitude accuracy, const Real& fraction = 0);
  ~ConvexPair();

  // Negative in overlap.
  Magnitude distance() const;
  // The distance between a and all that b has swept on its way.
  Magnitude swept_distance() const;
  // Negative inside.
  Magnitude distance_to_surface(bool of_b, const std::vector<Real>& point) const;

  // Whether, for shapes within `slack` of these, the separation is stationary within `angle` of this
  // direction or has a facet's normal there, and is `distance` there. The direction must not be 0.
  bool has_normal_near(const std::vector<Real>& direction, Magnitude angle, const Real& distance,
                       Magnitude slack) const;

  struct Shapes;

 private:
  std::unique_ptr<const Shapes> shapes_;
};

}  // namespace impulseref::reference
