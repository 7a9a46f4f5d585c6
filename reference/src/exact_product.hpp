// The product of two doubles, as the sum of two.
#pragma once

#include "impulseref/compensated.hpp"

namespace impulseref::reference {

#if defined(__x86_64__) && defined(__GNUC__) && !defined(__FMA__)

// A program for every x86-64 may not use the fused multiply-add that nearly all of them have, so this asks
// the processor. The result is the same either way, short of overflow and underflow.
[[gnu::noinline, gnu::cold, gnu::const]] inline double product_error_by_halves(double a, double b) {
  return Compensated<double>::product(a, b).lo;
}

[[gnu::always_inline]] inline Compensated<double> exact_product(double a, double b) {
  const double product = a * b;
  if (!__builtin_cpu_supports("fma")) return {product, product_error_by_halves(a, b)};
  double error = product;
  asm volatile("vfmsub231sd %2, %1, %0" : "+x"(error) : "x"(a), "x"(b));
  return {product, error};
}

#else

inline Compensated<double> exact_product(double a, double b) { return Compensated<double>::product(a, b); }

#endif

}  // namespace impulseref::reference
