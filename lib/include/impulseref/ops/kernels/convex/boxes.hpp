// The contact between two boxes, by the fifteen axes that can separate them.
//
// The best axis bounds the distance from below. It is the answer if there are points of the two boxes that
// lie just that far apart along it, which in overlap there always are. Where none are found, this gives up.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <concepts>
#include <limits>
#include <optional>

#include "impulseref/ops/contact3d.hpp"
#include "impulseref/rotation.hpp"

namespace impulseref::convex {

// A box as another sees it, in that one's own axes.
template <std::floating_point T>
struct SeenBox {
  Vec3<T> center;
  Mat3<T> axes;
  Vec3<T> half;

  T reach(const Vec3<T>& n) const {
    const Vec3<T> along = axes * n;
    return std::abs(along.x) * half.x + std::abs(along.y) * half.y + std::abs(along.z) * half.z;
  }

  // From the centre to the face that lies against n.
  Vec3<T> against(const Vec3<T>& n, std::size_t axis) const {
    return -std::copysign(half[axis], dot(axes[axis], n)) * axes[axis];
  }
};

// In the axes of a box at the origin, with these half extents: of the other's points that lie over its face
// along `n`, the lowest. `axis` is that of n.
template <std::floating_point T>
std::optional<Vec3<T>> lowest_over_face(const Vec3<T>& half, std::size_t axis, const Vec3<T>& n,
                                        const SeenBox<T>& other) {
  const std::array sides{(axis + 1) % 3, (axis + 2) % 3};
  const Mat3<T> offsets{other.against(n, 0), other.against(n, 1), other.against(n, 2)};
  const Vec3<T> corner = other.center + offsets[0] + offsets[1] + offsets[2];
  if (std::abs(corner[sides[0]]) <= half[sides[0]] && std::abs(corner[sides[1]]) <= half[sides[1]])
    return corner;

  // The other's face that is most nearly level, cut down to this one.
  std::size_t level = 0;
  for (std::size_t k = 1; k < 3; ++k) {
    if (std::abs(other.axes[k][axis]) > std::abs(other.axes[level][axis])) level = k;
  }
  const Vec3<T> u = 2 * offsets[(level + 1) % 3], v = 2 * offsets[(level + 2) % 3];
  std::array<Vec3<T>, 12> ring{corner, corner - u, corner - u - v, corner - v}, cut;
  std::size_t count = 4;
  for (std::size_t k = 0; k < 4; ++k) {
    const auto beyond = [&](const Vec3<T>& p) {
      return (k < 2 ? 1 : -1) * p[sides[k % 2]] - half[sides[k % 2]];
    };
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count && kept + 2 <= cut.size(); ++i) {
      const Vec3<T>&p = ring[i], &q = ring[i + 1 < count ? i + 1 : 0];
      const T from = beyond(p), to = beyond(q);
      if (from <= 0) cut[kept++] = p;
      if ((from < 0 && to > 0) || (from > 0 && to < 0)) cut[kept++] = p + from / (from - to) * (q - p);
    }
    std::copy_n(cut.begin(), count = kept, ring.begin());
  }
  if (count == 0) return std::nullopt;
  return *std::min_element(ring.begin(), ring.begin() + static_cast<std::ptrdiff_t>(count),
                           [&](const Vec3<T>& p, const Vec3<T>& q) { return dot(p - q, n) < 0; });
}

// Everything here is in a's own axes, and measured from its centre.
template <std::floating_point T>
class BoxPair {
 public:
  BoxPair(const Vec3<T>& half, const SeenBox<T>& b)
      : half_(half),
        b_(b),
        noise_(2 * std::numeric_limits<T>::epsilon() * (sum_of(half) + sum_of(b.half) + sum_of(b.center))) {
    for (unsigned axes = contenders(); axes != 0; axes &= axes - 1) {
      const auto index = static_cast<std::size_t>(std::countr_zero(axes));
      const std::size_t k = index / 3, i = index % 3;
      if (k == 0) {
        consider(axis_of_a(i), 1, i, none);
      } else if (k == 1) {
        consider(b.axes[i], 1, none, i);
      } else {
        const Vec3<T> n = cross(axis_of_a(i), b.axes[k - 2]);
        consider(n, dot(n, n), i, k - 2);
      }
    }
  }

