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
Magnitude approx_length(const Leaf& leaf) {
  if constexpr (extent_of<Leaf> == 0) {
    return largest(leaf);
  } else {
    const auto length_in = [&](auto sum) {
      for (std::size_t i = 0; i < extent_of<Leaf>; ++i) {
        const decltype(sum) x = rough(leaf[i]);
        sum += x * x;
      }
      return std::sqrt(sum);
    };
    const auto length = length_in(decltype(rough(leaf[0])){});
    return length > 0x1p-400 && length < 0x1p400 ? length
           : rough_size(leaf) == 0               ? 0
                                                 : length_in(Magnitude{});
  }
}

}  // namespace impulseref::reference
