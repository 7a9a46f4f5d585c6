// MuJoCo's mj_step at its default settings: motion3d.
#pragma once

#include <mujoco/mujoco.h>

#include <algorithm>
#include <memory>
#include <string>

#include "common/scene.hpp"
#include "model.hpp"

namespace adapter::mujoco {

inline std::string joint_xml(const SceneBody& body) {
  if (body.immovable()) return "";
  if (!body.hinge) return "<freejoint/>";
  return "<joint type='hinge'" + attribute("pos", body.hinge->point - body.origin) +
         attribute("axis", body.hinge->axis) + "/>";
}

// Each body starts in world axes, with its geom turned within it. A pair gets the larger of two frictions.
inline std::string scene_xml(const Scene& scene) {
  if (scene.restitution > 0) throw Skip("MuJoCo has no coefficient of restitution");
  const std::string surface = scene.friction > 0 ? attribute("friction", scene.friction) : " condim='1'";
  std::string xml = "<mujoco><option" + attribute("timestep", scene.step) +
                    attribute("gravity", scene.gravity) + "/><worldbody>";
  for (const SceneBody& body : scene.bodies) {
    xml += "<body" + attribute("pos", body.origin) + ">" + joint_xml(body);
    xml += "<geom" + primitive_attributes(body.shape) + surface;
    xml += (body.immovable() ? "" : attribute("density", body.density)) + "/></body>";
  }
  return xml + "</worldbody></mujoco>";
}

class SceneWorld {
 public:
  static Json settings() { return {{"condim", "1 where there is no friction"}}; }

  explicit SceneWorld(const Scene& scene)
      : model_(compile(scene_xml(scene))), data_(mj_makeData(model_.get()), mj_deleteData) {
    mjtNum* speeds = data_->qvel;
    for (const SceneBody& body : scene.bodies) {
      if (body.immovable()) continue;
      if (body.hinge) {
        *speeds++ = dot(body.spin, body.hinge->axis);
      } else {
        speeds = std::copy(body.velocity.begin(), body.velocity.end(), speeds);
        speeds = std::copy(body.spin.begin(), body.spin.end(), speeds);
      }
    }
  }

  // On a number that is huge or not finite, MuJoCo silently goes back to the start.
  void step() {
    mj_step(model_.get(), data_.get());
    for (const int warning : {mjWARN_BADQPOS, mjWARN_BADQVEL, mjWARN_BADQACC}) {
      if (data_->warning[warning].number > 0) throw std::runtime_error("the simulation is unstable");
    }
  }

  // A step leaves the bodies' poses as they were before it. Body 0 is the world.
  SpatialPose pose(std::size_t index) {
    mj_kinematics(model_.get(), data_.get());
    const mjtNum* p = data_->xipos + 3 * (index + 1);
    const mjtNum* q = data_->xquat + 4 * (index + 1);
    return {{p[0], p[1], p[2]}, {q[1], q[2], q[3], q[0]}};
  }

 private:
  Model model_;
  Data data_;
};

}  // namespace adapter::mujoco
