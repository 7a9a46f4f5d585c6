#include "impulseref/reference/ops/convex.hpp"

#include <cmath>

#include "convex.hpp"
#include "difference.hpp"

namespace impulseref::reference {
namespace convex {
namespace {

Cast3d<Real> as_cast(const Input& in) {
  if (const auto* planar = std::get_if<Cast2d<double>>(&in)) return in_space(convert<Real>(*planar));
  if (const auto* cast = std::get_if<Cast3d<double>>(&in)) return convert<Real>(*cast);
  const auto& contact = std::get<Contact3d<double>>(in);
  return {convert<Real>(contact.a), convert<Real>(contact.b), {}};
}

Vec3<Real> padded(const std::vector<Real>& numbers) {
  Vec3<Real> v;
  for (std::size_t i = 0; i < numbers.size(); ++i) v[i] = numbers[i];
  return v;
}

Magnitude distance_of(const Difference& cores) {
  const ScopedEffort scope({bits_of(cores.unit) + bits_of(cores.radii) + 64});
  return approx(cores.meeting(true).gap - cores.a.radius - cores.b.radius);
}

// Of the core's points that are within `slack` of furthest along `direction`, the furthest along `aside`.
Point furthest_nearly(const Solid& solid, const Point& direction, const Integer& slack, const Point& aside) {
  const Integer lowest = dot(solid.furthest(direction), direction) - slack * norm_of(direction);
  const Point bulge = solid.bulge(direction);
  std::optional<Point> best;
  for (std::size_t i = 0; i < solid.points.size(); ++i) {
    const Point p = i < solid.curved ? solid.points[i] + bulge : solid.points[i];
    if (dot(p, direction) >= lowest && (!best || dot(p - *best, aside) > 0)) best = p;
  }
  return best.value();
}

}  // namespace
}  // namespace convex

using convex::Integer;
using convex::on_grid;

struct ConvexPair::Shapes {
  long resolution;
  convex::Difference cores;

  Shapes(const Cast3d<Real>& in, Magnitude accuracy, const Real& fraction)
      : resolution(std::ilogb(std::max(accuracy, std::numeric_limits<Magnitude>::min())) - 2),
        cores(convex::Solid(in.a), convex::Solid(in.b), resolution) {
    cores.shift = on_grid(fraction * in.translation, cores.unit);
  }
};

bool is_convex_pair(const Input& in) {
  if (const auto* contact = std::get_if<Contact3d<double>>(&in))
    return !is_capsule(contact->a) || !is_capsule(contact->b);
  return std::holds_alternative<Cast2d<double>>(in) || std::holds_alternative<Cast3d<double>>(in);
}

ConvexPair::ConvexPair(const Input& in, Magnitude accuracy, const Real& fraction)
    : shapes_(std::make_unique<Shapes>(convex::as_cast(in), accuracy, fraction)) {}

ConvexPair::~ConvexPair() = default;

Magnitude ConvexPair::distance() const { return convex::distance_of(shapes_->cores); }

Magnitude ConvexPair::swept_distance() const {
  convex::Difference swept = shapes_->cores;
  swept.sweep = swept.shift;
  return convex::distance_of(swept);
}

Magnitude ConvexPair::distance_to_surface(bool of_b, const std::vector<Real>& point) const {
  const convex::Difference& cores = shapes_->cores;
  Vec3<Real> at = convex::padded(point);
  if (of_b) at = at - convex::ratio(cores.shift, cores.unit);
  return convex::distance_of(
      {of_b ? cores.b : cores.a, convex::Solid(Sphere<Real>{at, 0}), shapes_->resolution});
}

// The separation's slope is the part of the facing points' offset that is square to the direction. It is
// stationary nearby if, whichever way the direction is tilted by `angle`, the slope no longer rises that way:
// that is, if the slopes so found surround 0. Their blend is then the point of the difference that it faces.
bool ConvexPair::has_normal_near(const std::vector<Real>& direction, Magnitude angle, const Real& distance,
                                 Magnitude slack) const {
  using convex::Point;
  constexpr int most_steps = 64;
  const convex::Difference& cores = shapes_->cores;
  if (cores.a.plane || cores.b.plane) return false;
  const Point given = convex::whole_multiple(convex::padded(direction));
  const Integer allowed = on_grid(Real(slack), cores.unit) + convex::closed;
  const Point n = Integer(Integer(1) << static_cast<unsigned>(std::max(0, 32 - std::ilogb(angle)))) * given;
  const Integer squared = dot(n, n), tilt = on_grid(Real(angle), convex::norm_of(n));

  // Each corner's `on_a` holds the whole offset, and `between` the slope.
  convex::Simplex slopes;
  for (int step = 0; step < most_steps; ++step) {
    const Point& rising = slopes.direction;
    const Point tilted = step == 0 ? n : n + tilt * rising / convex::norm_of(rising);
    const Point offset = convex::furthest_nearly(cores.b, -tilted, allowed, -rising) + cores.shift -
                         convex::furthest_nearly(cores.a, tilted, allowed, rising);
    const Point slope = cross(n, cross(offset, n));
    if (step > 0 && dot(slope, rising) >= slopes.reach) return false;
    slopes.corners.push_back({slope, offset});
    slopes.reduce();
    if (slopes.reach > allowed * squared * convex::norm_of(slopes.direction)) continue;
    const Vec3<Real> facing = slopes.blend(&convex::Corner::on_a, cores.unit);
    const ScopedEffort scope({convex::bits_of(cores.unit) + convex::bits_of(offset) + 64});
    const Real height = dot(facing, unit(convex::ratio(n, 1))) - cores.a.radius - cores.b.radius;
    return std::abs(approx(height - distance)) <= 2 * slack;
  }
  return false;
}

}  // namespace impulseref::reference
