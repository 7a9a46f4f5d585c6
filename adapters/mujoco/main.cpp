// The adapter for MuJoCo: mass3d from its model compiler, its queries, and scenes. Its contacts are soft by
// design, so it has no instantaneous impulse to judge.
#include <mujoco/mujoco.h>

#include <string>

#include "common/adapter.hpp"
#include "common/geometry.hpp"
#include "common/queries.hpp"
#include "model.hpp"
#include "scene.hpp"

namespace adapter::mujoco {
namespace {

// One body at the origin, with a geom for each part.
Json mass3d(const Json& in) {
  Geoms geoms;
  std::string body;
  for (const Json& part : parts_of(in.at("shape"))) {
    body += geoms.add(part, " contype='0' conaffinity='0'" + attribute("density", in.at("density")));
  }
  const auto model = compile(geoms.model_xml("<body>" + body + "</body>"));
  // Body 0 is the world.
  const mjtNum* centroid = model->body_ipos + 3;
  const mjtNum* moments = model->body_inertia + 3;
  const mjtNum* q = model->body_iquat + 4;
  return {
      {"mass", model->body_mass[1]},
      {"centroid", {centroid[0], centroid[1], centroid[2]}},
      {"inertia", in_world_axes(rotation_of(q[1], q[2], q[3], q[0]), {moments[0], moments[1], moments[2]})}};
}

Data placed(const Model& model) {
  Data data(mj_makeData(model.get()), mj_deleteData);
  mj_kinematics(model.get(), data.get());
  return data;
}

// The query returns its limit for shapes that are further apart, and gives no normal.
Json contact3d(const Json& in) {
  Geoms geoms;
  std::string world = geoms.add(in.at("a"));
  world += geoms.add(in.at("b"));
  const auto model = compile(geoms.model_xml(world));
  const Data data = placed(model);
  std::array<mjtNum, 6> ends{};
  constexpr double kLimit = 1e9;
  const double distance = mj_geomDistance(model.get(), data.get(), 0, 1, kLimit, ends.data());
  if (distance == kLimit) return no_hit();
  return {{"distance", distance},
          {"point_a", {ends[0], ends[1], ends[2]}},
          {"point_b", {ends[3], ends[4], ends[5]}}};
}

Json cast3d(const Json& in) {
  const Ray ray = read_ray(in);
  Geoms geoms;
  const std::string world = geoms.add(in.at("a"));
  const auto model = compile(geoms.model_xml(world));
  int geom = -1;
  Vec3 normal{};
  const double fraction = mj_ray(model.get(), placed(model).get(), ray.origin.data(), ray.translation.data(),
                                 nullptr, true, -1, &geom, normal.data());
  return fraction < 0 || fraction > 1 ? no_hit() : cast_hit(fraction, {{"normal", normal}});
}

}  // namespace
}  // namespace adapter::mujoco

int main() {
  // MuJoCo would otherwise append its warnings to a log file in the working directory.
  mju_user_warning = [](const char* message) { std::cerr << message << '\n'; };
  return adapter::serve({{"engine", "mujoco"},
                         {"version", mj_versionString()},
                         {"precision", "f64"},
                         {"settings",
                          {{"mesh_inertia", adapter::at_defaults() ? "legacy" : "exact"},
                           {"scenes", adapter::mujoco::SceneWorld::settings()}}}},
                        {{"mass3d", adapter::mujoco::mass3d},
                         {"contact3d", adapter::mujoco::contact3d},
                         {"cast3d", adapter::mujoco::cast3d},
                         {"motion3d", adapter::run_scene<adapter::mujoco::SceneWorld>}});
}
