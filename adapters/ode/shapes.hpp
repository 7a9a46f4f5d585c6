// ODE's mass functions and primitives: mass3d.
#pragma once

#include <ode/ode.h>

#include <array>
#include <memory>
#include <vector>

#include "common/adapter.hpp"
#include "common/geometry.hpp"

namespace adapter::ode {

using Geom = std::unique_ptr<dxGeom, decltype(&dGeomDestroy)>;

constexpr int kAlongZ = 3;

// ODE pads each row of a matrix to four numbers.
inline std::array<dReal, 12> to_ode(const Mat3& m) {
  return {m[0][0], m[0][1], m[0][2], 0, m[1][0], m[1][1], m[1][2], 0, m[2][0], m[2][1], m[2][2], 0};
}
inline Vec3 from_ode(const dReal* v) { return {v[0], v[1], v[2]}; }
inline Mat3 inertia_of(const dMass& mass) {
  return {from_ode(mass.I), from_ode(mass.I + 4), from_ode(mass.I + 8)};
}

// In world axes, about the shape's centre.
inline dMass primitive_mass(const Json& shape, double density) {
  const std::string type = sharp_type(shape);
  const Pose pose = pose_of(shape);
  dMass mass;
  if (type == "sphere") {
    dMassSetSphere(&mass, density, shape.at("radius"));
  } else if (type == "capsule") {
    dMassSetCapsule(&mass, density, kAlongZ, shape.at("radius"), pose.length);
  } else if (type == "cylinder") {
    dMassSetCylinder(&mass, density, kAlongZ, shape.at("radius"), pose.length);
  } else if (type == "box") {
    const Vec3 sides = 2 * read_vector(shape.at("half_extents"));
    dMassSetBox(&mass, density, sides[0], sides[1], sides[2]);
  } else {
    throw Skip("the engine has no mass function for this shape: " + type);
  }
  dMassRotate(&mass, to_ode(pose.rotation).data());
  return mass;
}

inline dMass mesh_mass(const Json& shape, double density) {
  static_assert(sizeof(Triangle) == 3 * sizeof(dTriIndex));
  const auto vertices = world_vertices(shape);
  const auto triangles = outward_triangles(shape);
  const std::unique_ptr<dxTriMeshData, decltype(&dGeomTriMeshDataDestroy)> data(dGeomTriMeshDataCreate(),
                                                                                dGeomTriMeshDataDestroy);
  dGeomTriMeshDataBuildDouble(data.get(), vertices.data(), sizeof(Vec3), static_cast<int>(vertices.size()),
                              triangles.data(), static_cast<int>(3 * triangles.size()), sizeof(Triangle));
  const Geom mesh(dCreateTriMesh(nullptr, data.get(), nullptr, nullptr, nullptr), dGeomDestroy);
  dMass mass;
  dMassSetTrimesh(&mass, density, mesh.get());
  return mass;
}

// About the origin, which is where ODE adds masses up.
inline dMass placed_mass(const Json& shape, double density) {
  if (shape.at("type") == "mesh") return mesh_mass(shape, density);
  dMass mass = primitive_mass(shape, density);
  const Vec3 center = pose_of(shape).center;
  dMassTranslate(&mass, center[0], center[1], center[2]);
  return mass;
}

inline Json mass3d(const Json& in) {
  const Json& shape = in.at("shape");
  if (shape.at("type") != "mesh" && shape.at("type") != "compound") {
    const dMass mass = primitive_mass(shape, in.at("density"));
    return {{"mass", mass.mass}, {"inertia", inertia_of(mass)}};
  }
  dMass total;
  for (const Json& part : parts_of(shape)) {
    const dMass mass = placed_mass(part, in.at("density"));
    dMassAdd(&total, &mass);
  }
  // dBodySetMass demands this shift of every caller.
  const Vec3 centroid = from_ode(total.c);
  dMassTranslate(&total, -centroid[0], -centroid[1], -centroid[2]);
  return {{"mass", total.mass}, {"centroid", centroid}, {"inertia", inertia_of(total)}};
}

// At the origin, along z.
inline Geom make_solid(const Json& shape) {
  const std::string type = sharp_type(shape);
  const double height = pose_of(shape).length;
  if (type == "sphere") return {dCreateSphere(nullptr, shape.at("radius")), dGeomDestroy};
  if (type == "capsule") return {dCreateCapsule(nullptr, shape.at("radius"), height), dGeomDestroy};
  if (type == "cylinder") return {dCreateCylinder(nullptr, shape.at("radius"), height), dGeomDestroy};
  if (type != "box") throw Skip("the engine has no " + type);
  const Vec3 sides = 2 * read_vector(shape.at("half_extents"));
  return {dCreateBox(nullptr, sides[0], sides[1], sides[2]), dGeomDestroy};
}

}  // namespace adapter::ode
