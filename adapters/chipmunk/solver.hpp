// Chipmunk's contact solver: impulse2d, simultaneous2d and collide2d.
#pragma once

#include <chipmunk/chipmunk.h>

#include <vector>

#include "common/impact.hpp"
#include "shapes.hpp"

namespace adapter::chipmunk {

constexpr int kDefaultIterations = 10;

// An infinite mass would make the body kinematic, which cannot be spun by an impulse.
constexpr double kHugeMass = 1e150;

inline void step(const Space& space, int iterations) {
  cpSpaceSetIterations(space.get(), iterations);
  cpSpaceStep(space.get(), 1);
}

inline Motion motion_of(const cpBody* body) {
  const cpVect v = cpBodyGetVelocity(body);
  return {{v.x, v.y, 0}, {0, 0, cpBodyGetAngularVelocity(body)}};
}

// Chipmunk makes contacts only from shapes. So each of the case's contacts is a pair of circles that point to
// it, and the pre-solve callback replaces their contact set with the case's points and normal.
struct Staging {
  Impact impact;
  std::vector<cpBody*> bodies;
  Vec3 impulse;

  // The contact that the arbiter stands for, or null if its circles belong to different ones.
  static const Contact* contact_of(const cpArbiter* arbiter) {
    CP_ARBITER_GET_SHAPES(arbiter, first, second);
    const void* contact = cpShapeGetUserData(first);
    return contact == cpShapeGetUserData(second) ? static_cast<const Contact*>(contact) : nullptr;
  }

  bool a_is_first(const cpArbiter* arbiter) const {
    CP_ARBITER_GET_BODIES(arbiter, first, second);
    return first == bodies[contact_of(arbiter)->a];
  }
};

inline cpBool hand_over_contact(cpArbiter* arbiter, cpSpace* /*space*/, cpDataPointer data) {
  const Staging& staging = *static_cast<Staging*>(data);
  const Contact* contact = Staging::contact_of(arbiter);
  if (contact == nullptr) return cpFalse;
  const bool in_order = staging.a_is_first(arbiter);
  cpContactPointSet set = cpArbiterGetContactPointSet(arbiter);
  set.normal = cpvmult(to_cp(contact->normal), in_order ? 1 : -1);
  set.points[0].pointA = to_cp(in_order ? contact->point_a : contact->point_b);
  set.points[0].pointB = to_cp(in_order ? contact->point_b : contact->point_a);
  cpArbiterSetContactPointSet(arbiter, &set);
  cpArbiterSetRestitution(arbiter, staging.impact.restitution);
  cpArbiterSetFriction(arbiter, staging.impact.friction);
  return cpTrue;
}

inline void read_impulse(cpArbiter* arbiter, cpSpace* /*space*/, cpDataPointer data) {
  Staging& staging = *static_cast<Staging*>(data);
  if (Staging::contact_of(arbiter) != &staging.impact.contacts.front()) return;
  const cpVect on_first = cpArbiterTotalImpulse(arbiter);
  staging.impulse = (staging.a_is_first(arbiter) ? -1.0 : 1.0) * Vec3{on_first.x, on_first.y, 0};
}

inline cpBody* add_body(Space& space, const Body& body) {
  const double mass = body.translates() ? body.mass : kHugeMass;
  const double moment = body.rotates() ? body.inertia[2][2] : INFINITY;
  cpBody* made = space.add(body.immovable() ? cpBodyNewKinematic() : cpBodyNew(mass, moment));
  cpBodySetPosition(made, to_cp(body.position));
  cpBodySetVelocity(made, to_cp(body.motion.velocity));
  cpBodySetAngularVelocity(made, body.motion.spin[2]);
  return made;
}

inline Outcome solve(const Impact& impact) {
  Staging staging{impact, {}, {}};
  Space space;
  for (const Body& body : impact.bodies) staging.bodies.push_back(add_body(space, body));
  const double radius = 1e-6 * (1 + extent_of(impact));
  for (Contact& contact : staging.impact.contacts) {
    for (cpBody* body : {staging.bodies.at(contact.a), staging.bodies.at(contact.b)}) {
      const cpVect offset = cpBodyWorldToLocal(body, to_cp(contact.point_a));
      cpShapeSetUserData(space.add(cpCircleShapeNew(body, radius, offset)), &contact);
    }
  }
  cpCollisionHandler* handler = cpSpaceAddCollisionHandler(space.get(), 0, 0);
  handler->preSolveFunc = hand_over_contact;
  handler->postSolveFunc = read_impulse;
  handler->userData = &staging;
  step(space, iterations_for<cpFloat>(impact, kDefaultIterations));

  Outcome outcome{{}, staging.impulse};
  for (const cpBody* body : staging.bodies) outcome.bodies.push_back(motion_of(body));
  return outcome;
}

inline cpBody* add_collider(Space& space, const Json& body, const Json& other) {
  const double density = body.at("density");
  cpBody* made = add_solid(space, body.at("shape"), density > 0 ? density : 1);
  if (density == 0 && other.at("density") == 0) {
    cpBodySetType(made, CP_BODY_TYPE_KINEMATIC);
  } else if (density == 0) {
    cpBodySetMass(made, kHugeMass);
    cpBodySetMoment(made, INFINITY);
  }
  cpBodySetVelocity(made, read_cp(body.at("velocity")));
  cpBodySetAngularVelocity(made, body.at("angular_velocity"));
  return made;
}

inline Json collide2d(const Json& in) {
  double restitution = combined_restitution(in);
  Space space;
  const cpBody* a = add_collider(space, in.at("a"), in.at("b"));
  const cpBody* b = add_collider(space, in.at("b"), in.at("a"));
  cpCollisionHandler* handler = cpSpaceAddCollisionHandler(space.get(), 0, 0);
  handler->userData = &restitution;
  handler->preSolveFunc = [](cpArbiter* arbiter, cpSpace* inside, cpDataPointer data) -> cpBool {
    cpArbiterSetRestitution(arbiter, *static_cast<double*>(data));
    if (cpArbiterGetCount(arbiter) > 1 && !at_defaults())
      cpSpaceSetIterations(inside, kSimultaneousIterations);
    return cpTrue;
  };
  step(space, at_defaults() ? kDefaultIterations : 1);
  return {{"a", planar_json(motion_of(a))}, {"b", planar_json(motion_of(b))}};
}

}  // namespace adapter::chipmunk
