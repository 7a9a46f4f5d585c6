// The surface of a convex hull. Each point in turn replaces the triangles that it can see with a cone on
// their rim (beneath and beyond: Kallay 1984).
#pragma once

#include <algorithm>
#include <cstdint>
#include <set>
#include <utility>
#include <vector>

#include "impulseref/traverse.hpp"
#include "impulseref/widened.hpp"

namespace impulseref::convex {

// Wound outward. Empty if the points lie in one plane.
template <Scalar T>
std::vector<Triangle> hull_faces(const std::vector<Vec3<T>>& points) {
  using W = typename detail::Widened<T>::type;
  std::vector<Vec3<W>> p;
  p.reserve(points.size());
  for (const Vec3<T>& point : points) p.push_back(convert<W>(point) - convert<W>(points[0]));
  const auto furthest = [&](const auto& measure) {
    const auto nearer = [&](const Vec3<W>& x, const Vec3<W>& y) { return measure(x) < measure(y); };
    return static_cast<std::uint32_t>(std::max_element(p.begin(), p.end(), nearer) - p.begin());
  };
  const std::uint32_t second = furthest([](const Vec3<W>& x) { return dot(x, x); });
  const Vec3<W> axis = p.at(second);
  const std::uint32_t third = furthest([&](const Vec3<W>& x) { return dot(cross(axis, x), cross(axis, x)); });
  const Vec3<W> up = cross(axis, p[third]);
  const W noise = detail::Widened<T>::noise() * length(axis);
  if (!(length(up) > noise * length(axis))) return {};

  struct Face {
    Triangle corners;
    Vec3<W> normal;
    W level;  // a point sees the face if it lies above this
  };
  const auto face = [&](std::uint32_t i, std::uint32_t j, std::uint32_t k) {
    const Vec3<W> normal = cross(p[j] - p[i], p[k] - p[i]);
    return Face{{i, j, k}, normal, dot(normal, p[i]) + noise * length(normal)};
  };
  std::vector<Face> faces{face(0, second, third), face(0, third, second)};
  const auto add = [&](std::uint32_t apex) {
    std::set<std::pair<std::uint32_t, std::uint32_t>> rim;
    std::erase_if(faces, [&](const Face& f) {
      if (!(dot(f.normal, p[apex]) > f.level)) return false;
      for (std::size_t i = 0; i < 3; ++i) {
        const std::uint32_t from = f.corners[i], to = f.corners[(i + 1) % 3];
        if (rim.erase({to, from}) == 0) rim.insert({from, to});
      }
      return true;
    });
    for (const auto& [from, to] : rim) faces.push_back(face(from, to, apex));
  };
  add(furthest([&](const Vec3<W>& x) { return magnitude(dot(up, x)); }));
  if (faces.size() == 2) return {};
  for (std::uint32_t i = 0; i < p.size(); ++i) add(i);

  std::vector<Triangle> triangles;
  triangles.reserve(faces.size());
  for (const Face& f : faces) triangles.push_back(f.corners);
  return triangles;
}

}  // namespace impulseref::convex
