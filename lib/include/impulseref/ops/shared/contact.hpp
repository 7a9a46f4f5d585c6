// The fields that the operations on the contact of two shapes share.
#pragma once

#include "impulseref/operation.hpp"
#include "impulseref/shape_fields.hpp"

namespace impulseref::detail {

template <class S>
struct PairFields {
  static constexpr auto list = std::make_tuple(field("a", &S::a), field("b", &S::b));
};

// The points need not be unique, so each is judged by how far it is from a right one, as a distance is.
template <class S>
struct ContactFields {
  static constexpr auto list =
      std::make_tuple(output("distance", &S::distance, units::length, Kind::distance),
                      output("normal", &S::normal, units::direction, Kind::normal),
                      output("point_a", &S::point_a, units::position, Kind::point, "distance"),
                      output("point_b", &S::point_b, units::position, Kind::point, "distance"));

  static bool hit(const S& result) { return result.distance <= 0; }
  static constexpr DerivedOutput<bool (*)(const S&)> derived{"hit", hit, units::none, Kind::flag};
};

}  // namespace impulseref::detail
