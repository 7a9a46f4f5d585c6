// DART's constraint solver, given each contact as two overlapping spheres.
#pragma once

#include <dart/collision/CollisionFilter.hpp>
#include <dart/collision/CollisionObject.hpp>
#include <dart/constraint/ConstraintSolver.hpp>
#include <dart/constraint/ContactConstraint.hpp>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "common/impact.hpp"
#include "scene.hpp"

namespace adapter::dart {

// So short that nothing moves. The least constraint force mixing that DART takes without a warning.
constexpr double kStep = 0x1p-60;
inline double force_mixing() { return at_defaults() ? 1e-5 : 1e-9; }

// The settings are global, so they are put back for the scenes.
class RigidContacts {
 public:
  RigidContacts() { set(0, force_mixing()); }
  RigidContacts(const RigidContacts&) = delete;
  RigidContacts& operator=(const RigidContacts&) = delete;
  ~RigidContacts() { set(reduction_, mixing_); }

 private:
  using Constraint = ::dart::constraint::ContactConstraint;

  static void set(double reduction, double mixing) {
    Constraint::setErrorReductionParameter(reduction);
    Constraint::setConstraintForceMixing(mixing);
  }

  double reduction_ = Constraint::getErrorReductionParameter();
  double mixing_ = Constraint::getConstraintForceMixing();
};

// Lets a sphere touch only the other one that stands for the same contact.
struct StagedPairs : collision::CollisionFilter {
  bool ignoresCollision(const collision::CollisionObject* a,
                        const collision::CollisionObject* b) const override {
    return contact_of.at(a->getShapeFrame()) != contact_of.at(b->getShapeFrame());
  }

  std::map<const dynamics::ShapeFrame*, const Contact*> contact_of;
};

// An immovable skeleton keeps its velocity, and takes no impulse.
inline dynamics::BodyNode* add_body(::dart::simulation::World& world, const Body& body) {
  const Mat3& i = body.inertia;
  if (!body.immovable() && (!body.translates() || i[0][0] * i[1][1] * i[2][2] == 0)) {
    throw Skip("the adapter stages no locked axis, which takes another kind of joint");
  }
  const auto skeleton = dynamics::Skeleton::create("body" + std::to_string(world.getNumSkeletons()));
  const SceneBody free{body.position, {}, 1, body.motion.velocity, body.motion.spin, {}};
  dynamics::BodyNode* node = make_jointed(*skeleton, free);
  skeleton->setMobile(!body.immovable());
  const Pose pose{{}, body.rotation.value_or(diagonal({1, 1, 1})), 0};
  if (!body.immovable())
    node->setInertia({body.mass, Eigen::Vector3d::Zero(), to_eigen(tensor_in_world(pose, to_eigen(i)))});
  world.addSkeleton(skeleton);
  return node;
}

inline Outcome solve(const Impact& impact) {
  require_shared_points(impact);
  const RigidContacts rigid;
  const auto world = ::dart::simulation::World::create();
  world->setGravity(Eigen::Vector3d::Zero());
  world->setTimeStep(kStep);
  const auto pairs = std::make_shared<StagedPairs>();
  world->getConstraintSolver()->setCollisionDetector(collision::DARTCollisionDetector::create());
  world->getConstraintSolver()->getCollisionOption().collisionFilter = pairs;

  std::vector<dynamics::BodyNode*> nodes;
  nodes.reserve(impact.bodies.size());
  for (const Body& body : impact.bodies) nodes.push_back(add_body(*world, body));
  const double radius = 1 + extent_of(impact);
  for (const Contact& contact : impact.contacts) {
    for (const auto& [index, side] : {std::pair(contact.a, -1.0), std::pair(contact.b, 1.0)}) {
      auto* ball = nodes[index]->createShapeNodeWith<dynamics::CollisionAspect, dynamics::DynamicsAspect>(
          std::make_shared<dynamics::SphereShape>(radius));
      const Vec3 centre = contact.point_a + side * radius * (1 - 0x1p-12) * contact.normal;
      ball->setRelativeTranslation(to_eigen(centre - impact.bodies[index].position));
      ball->getDynamicsAspect()->setFrictionCoeff(impact.friction);
      ball->getDynamicsAspect()->setRestitutionCoeff(std::sqrt(impact.restitution));
      pairs->contact_of[ball] = &contact;
    }
  }
  world->step();

  Outcome outcome{};
  for (const dynamics::BodyNode* node : nodes) {
    outcome.bodies.push_back({from_eigen(node->getLinearVelocity()), from_eigen(node->getAngularVelocity())});
  }
  return outcome;
}

// DART reports a force for each contact, and the suite needs none.
inline Json impulse(const Json& in) {
  Json after = impulse3d(solve)(in);
  after.erase("impulse");
  return after;
}

}  // namespace adapter::dart
