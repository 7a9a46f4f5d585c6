// Where a convex solid first touches another, as it moves without turning.
#pragma once

#include "impulseref/ops/shared/cast.hpp"

namespace impulseref {

// b moves. A ray is a sphere of radius 0.
template <class T>
struct Cast3d {
  AnyShape3<T> a, b;
  Vec3<T> translation;
  bool operator==(const Cast3d&) const = default;
};

// A miss has `hit` alone. Shapes that meet at the start hit at 0, with no normal or point.
template <class T>
struct Hit3 {
  bool hit = false;
  std::optional<T> fraction{};
  std::optional<Vec3<T>> normal{}, point{};
};

template <class T>
struct Fields<Cast3d<T>> : detail::CastFields<Cast3d<T>> {};

template <class T>
struct Fields<Hit3<T>> : detail::HitFields<Hit3<T>> {};

template <>
struct Operation<Cast3d> {
  static constexpr int dimension = 3, edition = 2;
  template <class T>
  using Result = Hit3<T>;
  template <class T>
  static ListLengths list_lengths(const Cast3d<T>& /*in*/) {
    return {};
  }
};

}  // namespace impulseref
