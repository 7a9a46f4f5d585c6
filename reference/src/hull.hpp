// The convex hull of points in the plane.
#pragma once

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "impulseref/vector.hpp"
#include "predicates.hpp"
#include "quick.hpp"

namespace impulseref::reference {

// The sign of x - y. Doubles seldom leave it in doubt, nor that of a turn.
template <class R>
int order_of(const R& x, const R& y) {
  if constexpr (std::is_same_v<R, Quick>) {
    const double excess = rough(x) - rough(y), spread = x.spread() + y.spread();
    if (spread == 0 || std::abs(excess) > 2 * spread) return (excess > 0 ? 1 : 0) - (excess < 0 ? 1 : 0);
  }
  return sign(x - y);
}

// From left to right, and then upward.
template <class R>
int order_of(const Vec2<R>& p, const Vec2<R>& q) {
  const int by_x = order_of(p.x, q.x);
  return by_x != 0 ? by_x : order_of(p.y, q.y);
}

// 1 if the way through three points turns left, and -1 if right.
template <class R>
int turn_of(const Vec2<R>& p, const Vec2<R>& q, const Vec2<R>& r) {
  if constexpr (std::is_same_v<R, Quick>) {
    const auto spread = [](const Vec2<R>& v) { return v.x.spread() + v.y.spread(); };
    const auto plain = [](const Vec2<R>& v) { return Vec2<double>{rough(v.x), rough(v.y)}; };
    const int turn = sure_turn(plain(p), plain(q), plain(r), spread(p) + spread(q) + spread(r));
    if (turn != 0) return turn;
  }
  return sign(cross(q - p, r - q));
}

// As hull_of(), for points that already go once round a strictly convex polygon. Empty for any others.
template <class R>
std::vector<std::size_t> convex_ring(const std::vector<Vec2<R>>& p) {
  const std::size_t n = p.size();
  std::size_t first = n;
  int way = 0;
  bool came_rightward = order_of(p[0], p[n - 1]) > 0;
  for (std::size_t before = n - 1, i = 0; i < n; before = i++) {
    const Vec2<R>& next = p[i + 1 < n ? i + 1 : 0];
    const int turn = n > 2 ? turn_of(p[before], p[i], next) : 1;
    if (turn == 0 || turn == -way) return {};
    way = turn;
    const bool rightward = order_of(next, p[i]) > 0;
    if (rightward && !came_rightward && std::exchange(first, i) != n) return {};
    came_rightward = rightward;
  }
  std::vector<std::size_t> ring(first < n ? n : 0);
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const std::size_t at = first + (way > 0 ? i : n - i);
    ring[i] = at < n ? at : at - n;
  }
  return ring;
}

// Indices of the hull's corners, counter-clockwise from the lowest of the leftmost (Andrew's chain).
template <class R>
std::vector<std::size_t> hull_of(const std::vector<Vec2<R>>& p) {
  if (p.size() == 1) return {0};
  if (std::vector<std::size_t> ring = convex_ring(p); !ring.empty()) return ring;
  const auto order = [&](std::size_t i, std::size_t k) { return i == k ? 0 : order_of(p[i], p[k]); };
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
      while (hull.size() >= start + 2 && turn_of(p[hull[hull.size() - 2]], p[hull.back()], p[i]) <= 0) {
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
