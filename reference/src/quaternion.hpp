// Turning a vector by a quaternion of any length.
#pragma once

#include "impulseref/vector.hpp"

namespace impulseref::reference {

// q v q^-1
template <class R>
Vec3<R> rotated(const Quat<R>& q, const Vec3<R>& v) {
  const Vec3<R> u{q.x, q.y, q.z};
  const Vec3<R> qv = q.w * v + cross(u, v);
  return (dot(u, v) * u + q.w * qv + cross(u, qv)) / (dot(u, u) + q.w * q.w);
}

// The rotated x, y and z axes.
template <class R>
Mat3<R> turned_axes(const Quat<R>& q) {
  const R xx = q.x * q.x, yy = q.y * q.y, zz = q.z * q.z, s = R(2) / (xx + yy + zz + q.w * q.w);
  const R xy = q.x * q.y, xz = q.x * q.z, yz = q.y * q.z, wx = q.w * q.x, wy = q.w * q.y, wz = q.w * q.z;
  return {Vec3<R>{1 - s * (yy + zz), s * (xy + wz), s * (xz - wy)},
          Vec3<R>{s * (xy - wz), 1 - s * (xx + zz), s * (yz + wx)},
          Vec3<R>{s * (xz + wy), s * (yz - wx), 1 - s * (xx + yy)}};
}

// q^-1 v q
template <class R>
Vec3<R> rotated_back(const Quat<R>& q, const Vec3<R>& v) {
  return rotated(Quat<R>{q.x, q.y, q.z, -q.w}, v);
}

}  // namespace impulseref::reference