  std::optional<Contact3<T>> contact() const {
    const std::optional<Vec3<T>> on_a = of_b_ == none   ? by_face_of_a()
                                        : of_a_ == none ? by_face_of_b()
                                                        : by_edges();
    if (!on_a) return std::nullopt;
    const Vec3<T> on_b = *on_a + gap_ * normal_;
    if (!holds(half_, *on_a) || !holds(b_.half, b_.axes * (on_b - b_.center))) return std::nullopt;
    return Contact3<T>{gap_, normal_, *on_a, on_b};
  }

 private:
  static constexpr std::size_t none = 3;

  static T sum_of(const Vec3<T>& v) { return std::abs(v.x) + std::abs(v.y) + std::abs(v.z); }
  static Vec3<T> absolute(const Vec3<T>& v) { return {std::abs(v.x), std::abs(v.y), std::abs(v.z)}; }
  static Vec3<T> each_by_each(const Vec3<T>& u, const Vec3<T>& v) {
    return {u.x * v.x, u.y * v.y, u.z * v.z};
  }
  static Vec3<T> axis_of_a(std::size_t i) { return {T(i == 0), T(i == 1), T(i == 2)}; }

  bool holds(const Vec3<T>& half, const Vec3<T>& p) const {
    return std::abs(p.x) <= half.x + noise_ && std::abs(p.y) <= half.y + noise_ &&
           std::abs(p.z) <= half.z + noise_;
  }

  // A bit for each axis that may be the best: a's faces, b's, and then a's edges with each of b's in turn.
  // The usual short formulas do for that, though they lose digits as two edges turn parallel.
  unsigned contenders() const {
    const Mat3<T> sizes{absolute(b_.axes[0]), absolute(b_.axes[1]), absolute(b_.axes[2])};
    const Vec3<T>&c = b_.center, &h = half_;
    const T doubt = 16 * noise_;
    std::array<Vec3<T>, 5> highest;
    T surely = -std::numeric_limits<T>::max();
    const auto note = [&](std::size_t row, const Vec3<T>& gaps, const Vec3<T>& per_span) {
      const Vec3<T> gap = each_by_each(gaps, per_span), low = gap - doubt * per_span;
      highest[row] = gap + doubt * per_span;
      surely = std::max(surely, std::max(std::max(low.x, low.y), low.z));
    };
    const auto note_edges = [&](std::size_t k, std::size_t next, std::size_t last) {
      const Vec3<T>&e = b_.axes[k], &s = sizes[k], squares = each_by_each(e, e);
      const Vec3<T> of_a{s.z * h.y + s.y * h.z, s.z * h.x + s.x * h.z, s.y * h.x + s.x * h.y};
      const auto per_span = [](T squared) {
        return 1 / std::sqrt(std::abs(squared) + std::numeric_limits<T>::min());
      };
      note(2 + k, absolute(cross(e, c)) - of_a - (b_.half[next] * sizes[last] + b_.half[last] * sizes[next]),
           {per_span(squares.y + squares.z), per_span(squares.x + squares.z),
            per_span(squares.x + squares.y)});
    };
    note(0, absolute(c) - h - from_axes(sizes, b_.half), {1, 1, 1});
    note(1, absolute(b_.axes * c) - b_.half - sizes * h, {1, 1, 1});
    note_edges(0, 1, 2);
    note_edges(1, 2, 0);
    note_edges(2, 0, 1);
    unsigned bits = 0;
    for (std::size_t row = 5; row-- > 0;) {
      const Vec3<T>& v = highest[row];
      bits = bits << 3U | (v.x < surely ? 0U : 1U) | (v.y < surely ? 0U : 2U) | (v.z < surely ? 0U : 4U);
    }
    return bits;
  }

