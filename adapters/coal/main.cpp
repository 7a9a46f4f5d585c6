// The adapter for coal, a collision library that grew out of FCL. It has no casts.
#include <coal/distance.h>
#include <coal/shape/convex.h>
#include <coal/shape/geometric_shapes.h>

#include <memory>
#include <string>
#include <vector>

#include "common/eigen.hpp"
#include "common/hull.hpp"
#include "common/isolate.hpp"

namespace adapter {
namespace {

using Shape = std::unique_ptr<coal::ShapeBase>;

Shape make_convex(const Polyhedron& hull) {
  auto vertices = std::make_shared<std::vector<coal::Vec3s>>();
  for (const Vec3& vertex : hull.vertices) vertices->push_back(to_eigen(vertex));
  auto triangles = std::make_shared<std::vector<coal::Triangle>>();
  for (const auto& [normal, corners] : hull.faces) {
    for (std::size_t i = 2; i < corners.size(); ++i)
      triangles->emplace_back(corners[0], corners[i - 1], corners[i]);
  }
  return std::make_unique<coal::Convex<coal::Triangle>>(vertices, vertices->size(), triangles,
                                                        triangles->size());
}

Shape make_core(const Json& shape) {
  const std::string type = shape.at("type");
  const double height = shape.contains("p0") ? pose_of(shape).length : 0;
  if (type == "sphere") return std::make_unique<coal::Sphere>(shape.at("radius").get<double>());
  if (type == "capsule") return std::make_unique<coal::Capsule>(shape.at("radius"), height);
  if (type == "cylinder") return std::make_unique<coal::Cylinder>(shape.at("radius"), height);
  if (type == "cone") return std::make_unique<coal::Cone>(shape.at("radius"), height);
  if (type == "box") return std::make_unique<coal::Box>(to_eigen(2 * read_vector(shape.at("half_extents"))));
  if (type == "ellipsoid") return std::make_unique<coal::Ellipsoid>(to_eigen(read_vector(shape.at("radii"))));
  if (type == "plane") return std::make_unique<coal::Halfspace>(0, 0, 1, 0);
  if (type == "hull") return make_convex(polyhedron_of(shape));
  throw Skip("the adapter stages no " + type);
}

Shape make_shape(const Json& shape) {
  Shape made = make_core(shape);
  made->setSweptSphereRadius(rounding_of(shape));
  made->computeLocalAABB();
  return made;
}

coal::Transform3s transform_of(const Json& shape) {
  const Pose pose = pose_of(shape);
  return {to_eigen(pose.rotation), to_eigen(pose.center)};
}

Json mass3d(const Json& in) { return geometry_mass(*make_shape(in.at("shape")), in); }

Json contact3d(const Json& in) {
  coal::DistanceResult result;
  coal::distance(make_shape(in.at("a")).get(), transform_of(in.at("a")), make_shape(in.at("b")).get(),
                 transform_of(in.at("b")), coal::DistanceRequest(), result);
  return {{"distance", result.min_distance},
          {"normal", from_eigen(result.normal)},
          {"point_a", from_eigen(result.nearest_points[0])},
          {"point_b", from_eigen(result.nearest_points[1])}};
}

}  // namespace
}  // namespace adapter

int main() {
  using namespace adapter;
  return serve({{"engine", "coal"}, {"version", COAL_VERSION}, {"precision", "f64"}},
               {{"mass3d", mass3d}, {"contact3d", isolated(contact3d)}});
}
