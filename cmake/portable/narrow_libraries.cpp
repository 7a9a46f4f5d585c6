// The system's libraries take a long double to be the x87's. In a build with -mlong-double-64, these stand in
// for those of their functions that we use. scripts/test-portable checks that no other is called.
#include <mpfr.h>

#include <cmath>
#include <sstream>

// Hidden, so that the libraries themselves still call the originals.
#define STAND_IN(result, name, parameters, call)                                    \
  __attribute__((visibility("hidden"))) result narrow_##name parameters asm(#name); \
  result narrow_##name parameters { return call; }
#define UNARY(name) STAND_IN(double, name##l, (double x), std::name(x))
#define BINARY(name) STAND_IN(double, name##l, (double x, double y), std::name(x, y))

// clang-format off
UNARY(acos) UNARY(asin) UNARY(atan) UNARY(cbrt) UNARY(ceil) UNARY(cos) UNARY(exp) UNARY(exp2) UNARY(floor)
UNARY(log) UNARY(log10) UNARY(log2) UNARY(round) UNARY(sin) UNARY(sqrt) UNARY(tan) UNARY(tanh) UNARY(trunc)
BINARY(atan2) BINARY(fmax) BINARY(fmin) BINARY(fmod) BINARY(hypot) BINARY(nextafter) BINARY(pow) BINARY(remainder)
STAND_IN(double, fmal, (double x, double y, double z), std::fma(x, y, z))
STAND_IN(double, frexpl, (double x, int* exponent), std::frexp(x, exponent))
STAND_IN(double, ldexpl, (double x, int exponent), std::ldexp(x, exponent))
STAND_IN(int, ilogbl, (double x), std::ilogb(x))
STAND_IN(void, sincosl, (double x, double* sine, double* cosine), sincos(x, sine, cosine))
STAND_IN(double, mpfr_get_ld, (mpfr_srcptr x, mpfr_rnd_t mode), mpfr_get_d(x, mode))
STAND_IN(int, mpfr_set_ld, (mpfr_ptr out, double x, mpfr_rnd_t mode), mpfr_set_d(out, x, mode))
// std::ostream's operator<<, and what it calls.
STAND_IN(std::ostream&, _ZNSolsEe, (std::ostream& out, double x), out << x)
STAND_IN(std::ostream&, _ZNSo9_M_insertIeEERSoT_, (std::ostream& out, double x), out << x)
    // clang-format on
