// Measures of a claimed contact, for outputs that have more than one right value. `in` is a valid input of a
// contact; points and directions have its dimension. In space, all but distance_to_surface() are for spheres
// and capsules alone: ops/convex.hpp has the measures for other solids.
#pragma once

#include <span>
#include <vector>

#include "impulseref/reference/reference.hpp"

namespace impulseref::reference {

using Coordinates = std::vector<Real>;

// The distance from a point to the surface of a (or of b), to within `accuracy`.
Magnitude distance_to_surface(const Input& in, bool of_b, const Coordinates& point, Magnitude accuracy);
Magnitude distance_to_surface_from(const Input& in, bool of_b, std::span<const double> point,
                                   Magnitude accuracy);

// How far the separation along a direction, which must not be 0, falls short of the distance.
Magnitude shortfall_along(const Input& in, const Coordinates& direction, Magnitude accuracy);

// The gap between the cores, which is the distance plus both radii. Only where it is 0 can a whole range of
// normals be right.
Magnitude core_gap(const Input& in, Magnitude accuracy);

// Whether engines take the normal between cores of so many points from the cores' nearest points: that is for
// a ball, and for two capsules. Otherwise they take a side's.
constexpr bool meet_by_nearest_points(std::size_t a, std::size_t b) { return a == 1 || b == 1 || a + b == 4; }

// Whether planar shapes touch along more than one normal, to within rounding at this precision.
bool has_second_normal(const Input& in, Magnitude epsilon);

struct Normal {
  Coordinates unit;
  Magnitude scale;
};

// The normals of sides and the lines between corners and segments that attain the distance to within
// `slack`, each to `bits` bits and with its own scale.
std::vector<Normal> attaining_normals(const Input& in, Magnitude slack, int bits);

}  // namespace impulseref::reference
