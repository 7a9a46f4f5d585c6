// One body under an impulse: M dv = p, solved by elimination.
//
// Turning to the body's own axes and eliminating within its tensor leaves *free coordinates*, each with a
// mass of its own and none coupled to another. A locked axis is one that does not move.
#pragma once

#include <array>
#include <optional>

#include "evaluation.hpp"
#include "impact_sizes.hpp"
#include "quaternion.hpp"
#include "traced.hpp"

namespace impulseref::reference {

template <class R, std::size_t n>
R inner(const std::array<R, n>& p, const std::array<R, n>& q) {
  R sum = p[0] * q[0];
  for (std::size_t i = 1; i < n; ++i) sum += p[i] * q[i];
  return sum;
}

// p += s q
template <class R, std::size_t n>
void add_multiple(std::array<R, n>& p, const R& s, const std::array<R, n>& q) {
  for (std::size_t i = 0; i < n; ++i) p[i] += s * q[i];
}

template <template <class> class Vec, class R>
class Mover {
 public:
  static constexpr std::size_t linear = extent_of<Vec<R>>, count = linear == 2 ? 3 : 6;
  // A velocity and a spin, or an impulse and its moment.
  using Twist = std::array<R, count>;
  using Size = decltype(rough(std::declval<R>()));

  template <class Body>
  explicit Mover(const Body& body) : velocity_(twist_of(body.velocity, body.angular_velocity)) {
    std::fill_n(per_mass_.begin(), linear, inverse(body.mass, body.mass));
    mass_ = rough(body.mass);
    inertia_ = rough_size(body.inertia);
    set_inertia(body);
  }

  template <class Spin>
  static Twist twist_of(const Vec<R>& v, const Spin& w) {
    if constexpr (linear == 2) {
      return {v.x, v.y, w};
    } else {
      return {v.x, v.y, v.z, w.x, w.y, w.z};
    }
  }

  // Roughly, the velocity and the spin.
  static auto parts_of(const Twist& v) {
    if constexpr (linear == 2) {
      return std::pair(Vec2<Size>{rough(v[0]), rough(v[1])}, rough(v[2]));
    } else {
      return std::pair(Vec3<Size>{rough(v[0]), rough(v[1]), rough(v[2])},
                       Vec3<Size>{rough(v[3]), rough(v[4]), rough(v[5])});
    }
  }

  const Twist& velocity() const { return velocity_; }
  // Of each free coordinate; 0 if it cannot move.
  const Twist& per_mass() const { return per_mass_; }

  // An impulse in the free coordinates.
  Twist freed(Twist p) const {
    if constexpr (linear == 3) {
      if (rotation_) turn(p, rotated_back<R>);
      p[4] -= below_[0] * p[3];
      p[5] -= below_[1] * p[3] + below_[2] * p[4];
    }
    return p;
  }

  // How such an impulse changes the free coordinates' speeds.
  Twist response(Twist p) const {
    for (std::size_t i = 0; i < count; ++i) p[i] = per_mass_[i] * p[i];
    return p;
  }

  // The velocity and spin after such a change.
  Twist after(Twist change) const {
    if constexpr (linear == 3) {
      change[4] -= below_[2] * change[5];
      change[3] -= below_[0] * change[4] + below_[1] * change[5];
      if (rotation_) turn(change, rotated<R>);
    }
    for (std::size_t i = 0; i < count; ++i) change[i] += velocity_[i];
    return change;
  }

  // The largest component of the velocity and of the spin that an impulse would give, along the body's own
  // axes and if they were not coupled.
  Speeds<Size> share_of(const Twist& free, Size times) const {
    std::array<Size, count> p{};
    for (std::size_t i = 0; i < count; ++i) p[i] = times * rough(free[i]);
    if constexpr (linear == 3) {
      p[5] += rough(below_[1]) * p[3] + rough(below_[2]) * p[4];
      p[4] += rough(below_[0]) * p[3];
    }
    Speeds<Size> most;
    for (std::size_t i = 0; i < count; ++i) {
      const Size mass = i < linear ? mass_ : moments_[i - linear];
      Size& part = i < linear ? most.linear : most.angular;
      if (!is_zero(per_mass_[i])) part = std::max(part, std::abs(p[i] / mass));
    }
    return most;
  }

  MovingBody<Size> sizes(const Twist& after) const {
    const Size gyration = mass_ > 0 ? std::sqrt(inertia_) / std::sqrt(mass_) : 0;
    return {!is_zero(per_mass_[0]), can_turn(), gyration, speeds_of(velocity_), speeds_of(after)};
  }

 private:
  // `given` is the input that the pivot started as, which is 0 for what is immovable.
  static R inverse(const R& pivot, const R& given) {
    if (is_zero(untraced(given))) return {};
    if (sign(pivot) == 0) throw Undecided();
    return 1 / pivot;
  }

  void set_inertia(const Body2<R>& body) {
    per_mass_[2] = inverse(body.inertia, body.inertia);
    moments_[0] = rough(body.inertia);
  }

  // The tensor is symmetrised.
  void set_inertia(const Body3<R>& body) {
    const Mat3<R>& m = body.inertia;
    const R xy = (m[0].y + m[1].x) / 2, xz = (m[0].z + m[2].x) / 2, yz = (m[1].z + m[2].y) / 2;
    per_mass_[3] = inverse(m[0].x, m[0].x);
    below_[0] = xy * per_mass_[3];
    below_[1] = xz * per_mass_[3];
    per_mass_[4] = inverse(m[1].y - below_[0] * xy, m[1].y);
    const R left = yz - below_[0] * xz;
    below_[2] = left * per_mass_[4];
    per_mass_[5] = inverse(m[2].z - below_[1] * xz - below_[2] * left, m[2].z);
    for (std::size_t i = 0; i < 3; ++i) moments_[i] = rough(m[i][i]);
    if (can_turn()) rotation_ = body.rotation;
  }

  bool can_turn() const {
    return std::any_of(per_mass_.begin() + linear, per_mass_.end(), [](const R& x) { return !is_zero(x); });
  }

  void turn(Twist& p, Vec3<R> (*by)(const Quat<R>&, const Vec3<R>&)) const {
    const Vec3<R> turned = by(rotation_.value(), {p[3], p[4], p[5]});
    for (std::size_t i = 0; i < 3; ++i) p[3 + i] = turned[i];
  }

  static Speeds<Size> speeds_of(const Twist& v) {
    const auto [velocity, spin] = parts_of(v);
    return {rough_length(velocity), rough_length(spin)};
  }

  Twist velocity_, per_mass_;
  std::array<R, linear == 2 ? 0 : 3> below_;  // the multiples of rows that the elimination took off
  std::optional<Quat<R>> rotation_;
  Size mass_, inertia_;
  std::array<Size, count - linear> moments_{};
};

}  // namespace impulseref::reference
