// DART's shapes and bodies: mass3d, and contact3d through its own collision detector.
#pragma once

#include <algorithm>
#include <dart/collision/CollisionGroup.hpp>
#include <dart/collision/dart/DARTCollisionDetector.hpp>
#include <dart/dynamics/BoxShape.hpp>
#include <dart/dynamics/CapsuleShape.hpp>
#include <dart/dynamics/ConeShape.hpp>
#include <dart/dynamics/CylinderShape.hpp>
#include <dart/dynamics/EllipsoidShape.hpp>
#include <dart/dynamics/SimpleFrame.hpp>
#include <dart/dynamics/SphereShape.hpp>
#include <memory>
#include <string>

#include "common/eigen.hpp"
#include "common/queries.hpp"

namespace adapter::dart {

namespace collision = ::dart::collision;
namespace dynamics = ::dart::dynamics;

inline dynamics::ShapePtr make_shape(const Json& shape) {
  const std::string type = sharp_type(shape);
  const double height = shape.contains("p0") ? pose_of(shape).length : 0;
  if (type == "sphere") return std::make_shared<dynamics::SphereShape>(shape.at("radius").get<double>());
  if (type == "capsule") return std::make_shared<dynamics::CapsuleShape>(shape.at("radius"), height);
  if (type == "cylinder") return std::make_shared<dynamics::CylinderShape>(shape.at("radius"), height);
  if (type == "cone") return std::make_shared<dynamics::ConeShape>(shape.at("radius"), height);
  if (type == "box")
    return std::make_shared<dynamics::BoxShape>(to_eigen(2 * read_vector(shape.at("half_extents"))));
  if (type == "ellipsoid")
    return std::make_shared<dynamics::EllipsoidShape>(to_eigen(2 * read_vector(shape.at("radii"))));
  throw Skip("the adapter stages no " + type);
}

inline Eigen::Isometry3d transform_of(const Mat3& rotation, const Vec3& origin) {
  Eigen::Isometry3d transform = Eigen::Isometry3d::Identity();
  transform.linear() = to_eigen(rotation);
  transform.translation() = to_eigen(origin);
  return transform;
}

// A shape has no centroid to ask for, and a cone's inertia is documented as about the middle of its axis.
inline Json mass3d(const Json& in) {
  const auto shape = make_shape(in.at("shape"));
  const double mass = in.at("density").get<double>() * shape->getVolume();
  if (in.at("shape").at("type") == "cone") return {{"mass", mass}};
  return {{"mass", mass}, {"inertia", tensor_in_world(pose_of(in.at("shape")), shape->computeInertia(mass))}};
}

inline dynamics::SimpleFramePtr make_frame(const Json& shape) {
  if (shape.at("type") != "sphere" && shape.at("type") != "box") {
    throw Skip("DART's own detector takes only spheres and boxes");
  }
  const Pose pose = pose_of(shape);
  auto frame = dynamics::SimpleFrame::createShared(dynamics::Frame::World(), "",
                                                   transform_of(pose.rotation, pose.center));
  frame->setShape(make_shape(shape));
  return frame;
}

// The deepest contact. Its normal points from the second object to the first.
inline Json contact3d(const Json& in) {
  const auto a = make_frame(in.at("a"));
  const auto b = make_frame(in.at("b"));
  const auto detector = collision::DARTCollisionDetector::create();
  collision::CollisionResult result;
  detector->createCollisionGroup(a.get(), b.get())->collide(collision::CollisionOption(), &result);
  if (result.getNumContacts() == 0) return no_hit();
  const auto& deepest =
      *std::ranges::max_element(result.getContacts(), {}, &collision::Contact::penetrationDepth);
  return {{"distance", -deepest.penetrationDepth}, {"normal", -1 * from_eigen(deepest.normal)}};
}

}  // namespace adapter::dart
