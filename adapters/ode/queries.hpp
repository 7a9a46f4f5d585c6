// ODE's colliders: contact3d, and cast3d for rays.
#pragma once

#include <ode/ode.h>

#include <algorithm>
#include <array>
#include <vector>

#include "common/hull.hpp"
#include "common/queries.hpp"
#include "shapes.hpp"

namespace adapter::ode {

// A geom in its place, and the arrays that a convex one points into.
class Collider {
 public:
  explicit Collider(const Json& shape) {
    Pose pose = pose_of(shape);
    if (sharp_type(shape) == "plane") {
      const Vec3 n = unit(read_vector(shape.at("normal")));
      geom_.reset(dCreatePlane(nullptr, n[0], n[1], n[2], dot(n, pose.center)));
      return;
    }
    if (shape.at("type") == "hull") {
      pose.center = in_world(pose, make_convex(polyhedron_of(shape)));
    } else {
      geom_ = make_solid(shape);
    }
    dGeomSetPosition(get(), pose.center[0], pose.center[1], pose.center[2]);
    dGeomSetRotation(get(), to_ode(pose.rotation).data());
  }

  dGeomID get() const { return geom_.get(); }

 private:
  // ODE wants the origin inside the hull. Returns where that origin is in the shape's own frame.
  Vec3 make_convex(const Polyhedron& hull) {
    Vec3 middle{};
    for (const Vec3& vertex : hull.vertices)
      middle = middle + 1.0 / static_cast<double>(hull.vertices.size()) * vertex;
    for (const Vec3& vertex : hull.vertices) points_.push_back(vertex - middle);
    for (const auto& [n, corners] : hull.faces) {
      planes_.insert(planes_.end(), {n[0], n[1], n[2], dot(n, points_[corners.front()])});
    }
    polygons_ = counted_corners<unsigned>(hull);
    geom_.reset(dCreateConvex(nullptr, planes_.data(), hull.faces.size(), points_.front().data(),
                              points_.size(), polygons_.data()));
    return middle;
  }

  std::vector<dReal> planes_;
  std::vector<Vec3> points_;
  std::vector<unsigned> polygons_;
  Geom geom_{nullptr, dGeomDestroy};
};

inline bool is_round(const Json& shape) {
  return shape.at("type") == "sphere" || shape.at("type") == "capsule";
}

// The deepest contact. ODE's normal points from the second geom to the first. Its one point is midway between
// spheres and capsules; other colliders put it anywhere in the overlap, so it says nothing of either surface.
inline Json contact3d(const Json& in) {
  const Collider a(in.at("a"));
  const Collider b(in.at("b"));
  std::array<dContactGeom, 64> found;
  const int count = dCollide(a.get(), b.get(), found.size(), found.data(), sizeof(dContactGeom));
  if (count == 0) return no_hit();
  const dContactGeom& deepest =
      *std::ranges::max_element(found.begin(), found.begin() + count, {}, &dContactGeom::depth);
  const Vec3 normal = -1 * from_ode(deepest.normal);
  Json contact = {{"distance", -deepest.depth}, {"normal", normal}};
  if (is_round(in.at("a")) && is_round(in.at("b"))) {
    contact["point_a"] = from_ode(deepest.pos) + deepest.depth / 2 * normal;
    contact["point_b"] = from_ode(deepest.pos) - deepest.depth / 2 * normal;
  }
  return contact;
}

// A ray's depth is the distance from its start.
inline Json cast3d(const Json& in) {
  const auto [origin, translation] = read_ray(in);
  const Collider target(in.at("a"));
  const Geom ray(dCreateRay(nullptr, length(translation)), dGeomDestroy);
  dGeomRaySet(ray.get(), origin[0], origin[1], origin[2], translation[0], translation[1], translation[2]);
  dContactGeom found{};
  if (dCollide(ray.get(), target.get(), 1, &found, sizeof found) == 0) return no_hit();
  return cast_hit(found.depth / length(translation),
                  {{"normal", from_ode(found.normal)}, {"point", from_ode(found.pos)}});
}

}  // namespace adapter::ode
