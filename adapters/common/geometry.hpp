// Changes of convention, in double: cases give shapes by their end points in world axes, and most 3D engines
// want a shape along a local axis and a pose.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "common/adapter.hpp"

namespace adapter {

using Vec3 = std::array<double, 3>;
using Mat3 = std::array<Vec3, 3>;  // rows

// A planar vector lies in z = 0.
inline Vec3 read_vector(const Json& v) { return {v.at(0), v.at(1), v.size() > 2 ? v[2].get<double>() : 0.0}; }

inline Vec3 operator+(const Vec3& a, const Vec3& b) { return {a[0] + b[0], a[1] + b[1], a[2] + b[2]}; }
inline Vec3 operator-(const Vec3& a, const Vec3& b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2]}; }
inline Vec3 operator*(double s, const Vec3& v) { return {s * v[0], s * v[1], s * v[2]}; }
inline double dot(const Vec3& a, const Vec3& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
inline double length(const Vec3& v) { return std::hypot(v[0], v[1], v[2]); }

inline Vec3 cross(const Vec3& a, const Vec3& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

inline Vec3 unit(const Vec3& v) {
  const double size = length(v);
  return {v[0] / size, v[1] / size, v[2] / size};
}

inline Mat3 diagonal(const Vec3& d) { return {{{d[0], 0, 0}, {0, d[1], 0}, {0, 0, d[2]}}}; }

// The rotation of a quaternion of any length.
inline Mat3 rotation_of(double x, double y, double z, double w) {
  const double s = 2 / (x * x + y * y + z * z + w * w);
  return {{{1 - s * (y * y + z * z), s * (x * y - z * w), s * (x * z + y * w)},
           {s * (x * y + z * w), 1 - s * (x * x + z * z), s * (y * z - x * w)},
           {s * (x * z - y * w), s * (y * z + x * w), 1 - s * (x * x + y * y)}}};
}

// A rotation that takes the z axis to `axis`; none for a zero vector.
inline Mat3 rotation_onto(const Vec3& axis) {
  if (length(axis) == 0) return diagonal({1, 1, 1});
  const Vec3 z = unit(axis);
  const Vec3 x = unit(cross(std::abs(z[1]) < 0.7 ? Vec3{0, 1, 0} : Vec3{1, 0, 0}, z));
  const Vec3 y = cross(z, x);
  return {{{x[0], y[0], z[0]}, {x[1], y[1], z[1]}, {x[2], y[2], z[2]}}};
}

// R diag(moments) R^T: principal moments as a tensor in world axes.
inline Mat3 in_world_axes(const Mat3& rotation, const Vec3& moments) {
  Mat3 tensor{};
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j < 3; ++j) {
      for (int k = 0; k < 3; ++k) tensor[i][j] += rotation[i][k] * rotation[j][k] * moments[k];
    }
  }
  return tensor;
}

// Where a shape is. Its local z axis runs from p0 to p1, or along a plane's normal.
struct Pose {
  Vec3 center;
  Mat3 rotation;
  double length;  // between the end points
};

inline Pose pose_of(const Json& shape) {
  if (shape.contains("p0")) {
    const Vec3 p0 = read_vector(shape.at("p0"));
    const Vec3 p1 = read_vector(shape.at("p1"));
    return {0.5 * (p0 + p1), rotation_onto(p1 - p0), length(p1 - p0)};
  }
  if (shape.at("type") == "plane") {
    return {read_vector(shape.at("point")), rotation_onto(read_vector(shape.at("normal"))), 0};
  }
  const auto q = shape.value("rotation", std::array<double, 4>{0, 0, 0, 1});
  return {shape.value("center", Vec3{}), rotation_of(q[0], q[1], q[2], q[3]), 0};
}

inline Vec3 in_world(const Pose& pose, const Vec3& local) {
  return pose.center +
         Vec3{dot(pose.rotation[0], local), dot(pose.rotation[1], local), dot(pose.rotation[2], local)};
}

// In the shape's own frame.
inline std::vector<Vec3> vertices_of(const Json& shape) {
  return shape.at("vertices").get<std::vector<Vec3>>();
}

inline std::vector<Vec3> world_vertices(const Json& shape) {
  const Pose pose = pose_of(shape);
  std::vector<Vec3> vertices = vertices_of(shape);
  for (Vec3& vertex : vertices) vertex = in_world(pose, vertex);
  return vertices;
}

// By how much a box or hull is grown.
inline double rounding_of(const Json& shape) {
  return shape.at("type") == "box" || shape.at("type") == "hull" ? shape.value("radius", 0.0) : 0.0;
}

// The shape's type, for an engine that rounds no box and no hull.
inline std::string sharp_type(const Json& shape) {
  if (rounding_of(shape) > 0) throw Skip("the engine has no rounded box or hull");
  return shape.at("type");
}

using Triangle = std::array<int, 3>;

// A mesh may be wound either way; engines want its triangles counter-clockwise from outside.
inline std::vector<Triangle> outward_triangles(const Json& mesh) {
  const auto vertices = vertices_of(mesh);
  auto triangles = mesh.at("triangles").get<std::vector<Triangle>>();
  const auto corner = [&](int index) { return vertices.at(index) - vertices.front(); };
  double orientation = 0;
  for (const Triangle& t : triangles) orientation += dot(corner(t[0]), cross(corner(t[1]), corner(t[2])));
  if (orientation < 0) {
    for (Triangle& triangle : triangles) std::swap(triangle[1], triangle[2]);
  }
  return triangles;
}

// The shape itself, or the parts of a compound at any depth.
inline std::vector<Json> parts_of(const Json& shape) {
  if (shape.at("type") != "compound") return std::vector<Json>(1, shape);
  std::vector<Json> parts;
  for (const Json& part : shape.at("parts")) {
    for (const Json& leaf : parts_of(part)) parts.push_back(leaf);
  }
  return parts;
}

}  // namespace adapter
