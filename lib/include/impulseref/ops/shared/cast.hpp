// The fields that the casts share.
#pragma once

#include "impulseref/operation.hpp"
#include "impulseref/shape_fields.hpp"

namespace impulseref::detail {

template <class S>
struct CastFields {
  static constexpr auto list = std::make_tuple(field("a", &S::a), field("b", &S::b),
                                               field("translation", &S::translation, units::displacement));
};

template <class S>
struct HitFields {
  static constexpr auto list = std::make_tuple(output("hit", &S::hit, units::none, Kind::flag),
                                               output("fraction", &S::fraction, units::none, Kind::fraction),
                                               output("normal", &S::normal, units::direction, Kind::normal),
                                               output("point", &S::point, units::position, Kind::point));
};

}  // namespace impulseref::detail
