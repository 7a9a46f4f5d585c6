// The adapter for DART, the Dynamic Animation and Robotics Toolkit.
#include <dart/config.hpp>

#include "scene.hpp"
#include "shapes.hpp"
#include "solver.hpp"

int main() {
  using namespace adapter;
  const Json settings = {{"collision_detector", "DARTCollisionDetector"},
                         {"time_step", adapter::dart::kStep},
                         {"error_reduction", 0},
                         {"constraint_force_mixing", adapter::dart::force_mixing()},
                         {"scenes", Json::object()}};
  return serve({{"engine", "dart"}, {"version", DART_VERSION}, {"precision", "f64"}, {"settings", settings}},
               {{"mass3d", adapter::dart::mass3d},
                {"contact3d", adapter::dart::contact3d},
                {"impulse3d", adapter::dart::impulse},
                {"simultaneous3d", simultaneous(adapter::dart::solve)},
                {"motion3d", run_scene<adapter::dart::SceneWorld>}});
}
