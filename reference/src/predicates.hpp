// Signs of determinants of doubles, where their rounding leaves no doubt of them.
#pragma once

#include <cmath>
#include <cstddef>

#include "impulseref/vector.hpp"

namespace impulseref::reference {

// A sum of products in doubles, and the sum of those products' sizes.
struct Determinant {
  double value = 0, size = 0;

  Determinant& operator+=(const Determinant& other) {
    value += other.value;
    size += other.size;
    return *this;
  }

  // 0 if it is in doubt. Each product has been through at most this many roundings, its factors' included.
  int sure_sign(double roundings) const {
    const double doubt = 0x1p-52 * roundings * size + 0x1p-600;
    return value > doubt ? 1 : value < -doubt ? -1 : 0;
  }
};

// It adds 2 roundings.
inline Determinant determinant(const Vec2<double>& u, const Vec2<double>& v) {
  return {cross(u, v), std::abs(u.x * v.y) + std::abs(u.y * v.x)};
}

// It adds 5 roundings. The last term allows for a part that underflows.
inline Determinant determinant(const Vec3<double>& u, const Vec3<double>& v, const Vec3<double>& w) {
  Determinant sum;
  for (std::size_t i = 0; i < 3; ++i) {
    const std::size_t k = (i + 1) % 3, m = (i + 2) % 3;
    const Determinant part = determinant({v[k], v[m]}, {w[k], w[m]});
    sum += {u[i] * part.value, std::abs(u[i]) * (part.size + 0x1p-600)};
  }
  return sum;
}

// 1 if the way through three points turns left, and -1 if right; 0 if that is in doubt. The errors of their
// coordinates add up to at most `spread`.
inline int sure_turn(const Vec2<double>& p, const Vec2<double>& q, const Vec2<double>& r, double spread = 0) {
  const Vec2<double> u = q - p, v = r - q;
  const Determinant turn = determinant(u, v);
  const double moved = spread * (std::abs(u.x) + std::abs(u.y) + std::abs(v.x) + std::abs(v.y) + spread);
  return std::abs(turn.value) > 4 * moved ? turn.sure_sign(8) : 0;
}

}  // namespace impulseref::reference
