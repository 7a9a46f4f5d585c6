// The natural sizes of an impact: how fast things move where they touch.
//
// Only what can affect a body counts towards its sizes. That leaves out the centre of a body that neither
// turns nor spins, and any body that is joined to it only through the ground. A Size is what rough() gives.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "partition.hpp"

namespace impulseref::reference {

// The lengths of a velocity and of a spin.
template <class Size>
struct Speeds {
  Size linear = 0, angular = 0;
};

template <class Size>
struct MovingBody {
  bool can_slide = false, can_turn = false;
  Size length = 0;  // its radius of gyration, if it can slide
  Speeds<Size> before, after;
  Speeds<Size> natural{};

  bool is_movable() const { return can_slide || can_turn; }
  Size speed_at(Size arm) const {
    return std::max(before.linear + before.angular * arm, after.linear + after.angular * arm);
  }
  void count_speed(Size speed) { natural.linear = std::max(natural.linear, speed); }
};

// A contact, with the length of its lever arm on each body.
template <class Size>
struct LeverArms {
  std::size_t a, b;
  Size on_a, on_b;
};

// Gives each body the highest speed in its island, which is the movable bodies that touch it, directly or
// not. An immovable body is an island of its own.
template <class Size>
void share_within_islands(std::vector<MovingBody<Size>>& bodies,
                          const std::vector<LeverArms<Size>>& contacts) {
  Partition islands(bodies.size());
  for (const LeverArms<Size>& c : contacts) {
    if (bodies[c.a].is_movable() && bodies[c.b].is_movable()) islands.join(c.a, c.b);
  }
  for (std::size_t i = 0; i < bodies.size(); ++i)
    bodies[islands.root(i)].count_speed(bodies[i].natural.linear);
  for (std::size_t i = 0; i < bodies.size(); ++i)
    bodies[i].count_speed(bodies[islands.root(i)].natural.linear);
}

// Fills in the natural sizes of each body's velocity and spin, and raises its length to its longest arm.
template <class Size>
void find_natural_speeds(std::vector<MovingBody<Size>>& bodies,
                         const std::vector<LeverArms<Size>>& contacts) {
  for (MovingBody<Size>& body : bodies) body.count_speed(std::max(body.before.linear, body.after.linear));
  for (const LeverArms<Size>& c : contacts) {
    MovingBody<Size>&a = bodies[c.a], &b = bodies[c.b];
    const Size speed = std::max(a.speed_at(c.on_a), b.speed_at(c.on_b));
    a.count_speed(speed);
    b.count_speed(speed);
    a.length = std::max(a.length, c.on_a);
    b.length = std::max(b.length, c.on_b);
  }
  // With one contact, its two bodies have the same speed by now.
  if (contacts.size() > 1) share_within_islands(bodies, contacts);
  // A body that cannot turn borrows a length from those that can.
  Size longest = 0;
  for (const MovingBody<Size>& body : bodies) longest = std::max(longest, body.can_turn ? body.length : 0);
  for (MovingBody<Size>& body : bodies) {
    const Size length = body.can_turn && body.length > 0 ? body.length : longest > 0 ? longest : 1;
    body.natural.angular = std::max({body.natural.linear / length, body.before.angular, body.after.angular});
  }
}

}  // namespace impulseref::reference
