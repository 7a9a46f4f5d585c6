// Bodies and the impulses between them. The balance of momentum of each body is eliminated first, which
// leaves a linear system in the impulses alone.
#pragma once

#include <array>
#include <vector>

#include "mover.hpp"

namespace impulseref::reference {

template <template <class> class Vec, class R>
class Mechanism {
 public:
  using Body = Mover<Vec, R>;
  using Twist = typename Body::Twist;
  using Size = typename Body::Size;

  // Both what a unit impulse along a direction hands to two bodies, in their free coordinates, and how the
  // speed of b's point relative to a's along that direction follows from those coordinates.
  struct Row {
    std::array<std::size_t, 2> bodies;
    std::array<Twist, 2> on;
    R speed;  // before the impact
  };

  explicit Mechanism(std::size_t bodies) : loads_(bodies) { bodies_.reserve(bodies); }

  template <class Given>
  void add_body(const Given& body) {
    bodies_.emplace_back(body);
  }

  const std::vector<Body>& bodies() const { return bodies_; }

  // `arm` runs from a centre of mass to the point.
  Row row(std::size_t a, const Vec<R>& arm_a, std::size_t b, const Vec<R>& arm_b,
          const Vec<R>& direction) const {
    const Twist on_a = Body::twist_of(-direction, cross(direction, arm_a)),
                on_b = Body::twist_of(direction, cross(arm_b, direction));
    return {{a, b},
            {bodies_[a].freed(on_a), bodies_[b].freed(on_b)},
            inner(on_a, bodies_[a].velocity()) + inner(on_b, bodies_[b].velocity())};
  }

  // How much a unit impulse along one row raises the speed along another.
  R coupling(const Row& push, const Row& watch) const {
    R sum;
    for (std::size_t i = 0; i < 2; ++i) {
      for (std::size_t k = 0; k < 2; ++k) {
        if (push.bodies[i] == watch.bodies[k])
          sum += inner(bodies_[push.bodies[i]].response(push.on[i]), watch.on[k]);
      }
    }
    return sum;
  }

  void push(const Row& row, const R& impulse) {
    for (std::size_t i = 0; i < 2; ++i) add_multiple(loads_[row.bodies[i]].push, impulse, row.on[i]);
  }

  // The same for one of several impulses, which counts among the terms that add up to each new velocity.
  void push_among_others(const Row& row, const R& impulse) {
    push(row, impulse);
    for (std::size_t i = 0; i < 2; ++i) {
      const Speeds<Size> share = bodies_[row.bodies[i]].share_of(row.on[i], rough(impulse));
      Speeds<Size>& most = loads_[row.bodies[i]].share;
      most = {std::max(most.linear, share.linear), std::max(most.angular, share.angular)};
    }
  }

  // How the impulses so far change a body's free coordinates.
  Twist change_of(std::size_t body) const { return bodies_[body].response(loads_[body].push); }

  // Counts a contact towards the natural sizes.
  void note_contact(std::size_t a, const Vec<R>& arm_a, std::size_t b, const Vec<R>& arm_b) {
    contacts_.push_back({a, b, rough_length(arm_a), rough_length(arm_b)});
  }

  // Adds each body's new velocity and spin to `out`.
  //
  // Every engine forms a new velocity as a sum, so its scale is at least the largest term (up to its natural
  // size). Derivatives alone would miss that where the terms cancel whatever the input, as in a dead stop.
  void report(Evaluation<R>& out) const {
    std::vector<MovingBody<Size>> sizes;
    sizes.reserve(bodies_.size());
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
      const Twist after = bodies_[i].after(change_of(i));
      sizes.push_back(bodies_[i].sizes(after));
      out.values.insert(out.values.end(), after.begin(), after.end());
    }
    find_natural_speeds(sizes, contacts_);
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
      const auto [velocity, spin] = Body::parts_of(bodies_[i].velocity());
      const Speeds<Size>&natural = sizes[i].natural, &share = loads_[i].share;
      out.add_sizes(natural.linear, std::min(std::max(share.linear, rough_size(velocity)), natural.linear));
      out.add_sizes(natural.angular, std::min(std::max(share.angular, rough_size(spin)), natural.angular));
    }
  }

 private:
  struct Load {
    Twist push;
    Speeds<Size> share;  // the largest of one impulse
  };

  std::vector<Body> bodies_;
  std::vector<Load> loads_;
  std::vector<LeverArms<Size>> contacts_;
};

}  // namespace impulseref::reference
