// The cheap tier's number: the sum of two doubles, and a rigorous bound on its distance from the true value.
//
// It has about 100 bits. Sums and products of doubles keep a radius of 0, so it also decides most exact ties,
// such as those of a box that lies flat. Past a double's range it gives up, and exact arithmetic takes over.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <concepts>
#include <cstdint>

#include "impulseref/compensated.hpp"
#include "impulseref/reference/ball.hpp"

namespace impulseref::reference {

class Quick {
  using Two = Compensated<double>;

 public:
  // The most that one operation changes a result, relatively: 64 times the square of a double's rounding.
  static constexpr double rounding = 0x1p-100;

  Quick() = default;
  Quick(int value) : hi_(value) {}
  explicit Quick(double value) : hi_(value) {}
  explicit Quick(const Real& x);
  // Every number within `radius` of this one.
  Quick widened(double radius) const { return {{hi_, lo_}, (rad_ + radius) * outward}; }

  static Quick pi() { return {{0x1.921fb54442d18p+1, 0x1.1a62633145c07p-53}, rounding}; }

  // Throws Undecided unless the radius is 0.
  Real exact() const;
  Quick middle() const { return {{hi_, lo_}, 0}; }
  double leading() const { return hi_; }
  double trailing() const { return lo_; }
  // A bound on the distance from leading().
  double spread() const { return looseness() * outward; }
  Magnitude radius() const { return rad_; }
  Ball ball() const {
    if (lo_ == 0) return {hi_, rad_};
    return {approx(*this), (rad_ + std::abs(hi_) * static_cast<double>(Ball::rounding)) * outward + tiny};
  }

  Quick operator-() const { return {{-hi_, -lo_}, rad_}; }

  // Only the sums of the low parts round, and not at all if those cancel. Where the high parts cancel, what
  // is left of them is still a multiple of the rest's last place, which is all that an ordered sum needs.
  [[gnu::always_inline]] friend Quick operator+(const Quick& a, const Quick& b) {
    const Two high = Two::sum(a.hi_, b.hi_);
    const double low = a.lo_ + b.lo_;
    const double lost = std::min(2 * std::abs(low), rounding * (std::abs(a.hi_) + std::abs(b.hi_)));
    return {Two::ordered_sum(high.hi, high.lo + low), (a.rad_ + b.rad_ + lost) * outward};
  }
  [[gnu::always_inline]] friend Quick operator-(const Quick& a, const Quick& b) { return a + -b; }

  [[gnu::always_inline]] friend Quick operator*(const Quick& a, const Quick& b) {
    const Two p = Two::product(a.hi_, b.hi_);
    if (std::abs(p.hi) > small) {
      if (a.looseness() + b.looseness() == 0) return {p, 0};
    } else if (is_zero(a) || is_zero(b)) {
      return {};
    }
    const double carried = std::abs(a.hi_) * b.rad_ + a.rad_ * (std::abs(b.hi_) + b.rad_);
    return rounded(Two::ordered_sum(p.hi, p.lo + (a.hi_ * b.lo_ + a.lo_ * b.hi_)), carried);
  }

  friend Quick operator/(const Quick& a, const Quick& b) {
    const double least = std::abs(b.hi_) / outward - b.rad_;
    if (!(least > 0)) throw Undecided();
    if (is_zero(a)) return {};
    const double q = a.hi_ / b.hi_;
    const Two back = Two::product(q, b.hi_);
    const double rest = (a.hi_ - back.hi) - back.lo;
    if (rest == 0 && b.spread() + a.rad_ == 0 && std::min(std::abs(q), std::abs(a.hi_)) > small) {
      if (a.lo_ == 0) return Quick(q);
      if (is_power_of_two(b.hi_) && std::abs(a.lo_ / b.hi_) > small) return {{q, a.lo_ / b.hi_}, 0};
    }
    // What underflow loses above the line, a small divisor magnifies.
    const double carried = (a.rad_ + tiny + (std::abs(q) + tiny) * b.rad_) / least;
    return rounded(Two::ordered_sum(q, (rest + a.lo_ - q * b.lo_) / b.hi_), carried);
  }

  // Formulas are full of halves.
  template <std::same_as<int> Int>
  [[gnu::always_inline]] friend Quick operator/(const Quick& a, Int n) {
    if (n <= 0 || (n & (n - 1)) != 0) return a / Quick(n);
    const double share = 1.0 / n;
    const Quick part({share * a.hi_, share * a.lo_}, share * a.rad_);
    return n * part.hi_ == a.hi_ && n * part.lo_ == a.lo_ && n * part.rad_ == a.rad_ ? part : a / Quick(n);
  }

  [[gnu::always_inline]] Quick& operator+=(const Quick& b) { return *this = *this + b; }
  [[gnu::always_inline]] Quick& operator-=(const Quick& b) { return *this = *this - b; }

  friend Quick sqrt(const Quick& x) {
    if (is_zero(x)) return x;
    if (!(x.hi_ > small) || sign(x) < 0) throw Undecided();
    const double root = std::sqrt(x.hi_);
    const Two back = Two::product(root, root);
    const double rest = (x.hi_ - back.hi) - back.lo;
    if (rest == 0 && x.spread() == 0) return Quick(root);
    return rounded(Two::ordered_sum(root, (rest + x.lo_) / (2 * root)), x.rad_ / root);
  }

  // To about 70 bits.
  friend Quick atan2(const Quick& y, const Quick& x);

  // Overflow leaves a NaN, whose sign is undecided.
  friend int sign(const Quick& x) {
    if (std::abs(x.hi_) > x.rad_ * outward) return x.hi_ > 0 ? 1 : -1;
    if (is_zero(x)) return 0;
    throw Undecided();
  }
  friend bool is_zero(const Quick& x) { return std::abs(x.hi_) + x.rad_ == 0; }
  friend Magnitude approx(const Quick& x) { return Magnitude{x.hi_} + x.lo_; }
  friend double rough(const Quick& x) { return x.hi_; }

 private:
  // Covers the rounding of a radius, and the low parts that it leaves out.
  static constexpr double outward = 1 + 0x1p-48;
  // Above `small` no error term underflows. Below it, less than `tiny` is lost.
  static constexpr double small = 0x1p-800, tiny = 0x1p-900;

  Quick(const Two& value, double radius) : hi_(value.hi), lo_(value.lo), rad_(radius) {}

  double looseness() const { return std::abs(lo_) + rad_; }

  static Quick rounded(const Two& value, double carried) {
    return {value, (carried + rounding * std::abs(value.hi) + tiny) * outward};
  }
  static bool is_power_of_two(double x) { return std::bit_cast<std::uint64_t>(x) << 12U == 0; }

  double hi_ = 0, lo_ = 0, rad_ = 0;  // lo_ is at most half a ULP of hi_
};

}  // namespace impulseref::reference
