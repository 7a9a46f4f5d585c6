// The points at which two cores face each other along a known normal.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "impulseref/ops/kernels/convex/support.hpp"

namespace impulseref::convex {

// A point of a triangle, a segment or a single point, and its corners' weights.
template <Scalar T>
struct Blend {
  std::array<T, 3> weights{};
  Vec3<T> point;
};

// The one nearest to the origin.
template <Scalar T>
Blend<T> nearest_blend(const std::vector<Vec3<T>>& p) {
  Blend<T> best{{T(1), T(0), T(0)}, p[0]};
  const auto consider = [&](const std::array<T, 3>& weights) {
    Vec3<T> point;
    for (std::size_t i = 0; i < p.size(); ++i) point += weights[i] * p[i];
    if (dot(point, point) < dot(best.point, best.point)) best = {weights, point};
  };
  for (std::size_t i = 0; i < p.size(); ++i) {
    const std::size_t k = (i + 1) % p.size();
    const Vec3<T> side = p[k] - p[i];
    if (!(dot(side, side) > 0)) continue;
    std::array<T, 3> weights{};
    weights[k] = std::clamp<T>(-dot(p[i], side) / dot(side, side), T(0), T(1));
    weights[i] = 1 - weights[k];
    consider(weights);
  }
  if (p.size() < 3) return best;
  const Vec3<T> normal = cross(p[1] - p[0], p[2] - p[0]);
  std::array<T, 3> areas;
  for (std::size_t i = 0; i < 3; ++i)
    areas[i] = dot(cross(p[(i + 1) % 3], p[(i + 2) % 3] - p[(i + 1) % 3]), normal);
  if (!(areas[0] > 0 && areas[1] > 0 && areas[2] > 0)) return best;
  const T sum = areas[0] + areas[1] + areas[2];
  consider({areas[0] / sum, areas[1] / sum, areas[2] / sum});
  return best;
}

// With b moved by `shift`. Tilting the normal a little finds the edge of whatever faces along it, be that a
// face, a cap or a side. Such points are blended until one lies straight across from the other.
template <Scalar T>
Pair<T> witnesses(const Difference<T>& cores, const Vec3<T>& normal, const Vec3<T>& shift = {}) {
  using std::sqrt;
  constexpr int most_steps = 64;
  const T tilt = sqrt(cores.resolution);
  std::vector<Pair<T>> pairs;
  std::vector<Vec3<T>> offsets;
  Pair<T> best;
  Vec3<T> miss;
  for (int step = 0; step < most_steps && pairs.size() < 3; ++step) {
    Pair<T> found = cores.facing(step == 0 ? normal : normal + tilt * unit(miss));
    found.between += shift;
    pairs.push_back(found);
    offsets.push_back(found.between - dot(found.between, normal) * normal);
    const Blend<T> blend = nearest_blend(offsets);
    if (step > 0 && !(dot(blend.point, blend.point) < dot(miss, miss))) break;
    miss = blend.point;
    best = {};
    for (std::size_t i = pairs.size(); i-- > 0;) {
      best = {best.on_a + blend.weights[i] * pairs[i].on_a,
              best.between + blend.weights[i] * pairs[i].between};
      if (blend.weights[i] > 0) continue;
      pairs.erase(pairs.begin() + static_cast<std::ptrdiff_t>(i));
      offsets.erase(offsets.begin() + static_cast<std::ptrdiff_t>(i));
    }
    if (!(dot(miss, miss) > square(cores.noise))) break;
  }
  return best;
}

}  // namespace impulseref::convex
