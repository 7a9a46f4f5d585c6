// What a Real holds. Only the few files that include this see Boost and Arb.
#pragma once

#include <boost/multiprecision/gmp.hpp>
#include <boost/multiprecision/mpfr.hpp>
#include <variant>

// After the others, since FLINT defines `ulong` as a macro.
#include <arb.h>
#include <flint/fmpq.h>

#include "impulseref/reference/budget.hpp"
#include "impulseref/reference/real.hpp"

namespace impulseref::reference {

using Rational =
    boost::multiprecision::number<boost::multiprecision::gmp_rational, boost::multiprecision::et_off>;

// An MPFR number of a given precision. Boost's run-time precision is a global, which threads cannot share.
class Float {
 public:
  explicit Float(long bits) { mpfr_init2(data_, bits); }
  ~Float() { mpfr_clear(data_); }
  Float(const Float&) = delete;
  Float& operator=(const Float&) = delete;
  operator mpfr_ptr() { return data_; }
  mpfr_srcptr get() const { return data_; }

 private:
  mpfr_t data_;
};

// One of Arb's balls.
struct Interval {
  arb_t ball;
  Interval() { arb_init(ball); }
  ~Interval() { arb_clear(ball); }
  Interval(const Interval&) = delete;
  Interval& operator=(const Interval&) = delete;
};

struct Real::Value {
  std::variant<Rational, Interval> held;
  std::int64_t bytes = 0;  // that the budget has counted

  explicit Value(Rational q) : held(std::move(q)) {}
  Value() : held(std::in_place_type<Interval>) {}
  ~Value() { Budget::give_back(bytes); }
  Value(const Value&) = delete;
  Value& operator=(const Value&) = delete;

  // Charges the budget for having made it.
  static Real wrap(std::shared_ptr<Value> value);
  static Real exactly(Rational q);
  // Null unless x is of that kind.
  static const Rational* rational(const Real& x);
  static const Interval* interval(const Real& x);
  // The middle of x, rounded to nearest.
  static void round_into(mpfr_ptr out, const Real& x);
  static Rational middle(const Real& x);
};

}  // namespace impulseref::reference
