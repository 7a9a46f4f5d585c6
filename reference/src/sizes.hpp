// size(x) for each input number.
#pragma once

#include <vector>

#include "coordinate_sizes.hpp"

namespace impulseref::reference {

template <class T>
std::vector<Magnitude> sizes_of(const Problem<T>& in) {
  const CoordinateSizes coordinates(in);
  // Among principal moments a 0 is a lock or no input at all, and nothing rounds it.
  std::vector<const void*> moments;
  for_each_part<Body3>(in, [&](const Body3<T>& body, const Path&) {
    if (body.principal) moments.push_back(&body.inertia);
  });
  std::vector<Magnitude> sizes;
  sizes.reserve(64);
  std::size_t next = 0;
  for_each_leaf(in, [&](const auto& leaf, Role role, const Path&) {
    const Magnitude size = role == Role::coordinate ? coordinates.of(&leaf) : largest(leaf);
    const bool keeps_zeros = next < moments.size() && moments[next] == &leaf;
    if (keeps_zeros) ++next;
    for_each_component(
        leaf, [&](const T& x, const Path&) { sizes.push_back(keeps_zeros && approx(x) == 0 ? 0 : size); });
  });
  return sizes;
}

}  // namespace impulseref::reference
