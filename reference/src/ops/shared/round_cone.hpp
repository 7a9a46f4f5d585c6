// Newton's restitution with Coulomb's round cone. An impulse J changes the contact's velocity u by K J. With
// b = u + e (u.n) n and P the projection on the tangent plane, for a unit n,
//
//   J(l) = -(K + l P)^-1 b
//
// obeys restitution, and leaves the slip -l P J. So the contact sticks if J(0) is in the cone, and slides at
// each l > 0 where J(l) is on it. By Cramer's rule those are roots of a quartic, and all of them are
// isolated.
#pragma once

#include <array>
#include <vector>

#include "ops/shared/impulse.hpp"
#include "roots.hpp"

namespace impulseref::reference {

// K and u, from the balance of momentum under an impulse along each axis.
template <class R>
struct ContactResponse {
  std::array<typename Pair<Vec3, R>::Row, 3> rows;
  Vec3<R> u;
  Mat3<R> k;

  explicit ContactResponse(const Pair<Vec3, R>& pair)
      : rows{pair.row({1, 0, 0}), pair.row({0, 1, 0}), pair.row({0, 0, 1})},
        u{rows[0].speed, rows[1].speed, rows[2].speed} {
    for (std::size_t i = 0; i < 3; ++i) {
      for (std::size_t j = 0; j <= i; ++j) k[i][j] = k[j][i] = pair.bodies.coupling(rows[i], rows[j]);
    }
  }
};

// An approaching contact whose K has an inverse.
template <class R>
class RoundCone {
 public:
  RoundCone(const ContactResponse<R>& contact, const Vec3<R>& n, const R& e, const R& mu)
      : contact_(contact), n_(n), mu_(mu), quartic_(5), determinant_(4) {
    const Mat3<R>& k = contact.k;
    const R nn = dot(n, n);
    const Vec3<R> b = contact.u + (e * dot(contact.u, n) / nn) * n;
    // P is taken n.n times, which only rescales l.
    Mat3<R> p;
    for (std::size_t i = 0; i < 3; ++i) {
      p[i] = -n[i] * n;
      p[i][i] += nn;
    }
    for (std::size_t i = 0; i < 3; ++i) {
      const std::size_t next = (i + 1) % 3, last = (i + 2) % 3;
      const std::array cofactors{cross(k[next], k[last]), cross(k[next], p[last]) + cross(p[next], k[last]),
                                 cross(p[next], p[last])};
      for (std::size_t power = 0; power < 3; ++power) {
        numerator_[power][i] = -dot(cofactors[power], b);
        if (i != 0) continue;
        determinant_[power] += dot(k[0], cofactors[power]);
        determinant_[power + 1] += dot(p[0], cofactors[power]);
      }
    }
    // P has no inverse, and the highest power of the numerator lies along n.
    determinant_.pop_back();
    const std::array tangential{cross(n, numerator_[0]), cross(n, numerator_[1]), Vec3<R>{}};
    for (const Vec3<R>& term : numerator_) normal_.push_back(dot(term, n));
    for (std::size_t i = 0; i < 3; ++i) {
      for (std::size_t j = 0; j < 3; ++j)
        quartic_[i + j] += dot(tangential[i], tangential[j]) - mu * mu * normal_[i] * normal_[j];
    }
  }

  // The solution of this index, in the order of l, or the last. Notes its regime, and how many there are.
  Vec3<R> impulse(std::size_t index, Evaluation<R>& out) const {
    const bool can_stick = out.branches.weigh(quartic_[0]) <= 0 && sign(normal_[0]) > 0;
    auto slides = positive_roots(untraced(quartic_));
    std::erase_if(slides, [&](const auto& l) { return sign(value_at(untraced(normal_), l)) < 0; });
    out.solutions = slides.size() + (can_stick ? 1 : 0);
    if (out.solutions == 0) throw Undecided();
    out.branches.note(2 * slides.size() + (can_stick ? 1 : 0));
    index = std::min(index, out.solutions - 1);
    const bool sticks = can_stick && index == 0;
    out.regime = jams() ? Regime::jamming : sticks ? Regime::sticking : Regime::sliding;
    const R l = sticks ? R() : as_root_of(quartic_, slides[index - (can_stick ? 1 : 0)]);
    return (numerator_[0] + l * (numerator_[1] + l * numerator_[2])) / value_at(determinant_, l);
  }

 private:
  // Whether u.n fails to rise under an impulse on the cone's edge, against the first slip.
  bool jams() const {
    const Vec3<R> kn = contact_.k * n_;
    const R rise = dot(kn, n_);
    const Vec3<R> coupling = cross(n_, kn);
    // Too weak a coupling settles it whatever the slip, which an enclosure cannot tell from 0.
    if (sign(rise * rise - mu_ * mu_ * dot(coupling, coupling)) > 0) return false;
    const Vec3<R> slip = cross(n_, contact_.u);
    const R drag = mu_ * dot(coupling, slip);
    return sign(drag) > 0 && sign(rise * rise * dot(slip, slip) - drag * drag) <= 0;
  }

  const ContactResponse<R>& contact_;
  Vec3<R> n_;
  R mu_;
  std::array<Vec3<R>, 3> numerator_;  // J(l) is this polynomial over the determinant
  Polynomial<R> normal_, quartic_, determinant_;
};

}  // namespace impulseref::reference
