// Mass and inertia in the plane and in space: limits, and wholes as the sums of their parts.
#pragma once

#include "laws/symmetry.hpp"
#include "ops/shared/outline.hpp"

namespace impulseref::properties {

// Of a planar shape only the inertia about z counts.
using Solid = MassProperties3<Bounded>;

Solid solid_of(const Result& result);
// By the parallel-axis theorem.
Solid sum_of(const std::vector<Solid>& parts);
// A solid of revolution about `axis`, given its moments per unit mass.
Solid revolved(const Bounded& mass, const Vector& centroid, const Vector& axis, const Bounded& axial,
               const Bounded& across);
void expect_solid(const Result& got, const Solid& want);

template <class In, class Shapes>
void expect_sum(Trial& trial, const In& whole, const Shapes& shapes) {
  const Result got = trial.solve(whole);
  std::vector<Solid> parts;
  parts.reserve(shapes.size());
  for (const auto& shape : shapes) parts.push_back(solid_of(trial.solve(In{shape, whole.density})));
  expect_solid(got, sum_of(parts));
}

// The condition that the shape is a capsule or a cylinder.
template <template <class> class In, template <class> class Rod>
void as_rod(Input& in) {
  auto& shape = std::get<In<double>>(in).shape;
  const auto outline = outline_of(shape);
  shape = Rod<double>{outline.p0, outline.p1, outline.radius};
}

// The laws for an operation, given its kinds of shape.
template <template <class> class In, template <class> class Ball, template <class> class Capsule,
          template <class> class Compound>
class MassLaws {
 public:
  static Properties list() {
    const Properties laws{
        {"ShortCapsuleIsADisc",
         "A capsule of zero length is a disc, with m·r²/2, or a sphere, with 2·m·r²/5.",
         {as_rod<In, Capsule>},
         disc_limit},
        {"ThinCapsuleIsARod", "A thin capsule's inertia tends to m·L²/12.", {as_rod<In, Capsule>}, rod_limit},
        {"CapsuleIsTheSumOfItsParts",
         "A capsule is its middle and its two caps, by the parallel-axis theorem.",
         {as_rod<In, Capsule>},
         capsule_parts},
        {"CompoundIsTheSumOfItsParts",
         "A compound is its parts, by the parallel-axis theorem.",
         {as_compound},
         compound_parts},
        {"MassScalesWithDensity", "Mass and inertia are proportional to the density.", {}, density},
        {"MassScalesWithSize",
         "Mass grows as the size squared (cubed in 3D), and inertia by two powers more.",
         {},
         size},
    };
    return joined({laws, frame_laws()});
  }

 private:
  static constexpr bool planar = Operation<In>::dimension == 2;

  static void as_compound(Input& in) {
    auto& shape = std::get<In<double>>(in).shape;
    if (!parts_of(shape).empty()) return;
    const auto outline = outline_of(shape);
    shape = Compound<double>{{shape, Ball<double>{outline.p1, outline.radius}}};
  }

  static void disc_limit(Trial& trial, const Exact& in) {
    auto mass = std::get<In<Real>>(in);
    auto capsule = std::get<Capsule<Real>>(mass.shape);
    capsule.p1 = capsule.p0;
    const Real& r = capsule.radius;
    const Bounded m = mass.density * Real::pi() * r * r * (planar ? Real(1) : r * 4 / 3);
    const Solid want{m, lifted(capsule.p0), isotropic(m * (r * r * (planar ? Real(1) / 2 : Real(2) / 5)))};
    auto round = mass;
    round.shape = Ball<Real>{capsule.p0, capsule.radius};
    mass.shape = capsule;
    require(trial.can_solve(mass) || trial.can_solve(round));
    if (trial.can_solve(mass)) expect_solid(trial.solve(mass), want);
    if (trial.can_solve(round)) expect_solid(trial.solve(round), want);
  }

  // Half the trace, which is the polar moment, lies between those of a bare rod and of the box around it.
  static void rod_limit(Trial& trial, const Exact& in) {
    auto mass = std::get<In<Real>>(in);
    auto& capsule = std::get<Capsule<Real>>(mass.shape);
    const Real span = length(capsule.p1 - capsule.p0);
    require(!is_zero(span));
    const Real r = capsule.radius = span.middle(8) * Real::power_of_two(-14 - trial.knob(0) / 2);
    const Result got = trial.solve(mass);
    const Tensor i = got.tensor("inertia");
    const Bounded polar = planar ? i[2].z : (i[0].x + i[1].y + i[2].z) / 2;
    const Bounded m = got.number("mass");
    expect_at_least("the polar moment", polar, m * squared(span) / 12);
    expect_at_most("the polar moment", polar, m * (squared(span + 2 * r) + 8 * r * r) / 12);
  }

  // A rectangle and two half discs, or a cylinder and two hemispheres. A cap's moment across the axis is that
  // of half a ball about its flat side, less the square of its centroid's offset from there.
  static void capsule_parts(Trial& trial, const Exact& in) {
    const auto& mass = std::get<In<Real>>(in);
    const auto& capsule = std::get<Capsule<Real>>(mass.shape);
    const Vector p0 = lifted(capsule.p0), p1 = lifted(capsule.p1), axis = p1 - p0;
    const Bounded span = sqrt(dot(axis, axis).value), r = capsule.radius, pi = Real::pi(), rr = r * r;
    require(span.least() > 0);
    const Bounded body = Bounded(mass.density) * (planar ? 2 * r : pi * rr) * span;
    const Bounded cap = Bounded(mass.density) * pi * rr * (planar ? Bounded(1) / 2 : r * 2 / 3);
    const Bounded offset = planar ? 4 * r / (3 * pi) : 3 * r / 8;
    const Bounded of_ball = planar ? rr / 2 : rr * 2 / 5;
    const Vector outward = offset / span * axis;
    const Solid want =
        sum_of({revolved(body, (p0 + p1) / 2, axis, rr / 2, rr / (planar ? 3 : 4) + squared(span) / 12),
                revolved(cap, p0 - outward, axis, of_ball, of_ball - squared(offset)),
                revolved(cap, p1 + outward, axis, of_ball, of_ball - squared(offset))});
    expect_solid(trial.solve(in), want);
  }

  static void compound_parts(Trial& trial, const Exact& in) {
    const auto& mass = std::get<In<Real>>(in);
    expect_sum(trial, mass, parts_of(mass.shape));
  }

  static void density(Trial& trial, const Exact& in) {
    expect_symmetry(trial, in, {.mass = some_factor(trial.knob(0))});
  }

  static void size(Trial& trial, const Exact& in) {
    const Real s = some_factor(trial.knob(0));
    expect_symmetry(trial, in, {.length = s, .mass = planar ? s * s : s * s * s});
  }
};

}  // namespace impulseref::properties
