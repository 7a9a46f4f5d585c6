// The cheap tier: the same derivations as certify(), in long-double balls. Tens of times quicker, and as
// rigorous, but it gives up where a branch is close.
#pragma once

#include <optional>
#include <vector>

#include "impulseref/reference/ball.hpp"
#include "impulseref/reference/instances.hpp"

namespace impulseref::reference {

struct Enclosure {
  std::vector<Ball> values;
  // For each quantity: N, and bounds on S. Unless the scale is asked for, the upper bound is infinite.
  std::vector<Magnitude> natural, scale_low, scale_high;
};

// The input must be valid. Throws Refusal as certify() does.
std::optional<Enclosure> enclose(const Input& in, bool scale);

// For a contact whose bounds do not close, which makes the above throw Undecided. Only its distance is
// enclosed.
std::optional<Enclosure> enclose_roughly(const Input& in);

}  // namespace impulseref::reference
