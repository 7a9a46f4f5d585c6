// Planar mass properties from the boundary. With h = p x dp, Green's theorem gives
//
//   area = 1/2 (integral of h),   first moment = 1/3 (integral of p h),   polar = 1/4 (integral of p.p h)
//
// and every shape's boundary is straight pieces and arcs.
#pragma once

#include <variant>
#include <vector>

#include "evaluation.hpp"
#include "hull.hpp"
#include "traced.hpp"
#include "validate_shapes.hpp"

namespace impulseref::reference {

// About `anchor`, a point of the shape, which keeps enclosures narrow far from the origin.
template <class R>
struct Lamina {
  Vec2<R> anchor;
  R area{};
  Vec2<R> first{};
  R polar{};

  void add_part(const Lamina& part) {
    const Vec2<R> d = part.anchor - anchor;
    area += part.area;
    first += part.first + part.area * d;
    polar += part.polar + 2 * dot(d, part.first) + part.area * dot(d, d);
  }

  Vec2<R> offset() const { return sign(area) == 0 ? Vec2<R>{} : first / area; }
  Vec2<R> centroid() const { return anchor + offset(); }
  R central_polar() const { return polar - dot(offset(), first); }
};

// The three integrals, the second taken twice and the third three times, which spares each side a division.
template <class R>
class Boundary {
 public:
  void add_segment(const Vec2<R>& a, const Vec2<R>& b) {
    const R h = cross(a, b);
    const Vec2<R> both = a + b;
    add(h, h * both, h * (dot(a, both) + dot(b, b)));
  }

  // p = c + r u, with u turning from u0 to u1 through `angle`; there h = r (c.u + r).
  void add_arc(const Vec2<R>& c, const R& r, const Vec2<R>& u0, const Vec2<R>& u1, const R& angle) {
    const Vec2<R> of_u{u1.y - u0.y, u0.x - u1.x};
    const R twist = u1.x * u1.y - u0.x * u0.y;
    const R mixed = u1.y * u1.y - u0.y * u0.y;
    const Vec2<R> twice_of_u_cu{(angle + twist) * c.x + mixed * c.y, mixed * c.x + (angle - twist) * c.y};
    const R of_h = r * (dot(c, of_u) + r * angle);
    const Vec2<R> twice_of_ruh = r * r * (twice_of_u_cu + (r + r) * of_u);
    add(of_h, (of_h + of_h) * c + twice_of_ruh, 3 * ((dot(c, c) + r * r) * of_h + dot(c, twice_of_ruh)));
  }

  // The pieces were measured from `anchor`.
  Lamina<R> lamina(const Vec2<R>& anchor) const { return {anchor, h_ / 2, ph_ / (3 * 2), pph_ / (4 * 3)}; }

 private:
  void add(const R& h, const Vec2<R>& ph, const R& pph) {
    h_ += h;
    ph_ += ph;
    pph_ += pph;
  }

