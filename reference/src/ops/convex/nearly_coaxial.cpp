// Cylinders and capsules that lie within each other about nearly one axis. A whole ring of directions then
// all but ties, and no polytope would close on it.
//
// Along a meridian from a's axis, the overlap can be least only at a kink, or where the difference's radius
// of curvature is at least the depth. The kinks are the poles and the two circles that are square to an axis.
// That radius is at most r sin^2(t) / sin^3(p), for b's radius r, the angle t between the axes, and the angle
// p from b's axis. So unless it is near a pole, the answer lies on one of the circles, where it is that of a
// planar problem.
#include <cmath>

#include "difference.hpp"

namespace impulseref::reference::convex {
namespace {

bool is_rod(const Solid& solid) { return solid.axis && !is_zero(*solid.axis) && solid.curved != 1; }

Real squared_cosine(const Point& p, const Point& q) {
  return ratio(dot(p, q) * dot(p, q), dot(p, p) * dot(q, q));
}

// The line of a rod's surface that faces along a direction, moved.
Solid line_facing(const Solid& rod, const Point& direction, const Vec3<Real>& move) {
  const Point bulge = rod.bulge(direction);
  const auto end = [&](const Point& p) { return ratio(p + bulge, rod.unit) + move; };
  return Solid(Capsule3<Real>{end(rod.points.front()), end(rod.points.back()), 0});
}

}  // namespace

Corner Difference::facing_in_shadow(const Point& direction) const {
  const Point& axis = shadow_.value().axis;
  Point across = cross(axis, cross(direction, axis));
  if (is_zero(across)) across = square_to(axis);
  across = lengthened(across);
  const Point between = b.furthest(-across) + shift - a.furthest(across);
  const Point seen = cross(axis, cross(between, axis)) / dot(axis, axis);
  return {seen + shadow_->peeled * across / norm_of(across) + (dot(direction, axis) < 0 ? axis : -axis), {}};
}

// The best direction that is square to one rod. Its own disc, and a disc that rolls within the shadow of the
// other's, add the same in every such direction. Without them nothing ties.
Meeting Difference::meeting_beside(const Solid& rod, const Solid& other) const {
  const Point& axis = rod.axis.value();
  const Real rolling = other.disc_radius * squared_cosine(axis, other.axis.value());
  const Integer peeled = on_grid(rod.disc_radius + rolling, unit);
  Difference planar = *this;
  planar.shadow_ = Shadow{lengthened(axis), peeled};
  Meeting found = planar.meeting();
  found.gap -= ratio(peeled, unit);
  return found;
}

// `least_depth` is a lower bound. None if the solids are of another kind, or the answer may lie near a pole.
std::optional<Meeting> Difference::meeting_of_sides(const Real& least_depth) const {
  if (shadow_ || !is_rod(a) || !is_rod(b) || !is_zero(sweep)) return std::nullopt;
  const Meeting beside_a = meeting_beside(a, b), beside_b = meeting_beside(b, a);
  Meeting best = approx(beside_a.gap.middle() - beside_b.gap.middle()) < 0 ? beside_b : beside_a;

  const Magnitude tilt = approx(1 - squared_cosine(a.axis.value(), b.axis.value()));
  const Magnitude near_pole =
      std::max(std::sqrt(tilt), std::cbrt(tilt * approx(b.disc_radius / least_depth)));
  for (const Point& pole : {*b.axis, -*b.axis}) {
    const Vec3<Real> deepest = ratio(facing(pole).between, unit);
    const Real at_pole = dot(deepest, impulseref::unit(ratio(pole, 1)));
    // With room to spare for the rounding of these estimates.
    if (!(approx(best.gap - at_pole) > 4 * near_pole * approx(length(deepest)))) return std::nullopt;
  }

  const Vec3<Real> n = impulseref::unit(ratio(best.direction, 1));
  const Vec3<Real> closing = ratio(shift - on_grid(best.gap * n, unit), unit);
  best.on_a = Difference(line_facing(a, best.direction, {}), line_facing(b, -best.direction, closing), {})
                  .meeting()
                  .on_a;
  return best;
}

}  // namespace impulseref::reference::convex
