// Bullet's collision world: contact3d and cast3d.
#pragma once

#include <btBulletCollisionCommon.h>

#include <memory>

#include "common/queries.hpp"
#include "shapes.hpp"

namespace adapter::bullet {

// A margin rounds a box or a cylinder, and grows a cone or a hull. That of a sphere or capsule is its radius.
struct Collider {
  explicit Collider(const Json& description) : shape(make_shape(description)) {
    const bool round = description.at("type") == "sphere" || description.at("type") == "capsule";
    const auto margin = btScalar(rounding_of(description));
    if (!round && (margin > 0 || !at_defaults())) shape->setMargin(margin);
    if (auto* hull = dynamic_cast<btConvexHullShape*>(shape.get())) hull->recalcLocalAabb();
    const Pose pose = pose_of(description);
    object.setCollisionShape(shape.get());
    object.setWorldTransform(btTransform(to_bt(pose.rotation), to_bt(pose.center)));
  }

  std::unique_ptr<btCollisionShape> shape;
  btCollisionObject object;
};

// Keeps the deepest point.
class ClosestPoints : public btCollisionWorld::ContactResultCallback {
 public:
  explicit ClosestPoints(const btCollisionObject& a) : a_(&a) { m_closestDistanceThreshold = BT_LARGE_FLOAT; }

  // Bullet's normal points from its second object to its first.
  btScalar addSingleResult(btManifoldPoint& point, const btCollisionObjectWrapper* first, int /*part*/,
                           int /*index*/, const btCollisionObjectWrapper* /*second*/, int /*part*/,
                           int /*index*/) override {
    if (found_.contains("distance") && found_["distance"] <= point.getDistance()) return 0;
    const bool in_order = first->getCollisionObject() == a_;
    found_ = {{"distance", point.getDistance()},
              {"normal", from_bt(in_order ? -point.m_normalWorldOnB : point.m_normalWorldOnB)},
              {"point_a", from_bt(in_order ? point.getPositionWorldOnA() : point.getPositionWorldOnB())},
              {"point_b", from_bt(in_order ? point.getPositionWorldOnB() : point.getPositionWorldOnA())}};
    return 0;
  }

  const Json& found() const { return found_; }

 private:
  const btCollisionObject* a_;
  Json found_ = no_hit();
};

inline Json contact3d(const Json& in) {
  // The default pools are sized for whole scenes, and slow to set up for one pair.
  btDefaultCollisionConstructionInfo pools;
  pools.m_defaultMaxPersistentManifoldPoolSize = pools.m_defaultMaxCollisionAlgorithmPoolSize = 4;
  btDefaultCollisionConfiguration configuration(pools);
  btCollisionDispatcher dispatcher(&configuration);
  btDbvtBroadphase broadphase;
  btCollisionWorld world(&dispatcher, &broadphase, &configuration);
  Collider a(in.at("a"));
  Collider b(in.at("b"));
  ClosestPoints closest(a.object);
  world.contactPairTest(&a.object, &b.object, closest);
  return closest.found();
}

inline Json cast_ray(Collider& target, const Ray& ray) {
  const btTransform from(btQuaternion::getIdentity(), to_bt(ray.origin));
  const btTransform to(btQuaternion::getIdentity(), to_bt(ray.at(1)));
  btCollisionWorld::ClosestRayResultCallback found(from.getOrigin(), to.getOrigin());
  btCollisionWorld::rayTestSingle(from, to, &target.object, target.shape.get(),
                                  target.object.getWorldTransform(), found);
  if (!found.hasHit()) return no_hit();
  return cast_hit(found.m_closestHitFraction,
                  {{"normal", from_bt(found.m_hitNormalWorld)}, {"point", from_bt(found.m_hitPointWorld)}});
}

inline Json cast3d(const Json& in) {
  Collider target(in.at("a"));
  if (is_ray(in)) return cast_ray(target, read_ray(in));
  const Collider moving(in.at("b"));
  const auto* convex = dynamic_cast<const btConvexShape*>(moving.shape.get());
  if (convex == nullptr) throw Skip("the engine casts no plane");
  const btTransform from = moving.object.getWorldTransform();
  const btTransform to(from.getBasis(), from.getOrigin() + to_bt(read_vector(in.at("translation"))));
  btCollisionWorld::ClosestConvexResultCallback found(from.getOrigin(), to.getOrigin());
  btCollisionWorld::objectQuerySingle(convex, from, to, &target.object, target.shape.get(),
                                      target.object.getWorldTransform(), found, 0);
  if (!found.hasHit()) return no_hit();
  return cast_hit(found.m_closestHitFraction,
                  {{"normal", from_bt(found.m_hitNormalWorld)}, {"point", from_bt(found.m_hitPointWorld)}});
}

}  // namespace adapter::bullet
