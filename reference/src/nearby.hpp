// The steps from an input to its neighbours.
#pragma once

#include <vector>

#include "impulseref/operations.hpp"
#include "quick.hpp"

namespace impulseref::reference {

// How many neighbours sample the sides of a kink.
inline constexpr int kink_samples = 8;

// As neighbour(), for the cheap tier.
Problem<Quick> quick_neighbour(const Input& in, const std::vector<Magnitude>& sizes, int exponent, int index);

template <class T>
std::size_t contacts_in(const Problem<T>& in) {
  std::size_t contacts = 0;
  const auto count = [&](const auto&, const Path&) { ++contacts; };
  for_each_part<Touch>(in, count);
  for_each_part<Touch3>(in, count);
  return contacts;
}

}  // namespace impulseref::reference
