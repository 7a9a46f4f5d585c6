// The positive roots of a polynomial. Descartes' rule of signs settles none or one; otherwise Sturm's chain
// isolates them, which is exact for rational coefficients. Newton's method then narrows each within a bracket
// whose ends have proven signs.
#pragma once

#include <cmath>
#include <vector>

#include "effort.hpp"
#include "traced.hpp"

namespace impulseref::reference {

// The constant term first.
template <class R>
using Polynomial = std::vector<R>;

template <class R>
R value_at(const Polynomial<R>& p, const R& x) {
  R value;
  for (std::size_t i = p.size(); i-- > 0;) value = value * x + p[i];
  return value;
}

template <class R>
Polynomial<R> derivative(const Polynomial<R>& p) {
  Polynomial<R> slope;
  for (std::size_t i = 1; i < p.size(); ++i) slope.push_back(static_cast<int>(i) * p[i]);
  return slope;
}

namespace roots {

// What the search needs of a number type.
template <class V>
struct Arithmetic;

template <>
struct Arithmetic<Quick> {
  static Quick exactly(Magnitude x) { return Quick(static_cast<double>(x)); }
  static Quick halfway(const Quick& a, const Quick& b) { return ((a + b) / 2).middle(); }
  static Quick point_near(const Quick& x) { return x.middle(); }
  // Its last bits would cost many steps, and no verdict of the cheap tier needs them.
  static Quick epsilon() { return Quick(0x1p-84); }
  static Quick between(const Quick& low, const Quick& high) {
    return low + (high - low) * Quick(0.5).widened(0.5);
  }
};

template <>
struct Arithmetic<Real> {
  static Real exactly(Magnitude x) { return Real(x); }
  static Real halfway(const Real& a, const Real& b) { return (a + b) / 2; }
  static Real point_near(const Real& x) { return x.middle(static_cast<int>(current_effort().bits)); }
  static Real epsilon() { return Real::power_of_two(-current_effort().bits); }
  static Real between(const Real& low, const Real& high) { return hull(low, high); }
};

// The sign where an enclosure proves it, and else 0.
template <class V>
int proven_sign(const V& x) {
  return std::abs(approx(x)) > 2 * x.radius() ? (approx(x) > 0 ? 1 : -1) : 0;
}

template <class V>
int sign_changes(const std::vector<V>& numbers) {
  int changes = 0, last = 0;
  for (const V& x : numbers) {
    const int s = sign(x);
    changes += s * last < 0 ? 1 : 0;
    last = s == 0 ? last : s;
  }
  return changes;
}

// Returns the quotient, and leaves the remainder in p.
template <class V>
Polynomial<V> divide(Polynomial<V>& p, const Polynomial<V>& divisor) {
  Polynomial<V> quotient(p.size() + 1 - divisor.size());
  for (std::size_t i = quotient.size(); i-- > 0; p.pop_back()) {
    quotient[i] = p.back() / divisor.back();
    for (std::size_t k = 0; k + 1 < divisor.size(); ++k) p[i + k] -= quotient[i] * divisor[k];
  }
  while (!p.empty() && sign(p.back()) == 0) p.pop_back();
  return quotient;
}

// It starts with a polynomial that has p's roots, each once.
template <class V>
std::vector<Polynomial<V>> sturm_chain(Polynomial<V> p) {
  std::vector<Polynomial<V>> chain{p, derivative(p)};
  while (chain.back().size() > 1) {
    Polynomial<V> rest = chain[chain.size() - 2];
    divide(rest, chain.back());
    if (rest.empty()) return sturm_chain(divide(p, chain.back()));
    for (V& c : rest) c = -c;
    chain.push_back(std::move(rest));
  }
  return chain;
}

// A power of two above every root: twice Fujiwara's bound, which leaves room for its rounding.
template <class V>
V bound_on_roots(const Polynomial<V>& p) {
  Magnitude most = 0;
  for (std::size_t i = 0; i + 1 < p.size(); ++i) {
    const V ratio = p[i] / p.back();
    const Magnitude size = std::abs(approx(ratio)) + ratio.radius();
    if (!std::isfinite(size)) throw Undecided();
    if (size == 0) continue;
    const double power = std::floor(std::ilogb(size) / static_cast<double>(p.size() - 1 - i));
    most = std::max(most, std::ldexp(8.0L, static_cast<int>(power)));
  }
  if (most == 0) throw Undecided();
  return Arithmetic<V>::exactly(most);
}

// Where to start: the root as doubles find it, by the same steps. Nothing rests on it.
template <class V>
V guess(const Polynomial<V>& p, const V& low, const V& high, int sign_above) {
  constexpr int most_steps = 80;
  auto below = static_cast<double>(approx(low)), above = static_cast<double>(approx(high));
  std::vector<double> rough;
  rough.reserve(p.size());
  for (const V& c : p) rough.push_back(static_cast<double>(approx(c)));
  double x = below + (above - below) / 16;
  for (int step = 0; step < most_steps; ++step) {
    double value = 0, rate = 0;
    for (std::size_t i = rough.size(); i-- > 0; value = value * x + rough[i]) rate = rate * x + value;
    if (!std::isfinite(value + rate + x)) break;
    if (std::abs(value) <= 0x1p-48 * std::abs(rate * x)) return V(x);
    (sign_above * value > 0 ? above : below) = x;
    x -= value / rate;
    if (!(below < x && x < above)) x = (below + above) / 2;
  }
  return (low + high) / 2;
}

// The only root above `low` and up to `high`, which is a simple one.
template <class V>
V narrow(const Polynomial<V>& p, V low, V high) {
  using A = Arithmetic<V>;
  const int sign_above = sign(value_at(p, high));
  if (sign_above == 0) return high;
  // Long rationals would only slow the steps.
  const ScopedEffort enclosures({current_effort().bits, 0});
  const Polynomial<V> slope = derivative(p);
  const auto is_inside = [&](const V& x) { return proven_sign(x - low) > 0 && proven_sign(high - x) > 0; };
  V x = A::point_near(guess(p, low, high, sign_above));
  if (!is_inside(x)) x = A::point_near((low + high) / 2);
  for (Magnitude last_step = approx(high - low); is_inside(x);) {
    const V value = value_at(p, x), rate = value_at(slope, x);
    const int side = sign_above * proven_sign(value);
    if (side == 0) break;
    (side > 0 ? high : low) = x;
    V next = proven_sign(rate) != 0 ? A::point_near(x - value / rate) : -x;
    if (proven_sign(next - x) == 0 || std::abs(approx(next - x)) < approx(A::epsilon() * x)) break;
    if (!is_inside(next) || std::abs(approx(next - x)) > last_step / 2)
      next = A::point_near((low + high) / 2);
    last_step = std::abs(approx(next - x));
    x = next;
  }
  // The steps may all have come from one side, and the last is too near the root to show its own.
  for (const int side : {-1, 1}) {
    for (V reach = 4 * side * A::epsilon() * x;; reach = 4 * reach) {
      const V end = A::point_near(x + reach);
      if (!is_inside(end)) break;
      if (sign_above * proven_sign(value_at(p, end)) == side) (side > 0 ? high : low) = end;
    }
  }
  return A::between(low, high);
}

template <class V>
void isolate(const std::vector<Polynomial<V>>& chain, const V& low, const V& high, std::vector<V>& found) {
  const auto changes_at = [&](const V& x) {
    std::vector<V> values;
    values.reserve(chain.size());
    for (const Polynomial<V>& p : chain) values.push_back(value_at(p, x));
    return sign_changes(values);
  };
  const int count = changes_at(low) - changes_at(high);
  if (count == 1) found.push_back(narrow(chain.front(), low, high));
  if (count <= 1) return;
  const V middle = Arithmetic<V>::halfway(low, high);
  isolate(chain, low, middle, found);
  isolate(chain, middle, high, found);
}

}  // namespace roots

// In rising order, each once. The last coefficient must not be 0. V is Quick or Real.
template <class V>
std::vector<V> positive_roots(const Polynomial<V>& p) {
  const int most = roots::sign_changes(p);
  std::vector<V> found;
  if (most == 1) found.push_back(roots::narrow(p, V(), roots::bound_on_roots(p)));
  if (most > 1) roots::isolate(roots::sturm_chain(p), V(), roots::bound_on_roots(p), found);
  return found;
}

template <class R>
auto untraced(const Polynomial<R>& p) {
  Polynomial<Untraced<R>> values;
  values.reserve(p.size());
  for (const R& c : p) values.push_back(untraced(c));
  return values;
}

// A root of p's values, as a number that moves with p's coefficients: as one step of Newton's method does.
template <class V>
V as_root_of(const Polynomial<V>& /*p*/, const V& root) {
  return root;
}
template <class V>
Traced<V> as_root_of(const Polynomial<Traced<V>>& p, const V& root) {
  const V slope = value_at(derivative(untraced(p)), root);
  // A double root has no derivative. Its neighbours have two roots or none, which is a branch.
  if (sign(slope) == 0) return Traced<V>(root);
  return Traced<V>(root, (-value_at(p, Traced<V>(root)) / Traced<V>(slope)).node);
}

}  // namespace impulseref::reference
