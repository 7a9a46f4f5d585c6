// How far a convex shape reaches along a direction, for the laws of contacts and of casts.
#pragma once

#include <array>
#include <vector>

#include "trial.hpp"

namespace impulseref::properties {

// The points within `radius` of the hull of `corners`. Each of the first `curved` corners is the centre of a
// disc or an ellipsoid, which reaches sqrt(d . form d) further along a unit d.
struct Core {
  std::vector<Vector> corners;
  Real radius{};
  std::size_t curved = 0;
  Tensor form{};
};

Core core_of(const Shape2<Real>& shape);
// Throws Inapplicable for a plane.
Core core_of(const AnyShape3<Real>& shape);

// The gap between the shapes along a unit direction.
Bounded separation(const std::array<Core, 2>& cores, const Vector& direction);

// Hooks::limit_size, for shapes that may be hulls.
void limit_hulls(Input& in);

}  // namespace impulseref::properties
