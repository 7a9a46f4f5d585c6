// Mass properties of solids: round ones by integrating their slices, flat-faced ones by the flux through
// their faces. Both give the second moments (the integrals of p p^T), from which the inertia follows.
#pragma once

#include <array>
#include <initializer_list>
#include <variant>
#include <vector>

#include "evaluation.hpp"
#include "folded_sum.hpp"
#include "ops/convex/convex.hpp"
#include "quaternion.hpp"
#include "small_hull.hpp"
#include "validate_shapes.hpp"

namespace impulseref::reference {

// m += s p p^T, for a symmetric m.
template <class R>
void add_square(Mat3<R>& m, const R& s, const Vec3<R>& p) {
  for (std::size_t i = 0; i < 3; ++i) {
    const R scaled = s * p[i];
    for (std::size_t k = 0; k <= i; ++k) m[k][i] = m[i][k] += scaled * p[k];
  }
}

// About `anchor`, a point of the solid.
template <class R>
struct Solid {
  Vec3<R> anchor;
  R volume{};
  Vec3<R> first{};
  Mat3<R> second{};

  void add_part(const Solid& part) {
    const Vec3<R> d = part.anchor - anchor;
    const Vec3<R> moved = part.first + part.volume * d;
    volume += part.volume;
    first += moved;
    for (std::size_t i = 0; i < 3; ++i) {
      for (std::size_t k = 0; k <= i; ++k)
        second[k][i] = second[i][k] += part.second[i][k] + d[i] * moved[k] + part.first[i] * d[k];
    }
  }
};

// A solid of revolution that is symmetric about its middle, as discs of squared radius q(z) at height z:
//
//   volume = pi (integral of q),   along the axis pi (integral of z^2 q),   across it pi/4 (integral of q^2)
template <class R>
class Slices {
 public:
  using Polynomial = std::initializer_list<R>;  // in s = z - from, lowest power first

  // Adds the slices from z = from to from + height, and their mirror image.
  void add(const R& from, const R& height, const Polynomial& q) {
    volume_ += 2 * integral(q, {R(1)}, height);
    along_ += 2 * integral(q, {from * from, 2 * from, R(1)}, height);
    across_ += integral(q, q, height) / 2;
  }

  // One run of slices from z = 0 to the end of `axis`, without its mirror image.
  static Solid<R> one_way(const Vec3<R>& base, const Vec3<R>& axis, const R& height, const Polynomial& q) {
    Slices both;
    both.add(R(), height, q);
    Solid<R> part = both.solid(base, axis);
    part.volume = part.volume / 2;
    part.first = R::pi() * integral(q, {R(), R(1)}, height) / height * axis;
    for (Vec3<R>& row : part.second) row = row / 2;
    return part;
  }

  // `axis` may vanish if the solid is a ball, or nothing.
  Solid<R> solid(const Vec3<R>& middle, const Vec3<R>& axis) const {
    Solid<R> solid{middle, R::pi() * volume_};
    solid.second[0].x = solid.second[1].y = solid.second[2].z = R::pi() * across_;
    if (!vanishes(axis)) add_square(solid.second, R::pi() * (along_ - across_) / dot(axis, axis), axis);
    return solid;
  }

 private:
  // Of p q, from 0 to `height`.
  static R integral(const Polynomial& p, const Polynomial& q, const R& height) {
    R sum;
    for (std::size_t power = p.size() + q.size() - 1; power-- > 0;) {
      R coefficient;
      for (std::size_t i = 0; i < p.size() && i <= power; ++i) {
        if (power - i < q.size() && !is_zero(p.begin()[i]) && !is_zero(q.begin()[power - i]))
          coefficient += p.begin()[i] * q.begin()[power - i];
      }
      if (!is_zero(coefficient)) sum += coefficient / static_cast<int>(power + 1);
      sum = sum * height;
    }
    return sum;
  }

