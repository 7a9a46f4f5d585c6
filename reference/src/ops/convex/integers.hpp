// Whole numbers of any length. On a grid that is fine enough to hold every point, no predicate rounds.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "impulseref/vector.hpp"
#include "real_value.hpp"

namespace impulseref::reference::convex {

using Integer = boost::multiprecision::number<boost::multiprecision::gmp_int, boost::multiprecision::et_off>;
using Point = Vec3<Integer>;

inline Real ratio(const Integer& over, const Integer& under) {
  return Real::Value::exactly(Rational(over, under));
}

inline Vec3<Real> ratio(const Point& over, const Integer& under) {
  return {ratio(over.x, under), ratio(over.y, under), ratio(over.z, under)};
}

// x times `unit`, rounded toward 0.
inline Integer on_grid(const Real& x, const Integer& unit) {
  const Rational q = Real::Value::middle(x);
  return numerator(q) * unit / denominator(q);
}

inline Point on_grid(const Vec3<Real>& v, const Integer& unit) {
  return {on_grid(v.x, unit), on_grid(v.y, unit), on_grid(v.z, unit)};
}

// The least unit on whose grid all these lie.
inline Integer unit_for(std::span<const Vec3<Real>> vectors) {
  Integer unit = 1;
  for (const Vec3<Real>& v : vectors) {
    for (std::size_t i = 0; i < 3; ++i) unit = lcm(unit, denominator(Real::Value::middle(v[i])));
  }
  return unit;
}

// A positive multiple of v.
inline Point whole_multiple(const Vec3<Real>& v) { return on_grid(v, unit_for({&v, 1})); }

inline bool is_zero(const Point& p) { return p.x.is_zero() && p.y.is_zero() && p.z.is_zero(); }

inline long bits_of(const Integer& x) { return static_cast<long>(mpz_sizeinbase(x.backend().data(), 2)); }
inline long bits_of(const Point& p) { return std::max({bits_of(p.x), bits_of(p.y), bits_of(p.z)}); }

// |p|, rounded down.
inline Integer norm_of(const Point& p) { return sqrt(dot(p, p)); }

// Any vector that is square to p, and is not 0.
inline Point square_to(const Point& p) { return p.x.is_zero() ? Point{1, 0, 0} : Point{-p.y, p.x, 0}; }

}  // namespace impulseref::reference::convex
