// The natural sizes of an impact: how fast things move where they touch.
//
// Only what can affect a body counts towards its sizes. That leaves out the centre of a body that neither
// turns nor spins, and any body that is joined to it only through the ground.
#pragma once

#include <cstddef>
#include <span>

#include "impulseref/reference/real.hpp"

namespace impulseref::reference {

// The lengths of a velocity and of a spin.
struct Speeds {
  Magnitude linear = 0, angular = 0;
};

struct MovingBody {
  bool can_slide = false, can_turn = false;
  Magnitude length = 0;  // its radius of gyration, if it can slide
  Speeds before, after;
  Speeds natural{};
};

// A contact, with the length of its lever arm on each body.
struct LeverArms {
  std::size_t a, b;
  Magnitude on_a, on_b;
};

// Fills in the natural sizes of each body's velocity and spin, and raises its length to its longest arm.
void find_natural_speeds(std::span<MovingBody> bodies, std::span<const LeverArms> contacts);

}  // namespace impulseref::reference
