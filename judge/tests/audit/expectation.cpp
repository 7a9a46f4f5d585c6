#include "expectation.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <variant>

#include "solvers/collide2d.hpp"
#include "solvers/contact3d.hpp"
#include "solvers/impulse3d.hpp"

namespace impulseref::audit {
namespace {

// Each input is moved by `jitter` roundings, and the effects are scaled up to `allowed_roundings`: twice the
// 16 that the judge allows, since both sides only estimate the sum.
constexpr Wide jitter = 4, allowed_roundings = 32;

template <class T>
T extent_of_shape(const Shape3<T>& shape) {
  if (const auto* box = std::get_if<Box<T>>(&shape)) {
    return 2 * std::max({box->half_extents.x, box->half_extents.y, box->half_extents.z});
  }
  const auto [p0, p1, radius] = as_capsule(shape);
  return std::max({std::abs(p1.x - p0.x), std::abs(p1.y - p0.y), std::abs(p1.z - p0.z)}) + 2 * radius;
}

Wide largest(const Numbers& x, const Quantity& q) {
  Wide size = 0;
  for (std::size_t i = q.offset; i < q.offset + q.count; ++i) size = std::max(size, std::abs(x[i]));
  return size;
}

void take_motion(Body2<Wide>& body, const Wide* x) {
  body.velocity = {x[0], x[1]};
  body.angular_velocity = x[2];
}
void take_motion(Body3<Wide>& body, const Wide* x) {
  body.velocity = {x[0], x[1], x[2]};
  body.angular_velocity = {x[3], x[4], x[5]};
}
Wide inertia_of(const Body2<Wide>& body) { return body.inertia; }
Wide inertia_of(const Body3<Wide>& body) {
  return std::max({body.inertia[0].x, body.inertia[1].y, body.inertia[2].z});
}

// The features that rounding by `slack` could make the nearest, after the one that is.
std::vector<Feature> possible_features(const Outline<Wide>& a, const Outline<Wide>& b, Wide slack) {
  std::vector<Feature> features{nearest_feature(a, b)};
  const Wide distance = std::ranges::min(manifold(a, b, features[0]), {}, &Contact2<Wide>::distance).distance;
  const Wide least = distance + a.radius + b.radius - slack;
  for (const Feature& f : facing_corners(a, b, slack)) {
    if (f != features[0]) features.push_back(f);
  }
  for (const auto& [separation, side] : separating_axes(a, b)) {
    const Feature f = side;
    const Outline<Wide>&reference = f.reference_is_b ? b : a, &incident = f.reference_is_b ? a : b;
    // A side's normal is the nearest only if one of the deepest corners is over that side.
    const auto is_over = [&, deepest = separation](std::size_t corner) {
      const Vec2<Wide> n = reference.normal(f.reference);
      const Vec2<Wide> d = incident.corners[corner] - reference.corners[f.reference];
      return dot(n, d) <= deepest + slack && -slack <= cross(n, d) &&
             cross(n, d) <= length(reference.side(f.reference)) + slack;
    };
    if (f != features[0] && separation >= least && (is_over(f.deepest) || is_over(f.second)))
      features.push_back(f);
  }
  return features;
}

Wide separation_along(const Outline<Wide>& a, const Outline<Wide>& b, const Feature& f) {
  const Vec2<Wide> n = manifold(a, b, f)[0].normal;
  const auto height = [&](const Vec2<Wide>& p) { return dot(n, p); };
  return height(std::ranges::min(b.corners, {}, height)) - height(std::ranges::max(a.corners, {}, height));
}

// A circle's normal, and that of two capsules, may be drawn between the cores' closest points.
bool has_closest_points(const Outline<Wide>& a, const Outline<Wide>& b) {
  return a.size() == 1 || b.size() == 1 || (a.size() == 2 && b.size() == 2);
}

// Sides along one axis are parallel however they are rounded.
bool stay_parallel(const Outline<Wide>& a, const Outline<Wide>& b, const Feature& f) {
  const auto [side, other] = meeting_sides(a, b, f);
  return (side.x == 0 && other.x == 0) || (side.y == 0 && other.y == 0);
}

class Builder {
 public:
  Builder(const Input& in, int bits)
      : in_(in), coordinate_(largest_coordinate(in)), e_{&layout_of(in), std::ldexp(1.0L, -bits)} {
    e_.natural.resize(e_.layout->numbers);
    e_.contact_speeds = [](const Numbers&) { return Numbers{}; };
  }

