// ODE's world at its default settings: motion3d. ODE leaves the loop to its user, who collides the geoms,
// joins each contact, steps and empties the joints.
#pragma once

#include <ode/ode.h>

#include <array>
#include <memory>
#include <vector>

#include "common/scene.hpp"
#include "shapes.hpp"

namespace adapter::ode {

class SceneWorld {
 public:
  static constexpr int kMostContacts = 8;

  static Json settings() {
    return {{"stepper", "dWorldQuickStep"},
            {"contact_mode", "dContactBounce | dContactApprox1"},
            {"bounce_vel", 0},
            {"contacts_per_pair", kMostContacts}};
  }

  explicit SceneWorld(const Scene& scene) : step_(scene.step) {
    dRandSetSeed(0);  // the solver shuffles its rows, and no scene should depend on those before it
    dWorldSetGravity(world_.get(), scene.gravity[0], scene.gravity[1], scene.gravity[2]);
    // A contact has no default surface. Without dContactApprox1, mu would be a force and not a ratio.
    surface_.mode = dContactBounce | dContactApprox1;
    surface_.mu = scene.friction;
    surface_.bounce = scene.restitution;
    for (const SceneBody& body : scene.bodies) add(body);
  }

  void step() {
    dSpaceCollide(space_.get(), this,
                  [](void* self, dGeomID a, dGeomID b) { static_cast<SceneWorld*>(self)->join(a, b); });
    if (dWorldQuickStep(world_.get(), step_) == 0)
      throw std::runtime_error("dWorldQuickStep ran out of memory");
    dJointGroupEmpty(contacts_.get());
  }

  SpatialPose pose(std::size_t index) const {
    dQuaternion q;
    dGeomGetQuaternion(geoms_[index].get(), q);
    return {from_ode(dGeomGetPosition(geoms_[index].get())), {q[1], q[2], q[3], q[0]}};
  }

 private:
  void add(const SceneBody& body) {
    dGeomID geom = geoms_.emplace_back(make_solid(body.shape)).get();
    dSpaceAdd(space_.get(), geom);
    const auto rotation = to_ode(pose_of(body.shape).rotation);
    if (body.immovable()) {
      dGeomSetPosition(geom, body.origin[0], body.origin[1], body.origin[2]);
      dGeomSetRotation(geom, rotation.data());
      return;
    }
    // The body starts in world axes, as its mass is given, and the geom is turned within it.
    dBodyID made = dBodyCreate(world_.get());
    const dMass mass = primitive_mass(body.shape, body.density);
    dBodySetMass(made, &mass);
    dBodySetPosition(made, body.origin[0], body.origin[1], body.origin[2]);
    dBodySetLinearVel(made, body.velocity[0], body.velocity[1], body.velocity[2]);
    dBodySetAngularVel(made, body.spin[0], body.spin[1], body.spin[2]);
    dGeomSetBody(geom, made);
    dGeomSetOffsetRotation(geom, rotation.data());
    if (body.hinge) pin(made, *body.hinge);
  }

  void pin(dBodyID body, const Hinge& hinge) {
    dJointID joint = dJointCreateHinge(world_.get(), nullptr);
    dJointAttach(joint, body, nullptr);
    dJointSetHingeAnchor(joint, hinge.point[0], hinge.point[1], hinge.point[2]);
    dJointSetHingeAxis(joint, hinge.axis[0], hinge.axis[1], hinge.axis[2]);
  }

  void join(dGeomID a, dGeomID b) {
    std::array<dContactGeom, kMostContacts> found;
    const int count = dCollide(a, b, kMostContacts, found.data(), sizeof(dContactGeom));
    for (int i = 0; i < count; ++i) {
      const dContact contact{surface_, found[i], {}};
      dJointAttach(dJointCreateContact(world_.get(), contacts_.get(), &contact), dGeomGetBody(a),
                   dGeomGetBody(b));
    }
  }

  double step_;
  dSurfaceParameters surface_{};
  std::unique_ptr<dxWorld, decltype(&dWorldDestroy)> world_{dWorldCreate(), dWorldDestroy};
  std::unique_ptr<dxSpace, decltype(&dSpaceDestroy)> space_{dSimpleSpaceCreate(nullptr), dSpaceDestroy};
  std::unique_ptr<dxJointGroup, decltype(&dJointGroupDestroy)> contacts_{dJointGroupCreate(0),
                                                                         dJointGroupDestroy};
  std::vector<Geom> geoms_;
};

}  // namespace adapter::ode
