// One impact between two bodies, in the plane or in space.
#pragma once

#include "mechanism.hpp"

namespace impulseref::reference {

// The two bodies of the impact.
template <template <class> class Vec, class R>
struct Pair {
  using Row = typename Mechanism<Vec, R>::Row;

  Mechanism<Vec, R> bodies{2};
  Vec<R> arm_a, arm_b;

  template <class Impulse>
  explicit Pair(const Impulse& in)
      : arm_a(in.point - in.a.position), arm_b(in.point_b.value_or(in.point) - in.b.position) {
    bodies.add_body(in.a);
    bodies.add_body(in.b);
    bodies.note_contact(0, arm_a, 1, arm_b);
  }

  Row row(const Vec<R>& direction) const { return bodies.row(0, arm_a, 1, arm_b, direction); }
};

// Adds the velocities and the impulse to `out`. `rise` is that of u.n under an impulse equal to the normal.
template <template <class> class Vec, class R>
void report_impact(const Pair<Vec, R>& pair, const R& rise, const Vec<R>& normal, const Vec<R>& impulse,
                   Evaluation<R>& out) {
  const Magnitude span = approx_length(normal);
  const Magnitude effective_mass = sign(rise) != 0 ? span * span / approx(rise) : 0;
  pair.bodies.report(out);
  // The two bodies' velocities have the same natural size.
  out.add(impulse, out.natural.front() * effective_mass);
}

template <template <class> class Vec, class R>
void derive_frictionless(Pair<Vec, R>& pair, const Vec<R>& normal, const R& e, Evaluation<R>& out) {
  const auto n = pair.row(normal);
  const R rise = pair.bodies.coupling(n, n);
  Vec<R> impulse;
  if (out.branches.take(n.speed) >= 0) {
    out.regime = Regime::separating;
  } else if (sign(rise) == 0) {
    out.regime = Regime::immovable;
  } else {
    out.regime = Regime::frictionless;
    const R along = (-e * n.speed - n.speed) / rise;
    pair.bodies.push(n, along);
    impulse = along * normal;
  }
  report_impact(pair, rise, normal, impulse, out);
}

}  // namespace impulseref::reference
