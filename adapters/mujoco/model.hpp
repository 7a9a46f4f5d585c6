// Shapes as MuJoCo's XML, and its compiler.
#pragma once

#include <mujoco/mujoco.h>

#include <array>
#include <cstring>
#include <memory>
#include <string>

#include "common/geometry.hpp"

namespace adapter::mujoco {

using Model = std::unique_ptr<mjModel, decltype(&mj_deleteModel)>;
using Data = std::unique_ptr<mjData, decltype(&mj_deleteData)>;

// A number, or nested arrays of them, with spaces between and every digit kept.
inline std::string numbers(const Json& value) {
  if (!value.is_array()) return Json(value.get<double>()).dump();
  std::string text;
  for (const Json& item : value) text += (text.empty() ? "" : " ") + numbers(item);
  return text;
}

inline std::string attribute(const std::string& name, const Json& value) {
  return " " + name + "='" + numbers(value) + "'";
}

inline std::string placement(const Json& shape) {
  const Json q = shape.value("rotation", Json{0, 0, 0, 1});
  return attribute("pos", shape.value("center", Vec3{})) +
         attribute("quat", {q.at(3), q.at(0), q.at(1), q.at(2)});
}

inline std::string primitive_attributes(const Json& shape) {
  const std::string type = sharp_type(shape);
  if (type == "cone") throw Skip("the engine has no cone");
  if (type == "plane") {
    return " type='plane' size='0 0 1'" + attribute("pos", shape.at("point")) +
           attribute("zaxis", unit(read_vector(shape.at("normal"))));
  }
  if (type == "sphere") {
    return " type='sphere'" + attribute("size", shape.at("radius")) + attribute("pos", shape.at("center"));
  }
  if (type == "box") return " type='box'" + attribute("size", shape.at("half_extents")) + placement(shape);
  if (type == "ellipsoid")
    return " type='ellipsoid'" + attribute("size", shape.at("radii")) + placement(shape);
  return (type == "capsule" ? " type='capsule'" : " type='cylinder'") +
         attribute("size", shape.at("radius")) + attribute("fromto", {shape.at("p0"), shape.at("p1")});
}

// The geoms of a model, and the meshes that they name.
class Geoms {
 public:
  // Returns the geom's element.
  std::string add(const Json& shape, const std::string& attributes = "") {
    if (!shape.contains("vertices")) return "<geom" + attributes + primitive_attributes(shape) + "/>";
    const std::string name = "mesh" + std::to_string(meshes_++);
    assets_ += "<mesh name='" + name + "'" + attribute("vertex", shape.at("vertices"));
    if (sharp_type(shape) == "mesh") assets_ += faces(shape) + (at_defaults() ? "" : " inertia='exact'");
    assets_ += "/>";
    return "<geom" + attributes + " type='mesh' mesh='" + name + "'" + placement(shape) + "/>";
  }

  std::string model_xml(const std::string& world) const {
    return "<mujoco><size memory='1M'/><asset>" + assets_ + "</asset><worldbody>" + world +
           "</worldbody></mujoco>";
  }

 private:
  static std::string faces(const Json& mesh) {
    std::string list;
    for (const Triangle& triangle : outward_triangles(mesh)) {
      for (const int index : triangle) list += (list.empty() ? "" : " ") + std::to_string(index);
    }
    return " face='" + list + "'";
  }

  std::string assets_;
  int meshes_ = 0;
};

inline Model compile(const std::string& xml) {
  std::array<char, 500> message{};
  const std::unique_ptr<mjSpec, decltype(&mj_deleteSpec)> spec(
      mj_parseXMLString(xml.c_str(), nullptr, message.data(), message.size()), mj_deleteSpec);
  if (!spec) throw std::runtime_error(message.data());
  mjModel* model = mj_compile(spec.get(), nullptr);
  if (model == nullptr) {
    const char* reason = mjs_getError(spec.get());
    throw Skip("the compiler refuses the shape: " + std::string(reason, std::strcspn(reason, "\n")));
  }
  return {model, mj_deleteModel};
}

}  // namespace adapter::mujoco
