// The adapter for Box2D 2.4.
#include "casts.hpp"
#include "common/isolate.hpp"
#include "scene.hpp"
#include "shapes.hpp"
#include "solver.hpp"

#ifndef BOX2D_PACKAGE_VERSION
#define BOX2D_PACKAGE_VERSION "2.4"
#endif

int main() {
  using namespace adapter;
  const Json settings = {
      {"step", box2d::step_length()},
      {"velocity_iterations", iteration_settings<float>(box2d::SceneWorld::kVelocityIterations)},
      {"position_iterations", 0},
      {"restitution_threshold", box2d::restitution_threshold()},
      {"restitution_mixing", "set in PreSolve"},
      {"polygon_skin", box2d::polygon_skin()},
      {"warm_starting", false},
      {"scenes", box2d::SceneWorld::settings()}};
  // Debian builds Box2D with its assertions, and shapes can trip them.
  return serve(
      {{"engine", "box2d"}, {"version", BOX2D_PACKAGE_VERSION}, {"precision", "f32"}, {"settings", settings}},
      {{"mass2d", isolated(box2d::mass2d)},
       {"contact2d", isolated(box2d::contact2d)},
       {"cast2d", isolated(box2d::cast2d)},
       {"collide2d", isolated(box2d::collide2d)},
       {"impulse2d", impulse2d(box2d::solve)},
       {"simultaneous2d", simultaneous(box2d::solve)},
       {"motion2d", isolated(run_scene<box2d::SceneWorld>)}});
}
