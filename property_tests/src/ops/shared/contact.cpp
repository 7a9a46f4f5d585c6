// Contacts. The normal and the points need not be unique, so these laws ask only what any right choice obeys.
#include "ops/shared/contact.hpp"

#include <algorithm>

#include "impulseref/reference/residuals.hpp"
#include "laws/symmetry.hpp"
#include "ops/shared/cores.hpp"

namespace impulseref::properties {
namespace {

template <template <class> class In>
std::array<Core, 2> cores_of(const Exact& in) {
  const auto& pair = std::get<In<Real>>(in);
  return {core_of(pair.a), core_of(pair.b)};
}

void unit_normal(Trial& trial, const Exact& in) {
  const Vector n = trial.solve(in).vector("normal");
  expect_equal("n.n", dot(n, n), 1);
}

void points_on_surfaces(Trial& trial, const Exact& in) {
  const Result got = trial.solve(in);
  for (const bool of_b : {false, true}) {
    const std::string name = of_b ? "point_b" : "point_a";
    const Vector p = got.vector(name);
    reference::Coordinates point{p.x.value, p.y.value, p.z.value};
    point.resize(is_planar(in) ? 2 : 3);
    const Magnitude slack = p.x.slack + p.y.slack + p.z.slack;
    const Magnitude accuracy = std::max(slack / 16, std::ldexp(1.0L, -2 * rule_for(trial.subject()).bits));
    const Real distance(reference::distance_to_surface(to_input(in), of_b, point, accuracy));
    expect_equal("the distance of " + name + " from its surface", Bounded(distance, slack + accuracy), 0);
  }
}

void points_span_distance(Trial& trial, const Exact& in) {
  const Result got = trial.solve(in);
  expect_equal("point_b - point_a", got.vector("point_b") - got.vector("point_a"),
               got.number("distance") * got.vector("normal"));
}

template <template <class> class In>
void moving_makes_touch(Trial& trial, const Exact& in) {
  const Result got = trial.solve(in);
  const Vector move = -got.number("distance") * got.vector("normal");
  Exact moved = Change{.shift = move}.of(in);
  std::get<In<Real>>(moved).a = std::get<In<Real>>(in).a;
  expect_equal("the distance after the move", trial.solve(moved).number("distance"),
               Bounded(0, move.x.slack + move.y.slack + move.z.slack));
}

template <template <class> class In>
void normal_attains_distance(Trial& trial, const Exact& in) {
  const Result got = trial.solve(in);
  expect_equal("the separation along the normal", separation(cores_of<In>(in), got.vector("normal")),
               got.number("distance"));
}

// The normals of sides (in space, the one square to both segments), and a direction at random.
template <template <class> class In>
void no_direction_separates_more(Trial& trial, const Exact& in) {
  const Bounded distance = trial.solve(in).number("distance");
  const std::array<Core, 2> cores = cores_of<In>(in);
  std::vector<Vector> directions{{trial.knob(0), trial.knob(1), is_planar(in) ? 0 : trial.knob(2)}};
  const auto side = [](const Core& c, std::size_t i) {
    return c.corners[(i + 1) % c.corners.size()] - c.corners[i];
  };
  if (!is_planar(in)) directions.push_back(cross(side(cores[0], 0), side(cores[1], 0)));
  for (const Core& core : cores) {
    for (std::size_t i = 0; i < core.corners.size(); ++i)
      directions.push_back(cross(side(core, i), Vector{0, 0, 1}));
  }
  for (const Vector& d : directions) {
    if (is_zero(dot(d, d).value)) continue;
    const Vector unit = d / sqrt(dot(d, d).value);
    expect_at_least("the distance", distance, separation(cores, unit));
    expect_at_least("the distance", distance, separation(cores, -unit));
  }
}

template <template <class> class In>
void radius_closes_gap(Trial& trial, const Exact& in) {
  auto grown = std::get<In<Real>>(in);
  const Real extra = grown_by(grown.a) + grown_by(grown.b);
  require(!is_zero(extra) && rounding_of(grown.b) != nullptr);
  *rounding_of(grown.b) += extra;
  const Bounded before = trial.solve(in).number("distance");
  expect_equal("the distance", trial.solve(grown).number("distance"), before - extra);
}

template <template <class> class In>
void swapping(Trial& trial, const Exact& in) {
  const auto& pair = std::get<In<Real>>(in);
  expect_same_result(trial, in, In<Real>{pair.b, pair.a});
}

}  // namespace

template <template <class> class In>
Properties contact_laws() {
  const Properties laws{
      {"ContactNormalIsUnit", "The normal has length 1.", {}, unit_normal},
      {"ContactPointsLieOnTheSurfaces",
       "Each point lies on its own shape's surface.",
       {},
       points_on_surfaces},
      {"ContactPointsSpanTheDistance", "point_b − point_a = distance·normal.", {}, points_span_distance},
      {"MovingByTheDistanceMakesShapesTouch",
       "Moving b by −distance·normal makes the distance 0.",
       {},
       moving_makes_touch<In>},
      {"ContactNormalAttainsTheDistance",
       "The shapes' separation along the normal is the distance.",
       {},
       normal_attains_distance<In>},
      {"NoDirectionSeparatesMore",
       "Their separation along any other direction is no larger.",
       {},
       no_direction_separates_more<In>},
      {"RadiusClosesTheGap",
       "Adding to a radius takes as much from the distance.",
       {},
       radius_closes_gap<In>},
      swapping_law(swapping<In>),
  };
  return joined({laws, frame_laws()});
}

template Properties contact_laws<Contact2d>();
template Properties contact_laws<Contact3d>();

}  // namespace impulseref::properties
