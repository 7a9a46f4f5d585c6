// Mass, contact and impulse in one.
//
// A frictionless impulse depends only on its line, so it is applied midway between the cores, along a normal
// that is not unit. Both are rational, which lets the branches be decided exactly.
#pragma once

#include "ops/contact2d.hpp"
#include "ops/mass2d.hpp"
#include "several_contacts.hpp"

namespace impulseref::reference {

template <class R>
R restitution_of(const Collide2d<R>& in, Branches& branches) {
  const R &a = in.a.restitution, &b = in.b.restitution;
  // No rounding moves a 0, so two of them are no kink.
  if (is_zero(untraced(a)) && is_zero(untraced(b))) return {};
  if (in.combine == Combine::average) return (a + b) / 2;
  if (in.combine == Combine::multiply) return a * b;
  if (in.combine == Combine::geometric_mean) return sqrt(a * b);
  return (branches.weigh(a - b) < 0) == (in.combine == Combine::min) ? a : b;
}

template <class R>
Body2<R> body_from(const Collider<R>& collider, Branches& branches) {
  const Lamina<R> lamina = lamina_of(collider.shape, branches);
  return {collider.density * lamina.area, collider.density * lamina.central_polar(), lamina.centroid(),
          collider.velocity, collider.angular_velocity};
}

template <class R>
void derive(const Collide2d<R>& in, Evaluation<R>& out) {
  const Core<Vec2, R> a = core_of(in.a.shape), b = core_of(in.b.shape);
  const Approach<Vec2, R> found = approach(a, b, out.branches);
  ContactSet<R> impact{
      {body_from(in.a, out.branches), body_from(in.b, out.branches)}, {}, restitution_of(in, out.branches)};
  const Vec2<R> n = unit(found.direction), direction = direction_by_engines(found, a, b);
  const Vec2<R> offset = found.offset();
  for (const Vec2<R>& point : found.on_a) {
    const Vec2<R> middle = point + offset / 2;
    impact.contacts.push_back(
        {0, 1, {rounded_by_engines(middle.x), rounded_by_engines(middle.y)}, direction});
  }
  Assembly parts(impact);
  for (const Vec2<R>& point : found.on_a) {
    parts.mechanism.note_contact(0, point + a.radius * n - impact.bodies[0].position, 1,
                                 point + offset - b.radius * n - impact.bodies[1].position);
  }

  const R radii = a.radius + b.radius;
  const R excess = found.reach * found.reach - radii * radii * dot(found.direction, found.direction);
  const bool apart = sign(found.reach) > 0 && sign(excess) > 0;
  out.branches.note(apart ? 1 : 0);
  out.regime = apart ? Regime::apart : Regime::immovable;
  if (!apart) {
    if (const Resolution resolved = resolve(impact, parts, out.branches); !resolved.hopeless) {
      out.regime = found.on_a.size() > 1 ? Regime::two_points
                   : resolved.pushes     ? Regime::frictionless
                                         : Regime::separating;
    }
  }
  parts.mechanism.report(out);
}

template <class T>
void check(const Collide2d<T>& in) {
  validate_convex(in.a.shape, {nullptr, "a.shape"});
  validate_convex(in.b.shape, {nullptr, "b.shape"});
}

}  // namespace impulseref::reference
