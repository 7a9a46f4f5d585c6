// The laws with a tangential impulse. `newton` tries each of Coulomb's three states and keeps the one that is
// consistent; `poisson` and `stronge` march from event to event as the normal impulse grows.
#pragma once

#include <array>

#include "impulseref/reference/reference.hpp"
#include "mechanism.hpp"

namespace impulseref::reference {

template <class R>
struct RoughImpulse {
  R normal, tangent;
  Regime regime;
};

// The speeds along the normal and the tangent, and how a unit impulse along each changes them.
template <class R>
struct PlanarResponse {
  R un, ut, nn, nt, tt;

  PlanarResponse(const Mechanism<Vec2, R>& bodies, const typename Mechanism<Vec2, R>::Row& n,
                 const typename Mechanism<Vec2, R>::Row& t)
      : un(n.speed),
        ut(t.speed),
        nn(bodies.coupling(n, n)),
        nt(bodies.coupling(n, t)),
        tt(bodies.coupling(t, t)) {}

  // The impulses that change u.n and u.t by these amounts, by elimination. Throws Refusal if there are none.
  std::array<R, 2> impulses_for(const R& normal, const R& tangent, Law law) const {
    if (sign(nn) != 0) {
      const R factor = nt / nn, pivot = tt - factor * nt;
      if (sign(pivot) != 0) {
        const R jt = (tangent - factor * normal) / pivot;
        return {normal / nn - factor * jt, jt};
      }
    }
    throw Refusal(
        law == Law::tangential ? "law" : "friction",
        "the 2x2 contact matrix is singular (the contact cannot move in two directions, as for a pinned "
        "body on a wall), so a frictional or tangential impulse is not determined");
  }
};

template <class R>
class RoughImpact {
  using Both = std::array<R, 2>;

 public:
  RoughImpact(const PlanarResponse<R>& k, const Impulse2d<R>& in, Branches& branches)
      : k_(k), in_(in), branches_(branches), un_(k.un), ut_(k.ut) {}

  RoughImpulse<R> impulse() {
    if (branches_.take(un_) >= 0) return {R(), R(), Regime::separating};
    if (in_.law == Law::tangential) {
      const Both j = both(rebound(), -in_.tangential_restitution * ut_ - ut_);
      return {j[0], j[1], Regime::tangential};
    }
    RoughImpulse<R> j = in_.law == Law::newton ? newton() : routh();
    const int slip = sign(ut_);
    if (slip != 0 && sign(rates(-slip * in_.friction).un) <= 0) j.regime = Regime::jamming;
    return j;
  }

 private:
  // How jt, u.n and u.t grow with jn.
  struct Rates {
    R jt, un, ut;
  };

  R rebound() const { return -in_.restitution * un_ - un_; }

  Both both(const R& normal, const R& tangent) const { return k_.impulses_for(normal, tangent, in_.law); }

  Rates rates(const R& slope) const { return {slope, k_.nn + slope * k_.nt, k_.nt + slope * k_.tt}; }

  bool in_cone(const Both& j) {
    const R limit = in_.friction * j[0];
    const bool below = branches_.take(limit - j[1]) >= 0;
    return branches_.take(limit + j[1]) >= 0 && below;
  }

  RoughImpulse<R> newton() {
    if (const Both j = both(rebound(), -ut_); in_cone(j)) return {j[0], j[1], Regime::sticking};
    for (const int slip : {-1, 1}) {
      const Rates slide = rates(-slip * in_.friction);
      if (sign(slide.un) == 0) continue;
      const R jn = rebound() / slide.un;
      if (sign(jn) < 0 || sign(ut_ + slide.ut * jn) != slip) continue;
      branches_.note(slip + 1);
      return {jn, slide.jt * jn, sign(ut_) == -slip ? Regime::slip_reverses : Regime::sliding};
    }
    throw Undecided();
  }

  // At a contact without slip: it sticks if friction can hold it, and else slips away from where friction
  // acts.
  Rates from_rest(bool& sticks) {
    const Both j = both(R(1), R());
    sticks = in_cone(j);
    return sticks ? Rates{j[1] / j[0], 1 / j[0], R()} : rates(sign(j[1]) * in_.friction);
  }

  struct March {
    Rates rates;
    R jn, jt, un, ut;
    R work;  // of the normal force

    R work_over(const R& step) const { return (un + rates.un * step / 2) * step; }
    void advance(const R& step) {
      work += work_over(step);
      jn += step;
      jt += rates.jt * step;
      un += rates.un * step;
      ut += rates.ut * step;
    }
  };

  RoughImpulse<R> routh() {
    const int slip = branches_.take(ut_);
    bool sticks = false;
    March m{slip == 0 ? from_rest(sticks) : rates(-slip * in_.friction), R(), R(), un_, ut_, R()};
    Regime regime = sticks ? Regime::sticking : Regime::sliding;
    bool slowing = slip != 0 && sign(m.rates.ut) == -slip;
    // Goes on to where the slip stops, if `short_of_end` of that step is positive.
    const auto stop_first = [&](const auto& short_of_end) {
      if (!slowing) return;
      const R step = -m.ut / m.rates.ut;
      if (branches_.take(short_of_end(step)) <= 0) return;
      m.advance(step);
      m.rates = from_rest(sticks);
      regime = sticks ? Regime::slip_stops : Regime::slip_reverses;
      slowing = false;
    };

    stop_first([&](const R& step) { return -(m.un + m.rates.un * step); });
    m.advance(-m.un / m.rates.un);
    m.un = R();

    const R& e = in_.restitution;
    if (in_.law == Law::poisson) {
      const R last = m.jn + e * m.jn;
      stop_first([&](const R& step) { return last - m.jn - step; });
      m.advance(last - m.jn);
    } else {
      const R returned = -e * e * m.work;
      m.work = R();
      stop_first([&](const R& step) { return returned - m.work_over(step); });
      m.advance((sqrt(m.un * m.un + 2 * m.rates.un * (returned - m.work)) - m.un) / m.rates.un);
    }
    return {m.jn, m.jt, regime};
  }

  const PlanarResponse<R>& k_;
  const Impulse2d<R>& in_;
  Branches& branches_;
  const R &un_, &ut_;
};

}  // namespace impulseref::reference