  R volume_, along_, across_;
};

template <class R>
Solid<R> solid_of(const Sphere<R>& sphere, Branches& /*branches*/) {
  Slices<R> slices;
  slices.add(R(), sphere.radius, {sphere.radius * sphere.radius, 0, -1});
  return slices.solid(sphere.center, {});
}

template <class R>
Solid<R> rod_of(const Vec3<R>& p0, const Vec3<R>& p1, const R& radius, bool capped, Branches& branches) {
  const Vec3<R> axis = p1 - p0;
  branches.weigh(dot(axis, axis));
  const R half = length(axis) / 2;
  Slices<R> slices;
  slices.add(R(), half, {radius * radius});
  if (capped) slices.add(half, radius, {radius * radius, 0, -1});
  return slices.solid((p0 + p1) / 2, axis);
}

template <class R>
Solid<R> solid_of(const Capsule3<R>& capsule, Branches& branches) {
  return rod_of(capsule.p0, capsule.p1, capsule.radius, true, branches);
}

template <class R>
Solid<R> solid_of(const Cylinder<R>& cylinder, Branches& branches) {
  return rod_of(cylinder.p0, cylinder.p1, cylinder.radius, false, branches);
}

template <class R>
Solid<R> solid_of(const Cone<R>& cone, Branches& /*branches*/) {
  const Vec3<R> axis = cone.p1 - cone.p0;
  const R height = length(axis), rr = cone.radius * cone.radius;
  Solid<R> solid = Slices<R>::one_way(cone.p0, axis, height, {rr, -2 * rr / height, rr / dot(axis, axis)});
  if (sign(cone.radius) == 0) solid.anchor += axis / 4;
  return solid;
}

// Along each of a solid's own axes, s times the square of a length.
template <class R>
Mat3<R> second_moments(const R& s, const Vec3<R>& lengths, const std::optional<Quat<R>>& rotation) {
  Mat3<R> moments;
  for (std::size_t i = 0; i < 3; ++i) moments[i][i] = s * lengths[i] * lengths[i];
  if (!rotation) return moments;
  const Mat3<R> axes = turned_axes(*rotation);
  Mat3<R> turned;
  for (std::size_t i = 0; i < 3; ++i) add_square(turned, moments[i][i], axes[i]);
  return turned;
}

// The unit ball, stretched along each axis.
template <class R>
Solid<R> solid_of(const Ellipsoid<R>& ellipsoid, Branches& branches) {
  const Solid<R> ball = solid_of(Sphere<R>{{}, 1}, branches);
  const R stretch = ellipsoid.radii.x * ellipsoid.radii.y * ellipsoid.radii.z;
  Solid<R> solid{ellipsoid.center, stretch * ball.volume};
  solid.second = second_moments(stretch * ball.second[0].x, ellipsoid.radii, ellipsoid.rotation);
  return solid;
}

// Its slices along each axis are all alike, so the mean of z^2 there is a third of the half extent's square.
template <class R>
Solid<R> solid_of(const Box<R>& box, Branches& /*branches*/) {
  Solid<R> solid{box.center, 8 * box.half_extents.x * box.half_extents.y * box.half_extents.z};
  solid.second = second_moments(solid.volume / 3, box.half_extents, box.rotation);
  return solid;
}

// From the own frame of a hull or a mesh to the world.
template <class Shape, class R>
Solid<R> posed(const Shape& shape, Solid<R> solid) {
  if (const auto& q = shape.rotation) {
    const Mat3<R> turn = turned_axes(Quat<R>{q->x, q->y, q->z, -q->w});
    solid.anchor = turn * solid.anchor;
    solid.first = turn * solid.first;
    const Mat3<R> half_turned{solid.second * turn[0], solid.second * turn[1], solid.second * turn[2]};
    for (std::size_t i = 0; i < 3; ++i) {
      for (std::size_t k = 0; k <= i; ++k)
        solid.second[i][k] = solid.second[k][i] = dot(turn[i], half_turned[k]);
    }
  }
  if (shape.center) solid.anchor += *shape.center;
  return solid;
}

// For f homogeneous of degree k, div(f p) = (3 + k) f, and p.n is constant on a face. The mean over the
// middles of a triangle's sides integrates quadratics exactly. This gives the fluxes of 1, of p and of one
// half of p p^T, but for constant factors.
template <class R>
std::array<R, 10> fluxes_through(const Vec3<R>& a, const Vec3<R>& b, const Vec3<R>& c) {
  const R flux = dot(a, cross(b, c));
  if (is_zero(flux)) return {};
  const Vec3<R> p = a + b, q = b + c, r = c + a, first = flux * (p + c);
  std::array<R, 10> fluxes{flux, first.x, first.y, first.z};
  for (std::size_t i = 0, next = 4; i < 3; ++i) {
    for (std::size_t k = 0; k <= i; ++k) fluxes[next++] = flux * (p[i] * p[k] + q[i] * q[k] + r[i] * r[k]);
  }
  return fluxes;
}

// A surface that is wound inward counts as wound outward.
template <class R>
Solid<R> enclosed_by(const std::vector<Vec3<R>>& vertices, const std::vector<Triangle>& triangles) {
  Vec3<R> anchor = vertices[triangles[0][0]];
  // Any point would do, so the answer does not move with it.
  if constexpr (std::is_same_v<R, Traced<Quick>>)
    anchor = {R(anchor.x.value), R(anchor.y.value), R(anchor.z.value)};
  const std::array<R, 10> sums = sum_over<10>(triangles, vertices, anchor, fluxes_through<R>);
  const R outward = sign(sums[0]) < 0 ? -1 : 1;
  Solid<R> solid{anchor, sums[0] * outward / (2 * 3),
                 outward / (2 * 4 * 3) * Vec3<R>{sums[1], sums[2], sums[3]}};
  const R factor = outward / (2 * 5 * 3 * 4);
  for (std::size_t i = 0, next = 4; i < 3; ++i) {
    for (std::size_t k = 0; k <= i; ++k) solid.second[i][k] = solid.second[k][i] = factor * sums[next++];
  }
  return solid;
}

template <class R>
Solid<R> solid_of(const Mesh<R>& mesh, Branches& /*branches*/) {
  return posed(mesh, enclosed_by(mesh.vertices, mesh.triangles));
}

// Derivatives depend on how a flat face is cut into triangles, so every tier must cut it alike.
template <class R>
std::vector<Triangle> surface_of(const std::vector<Vec3<R>>& vertices) {
  if constexpr (std::is_same_v<Untraced<R>, Quick>) {
    std::vector<Vec3<double>> plain;
    plain.reserve(vertices.size());
    for (const Vec3<R>& v : vertices) plain.push_back({rough(v.x), rough(v.y), rough(v.z)});
    std::optional<SmallHull> found = small_hull(plain);
    if (found && (found->is_unique || !is_a<R, Traced>)) return std::move(found->triangles);
  }
  std::vector<Vec3<Real>> exact;
  exact.reserve(vertices.size());
  for (const Vec3<R>& v : vertices) exact.push_back(convert<Real>(v, convex::exact_value<R>));
  return hull_triangles(exact);
}

template <class R>
Solid<R> solid_of(const Hull<R>& hull, Branches& /*branches*/) {
  const std::vector<Triangle> triangles = surface_of(hull.vertices);
  if (!triangles.empty()) return posed(hull, enclosed_by(hull.vertices, triangles));
  Vec3<R> sum;
  for (const Vec3<R>& v : hull.vertices) sum += v;
  return posed(hull, Solid<R>{sum / static_cast<int>(hull.vertices.size())});
}

// A shape of any type, or a compound of them.
template <class R, class Shape>
Solid<R> solid_of_any(const Shape& shape, Branches& branches) {
  return visit_shape(
      [&]<class S>(const S& held) -> Solid<R> {
        if constexpr (is_a<S, Compound3> || is_a<S, AnyCompound3>) {
          Solid<R> whole = solid_of_any<R>(held.parts[0], branches);
          for (std::size_t i = 1; i < held.parts.size(); ++i)
            whole.add_part(solid_of_any<R>(held.parts[i], branches));
          return whole;
        } else if constexpr (is_a<S, Plane>) {
          throw std::logic_error("a plane has no mass");
        } else {
          return solid_of(held, branches);
        }
      },
      shape);
}

template <class R>
void derive(const Mass3d<R>& in, Evaluation<R>& out) {
  const Solid<R> solid = solid_of_any<R>(in.shape, out.branches);
  const R per_volume = sign(solid.volume) == 0 ? R() : 1 / solid.volume;
  const Vec3<R> offset = per_volume * solid.first;
  const auto central = [&](std::size_t i, std::size_t k) {
    return solid.second[i][k] - offset[i] * solid.first[k];
  };
  const Vec3<R> squares{central(0, 0), central(1, 1), central(2, 2)};
  Mat3<R> inertia, per_mass;
  for (std::size_t i = 0; i < 3; ++i) {
    for (std::size_t k = 0; k <= i; ++k) {
      const R moment = k < i ? -central(i, k) : squares[(i + 1) % 3] + squares[(i + 2) % 3];
      inertia[i][k] = inertia[k][i] = in.density * moment;
      per_mass[i][k] = per_mass[k][i] = per_volume * moment;
    }
  }
  const R mass = in.density * solid.volume;
  out.add(mass, largest(mass));
  out.add(solid.anchor + offset, size_of(in.shape));
  out.add(inertia, largest(inertia));
  out.add(per_mass, largest(per_mass));
}

template <class T>
void check(const Mass3d<T>& in) {
  validate_solid(in.shape, {nullptr, "shape"});
}

}  // namespace impulseref::reference
