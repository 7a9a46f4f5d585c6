#include <optional>
#include <variant>

#include "results.hpp"
#include "solvers/collide2d.hpp"
#include "solvers/contact3d.hpp"
#include "solvers/impulse3d.hpp"

namespace impulseref::audit {
namespace {

struct Solvers {
  std::vector<Result> results;

  template <class Answer>
  void add(const char* name, const Answer& answer) {
    const auto values = flatten(answer);
    results.push_back({name, {values.begin(), values.end()}});
  }
  template <class Answer>
  void add(const char* name, const std::optional<Answer>& answer) {
    if (answer) add(name, *answer);
  }

  // The audit draws no scenes, whose rule does not rest on rounding, and no casts.
  template <class T>
  void operator()(const Cast2d<T>& /*in*/) {}
  template <class T>
  void operator()(const Cast3d<T>& /*in*/) {}
  template <class T>
  void operator()(const Motion2d<T>& /*in*/) {}
  template <class T>
  void operator()(const Motion3d<T>& /*in*/) {}
  template <class T>
  void operator()(const Mass2d<T>& in) {
    add("pieces", mass_by_pieces(in));
    add("formula", mass_by_formula(in));
  }
  template <class T>
  void operator()(const Mass3d<T>& in) {
    add("axes", mass_by_axes(in));
    add("covariance", mass_by_covariance(in));
  }
  template <class T>
  void operator()(const Contact2d<T>& in) {
    add("clipping", clipped_contact(in));
    const Contact2<T> c = clipped_contact(Contact2d<T>{in.b, in.a});
    add("clipping-from-b", Contact2<T>{c.distance, -c.normal, c.point_b, c.point_a});
    add("closest-points", closest_point_contact(in));
  }
  template <class T>
  void operator()(const Contact3d<T>& in) {
    add("perpendiculars", perpendicular_contact(in));
    add("closest-points", closest_point_contact(in));
  }
  template <class T>
  void operator()(const Impulse2d<T>& in) {
    add("tutorial", tutorial_impulse(in));
    add("matrix", matrix_impulse(in));
    add("sequential", sequential_impulse(in));
  }
  template <class T>
  void operator()(const Impulse3d<T>& in) {
    if (in.friction == 0) {
      add("tutorial", tutorial_impulse(in));
      add("jacobian", jacobian_impulse(in));
    } else {
      add("search", searched_impulse(in));
      add("sequential", sequential_impulse(in));
    }
  }
  template <class T>
  void operator()(const Simultaneous2d<T>& in) {
    add("pivoting", pivoted_impacts(in));
    add("sequential", sequential_impacts(in));
  }
  template <class T>
  void operator()(const Simultaneous3d<T>& in) {
    add("pivoting", pivoted_impacts(in));
    add("sequential", sequential_impacts(in));
  }

  template <class T>
  void operator()(const Collide2d<T>& in) {
    const Outline<T> a(in.a.shape), b(in.b.shape);
    const Feature feature = nearest_feature(a, b);
    std::vector<Contact2<T>> points = manifold(a, b, feature);
    std::ranges::sort(points, {}, &Contact2<T>::distance);
    if (points[0].distance > 0) return add("apart", in_turn(landing_of(in, {}), {}));
    // An engine's slop: a second corner counts if it is within 1% of the smaller shape of touching.
    const T slop = std::min(a.extent(), b.extent()) / 100;
    if (points.back().distance > slop) points.pop_back();

    const Simultaneous2d<T> landing = landing_of(in, points);
    const Touch<T>&deepest = landing.contacts.front(), &second = landing.contacts.back();
    add("sequential", sequential_impacts(landing));
    if (points.size() == 2) {
      add("block", both_at_once(landing));
      const auto [side, other_side] = meeting_sides(a, b, feature);
      if (cross(side, other_side) == 0) return;
      if (const std::optional<Feature> facing = facing_side(a, b, feature, slop / 20)) {
        add("block-on-other-side", both_at_once(landing_of(in, manifold(a, b, *facing))));
      }
      add("in-turn", in_turn(landing, {deepest, second}));
      add("in-turn-twice", in_turn(landing, {deepest, second, deepest, second}));
      add("one-sweep", one_sweep(landing, {deepest, second}));
      add("in-turn-backwards", in_turn(landing, {second, deepest}));
    }
    if (const auto closest = closest_point_contact(Contact2d<T>{in.a.shape, in.b.shape})) {
      add("closest-points", sequential_impacts(landing_of(in, {*closest})));
    }
    add("deepest-corner", in_turn(landing, {deepest}));
    const Impact2<T> impact = matrix_impulse(Impulse2d<T>{
        landing.bodies[0], landing.bodies[1], points[0].point_b, deepest.normal, landing.restitution});
    add("matrix", Collision2<T>{impact.a, impact.b});
  }
};

}  // namespace

std::vector<Result> right_results(const Input& in, int bits) {
  Solvers solvers;
  if (bits == 24) {
    std::visit(solvers, convert<float>(in));
  } else {
    std::visit(solvers, in);
  }
  return std::move(solvers.results);
}

}  // namespace impulseref::audit