  Expectation finish() {
    e_.rounding.resize(e_.natural.size());
    for (std::size_t i = 0; i < e_.natural.size(); ++i) {
      // Points are judged by how far they lie from their surfaces, which is a distance.
      const bool is_point =
          e_.layout->quantities[0].kind == Kind::distance && i >= e_.layout->quantities[2].offset;
      e_.rounding[i] =
          is_point ? e_.rounding[0] : e_.rounding[i] + allowed_roundings * e_.epsilon * e_.natural[i];
    }
    for (auto* results : {&e_.answers, &e_.alternatives, &e_.treatments}) {
      for (Numbers& x : *results) x = with_speeds(x);
    }
    return std::move(e_);
  }

  // The audit draws no scenes, whose rule does not rest on rounding, and no casts.
  void operator()(const Cast2d<Wide>& /*in*/) {}
  void operator()(const Cast3d<Wide>& /*in*/) {}
  void operator()(const Motion2d<Wide>& /*in*/) {}
  void operator()(const Motion3d<Wide>& /*in*/) {}

  void operator()(const Mass2d<Wide>& in) {
    add_mass(in, [](const auto& moved) { return flatten(mass_by_pieces(moved)); });
  }
  void operator()(const Mass3d<Wide>& in) {
    add_mass(in, [](const auto& moved) { return flatten(mass_by_axes(moved)); });
  }

  void operator()(const Contact2d<Wide>& in) {
    set_contact_sizes();
    for (const Feature& f : possible_features(Outline(in.a), Outline(in.b), 2 * slack())) {
      add_answer(in, [&](const auto& moved) {
        return flatten(
            std::ranges::min(manifold(Outline(moved.a), Outline(moved.b), f), {}, &Contact2<Wide>::distance));
      });
    }
    const Outline a(in.a), b(in.b);
    // An engine that uses GJK draws any rounded shape's normal between closest points.
    const Wide radii = a.radius + b.radius;
    if (has_closest_points(a, b) || (radii > 0 && e_.answers[0][0] + radii > slack()))
      round_closest_point(radii);
  }
  void operator()(const Contact3d<Wide>& in) {
    set_contact_sizes();
    add_answer(in, [](const auto& moved) { return flatten(perpendicular_contact(moved)); });
    round_closest_point(as_capsule(in.a).radius + as_capsule(in.b).radius);
  }

  void operator()(const Impulse2d<Wide>& in) {
    add_impact(in, Touch<Wide>{0, 1, in.point, in.normal},
               [](const auto& moved) { return flatten(matrix_impulse(moved)); });
    e_.answers.push_back(flatten(tutorial_impulse(in)));
    if (in.friction > 0) add_unit_normal_in_world_axes(in);
    set_natural(Kind::impulse, e_.natural[0] / inverse_mass_along(in.a, in.b, in.point, in.normal));
  }
  void operator()(const Impulse3d<Wide>& in) {
    add_impact(in, Touch3<Wide>{0, 1, in.point, in.normal}, [](const auto& moved) {
      return flatten(moved.friction == 0 ? jacobian_impulse(moved) : searched_impulse(moved).value());
    });
    if (in.friction == 0) {
      e_.answers.push_back(flatten(tutorial_impulse(in)));
    } else {
      add_unit_normal_in_world_axes(in);
      if (const auto swept = sequential_impulse(in)) e_.answers.push_back(flatten(*swept));
    }
    set_natural(Kind::impulse, e_.natural[0] / inverse_mass_along(in.a, in.b, in.point, in.normal));
  }
  void operator()(const Simultaneous2d<Wide>& in) { add_contacts(in); }
  void operator()(const Simultaneous3d<Wide>& in) { add_contacts(in); }
  template <class In>
  void add_contacts(const In& in) {
    const auto solve = [](const In& moved) {
      const auto impacts = pivoted_impacts(moved);
      if (!impacts) throw std::runtime_error("the audit's pivoting broke down");
      return flatten(*impacts);
    };
    set_motion_sizes(in.bodies, in.contacts, solve(in));
    add_answer(in, solve);
  }

