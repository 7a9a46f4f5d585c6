// Bullet's shapes: mass3d.
#pragma once

#include <BulletCollision/CollisionShapes/btConvexTriangleMeshShape.h>
#include <btBulletCollisionCommon.h>

#include <memory>

#include "common/adapter.hpp"
#include "common/geometry.hpp"

namespace adapter::bullet {

inline btVector3 to_bt(const Vec3& v) { return {btScalar(v[0]), btScalar(v[1]), btScalar(v[2])}; }
inline btMatrix3x3 to_bt(const Mat3& m) { return {to_bt(m[0]), to_bt(m[1]), to_bt(m[2])}; }
inline Vec3 from_bt(const btVector3& v) { return {v.x(), v.y(), v.z()}; }
inline Mat3 from_bt(const btMatrix3x3& m) { return {from_bt(m[0]), from_bt(m[1]), from_bt(m[2])}; }

inline std::unique_ptr<btCollisionShape> make_hull(const Json& shape) {
  auto hull = std::make_unique<btConvexHullShape>();
  for (const Vec3& vertex : vertices_of(shape)) hull->addPoint(to_bt(vertex), false);
  hull->recalcLocalAabb();
  return hull;
}

// With its default margin. A box holds its margin inside its extents, so a rounded one includes its radius.
inline std::unique_ptr<btCollisionShape> make_shape(const Json& shape) {
  const std::string type = shape.at("type");
  if (type == "compound") throw Skip("a compound takes the mass of each part from its caller");
  if (type == "ellipsoid") throw Skip("the engine has no ellipsoid");
  if (type == "plane") return std::make_unique<btStaticPlaneShape>(btVector3(0, 0, 1), 0);
  if (type == "hull") return make_hull(shape);
  if (type == "box") {
    const Vec3 half = read_vector(shape.at("half_extents")) + rounding_of(shape) * Vec3{1, 1, 1};
    return std::make_unique<btBoxShape>(to_bt(half));
  }
  const btScalar radius = shape.at("radius");
  if (type == "sphere") return std::make_unique<btSphereShape>(radius);
  const auto height = btScalar(pose_of(shape).length);
  if (type == "capsule") return std::make_unique<btCapsuleShapeZ>(radius, height);
  if (type == "cone") return std::make_unique<btConeShapeZ>(radius, height);
  return std::make_unique<btCylinderShapeZ>(btVector3(radius, radius, height / 2));
}

// Whether each face has all the vertices on one side, give or take the rounding of their coordinates.
inline bool is_convex(const std::vector<Vec3>& vertices, const Json& triangles) {
  double extent = 0;
  for (const Vec3& vertex : vertices) extent = std::max(extent, length(vertex));
  const double slack = 4 * SIMD_EPSILON * extent;
  for (const Json& triangle : triangles) {
    const Vec3& corner = vertices.at(triangle.at(0));
    const Vec3 normal =
        unit(cross(vertices.at(triangle.at(1)) - corner, vertices.at(triangle.at(2)) - corner));
    bool above = false;
    bool below = false;
    for (const Vec3& vertex : vertices) {
      above = above || dot(vertex - corner, normal) > slack;
      below = below || dot(vertex - corner, normal) < -slack;
    }
    if (above && below) return false;
  }
  return true;
}

inline Json mesh_mass(const Json& shape, double density) {
  const auto vertices = world_vertices(shape);
  if (!is_convex(vertices, shape.at("triangles"))) throw Skip("Bullet integrates convex meshes only");
  btTriangleMesh mesh;
  for (const Json& triangle : shape.at("triangles")) {
    mesh.addTriangle(to_bt(vertices[triangle[0]]), to_bt(vertices[triangle[1]]),
                     to_bt(vertices[triangle[2]]));
  }
  btTransform principal;
  btVector3 moments;
  btScalar volume = 0;
  btConvexTriangleMeshShape(&mesh).calculatePrincipalAxisTransform(principal, moments, volume);
  return {{"mass", density * volume},
          {"centroid", from_bt(principal.getOrigin())},
          {"inertia_per_mass", in_world_axes(from_bt(principal.getBasis()), from_bt(moments))}};
}

// Bullet's primitives take a mass and have no volume, so only the inertia per mass is its own answer.
inline Json mass3d(const Json& in) {
  const Json& shape = in.at("shape");
  if (shape.at("type") == "mesh") return mesh_mass(shape, in.at("density"));
  btVector3 moments;
  make_shape(shape)->calculateLocalInertia(1, moments);
  return {{"inertia_per_mass", in_world_axes(pose_of(shape).rotation, from_bt(moments))}};
}

}  // namespace adapter::bullet
