// One impact between two planar bodies. The impulse is jn n + jt t, with t = perp(n).
#pragma once

#include "ops/shared/friction.hpp"
#include "ops/shared/impulse.hpp"

namespace impulseref::reference {

template <class R>
void derive(const Impulse2d<R>& in, Evaluation<R>& out) {
  Pair<Vec2, R> pair(in);
  if (!is_rough(in.law, !is_zero(untraced(in.friction))))
    return derive_frictionless(pair, in.normal, in.restitution, out);
  const auto n = pair.row(in.normal), t = pair.row(perp(in.normal));
  const PlanarResponse<R> k(pair.bodies, n, t);
  const RoughImpulse<R> j = RoughImpact<R>(k, in, out.branches).impulse();
  out.regime = j.regime;
  pair.bodies.push(n, j.normal);
  pair.bodies.push(t, j.tangent);
  report_impact(pair, k.nn, in.normal, j.normal * in.normal + j.tangent * perp(in.normal), out);
}

template <class T>
void check(const Impulse2d<T>& in) {
  const bool tangential = in.law == Law::tangential;
  if (tangential && in.friction != 0) {
    throw Refusal("friction", "the law \"tangential\" has no friction; it takes tangential_restitution");
  }
  if (!tangential && in.tangential_restitution != 0) {
    throw Refusal("tangential_restitution", "needs \"law\":\"tangential\"");
  }
  // A body with mass can move in both directions, so only without one can the matrix be singular.
  if (!is_rough(in) || in.a.mass != 0 || in.b.mass != 0) return;
  const auto exact = convert<Real>(in);
  const Pair<Vec2, Real> pair(exact);
  PlanarResponse<Real>(pair.bodies, pair.row(exact.normal), pair.row(perp(exact.normal)))
      .impulses_for(Real(), Real(), in.law);
}

}  // namespace impulseref::reference
