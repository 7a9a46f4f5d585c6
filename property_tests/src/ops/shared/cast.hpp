// The laws of a cast, in the plane and in space.
#pragma once

#include "impulseref/reference/ops/convex.hpp"
#include "laws/symmetry.hpp"
#include "ops/shared/cores.hpp"

namespace impulseref::properties {

template <template <class> class In>
class CastHooks final : public Hooks {
 public:
  Properties laws() const override {
    const Properties own{
        {"CastFractionLiesOnTheWay", "The fraction is from 0 to 1.", {}, on_the_way},
        {"CastNormalOpposesTheMotion", "The normal has length 1, and n·translation ≤ 0.", {}, opposes_motion},
        {"CastStopsWhereTheShapesTouch",
         "At the fraction, the shapes' separation along the normal is 0.",
         {},
         touches},
        {"CastPointLiesOnBothSurfaces", "The point lies on a, and on b where it stops.", {}, point_on_both},
        {"LongerCastHitsAtTheSamePlace", "Twice the translation gives half the fraction.", {}, twice_the_way},
        swapping_law(swapped),
    };
    return joined({own, frame_laws()});
  }

  void limit_size(Input& in) const override { limit_hulls(in); }

 private:
  static const In<Real>& cast_of(const Exact& in) { return std::get<In<Real>>(in); }

  static void on_the_way(Trial& trial, const Exact& in) {
    const Bounded fraction = trial.solve(in).number("fraction");
    expect_at_least("the fraction", fraction, 0);
    expect_at_most("the fraction", fraction, 1);
  }

  static void opposes_motion(Trial& trial, const Exact& in) {
    const Vector n = trial.solve(in).vector("normal");
    expect_equal("n.n", dot(n, n), 1);
    expect_at_most("n.translation", dot(n, lifted(cast_of(in).translation)), 0);
  }

  static void touches(Trial& trial, const Exact& in) {
    const Result got = trial.solve(in);
    const Vector n = got.vector("normal");
    const Bounded at_start = separation({core_of(cast_of(in).a), core_of(cast_of(in).b)}, n);
    expect_equal("the separation along the normal",
                 at_start + got.number("fraction") * dot(n, lifted(cast_of(in).translation)), 0);
  }

  static void point_on_both(Trial& trial, const Exact& in) {
    const Result got = trial.solve(in);
    const Vector p = got.vector("point");
    std::vector<Real> point{p.x.value, p.y.value, p.z.value};
    point.resize(Operation<In>::dimension);
    const Magnitude slack = p.x.slack + p.y.slack + p.z.slack;
    const Magnitude accuracy =
        std::max(slack / 16, std::ldexp(Magnitude(1), -2 * rule_for(trial.subject()).bits));
    const reference::ConvexPair pair(to_input(in), accuracy, got.number("fraction").value);
    for (const bool of_b : {false, true}) {
      expect_equal(std::string("the distance of the point from the surface of ") + (of_b ? "b" : "a"),
                   Bounded(Real(pair.distance_to_surface(of_b, point)), slack + accuracy), 0);
    }
  }

  static void twice_the_way(Trial& trial, const Exact& in) {
    const Bounded fraction = trial.solve(in).number("fraction");
    In<Real> longer = cast_of(in);
    longer.translation = 2 * longer.translation;
    const Result got = trial.solve(longer);
    if (got.has("hit")) expect_equal("hit", got.number("hit"), 1);
    expect_equal("the fraction", got.number("fraction"), fraction / 2);
  }

  static void swapped(Trial& trial, const Exact& in) {
    const In<Real>& cast = cast_of(in);
    expect_same_result(trial, in, In<Real>{cast.b, cast.a, -cast.translation});
  }
};

}  // namespace impulseref::properties
