// The distance, normal and nearest points of two convex solids.
#pragma once

#include "impulseref/ops/shared/contact.hpp"

namespace impulseref {

template <class T>
struct Contact3d {
  AnyShape3<T> a, b;
  bool operator==(const Contact3d&) const = default;
};

// point_b - point_a = distance * normal. The distance is negative in overlap; the normal is unit.
template <class T>
struct Contact3 {
  T distance{};
  Vec3<T> normal, point_a, point_b;
};

template <class T>
struct Fields<Contact3d<T>> : detail::PairFields<Contact3d<T>> {};

template <class T>
struct Fields<Contact3<T>> : detail::ContactFields<Contact3<T>> {};

template <>
struct Operation<Contact3d> {
  static constexpr int dimension = 3, edition = 1;
  template <class T>
  using Result = Contact3<T>;
  template <class T>
  static ListLengths list_lengths(const Contact3d<T>& /*in*/) {
    return {};
  }
};

}  // namespace impulseref
