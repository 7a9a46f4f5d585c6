#include "difference.hpp"

#include <queue>

#include "effort.hpp"
#include "polytope.hpp"

namespace impulseref::reference::convex {
namespace {

// A face's signed and squared distance from the origin, as a quotient and its whole part.
struct Ranked {
  std::size_t face;
  Integer over, under, whole;

  Ranked(std::size_t index, const Polytope::Face& f)
      : face(index), over(f.offset * abs(f.offset)), under(dot(f.normal, f.normal)), whole(over / under) {}

  // The nearest comes out of a priority queue first.
  bool operator<(const Ranked& other) const {
    return whole != other.whole ? whole > other.whole : over * other.under > other.over * under;
  }
};

}  // namespace

Difference::Difference(Solid first, Solid second, std::optional<long> resolution)
    : a(std::move(first)), b(std::move(second)), unit(lcm(a.unit, b.unit)) {
  if (resolution)
    unit <<= static_cast<unsigned>(std::max(0L, bits_of(Integer(4 * closed)) - *resolution - bits_of(unit)));
  a.refine_to(unit);
  b.refine_to(unit);
  radii = on_grid(a.radius + b.radius, unit);
}

Corner Difference::facing(const Point& direction) const {
  if (shadow_) return facing_in_shadow(direction);
  Point on_a = a.furthest(direction);
  Point between = b.furthest(-direction) + shift - on_a;
  if (dot(sweep, direction) > 0) between = between - sweep;
  return {std::move(between), std::move(on_a)};
}

// A multiple that is longer than the curved parts are wide.
Point Difference::lengthened(const Point& direction) const {
  const long width = bits_of(Integer(a.curved_reach() + b.curved_reach()));
  return Integer(Integer(1) << static_cast<unsigned>(std::max(0L, width + 2 - bits_of(direction)))) *
         direction;
}

std::optional<Point> Difference::plane_direction() const {
  return a.plane ? a.plane : b.plane ? std::optional(-*b.plane) : std::nullopt;
}

// Between flat-faced cores every search ends. Between curved ones each bit takes a few steps, unless a whole
// ring of directions all but ties.
void Difference::count_step(std::size_t& steps) const {
  constexpr std::size_t steps_per_bit = 200, steps_per_point = 100;
  Budget::spend(20'000 + 3 * static_cast<std::int64_t>(a.points.size() + b.points.size()));
  if (!is_curved()) return;
  const auto bits = static_cast<std::size_t>(std::max(bits_of(a.curved_reach()), bits_of(b.curved_reach())));
  if (++steps > steps_per_bit * bits + steps_per_point * (a.points.size() + b.points.size()))
    throw Unclosed();
}

// The upper bound is reach / |direction|, and the lower one is excess / |direction| below it.
bool Difference::has_closed(const Point& direction, const Integer& reach, const Integer& excess,
                            bool rough) const {
  if (excess <= 0) return true;
  if (!is_curved() && !rough) return false;
  const Integer norm = norm_of(direction);
  return excess <= closed * norm || (rough && 4096 * excess <= abs(reach - radii * norm));
}

Meeting Difference::meeting_along(const Point& direction, const Integer& reach, const Integer& excess,
                                  Vec3<Real> on_a) const {
  const Real norm = sqrt(ratio(dot(direction, direction), 1));
  const Real upper = ratio(reach, unit) / norm, lower = ratio(reach - excess, unit) / norm;
  if (!is_curved() && excess <= 0) return {direction, upper, std::move(on_a)};
  const Real rounding = ratio(2 * closed, unit);
  return {direction, hull(lower - rounding, upper + rounding), std::move(on_a)};
}

Meeting Difference::meeting(bool rough) const {
  if (const std::optional<Point> normal = plane_direction()) {
    const Corner lowest = facing(*normal);
    const Integer reach = dot(*normal, lowest.between), squared = dot(*normal, *normal);
    const Point foot = squared * (lowest.on_a + lowest.between) - reach * *normal;
    return meeting_along(*normal, reach, 0, a.plane ? ratio(foot, squared * unit) : ratio(lowest.on_a, unit));
  }
  Simplex nearest{{facing(b.points[0] + shift - a.points[0])}};
  for (std::size_t steps = 0;; count_step(steps)) {
    nearest.reduce();
    const Point& n = nearest.direction;
    if (has_closed(n, 0, nearest.reach, false)) return in_overlap(nearest, rough);
    Corner next = facing(n);
    const Integer excess = nearest.reach - dot(n, next.between);
    // In overlap, the rough gap between the cores would pass for that between the solids.
    if (has_closed(n, nearest.reach, excess, rough && excess < nearest.reach))
      return meeting_along(n, nearest.reach, excess, nearest.blend(&Corner::on_a, unit));
    nearest.corners.push_back(std::move(next));
  }
}

// Solids of revolution with parallel axes have a difference that is one too, and then the answer lies in the
// plane through its axis and the origin. This gives a normal of that plane that is longer than the difference
// is wide.
std::optional<Point> Difference::across_symmetry() const {
  if (!is_curved() || !a.axis || !b.axis || !is_zero(cross(*a.axis, *b.axis))) return std::nullopt;
  const Point& axis = is_zero(*a.axis) ? *b.axis : *a.axis;
  if (!is_zero(cross(axis, sweep))) return std::nullopt;
  const Point across = cross(axis, meridian_.value_or(b.points[0] + shift - a.points[0]));
  return lengthened(is_zero(across) ? square_to(axis) : across);
}

// The expanding polytope (van den Bergen 2001). A ring of tied directions would keep it from closing, so with
// such a symmetry it grows within the prism on that plane's section, which has the same depth.
Meeting Difference::in_overlap(const Simplex& nearest, bool rough) const {
  constexpr std::size_t steps_before_a_ring = 600;
  const std::optional<Point> across = across_symmetry();
  std::vector<Corner> corners;
  Polytope inner([&](const Point& outward) {
    if (!across) return corners.emplace_back(facing(-outward)).between;
    Corner& corner = corners.emplace_back(facing(cross(*across, cross(*across, outward))));
    return corner.between += dot(outward, *across) < 0 ? -*across : *across;
  });
  if (inner.faces().empty())
    return meeting_along(-inner.flat_normal(), 0, 0, nearest.blend(&Corner::on_a, unit));

  std::priority_queue<Ranked> queue;
  for (std::size_t ranked = 0, steps = 0;; count_step(steps)) {
    for (; ranked < inner.faces().size(); ++ranked) queue.emplace(ranked, inner.faces()[ranked]);
    while (!inner.faces()[queue.top().face].live) queue.pop();
    const std::size_t top = queue.top().face;
    const Integer excess = inner.probe(top);
    const Polytope::Face& face = inner.faces()[top];
    if (!has_closed(face.normal, -face.offset, excess, rough && face.offset > 0)) {
      if ((steps + 1) % steps_before_a_ring == 0 && face.offset > 0) {
        std::optional<Meeting> found = meeting_on_axis(true, face.normal);
        if (!found) found = meeting_on_axis(false, face.normal);
        if (!found) found = meeting_of_sides(ratio(face.offset, (norm_of(face.normal) + 1) * unit));
        if (found) return std::move(*found);
      }
      inner.expand(top);
      continue;
    }
    // Of the triangles in that face's plane, one holds the origin's foot.
    for (const Integer whole = queue.top().whole; !queue.empty() && queue.top().whole == whole; queue.pop()) {
      const Polytope::Face& other = inner.faces()[queue.top().face];
      if (!other.live) continue;
      Simplex foot{{corners[other.corners[0]], corners[other.corners[1]], corners[other.corners[2]]}};
      foot.reduce();
      if (is_zero(cross(foot.direction, face.normal)) && dot(foot.direction, face.normal) > 0)
        return meeting_along(-face.normal, -face.offset, excess, foot.blend(&Corner::on_a, unit));
    }
    return meeting_along(-face.normal, -face.offset, excess, nearest.blend(&Corner::on_a, unit));
  }
}

// b advances as far as each direction toward the nearest point allows (van den Bergen 2004). The margins
// exceed the rounding of the points and of b's place, so it never advances too far.
std::optional<Impact> Difference::impact(const Vec3<Real>& translation) const {
  const Point whole_way = on_grid(translation, unit);
  const Integer end = Integer(1) << static_cast<unsigned>(bits_of(whole_way) + 2);
  const std::optional<Point> normal_of_plane = plane_direction();
  Integer progress;
  Point moved, normal;
  Simplex nearest{{facing(b.points[0] - a.points[0])}};
  for (std::size_t steps = 0;; count_step(steps)) {
    if (!normal_of_plane) nearest.reduce(moved);
    const Point n = normal_of_plane ? end * *normal_of_plane : nearest.direction;
    const Integer norm = norm_of(n), rounded = sqrt(Integer(radii * radii * dot(n, n)));
    Corner next = facing(n);
    const Integer start = dot(n, next.between) - rounded, gap = start + dot(n, moved);
    if ((normal_of_plane ? gap : Integer(nearest.reach - rounded)) <= closed * norm) {
      if (is_zero(normal)) return Impact{};
      const Vec3<Real> on_a = !normal_of_plane ? nearest.blend(&Corner::on_a, unit)
                              : b.plane        ? ratio(next.on_a, unit)
                                        : ratio(next.on_a + next.between + moved - radii * n / norm, unit);
      return Impact{ratio(progress, end), normal, on_a};
    }
    if (gap > closed / 2 * norm) {
      const Integer closing = -dot(n, whole_way);
      if (closing <= 0 || start - closing > closed / 2 * norm) return std::nullopt;
      progress = std::clamp<Integer>((start - closed * 3 / 8 * norm) * end / closing, progress, end);
      moved = progress * whole_way / end;
      normal = n;
    }
    if (!normal_of_plane) nearest.corners.push_back(std::move(next));
  }
}

}  // namespace impulseref::reference::convex
