// The ways in which right engines treat a contact that may be one point or two, and what lies between them.
//
// Along one normal, the outcome is fixed by the total impulse and its moment: a point in a plane. The
// outcomes are a convex polygon there, and each output that an engine gives cuts a strip from it.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "lazy.hpp"
#include "patch.hpp"

namespace impulseref::judge {

class Treatments {
 public:
  // The total impulse, and the sum of each impulse times its place.
  using Outcome = Vec2<Magnitude>;
  // Each body's velocity and spin, in the order of the layout.
  using Motions = std::array<Magnitude, 6>;

  Treatments(const std::array<Body2<Magnitude>, 2>& bodies, const Point& normal, Magnitude restitution);

  // The speed at which the bodies part at a place, before the impact.
  Magnitude parting(Magnitude place) const { return parting(place, {}); }

  // Each adds outcomes that have an impulse.
  void add_one_point(Magnitude place);
  void add_both_at_once(Magnitude first, Magnitude second);
  void add_in_turn(Magnitude first, Magnitude second);

  void add_no_impulse() { outcomes_.emplace_back(); }

  // These three are for when all have been added.
  Magnitude largest_impulse() const;

  // Whether some outcome between them is within `allowed` of `motions`, in every number.
  bool come_near(const Motions& motions, const Motions& allowed) const;

  // Whether this holds for the motions that some treatment leaves.
  template <class Predicate>
  bool any_of(const Predicate& holds) const {
    return std::ranges::any_of(hull(), [&](const Outcome& outcome) { return holds(motions_after(outcome)); });
  }

 private:
  // A body, which takes each impulse with its own sign. A place is a position along perp(normal).
  struct Side {
    Point velocity;
    Magnitude spin, per_mass, per_inertia, centre;

    Magnitude spin_after(const Outcome& outcome) const {
      return spin + (outcome.x * centre - outcome.y) * per_inertia;
    }
  };

  Magnitude motion_after(std::size_t index, const Outcome& outcome) const;
  Motions motions_after(const Outcome& outcome) const;
  Magnitude parting(Magnitude place, const Outcome& outcome) const;
  // How much a unit impulse at one place raises the speed at another.
  Magnitude response(Magnitude at, Magnitude to) const;
  // The speed that restitution asks for at a place.
  Magnitude rebound(Magnitude place) const;
  // The outcome once an impulse at this place has brought its speed up to `speed`.
  Outcome pushed(const Outcome& from, Magnitude place, Magnitude speed) const;
  void add(const Outcome& outcome);
  const std::vector<Outcome>& hull() const;
  bool come_near(std::vector<Outcome> polygon, const Motions& motions, const Motions& allowed) const;

  std::array<Side, 2> sides_{};
  Point normal_;
  Magnitude restitution_;
  Magnitude closing_;  // of the centres
  std::vector<Outcome> outcomes_;
  mutable Lazy<std::vector<Outcome>> hull_;
};

}  // namespace impulseref::judge
