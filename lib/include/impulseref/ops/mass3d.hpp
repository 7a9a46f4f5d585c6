// The mass, centroid and inertia of a solid.
#pragma once

#include "impulseref/ops/shared/mass.hpp"

namespace impulseref {

template <class T>
struct Mass3d {
  AnyShape3<T> shape;
  T density{};
  bool operator==(const Mass3d&) const = default;
};

// `inertia` is about the centroid.
template <class T>
struct MassProperties3 {
  T mass{};
  Vec3<T> centroid;
  Mat3<T> inertia{};
};

template <class T>
struct Fields<Mass3d<T>> : detail::MassFields<Mass3d<T>, units::mass_per_volume> {};

template <class T>
struct Fields<MassProperties3<T>> : detail::MassPropertyFields<MassProperties3<T>> {};

template <>
struct Operation<Mass3d> {
  static constexpr int dimension = 3, edition = 1;
  template <class T>
  using Result = MassProperties3<T>;
  template <class T>
  static ListLengths list_lengths(const Mass3d<T>& /*in*/) {
    return {};
  }
};

}  // namespace impulseref
