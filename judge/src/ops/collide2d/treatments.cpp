#include "treatments.hpp"

#include <algorithm>
#include <tuple>

#include "impulseref/scalar.hpp"

namespace impulseref::judge {
namespace {

using Outcome = Treatments::Outcome;

// Corners that are taken in turn seldom need more impacts than this to part.
constexpr int most_turns = 16;

Outcome impulse_at(Magnitude place, Magnitude impulse) { return {impulse, impulse * place}; }

// Andrew's chain.
std::vector<Outcome> convex_hull(std::vector<Outcome> points) {
  if (points.size() < 3) return points;
  std::sort(points.begin(), points.end(),
            [](const Outcome& p, const Outcome& q) { return std::tie(p.x, p.y) < std::tie(q.x, q.y); });
  std::vector<Outcome> hull;
  for (int half = 0; half < 2; ++half) {
    const std::size_t start = hull.size();
    for (const Outcome& p : points) {
      while (hull.size() >= start + 2 && cross(hull.back() - hull[hull.size() - 2], p - hull.back()) <= 0)
        hull.pop_back();
      hull.push_back(p);
    }
    hull.pop_back();
    std::reverse(points.begin(), points.end());
  }
  return hull;
}

// The part of a convex polygon on which an affine function is at most 0.
template <class Function>
std::vector<Outcome> clipped(const std::vector<Outcome>& polygon, const Function& excess) {
  std::vector<Outcome> rest;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Outcome &p = polygon[i], &q = polygon[(i + 1) % polygon.size()];
    const Magnitude from = excess(p), to = excess(q);
    if (from <= 0) rest.push_back(p);
    if ((from < 0 && to > 0) || (from > 0 && to < 0)) rest.push_back(p + from / (from - to) * (q - p));
  }
  return rest;
}

}  // namespace

Treatments::Treatments(const std::array<Body2<Magnitude>, 2>& bodies, const Point& normal,
                       Magnitude restitution)
    : normal_(normal),
      restitution_(restitution),
      closing_(dot(bodies[1].velocity - bodies[0].velocity, normal)) {
  for (std::size_t i = 0; i < 2; ++i) {
    const Body2<Magnitude>& body = bodies[i];
    const int way = i == 0 ? -1 : 1;
    sides_[i] = {body.velocity, body.angular_velocity, way * inverse_or_zero(body.mass),
                 way * inverse_or_zero(body.inertia), dot(body.position, perp(normal))};
  }
}

Magnitude Treatments::motion_after(std::size_t index, const Outcome& outcome) const {
  const Side& side = sides_[index / 3];
  const std::size_t axis = index % 3;
  return axis == 2 ? side.spin_after(outcome)
                   : side.velocity[axis] + outcome.x * side.per_mass * normal_[axis];
}

Treatments::Motions Treatments::motions_after(const Outcome& outcome) const {
  Motions after{};
  for (std::size_t i = 0; i < after.size(); ++i) after[i] = motion_after(i, outcome);
  return after;
}

Magnitude Treatments::parting(Magnitude place, const Outcome& outcome) const {
  const auto& [a, b] = sides_;
  return closing_ + outcome.x * (b.per_mass - a.per_mass) + b.spin_after(outcome) * (b.centre - place) -
         a.spin_after(outcome) * (a.centre - place);
}

Magnitude Treatments::response(Magnitude at, Magnitude to) const {
  const auto of = [&](const Side& side) {
    return side.per_mass + (side.centre - at) * (side.centre - to) * side.per_inertia;
  };
  return of(sides_[1]) - of(sides_[0]);
}

Magnitude Treatments::rebound(Magnitude place) const {
  return -restitution_ * std::min(parting(place), 0.0L);
}

Outcome Treatments::pushed(const Outcome& from, Magnitude place, Magnitude speed) const {
  const Magnitude impulse = (speed - parting(place, from)) * inverse_or_zero(response(place, place));
  return from + impulse_at(place, std::max(impulse, 0.0L));
}

void Treatments::add(const Outcome& outcome) {
  if (outcome.x > 0) outcomes_.push_back(outcome);
}

void Treatments::add_one_point(Magnitude place) { add(pushed({}, place, rebound(place))); }

void Treatments::add_both_at_once(Magnitude first, Magnitude second) {
  for (const auto& [only, other] : {std::pair(first, second), std::pair(second, first)}) {
    const Outcome alone = pushed({}, only, rebound(only));
    if (parting(other, alone) >= rebound(other)) return add(alone);
  }
  const Magnitude k11 = response(first, first), k12 = response(first, second), k22 = response(second, second);
  const Magnitude rise1 = rebound(first) - parting(first), rise2 = rebound(second) - parting(second);
  const Magnitude determinant = k11 * k22 - k12 * k12;
  // Two places that are as good as one.
  if (!(determinant > 0x1p-40L * k11 * k22)) return add_one_point(first);
  add(impulse_at(first, (k22 * rise1 - k12 * rise2) / determinant) +
      impulse_at(second, (k11 * rise2 - k12 * rise1) / determinant));
}

void Treatments::add_in_turn(Magnitude first, Magnitude second) {
  // As one sweep of an iterative solver, which aims at the speeds that it worked out beforehand.
  add(pushed(pushed({}, first, rebound(first)), second, rebound(second)));
  // As separate impacts.
  Outcome outcome;
  for (int turn = 0; turn < most_turns; ++turn) {
    const Magnitude place = turn % 2 == 0 ? first : second, speed = parting(place, outcome);
    if (speed >= 0 && turn > 0) return;
    outcome = pushed(outcome, place, -restitution_ * std::min(speed, 0.0L));
    add(outcome);
  }
}

const std::vector<Outcome>& Treatments::hull() const {
  return hull_.get([&] { return convex_hull(outcomes_); });
}

Magnitude Treatments::largest_impulse() const {
  Magnitude most = 0;
  for (const Outcome& outcome : outcomes_) most = std::max(most, outcome.x);
  return most;
}

// The box around many outcomes rules out most results, and is far quicker to find than their hull.
bool Treatments::come_near(const Motions& motions, const Motions& allowed) const {
  constexpr std::size_t few = 8;
  if (outcomes_.size() > few) {
    const auto [left, right] = std::ranges::minmax_element(outcomes_, {}, &Outcome::x);
    const auto [low, high] = std::ranges::minmax_element(outcomes_, {}, &Outcome::y);
    if (!come_near({{left->x, low->y}, {right->x, low->y}, {right->x, high->y}, {left->x, high->y}}, motions,
                   allowed))
      return false;
  }
  return come_near(hull(), motions, allowed);
}

bool Treatments::come_near(std::vector<Outcome> polygon, const Motions& motions,
                           const Motions& allowed) const {
  for (std::size_t i = 0; i < motions.size(); ++i) {
    for (const int side : {-1, 1}) {
      const auto excess = [&](const Outcome& o) {
        return side * (motion_after(i, o) - motions[i]) - allowed[i];
      };
      if (std::ranges::any_of(polygon, [&](const Outcome& o) { return !(excess(o) <= 0); }))
        polygon = clipped(polygon, excess);
    }
  }
  return !polygon.empty();
}

}  // namespace impulseref::judge
