// The planar contact, from the Minkowski difference b - a of the cores: the gap is the signed distance from
// the origin to that convex polygon.
#pragma once

#include <array>
#include <vector>

#include "hull.hpp"
#include "ops/shared/approach.hpp"
#include "validate_shapes.hpp"

namespace impulseref::reference {

// A corner b[k] - a[i] of the difference, and the side that leaves it: one of a's, one of b's, or both.
template <class R>
struct DifferenceCorner {
  std::size_t i, k;
  Vec2<R> point, side;
  bool along_a;  // which of the two `side` is
};

// Merges the sides of b and of -a by their angle. One corner without a side if both cores are points.
template <class R>
std::vector<DifferenceCorner<R>> difference_of(const std::vector<Vec2<R>>& a, const std::vector<Vec2<R>>& b,
                                               Branches& branches) {
  std::vector<Vec2<R>> minus_a;
  minus_a.reserve(a.size());
  for (const Vec2<R>& p : a) minus_a.push_back(-p);
  const std::vector<std::size_t> ha = hull_of(minus_a), hb = hull_of(b);
  const std::size_t sides_a = ha.size() > 1 ? ha.size() : 0, sides_b = hb.size() > 1 ? hb.size() : 0;
  std::vector<DifferenceCorner<R>> corners;
  corners.reserve(sides_a + sides_b + 1);
  std::size_t done_a = 0, done_b = 0;
  const auto at = [](const std::vector<std::size_t>& ring, std::size_t m) {
    return ring[m < ring.size() ? m : (m - ring.size()) % ring.size()];
  };
  do {
    const std::size_t i = at(ha, done_a), k = at(hb, done_b);
    const Vec2<R> side_a = a[i] - a[at(ha, done_a + 1)], side_b = b[at(hb, done_b + 1)] - b[k];
    const int a_first = done_a == sides_a   ? -1
                        : done_b == sides_b ? 1
                                            : branches.weigh(cross(side_a, side_b));
    corners.push_back({i, k, b[k] - a[i], a_first > 0 ? side_a : side_b, a_first > 0});
    if (a_first >= 0) ++done_a;
    if (a_first <= 0) ++done_b;
  } while (done_a < sides_a || done_b < sides_b);
  return corners;
}

// Equal coordinates round alike, so no rounding tilts such a side.
template <class Vec>
bool is_along_an_axis(const Vec& side) {
  return approx(side.x) == 0 || approx(side.y) == 0;
}

// Either of two parallel sides gives the same answer, but not the same scale. The longer one gives the gap: a
// short side, carried on to the end of a long floor, would move it far more than any rounding does. The
// shorter one turns the direction, but only as far as its own coordinates are rounded.
template <class R>
Approach<Vec2, R> across_both(const std::array<Vec2<R>, 2>& of_a, const std::array<Vec2<R>, 2>& of_b,
                              const Vec2<R>& between) {
  const Vec2<R> side_a = of_a[1] - of_a[0], side_b = of_b[1] - of_b[0];
  const auto span = [](const Vec2<R>& v) { return std::max(std::abs(approx(v.x)), std::abs(approx(v.y))); };
  const bool a_is_shorter = span(side_a) < span(side_b);
  const Vec2<R>&shorter = a_is_shorter ? side_a : side_b, &longer = a_is_shorter ? side_b : side_a;
  const R ratio = dot(shorter, longer) / dot(longer, longer);
  const Magnitude own_a = std::max(largest(of_a[0]), largest(of_a[1])),
                  own_b = std::max(largest(of_b[0]), largest(of_b[1]));
  const R share =
      constant<R>(is_along_an_axis(shorter) ? 0 : (a_is_shorter ? own_a : own_b) / std::max(own_a, own_b));
  return {perp(ratio * longer + share * (shorter - ratio * longer)), ratio * cross(longer, between), {}};
}

// The approach across the side of the difference that runs from one corner to the next.
template <class R, class V>
Approach<Vec2, R> across_side(const std::vector<Vec2<R>>& a, const std::vector<Vec2<R>>& b,
                              const DifferenceCorner<V>& from, const DifferenceCorner<V>& to,
                              Branches& branches) {
  const Vec2<R> point = b[from.k] - a[from.i],
                side = from.along_a ? a[from.i] - a[to.i] : b[to.k] - b[from.k];
  for (const std::size_t index : {from.i, from.k, to.i, to.k}) branches.note(index);
  const bool parallel = from.i != to.i && from.k != to.k;
  Approach<Vec2, R> found = parallel ? across_both<R>({a[to.i], a[from.i]}, {b[from.k], b[to.k]}, point)
                                     : Approach<Vec2, R>{perp(side), cross(side, point), {}};
  const Vec2<R> offset = found.offset();
  if (from.i == to.i) {
    found.on_a = {a[from.i]};
  } else if (from.k == to.k) {
    found.on_a = {b[from.k] - offset};
  } else {
    // Along the side, b's runs from k to the next, and a's backwards.
    const auto along = [&](const Vec2<R>& p, const Vec2<R>& q) { return branches.take(dot(p - q, side)); };
    const Vec2<R> first = along(b[from.k], a[to.i]) > 0 ? b[from.k] - offset : a[to.i];
    const Vec2<R> last = along(b[to.k], a[from.i]) < 0 ? b[to.k] - offset : a[from.i];
    found.on_a = {first};
    if (along(last, first) > 0) found.on_a.push_back(last);
  }
  return found;
}

template <class R>
Approach<Vec2, R> approach(const Core<Vec2, R>& core_a, const Core<Vec2, R>& core_b, Branches& branches) {
  const std::vector<Vec2<R>>&a = core_a.points, &b = core_b.points;
  // The search is no part of the answer, so it leaves nothing on a tape.
  using V = Untraced<R>;
  const std::vector<DifferenceCorner<V>> corners =
      difference_of(without_history(a), without_history(b), branches);
  const std::size_t n = corners.size();
  const auto at_corner = [&](const DifferenceCorner<V>& c) {
    branches.note(c.i);
    branches.note(c.k);
    const bool coincide = branches.weigh(dot(c.point, c.point)) == 0;
    const Vec2<R> point = b[c.k] - a[c.i], direction = coincide ? Vec2<R>{1, 0} : point;
    return Approach<Vec2, R>{direction, dot(point, direction), {a[c.i]}};
  };
  if (n == 1) return at_corner(corners[0]);

  // Outside, the origin lies in the region of exactly one corner or side.
  for (std::size_t m = 0; m < n; ++m) {
    const DifferenceCorner<V>&c = corners[m], &next = corners[(m + 1) % n];
    if (branches.weigh(dot(c.point, c.side)) >= 0) {
      if (branches.weigh(dot(c.point, corners[(m + n - 1) % n].side)) <= 0 && !vanishes(c.point))
        return at_corner(c);
    } else if (branches.weigh(cross(c.side, c.point)) > 0 && branches.weigh(dot(next.point, c.side)) > 0) {
      return across_side(a, b, c, next, branches);
    }
  }

  // Inside, the nearest side gives the shortest translation that parts the cores.
  std::size_t nearest = 0;
  V least;
  for (std::size_t m = 0; m < n; ++m) {
    const V depth = cross(corners[m].side, corners[m].point);
    const V squared = depth * depth / dot(corners[m].side, corners[m].side);
    if (m > 0 && branches.weigh(squared - least) >= 0) continue;
    nearest = m;
    least = squared;
  }
  return across_side(a, b, corners[nearest], corners[(nearest + 1) % n], branches);
}

template <class R>
void derive(const Contact2d<R>& in, Evaluation<R>& out) {
  derive_contact(in, out);
}

template <class T>
void check(const Contact2d<T>& in) {
  validate_pair(in.a, in.b);
}

}  // namespace impulseref::reference
