// The adapter for Bullet 3, in its default single precision.
#include "queries.hpp"
#include "scene.hpp"
#include "shapes.hpp"
#include "solver.hpp"

int main() {
  using namespace adapter;
  const std::string version =
      std::to_string(btGetVersion() / 100) + "." + std::to_string(btGetVersion() % 100);
  const Json settings = {
      {"scenes", bullet::SceneWorld::settings()},
      {"iterations", iteration_settings<btScalar>(btContactSolverInfo().m_numIterations)},
      {"restitution_velocity_threshold", bullet::restitution_threshold()},
      {"margin_in_queries", at_defaults() ? "the default" : "0, or the radius of a rounded shape"},
      {"gyroscopic_force", false},
      {"split_impulse", false},
      {"velocity_dependent_friction_direction", "in 3D only"}};
  return serve({{"engine", "bullet"}, {"version", version}, {"precision", "f32"}, {"settings", settings}},
               {{"mass3d", bullet::mass3d},
                {"motion3d", run_scene<bullet::SceneWorld>},
                {"contact3d", bullet::contact3d},
                {"cast3d", bullet::cast3d},
                {"impulse3d", impulse3d(bullet::solve)},
                {"impulse2d", impulse2d(bullet::solve)},
                {"simultaneous2d", simultaneous(bullet::solve)},
                {"simultaneous3d", simultaneous(bullet::solve)}});
}
