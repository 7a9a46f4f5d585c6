// A floating-point number of the current effort's bits, with no bound on its error.
#pragma once

#include "effort.hpp"
#include "real_value.hpp"

namespace impulseref::reference::pile {

class Floating {
 public:
  Floating(double x = 0) {
    mpfr_init2(data_, current_effort().bits);
    mpfr_set_d(data_, x, MPFR_RNDN);
  }
  explicit Floating(const Real& x) : Floating() { Real::Value::round_into(data_, x); }
  Floating(const Floating& other) {
    mpfr_init2(data_, mpfr_get_prec(other.data_));
    *this = other;
  }
  Floating& operator=(const Floating& other) {
    if (this != &other) mpfr_set(data_, other.data_, MPFR_RNDN);
    return *this;
  }
  ~Floating() { mpfr_clear(data_); }

  Floating& operator+=(const Floating& x) { return apply(mpfr_add, x); }
  Floating& operator-=(const Floating& x) { return apply(mpfr_sub, x); }
  Floating& operator*=(const Floating& x) { return apply(mpfr_mul, x); }
  Floating& operator/=(const Floating& x) { return apply(mpfr_div, x); }
  friend Floating operator+(Floating x, const Floating& y) { return x += y; }
  friend Floating operator-(Floating x, const Floating& y) { return x -= y; }
  friend Floating operator*(Floating x, const Floating& y) { return x *= y; }
  friend Floating operator/(Floating x, const Floating& y) { return x /= y; }
  friend bool operator<(const Floating& x, const Floating& y) { return mpfr_less_p(x.data_, y.data_) != 0; }

  // Takes off x y. `scratch` spares the inner loops an allocation.
  void subtract(const Floating& x, const Floating& y, Floating& scratch) {
    mpfr_mul(scratch.data_, x.data_, y.data_, MPFR_RNDN);
    *this -= scratch;
  }

  friend Floating sqrt(Floating x) {
    mpfr_sqrt(x.data_, x.data_, MPFR_RNDN);
    return x;
  }

  bool is_finite() const { return mpfr_number_p(data_) != 0; }
  double to_double() const { return mpfr_get_d(data_, MPFR_RNDN); }
  // It must be finite.
  Real exact() const {
    Rational q;
    mpfr_get_q(q.backend().data(), data_);
    return Real::Value::exactly(std::move(q));
  }

 private:
  Floating& apply(int (*operation)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t), const Floating& x) {
    operation(data_, data_, x.data_, MPFR_RNDN);
    return *this;
  }

  mpfr_t data_;
};

}  // namespace impulseref::reference::pile
