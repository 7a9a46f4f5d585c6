// The cheap tier: the same derivations as certify(), in pairs of doubles. Tens of times quicker, and as
// rigorous, but it gives up where a branch is close.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "impulseref/reference/ball.hpp"
#include "impulseref/reference/instances.hpp"

namespace impulseref::reference {

class Derivatives;

struct Enclosure {
  std::vector<Ball> values;
  // For each quantity: N, and bounds on S. Until a scale is asked for, its upper bound may be infinite.
  std::vector<Magnitude> natural, scale_low, scale_high;
  std::shared_ptr<Derivatives> derivatives{};  // what narrow_scale() has worked out so far
};

// The input must be valid. Throws Refusal as certify() does.
std::optional<Enclosure> enclose(const Input& in, bool scale);

// Narrows the bounds on one quantity's scale, in an enclosure of this input; false if there is no more to be
// done. At a kink the upper bound stays infinite unless `across_kinks`, which costs several times as much.
bool narrow_scale(const Input& in, Enclosure& enclosure, std::size_t quantity, bool across_kinks);

// For a contact whose bounds do not close, which makes enclose() throw Undecided. Only its distance is
// enclosed.
std::optional<Enclosure> enclose_roughly(const Input& in);

}  // namespace impulseref::reference
