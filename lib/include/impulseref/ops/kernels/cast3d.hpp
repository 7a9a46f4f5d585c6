// Where one convex solid first touches another, as it moves by t.
//
// Along a unit n with a gap g > 0, they cannot touch before the fraction g / (-n . t). The answer is the
// largest such fraction over all directions, which the search of convex/directions.hpp finds, in twice the
// scalar's digits. A direction that still parts them at the end shows a miss, and they meet at the start if
// none does.
#pragma once

#include <cstdint>
#include <optional>

#include "impulseref/ops/cast3d.hpp"
#include "impulseref/ops/kernels/contact3d.hpp"

namespace impulseref {
namespace convex {

template <Scalar T>
Hit3<T> cast(const Difference<T>& cores, const Vec3<T>& translation) {
  const T radii = cores.a.radius + cores.b.radius;
  T fraction{};
  std::optional<Vec3<T>> normal;
  bool misses = false;
  const auto probe = [&](const Vec3<T>& n) {
    Vec3<T> p = cores.facing(n).between;
    const T gap = dot(n, p) - radii, closing = -dot(n, translation);
    if (!(gap - fraction * closing > cores.noise)) return p;
    misses = misses || gap - closing > cores.noise;
    if (misses) return p;
    // Where both are nearly 0, as along a face, the noise must not carry it past the answer.
    fraction = std::min<T>((gap - cores.noise / 2) / closing, T(1));
    normal = n;
    return p;
  };
  search(all_directions<T>(), SIZE_MAX, cores.resolution, [&](Cell<T>& cell, const Vec3<T>& n) {
    if (misses) return Cell<T>{};
    const Vec3<T> p = probe(n);
    if (cores.is_flat() && cell.remember(p)) {
      if (const Vec3<T> face = normal_of_seen(cell, n); face != Vec3<T>{}) probe(face);
    }
    const Vec3<T> reached = p + fraction * translation - (radii + cores.noise) * n;
    return cell.where([&](const Vec3<T>& m) { return dot(m, reached); });
  });
  if (misses) return {};
  if (!normal) return {true, T(0)};
  const Vec3<T> on_a = witnesses(cores, *normal, fraction * translation).on_a;
  return {true, fraction, normal, cores.origin + on_a + cores.a.radius * *normal};
}

template <Scalar T>
Hit3<T> cast(const Cast3d<T>& in, const T& resolution) {
  const bool onto_plane = shape_if<Plane<T>>(in.a) != nullptr;
  if (!onto_plane && shape_if<Plane<T>>(in.b) == nullptr)
    return cast(Difference<T>(solid_of(in.a), solid_of(in.b), resolution), in.translation);
  const Contact3<T> start = contact(in.a, in.b, resolution);
  if (start.distance <= 0) return {true, T(0)};
  const T closing = -dot(start.normal, in.translation);
  if (closing < start.distance) return {};
  const T fraction = start.distance / closing;
  return {true, fraction, start.normal,
          onto_plane ? start.point_b + fraction * in.translation : start.point_a};
}

}  // namespace convex

// Throws std::invalid_argument for a mesh, a compound or two planes.
template <Scalar T>
Hit3<T> solve(const Cast3d<T>& in) {
  using Doubled = detail::Doubled<T>;
  return convert<T>(convex::cast(convert<typename Doubled::type>(in), Doubled::resolution()),
                    Doubled::narrow);
}

}  // namespace impulseref
