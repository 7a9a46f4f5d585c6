// The adapter for the Flexible Collision Library, with its default GJK solver, libccd.
#include <fcl/config.h>
#include <fcl/narrowphase/collision.h>
#include <fcl/narrowphase/continuous_collision.h>
#include <fcl/narrowphase/distance.h>

#include <memory>
#include <string>
#include <vector>

#include "common/eigen.hpp"
#include "common/hull.hpp"
#include "common/isolate.hpp"
#include "common/queries.hpp"

namespace adapter {
namespace {

using Geometry = std::unique_ptr<fcl::CollisionGeometryd>;

Geometry make_convex(const Polyhedron& hull) {
  auto vertices = std::make_shared<std::vector<fcl::Vector3d>>();
  for (const Vec3& vertex : hull.vertices) vertices->push_back(to_eigen(vertex));
  return std::make_unique<fcl::Convexd>(vertices, static_cast<int>(hull.faces.size()),
                                        std::make_shared<std::vector<int>>(counted_corners<int>(hull)));
}

Geometry make_geometry(const Json& shape) {
  const std::string type = sharp_type(shape);
  const double height = shape.contains("p0") ? pose_of(shape).length : 0;
  if (type == "sphere") return std::make_unique<fcl::Sphered>(shape.at("radius").get<double>());
  if (type == "capsule") return std::make_unique<fcl::Capsuled>(shape.at("radius"), height);
  if (type == "cylinder") return std::make_unique<fcl::Cylinderd>(shape.at("radius"), height);
  if (type == "cone") return std::make_unique<fcl::Coned>(shape.at("radius"), height);
  if (type == "box") return std::make_unique<fcl::Boxd>(to_eigen(2 * read_vector(shape.at("half_extents"))));
  if (type == "ellipsoid") return std::make_unique<fcl::Ellipsoidd>(to_eigen(read_vector(shape.at("radii"))));
  if (type == "plane") return std::make_unique<fcl::Halfspaced>(0, 0, 1, 0);
  if (type == "hull") return make_convex(polyhedron_of(shape));
  throw Skip("the adapter stages no " + type);
}

struct Placed {
  explicit Placed(const Json& shape) : geometry(make_geometry(shape)) {
    geometry->computeLocalAABB();
    const Pose pose = pose_of(shape);
    transform.linear() = to_eigen(pose.rotation);
    transform.translation() = to_eigen(pose.center);
  }

  Geometry geometry;
  fcl::Transform3d transform = fcl::Transform3d::Identity();
};

Json mass3d(const Json& in) { return geometry_mass(*make_geometry(in.at("shape")), in); }

// The deepest contact. Its one point lies on neither surface.
Json collide(const Placed& a, const Placed& b) {
  fcl::CollisionResultd result;
  fcl::collide(a.geometry.get(), a.transform, b.geometry.get(), b.transform, fcl::CollisionRequestd(16, true),
               result);
  std::vector<fcl::Contactd> contacts;
  result.getContacts(contacts);
  if (contacts.empty()) return no_hit();
  const fcl::Contactd& deepest = *std::ranges::max_element(contacts, {}, &fcl::Contactd::penetration_depth);
  return {{"distance", -deepest.penetration_depth}, {"normal", from_eigen(deepest.normal)}};
}

Json distance(const Placed& a, const Placed& b, bool with_sign) {
  fcl::DistanceResultd result;
  fcl::distance(a.geometry.get(), a.transform, b.geometry.get(), b.transform,
                fcl::DistanceRequestd(true, with_sign), result);
  return {{"distance", result.min_distance},
          {"point_a", from_eigen(result.nearest_points[0])},
          {"point_b", from_eigen(result.nearest_points[1])}};
}

// Whether `collide` has a formula for the pair. For others it runs MPR, which does not seek the least depth.
bool has_formula(const Json& in) {
  const bool with_sphere =
      has_type(in, "sphere") && !has_type(in, "hull") && !has_type(in, "cone") && !has_type(in, "ellipsoid");
  return with_sphere || (in.at("a").at("type") == "box" && in.at("b").at("type") == "box");
}

// Each pair gets the best of FCL's three queries. Only `collide` takes a half space.
Json contact3d(const Json& in) {
  const Placed a(in.at("a"));
  const Placed b(in.at("b"));
  if (has_type(in, "plane")) return collide(a, b);
  // The formula for two capsules is in `distance`, and has a sign of its own.
  if (in.at("a").at("type") == "capsule" && in.at("b").at("type") == "capsule") return distance(a, b, false);
  if (!has_formula(in)) return distance(a, b, true);
  const Json overlap = collide(a, b);
  return overlap == no_hit() ? distance(a, b, false) : overlap;
}

// Conservative advancement gives a time and no contact.
Json cast3d(const Json& in) {
  if (has_type(in, "plane")) throw Skip("the engine has no distance to a half space");
  if (has_type(in, "ellipsoid")) throw Skip("conservative advancement takes no ellipsoid");
  const Placed a(in.at("a"));
  const Placed b(in.at("b"));
  const fcl::Transform3d end = fcl::Translation3d(to_eigen(read_vector(in.at("translation")))) * b.transform;
  fcl::ContinuousCollisionRequestd request;
  request.ccd_solver_type = fcl::CCDC_CONSERVATIVE_ADVANCEMENT;
  fcl::ContinuousCollisionResultd result;
  if (fcl::continuousCollide(a.geometry.get(), a.transform, a.transform, b.geometry.get(), b.transform, end,
                             request, result) < 0) {
    throw Skip("conservative advancement does not take this pair");
  }
  return result.is_collide ? cast_hit(result.time_of_contact) : no_hit();
}

}  // namespace
}  // namespace adapter

int main() {
  using namespace adapter;
  const Json settings = {{"enable_signed_distance", "where collide has no formula for the pair"},
                         {"ccd_solver_type", "CCDC_CONSERVATIVE_ADVANCEMENT"}};
  return serve({{"engine", "fcl"}, {"version", FCL_VERSION}, {"precision", "f64"}, {"settings", settings}},
               {{"mass3d", mass3d}, {"contact3d", isolated(contact3d)}, {"cast3d", isolated(cast3d)}});
}
