#include "scene.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "impulseref/reference/ops/scene.hpp"

namespace impulseref::validator {

void work_scene(WorkedSolution& solution, const scenes::Scene<Real>& scene) {
  const reference::SceneHistory history = reference::history_of(scene);
  solution.heading("The scene");
  solution.line("Its phases", fmt::format("{}", fmt::join(history.kinds, ", ")));
  solution.step("Time between samples = step · steps_per_sample", scene.interval());
  solution.step("Duration", scene.duration());
  solution.step("L, against which a position's error is measured", Real(history.length));
  solution.heading("Its events");
  for (const reference::SceneEvent& event : history.events) {
    solution.line(
        "t = " + solution.show(event.time),
        event.speed ? fmt::format("{}, at {} m/s", event.what, solution.show(*event.speed)) : event.what);
  }
}

std::string centres_and_length(const scenes::Scene<Real>& scene) {
  const reference::SceneHistory history = reference::history_of(scene);
  std::vector<std::string> centres;
  for (const Vec3<Real>& c : history.centres) {
    const std::array xyz{c.x.to_double(), c.y.to_double(), c.z.to_double()};
    centres.push_back(fmt::format("[{}]", fmt::join(xyz.begin(), xyz.end() - (scene.planar ? 1 : 0), ",")));
  }
  return fmt::format(R"({{"centres":[{}],"length":{}}})", fmt::join(centres, ","),
                     static_cast<double>(history.length));
}

}  // namespace impulseref::validator