  R h_, pph_;
  Vec2<R> ph_;
};

template <class R>
Lamina<R> lamina_of(const Circle<R>& circle, Branches& /*branches*/) {
  Boundary<R> boundary;
  boundary.add_arc({}, circle.radius, {1, 0}, {1, 0}, 2 * R::pi());
  return boundary.lamina(circle.center);
}

template <class R>
Lamina<R> lamina_of(const Capsule2<R>& capsule, Branches& branches) {
  const Vec2<R> half = (capsule.p1 - capsule.p0) / 2;
  const Vec2<R> n = branches.weigh(dot(half, half)) == 0 ? Vec2<R>{1, 0} : unit(perp(half));
  const R& r = capsule.radius;
  Boundary<R> boundary;
  boundary.add_segment(-half - r * n, half - r * n);
  boundary.add_arc(half, r, -n, n, R::pi());
  const Lamina<R> lamina = boundary.lamina((capsule.p0 + capsule.p1) / 2);
  // The other half is this one turned about the anchor. Saying so keeps the centroid rational.
  return {lamina.anchor, 2 * lamina.area, {}, 2 * lamina.polar};
}

// The distinct vertices, counter-clockwise.
template <class V>
std::vector<std::size_t> counter_clockwise(const std::vector<Vec2<V>>& vertices) {
  std::vector<std::size_t> ring{0};
  V twice_area;
  std::size_t count = vertices.size();
  while (count > 1 && vanishes(vertices[count - 1] - vertices[0])) --count;
  for (std::size_t i = 1; i < count; ++i) {
    if (vanishes(vertices[i] - vertices[i - 1])) continue;
    twice_area += cross(vertices[ring.back()] - vertices[0], vertices[i] - vertices[0]);
    ring.push_back(i);
  }
  if (sign(twice_area) < 0) std::reverse(ring.begin(), ring.end());
  return ring;
}

// Those vertices, or their hull's if rounding has bent the polygon.
template <class V>
std::vector<std::size_t> outline_of(const std::vector<Vec2<V>>& vertices) {
  std::vector<std::size_t> ring = convex_ring(vertices);
  if (!ring.empty()) return ring;
  ring = counter_clockwise(vertices);
  const auto at = [&](std::size_t i) { return vertices[ring[i % ring.size()]]; };
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Vec2<V> side = at(i + 1) - at(i), next = at(i + 2) - at(i + 1);
    const int turn = sign(cross(side, next));
    if (turn < 0 || (turn == 0 && sign(dot(side, next)) < 0)) return hull_of(vertices);
  }
  return ring;
}

template <class R>
Lamina<R> lamina_of(const Polygon<R>& polygon, Branches& /*branches*/) {
  const std::vector<std::size_t> ring = outline_of(without_history(polygon.vertices));
  const auto at = [&](std::size_t i) {
    return polygon.vertices[ring[i % ring.size()]] - polygon.vertices[0];
  };
  const R& r = polygon.radius;
  Boundary<R> boundary;
  Vec2<R> p = at(0), q = at(1), n = is_zero(r) ? Vec2<R>{} : -perp(unit(q - p));
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Vec2<R> after = at(i + 2);
    if (is_zero(r)) {
      boundary.add_segment(p, q);
    } else {
      const Vec2<R> side = q - p, next = after - q, out = r * n, turned = -perp(unit(next));
      boundary.add_segment(p + out, q + out);
      boundary.add_arc(q, r, n, turned, atan2(cross(side, next), dot(side, next)));
      n = turned;
    }
    p = std::exchange(q, after);
  }
  return boundary.lamina(polygon.vertices[0]);
}

template <class R>
Lamina<R> lamina_of(const Shape2<R>& shape, Branches& branches);

template <class R>
Lamina<R> lamina_of(const Compound2<R>& compound, Branches& branches) {
  Lamina<R> whole = lamina_of(compound.parts[0], branches);
  for (std::size_t i = 1; i < compound.parts.size(); ++i)
    whole.add_part(lamina_of(compound.parts[i], branches));
  return whole;
}

template <class R>
Lamina<R> lamina_of(const Shape2<R>& shape, Branches& branches) {
  return std::visit([&](const auto& held) { return lamina_of(held, branches); }, shape);
}

template <class R>
void derive(const Mass2d<R>& in, Evaluation<R>& out) {
  const Lamina<R> lamina = lamina_of(in.shape, out.branches);
  const R mass = in.density * lamina.area;
  const R polar = lamina.central_polar();
  const R inertia = in.density * polar;
  const R per_mass = sign(lamina.area) == 0 ? R() : polar / lamina.area;
  out.add(mass, largest(mass));
  out.add(lamina.centroid(), size_of(in.shape));
  out.add(inertia, largest(inertia));
  out.add(per_mass, largest(per_mass));
}

template <class T>
void check(const Mass2d<T>& in) {
  validate_shape(in.shape, {nullptr, "shape"});
}

}  // namespace impulseref::reference
