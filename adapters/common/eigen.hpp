// Conversions for the engines that use Eigen.
#pragma once

#include <Eigen/Core>

#include "common/geometry.hpp"

namespace adapter {

inline Eigen::Vector3d to_eigen(const Vec3& v) { return {v[0], v[1], v[2]}; }
inline Vec3 from_eigen(const Eigen::Vector3d& v) { return {v.x(), v.y(), v.z()}; }

inline Eigen::Matrix3d to_eigen(const Mat3& m) {
  Eigen::Matrix3d made;
  for (int row = 0; row < 3; ++row) made.row(row) = to_eigen(m[row]);
  return made;
}

// A tensor that is given in a shape's own axes.
inline Mat3 tensor_in_world(const Pose& pose, const Eigen::Matrix3d& tensor) {
  const Eigen::Matrix3d rotation = to_eigen(pose.rotation);
  const Eigen::Matrix3d turned = rotation * tensor * rotation.transpose();
  return {from_eigen(turned.row(0)), from_eigen(turned.row(1)), from_eigen(turned.row(2))};
}

// mass3d from a geometry of FCL or of coal, which kept FCL's functions.
template <class Geometry>
Json geometry_mass(const Geometry& geometry, const Json& in) {
  const Pose pose = pose_of(in.at("shape"));
  const double density = in.at("density");
  return {{"mass", density * geometry.computeVolume()},
          {"centroid", in_world(pose, from_eigen(geometry.computeCOM()))},
          {"inertia", tensor_in_world(pose, density * geometry.computeMomentofInertiaRelatedToCOM())}};
}

}  // namespace adapter
