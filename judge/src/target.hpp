// The right answer as each tier knows it, and a result's distance from it.
#pragma once

#include <limits>
#include <vector>

#include "impulseref/judge/verdict.hpp"
#include "impulseref/reference/enclosure.hpp"

namespace impulseref::judge {

inline constexpr Magnitude infinity = std::numeric_limits<Magnitude>::infinity();

// What a result is compared with. `exact` is empty in the cheap tiers.
struct Target : reference::Enclosure {
  std::vector<Real> exact;
  bool is_final = false;  // nothing better can be had
};

Target target_from(const Known& known, const Layout& layout);
Target target_from(reference::Answer answer, const Layout& layout);

std::vector<Magnitude> middles_of(const std::vector<reference::Ball>& values);

// What to ask of the reference for an engine of this precision.
reference::Request request_for(const Rule& rule, bool scale);

// Fills in `off`, `doubt` and `size`.
Score compare(const Quantity& quantity, const Output& got, const Target& target);

}  // namespace impulseref::judge
