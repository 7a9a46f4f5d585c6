#include <fmt/format.h>

#include "scene.hpp"
#include "validate_shapes.hpp"

namespace impulseref::reference::scene {
namespace {

constexpr std::size_t most_vertices = 64;
constexpr std::uint32_t most_steps_per_sample = 1'000'000;

void check_shape(const Shape2<double>& shape, const Path& path) {
  validate_convex(shape, path);
  if (as_polygon(shape).vertices.size() > most_vertices) {
    throw Refusal(Path{&path, "vertices"}.text(),
                  fmt::format("a polygon in a scene may have at most {}", most_vertices));
  }
}

void check_shape(const Shape3<double>& shape, const Path& path) {
  if (std::holds_alternative<Mesh<double>>(shape) || std::holds_alternative<Compound3<double>>(shape))
    throw Refusal(Path{&path, "type"}.text(), "a scene takes only spheres, capsules, cylinders and boxes");
  if (const auto* box = std::get_if<Box<double>>(&shape); box != nullptr && box->radius != 0)
    throw Refusal(Path{&path, "radius"}.text(), "a scene takes no rounded box");
}

void check_count(const char* field, std::size_t count, std::size_t most) {
  if (count < 1 || count > most)
    throw Refusal(field, fmt::format("must number from 1 to {}, but there are {}", most, count));
}

}  // namespace

void check(const scenes::Scene<double>& scene) {
  check_count("bodies", scene.bodies.size(), scenes::most_bodies);
  check_count("samples", scene.samples, scenes::most_samples);
  check_count("steps_per_sample", scene.steps_per_sample, most_steps_per_sample);
  if (scene.step == 0) throw Refusal("step", "must be more than 0");
  bool any_moves = false;
  for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
    const scenes::Body<double>& body = scene.bodies[i];
    const Path list{nullptr, "bodies"}, at{&list, {}, i};
    std::visit([&](const auto& shape) { check_shape(shape, {&at, "shape"}); }, body.shape);
    any_moves = any_moves || body.density > 0;
    if (body.density > 0) continue;
    if (body.velocity != Vec3<double>{} || body.angular_velocity != Vec3<double>{})
      throw Refusal(at.text(), "a body of density 0 is immovable, so it must have no velocity and no spin");
  }
  if (!any_moves) throw Refusal("bodies", "every body has density 0, so nothing can move");
}

}  // namespace impulseref::reference::scene
