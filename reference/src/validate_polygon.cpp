// A polygon must be convex, but for what rounding its vertices can have done to it.
#include <algorithm>
#include <limits>

#include "cheapest.hpp"
#include "evaluation.hpp"
#include "hull.hpp"
#include "predicates.hpp"
#include "validate_shapes.hpp"

namespace impulseref::reference {
namespace {

using Point = Vec2<Magnitude>;
using Vertices = std::vector<Vec2<double>>;

struct Turn {
  int side;  // left is positive
  bool doubles_back;
};

Turn turn_at(const Vec2<double>& p, const Vec2<double>& q, const Vec2<double>& r) {
  return cheapest([&]<class R>(const R&) {
    const Vec2<R> in = convert<R>(q) - convert<R>(p), out = convert<R>(r) - convert<R>(q);
    const int side = sign(cross(in, out));
    return Turn{side, side == 0 && sign(dot(in, out)) < 0};
  });
}

bool precedes(const Vec2<double>& p, const Vec2<double>& q) { return p.x < q.x || (p.x == q.x && p.y < q.y); }

// Whether doubles show that it goes once round, and turns the same way at every vertex.
bool is_plainly_convex(const Vertices& v) {
  const std::size_t n = v.size();
  if (n < 3) return false;
  std::ptrdiff_t turns = 0, extremes = 0;
  for (std::size_t p = n - 2, q = n - 1, r = 0; r < n; p = q, q = r++) {
    turns += sure_turn(v[p], v[q], v[r]);
    extremes += precedes(v[p], v[q]) != precedes(v[q], v[r]) ? 1 : 0;
  }
  return std::abs(turns) == std::ssize(v) && extremes == 2;
}

// The vertices that are more than `apart` from the last one that was kept.
std::vector<std::size_t> distinct(const Vertices& v, Magnitude apart) {
  const auto differ = [&](std::size_t i, std::size_t k) {
    return largest(convert<Magnitude>(v[i]) - convert<Magnitude>(v[k])) > apart;
  };
  std::vector<std::size_t> ring;
  for (std::size_t i = 0; i < v.size(); ++i) {
    if (ring.empty() || differ(ring.back(), i)) ring.push_back(i);
  }
  while (ring.size() > 1 && !differ(ring.back(), ring.front())) ring.pop_back();
  return ring;
}

struct Turns {
  std::size_t left = 0, right = 0, folds = 0, extremes = 0;

  bool all_one_way() const { return folds == 0 && (left == 0 || right == 0); }
};

Turns turns_of(const Vertices& v, const std::vector<std::size_t>& ring) {
  const std::size_t n = ring.size();
  Turns turns;
  for (std::size_t i = 0; i < n; ++i) {
    const Vec2<double>&p = v[ring[(i + n - 1) % n]], &q = v[ring[i]], &r = v[ring[(i + 1) % n]];
    const Turn turn = turn_at(p, q, r);
    if (turn.side != 0) ++(turn.side > 0 ? turns.left : turns.right);
    if (turn.doubles_back) ++turns.folds;
    if (precedes(p, q) != precedes(q, r)) ++turns.extremes;
  }
  return turns;
}

// Where a polygon strays furthest from one lap of its hull.
struct Dent {
  std::size_t vertex = 0;
  Magnitude depth = 0;
};

// The corners of the ring's hull, as places in the ring, starting from the first and in the ring's direction.
std::vector<std::size_t> corners_of(const Vertices& v, const std::vector<std::size_t>& ring) {
  std::vector<std::size_t> corners = cheapest([&]<class R>(const R&) {
    std::vector<Vec2<R>> points;
    points.reserve(ring.size());
    for (const std::size_t i : ring) points.push_back(convert<R>(v[i]));
    return hull_of(points);
  });
  std::rotate(corners.begin(), std::min_element(corners.begin(), corners.end()), corners.end());
  if (corners.size() > 2 && corners[1] > corners.back()) std::reverse(corners.begin() + 1, corners.end());
  return corners;
}

// Vertices within `rounding` of each other count as one, since their order means nothing.
Dent deepest_dent(const Vertices& v, Magnitude rounding) {
  const std::vector<std::size_t> ring = distinct(v, rounding), corners = corners_of(v, ring);
  const auto at = [&](std::size_t place) { return convert<Magnitude>(v[ring[place % ring.size()]]); };
  if (const auto early = std::is_sorted_until(corners.begin(), corners.end()); early != corners.end())
    return {ring[*early], std::numeric_limits<Magnitude>::infinity()};
  Dent dent{0, ring.size() < distinct(v, 0).size() ? rounding / 16 : 0};
  for (std::size_t c = 0; c < corners.size(); ++c) {
    const std::size_t from = corners[c],
                      to = c + 1 < corners.size() ? corners[c + 1] : corners[0] + ring.size();
    const Point along = unit(at(to) - at(from));
    Magnitude reached = 0;
    for (std::size_t place = from + 1; place <= to; ++place) {
      const Point offset = at(place) - at(from);
      const Magnitude depth = std::max(std::abs(cross(along, offset)), reached - dot(along, offset));
      if (depth > dent.depth) dent = {ring[place % ring.size()], depth};
      reached = std::max(reached, dot(along, offset));
    }
  }
  return dent;
}

Magnitude largest_coordinate(const Vertices& v) {
  Magnitude most = 0;
  for (const Vec2<double>& p : v) most = std::max(most, largest(p));
  return most;
}

// The most that rounding is taken to bend a polygon. A dent that shows beside its size is meant.
Magnitude allowed_dent(const Vertices& v) {
  return std::min(16 * epsilon_of(v) * largest_coordinate(v), size_of(Polygon<double>{v}) / 64);
}

}  // namespace

void validate_polygon(const Polygon<double>& polygon, const Path& path) {
  const auto refuse = [&](const std::string& why) { throw Refusal(Path{&path, "vertices"}.text(), why); };
  const Vertices& v = polygon.vertices;
  if (is_plainly_convex(v)) return;
  const std::vector<std::size_t> ring = distinct(v, 0);
  if (ring.size() < 3)
    refuse("a polygon needs at least 3 distinct vertices; use a capsule or a circle for fewer");
  const Turns turns = turns_of(v, ring);
  if (turns.left + turns.right == 0)
    refuse("the polygon has no area: its vertices lie on one line; use a capsule");
  if (turns.all_one_way() && turns.extremes == 2) return;

  const Magnitude allowed = allowed_dent(v);
  const Dent dent = deepest_dent(v, allowed);
  if (dent.depth <= allowed) return;
  if (turns.all_one_way()) refuse("the polygon is not convex: it winds around more than once");
  refuse("the polygon is not convex: it is concave at vertex " + std::to_string(dent.vertex));
}

Magnitude bend_of(const Polygon<double>& polygon) {
  const Vertices& v = polygon.vertices;
  if (is_plainly_convex(v)) return 0;
  const Turns turns = turns_of(v, distinct(v, 0));
  if (turns.all_one_way() && turns.extremes == 2) return 0;
  return deepest_dent(v, allowed_dent(v)).depth / largest_coordinate(v);
}

}  // namespace impulseref::reference
