#include "body.hpp"

#include <fmt/format.h>

#include "evaluation.hpp"
#include "hull.hpp"

namespace impulseref::reference::scene {
namespace {

void describe(RigidBody& body, const Shape2<Real>& shape) {
  const auto unit_density =
      unflatten<MassProperties2>(reference::evaluate<Real>(Mass2d<Real>{shape, 1}).values);
  const Polygon<Real> polygon = as_polygon(shape);
  const std::vector<std::size_t> ring = hull_of(polygon.vertices);
  // Symmetry keeps a centre exact, where the integrals have pi in them.
  const Vec2<Real> centre = ring.size() <= 2
                                ? (polygon.vertices[ring.front()] + polygon.vertices[ring.back()]) / 2
                                : unit_density.centroid;
  body.start.position = in_space(centre);
  body.mass = unit_density.mass;
  body.moments = {unit_density.inertia, unit_density.inertia, unit_density.inertia};
  body.outline.radius = polygon.radius;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Vec2<Real>&from = polygon.vertices[ring[i]], &to = polygon.vertices[ring[(i + 1) % ring.size()]];
    body.outline.corners.push_back(in_space(from - centre));
    if (ring.size() == 1) break;
    const Vec2<Real> along = unit(to - from), out = -perp(along);
    body.outline.faces.push_back(
        {{in_space(out), dot(out, from - centre)},
         {{in_space(along), dot(along, to - centre)}, {in_space(-along), dot(along, centre - from)}}});
  }
}

void describe_box(RigidBody& body, const Box<Real>& box) {
  const Quat<Real> q = box.rotation.value_or(Quat<Real>{});
  const Vector u{q.x, q.y, q.z}, &h = box.half_extents;
  // Without a root, so that a box which is level stays exactly so.
  for (Vector& axis : body.axes) axis += 2 * cross(u, q.w * axis + cross(u, axis)) / (dot(u, u) + q.w * q.w);
  body.own_rotation = scenes::normalised(q);
  body.start.position = box.center;
  body.outline.corners = {Vector{}};
  for (std::size_t i = 0; i < 3; ++i) {
    std::vector<Vector> corners;
    for (const int way : {1, -1}) {
      for (const Vector& corner : body.outline.corners) corners.push_back(corner + way * h[i] * body.axes[i]);
      Face<Real>& face = body.outline.faces.emplace_back(Face<Real>{{way * body.axes[i], h[i]}, {}});
      for (const std::size_t k : {(i + 1) % 3, (i + 2) % 3})
        face.sides.insert(face.sides.end(), {{body.axes[k], h[k]}, {-body.axes[k], h[k]}});
    }
    body.outline.corners = std::move(corners);
  }
}

void describe_rod(RigidBody& body, const Capsule3<Real>& rod) {
  const Vector half = (rod.p1 - rod.p0) / 2;
  body.start.position = rod.p0 + half;
  body.outline = {{half}, rod.radius};
  if (is_zero_vector(half)) return;
  body.outline.corners.push_back(-half);
  const Vector across = cross(half, is_zero(half.x) && is_zero(half.y) ? Vector{1, 0, 0} : Vector{0, 0, 1});
  body.axes = {unit(across), unit(half), unit(cross(across, half))};
}

void describe(RigidBody& body, const Shape3<Real>& shape) {
  const auto* box = std::get_if<Box<Real>>(&shape);
  const auto* cylinder = std::get_if<Cylinder<Real>>(&shape);
  body.is_cylinder = cylinder != nullptr;
  if (box != nullptr) {
    describe_box(body, *box);
  } else {
    describe_rod(body, body.is_cylinder ? Capsule3<Real>{cylinder->p0, cylinder->p1, cylinder->radius}
                                        : as_capsule(shape));
  }
  const auto unit_density =
      unflatten<MassProperties3>(reference::evaluate<Real>(Mass3d<Real>{shape, 1}).values);
  body.mass = unit_density.mass;
  for (std::size_t i = 0; i < 3; ++i)
    body.moments[i] = dot(body.axes[i], unit_density.inertia * body.axes[i]);
}

HalfSpace<Ball> roughened(const HalfSpace<Real>& half) {
  return {in_balls(half.direction), Ball(half.limit)};
}

Outline<Ball> roughened(const Outline<Real>& outline) {
  Outline<Ball> rough{{}, Ball(outline.radius)};
  for (const Vector& corner : outline.corners) rough.corners.push_back(in_balls(corner));
  for (const Face<Real>& face : outline.faces) {
    rough.faces.push_back({roughened(face.plane), {}});
    for (const HalfSpace<Real>& side : face.sides) rough.faces.back().sides.push_back(roughened(side));
  }
  return rough;
}

}  // namespace

State<Ball> in_balls(const State<Real>& state) {
  const Quat<Real>& q = state.turn;
  return {in_balls(state.position),
          in_balls(state.velocity),
          in_balls(state.spin),
          {Ball(q.x), Ball(q.y), Ball(q.z), Ball(q.w)}};
}

const Face<Real>* RigidBody::level_face(int way) const {
  for (const Face<Real>& face : outline.faces) {
    const Vector& n = face.plane.direction;
    if (is_zero(n.x) && is_zero(n.z) && sign(n.y) == way) return &face;
  }
  return nullptr;
}

Real RigidBody::reach(int way) const {
  return outline.is_ball() ? outline.radius : outline.radius + level_face(way)->plane.limit;
}

RigidBody rigid_body(const scenes::Body<Real>& given, std::size_t index) {
  RigidBody body;
  body.index = index;
  std::visit([&](const auto& shape) { describe(body, shape); }, given.shape);
  if (sign(body.mass) == 0 && !is_zero(given.density))
    throw Refusal("bodies." + std::to_string(index) + ".shape",
                  "has no area or volume, so the body has no mass");
  body.mass *= given.density;
  body.moments = given.density * body.moments;
  if (body.outline.corners.size() == 2) body.moments.z = body.moments.x;
  body.rough = roughened(body.outline);
  for (const Vector& corner : body.outline.corners) body.size += positive_part(length(corner) - body.size);
  body.size += body.outline.radius;
  body.start.velocity = given.velocity;
  body.start.spin = given.angular_velocity;
  if (given.hinge && !body.is_fixed()) body.hinge = Hinge3<Real>{given.hinge->point, unit(given.hinge->axis)};
  return body;
}

Real touching_gap(const RigidBody& a, const RigidBody& b) {
  const bool a_is_above = approx(a.start.position.y) > approx(b.start.position.y);
  const RigidBody& upper = b.is_fixed() || (a_is_above && !a.is_fixed()) ? a : b;
  return scenes::resting_gap(upper.size, abs(a.start.position.y) + abs(b.start.position.y));
}

void refuse(const RigidBody& body, const std::string& why) {
  throw Refusal("bodies." + std::to_string(body.index), "the scene has no exact answer: " + why);
}

std::string at_time(Magnitude time) { return fmt::format("at {:.4g} s", static_cast<double>(time)); }

}  // namespace impulseref::reference::scene
