// A certified real number: an exact rational for as long as it can be, then an enclosure.
//
// This header hides Boost, so that code which computes with Real compiles quickly.
#pragma once

#include <algorithm>
#include <limits>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace impulseref::reference {

// An approximate size: of an error, a scale or a value. On ARM Macs and under MSVC it is only a double, so
// nothing that is certified may rest on its digits or its range.
using Magnitude = long double;

// Whether a product of a few doubles can overflow or underflow as a Magnitude.
inline constexpr bool magnitude_is_narrow = std::numeric_limits<Magnitude>::max_exponent < 16384;

// What a short computation in Magnitude may be off by, relatively. No system goes below the x87's, so that
// those with more digits give the same verdicts.
inline constexpr Magnitude magnitude_noise =
    std::max(0x1p-58L, 32 * std::numeric_limits<Magnitude>::epsilon());

// Thrown where an enclosure is too wide to settle a sign.
struct Undecided : std::runtime_error {
  Undecided() : std::runtime_error("no enclosure could decide a branch of this case") {}
};

class Real {
 public:
  Real() = default;
  Real(int value);
  // Exact. Throws std::domain_error unless the value is finite.
  explicit Real(float value) : Real(static_cast<double>(value)) {}
  explicit Real(double value);
  explicit Real(long double value);

  // The exact value of a decimal ("-1.25e-3"), a hex float ("0x1.8p3") or a fraction ("22/7"); none if the
  // text is none of these, or its exponent is beyond 100,000.
  static std::optional<Real> parse(std::string_view text);
  static Real pi();
  // 2^exponent.
  static Real power_of_two(long exponent);

  friend Real operator+(const Real& a, const Real& b);
  friend Real operator-(const Real& a, const Real& b);
  friend Real operator*(const Real& a, const Real& b);
  // Throws std::domain_error if b is 0, and Undecided if it may be.
  friend Real operator/(const Real& a, const Real& b);
  Real operator-() const;
  Real& operator+=(const Real& b) { return *this = *this + b; }
  Real& operator-=(const Real& b) { return *this = *this - b; }
  Real& operator*=(const Real& b) { return *this = *this * b; }
  Real& operator/=(const Real& b) { return *this = *this / b; }

  // Exact where the root is rational.
  friend Real sqrt(const Real& x);
  friend Real atan2(const Real& y, const Real& x);
  // Never throws: an enclosure around 0 stays one.
  friend Real abs(const Real& x);

  // -1, 0 or 1. This and the comparisons throw Undecided sooner than guess.
  friend int sign(const Real& x);
  friend bool operator==(const Real& a, const Real& b) { return sign(a - b) == 0; }
  friend bool operator<(const Real& a, const Real& b) { return sign(a - b) < 0; }
  friend bool operator>(const Real& a, const Real& b) { return sign(a - b) > 0; }
  friend bool operator<=(const Real& a, const Real& b) { return sign(a - b) <= 0; }
  friend bool operator>=(const Real& a, const Real& b) { return sign(a - b) >= 0; }

  bool is_exact() const;
  // Exactly 0, and known to be.
  friend bool is_zero(const Real& x) { return x.value_ == nullptr; }
  // The nearest long double to the value, or to the middle of its enclosure.
  friend Magnitude approx(const Real& x);
  // Half the enclosure's width, rounded up; 0 if exact.
  Magnitude radius() const;
  // These three hold at any size, where approx() and radius() may overflow or underflow.
  Real exact_radius() const;
  friend bool may_be_zero(const Real& x);
  // Of the middle's absolute value, to about a double's digits; minus infinity for 0.
  friend double log2_size(const Real& x);
  // The nearest double to the value, or to the middle of its enclosure.
  double to_double() const;
  // The value, if it is exactly a normal double or 0.
  std::optional<double> as_double() const;
  // The middle of the enclosure, exactly; rounded to nearest if `bits` is given.
  Real middle(int bits = 0) const;
  // An enclosure of both.
  friend Real hull(const Real& a, const Real& b);

  // The middle, correctly rounded to `digits` significant digits, without trailing zeros: "1.5", "2e-30".
  std::string decimal(int digits) const;
  // The middle as "p/q" or "p", which Boost's rationals read.
  std::string fraction() const;

  struct Value;

 private:
  explicit Real(std::shared_ptr<const Value> value) : value_(std::move(value)) {}
  std::shared_ptr<const Value> value_;  // null for 0
};

}  // namespace impulseref::reference
