#include "simplex.hpp"

#include <stdexcept>

namespace impulseref::reference::convex {
namespace {

// The weights of the origin's foot on the line, plane or space through some points, and the way to it.
struct Foot {
  std::vector<Integer> weights;
  Point direction{};

  bool is_within() const {
    return std::all_of(weights.begin(), weights.end(), [](const Integer& w) { return w > 0; });
  }
};

Foot foot_on(const std::vector<const Point*>& points) {
  const Point& p = *points[0];
  if (points.size() == 1) return {{1}, p};
  const Point& q = *points[1];
  if (points.size() == 2) {
    const Point side = q - p;
    Foot foot{{dot(q, side), -dot(p, side)}};
    if (foot.is_within()) foot.direction = foot.weights[0] * p + foot.weights[1] * q;
    return foot;
  }
  const Point& r = *points[2];
  const Point qr = cross(q, r), rp = cross(r, p), pq = cross(p, q);
  const Integer volume = dot(p, qr);
  if (points.size() == 3) {
    const Point normal = qr + rp + pq;
    return {{dot(qr, normal), dot(rp, normal), dot(pq, normal)}, volume.sign() * normal};
  }
  const Point s = -volume.sign() * *points[3];
  return {{dot(qr, s), dot(rp, s), dot(pq, s), abs(volume)}};
}

}  // namespace

// The nearest point lies within one face of the simplex, and no other corner is nearer along the way to it.
void Simplex::reduce(const Point& shift) {
  std::vector<Point> all;
  all.reserve(corners.size());
  for (const Corner& corner : corners) all.push_back(corner.between + shift);
  for (unsigned face = (1U << all.size()) - 1; face > 0; --face) {
    const auto has = [&](std::size_t i) { return (face >> i & 1U) != 0; };
    std::vector<const Point*> points;
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (has(i)) points.push_back(&all[i]);
    }
    Foot foot = foot_on(points);
    if (!foot.is_within()) continue;
    reach = dot(foot.direction, *points[0]);
    bool is_nearest = true;
    for (std::size_t i = 0; i < all.size() && is_nearest; ++i)
      is_nearest = has(i) || dot(foot.direction, all[i]) >= reach;
    if (!is_nearest) continue;
    for (std::size_t i = all.size(); i-- > 0;) {
      if (!has(i)) corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(i));
    }
    weights = std::move(foot.weights);
    direction = std::move(foot.direction);
    return;
  }
  throw std::logic_error("a simplex has no nearest point");
}

Vec3<Real> Simplex::blend(Point Corner::*member, const Integer& unit) const {
  Point sum;
  Integer total;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    sum += weights[i] * (corners[i].*member);
    total += weights[i];
  }
  return ratio(sum, total * unit);
}

}  // namespace impulseref::reference::convex
