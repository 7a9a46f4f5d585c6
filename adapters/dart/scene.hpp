// DART's World at its default settings: motion3d.
#pragma once

#include <dart/dynamics/FreeJoint.hpp>
#include <dart/dynamics/RevoluteJoint.hpp>
#include <dart/dynamics/Skeleton.hpp>
#include <dart/dynamics/WeldJoint.hpp>
#include <dart/simulation/World.hpp>
#include <string>
#include <vector>

#include "common/scene.hpp"
#include "shapes.hpp"

namespace adapter::dart {

// The body starts in world axes, so its velocities are the same in its own.
inline dynamics::BodyNode* make_jointed(dynamics::Skeleton& skeleton, const SceneBody& body) {
  const Mat3 unturned = diagonal({1, 1, 1});
  if (body.immovable()) {
    const auto [joint, node] = skeleton.createJointAndBodyNodePair<dynamics::WeldJoint>();
    joint->setTransformFromParentBodyNode(transform_of(unturned, body.origin));
    return node;
  }
  if (body.hinge) {
    const auto [joint, node] = skeleton.createJointAndBodyNodePair<dynamics::RevoluteJoint>();
    joint->setTransformFromParentBodyNode(transform_of(unturned, body.hinge->point));
    joint->setTransformFromChildBodyNode(transform_of(unturned, body.hinge->point - body.origin));
    joint->setAxis(to_eigen(body.hinge->axis));
    joint->setVelocity(0, dot(body.spin, body.hinge->axis));
    return node;
  }
  const auto [joint, node] = skeleton.createJointAndBodyNodePair<dynamics::FreeJoint>();
  joint->setTransform(transform_of(unturned, body.origin));
  joint->setLinearVelocity(to_eigen(body.velocity));
  joint->setAngularVelocity(to_eigen(body.spin));
  return node;
}

class SceneWorld {
 public:
  explicit SceneWorld(const Scene& scene) {
    world_->setGravity(to_eigen(scene.gravity));
    world_->setTimeStep(scene.step);
    for (const SceneBody& body : scene.bodies) add(body, scene);
  }

  void step() { world_->step(); }

  SpatialPose pose(std::size_t index) const {
    const Eigen::Quaterniond q(nodes_[index]->getWorldTransform().linear());
    return {from_eigen(nodes_[index]->getCOM()), {q.x(), q.y(), q.z(), q.w()}};
  }

 private:
  // A pair gets the smaller of two frictions, and the product of two restitutions.
  void add(const SceneBody& body, const Scene& scene) {
    const auto skeleton = dynamics::Skeleton::create("body" + std::to_string(nodes_.size()));
    dynamics::BodyNode* node = nodes_.emplace_back(make_jointed(*skeleton, body));
    const auto shape = make_shape(body.shape);
    const Mat3 rotation = pose_of(body.shape).rotation;
    if (scene.bodies.size() > 1) {
      if (body.shape.at("type") == "capsule") throw Skip("the default detector collides no capsule");
      auto* solid = node->createShapeNodeWith<dynamics::CollisionAspect, dynamics::DynamicsAspect>(shape);
      solid->setRelativeRotation(to_eigen(rotation));
      solid->getDynamicsAspect()->setFrictionCoeff(scene.friction);
      solid->getDynamicsAspect()->setRestitutionCoeff(std::sqrt(scene.restitution));
    }
    if (!body.immovable()) {
      const double mass = body.density * shape->getVolume();
      node->setInertia({mass, Eigen::Vector3d::Zero(),
                        to_eigen(tensor_in_world(pose_of(body.shape), shape->computeInertia(mass)))});
    }
    world_->addSkeleton(skeleton);
  }

  ::dart::simulation::WorldPtr world_ = ::dart::simulation::World::create();
  std::vector<dynamics::BodyNode*> nodes_;
};

}  // namespace adapter::dart
