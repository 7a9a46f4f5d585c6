// Where a convex planar shape first touches another, as it moves without turning.
#pragma once

#include "impulseref/ops/shared/cast.hpp"

namespace impulseref {

// b moves. A ray is a circle of radius 0.
template <class T>
struct Cast2d {
  Shape2<T> a, b;
  Vec2<T> translation;
  bool operator==(const Cast2d&) const = default;
};

// A miss has `hit` alone. Shapes that meet at the start hit at 0, with no normal or point.
template <class T>
struct Hit2 {
  bool hit = false;
  std::optional<T> fraction{};
  std::optional<Vec2<T>> normal{}, point{};
};

template <class T>
struct Fields<Cast2d<T>> : detail::CastFields<Cast2d<T>> {};

template <class T>
struct Fields<Hit2<T>> : detail::HitFields<Hit2<T>> {};

template <>
struct Operation<Cast2d> {
  static constexpr int dimension = 2, edition = 2;
  template <class T>
  using Result = Hit2<T>;
  template <class T>
  static ListLengths list_lengths(const Cast2d<T>& /*in*/) {
    return {};
  }
};

}  // namespace impulseref
