// Mass, centroid and inertia tensor, in world axes, of solids.
//
// A solid without volume has mass 0, inertia 0 and its centre as its centroid. Density 0 keeps the centroid.
// A plane, a rounded box and a rounded hull throw std::invalid_argument.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <stdexcept>
#include <variant>
#include <vector>

#include "impulseref/ops/kernels/convex/hull_faces.hpp"
#include "impulseref/ops/mass3d.hpp"
#include "impulseref/rotation.hpp"
#include "impulseref/scalar.hpp"
#include "impulseref/sum.hpp"

namespace impulseref {

namespace detail {

// The integrals of 1 and of p over a volume.
template <Scalar T>
struct VolumeMoments {
  T volume{};
  Vec3<T> first;

  void operator+=(const VolumeMoments& other) {
    volume += other.volume;
    first += other.first;
  }
};

template <Scalar T>
struct InertiaSum {
  Mat3<T> tensor{};

  void operator+=(const InertiaSum& other) {
    for (std::size_t i = 0; i < 3; ++i) tensor[i] += other.tensor[i];
  }
};

// Adds the inertia of a mass m at p: m (p.p E - p p^T), with no difference taken on the diagonal.
template <Scalar T>
void add_point_mass(Mat3<T>& inertia, const T& m, const Vec3<T>& p) {
  const Vec3<T> mp = m * p;
  const T xx = mp.x * p.x, yy = mp.y * p.y, zz = mp.z * p.z;
  const T xy = -mp.x * p.y, xz = -mp.x * p.z, yz = -mp.y * p.z;
  inertia[0] += Vec3<T>{yy + zz, xy, xz};
  inertia[1] += Vec3<T>{xy, xx + zz, yz};
  inertia[2] += Vec3<T>{xz, yz, xx + yy};
}

template <Scalar T>
Mat3<T> scaled(const T& s, const Mat3<T>& m) {
  return {s * m[0], s * m[1], s * m[2]};
}

// The tensor with moment `axial` about `axis` and `axial + excess` across it.
template <Scalar T>
Mat3<T> about_axis(const Vec3<T>& axis, const T& axial, const T& excess) {
  Mat3<T> inertia{};
  for (std::size_t i = 0; i < 3; ++i) inertia[i][i] = axial;
  if (const T ll = dot(axis, axis); ll > 0) add_point_mass(inertia, T(excess / ll), axis);
  return inertia;
}

// (b - a) x (c - a). The cross product of two long sides of a thin triangle would be all rounding, so it is
// taken of the shortest side and the height over it.
template <Scalar T>
Vec3<T> twice_area_of(const Vec3<T>& a, const Vec3<T>& b, const Vec3<T>& c) {
  const std::array<Vec3<T>, 3> sides{b - a, c - b, a - c};
  const std::array<T, 3> squares{dot(sides[0], sides[0]), dot(sides[1], sides[1]), dot(sides[2], sides[2])};
  const auto shortest =
      static_cast<std::size_t>(std::min_element(squares.begin(), squares.end()) - squares.begin());
  if (squares[shortest] == 0) return {};
  const Vec3<T>& base = sides[shortest];
  const Vec3<T>& next = sides[(shortest + 1) % 3];
  return cross(base, next - dot(next, base) / squares[shortest] * base);
}

// Each semi-axis adds what a mass `share` at its end would.
template <Scalar T>
Mat3<T> from_semi_axes(const T& share, const Vec3<T>& lengths, const std::optional<Quat<T>>& rotation) {
  const std::array<Vec3<T>, 3> axes = axes_of(rotation.value_or(Quat<T>{}));
  Mat3<T> inertia{};
  for (std::size_t i = 0; i < 3; ++i) add_point_mass(inertia, share, lengths[i] * axes[i]);
  return inertia;
}

// From the own frame of a hull or a mesh to the world.
template <class Shape, Scalar T>
MassProperties3<T> posed(const Shape& shape, const MassProperties3<T>& own) {
  if (!shape.is_posed()) return own;
  const std::array<Vec3<T>, 3> axes = axes_of(shape.rotation.value_or(Quat<T>{}));
  return {own.mass, shape.center.value_or(Vec3<T>{}) + from_axes(axes, own.centroid),
          from_axes(axes, own.inertia)};
}

template <Scalar T>
void require_sharp(const T& radius) {
  if (radius != 0) throw std::invalid_argument("the mass of a rounded box or hull is not supported");
}

}  // namespace detail

template <Scalar T>
MassProperties3<T> mass_properties(const Sphere<T>& sphere, const T& density) {
  const T rr = square(sphere.radius);
  const T mass = density * pi<T>() * rr * sphere.radius * 4 / 3;
  const T moment = mass * rr * 2 / 5;
  return {mass, sphere.center, {{{moment, T(0), T(0)}, {T(0), moment, T(0)}, {T(0), T(0), moment}}}};
}

// Along the axis m r^2 / 2; across it m (r^2 / 4 + L^2 / 12).
template <Scalar T>
MassProperties3<T> mass_properties(const Cylinder<T>& cylinder, const T& density) {
  using std::sqrt;
  const Vec3<T> axis = cylinder.p1 - cylinder.p0;
  const T ll = dot(axis, axis);
  const T rr = square(cylinder.radius);
  const T mass = density * pi<T>() * rr * sqrt(ll);
  return {mass, (cylinder.p0 + cylinder.p1) / 2,
          detail::about_axis<T>(axis, mass * rr / 2, mass * (ll / 12 - rr / 4))};
}

// A cylinder and two hemispheres, each with its centroid 3r/8 beyond the segment's end. Across the axis the
// hemispheres give m_sphere (2 r^2 / 5 + L^2 / 4 + 3 L r / 8).
template <Scalar T>
MassProperties3<T> mass_properties(const Capsule3<T>& capsule, const T& density) {
  using std::sqrt;
  const Vec3<T> axis = capsule.p1 - capsule.p0;
  const T& r = capsule.radius;
  const T ll = dot(axis, axis);
  const T span = sqrt(ll);
  const T rr = r * r;
  const T tube = density * pi<T>() * rr * span;
  const T caps = density * pi<T>() * rr * r * 4 / 3;
  return {tube + caps, (capsule.p0 + capsule.p1) / 2,
          detail::about_axis<T>(axis, rr * (tube / 2 + caps * 2 / 5),
                                tube * (ll / 12 - rr / 4) + caps * (ll / 4 + span * r * 3 / 8))};
}

// The centroid is a quarter of the way up. Along the axis 3 m r^2 / 10; across it 3 m (r^2 / 20 + L^2 / 80).
template <Scalar T>
MassProperties3<T> mass_properties(const Cone<T>& cone, const T& density) {
  using std::sqrt;
  const Vec3<T> axis = cone.p1 - cone.p0;
  const T ll = dot(axis, axis);
  const T rr = square(cone.radius);
  const T mass = density * pi<T>() * rr * sqrt(ll) / 3;
  return {mass, cone.p0 + axis / 4,
          detail::about_axis<T>(axis, 3 * mass * rr / 10, 3 * mass * (ll / 80 - rr / 20))};
}

template <Scalar T>
MassProperties3<T> mass_properties(const Box<T>& box, const T& density) {
  detail::require_sharp(box.radius);
  const Vec3<T>& h = box.half_extents;
  const T mass = 8 * density * h.x * h.y * h.z;
  return {mass, box.center, detail::from_semi_axes<T>(mass / 3, h, box.rotation)};
}

template <Scalar T>
MassProperties3<T> mass_properties(const Ellipsoid<T>& ellipsoid, const T& density) {
  const Vec3<T>& r = ellipsoid.radii;
  const T mass = density * pi<T>() * r.x * r.y * r.z * 4 / 3;
  return {mass, ellipsoid.center, detail::from_semi_axes<T>(mass / 5, r, ellipsoid.rotation)};
}

// Signed tetrahedra from one vertex. A tetrahedron (0, a, b, c) of mass m has the inertia of masses m/20 at
// a, b, c and a + b + c. The first pass finds the centroid, so that the second has nothing to subtract.
template <Scalar T>
MassProperties3<T> mass_properties(const Mesh<T>& mesh, const T& density) {
  const std::vector<Vec3<T>>& v = mesh.vertices;
  const std::uint32_t top = mesh.triangles.at(0)[0];
  const Vec3<T>& apex = v[top];
  std::vector<Vec3<T>> faces;
  faces.reserve(mesh.triangles.size());
  for (const Triangle& t : mesh.triangles) faces.push_back(detail::twice_area_of(v[t[0]], v[t[1]], v[t[2]]));
  const auto corner_sum = [&](const Triangle& t) {
    return (v[t[0]] - apex) + (v[t[1]] - apex) + (v[t[2]] - apex);
  };

  using Moments = detail::VolumeMoments<T>;
  const auto six = detail::sum_over<Moments>(0, faces.size(), [&](Moments& sum, std::size_t i) {
    const Triangle& t = mesh.triangles[i];
    // These have no volume, and in a sliver their rounding would outweigh those that have.
    if (t[0] == top || t[1] == top || t[2] == top) return;
    const T piece = dot(v[t[0]] - apex, faces[i]);
    sum += {piece, piece * corner_sum(t)};
  });
  if (six.volume == 0) {
    // The mean of the corners is a tetrahedron's centroid, however flat it is.
    Vec3<T> corners;
    for (const Triangle& t : mesh.triangles) corners += corner_sum(t);
    return detail::posed(
        mesh, MassProperties3<T>{T(0), apex + corners / T(3 * static_cast<int>(faces.size())), {}});
  }

  const Vec3<T> offset = six.first / (4 * six.volume);
  using Inertia = detail::InertiaSum<T>;
  const auto inertia = detail::sum_over<Inertia>(0, faces.size(), [&](Inertia& sum, std::size_t i) {
    const Triangle& t = mesh.triangles[i];
    const Vec3<T> a = v[t[0]] - apex - offset, b = v[t[1]] - apex - offset, c = v[t[2]] - apex - offset;
    const T piece = dot(a, faces[i]);
    Inertia corners;
    for (const Vec3<T>& p : {a, b, c, a + b + c}) detail::add_point_mass(corners.tensor, piece, p);
    sum += corners;
  });
  const T signed_density = six.volume < 0 ? T(-density) : density;
  return detail::posed(mesh, MassProperties3<T>{signed_density * six.volume / 6, apex + offset,
                                                detail::scaled<T>(signed_density / 120, inertia.tensor)});
}

// The centre of a flat one is the mean of its points.
template <Scalar T>
[[gnu::noinline]] MassProperties3<T> mass_properties(const Hull<T>& hull, const T& density) {
  detail::require_sharp(hull.radius);
  const Mesh<T> surface{hull.vertices, convex::hull_faces(hull.vertices), hull.center, hull.rotation};
  if (!surface.triangles.empty()) return mass_properties(surface, density);
  const std::vector<Vec3<T>>& v = hull.vertices;
  const auto sum =
      detail::sum_over<Vec3<T>>(0, v.size(), [&](Vec3<T>& total, std::size_t i) { total += v[i] - v[0]; });
  return detail::posed(hull, MassProperties3<T>{T(0), v[0] + sum / T(static_cast<int>(v.size())), {}});
}

template <Scalar T>
MassProperties3<T> mass_properties(const Plane<T>& /*plane*/, const T& /*density*/) {
  throw std::invalid_argument("a plane has no mass");
}

template <Scalar T>
MassProperties3<T> mass_properties(const Shape3<T>& shape, const T& density);
template <Scalar T>
MassProperties3<T> mass_properties(const AnyShape3<T>& shape, const T& density);

namespace detail {

// The parts, moved to their common centroid by the parallel-axis theorem.
template <class Compound, Scalar T>
MassProperties3<T> sum_of_solids(const Compound& compound, const T& density) {
  std::vector<MassProperties3<T>> parts;
  parts.reserve(compound.parts.size());
  for (const auto& shape : compound.parts) parts.push_back(mass_properties(shape, T(1)));
  using Moments = detail::VolumeMoments<T>;
  const auto whole = detail::sum_over<Moments>(0, parts.size(), [&](Moments& sum, std::size_t i) {
    sum += {parts[i].mass, parts[i].mass * parts[i].centroid};
  });
  if (whole.volume == 0) return parts.at(0);
  const Vec3<T> centroid = whole.first / whole.volume;
  using Inertia = detail::InertiaSum<T>;
  const auto inertia = detail::sum_over<Inertia>(0, parts.size(), [&](Inertia& sum, std::size_t i) {
    Inertia part{parts[i].inertia};
    detail::add_point_mass(part.tensor, parts[i].mass, parts[i].centroid - centroid);
    sum += part;
  });
  return {density * whole.volume, centroid, detail::scaled(density, inertia.tensor)};
}

}  // namespace detail

template <Scalar T>
MassProperties3<T> mass_properties(const Compound3<T>& compound, const T& density) {
  return detail::sum_of_solids(compound, density);
}

template <Scalar T>
[[gnu::noinline]] MassProperties3<T> mass_properties(const AnyCompound3<T>& compound, const T& density) {
  return detail::sum_of_solids(compound, density);
}

template <Scalar T>
MassProperties3<T> mass_properties(const AnyShape3<T>& shape, const T& density) {
  return visit_shape([&](const auto& held) { return mass_properties(held, density); }, shape);
}

template <Scalar T>
MassProperties3<T> mass_properties(const Shape3<T>& shape, const T& density) {
  return std::visit([&](const auto& held) { return mass_properties(held, density); }, shape);
}

template <Scalar T>
MassProperties3<T> solve(const Mass3d<T>& in) {
  return mass_properties(in.shape, in.density);
}

template <class T>
inline constexpr bool is_short_kernel<Mass3d<T>> = true;

}  // namespace impulseref
