// The natural sizes and the scales of a contact or a cast between convex solids, which are formulas.
#pragma once

#include "impulseref/reference/ops/double_pair.hpp"
#include "ops/shared/approach.hpp"

namespace impulseref::reference::convex {

// The sizes of a pair of shapes.
struct Sizes {
  Magnitude meeting;  // as for a contact's natural size
  Magnitude smaller;  // the smaller shape's, or the other's if that is a point; never 0
  Magnitude rounded;  // what rounding the input can do to a distance, over epsilon
  bool has_plane = false;

  PairScales of_contact(Magnitude distance) const {
    // A point has no size to bound how deep it lies behind a plane.
    const Magnitude scale = rounded + std::abs(distance);
    return {std::max(meeting, meeting > 0 ? distance : std::abs(distance)), scale,
            of_normal(scale, std::max(smaller, distance))};
  }

  PairScales of_cast(Magnitude travel, Magnitude way) const {
    // A ray and a plane have no size, so without a hit ahead only the ray's length is left.
    return {meeting + travel > 0 ? std::max(meeting, travel) : way, rounded + travel,
            of_normal(rounded + travel, smaller)};
  }

  // A plane's normal is an input. Any other comes from points that were rounded, and lie `baseline` apart.
  Magnitude of_normal(Magnitude of_a_length, Magnitude baseline) const {
    return has_plane ? 2 : 1 + 2 * of_a_length / baseline;
  }
};

// A point of a shape is rounded at the size of the largest coordinate and of the shape's own lengths.
// Rounding the ends of a short axis also tilts the disc on it.
template <class T>
Magnitude reach_of(const AnyShape3<T>& shape, Magnitude coordinate) {
  Magnitude own = 0;
  for_each_leaf(shape, [&](const auto& leaf, Role, const Path& path) {
    if (path.unit == units::length) own = std::max(own, largest(leaf));
  });
  Magnitude tilt = 0;
  const auto disc = [&](const auto& rod, const Path&) {
    tilt = approx(rod.radius) / approx_length(rod.p1 - rod.p0);
  };
  for_each_part<Cylinder>(shape, disc);
  for_each_part<Cone>(shape, disc);
  return coordinate * std::max<Magnitude>(1, tilt) + own;
}

template <class In>
Magnitude largest_coordinate(const In& in) {
  Magnitude most = 0;
  for_each_leaf(in, [&](const auto& leaf, Role role, const Path&) {
    if (role == Role::coordinate) most = std::max(most, largest(leaf));
  });
  return most;
}

inline Sizes sizes_from(const Extent& a, const Extent& b, Magnitude reaches) {
  const auto [least, most] = std::minmax(a.size, b.size);
  return {meeting_size(a, b), least > 0 ? least : most > 0 ? most : reaches > 0 ? reaches : 1, 2 * reaches};
}

template <class In>
Sizes sizes_of_pair(const In& in) {
  const Magnitude coordinate = largest_coordinate(in);
  Sizes sizes = sizes_from(measure_shape(in.a), measure_shape(in.b),
                           reach_of(in.a, coordinate) + reach_of(in.b, coordinate));
  for_each_part<Plane>(in, [&](const auto&, const Path&) { sizes.has_plane = true; });
  return sizes;
}

template <class T>
Sizes sizes_of_pair(const Cast2d<T>& in) {
  const Magnitude reaches = 2 * largest_coordinate(in) + approx(grown_by(in.a)) + approx(grown_by(in.b));
  return sizes_from(measure_shape(in.a), measure_shape(in.b), reaches);
}

}  // namespace impulseref::reference::convex
