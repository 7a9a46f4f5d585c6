// The cheap tiers against the certified one, over the whole corpus.
#include <gtest/gtest.h>

#include <cmath>

#include "impulseref/golden/corpus.hpp"
#include "impulseref/judge/records.hpp"
#include "impulseref/judge/scalars.hpp"
#include "impulseref/reference/enclosure.hpp"
#include "impulseref/reference/ops/convex.hpp"
#include "impulseref/reference/ops/double_pair.hpp"

namespace impulseref::golden {
namespace {

using judge::Magnitude;
using judge::Real;
using judge::Verdict;

// Every so many of the cases that are, or are not, between convex solids.
std::vector<judge::Golden> cases_of(bool convex, std::size_t stride) {
  std::vector<judge::Golden> cases;
  for (const Op op : all_ops) {
    const auto entries = corpus(op, latest_edition);
    for (std::size_t i = 0; judge::is_judged_by_rounding(op) && i < entries.size(); i += stride) {
      judge::Golden golden = judge::read_golden(entries[i].line);
      if (reference::is_convex_pair(golden.in) == convex) cases.push_back(std::move(golden));
    }
  }
  return cases;
}

Real wanted(const judge::Golden& golden, std::size_t i) { return Real::parse(golden.known.want[i]).value(); }

TEST(Tiers, EnclosuresHoldTheGoldenAnswersAndScales) {
  std::size_t narrow = 0, quantities = 0;
  for (const judge::Golden& golden : cases_of(false, 1)) {
    const std::vector<Quantity>& layout = layout_of(golden.in).quantities;
    quantities += layout.size();
    const std::optional<reference::Enclosure> found = reference::enclose(golden.in, true);
    for (std::size_t q = 0; found && q < layout.size(); ++q) {
      const Magnitude natural = golden.known.natural[q], scale = golden.known.scale[q];
      for (std::size_t i = layout[q].offset; i < layout[q].offset + layout[q].count; ++i) {
        const reference::Ball& x = found->values[i];
        EXPECT_LE(std::abs(approx(wanted(golden, i) - Real(x.mid))), x.rad + 1e-38L * (natural + x.most()))
            << golden.id << " " << layout[q].name;
      }
      // With many contacts, a tie's sides are weighed and not sampled.
      if (layout.size() > 20) continue;
      const Magnitude floor = 0x1p-53L * natural;
      EXPECT_LE(found->scale_low[q], 1.0001L * scale + floor) << golden.id << " " << layout[q].name;
      EXPECT_GE(found->scale_high[q] + floor, 0.9999L * scale) << golden.id << " " << layout[q].name;
      narrow += found->scale_high[q] <= 1.001L * found->scale_low[q] + floor ? 1 : 0;
    }
  }
  EXPECT_GT(narrow, quantities * 8 / 10);
}

TEST(Tiers, DoublesBoundTheGoldenDistancesAndHits) {
  std::size_t narrow = 0, contacts = 0;
  for (const judge::Golden& golden : cases_of(true, 1)) {
    const reference::DoublePair pair(golden.in);
    if (!pair.is_in_range()) continue;
    const Real first = wanted(golden, 0);
    if (layout_of(golden.in).quantities[0].kind == Kind::flag) {
      const reference::DoublePair::Gap swept = pair.between(0, 1, {});
      EXPECT_TRUE(is_zero(first) ? swept.high > 0 : swept.low <= 0) << golden.id;
      continue;
    }
    const reference::DoublePair::Gap gap = pair.between(0, 0, {});
    EXPECT_LE(gap.low, approx(first)) << golden.id;
    EXPECT_GE(gap.high, approx(first)) << golden.id;
    ++contacts;
    narrow += gap.doubt() <= 8 * 0x1p-53L * golden.known.scale[0] ? 1 : 0;
  }
  EXPECT_GT(narrow, contacts * 9 / 10);
}

// Each number in turn is off by about what is allowed. Numbers that are no doubles keep the doubles out of
// it.
TEST(Tiers, WhatDoublesPassTheWholeNumbersPass) {
  std::size_t passed = 0, failed = 0, turn = 0;
  for (const judge::Golden& golden : cases_of(true, 3)) {
    const judge::Output right = judge::find_scalar("double")->solve(golden.in);
    const std::vector<Quantity>& layout = layout_of(golden.in).quantities;
    for (std::size_t q = 0; q < layout.size(); ++q) {
      if (right.given[q] == 0 || layout[q].kind == Kind::flag) continue;
      const int bits = ++turn % 2 == 0 ? 53 : 24;
      const Magnitude error =
          std::array{6, -11, 15, -17, 24, -60, 300}[turn % 7] * judge::Rule{bits}.epsilon();
      judge::Output got = right;
      got.values[layout[q].offset + turn % layout[q].count] +=
          static_cast<double>(error * golden.known.scale[q]);
      const Verdict quickly = judge::judge(golden.in, got, {bits}).verdict;
      for (std::size_t i = 0; i < got.values.size(); ++i) {
        const bool is_flag = got.values[i] == 1 && (i == 0 || i + 1 == got.values.size());
        got.exact.push_back(Real(got.values[i]) * (is_flag ? 1 : 1 + Real::power_of_two(-200)));
      }
      const Verdict slowly = judge::judge(golden.in, got, {bits}).verdict;
      EXPECT_EQ(quickly, slowly) << golden.id << " " << layout[q].name << " at " << bits << ", turn " << turn;
      ++(quickly == Verdict::pass ? passed : failed);
    }
  }
  EXPECT_GT(passed, 1000U);
  EXPECT_GT(failed, 1000U);
}

// The right result with one number moved, and now and then another output left out.
judge::Output spoilt(const judge::Golden& golden, judge::Output got, std::size_t q, Magnitude by,
                     std::size_t turn) {
  const Quantity& quantity = layout_of(golden.in).quantities[q];
  double& x = got.values[quantity.offset + turn % quantity.count];
  x = quantity.kind == Kind::flag ? 1 - x : x + static_cast<double>(by);
  got.given[q] = 1;
  if (const std::size_t other = turn % (3 * got.given.size()); other < got.given.size() && other != q)
    got.given[other] = 0;
  return got;
}

double digits_of(const judge::Judgement& judgement) {
  double least = 16;
  for (const judge::Score& score : judgement.scores) least = std::min(least, score.digits(53));
  return least;
}

// From about where `wrong` begins, with and without a tolerance.
TEST(Tiers, WhatDoublesSketchIsWrongAndHasAboutAsManyDigits) {
  std::size_t sketches = 0, others = 0, alike = 0, turn = 0;
  for (const judge::Golden& golden : cases_of(true, 3)) {
    const judge::Output right = judge::find_scalar("double")->solve(golden.in);
    for (std::size_t q = 0; q < right.given.size(); ++q) {
      const judge::Rule rule{++turn % 2 == 0 ? 53 : 24, turn % 11 == 0 ? 0.01L : 0};
      const Magnitude limit = std::max(std::sqrt(rule.epsilon()), rule.tolerance) * golden.known.natural[q];
      const judge::Output got = spoilt(
          golden, right, q, std::array{0.9L, -1.1L, 3.0L, -8.0L, 50.0L, -1e3L, 1e4L}[turn % 7] * limit, turn);
      const judge::Judgement brief = judge::judge_briefly(golden.in, got, rule);
      ++(brief.is_sketch ? sketches : others);
      if (!brief.is_sketch) continue;
      const judge::Judgement whole = judge::judge(golden.in, got, rule);
      EXPECT_FALSE(whole.is_sketch);
      EXPECT_EQ(whole.verdict, Verdict::wrong) << golden.id << " output " << q << ", turn " << turn;
      alike += std::abs(digits_of(brief) - digits_of(whole)) < 0.3 ? 1 : 0;
    }
  }
  EXPECT_GT(sketches, others / 2);
  EXPECT_GT(others, 1000U);
  EXPECT_GT(alike, sketches * 95 / 100);
}

// Passes that are seen in doubles, and landings that are excused without their scales.
TEST(Tiers, AVerdictAloneIsThatOfTheFullDetail) {
  std::array<std::size_t, 7> verdicts{};
  std::size_t turn = 0;
  for (const judge::Golden& golden : cases_of(false, 3)) {
    const judge::Output right = judge::find_scalar("double")->solve(golden.in);
    const judge::Rule rule{++turn % 2 == 0 ? 53 : 24};
    const std::size_t q = turn / 2 % (right.given.size() - 1);
    if (right.given.size() > 20 || right.given[q] == 0) continue;
    const Magnitude by = turn % 9 < 7 ? std::array{1, -3, 8, 15, -17, 24, -60}[turn % 7] * rule.epsilon() *
                                            golden.known.scale[q]
                                      : 0.002L * golden.known.natural[q];
    const judge::Output got = spoilt(golden, right, q, by, turn);
    const Verdict verdict = judge::judge(golden.in, got, rule).verdict;
    EXPECT_EQ(verdict, judge::judge(golden.in, got, rule, judge::Detail::full).verdict) << golden.id;
    ++verdicts.at(static_cast<std::size_t>(verdict));
  }
  for (const Verdict verdict : {Verdict::pass, Verdict::imprecise, Verdict::wrong, Verdict::undecided})
    EXPECT_GT(verdicts.at(static_cast<std::size_t>(verdict)), 10U);
}

}  // namespace
}  // namespace impulseref::golden
