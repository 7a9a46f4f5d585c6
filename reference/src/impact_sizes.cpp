#include "impact_sizes.hpp"

#include <algorithm>

#include "partition.hpp"

namespace impulseref::reference {
namespace {

bool is_movable(const MovingBody& body) { return body.can_slide || body.can_turn; }

Magnitude speed_at(const MovingBody& body, Magnitude arm) {
  return std::max(body.before.linear + body.before.angular * arm,
                  body.after.linear + body.after.angular * arm);
}

void raise(Magnitude& most, Magnitude x) {
  if (x > most) most = x;
}

// Gives each body the highest speed in its island, which is the movable bodies that touch it, directly or
// not. An immovable body is an island of its own.
void share_within_islands(std::span<MovingBody> bodies, std::span<const LeverArms> contacts) {
  Partition islands(bodies.size());
  for (const LeverArms& c : contacts) {
    if (is_movable(bodies[c.a]) && is_movable(bodies[c.b])) islands.join(c.a, c.b);
  }
  for (std::size_t i = 0; i < bodies.size(); ++i)
    raise(bodies[islands.root(i)].natural.linear, bodies[i].natural.linear);
  for (std::size_t i = 0; i < bodies.size(); ++i)
    bodies[i].natural.linear = bodies[islands.root(i)].natural.linear;
}

}  // namespace

void find_natural_speeds(std::span<MovingBody> bodies, std::span<const LeverArms> contacts) {
  for (MovingBody& body : bodies) body.natural.linear = std::max(body.before.linear, body.after.linear);
  for (const LeverArms& c : contacts) {
    MovingBody &a = bodies[c.a], &b = bodies[c.b];
    const Magnitude speed = std::max(speed_at(a, c.on_a), speed_at(b, c.on_b));
    raise(a.natural.linear, speed);
    raise(b.natural.linear, speed);
    raise(a.length, c.on_a);
    raise(b.length, c.on_b);
  }
  // With one contact, its two bodies have the same speed by now.
  if (contacts.size() > 1) share_within_islands(bodies, contacts);
  // A body that cannot turn borrows a length from those that can.
  Magnitude longest = 0;
  for (const MovingBody& body : bodies) {
    if (body.can_turn) raise(longest, body.length);
  }
  for (MovingBody& body : bodies) {
    const Magnitude length = body.can_turn && body.length > 0 ? body.length : longest > 0 ? longest : 1;
    body.natural.angular = std::max({body.natural.linear / length, body.before.angular, body.after.angular});
  }
}

}  // namespace impulseref::reference
