// One impact between two solids.
#pragma once

#include "ops/shared/round_cone.hpp"
#include "validate_shapes.hpp"

namespace impulseref::reference {

template <class R>
void derive(const Impulse3d<R>& in, Evaluation<R>& out) {
  Pair<Vec3, R> pair(in);
  if (is_zero(untraced(in.friction))) return derive_frictionless(pair, in.normal, in.restitution, out);
  const ContactResponse<R> contact(pair);
  Vec3<R> impulse;
  out.regime = Regime::separating;
  if (out.branches.take(dot(contact.u, in.normal)) < 0)
    impulse = RoundCone<R>(contact, in.normal, in.restitution, in.friction).impulse(in.solution, out);
  for (std::size_t i = 0; i < 3; ++i) pair.bodies.push(contact.rows[i], impulse[i]);
  report_impact(pair, dot(in.normal, contact.k * in.normal), in.normal, impulse, out);
}

template <class T>
void check(const Impulse3d<T>& in) {
  if (in.law != Law::newton) {
    throw Refusal("law", "the law \"" + std::string(name_of(in.law)) +
                             "\" is for planar impacts only; in space there is only \"newton\"");
  }
  if (in.tangential_restitution != 0)
    throw Refusal("tangential_restitution", "the law \"tangential\" is for planar impacts only");
  const Definite definite = in.friction == 0 ? Definite::but_for_rounding : Definite::strictly;
  validate_inertia(in.a, "a.inertia", definite);
  validate_inertia(in.b, "b.inertia", definite);
  // A body with mass can move in every direction, so only without one can the matrix be singular.
  if (in.friction == 0 || in.a.mass != 0 || in.b.mass != 0) return;
  const Mat3<Real> k = ContactResponse<Real>(Pair<Vec3, Real>(convert<Real>(in))).k;
  if (sign(dot(k[0], cross(k[1], k[2]))) == 0) {
    throw Refusal("friction",
                  "the 3x3 contact matrix is singular (the contact cannot move in three directions, as for a "
                  "pinned body on a wall), so a frictional impulse is not determined");
  }
}

}  // namespace impulseref::reference
