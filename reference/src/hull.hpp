// The convex hull of points in the plane.
#pragma once

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "impulseref/vector.hpp"

namespace impulseref::reference {

// As hull_of(), for points that already go once round a strictly convex polygon. Empty for any others.
template <class R>
std::vector<std::size_t> convex_ring(const std::vector<Vec2<R>>& p) {
  const std::size_t n = p.size();
  const auto rightward = [](const Vec2<R>& side) { return sign(sign(side.x) != 0 ? side.x : side.y) > 0; };
  std::size_t first = n;
  int way = 0;
  Vec2<R> before = p[0] - p[n - 1];
  for (std::size_t i = 0; i < n; ++i) {
    const Vec2<R> side = p[i + 1 < n ? i + 1 : 0] - p[i];
    const int turn = n > 2 ? sign(cross(before, side)) : 1;
    if (turn == 0 || turn == -way) return {};
    way = turn;
    if (rightward(side) && !rightward(before) && std::exchange(first, i) != n) return {};
    before = side;
  }
  std::vector<std::size_t> ring(first < n ? n : 0);
  for (std::size_t i = 0; i < ring.size(); ++i) ring[i] = (first + (way > 0 ? i : n - i)) % n;
  return ring;
}

// Indices of the hull's corners, counter-clockwise from the lowest of the leftmost (Andrew's chain).
template <class R>
std::vector<std::size_t> hull_of(const std::vector<Vec2<R>>& p) {
  if (p.size() == 1) return {0};
  if (std::vector<std::size_t> ring = convex_ring(p); !ring.empty()) return ring;
  const auto order = [&](std::size_t i, std::size_t k) {
    if (i == k) return 0;
    const int by_x = sign(p[i].x - p[k].x);
    return by_x != 0 ? by_x : sign(p[i].y - p[k].y);
  };
  std::vector<std::size_t> sorted(p.size());
  std::iota(sorted.begin(), sorted.end(), 0);
  std::stable_sort(sorted.begin(), sorted.end(),
                   [&](std::size_t i, std::size_t k) { return order(i, k) < 0; });
  sorted.erase(std::unique(sorted.begin(), sorted.end(),
                           [&](std::size_t i, std::size_t k) { return order(i, k) == 0; }),
               sorted.end());
  if (sorted.size() <= 2) return sorted;
  std::vector<std::size_t> hull;
  for (int half = 0; half < 2; ++half) {
    const std::size_t start = hull.size();
    for (const std::size_t i : sorted) {
      while (hull.size() >= start + 2 &&
             sign(cross(p[hull.back()] - p[hull[hull.size() - 2]], p[i] - p[hull.back()])) <= 0) {
        hull.pop_back();
      }
      hull.push_back(i);
    }
    hull.pop_back();
    std::reverse(sorted.begin(), sorted.end());
  }
  return hull;
}

}  // namespace impulseref::reference
