#include "impulseref/reference/ops/convex.hpp"

#include <cmath>

#include "convex.hpp"
#include "difference.hpp"
#include "impulseref/reference/ops/double_pair.hpp"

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

std::optional<Vec3<double>> as_doubles(const std::vector<Real>& numbers) {
  Vec3<double> v;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const std::optional<double> x = numbers[i].as_double();
    if (!x || !(std::abs(*x) < 0x1p60)) return std::nullopt;
    v[i] = *x;
  }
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

// Doubles are asked first, where the fraction is one.
struct ConvexPair::Shapes {
  const Input in;
  const Magnitude accuracy;
  const Real fraction;
  const long resolution = std::ilogb(std::max(accuracy, std::numeric_limits<Magnitude>::min())) - 2;
  const std::optional<double> plain_fraction = fraction.as_double();
  const DoublePair doubles{in};
  mutable std::optional<convex::Difference> on_a_grid{};

  static constexpr DoublePair::Until accurate{.share = 0x1p-24};

  bool has_doubles() const {
    return plain_fraction && std::abs(*plain_fraction) <= 2 && doubles.is_in_range();
  }

  std::optional<Magnitude> if_accurate(const DoublePair::Gap& gap) const {
    const bool will_do =
        gap.doubt() <= std::max<Magnitude>(accuracy, std::abs(gap.middle()) * accurate.share);
    return will_do && std::isfinite(gap.doubt()) ? std::optional<Magnitude>(gap.middle()) : std::nullopt;
  }

  const convex::Difference& cores() const {
    if (!on_a_grid) {
      const Cast3d<Real> cast = convex::as_cast(in);
      on_a_grid.emplace(convex::Solid(cast.a), convex::Solid(cast.b), resolution);
      on_a_grid->shift = on_grid(fraction * cast.translation, on_a_grid->unit);
    }
    return *on_a_grid;
  }
};

bool is_convex_pair(const Input& in) {
  if (const auto* contact = std::get_if<Contact3d<double>>(&in))
    return !is_capsule(contact->a) || !is_capsule(contact->b);
  return std::holds_alternative<Cast2d<double>>(in) || std::holds_alternative<Cast3d<double>>(in);
}

ConvexPair::ConvexPair(const Input& in, Magnitude accuracy, const Real& fraction)
    : shapes_(new Shapes{in, accuracy, fraction}) {}

ConvexPair::~ConvexPair() = default;

Magnitude ConvexPair::distance() const {
  if (const Shapes& s = *shapes_; s.has_doubles()) {
    if (const auto found =
            s.if_accurate(s.doubles.between(*s.plain_fraction, *s.plain_fraction, Shapes::accurate)))
      return *found;
  }
  return convex::distance_of(shapes_->cores());
}

Magnitude ConvexPair::swept_distance() const {
  if (const Shapes& s = *shapes_; s.has_doubles()) {
    if (const auto found = s.if_accurate(s.doubles.between(0, *s.plain_fraction, Shapes::accurate)))
      return *found;
  }
  convex::Difference swept = shapes_->cores();
  swept.sweep = swept.shift;
  return convex::distance_of(swept);
}

Magnitude ConvexPair::distance_to_surface(bool of_b, const std::vector<Real>& point) const {
  if (const auto plain = convex::as_doubles(point); plain && shapes_->has_doubles()) {
    const Shapes& s = *shapes_;
    if (const auto found =
            s.if_accurate(s.doubles.to_surface(of_b, *s.plain_fraction, *plain, Shapes::accurate)))
      return *found;
  }
  const convex::Difference& cores = shapes_->cores();
  Vec3<Real> at = convex::padded(point);
  if (of_b) at = at - convex::ratio(cores.shift, cores.unit);
  return convex::distance_of(
      {of_b ? cores.b : cores.a, convex::Solid(Sphere<Real>{at, 0}), shapes_->resolution});
}

