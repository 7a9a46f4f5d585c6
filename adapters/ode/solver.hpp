// ODE's direct solver, given contact joints. The planar operations lie in z = 0.
#pragma once

#include <ode/ode.h>

#include <algorithm>
#include <memory>
#include <vector>

#include "common/impact.hpp"
#include "shapes.hpp"

namespace adapter::ode {

// ODE wants a positive mass and a positive definite inertia of any body that is not kinematic.
constexpr double kHuge = 1e150;

inline dBodyID add_body(dWorldID world, const Body& body) {
  dBodyID made = dBodyCreate(world);
  if (body.immovable()) {
    dBodySetKinematic(made);
  } else {
    Mat3 i = body.inertia;
    for (std::size_t k = 0; k < 3; ++k) i[k][k] = i[k][k] == 0 ? kHuge : i[k][k];
    dMass mass;
    dMassSetParameters(&mass, body.translates() ? body.mass : kHuge, 0, 0, 0, i[0][0], i[1][1], i[2][2],
                       i[0][1], i[0][2], i[1][2]);
    dBodySetMass(made, &mass);
  }
  if (const std::optional<Mat3>& r = body.rotation) {
    dMatrix3 rows{};
    for (std::size_t k = 0; k < 3; ++k) std::copy((*r)[k].begin(), (*r)[k].end(), &rows[4 * k]);
    dBodySetRotation(made, rows);
  }
  dBodySetGyroscopicMode(made, 0);
  dBodySetPosition(made, body.position[0], body.position[1], body.position[2]);
  dBodySetLinearVel(made, body.motion.velocity[0], body.motion.velocity[1], body.motion.velocity[2]);
  dBodySetAngularVel(made, body.motion.spin[0], body.motion.spin[1], body.motion.spin[2]);
  return made;
}

inline dContact make_contact(const Impact& impact, const Contact& contact) {
  dContact made{};
  std::copy(contact.point_a.begin(), contact.point_a.end(), made.geom.pos);
  std::copy(contact.normal.begin(), contact.normal.end(), made.geom.normal);
  made.surface.mode = dContactBounce;
  made.surface.bounce = impact.restitution;
  if (impact.friction > 0) {
    // Without dContactApprox1, mu would be a force and not a ratio.
    made.surface.mode |= dContactApprox1;
    made.surface.mu = impact.friction;
  }
  if (impact.friction > 0 && impact.planar) {
    // Friction in the plane only.
    made.surface.mode |= dContactFDir1 | dContactMu2;
    made.fdir1[0] = -contact.normal[1];
    made.fdir1[1] = contact.normal[0];
  }
  return made;
}

inline Outcome solve(const Impact& impact) {
  require_shared_points(impact);
  const std::unique_ptr<dxWorld, decltype(&dWorldDestroy)> world(dWorldCreate(), dWorldDestroy);
  if (!at_defaults()) dWorldSetCFM(world.get(), 0);
  std::vector<dBodyID> bodies;
  bodies.reserve(impact.bodies.size());
  for (const Body& body : impact.bodies) bodies.push_back(add_body(world.get(), body));

  dJointFeedback feedback{};
  for (const Contact& contact : impact.contacts) {
    if (impact.bodies[contact.a].immovable() && impact.bodies[contact.b].immovable()) {
      throw Skip("a joint between two kinematic bodies makes the system singular");
    }
    const dContact made = make_contact(impact, contact);
    dJointID joint = dJointCreateContact(world.get(), nullptr, &made);
    dJointAttach(joint, bodies[contact.b], bodies[contact.a]);  // the normal points into the first body
    if (&contact == &impact.contacts.front()) dJointSetFeedback(joint, &feedback);
  }
  // Velocities are solved before anything moves, and over a step of 1 a force is its impulse.
  if (dWorldStep(world.get(), 1) == 0) throw std::runtime_error("dWorldStep ran out of memory");

  Outcome outcome{{}, from_ode(feedback.f1)};
  for (dBodyID body : bodies) {
    outcome.bodies.push_back({from_ode(dBodyGetLinearVel(body)), from_ode(dBodyGetAngularVel(body))});
  }
  return outcome;
}

}  // namespace adapter::ode