  // An edge's axis is often a face's too, and the face is then the better witness.
  void consider(const Vec3<T>& n, T squared, std::size_t of_a, std::size_t of_b) {
    if (squared < std::numeric_limits<T>::epsilon() * std::numeric_limits<T>::epsilon()) return;
    const T along = dot(b_.center, n), span = std::sqrt(squared);
    const T gap = std::abs(along) - b_.reach(n) -
                  (std::abs(n.x) * half_.x + std::abs(n.y) * half_.y + std::abs(n.z) * half_.z);
    const bool edges_after_face = of_a != none && of_b != none && (of_a_ == none || of_b_ == none);
    if (!(gap > (gap_ + (edges_after_face ? noise_ / 2 : 0)) * span)) return;
    gap_ = gap / span;
    normal_ = std::copysign(1 / span, along) * n;
    of_a_ = of_a;
    of_b_ = of_b;
  }

  // Each of these three gives a point in the plane that supports a along the normal.
  std::optional<Vec3<T>> by_face_of_a() const {
    std::optional<Vec3<T>> point = of_a_ == none ? std::nullopt : lowest_over_face(half_, of_a_, normal_, b_);
    if (!point || std::abs(dot(*point, normal_) - half_[of_a_] - gap_) > noise_) return std::nullopt;
    (*point)[of_a_] = normal_[of_a_] * half_[of_a_];
    return point;
  }

  std::optional<Vec3<T>> by_face_of_b() const {
    const Mat3<T>& e = b_.axes;
    const SeenBox<T> a{-(e * b_.center), {e * axis_of_a(0), e * axis_of_a(1), e * axis_of_a(2)}, half_};
    const Vec3<T> n = -std::copysign(T(1), dot(e[of_b_], normal_)) * axis_of_a(of_b_);
    const std::optional<Vec3<T>> point = lowest_over_face(b_.half, of_b_, n, a);
    if (!point || std::abs(dot(*point, n) - b_.half[of_b_] - gap_) > noise_) return std::nullopt;
    return b_.center + from_axes(e, *point);
  }

  // Where the two edges cross, seen along the normal.
  std::optional<Vec3<T>> by_edges() const {
    Vec3<T> point{std::copysign(half_.x, normal_.x), std::copysign(half_.y, normal_.y),
                  std::copysign(half_.z, normal_.z)};
    point[of_a_] = 0;
    const Vec3<T> on_b =
        b_.center + b_.against(normal_, (of_b_ + 1) % 3) + b_.against(normal_, (of_b_ + 2) % 3);
    const Vec3<T> sideways = cross(b_.axes[of_b_], normal_);
    point[of_a_] = dot(on_b - point, sideways) / sideways[of_a_];
    return point;
  }

  Vec3<T> half_;
  SeenBox<T> b_;
  T noise_;
  T gap_ = -std::numeric_limits<T>::max();
  Vec3<T> normal_;
  std::size_t of_a_ = none, of_b_ = none;  // the axes of a face, or of two edges
};

template <std::floating_point T>
[[gnu::flatten]] std::optional<Contact3<T>> contact_of_boxes(const Box<T>& a, const Box<T>& b) {
  static constexpr Quat<T> unturned;
  const Mat3<T> own = axes_of(a.rotation ? *a.rotation : unturned),
                other = axes_of(b.rotation ? *b.rotation : unturned);
  const SeenBox<T> seen{
      own * (b.center - a.center), {own * other[0], own * other[1], own * other[2]}, b.half_extents};
  const std::optional<Contact3<T>> cores = BoxPair<T>(a.half_extents, seen).contact();
  if (!cores) return std::nullopt;
  const Vec3<T> n = from_axes(own, cores->normal);
  return Contact3<T>{cores->distance - (a.radius + b.radius), n,
                     a.center + (from_axes(own, cores->point_a) + a.radius * n),
                     a.center + (from_axes(own, cores->point_b) - b.radius * n)};
}

}  // namespace impulseref::convex