namespace convex {
namespace {

// The separation's slope is the part of the facing points' offset that is square to the direction.
class Slopes {
 public:
  Slopes(const Difference& cores, const Point& n, Magnitude angle, Magnitude slack)
      : cores_(cores),
        n_(n),
        squared_(dot(n, n)),
        tilt_(on_grid(Real(angle), norm_of(n))),
        allowed_(on_grid(Real(slack), cores.unit) + closed) {}

  // The separation is stationary nearby if, whichever way the direction is tilted, the slope no longer rises
  // that way: that is, if the slopes so found surround 0. This gives their blend, which is then the point of
  // the difference that the direction faces.
  std::optional<Vec3<Real>> stationary_point() const {
    constexpr int most_steps = 64;
    Simplex slopes;
    for (int step = 0; step < most_steps; ++step) {
      Corner next = toward(slopes.direction);
      if (step > 0 && dot(next.between, slopes.direction) >= slopes.reach) break;
      slopes.corners.push_back(std::move(next));
      slopes.reduce();
      if (slopes.reach <= allowed_ * squared_ * norm_of(slopes.direction))
        return slopes.blend(&Corner::on_a, cores_.unit);
    }
    return std::nullopt;
  }

  // Whether the direction is that of a face, or of two edges: whether the slope jumps across it both ways.
  bool is_at_a_facet() const {
    const auto jump = [&](const Point& way) { return toward(way).between - toward(-way).between; };
    const Integer least = 1024 * allowed_ * squared_;
    const Point first = jump(cross(n_, square_to(n_)));
    const Point chord = norm_of(first) > least ? first : jump(square_to(n_)), across = cross(n_, chord);
    return norm_of(chord) > least && abs(dot(jump(across), across)) > least * norm_of(across);
  }

 private:
  // With the direction tilted this way. `on_a` holds the whole offset, and `between` the slope.
  Corner toward(const Point& way) const {
    const Point tilted = is_zero(way) ? n_ : n_ + tilt_ * way / norm_of(way);
    const Point offset = furthest_nearly(cores_.b, -tilted, allowed_, -way) + cores_.shift -
                         furthest_nearly(cores_.a, tilted, allowed_, way);
    return {cross(n_, cross(offset, n_)), offset};
  }

  const Difference& cores_;
  const Point& n_;
  Integer squared_, tilt_, allowed_;
};

}  // namespace
}  // namespace convex

bool ConvexPair::has_normal_near(const std::vector<Real>& direction, Magnitude angle, const Real& distance,
                                 Magnitude slack) const {
  using convex::Point;
  if (const auto plain = convex::as_doubles(direction); plain && shapes_->has_doubles()) {
    const auto near = static_cast<double>(approx(distance));
    const std::optional<bool> found =
        shapes_->doubles.has_normal_near(*shapes_->plain_fraction, *plain, static_cast<double>(angle), near,
                                         0x1p-52 * std::abs(near), static_cast<double>(slack));
    if (found) return *found;
  }
  const convex::Difference& cores = shapes_->cores();
  const Point given = convex::whole_multiple(convex::padded(direction));
  const Point n = Integer(Integer(1) << static_cast<unsigned>(std::max(0, 32 - std::ilogb(angle)))) * given;
  if (const std::optional<Point> only = cores.plane_direction()) {
    return dot(n, *only) > 0 && convex::norm_of(cross(n, *only)) <=
                                    on_grid(Real(angle), convex::norm_of(n)) * convex::norm_of(*only);
  }
  const Point lowest = cores.facing(n).between;
  const ScopedEffort scope({convex::bits_of(cores.unit) + convex::bits_of(lowest) + 64});
  const auto attains = [&](const Vec3<Real>& facing) {
    const Real height = dot(facing, unit(convex::ratio(n, 1))) - cores.a.radius - cores.b.radius;
    return std::abs(approx(height - distance)) <= 2 * slack;
  };
  const convex::Slopes slopes(cores, n, angle, slack);
  if (const auto facing = slopes.stationary_point(); facing && attains(*facing)) return true;
  // Between boxes that are nearly aligned, two axes that are far apart give separations that no engine can
  // tell apart.
  return attains(convex::ratio(lowest, cores.unit)) && slopes.is_at_a_facet();
}

}  // namespace impulseref::reference
