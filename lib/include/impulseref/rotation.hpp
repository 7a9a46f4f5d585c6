// A quaternion's axes, and tensors in them.
#pragma once

#include <array>
#include <vector>

#include "impulseref/scalar.hpp"
#include "impulseref/vector.hpp"

namespace impulseref {

// The rotated x, y and z axes. Dividing by q.q, and not by its root, lets q have any length.
template <class T>
std::array<Vec3<T>, 3> axes_of(const Quat<T>& q) {
  const T xx = q.x * q.x, yy = q.y * q.y, zz = q.z * q.z, ww = q.w * q.w;
  const T qq = xx + yy + zz + ww;
  return {Vec3<T>{ww + xx - yy - zz, 2 * (q.x * q.y + q.w * q.z), 2 * (q.x * q.z - q.w * q.y)} / qq,
          Vec3<T>{2 * (q.x * q.y - q.w * q.z), ww - xx + yy - zz, 2 * (q.y * q.z + q.w * q.x)} / qq,
          Vec3<T>{2 * (q.x * q.z + q.w * q.y), 2 * (q.y * q.z - q.w * q.x), ww - xx - yy + zz} / qq};
}

// R v, where R has these axes for its columns. R^T v is `axes * v`.
template <class T>
Vec3<T> from_axes(const std::array<Vec3<T>, 3>& axes, const Vec3<T>& v) {
  return v.x * axes[0] + v.y * axes[1] + v.z * axes[2];
}

// R M R^T
template <class T>
Mat3<T> from_axes(const std::array<Vec3<T>, 3>& axes, const Mat3<T>& m) {
  const Mat3<T> rows{from_axes(axes, m[0]), from_axes(axes, m[1]), from_axes(axes, m[2])};
  Mat3<T> turned;
  for (std::size_t i = 0; i < 3; ++i)
    turned[i] = from_axes(rows, Vec3<T>{axes[0][i], axes[1][i], axes[2][i]});
  return turned;
}

// The vertices of a hull or a mesh, in the world.
template <template <class> class Shape, class T>
std::vector<Vec3<T>> placed_vertices(const Shape<T>& shape) {
  std::vector<Vec3<T>> vertices = shape.vertices;
  if (!shape.is_posed()) return vertices;
  const std::array<Vec3<T>, 3> axes = axes_of(shape.rotation.value_or(Quat<T>{}));
  for (Vec3<T>& v : vertices) v = shape.center.value_or(Vec3<T>{}) + from_axes(axes, v);
  return vertices;
}

}  // namespace impulseref
