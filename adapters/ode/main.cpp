// The adapter for the Open Dynamics Engine, in double precision.
#include "common/isolate.hpp"
#include "queries.hpp"
#include "scene.hpp"
#include "shapes.hpp"
#include "solver.hpp"

int main() {
  using namespace adapter;
  dInitODE();
  const Json settings = {{"scenes", ode::SceneWorld::settings()},
                         {"stepper", "dWorldStep"},
                         {"cfm", at_defaults() ? 1e-10 : 0.0},
                         {"bounce_vel", 0},
                         {"gyroscopic_mode", false},
                         {"friction", "dContactApprox1"}};
  const int status =
      serve({{"engine", "ode"}, {"version", dODE_VERSION}, {"precision", "f64"}, {"settings", settings}},
            {{"mass3d", ode::mass3d},
             {"motion3d", run_scene<ode::SceneWorld>},
             {"contact3d", isolated(ode::contact3d)},
             {"cast3d", isolated(ode::cast3d)},
             {"impulse3d", impulse3d(ode::solve)},
             {"impulse2d", impulse2d(ode::solve)},
             {"simultaneous2d", simultaneous(ode::solve)},
             {"simultaneous3d", simultaneous(ode::solve)}});
  dCloseODE();
  return status;
}