  void operator()(const Collide2d<Wide>& in) {
    const Outline a(in.a.shape), b(in.b.shape);
    std::vector<Feature> features = possible_features(a, b, slack());
    const std::vector<Contact2<Wide>> points = manifold(a, b, features[0]);
    const Wide distance = std::ranges::min(points, {}, &Contact2<Wide>::distance).distance;
    const Wide reach = std::min(a.extent(), b.extent()) / 50 + slack();
    const Wide tie = 16 * epsilon<Wide> * coordinate_;
    const Numbers& nothing = e_.no_response = flatten(in_turn(landing_of(in, {}), {}));

    std::vector<Contact2<Wide>> near = points;
    std::erase_if(near, [&](const auto& c) { return c.distance > std::max(reach, distance); });
    const Simultaneous2d<Wide> landing = landing_of(in, near);
    const bool is_flat = near.size() == 2 && near[1].distance - near[0].distance <= tie;
    set_motion_sizes(landing.bodies, landing.contacts,
                     distance > tie ? nothing
                     : is_flat      ? flatten(both_at_once(landing))
                                    : flatten(in_turn(landing, {landing.contacts[0]})));
    if (distance >= -slack()) (distance >= -tie ? e_.answers : e_.alternatives).push_back(nothing);
    if (distance > slack()) return;

    const std::optional<Feature> facing =
        facing_side(a, b, features[0], std::numeric_limits<Wide>::infinity());
    if (near.size() == 2 && facing && !stay_parallel(a, b, features[0]) &&
        std::ranges::count(features, *facing) == 0) {
      features.push_back(*facing);
    }
    // Near the end of a side, the second corner may lie on the deepest one's other edge.
    if (Feature f = features[0]; f.second != f.deepest) {
      const Outline<Wide>& incident = f.reference_is_b ? a : b;
      f.second =
          f.second == incident.after(f.deepest) ? incident.before(f.deepest) : incident.after(f.deepest);
      if (f != features[0] && manifold(a, b, f)[1].distance <= reach) features.push_back(f);
    }

    for (const Feature& f : features) {
      const std::vector<Contact2<Wide>> ends = manifold(a, b, f);
      const bool two = ends.size() == 2 && ends[1].distance <= reach;
      const bool stays_parallel = stay_parallel(a, b, f);
      // First the deepest corner alone, unless the sides stay parallel; then both at once; then the rest.
      const auto treat = [&](const Collide2d<Wide>& moved, Wide shift, Wide turn) {
        Simultaneous2d<Wide> l =
            landing_of(moved, manifold(Outline(moved.a.shape), Outline(moved.b.shape), f));
        for (Touch<Wide>& c : l.contacts) {
          c.point += 2 * shift * perp(c.normal);
          if (has_closest_points(a, b))
            c.normal = unit(c.normal + turn / (distance + a.radius + b.radius) * perp(c.normal));
        }
        const Touch<Wide>&p = l.contacts.front(), &q = l.contacts.back();
        if (!two) return std::vector<Numbers>{flatten(in_turn(l, {p}))};
        if (stays_parallel) return std::vector<Numbers>{flatten(both_at_once(l))};
        return std::vector<Numbers>{flatten(in_turn(l, {p})), flatten(both_at_once(l)),
                                    flatten(in_turn(l, {p, q})), flatten(in_turn(l, {q, p}))};
      };
      // The two contact points are rounded too, though no input need move them. So, apart from them, is the
      // closest point that a circle's normal is drawn from.
      const Wide step = jitter * e_.epsilon * coordinate_;
      add_rounding(in, [&](const auto& moved) { return treat(moved, 0, 0); },
                   {{treat(in, step, 0), treat(in, -step, 0)}, {treat(in, 0, step), treat(in, 0, -step)}});
      const std::vector<Numbers> results = treat(in, 0, 0);
      const bool is_nearest =
          separation_along(a, b, f) >= separation_along(a, b, features[0]) - tie && distance <= tie;
      (is_nearest ? e_.answers : e_.alternatives).push_back(results[0]);
      if (features.size() > 1 || results.size() > 1) {
        e_.treatments.insert(e_.treatments.end(), results.begin(), results.end());
      }
      if (results.size() == 1) continue;
      const Simultaneous2d<Wide> l = landing_of(in, ends);
      const Touch<Wide>&p = l.contacts[0], &q = l.contacts[1];
      if (is_nearest && is_flat) e_.answers.insert(e_.answers.end(), {results[1], flatten(in_turn(l, {q}))});
      for (std::vector<Touch<Wide>> order : {std::vector{p, q}, std::vector{q, p}}) {
        e_.treatments.push_back(flatten(one_sweep(l, order)));
        // An engine may go on striking the corners in turn until both part.
        while (order.size() < 16) {
          order.push_back(order[order.size() - 2]);
          e_.treatments.push_back(flatten(in_turn(l, order)));
        }
      }
      // The second corner alone must give an impulse, unless rounding can make it the deepest.
      if (normal_speed(l.bodies, q) < 0 || ends[1].distance - ends[0].distance <= slack())
        e_.treatments.push_back(flatten(in_turn(l, {q})));
      for (int i = 1; i < 64; ++i) {
        const Touch<Wide> between{0, 1, p.point + (i / 64.0L) * (q.point - p.point), p.normal};
        // An engine that finds one deepest point may take any that is as deep to within rounding.
        const bool is_deepest = i / 64.0L * (ends[1].distance - ends[0].distance) <= slack();
        (is_deepest ? e_.treatments : e_.inner_treatments).push_back(flatten(in_turn(l, {between})));
      }
    }
  }

