// The cheap tier's number holds the exact result, whatever the exponents of its operands.
#include "quick.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <random>

#include "tape.hpp"

namespace impulseref::reference {
namespace {

// A number, and one that it holds: its middle or one of its ends.
struct Sample {
  Quick quick;
  Real inside;
};

class Samples {
 public:
  Sample near(int exponent) {
    const double high = number(exponent + between(-40, 40));
    const Quick middle = Quick(high) + Quick(between(0, 2) == 0 ? 0 : high * number(-between(1, 110)));
    const double radius = between(0, 1) == 0 ? 0 : std::abs(high * number(-between(2, 110)));
    return {middle.widened(radius), middle.exact() + between(-1, 1) * Real(radius)};
  }

  // Nearly the opposite, so that their sum cancels.
  Sample against(const Sample& other) {
    const Quick middle = (Quick(other.quick.leading() * number(-between(30, 110))) - other.quick).middle();
    return {middle, middle.exact()};
  }

  int between(int least, int most) { return least + static_cast<int>(random_() % (most - least + 1)); }

 private:
  // With few digits or with all.
  double number(int exponent) {
    const auto digits =
        static_cast<double>((random_() >> 11U | 1ULL << 52U) >> (between(0, 3) == 0 ? 50U : 0U));
    return std::ldexp(between(0, 1) == 0 ? digits : -digits, exponent - std::ilogb(digits) - 1);
  }

  std::mt19937_64 random_{1};  // NOLINT(bugprone-random-generator-seed): the same samples every time
};

// `operation` takes two Quicks or two Reals.
template <class Operation>
void expect_holds(const Operation& operation) {
  constexpr int tries = 10'000;
  Samples samples;
  int decided = 0;
  for (int i = 0; i < tries; ++i) {
    const auto edge = [&] { return std::array{0, 0, 0, -1020, -880, -420, 480, 970}[samples.between(0, 7)]; };
    const Sample x = samples.near(edge()), y = i % 4 == 0 ? samples.against(x) : samples.near(edge());
    try {
      const Quick got = operation(x.quick, y.quick);
      if (!std::isfinite(got.leading() + got.spread())) continue;
      ++decided;
      const Real miss = (operation(x.inside, y.inside).middle() - got.middle().exact());
      ASSERT_LE(sign(abs(miss) - Real(got.radius())), 0) << i;
    } catch (const Undecided&) {
      continue;
    }
  }
  EXPECT_GT(decided, tries / 4);
}

TEST(Quick, Sum) {
  expect_holds([](const auto& x, const auto& y) { return x + y; });
}
TEST(Quick, Product) {
  expect_holds([](const auto& x, const auto& y) { return x * y; });
}
TEST(Quick, Quotient) {
  expect_holds([](const auto& x, const auto& y) { return x / y; });
}
TEST(Quick, QuotientByAWholeNumber) {
  for (const int n : {1, 2, 3, 8, -4}) expect_holds([&](const auto& x, const auto&) { return x / n; });
}
TEST(Quick, Root) {
  expect_holds([](const auto& x, const auto&) { return sqrt(x); });
}
TEST(Quick, Angle) {
  expect_holds([](const auto& x, const auto& y) { return atan2(y, x); });
}

TEST(Quick, ASumKeepsItsLowPartBelowHalfAPlace) {
  Samples samples;
  for (int i = 0; i < 10'000; ++i) {
    const Sample x = samples.near(0);
    const Quick sum = x.quick + samples.against(x).quick;
    ASSERT_EQ(sum.leading() + sum.trailing(), sum.leading()) << i;
  }
}

TEST(Slope, HoldsTheDerivativesOfAQuotientAndARoot) {
  Samples samples;
  const auto holds = [](const Slope& slope, const Real& x) {
    return sign(abs(x.middle() - Real(slope.mid)) - Real(slope.rad)) <= 0;
  };
  for (int i = 0; i < 10'000; ++i) {
    const Sample x = samples.near(0), y = samples.near(i % 2 == 0 ? 0 : 400);
    const auto quotient = Node<Quick>::of(Step::divide, 0, 1, x.quick, y.quick);
    ASSERT_TRUE(holds(quotient.by_a, 1 / y.inside)) << i;
    ASSERT_TRUE(holds(quotient.by_b, -x.inside / (y.inside * y.inside))) << i;
    if (sign(x.inside) > 0) {
      ASSERT_TRUE(holds(Node<Quick>::of(Step::root, 0, -1, x.quick, {}).by_a, 1 / (2 * sqrt(x.inside)))) << i;
    }
  }
}

TEST(Quick, HoldsPiAndAnyReal) {
  for (const Real& x : {Real::pi(), Real(1) / 3, sqrt(Real(2)), Real::power_of_two(-2000)}) {
    EXPECT_LE(std::abs(approx(x - Quick(x).middle().exact())), Quick(x).radius());
    EXPECT_LT(Quick(x).radius(), 0x1p-96L);
  }
  EXPECT_LE(std::abs(approx(Real::pi() - Quick::pi().middle().exact())), Quick::pi().radius());
}

TEST(Quick, DecidesExactTiesAndNoOthers) {
  const Quick a(0.1), b(0.7), tiny(1e-200);
  EXPECT_EQ(sign(a * b - b * a), 0);
  EXPECT_EQ(sign((a + b) / 2 - (b + a) / 2), 0);
  EXPECT_EQ(sign(a * b - Quick(0.1 * 0.7)), sign(Real(0.1) * Real(0.7) - Real(0.1 * 0.7)));
  EXPECT_THROW(sign(a / b * b - a), Undecided);
  EXPECT_THROW(sign(tiny * tiny), Undecided);
}

}  // namespace
}  // namespace impulseref::reference
