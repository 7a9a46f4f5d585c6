// Bullet's sequential impulse solver, given manifolds made by hand. The planar operations lie in z = 0.
#pragma once

#include <btBulletDynamicsCommon.h>

#include <memory>
#include <vector>

#include "common/impact.hpp"
#include "shapes.hpp"

namespace adapter::bullet {

// A mass of 0 would make the body static, which cannot be spun by an impulse.
constexpr btScalar kHugeMass = 0x1p120F;

// Bullet keeps principal moments, so a body with a full tensor is turned to its principal axes.
inline std::unique_ptr<btRigidBody> make_body(const Body& body, btCollisionShape& shape, int index) {
  btMatrix3x3 tensor = to_bt(body.inertia);
  btMatrix3x3 axes;
  tensor.diagonalize(axes, 0, 32);
  if (body.rotation) axes = to_bt(*body.rotation) * axes;
  const btScalar mass = body.immovable() ? 0 : body.translates() ? btScalar(body.mass) : kHugeMass;
  btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, &shape,
                                                {tensor[0][0], tensor[1][1], tensor[2][2]});
  info.m_startWorldTransform = btTransform(axes, to_bt(body.position));
  auto made = std::make_unique<btRigidBody>(info);
  if (body.immovable()) made->setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
  made->setWorldArrayIndex(index);
  made->setFlags(0);  // no gyroscopic torque
  made->setLinearVelocity(to_bt(body.motion.velocity));
  made->setAngularVelocity(to_bt(body.motion.spin));
  return made;
}

// Bullet's normal points from its second body to its first, so the case's b comes first.
inline btPersistentManifold make_manifold(const Impact& impact, const Contact& contact, const btRigidBody& a,
                                          const btRigidBody& b) {
  btManifoldPoint point(to_bt(contact.point_b - impact.bodies[contact.b].position),
                        to_bt(contact.point_a - impact.bodies[contact.a].position), to_bt(contact.normal), 0);
  point.m_positionWorldOnA = to_bt(contact.point_b);
  point.m_positionWorldOnB = to_bt(contact.point_a);
  point.m_combinedRestitution = btScalar(impact.restitution);
  point.m_combinedFriction = btScalar(impact.friction);
  btPersistentManifold manifold(&b, &a, 0, BT_LARGE_FLOAT, BT_LARGE_FLOAT);
  manifold.addManifoldPoint(point);
  return manifold;
}

inline btScalar restitution_threshold() {
  return at_defaults() ? btContactSolverInfo().m_restitutionVelocityThreshold : 0;
}

inline btContactSolverInfo solver_settings(const Impact& impact) {
  btContactSolverInfo info;
  info.m_numIterations = iterations_for<btScalar>(impact, info.m_numIterations);
  info.m_restitutionVelocityThreshold = restitution_threshold();
  info.m_splitImpulse = 0;
  // Warm starting begins from zero here, and is what makes the solver write its impulses back. The fixed
  // friction direction of a normal in z = 0 lies in that plane too.
  info.m_solverMode = SOLVER_USE_WARMSTARTING;
  if (impact.planar) info.m_solverMode |= SOLVER_DISABLE_VELOCITY_DEPENDENT_FRICTION_DIRECTION;
  return info;
}

inline Outcome solve(const Impact& impact) {
  btEmptyShape no_shape;
  std::vector<std::unique_ptr<btRigidBody>> bodies;
  std::vector<btCollisionObject*> objects;
  for (const Body& body : impact.bodies) {
    bodies.push_back(make_body(body, no_shape, static_cast<int>(bodies.size())));
    objects.push_back(bodies.back().get());
  }
  std::vector<btPersistentManifold> manifolds;
  std::vector<btPersistentManifold*> manifold_pointers;
  manifolds.reserve(impact.contacts.size());
  for (const Contact& contact : impact.contacts) {
    const Body& a = impact.bodies[contact.a];
    const Body& b = impact.bodies[contact.b];
    if (!a.translates() && !b.translates() && (a.rotates() || b.rotates())) {
      throw Skip("the solver leaves out a contact at which neither body can translate");
    }
    manifolds.push_back(make_manifold(impact, contact, *bodies[contact.a], *bodies[contact.b]));
    manifold_pointers.push_back(&manifolds.back());
  }
  btSequentialImpulseConstraintSolver().solveGroup(
      objects.data(), static_cast<int>(objects.size()), manifold_pointers.data(),
      static_cast<int>(manifolds.size()), nullptr, 0, solver_settings(impact), nullptr, nullptr);
  Outcome outcome{};
  for (const auto& body : bodies) {
    outcome.bodies.push_back({from_bt(body->getLinearVelocity()), from_bt(body->getAngularVelocity())});
  }
  if (!manifolds.empty()) {
    const btManifoldPoint& point = manifolds.front().getContactPoint(0);
    outcome.impulse = point.m_appliedImpulse * from_bt(point.m_normalWorldOnB);
    if (point.m_appliedImpulseLateral1 != 0) {
      outcome.impulse =
          outcome.impulse + point.m_appliedImpulseLateral1 * from_bt(point.m_lateralFrictionDir1);
    }
  }
  return outcome;
}

}  // namespace adapter::bullet
