// Sizes of numbers and vectors, which need few digits.
#pragma once

#include <algorithm>
#include <cmath>

#include "impulseref/reference/real.hpp"
#include "impulseref/traverse.hpp"

namespace impulseref::reference {

inline Magnitude approx(double x) { return x; }
inline Magnitude approx(Magnitude x) { return x; }

// As approx(), but in a double for the types that have only a double's range, since that is quicker.
inline double rough(double x) { return x; }
inline Magnitude rough(Magnitude x) { return x; }
inline Magnitude rough(const Real& x) { return approx(x); }

template <class Leaf>
auto rough_size(const Leaf& leaf) {
  if constexpr (extent_of<Leaf> == 0) {
    return std::abs(rough(leaf));
  } else {
    auto most = rough_size(leaf[0]);
    for (std::size_t i = 1; i < extent_of<Leaf>; ++i) most = std::max(most, rough_size(leaf[i]));
    return most;
  }
}

// A number, vector or tensor by its largest component.
template <class Leaf>
Magnitude largest(const Leaf& leaf) {
  return rough_size(leaf);
}

// Of a number or a vector.
template <class Leaf>
auto rough_length(const Leaf& leaf) {
  if constexpr (extent_of<Leaf> == 0) {
    return rough_size(leaf);
  } else {
    using Size = decltype(rough_size(leaf));
    const auto length_in = [&](auto sum) {
      for (std::size_t i = 0; i < extent_of<Leaf>; ++i) {
        const decltype(sum) x = rough(leaf[i]);
        sum += x * x;
      }
      return std::sqrt(sum);
    };
    const Size length = length_in(Size{});
    const bool is_safe = (length > 0x1p-400 && length < 0x1p400) || rough_size(leaf) == 0;
    return is_safe ? length : static_cast<Size>(length_in(Magnitude{}));
  }
}

template <class Leaf>
Magnitude approx_length(const Leaf& leaf) {
  return rough_length(leaf);
}

}  // namespace impulseref::reference