 private:
  // How far rounding the coordinates can move a distance.
  Wide slack() const { return 16 * e_.epsilon * coordinate_; }

  Numbers with_speeds(Numbers x) const {
    const Numbers speeds = e_.contact_speeds(x);
    x.insert(x.end(), speeds.begin(), speeds.end());
    return x;
  }

  void set_natural(const Quantity& q, Wide size) {
    std::fill_n(e_.natural.begin() + q.offset, q.count, size);
  }
  void set_natural(Kind kind, Wide size) {
    for (const Quantity& q : e_.layout->quantities) {
      if (q.kind == kind) set_natural(q, size);
    }
  }

  void set_contact_sizes() {
    std::ranges::fill(e_.natural, smallest_shape(in_));
    set_natural(Kind::normal, 1);
  }

  // A normal that is drawn from the closest point of a core turns when that point is rounded.
  void round_closest_point(Wide radii) {
    const Wide turn = allowed_roundings * e_.epsilon * coordinate_ / std::abs(e_.answers[0][0] + radii);
    const Quantity& normal = e_.layout->quantities[1];
    for (std::size_t i = 0; i < normal.count; ++i) e_.rounding[normal.offset + i] += turn;
  }

  // A velocity's is the fastest that a body moves at its own contacts, and a spin's is that over its own arm.
  template <class Body, class Contact>
  void set_motion_sizes(const std::vector<Body>& bodies, const std::vector<Contact>& contacts,
                        const Numbers& answer) {
    const auto moving_as = [bodies, stride = e_.layout->quantities[2].offset](const Numbers& x) {
      std::vector<Body> moved = bodies;
      for (std::size_t i = 0; i < moved.size(); ++i) take_motion(moved[i], &x[i * stride]);
      return moved;
    };
    const std::vector<Body> after = moving_as(answer);
    Numbers arms;
    Wide speed = 0;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      Wide arm = std::sqrt(inertia_of(bodies[i]) * inverse(bodies[i].mass));
      for (const Contact& c : contacts) {
        if (c.a == i || c.b == i) arm = std::max(arm, length(c.point - bodies[i].position));
      }
      arms.push_back(arm);
      for (const Body& body : {bodies[i], after[i]})
        speed = std::max(speed, length(body.velocity) + spin_of(body) * arm);
    }
    e_.natural.assign(e_.layout->numbers + contacts.size(), speed);
    for (std::size_t i = 0; i < bodies.size(); ++i)
      set_natural(e_.layout->quantities[2 * i + 1], speed * inverse(arms[i]));
    e_.contact_speeds = [moving_as, contacts](const Numbers& x) {
      const std::vector<Body> moved = moving_as(x);
      Numbers speeds;
      for (const Contact& c : contacts) {
        speeds.push_back(dot(velocity_at(moved[c.b], c.point) - velocity_at(moved[c.a], c.point), c.normal));
      }
      return speeds;
    };
  }

  template <class In, class Solve>
  void add_mass(const In& in, Solve solve) {
    add_answer(in, solve);
    for (const Quantity& q : e_.layout->quantities) set_natural(q, largest(e_.answers[0], q));
    set_natural(Kind::centroid, smallest_shape(in_));
  }

  template <class In, class Contact, class Solve>
  void add_impact(const In& in, const Contact& contact, Solve solve) {
    set_motion_sizes(std::vector{in.a, in.b}, std::vector{contact}, solve(in));
    add_answer(in, solve);
  }

