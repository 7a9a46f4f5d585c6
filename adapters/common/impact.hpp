// The impulse and simultaneous operations as one problem, so that an adapter drives its engine's solver in
// one place. Planar cases lie in z = 0 and spin about z.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <vector>

#include "common/adapter.hpp"
#include "common/geometry.hpp"

namespace adapter {

struct Motion {
  Vec3 velocity;
  Vec3 spin;
};

struct Body {
  double mass;
  Mat3 inertia;  // in its own axes; a 0 on the diagonal locks that axis
  Vec3 position;
  Motion motion;
  std::optional<Mat3> rotation;

  bool translates() const { return mass > 0; }
  bool rotates() const { return inertia != Mat3{}; }
  bool immovable() const { return !translates() && !rotates(); }
};

struct Contact {
  std::size_t a, b;
  Vec3 point_a, point_b;
  Vec3 normal;  // unit, from a to b
};

struct Impact {
  std::vector<Body> bodies;
  std::vector<Contact> contacts;
  double restitution;
  double friction;
  bool planar;
};

struct Outcome {
  std::vector<Motion> bodies;
  Vec3 impulse;  // what b received at the first contact
};

using Solver = std::function<Outcome(const Impact&)>;

// Sweeps of an iterative solver that computes in Scalar. Once it has converged, each further sweep only adds
// rounding to the summed impulse. One frictionless contact converges in the first, and friction takes about
// half as many for a float's digits as for a double's.
template <class Scalar>
constexpr int kFrictionIterations = sizeof(Scalar) == sizeof(float) ? 50 : 100;
constexpr int kSimultaneousIterations = 1000;

template <class Scalar>
int iterations_for(const Impact& impact, int by_default) {
  if (at_defaults()) return by_default;
  if (impact.contacts.size() > 1) return kSimultaneousIterations;
  return impact.friction > 0 ? kFrictionIterations<Scalar> : 1;
}

template <class Scalar>
Json iteration_settings(int by_default) {
  if (at_defaults()) return by_default;
  return {{"one contact", 1},
          {"friction", kFrictionIterations<Scalar>},
          {"several contacts", kSimultaneousIterations}};
}

inline void require_shared_points(const Impact& impact) {
  for (const Contact& contact : impact.contacts) {
    if (contact.point_a != contact.point_b) throw Skip("the solver takes one point for both bodies");
  }
}

// The largest coordinate of a body or contact, which bounds what rounding can do to a point.
inline double extent_of(const Impact& impact) {
  double extent = 0;
  for (const Body& body : impact.bodies) extent = std::max(extent, length(body.position));
  for (const Contact& contact : impact.contacts) extent = std::max(extent, length(contact.point_a));
  return extent;
}

// Engines have no body that turns but cannot move, so a pinned body gets a huge mass. That is faithful only
// while something else yields to the impulse.
inline void require_something_to_yield(const Impact& impact, const Contact& contact) {
  const Body& a = impact.bodies.at(contact.a);
  const Body& b = impact.bodies.at(contact.b);
  const auto yields = [&](const Body& body, const Vec3& point) {
    const Vec3 arm = point - body.position;
    return body.translates() || (body.rotates() && length(cross(arm, contact.normal)) > 1e-12 * length(arm));
  };
  if (!(a.immovable() && b.immovable()) && !yields(a, contact.point_a) && !yields(b, contact.point_b)) {
    throw Skip("a huge mass cannot stand in for a pinned body struck through its pivot");
  }
}

inline bool is_planar(const Json& body) { return body.at("inertia").is_number(); }

inline Mat3 read_inertia(const Json& inertia) {
  if (inertia.is_number()) return diagonal({inertia, inertia, inertia});
  return inertia.at(0).is_number() ? diagonal(read_vector(inertia)) : inertia.get<Mat3>();
}

inline Body read_body(const Json& body) {
  const Json& spin = body.at("angular_velocity");
  Body read{body.at("mass"),
            read_inertia(body.at("inertia")),
            read_vector(body.at("position")),
            {read_vector(body.at("velocity")), is_planar(body) ? Vec3{0, 0, spin} : read_vector(spin)},
            {}};
  if (body.contains("rotation")) {
    const Json& q = body.at("rotation");
    read.rotation = rotation_of(q.at(0), q.at(1), q.at(2), q.at(3));
  }
  return read;
}

inline Contact read_contact(const Json& contact, std::size_t a, std::size_t b) {
  const Json& point = contact.at("point");
  return {a, b, read_vector(point), read_vector(contact.value("point_b", point)),
          unit(read_vector(contact.at("normal")))};
}

inline Impact read_single_impact(const Json& in) {
  const double friction = in.value("friction", 0.0);
  const std::string law = in.value("law", "newton");
  // Without friction, poisson and stronge are newton.
  if (law == "tangential" || (law != "newton" && friction > 0))
    throw Skip("the solver has no " + law + " law");
  return {{read_body(in.at("a")), read_body(in.at("b"))},
          {read_contact(in, 0, 1)},
          in.at("restitution"),
          friction,
          is_planar(in.at("a"))};
}

inline Outcome solve_staged(const Solver& solve, const Impact& impact) {
  for (const Contact& contact : impact.contacts) require_something_to_yield(impact, contact);
  return solve(impact);
}

inline Json planar_json(const Motion& motion) {
  return {{"velocity", {motion.velocity[0], motion.velocity[1]}}, {"angular_velocity", motion.spin[2]}};
}

inline Json spatial_json(const Motion& motion) {
  return {{"velocity", motion.velocity}, {"angular_velocity", motion.spin}};
}

inline Operation impulse2d(const Solver& solve) {
  return [solve](const Json& in) -> Json {
    const Outcome after = solve_staged(solve, read_single_impact(in));
    return {{"a", planar_json(after.bodies[0])},
            {"b", planar_json(after.bodies[1])},
            {"impulse", {after.impulse[0], after.impulse[1]}}};
  };
}

inline Operation impulse3d(const Solver& solve) {
  return [solve](const Json& in) -> Json {
    const Outcome after = solve_staged(solve, read_single_impact(in));
    return {{"a", spatial_json(after.bodies[0])},
            {"b", spatial_json(after.bodies[1])},
            {"impulse", after.impulse}};
  };
}

// In the plane or in space.
inline Operation simultaneous(const Solver& solve) {
  return [solve](const Json& in) -> Json {
    Impact impact{{}, {}, in.at("restitution"), 0, is_planar(in.at("bodies").at(0))};
    for (const Json& body : in.at("bodies")) impact.bodies.push_back(read_body(body));
    for (const Json& contact : in.at("contacts")) {
      impact.contacts.push_back(read_contact(contact, contact.at("a"), contact.at("b")));
    }
    Json bodies = Json::array();
    for (const Motion& motion : solve_staged(solve, impact).bodies)
      bodies.push_back(impact.planar ? planar_json(motion) : spatial_json(motion));
    return {{"bodies", bodies}};
  };
}

// The coefficient that a collide2d case asks for. Each engine has one built-in rule, and a callback in which
// its users apply any other.
inline double combined_restitution(const Json& in) {
  const double a = in.at("a").at("restitution");
  const double b = in.at("b").at("restitution");
  const std::string rule = in.value("combine", "min");
  if (rule == "min") return std::min(a, b);
  if (rule == "max") return std::max(a, b);
  if (rule == "average") return (a + b) / 2;
  if (rule == "multiply") return a * b;
  if (rule == "geometric_mean") return std::sqrt(a * b);
  throw std::invalid_argument("unknown combine rule: " + rule);
}

}  // namespace adapter
