#include "nearest.hpp"

#include <optional>

namespace impulseref::reference::doubles {

// The weights are positive, so whatever their errors this is within 5 ulp of a point of the simplex.
template <std::size_t n>
Nearest::Found Nearest::blend(const std::array<std::size_t, n>& which,
                              const std::array<double, n>& weights) const {
  Found found{};
  double total = 0;
  for (std::size_t i = 0; i < n; ++i) {
    found.point += weights[i] * corners_[which[i]].at;
    found.height += weights[i] * corners_[which[i]].height;
    found.corners |= 1U << which[i];
    total += weights[i];
  }
  found.direction = found.point = (1 / total) * found.point;
  found.height /= total;
  return found;
}

Nearest::Found Nearest::on_side(std::size_t i, std::size_t k) const {
  const Point &p = corners_[i].at, &q = corners_[k].at, side = q - p;
  const double of_p = dot(q, side), of_q = -dot(p, side);
  if (!(of_q > 0)) return blend<1>({i}, {1});
  if (!(of_p > 0)) return blend<1>({k}, {1});
  Found found = blend<2>({i, k}, {of_p, of_q});
  found.direction = cross(side, cross(found.point, side));
  return found;
}

Nearest::Found Nearest::on_face(std::size_t i, std::size_t k, std::size_t m) const {
  const auto span = [&](std::size_t from, std::size_t to) {
    const Point side = corners_[to].at - corners_[from].at;
    return dot(side, side);
  };
  // In a needle, the weights of the shortest side's ends are far less accurate than their sum.
  if (span(i, k) < span(k, m)) std::swap(i, m);
  if (span(i, m) < span(k, m)) std::swap(i, k);
  const Point &p = corners_[i].at, &q = corners_[k].at, &r = corners_[m].at, normal = cross(q - p, r - q);
  const double of_p = dot(cross(q, r - q), normal), of_q = dot(cross(r, p - r), normal);
  const std::array weights{of_p, of_q, dot(normal, normal) - of_p - of_q};
  if (weights[0] > 0 && weights[1] > 0 && weights[2] > 0) {
    Found found = blend<3>({i, k, m}, weights);
    found.direction = dot(found.point, normal) < 0 ? -normal : normal;
    return found;
  }
  const std::array ring{i, k, m};
  std::optional<Found> best;
  for (std::size_t opposite = 0; opposite < 3; ++opposite) {
    if (weights[opposite] > 0) continue;
    const Found side = on_side(ring[(opposite + 1) % 3], ring[(opposite + 2) % 3]);
    if (!best || dot(side.point, side.point) < dot(best->point, best->point)) best = side;
  }
  return best.value();
}

// The origin lies on the last corner's side of the face without it, so only the other three are tried. If it
// is inside, the point is the nearest of the surface, which matters where rounding has put it there.
Nearest::Found Nearest::in_solid() const {
  std::array<bool, 3> faces_origin{};
  for (std::size_t opposite = 0; opposite < 3; ++opposite) {
    const Point& last = corners_[3].at;
    const Point normal = normal_of(corners_[(opposite + 1) % 3].at, corners_[(opposite + 2) % 3].at, last);
    faces_origin[opposite] = !(dot(corners_[opposite].at - last, normal) * dot(last, normal) < 0);
  }
  const bool inside = faces_origin == std::array<bool, 3>{};
  std::optional<Found> best;
  for (std::size_t opposite = 0; opposite < 3; ++opposite) {
    if (!inside && !faces_origin[opposite]) continue;
    const Found face = on_face((opposite + 1) % 3, (opposite + 2) % 3, 3);
    if (!best || dot(face.point, face.point) < dot(best->point, best->point)) best = face;
  }
  if (inside) best.value().corners = 0b1111;
  return best.value();
}

void Nearest::add(const Corner& corner) {
  corners_.at(count_++) = corner;
  found_ = count_ == 2 ? on_side(0, 1) : count_ == 3 ? on_face(0, 1, 2) : in_solid();
  std::size_t kept = 0;
  for (std::size_t i = 0; i < count_; ++i) {
    if ((found_.corners >> i & 1U) != 0) corners_[kept++] = corners_[i];
  }
  count_ = kept;
}

}  // namespace impulseref::reference::doubles
