// A number held as the unevaluated sum of two F, which has about twice F's digits.
//
// Needs arithmetic that rounds each operation to F: no -ffast-math, and no x87 for float or double.
#pragma once

#include <array>
#include <cmath>
#include <concepts>
#include <limits>
#include <type_traits>

namespace impulseref {
namespace detail {

// Where the processor fuses a multiplication with an addition, the compiler may do so unasked, which would
// ruin a product by splitting. There, asking for it outright is both safe and quicker.
#if defined(FP_FAST_FMA) || defined(__FMA__) || defined(__ARM_FEATURE_FMA)
template <class F>
inline constexpr bool has_fma = std::is_same_v<F, double> || std::is_same_v<F, float>;
#else
template <class F>
inline constexpr bool has_fma = false;
#endif

template <class F>
class Arctangent;

}  // namespace detail

template <class F>
struct Compensated {
  F hi{}, lo{};

  Compensated() = default;
  template <class X>
  requires std::convertible_to<X, F> Compensated(const X& x) : hi(static_cast<F>(x)) {}
  Compensated(const F& high, const F& low) : hi(high), lo(low) {}

  // a + b exactly, for |a| >= |b|.
  static Compensated ordered_sum(const F& a, const F& b) {
    const F s = a + b;
    return {s, b - (s - a)};
  }

  // a + b exactly.
  static Compensated sum(const F& a, const F& b) {
    const F s = a + b;
    const F from_b = s - a;
    return {s, (a - (s - from_b)) + (b - from_b)};
  }

  // a b exactly: by one fused operation, or by splitting each into halves whose products do not round.
  static Compensated product(const F& a, const F& b) {
    if constexpr (detail::has_fma<F>) {
      // A plain a * b could be fused into the next sum, which would then not see the p whose error this is.
      const F p = std::fma(a, b, F(0));
      return {p, std::fma(a, b, -p)};
    } else {
      const F p = a * b;
      const Compensated x = halves(a);
      const Compensated y = halves(b);
      return {p, ((x.hi * y.hi - p) + x.hi * y.lo + x.lo * y.hi) + x.lo * y.lo};
    }
  }

  Compensated operator-() const { return {-hi, -lo}; }

  // The error of a sum is small beside |a| + |b|, as if the terms had been rounded. A stable formula needs no
  // more, and the difference of two plain F, such as two coordinates, is exact.
  friend Compensated operator+(const Compensated& a, const Compensated& b) {
    const Compensated s = sum(a.hi, b.hi);
    return ordered_sum(s.hi, s.lo + (a.lo + b.lo));
  }
  friend Compensated operator-(const Compensated& a, const Compensated& b) { return a + -b; }
  friend Compensated operator*(const Compensated& a, const Compensated& b) {
    const Compensated p = product(a.hi, b.hi);
    return ordered_sum(p.hi, p.lo + (a.hi * b.lo + a.lo * b.hi));
  }
  friend Compensated operator/(const Compensated& a, const Compensated& b) {
    const F q = a.hi / b.hi;
    const Compensated back = product(q, b.hi);
    return ordered_sum(q, ((a.hi - back.hi) - back.lo + a.lo - q * b.lo) / b.hi);
  }

  // Formulas are full of halves and doubles, which need no compensation.
  template <std::same_as<int> Int>
  friend Compensated operator*(Int n, const Compensated& a) {
    return is_power_of_two(n) ? Compensated(n * a.hi, n * a.lo) : Compensated(n) * a;
  }
  template <std::same_as<int> Int>
  friend Compensated operator*(const Compensated& a, Int n) {
    return n * a;
  }
  template <std::same_as<int> Int>
  friend Compensated operator/(const Compensated& a, Int n) {
    return is_power_of_two(n) ? Compensated(a.hi / n, a.lo / n) : a / Compensated(n);
  }

  Compensated& operator+=(const Compensated& b) { return *this = *this + b; }
  Compensated& operator-=(const Compensated& b) { return *this = *this - b; }

