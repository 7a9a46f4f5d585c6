#include "impulseref/judge/verdict.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <limits>

#include "impulseref/judge/conservation.hpp"
#include "impulseref/judge/scalars.hpp"

namespace impulseref::judge {
namespace {

using Point = Vec2<double>;

constexpr Rule f64{53}, f32{24};

const Body2<double> wall{0, 0, {0, -1}, {}, 0};
const Impulse2d<double> generic{{2, 1.5, {0.25, -1}, {1, 2}, 0.5},
                                {3, 0.75, {-0.5, 1.25}, {-0.5, -1}, -1.5},
                                {0.125, 0.25},
                                {0.25, 1},
                                0.5};

Polygon<double> box(Point low, Point high) { return {{low, {high.x, low.y}, high, {low.x, high.y}}, 0}; }

Output right(const Input& in) {
  Output out = Output::of(in, reference::certify(in).values);
  out.exact.clear();
  return out;
}

Verdict verdict_of(const Input& in, const std::vector<double>& values, const Rule& rule = f64) {
  return judge(in, Output::of(in, values), rule).verdict;
}

Verdict verdict_of_some(const Input& in, const std::vector<double>& values, std::vector<std::uint8_t> given) {
  return judge(in, {values, {}, std::move(given)}, f64).verdict;
}

TEST(Verdict, TheLineLiesAtSixteenScales) {
  const reference::Answer answer = reference::certify(generic, {.scale = true});
  for (const Rule& rule : {f32, f64}) {
    for (const Quantity& quantity : layout_of(Op::impulse2d, 0).quantities) {
      const std::size_t q = &quantity - layout_of(Op::impulse2d, 0).quantities.data();
      for (const int error : {-17, -15, 15, 17}) {
        Output got = right(generic);
        got.values[quantity.offset] += static_cast<double>(error * rule.epsilon() * answer.scale[q]);
        const Judgement judgement = judge(generic, got, rule, Detail::full);
        EXPECT_EQ(judgement.verdict, std::abs(error) < 16 ? Verdict::pass : Verdict::imprecise);
        EXPECT_EQ(judge(generic, got, rule).verdict, judgement.verdict);
        EXPECT_EQ(judgement.scores[judgement.worst].quantity, q);
        EXPECT_NEAR(static_cast<double>(judgement.scores[q].error), std::abs(error), 0.5);
      }
    }
  }
}

TEST(Verdict, ImpreciseEndsAtHalfTheDigits) {
  const Mass2d<double> disc{Circle<double>{{1, 2}, 1}, 1};
  Output got = right(disc);
  got.values[0] *= 1 + 1e-8;
  EXPECT_EQ(judge(disc, got, f64).verdict, Verdict::imprecise);
  got.values[0] *= 1 + 1e-9;
  EXPECT_EQ(judge(disc, got, f64).verdict, Verdict::wrong);
  EXPECT_EQ(judge(disc, got, f32).verdict, Verdict::pass);
  EXPECT_EQ(judge(disc, got, {53, 1e-8L}).verdict, Verdict::wrong);
  EXPECT_TRUE(judge(disc, got, {53, 2e-8L}).by_tolerance);
  EXPECT_FALSE(judge(disc, right(disc), {53, 2e-8L}).by_tolerance);
}

TEST(Verdict, WhatIsNotFiniteIsWrongWhateverTheTolerance) {
  const Contact2d<double> contact{Circle<double>{{0, 0}, 1}, Circle<double>{{0, 0}, 1}};
  for (const Input& in : {Input(generic), Input(contact)}) {
    for (const double bad : {std::nan(""), std::numeric_limits<double>::infinity()}) {
      for (std::size_t i = 0; i < layout_of(in).numbers; ++i) {
        Output got = right(in);
        got.given.back() = 1;  // a contact's `hit` too
        got.values[i] = bad;
        EXPECT_EQ(judge(in, got, {53, 1e300L}).verdict, Verdict::wrong) << i;
      }
    }
  }
}

TEST(Verdict, OnlyWhatIsGivenIsJudged) {
  const Mass2d<double> disc{Circle<double>{{1, 2}, 2}, 3};
  EXPECT_EQ(verdict_of_some(disc, {0, 0, 0, 0, 2}, {0, 0, 0, 1}), Verdict::pass);
  EXPECT_EQ(verdict_of_some(disc, {0, 0, 0, 0, 4}, {0, 0, 0, 1}), Verdict::wrong);
  EXPECT_EQ(verdict_of_some(disc, {0, 0, 0, 0, 2}, {0, 0, 0, 0}), Verdict::error);
}

TEST(Verdict, AnIllConditionedCaseIsUndecided) {
  const Mass2d<double> far{box({65536, 65536}, {65537, 65537}), 1};
  EXPECT_EQ(verdict_of(far, {1.01, 65536.5, 65536.5, 1.0 / 6, 0}, f32), Verdict::undecided);
  EXPECT_EQ(verdict_of(far, {1.01, 65536.5, 65536.5, 1.0 / 6, 0}, f64), Verdict::wrong);
  EXPECT_EQ(verdict_of(far, {1, 65536.5, 65536.5, 1.0 / 6, 0}, f32), Verdict::pass);
}

TEST(Verdict, ADeadStopMayKeepARounding) {
  const Impulse2d<double> pinned{wall, {0, 2, {1, 1}, {}, 3}, {0, 0}, {0, 1}, 0};
  EXPECT_EQ(verdict_of(pinned, {0, 0, 0, 0, 0, 4e-16, 0, 6}), Verdict::pass);
  EXPECT_EQ(verdict_of(pinned, {0, 0, 0, 0, 0, 4e-14, 0, 6}), Verdict::imprecise);
}

TEST(Verdict, AHeavyBodysSmallRecoilCounts) {
  const Impulse2d<double> heavy{{1e9, 1e9, {0, -1}, {}, 0}, {1, 1, {0, 1}, {0, -1}, 0}, {0, 0}, {0, 1}, 1};
  Output got = right(heavy);
  got.values[1] = 0;
  EXPECT_EQ(judge(heavy, got, f32).verdict, Verdict::imprecise);
}

TEST(Verdict, UnderflowIsNoFault) {
  const Impulse2d<double> creeping{wall, {1, 1, {0, 1}, {0, -0x1p-1074}, 0}, {0, 0}, {0, 1}, 0.25};
  EXPECT_FALSE(fails(judge(creeping, find_scalar("double")->solve(creeping), f64).verdict));
}

// Where a long double is only a double, the sizes of such cases overflow or underflow.
TEST(Verdict, NoUnitOfLengthMakesAVerdictFalse) {
  const auto expect_true_verdicts = [](const Input& in, int exponent) {
    Output got = right(in);
    const Verdict of_right = judge(in, got, f64).verdict;
    got.values[0] *= 1.01;
    const Verdict of_wrong = judge(in, got, f64).verdict;
    const bool may_give_up = reference::magnitude_is_narrow && std::abs(exponent) > 75;
    EXPECT_TRUE(of_right == Verdict::pass || (may_give_up && of_right == Verdict::undecided)) << exponent;
    EXPECT_TRUE(of_wrong == Verdict::wrong || (may_give_up && of_wrong == Verdict::undecided)) << exponent;
  };
  for (int exponent = -1000; exponent <= 1000; exponent += 25) {
    const double unit = std::ldexp(1.0, exponent);
    const Polygon<double> wedge{{{unit, unit}, {4 * unit, 2 * unit}, {2 * unit, 3 * unit}}, unit / 8};
    expect_true_verdicts(Contact2d<double>{wedge, Circle<double>{{7 * unit, 9 * unit}, unit}}, exponent);
    if (std::abs(exponent) <= 500) expect_true_verdicts(Mass2d<double>{wedge, 1 / unit / unit}, exponent);
  }
}

TEST(Verdict, NoPrecisionMakesAVerdictFalse) {
  const Mass2d<double> disc{Circle<double>{{}, 0x1p-40}, 3};
  const std::vector<Real> exact = reference::certify(disc, {.digits = 700}).values;
  for (const int bits : {64, 334, max_bits}) {
    const auto verdict_if_off_by = [&](int roundings) {
      std::vector<Real> values;
      values.reserve(exact.size());
      for (const Real& x : exact) values.push_back(x.middle() * (1 + roundings * Real::power_of_two(-bits)));
      return judge(disc, Output::of(disc, values), {bits}).verdict;
    };
    const bool gives_up = reference::magnitude_is_narrow && bits == max_bits;
    EXPECT_EQ(verdict_if_off_by(1), gives_up ? Verdict::undecided : Verdict::pass) << bits;
    EXPECT_EQ(verdict_if_off_by(1000), gives_up ? Verdict::undecided : Verdict::imprecise) << bits;
  }
}

TEST(Verdict, TheOtherSideOfANearBranchIsUndecided) {
  const auto falling = [](double gap) {
    return Collide2d<double>{{box({-8, -2}, {8, 0}), 0, {}, 0, 1},
                             {Circle<double>{{0, 1 + gap}, 1}, 1, {0, -3}, 0, 1}};
  };
  const std::vector<double> bounces{0, 0, 0, 0, 3, 0}, goes_on{0, 0, 0, 0, -3, 0};
  EXPECT_EQ(verdict_of(falling(0x1p-52), goes_on), Verdict::pass);
  EXPECT_EQ(verdict_of(falling(0x1p-52), bounces), Verdict::undecided);
  EXPECT_EQ(verdict_of(falling(0x1p-52), {0, 0, 0, 0, 2, 0}), Verdict::wrong);
  EXPECT_EQ(verdict_of(falling(0x1p-40), bounces), Verdict::wrong);
  EXPECT_EQ(verdict_of(falling(-0x1p-40), goes_on), Verdict::wrong);
}

TEST(Verdict, ANearlyFlatLandingIsUndecidedOnlyIfItConserves) {
  const auto landing = [](double lift) {
    const Polygon<double> tilted{{{-1, -0.001}, {1, lift}, {1, 1}, {-1, 1}}, 0};
    return Collide2d<double>{{box({-8, -2}, {8, 0}), 0, {}, 0, 1}, {tilted, 1, {0, -3}, 0, 1}};
  };
  EXPECT_EQ(verdict_of(landing(0.01), {0, 0, 0, 0, 3, 0}), Verdict::undecided);
  EXPECT_EQ(verdict_of(landing(0.01), {0, 0, 0, 0, 4, 0}), Verdict::wrong);
  EXPECT_EQ(verdict_of(landing(0.1), {0, 0, 0, 0, 3, 0}), Verdict::wrong);
  EXPECT_EQ(verdict_of(landing(-0.001), {0, 0, 0, 0, 3, 0}), Verdict::pass);
  EXPECT_EQ(verdict_of(landing(-0.001), {0, 0, 0, 0, 2, 0}), Verdict::wrong);
}

TEST(Verdict, OneCornerIsWrongForABoxThatLandsSquarely) {
  const Collide2d<double> in{{box({-8, -2}, {8, 0}), 0, {}, 0, 1}, {box({-1, 0}, {1, 1}), 1, {0, -3}, 0, 1}};
  const Impulse2d<double> one_corner{wall, {2, 5.0 / 6, {0, 0.5}, {0, -3}, 0}, {1, 0}, {0, 1}, 1};
  std::vector<double> got = right(one_corner).values;
  got.resize(6);
  EXPECT_EQ(verdict_of(in, got), Verdict::wrong);
  // The box only just touches, and that much rounding can change.
  EXPECT_EQ(verdict_of(in, {0, 0, 0, 0, -3, 0}), Verdict::undecided);
}

TEST(Verdict, AnyPointOfParallelSidesOverlapIsRight) {
  const Contact2d<double> in{Capsule2<double>{{-1, 0}, {1, 0}, 0.5},
                             Capsule2<double>{{0, 0.75}, {3, 0.75}, 0.5}};
  for (const double x : {0.0, 0.3, 1.0})
    EXPECT_EQ(verdict_of(in, {-0.25, 0, 1, x, 0.5, x, 0.25}), Verdict::pass);
  EXPECT_EQ(verdict_of(in, {-0.25, 0, 1, 1.1, 0.5, 1.1, 0.25}), Verdict::wrong);
  EXPECT_EQ(verdict_of(in, {-0.25, 0, 1, 0.3, 0.5, 0.4, 0.25}), Verdict::wrong);
  EXPECT_EQ(verdict_of(in, {-0.25, 0, -1, 0.3, 0.25, 0.3, 0.5}), Verdict::wrong);
  EXPECT_EQ(verdict_of_some(in, {0, 0, 0, 0.3, 0.5, 0.3, 0.25}, {0, 0, 1, 1}), Verdict::pass);
  EXPECT_EQ(verdict_of_some(in, {0, 0, 0, 0.3, -0.5, 0, 0}, {0, 0, 1, 0}), Verdict::wrong);
}

TEST(Verdict, AnyNormalThatAttainsTheDistanceIsRight) {
  const Contact2d<double> centred{box({-1, -1}, {1, 1}), Circle<double>{{0, 0}, 0.5}};
  EXPECT_EQ(verdict_of(centred, {-1.5, 1, 0, 1, 0, -0.5, 0}), Verdict::pass);
  EXPECT_EQ(verdict_of(centred, {-1.5, 0, -1, 0, -1, 0, 0.5}), Verdict::pass);
  EXPECT_EQ(verdict_of_some(centred, {-1.5, 0.6, 0.8, 0, 0, 0, 0}, {1, 1, 0, 0}), Verdict::wrong);

  const Contact2d<double> concentric{Circle<double>{{1, 1}, 0.5}, Circle<double>{{1, 1}, 0.25}};
  EXPECT_EQ(verdict_of(concentric, {-0.75, 0.6, 0.8, 1.3, 1.4, 0.85, 0.8}), Verdict::pass);
  EXPECT_EQ(verdict_of_some(concentric, {0, 0, 0, 1.3, 1.4, 0.85, 0.8}, {0, 0, 1, 1}), Verdict::pass);
  EXPECT_EQ(verdict_of_some(concentric, {0, 0, 0, 1.3, 1.4, 1.25, 1}, {0, 0, 1, 1}), Verdict::wrong);
  for (const double x : {0.0, 2.0}) {
    EXPECT_EQ(verdict_of_some(concentric, {-0.75, x, 0, 0, 0, 0, 0}, {1, 1, 0, 0}), Verdict::wrong);
  }

  const Contact3d<double> on_axis{Capsule3<double>{{0, 0, 0}, {2, 0, 0}, 0.5},
                                  Sphere<double>{{1, 0, 0}, 0.25}};
  EXPECT_EQ(verdict_of(on_axis, {-0.75, 0, 0.6, 0.8, 1, 0.3, 0.4, 1, -0.15, -0.2}), Verdict::pass);
  EXPECT_EQ(verdict_of_some(on_axis, {-0.75, 0.6, 0.8, 0, 0, 0, 0, 0, 0, 0}, {1, 1, 0, 0}), Verdict::wrong);
}

// Between two circles the separation hardly changes with the direction, so it alone would let this pass.
TEST(Verdict, ASlightlyTurnedNormalFails) {
  const Contact2d<double> in{Circle<double>{{0, 0}, 1}, Circle<double>{{3, 0}, 1}};
  EXPECT_EQ(verdict_of_some(in, {1, 1, 1e-9, 0, 0, 0, 0}, {1, 1, 0, 0}), Verdict::imprecise);
  EXPECT_EQ(verdict_of(in, {1, 1, 0, 1, 1e-9, 2, 0}), Verdict::imprecise);
}

TEST(Verdict, AFlippedNormalIsBlamedAndNotThePoints) {
  const Contact2d<double> in{Circle<double>{{0, 0}, 1}, Circle<double>{{30, 0}, 1}};
  const Judgement judgement = judge(in, Output::of(in, std::vector<double>{28, -1, 0, -100, 0, 29, 0}), f64);
  EXPECT_EQ(judgement.scores[judgement.worst].quantity, 1);
}

TEST(Verdict, EachScalarPassesAtItsOwnPrecisionAndNoHigher) {
  const Collide2d<double> in{{Capsule2<double>{{0, 0}, {2, 0.5}, 0.5}, 1, {1, 1}, 0.5, 0.5},
                             {Polygon<double>{{{1, 0.75}, {2, 2}, {0, 1.75}}, 0.25}, 2, {0, -1}, 0, 0.75}};
  for (const Input& input : {Input(in), Input(Contact2d<double>{in.a.shape, in.b.shape})}) {
    for (const LibScalar& scalar : lib_scalars()) {
      EXPECT_EQ(judge(input, scalar.solve(input), {scalar.bits}).verdict, Verdict::pass) << scalar.name;
      EXPECT_TRUE(fails(judge(input, scalar.solve(input), {scalar.bits + 20}).verdict)) << scalar.name;
    }
  }
}

TEST(Verdict, AStoredAnswerGivesTheSameVerdicts) {
  const reference::Answer answer = reference::certify(generic, {.scale = true});
  const Known known{reference::decimals(answer), answer.natural, answer.scale};
  for (const double off : {0.0, 1e-15, 1e-14, 1e-13, 1e-12, 1e-3}) {
    Output got = right(generic);
    got.values[2] += off;
    EXPECT_EQ(judge(generic, got, f64, Detail::verdict, &known).verdict, judge(generic, got, f64).verdict)
        << off;
  }
}

std::vector<std::string_view> laws_broken_by(const Input& in, const Output& got) {
  std::vector<std::string_view> names;
  for (const BrokenLaw& law : broken_laws(in, got, judge(in, got, f64), f64)) names.push_back(law.law);
  return names;
}

TEST(Conservation, NamesWhatIsBrokenAndByHowMuch) {
  using Names = std::vector<std::string_view>;
  Output got = right(generic);
  EXPECT_EQ(laws_broken_by(generic, got), Names{});
  got.values[2] += 1e-3;
  EXPECT_EQ(laws_broken_by(generic, got), Names{"angular momentum"});
  EXPECT_NEAR(static_cast<double>(broken_laws(generic, got, judge(generic, got, f64), f64)[0].amount), 1.5e-3,
              1e-12);
  got.values[3] += 100;
  EXPECT_EQ(laws_broken_by(generic, got), (Names{"linear momentum", "angular momentum", "energy"}));

  const Impulse2d<double> bounce{wall, {1, 1, {0, 1}, {0, -1}, 0}, {0, 0}, {0, 1}, 1};
  EXPECT_EQ(laws_broken_by(bounce, Output::of(bounce, std::vector<double>{0, -1, 0, 0, 1, 0, 0, 2})),
            Names{"immovability"});
}

TEST(Conservation, ALawsOwnEnergyGainIsNotBlamed) {
  const Impulse2d<double> rod{wall, {1, 0.0625, {0.375, 0.375}, {0.625, -1}, 0}, {0, 0}, {0, 1}, 1, {}, 1};
  Output got = right(rod);
  const std::vector<double>& v = got.values;
  ASSERT_GT(v[3] * v[3] + v[4] * v[4] + 0.0625 * v[5] * v[5], 0.625 * 0.625 + 1);
  got.values[5] *= 1.001;
  EXPECT_TRUE(laws_broken_by(rod, got).empty());
}

// Release 1.0.0 had no `hit`, so its users give a contact's other four outputs alone.
TEST(Verdict, AContactMayLeaveItsHitOffTheEnd) {
  const Input in = Contact2d<double>{Circle<double>{{0, 0}, 1}, Circle<double>{{1.5, 0}, 1}};
  const std::vector<double> numbers{-0.5, 1, 0, 1, 0, 0.5, 0};
  EXPECT_EQ(judge(in, Output::of(in, numbers), {}).verdict, Verdict::pass);
  EXPECT_EQ(judge(in, Output{numbers, {}, {1, 1, 1, 1}}, {}).verdict, Verdict::pass);
  [[maybe_unused]] const auto [center, half_extents, rotation] = Box<double>{};
  [[maybe_unused]] const auto [vertices, triangles] = Mesh<double>{};
}

}  // namespace
}  // namespace impulseref::judge
