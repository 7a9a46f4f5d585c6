// The adapter for Chipmunk2D 7.
#include "common/isolate.hpp"
#include "scene.hpp"
#include "shapes.hpp"
#include "solver.hpp"

namespace {

// A debug build of Chipmunk prints a banner with its first space. Send that to standard error.
void print_banner_elsewhere() {
  const int output = dup(STDOUT_FILENO);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  cpSpaceFree(cpSpaceNew());
  std::fflush(stdout);
  dup2(output, STDOUT_FILENO);
  close(output);
}

}  // namespace

int main() {
  using namespace adapter;
  print_banner_elsewhere();
  const Json settings = {{"iterations", iteration_settings<cpFloat>(chipmunk::kDefaultIterations)},
                         {"collision_slop", "infinite"},
                         {"position_update", "none"},
                         {"restitution_mixing", "set in pre-solve"},
                         {"scenes", Json::object()}};
  // Debian builds Chipmunk with its assertions, and shapes can trip them.
  return serve(
      {{"engine", "chipmunk"}, {"version", cpVersionString}, {"precision", "f64"}, {"settings", settings}},
      {{"mass2d", isolated(chipmunk::mass2d)},
       {"contact2d", isolated(chipmunk::contact2d)},
       {"cast2d", isolated(chipmunk::cast2d)},
       {"collide2d", isolated(chipmunk::collide2d)},
       {"impulse2d", impulse2d(chipmunk::solve)},
       {"simultaneous2d", simultaneous(chipmunk::solve)},
       {"motion2d", isolated(run_scene<chipmunk::SceneWorld>)}});
}