  // An engine that solves for friction in world axes builds the change of velocity from (u.n) n. If it takes
  // the normal for unit, then the rebound is n.n times too large, or the whole change is.
  void add_unit_normal_in_world_axes(const Impulse2d<Wide>& in) {
    Impulse2d<Wide> livelier = in;
    livelier.restitution *= dot(in.normal, in.normal);
    e_.answers.push_back(flatten(matrix_impulse(livelier)));
    add_scaled_change(in);
  }
  void add_unit_normal_in_world_axes(const Impulse3d<Wide>& in) {
    e_.answers.push_back(flatten(softened_impulse(in)));
    add_scaled_change(in);
  }
  template <class In>
  void add_scaled_change(const In& in) {
    Numbers x = flatten(after_impulse(in, {}));
    for (std::size_t i = 0; i < x.size(); ++i)
      x[i] = std::lerp(x[i], e_.answers[0][i], dot(in.normal, in.normal));
    e_.answers.push_back(std::move(x));
  }

  template <class In, class Solve>
  void add_answer(const In& in, Solve solve) {
    e_.answers.push_back(solve(in));
    add_rounding(in, [&](const In& moved) { return std::vector<Numbers>{solve(moved)}; });
  }

  // Moves each input number either way, and adds up how far that moves each of the results of `solve`.
  // `further` holds those results after each further change, either way.
  template <class In, class Solve>
  void add_rounding(In in, Solve solve,
                    const std::vector<std::pair<std::vector<Numbers>, std::vector<Numbers>>>& further = {}) {
    const std::vector<Numbers> results = solve(in);
    std::vector<Numbers> sums(results.size(), Numbers(e_.natural.size()));
    const auto add = [&](const std::vector<Numbers>& up, const std::vector<Numbers>& down) {
      for (std::size_t r = 0; r < results.size(); ++r) {
        const Numbers x = with_speeds(results[r]), above = with_speeds(up[r]), below = with_speeds(down[r]);
        Numbers moves(x.size());
        for (std::size_t i = 0; i < x.size(); ++i)
          moves[i] = std::max(std::abs(above[i] - x[i]), std::abs(below[i] - x[i]));
        for (const Quantity& q : e_.layout->quantities)
          std::fill_n(moves.begin() + q.offset, q.count, largest(moves, q));
        for (std::size_t i = 0; i < x.size(); ++i) sums[r][i] += moves[i] * allowed_roundings / jitter;
      }
    };
    for (const auto& [forth, back] : further) add(forth, back);

    std::vector<std::pair<Wide*, Wide>> steps;
    for_each_leaf(in, [&](auto& leaf, Role role, const Path&) {
      Wide size = role == Role::coordinate ? coordinate_ : 0;
      for_each_component(leaf, [&](Wide x, const Path&) { size = std::max(size, std::abs(x)); });
      if (size == 0) return;
      for_each_component(leaf,
                         [&](Wide& x, const Path&) { steps.emplace_back(&x, jitter * e_.epsilon * size); });
    });
    for (const auto& [number, step] : steps) {
      const Wide original = *number;
      *number = original + step;
      const std::vector<Numbers> up = solve(in);
      *number = original - step;
      add(up, solve(in));
      *number = original;
    }

    e_.rounding.resize(e_.natural.size());
    for (std::size_t r = 0; r < results.size(); ++r) {
      for (const Quantity& q : e_.layout->quantities) {
        for (std::size_t i = q.offset; i < q.offset + q.count; ++i)
          sums[r][i] += allowed_roundings * e_.epsilon * largest(results[r], q);
      }
      for (std::size_t i = 0; i < sums[r].size(); ++i) e_.rounding[i] = std::max(e_.rounding[i], sums[r][i]);
    }
  }

  const Input& in_;
  Wide coordinate_;
  Expectation e_;
};

}  // namespace

Expectation expectation_of(const Input& in, int bits) {
  Builder builder(in, bits);
  std::visit(builder, convert<Wide>(in));
  return builder.finish();
}

double largest_coordinate(const Input& in) {
  double size = 0;
  for_each_number(in, [&](double x, Role role, const Path&) {
    if (role == Role::coordinate) size = std::max(size, std::abs(x));
  });
  return size;
}

double smallest_shape(const Input& in) {
  if (const auto* m = std::get_if<Mass2d<double>>(&in)) return Outline(m->shape).extent();
  if (const auto* m = std::get_if<Mass3d<double>>(&in)) return extent_of_shape(m->shape);
  if (const auto* c = std::get_if<Contact2d<double>>(&in))
    return std::min(Outline(c->a).extent(), Outline(c->b).extent());
  const auto& c = std::get<Contact3d<double>>(in);
  return std::min(extent_of_shape(c.a), extent_of_shape(c.b));
}

}  // namespace impulseref::audit
