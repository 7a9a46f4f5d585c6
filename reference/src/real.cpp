// Real's arithmetic: GMP's rationals, and Arb's balls once a number is not rational or too long.
#include <algorithm>
#include <cmath>
#include <limits>

#include "effort.hpp"
#include "real_value.hpp"
#include "series.hpp"

namespace impulseref::reference {
namespace {

using Value = Real::Value;
using Limits = std::numeric_limits<Magnitude>;

// Arb keeps constants and spare limbs for each thread.
struct ArbCaches {
  ~ArbCaches() { flint_cleanup(); }
};

// The enclosure that `compute` writes, given the bits to use.
template <class Compute>
Real enclosure(Compute compute) {
  thread_local const ArbCaches caches;
  auto value = std::make_shared<Value>();
  arb_ptr out = std::get<Interval>(value->held).ball;
  compute(out, current_effort().bits);
  if (arb_is_finite(out) == 0) throw Undecided();
  return arb_is_zero(out) != 0 ? Real() : Value::wrap(std::move(value));
}

Real as_enclosure(const Real& x) {
  if (Value::interval(x) != nullptr) return x;
  return enclosure([&](arb_ptr out, long bits) {
    fmpq_t q;
    fmpq_init_set_readonly(q, Value::rational(x)->backend().data());
    arb_set_fmpq(out, q, bits);
    fmpq_clear_readonly(q);
  });
}

// Of what as_enclosure() gives.
arb_srcptr ball_of(const Real& x) {
  static const Interval zero;
  return is_zero(x) ? zero.ball : Value::interval(x)->ball;
}

Real from_rational(Rational q) {
  const mpq_srcptr raw = q.backend().data();
  const bool is_long = mpz_size(mpq_numref(raw)) + mpz_size(mpq_denref(raw)) > current_effort().exact_limbs;
  Real exact = Value::exactly(std::move(q));
  return is_long ? as_enclosure(exact) : exact;
}

Real enclose(void (*operation)(arb_ptr, arb_srcptr, arb_srcptr, slong), const Real& a, const Real& b) {
  const Real left = as_enclosure(a), right = as_enclosure(b);
  return enclosure([&](arb_ptr out, long bits) { operation(out, ball_of(left), ball_of(right), bits); });
}

}  // namespace

// A rational is reduced by a greatest common divisor, which costs far more than a product of its length.
Real Value::wrap(std::shared_ptr<Value> value) {
  const auto* q = std::get_if<Rational>(&value->held);
  const auto words = [](mpz_srcptr z) { return static_cast<std::int64_t>(mpz_sizeinbase(z, 2) / 64); };
  const std::int64_t length =
      q != nullptr ? words(mpq_numref(q->backend().data())) + words(mpq_denref(q->backend().data()))
                   : arb_bits(std::get<Interval>(value->held).ball) / 64;
  Budget::take(value->bytes = 160 + 8 * length);
  Budget::spend(150 + length * (q != nullptr ? 150 + std::min<std::int64_t>(length, 4000) : 10 + length / 2));
  return Real(std::move(value));
}

Real Value::exactly(Rational q) { return q.is_zero() ? Real() : wrap(std::make_shared<Value>(std::move(q))); }

const Rational* Value::rational(const Real& x) {
  static const Rational zero;
  return x.value_ ? std::get_if<Rational>(&x.value_->held) : &zero;
}

const Interval* Value::interval(const Real& x) {
  return x.value_ ? std::get_if<Interval>(&x.value_->held) : nullptr;
}

void Value::round_into(mpfr_ptr out, const Real& x) {
  if (const Rational* q = rational(x)) {
    mpfr_set_q(out, q->backend().data(), MPFR_RNDN);
  } else {
    arf_get_mpfr(out, arb_midref(interval(x)->ball), MPFR_RNDN);
  }
}

Rational Value::middle(const Real& x) {
  if (const Rational* q = rational(x)) return *q;
  Float exact(std::max(2L, static_cast<long>(arb_bits(interval(x)->ball))));
  round_into(exact, x);
  Rational q;
  mpfr_get_q(q.backend().data(), exact.get());
  return q;
}

Real::Real(int value) : Real(static_cast<double>(value)) {}

Real::Real(double value) {
  if (!std::isfinite(value)) throw std::domain_error("a Real must be finite");
  Rational q;
  mpq_set_d(q.backend().data(), value);
  *this = Value::exactly(std::move(q));
}

Real::Real(long double value) {
  if (!std::isfinite(value)) throw std::domain_error("a Real must be finite");
  Float exact(Limits::digits);
  mpfr_set_ld(exact, value, MPFR_RNDN);
  Rational q;
  mpfr_get_q(q.backend().data(), exact.get());
  *this = Value::exactly(std::move(q));
}

Real Real::pi() { return enclosure(arb_const_pi); }

Real Real::power_of_two(long exponent) {
  Rational q(1);
  (exponent < 0 ? mpq_div_2exp : mpq_mul_2exp)(q.backend().data(), q.backend().data(), std::labs(exponent));
  return Value::exactly(std::move(q));
}

Real operator+(const Real& a, const Real& b) {
  if (is_zero(a)) return b;
  if (is_zero(b)) return a;
  if (a.is_exact() && b.is_exact()) return from_rational(*Value::rational(a) + *Value::rational(b));
  return enclose(arb_add, a, b);
}

Real operator-(const Real& a, const Real& b) {
  if (is_zero(b)) return a;
  if (a.value_ == b.value_) return {};
  if (a.is_exact() && b.is_exact()) return from_rational(*Value::rational(a) - *Value::rational(b));
  return enclose(arb_sub, a, b);
}

Real Real::operator-() const { return Real() - *this; }

Real operator*(const Real& a, const Real& b) {
  if (is_zero(a) || is_zero(b)) return {};
  if (a.is_exact() && b.is_exact()) return from_rational(*Value::rational(a) * *Value::rational(b));
  return enclose(arb_mul, a, b);
}

Real operator/(const Real& a, const Real& b) {
  if (is_zero(b)) throw std::domain_error("division by zero");
  if (a.is_exact() && b.is_exact()) return from_rational(*Value::rational(a) / *Value::rational(b));
  const Real quotient = enclose(arb_div, a, b);
  return is_zero(a) ? a : quotient;
}

Real sqrt(const Real& x) {
  if (const Rational* q = Value::rational(x)) {
    if (q->sign() < 0) throw std::domain_error("square root of a negative number");
    const mpq_srcptr raw = q->backend().data();
    if (mpz_perfect_square_p(mpq_numref(raw)) != 0 && mpz_perfect_square_p(mpq_denref(raw)) != 0) {
      Rational root;
      mpz_sqrt(mpq_numref(root.backend().data()), mpq_numref(raw));
      mpz_sqrt(mpq_denref(root.backend().data()), mpq_denref(raw));
      return Value::exactly(std::move(root));
    }
  }
  const Real held = as_enclosure(x);
  arb_srcptr v = ball_of(held);
  if (arb_is_negative(v) != 0) throw std::domain_error("square root of a negative number");
  return enclosure([&](arb_ptr out, long bits) { arb_sqrtpos(out, v, bits); });
}

Real atan2(const Real& y, const Real& x) {
  // The angle jumps across the negative x axis, so there y's sign must be known.
  if (approx(x) <= x.radius() && sign(y) == 0) return sign(x) < 0 ? Real::pi() : Real();
  if (is_zero(y)) return {};
  return enclose(arb_atan2, y, x);
}

Real abs(const Real& x) {
  const Interval* v = Value::interval(x);
  if (v == nullptr) return sign(x) < 0 ? -x : x;
  return enclosure([&](arb_ptr out, long) { arb_abs(out, v->ball); });
}

int sign(const Real& x) {
  const Interval* v = Value::interval(x);
  if (v == nullptr) return Value::rational(x)->sign();
  if (arb_contains_zero(v->ball) == 0) return arf_sgn(arb_midref(v->ball));
  if (current_effort().presume_zero) return 0;
  if (Suppositions* suppositions = current_effort().suppositions) return suppositions->next();
  throw Undecided();
}

bool Real::is_exact() const { return Value::rational(*this) != nullptr; }

std::optional<double> Real::as_double() const {
  using Double = std::numeric_limits<double>;
  if (is_zero(*this)) return 0;
  const Rational* q = Value::rational(*this);
  if (q == nullptr) return std::nullopt;
  const mpz_srcptr over = mpq_numref(q->backend().data()), under = mpq_denref(q->backend().data());
  const auto bits = static_cast<long>(mpz_sizeinbase(over, 2)),
             places = static_cast<long>(mpz_scan1(under, 0));
  if (bits - static_cast<long>(mpz_scan1(over, 0)) > Double::digits || bits > Double::max_exponent ||
      static_cast<long>(mpz_sizeinbase(under, 2)) != places + 1 || bits - places < Double::min_exponent)
    return std::nullopt;
  return std::ldexp(mpz_get_d(over), static_cast<int>(-places));
}

Magnitude approx(const Real& x) {
  if (const std::optional<double> plain = x.as_double()) return *plain;
  thread_local Float nearest(Limits::digits);
  Value::round_into(nearest, x);
  return mpfr_get_ld(nearest.get(), MPFR_RNDN);
}

Magnitude Real::radius() const {
  if (is_exact()) return 0;
  mag_srcptr rad = arb_radref(Value::interval(*this)->ball);
  const long exponent = std::clamp<long>(MAG_EXP(rad) - MAG_BITS, Limits::min_exponent, Limits::max_exponent);
  return std::ldexp(static_cast<Magnitude>(MAG_MAN(rad)), static_cast<int>(exponent));
}

Real Real::exact_radius() const {
  if (is_exact()) return {};
  mag_srcptr rad = arb_radref(Value::interval(*this)->ball);
  return Value::exactly(*Value::rational(power_of_two(static_cast<long>(MAG_EXP(rad) - MAG_BITS))) *
                        MAG_MAN(rad));
}

bool may_be_zero(const Real& x) {
  const Interval* v = Value::interval(x);
  return v == nullptr ? is_zero(x) : arb_contains_zero(v->ball) != 0;
}

double log2_size(const Real& x) {
  thread_local Float nearest(std::numeric_limits<double>::digits);
  Value::round_into(nearest, x);
  long exponent = 0;
  const double fraction = mpfr_get_d_2exp(&exponent, nearest.get(), MPFR_RNDN);
  return std::log2(std::abs(fraction)) + static_cast<double>(exponent);
}

double Real::to_double() const {
  // Rounding to odd first keeps the second rounding correct, for subnormal results too.
  const Rational q = Value::middle(*this);
  Float odd(64);
  if (mpfr_set_q(odd, q.backend().data(), MPFR_RNDZ) != 0 && mpfr_min_prec(odd.get()) < 64) {
    (q.sign() < 0 ? mpfr_nextbelow : mpfr_nextabove)(odd);
  }
  return mpfr_get_d(odd.get(), MPFR_RNDN);
}

Real Real::middle(int bits) const {
  if (bits == 0) return is_exact() ? *this : Value::exactly(Value::middle(*this));
  Float rounded(bits);
  Value::round_into(rounded, *this);
  Rational q;
  mpfr_get_q(q.backend().data(), rounded.get());
  return Value::exactly(std::move(q));
}

Real hull(const Real& a, const Real& b) {
  const Real difference = a - b;
  if (is_zero(difference)) return a;
  return enclose(arb_union, a, b);
}

Vec2<Real> cos_sin(const Real& angle) {
  if (is_zero(angle)) return {1, 0};
  const Real held = as_enclosure(angle);
  return {enclosure([&](arb_ptr out, long bits) { arb_cos(out, ball_of(held), bits); }),
          enclosure([&](arb_ptr out, long bits) { arb_sin(out, ball_of(held), bits); })};
}

// Term k + 1 of each series follows from the convolutions of the terms up to k.
std::vector<std::vector<Real>> taylor_series(const std::vector<Product>& system,
                                             const std::vector<Real>& start, std::size_t terms) {
  static_assert(sizeof(Interval) == sizeof(arb_struct), "arb_dot strides over an array of them");
  const long bits = current_effort().bits;
  std::vector<Interval> series(start.size() * terms);
  const auto term = [&](std::size_t i, std::size_t k) -> arb_ptr { return series[i * terms + k].ball; };
  for (std::size_t i = 0; i < start.size(); ++i) arb_set(term(i, 0), ball_of(as_enclosure(start[i])));
  std::vector<Real> factors;
  factors.reserve(system.size());
  for (const Product& product : system) factors.push_back(as_enclosure(product.factor));
  Interval sum;
  for (std::size_t k = 0; k + 1 < terms; ++k) {
    for (std::size_t p = 0; p < system.size(); ++p) {
      const Product& product = system[p];
      arb_dot(sum.ball, nullptr, 0, term(product.i, 0), 1, term(product.j, k), -1, static_cast<long>(k + 1),
              bits);
      arb_addmul(term(product.target, k + 1), sum.ball, ball_of(factors[p]), bits);
    }
    for (std::size_t i = 0; i < start.size(); ++i) arb_div_ui(term(i, k + 1), term(i, k + 1), k + 1, bits);
  }
  std::vector<std::vector<Real>> all(start.size());
  for (std::size_t i = 0; i < start.size(); ++i) {
    for (std::size_t k = 0; k < terms; ++k)
      all[i].push_back(enclosure([&](arb_ptr out, long) { arb_swap(out, term(i, k)); }));
  }
  return all;
}

}  // namespace impulseref::reference
