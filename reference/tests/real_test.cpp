#include "impulseref/reference/real.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "impulseref/reference/ball.hpp"

namespace impulseref::reference {
namespace {

Real real(std::string_view text) { return Real::parse(text).value(); }

TEST(Real, RationalsStayExact) {
  EXPECT_EQ((Real(1) / 3 + Real(1) / 6).fraction(), "1/2");
  EXPECT_EQ(sqrt(real("9/16")).fraction(), "3/4");
  EXPECT_TRUE(sqrt(real("9/16")).is_exact());
  EXPECT_FALSE(sqrt(Real(2)).is_exact());
  EXPECT_EQ(Real(0.1).fraction(), "3602879701896397/36028797018963968");
}

TEST(Real, ReadsDecimalsHexFloatsAndFractions) {
  EXPECT_EQ(real("010/3").fraction(), "10/3");
  EXPECT_EQ(real("-1.25e-1").fraction(), "-1/8");
  EXPECT_EQ(real("+.5").fraction(), "1/2");
  EXPECT_EQ(real("0x1.8p3").fraction(), "12");
  for (const char* bad : {"", "-", "1/0", "1e", "nan", "1 ", "1.2.3", "--1", "1e--2", "1e100001", "0x"}) {
    EXPECT_FALSE(Real::parse(bad)) << bad;
  }
}

TEST(Real, PrintsCorrectlyRoundedDigits) {
  EXPECT_EQ(Real::pi().decimal(40), "3.141592653589793238462643383279502884197");
  EXPECT_EQ(sqrt(Real(2)).decimal(20), "1.4142135623730950488");
  EXPECT_EQ((Real(-2) / 3).decimal(5), "-0.66667");
  EXPECT_EQ(real("9.9996").decimal(4), "10");
  EXPECT_EQ(real("1500").decimal(40), "1500");
  EXPECT_EQ(real("0.00125").decimal(40), "0.00125");
  EXPECT_EQ(real("2e-30").decimal(40), "2e-30");
  EXPECT_EQ(real("2.5e30").decimal(40), "2.5e+30");
}

TEST(Real, RoundsOnceToADouble) {
  // Just above half way between two doubles, by less than a long double can see.
  EXPECT_EQ((1 + Real::power_of_two(-53) + Real::power_of_two(-200)).to_double(), 1 + 0x1p-52);
  EXPECT_EQ((1 + Real::power_of_two(-53)).to_double(), 1);
  EXPECT_EQ((Real::power_of_two(-1075) + Real::power_of_two(-1200)).to_double(), 0x1p-1074);
}

TEST(Real, NeverGuessesASign) {
  const Real root = sqrt(Real(2));
  EXPECT_THROW(sign(root * root - 2), Undecided);
  EXPECT_THROW(1 / (root * root - 2), Undecided);
  EXPECT_EQ(sign(root * root - 2 + Real::power_of_two(-400)), 1);
  EXPECT_THROW(Real(1) / 0, std::domain_error);
  EXPECT_THROW(Real(std::nan("")), std::domain_error);
}

TEST(Real, EnclosuresHoldTheTrueValue) {
  const Real machin = 16 * atan2(Real(1), Real(5)) - 4 * atan2(Real(1), Real(239)) - Real::pi();
  EXPECT_LE(std::abs(approx(machin)), machin.radius());
  EXPECT_LT(machin.radius(), 1e-140L);
}

TEST(Real, KnowsItsSizeBeyondTheRangeOfAMagnitude) {
  for (const long exponent : {-50000, 0, 50000}) {
    const Real unit = Real::power_of_two(exponent), root = sqrt(Real(2)) * unit;
    EXPECT_NEAR(log2_size(root), static_cast<double>(exponent) + 0.5, 1e-9);
    EXPECT_FALSE(may_be_zero(root));
    EXPECT_TRUE(may_be_zero(root * root - 2 * unit * unit));
    const Real low = root.middle() - root.exact_radius(), high = root.middle() + root.exact_radius();
    EXPECT_TRUE(low * low < 2 * unit * unit && 2 * unit * unit < high * high);
    EXPECT_LT(log2_size(root.exact_radius()), static_cast<double>(exponent) - 500);
  }
}

template <class R>
R exercise(const R& x, const R& y, const R& z) {
  return atan2(x * y - z, sqrt(x * x + 1) / y - z) * R::pi() + (x + y) / (z * z + 1);
}

TEST(Ball, EnclosesWhatRealComputes) {
  std::mt19937_64 random(1);
  std::uniform_real_distribution<double> draw(-3, 3);
  for (int i = 0; i < 2000; ++i) {
    const double x = draw(random), y = draw(random), z = draw(random);
    const Ball ball = exercise(Ball(x), Ball(y), Ball(z));
    ASSERT_LE(std::abs(approx(exercise(Real(x), Real(y), Real(z)) - Real(ball.mid))), ball.rad);
    ASSERT_LT(ball.rad, std::max(1e-14L, 0x1p17L * Ball::rounding));
  }
}

TEST(Ball, NeverGuessesASign) {
  EXPECT_THROW(sign(Ball(1) / 3 * 3 - 1), Undecided);
  EXPECT_EQ(sign(Ball(0.1) - Ball(0.1)), 0);
  Ball tiny(1e-300);
  for (int i = 0; i < 5; ++i) tiny = tiny * tiny;
  EXPECT_THROW(sign(tiny), Undecided);
}

TEST(Real, IsADoubleOnlyIfExactlyOne) {
  for (const double x : {0.0, -0.1, 0x1.fffffffffffffp1023, 0x1.fffffffffffffp-1022, 3e20})
    EXPECT_EQ(Real(x).as_double(), x);
  for (const Real& x : {Real(1) / 3, sqrt(Real(2)), 1 + Real::power_of_two(-53), Real::power_of_two(1024),
                        Real::power_of_two(-1080)})
    EXPECT_EQ(x.as_double(), std::nullopt);
}

}  // namespace
}  // namespace impulseref::reference
