#include "solid.hpp"

#include <cmath>
#include <limits>

#include "quaternion.hpp"

namespace impulseref::reference::convex {
namespace {

// p / 2^bits
Vec3<double> roughly(const Point& p, long bits) {
  Vec3<double> rough;
  for (std::size_t i = 0; i < 3; ++i) {
    long exponent = 0;
    const double fraction = mpz_get_d_2exp(&exponent, p[i].backend().data());
    rough[i] = std::ldexp(fraction, static_cast<int>(exponent - bits));
  }
  return rough;
}

}  // namespace

Furthest::Furthest(const std::vector<Point>& points) {
  std::vector<Point> offsets;
  long bits = 0;
  for (const Point& p : points) bits = std::max(bits, bits_of(offsets.emplace_back(p - points[0])));
  for (const Point& offset : offsets) rough_.push_back(roughly(offset, bits));
}

std::size_t Furthest::among(const std::vector<Point>& points, const Point& direction) const {
  // Every number is below 1, so a height is off by less than 2^-48.
  constexpr double doubt = 0x1p-46;
  const Vec3<double> along = roughly(direction, bits_of(direction));
  double top = 0;
  for (const Vec3<double>& p : rough_) top = std::max(top, dot(p, along));
  std::optional<std::size_t> best;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (dot(rough_[i], along) < top - doubt) continue;
    if (!best || dot(points[i] - points[*best], direction) > 0) best = i;
  }
  return best.value();
}

Solid::Solid(const AnyShape3<Real>& shape) {
  visit_shape(
      [this](const auto& held) {
        if constexpr (requires { this->set(held); }) this->set(held);
      },
      shape);
  if (points.empty()) throw std::logic_error("the shape is not convex");
  furthest_ = Furthest(points);
}

void Solid::place(const std::vector<Vec3<Real>>& own, const Vec3<Real>& center, const Quat<Real>& rotation) {
  const Mat3<Real> turned = turned_axes(rotation);
  const Integer axes_unit = unit_for(turned);
  const Integer own_unit = lcm(unit_for(own), unit_for({&center, 1}));
  unit = axes_unit * own_unit;
  const Point origin = on_grid(center, unit), x = on_grid(turned[0], axes_unit),
              y = on_grid(turned[1], axes_unit), z = on_grid(turned[2], axes_unit);
  for (const Vec3<Real>& v : own) {
    const Point p = on_grid(v, own_unit);
    points.push_back(origin + p.x * x + p.y * y + p.z * z);
  }
}

void Solid::set(const Sphere<Real>& sphere) {
  place({sphere.center});
  radius = sphere.radius;
  axis = Point{};
}

void Solid::set(const Capsule3<Real>& capsule) {
  place({capsule.p0, capsule.p1});
  radius = capsule.radius;
  axis = points[1] - points[0];
}

void Solid::set(const Hull<Real>& hull) {
  place(hull.vertices, hull.center.value_or(Vec3<Real>{}), hull.rotation.value_or(Quat<Real>{}));
  radius = hull.radius;
  const auto is_an_end = [&](const Point& p) { return p == points.front() || p == points.back(); };
  if (std::all_of(points.begin(), points.end(), is_an_end)) axis = points.back() - points.front();
}

void Solid::set(const Plane<Real>& shape) {
  place({shape.point});
  plane = whole_multiple(shape.normal);
}

void Solid::set_with_discs(const Vec3<Real>& p0, const Vec3<Real>& p1, const Real& r, std::size_t discs) {
  set(Capsule3<Real>{p0, p1, 0});
  if (is_zero(r)) return;
  disc_radius = r;
  curved = discs;
  const Vec3<Real> along = p1 - p0;
  const Real rr = r * r;
  Mat3<Real> form;
  for (std::size_t i = 0; i < 3; ++i) {
    form[i] = -rr * along[i] / dot(along, along) * along;
    form[i][i] += rr;
  }
  set_form(form);
}

void Solid::set(const Ellipsoid<Real>& ellipsoid) {
  const Vec3<Real>& r = ellipsoid.radii;
  if (r.x == r.y && r.y == r.z) return set(Sphere<Real>{ellipsoid.center, r.x});
  place({ellipsoid.center});
  curved = 1;
  const Mat3<Real> axes = turned_axes(ellipsoid.rotation.value_or(Quat<Real>{}));
  Mat3<Real> form;
  for (std::size_t k = 0; k < 3; ++k) {
    for (std::size_t i = 0; i < 3; ++i) form[i] += r[k] * r[k] * axes[k][i] * axes[k];
    if (r[(k + 1) % 3] == r[(k + 2) % 3]) axis = whole_multiple(axes[k]);
  }
  set_form(form);
}

void Solid::set_form(const Mat3<Real>& form) {
  form_unit_ = unit_for(form);
  for (std::size_t i = 0; i < 3; ++i) form_[i] = on_grid(form[i], form_unit_);
}

void Solid::refine_to(const Integer& finer) {
  const Integer factor = finer / unit;
  for (Point& p : points) p = factor * p;
  unit = finer;
}

// Q n / sqrt(n . Q n). The root is taken to so many bits that only the last division rounds.
Point Solid::bulge(const Point& direction) const {
  const Point pulled = form_ * direction;
  const Integer squared = dot(direction, pulled) * form_unit_;
  if (squared.is_zero()) return {};
  const long result_bits = bits_of(pulled) + bits_of(unit) - bits_of(squared) / 2;
  const auto guard = static_cast<unsigned>(std::max(0L, result_bits + 8 - bits_of(squared) / 2));
  return Integer(unit << guard) * pulled / Integer(sqrt(Integer(squared << (2 * guard))));
}

Point Solid::furthest(const Point& direction) const {
  if (curved == 0) return points[furthest_.among(points, direction)];
  if (curved == points.size()) return points[furthest_.among(points, direction)] + bulge(direction);
  const Point rim = points[0] + bulge(direction);
  return dot(rim - points[1], direction) > 0 ? rim : points[1];
}

}  // namespace impulseref::reference::convex
