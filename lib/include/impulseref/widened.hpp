// Twice a scalar's digits, for the kernels whose terms cancel while their answer is well conditioned.
#pragma once

#include <limits>
#include <type_traits>

#include "impulseref/compensated.hpp"
#include "impulseref/scalar.hpp"

namespace impulseref::detail {

// A scalar that is left as it is.
template <Scalar T>
struct Unwidened {
  using Base = T;
  using type = T;
  static T leading(const T& x) { return x; }
  static T narrow(const T& x) { return x; }
  static T noise() { return T(0); }
};

// The scalar in which to work for a T, and the way back.
template <Scalar T>
struct Widened {
  using Base = std::conditional_t<std::is_same_v<T, float>, double, T>;
  using type = Compensated<Base>;
  static Base leading(const type& x) { return x.hi; }
  static T narrow(const type& x) { return static_cast<T>(x.hi); }
  static type noise() {
    using std::sqrt;
    const Base epsilon = std::numeric_limits<Base>::epsilon();
#ifdef __FAST_MATH__
    // The compiler has simplified the extra digits away.
    return Base(64 * epsilon);
#else
    return Base(epsilon * sqrt(epsilon));
#endif
  }
};

template <Scalar T>
requires std::numeric_limits<T>::is_exact struct Widened<T> : Unwidened<T> {
};

template <class F>
struct Widened<Compensated<F>> : Widened<F> {
  static Compensated<F> narrow(const Compensated<F>& x) { return x; }
};

// The same, for a search that compares values in order to find where they peak: a value that is right to
// twice the digits puts the peak right to all of them. `resolution` is the least relative difference that it
// trusts.
template <Scalar T>
struct Doubled : Widened<T> {
  static typename Widened<T>::type resolution() {
    using Base = typename Widened<T>::Base;
    const Base epsilon = std::numeric_limits<Base>::epsilon();
#ifdef __FAST_MATH__
    return Base(16 * epsilon);
#else
    return Base(8 * epsilon * epsilon);
#endif
  }
};

template <>
struct Doubled<float> {
  using type = double;
  static float narrow(double x) { return static_cast<float>(x); }
  static double resolution() { return 16 * std::numeric_limits<double>::epsilon(); }
};

}  // namespace impulseref::detail