  // One Newton step from the plain root.
  friend Compensated sqrt(const Compensated& x) {
    using std::sqrt;
    const F root = sqrt(x.hi);
    if (root == 0) return root;
    const Compensated back = product(root, root);
    return ordered_sum(root, ((x.hi - back.hi) - back.lo + x.lo) / (2 * root));
  }

  friend Compensated atan2(const Compensated& y, const Compensated& x) {
    static const detail::Arctangent<F> arctangent;
    return arctangent.angle_of(y, x);
  }

  friend bool operator==(const Compensated& a, const Compensated& b) { return a.hi == b.hi && a.lo == b.lo; }
  friend bool operator<(const Compensated& a, const Compensated& b) {
    // Boost's floats may round a difference the wrong way, so that two pairs of one value differ in `hi`.
    if constexpr (!std::floating_point<F>) return (a - b).hi < 0;
    return a.hi < b.hi || (a.hi == b.hi && a.lo < b.lo);
  }
  friend bool operator>(const Compensated& a, const Compensated& b) { return b < a; }
  friend bool operator<=(const Compensated& a, const Compensated& b) { return a < b || a == b; }
  friend bool operator>=(const Compensated& a, const Compensated& b) { return b <= a; }

 private:
  static constexpr bool is_power_of_two(int n) { return n > 0 && (n & (n - 1)) == 0; }

  static Compensated halves(const F& x) {
    using std::ldexp;
    const F spread = (ldexp(F(1), (std::numeric_limits<F>::digits + 1) / 2) + 1) * x;
    const F high = spread - (spread - x);
    return {high, x - high};
  }
};

namespace detail {

// An angle, as a tabulated one plus a short series in what is left of it.
template <class F>
class Arctangent {
  static_assert(std::numeric_limits<F>::digits <= 53, "the series is too short for a wider scalar");
  using Wide = Compensated<F>;
  static constexpr int steps = 64;
  static constexpr int most_terms = 10;

 public:
  // The tangent of the angle between the slopes (k - 1)/n and k/n is n / (n^2 + k (k - 1)).
  Arctangent() {
    for (int k = 1; k <= steps; ++k)
      angles_[k] = angles_[k - 1] + series(Wide(steps) / (steps * steps + k * (k - 1)), most_terms);
  }

  // The angle of (x, y), from -pi to pi; 0 at the origin.
  Wide angle_of(const Wide& y, const Wide& x) const {
    if (x.hi == 0 && y.hi == 0) return {};
    if (!std::isfinite(x.hi) || !std::isfinite(y.hi)) return std::atan2(y.hi, x.hi);
    const Wide run = x.hi < 0 ? -x : x;
    const Wide rise = y.hi < 0 ? -y : y;
    const Wide& eighth_turn = angles_[steps];
    Wide angle = rise.hi <= run.hi ? in_octant(rise, run) : 2 * eighth_turn - in_octant(run, rise);
    if (x.hi < 0) angle = 4 * eighth_turn - angle;
    return y.hi < 0 ? -angle : angle;
  }

 private:
  // atan(y / x), for 0 <= y <= x and x > 0.
  Wide in_octant(const Wide& y, const Wide& x) const {
    const int k = static_cast<int>(std::lround(y.hi / x.hi * steps));
    const Wide tangent = Wide(k) / steps;
    return angles_[k] + series((y - tangent * x) / (x + tangent * y), 8);
  }

  static std::array<Wide, most_terms> odd_reciprocals() {
    std::array<Wide, most_terms> all;
    for (int i = 0; i < most_terms; ++i) all[i] = Wide(1) / (2 * i + 1);
    return all;
  }

  // z - z^3/3 + z^5/5 - ... Ten terms settle 106 bits for |z| <= 1/64, and eight for half that.
  Wide series(const Wide& z, int terms) const {
    const Wide zz = z * z;
    Wide sum = coefficients_[terms - 1];
    for (int i = terms - 2; i >= 0; --i) sum = coefficients_[i] - zz * sum;
    return z * sum;
  }

  std::array<Wide, most_terms> coefficients_ = odd_reciprocals();
  std::array<Wide, steps + 1> angles_{};  // atan(k / steps)
};

}  // namespace detail
}  // namespace impulseref
