#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "impulseref/impulseref.hpp"
#include "impulseref/reference/enclosure.hpp"
#include "impulseref/reference/reference.hpp"

namespace impulseref::reference {
namespace {

using Texts = std::vector<std::string>;

const Body2<double> wall{0, 0, {0, -1}, {}, 0};
const Polygon<double> floor_shape{{{-8, -2}, {8, -2}, {8, 0}, {-8, 0}}, 0};

Impulse2d<double> rod(Law law, double friction) {
  const Body2<double> slab{40, 30, {0.125, -1}, {0.25, 0.125}, 0.0625};
  return {slab, {1, 0.0625, {0.375, 0.5}, {0.625, -1}, 0.25}, {0.03125, 0}, {0.125, 1}, 0.75, {}, friction,
          law};
}

std::vector<Input> smooth_cases() {
  const Polygon<double> rounded{{{1, 0.75}, {2, 2}, {0.125, 1.75}}, 0.25};
  const Capsule2<double> capsule{{0, 0.125}, {2, 0.5}, 0.5};
  const Capsule3<double> pill{{0.5, 0.25, 1}, {2, 1, -1}, 0.5};
  const Mesh<double> tetrahedron{{{0.25, 0, 0}, {2, 0.5, 0}, {0, 3, 1}, {0.5, 0.5, 4}},
                                 {{0, 2, 1}, {0, 1, 3}, {1, 2, 3}, {2, 0, 3}}};
  const Box<double> box{{1, 2, 3}, {0.5, 1, 2}, Quat<double>{1, 2, 3, 4}};
  const Body3<double> top{
      2, {{{3, 0.5, 0.25}, {0.5, 2, -0.5}, {0.25, -0.5, 4}}}, {1, 0, 0}, {0, 1, 2}, {1, -1, 0.5}};
  Body3<double> other = top;
  other.position = {0.5, 1, 2};
  other.velocity = {1, -3, -4};
  const Impulse2d<double> pair = rod(Law::newton, 0);
  return {
      Mass2d<double>{Compound2<double>{{rounded, capsule}}, 3},
      Mass3d<double>{Compound3<double>{{pill, tetrahedron, box, Cylinder<double>{{0, 1, 2}, {3, 1, 0}, 1}}},
                     2},
      Contact2d<double>{capsule, rounded},
      Contact3d<double>{pill, Capsule3<double>{{1, -1, 2}, {3, 3, 1}, 0.25}},
      pair,
      rod(Law::newton, 0.25),
      rod(Law::poisson, 0.5),
      rod(Law::stronge, 1),
      Impulse3d<double>{top, other, {0.75, 0.5, 1}, {0.25, 0.5, 1}, 0.5},
      Collide2d<double>{{capsule, 1, {1, 1}, 0.5, 0.5}, {rounded, 2, {0, -1}, 0.25, 0.75}},
      Simultaneous2d<double>{{pair.a, pair.b}, {{0, 1, {-1, 0}, {0, 1}}, {0, 1, {1, 0}, {0.125, 1}}}, 0.5}};
}

// The definition, taken literally: move each input in turn.
std::vector<Magnitude> scales_by_differences(const Input& in) {
  const Layout& layout = layout_of(in);
  const std::vector<Magnitude> sizes = input_sizes(in);
  const std::vector<Real> base = certify(in).values;
  const auto largest_change = [&](const std::vector<Real>& from, const std::vector<Real>& to,
                                  const Quantity& q) {
    Magnitude most = 0;
    for (std::size_t i = q.offset; i < q.offset + q.count; ++i)
      most = std::max(most, std::abs(approx(to[i] - from[i])));
    return most;
  };
  std::vector<Magnitude> scales;
  scales.reserve(layout.quantities.size());
  for (const Quantity& q : layout.quantities)
    scales.push_back(largest_change(std::vector<Real>(base.size()), base, q));
  for (std::size_t moved = 0; moved < sizes.size(); ++moved) {
    std::vector<Magnitude> terms(scales.size());
    for (const Magnitude step : {-0x1p-60L, 0x1p-60L}) {
      std::size_t at = 0;
      const auto near = convert<Real>(
          in, [&](double x) { return Real(x) + Real(at++ == moved ? step * sizes[moved] : 0); });
      const std::vector<Real> values = certify(near).values;
      for (std::size_t q = 0; q < terms.size(); ++q) {
        terms[q] = std::max(terms[q], 0x1p60L * largest_change(base, values, layout.quantities[q]));
      }
    }
    for (std::size_t q = 0; q < terms.size(); ++q) scales[q] += terms[q];
  }
  return scales;
}

void expect_scales_as_defined(const Input& in) {
  const std::vector<Magnitude> got = certify(in, {.scale = true}).scale, want = scales_by_differences(in);
  for (std::size_t q = 0; q < want.size(); ++q) {
    const Quantity& quantity = layout_of(in).quantities[q];
    // A flag has no derivative, and counts in whole steps.
    const Magnitude expected = quantity.kind == Kind::flag ? 1 : want[quantity.kind == Kind::point ? 0 : q];
    // Differences leave a second-order term, the size of their step, where a derivative is 0.
    EXPECT_LE(std::abs(got[q] - expected), 1e-9L * expected + 0x1p-56L)
        << name_of(op_of(in)) << " " << quantity.name;
  }
}

TEST(Scale, IsTheSumOfDerivativesTimesSizes) {
  for (const Input& in : smooth_cases()) expect_scales_as_defined(in);
}

TEST(Scale, TakesTheLargerSideOfAKink) {
  const Impulse2d<double> grazing{wall, {1, 1, {0, 1}, {1, 0}, 0}, {0, 0}, {0, 1}, 1};
  expect_scales_as_defined(grazing);
  EXPECT_GT(certify(grazing, {.scale = true}).scale[4], 1);
}

TEST(Scale, CoversTheRoundingOfACollisionsContactPoint) {
  // No input can make colliding discs spin, but a contact point that is a rounding off their line does.
  const Collide2d<double> discs{{Circle<double>{{3, 4}, 1}, 1, {1, 1}, 0, 1},
                                {Circle<double>{{4, 5}, 1}, 1, {}, 0, 1}};
  EXPECT_GT(certify(discs, {.scale = true}).scale[1], 1);
}

TEST(Enclosure, HoldsTheCertifiedAnswerAndItsScale) {
  for (const Input& in : smooth_cases()) {
    const Answer answer = certify(in, {.scale = true});
    const Enclosure enclosure = enclose(in, true).value();
    for (std::size_t i = 0; i < answer.values.size(); ++i) {
      EXPECT_LE(std::abs(approx(answer.values[i] - Real(enclosure.values[i].mid))), enclosure.values[i].rad);
    }
    for (std::size_t q = 0; q < answer.scale.size(); ++q) {
      EXPECT_LE(enclosure.scale_low[q], answer.scale[q] * (1 + 2 * magnitude_noise));
      EXPECT_GE(enclosure.scale_high[q], answer.scale[q] * (1 - 2 * magnitude_noise));
      EXPECT_LE(enclosure.scale_high[q], 1.001L * enclosure.scale_low[q]);
    }
  }
}

TEST(Certify, RationalAnswersAreExact) {
  const Answer answer =
      certify(Impulse2d<double>{wall, {1, 0.0625, {0.375, 0.375}, {0, -1}, 0}, {0, 0}, {0, 3}, 1});
  EXPECT_TRUE(answer.values[7].is_exact());
  EXPECT_EQ(answer.values[7].fraction(), "8/13");
}

TEST(Certify, GivesAsManyDigitsAsAsked) {
  const Answer answer = certify(Mass2d<double>{Circle<double>{{}, 1}, 1}, {.digits = 769});
  // The six nines of pi begin at its 762nd decimal.
  EXPECT_TRUE(decimals(answer, 769)[0].ends_with("349999998"));
}

TEST(Certify, AVanishingIrrationalPrintsAsZero) {
  const Polygon<double> diamond{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}, 0.5};
  const Texts texts = decimals(certify(Mass2d<double>{diamond, 1}));
  EXPECT_EQ(texts[1], "0");
  EXPECT_EQ(texts[2], "0");
}

TEST(Certify, ASignThatCannotMatterDoesNotStopIt) {
  // The capsule's centre is exactly over the floor's end, so the other contact neither pushes nor opens.
  const Collide2d<double> in{{floor_shape, 0, {}, 0, 1},
                             {Capsule2<double>{{7, 0.5}, {9, 0.5}, 0.5}, 1, {0, -2}, 0, 0.5}};
  EXPECT_EQ(decimals(certify(in, {.scale = true})), (Texts{"0", "0", "0", "0", "1", "0"}));
}

TEST(Certify, SurvivesTheEndsOfTheRange) {
  EXPECT_EQ(decimals(certify(Mass2d<double>{Circle<double>{{1e300, 0}, 0x1p-1000}, 1}), 5)[0], "2.7363e-602");
  const Contact2d<double> far{Circle<double>{{}, 0x1p1000}, Circle<double>{{0x1p1000, 0x1p-1000}, 0}};
  EXPECT_EQ(decimals(certify(far), 5)[2], "8.7098e-603");
}

TEST(Certify, SettlesDigitsBeyondTheRangeOfADouble) {
  const std::string pi =
      decimals(certify(Mass2d<double>{Circle<double>{{}, 1}, 1}, {.digits = 1000}), 1000)[0];
  EXPECT_EQ(pi.size(), 1001U);
  EXPECT_EQ(pi.substr(991), "9216420199");
  EXPECT_EQ(decimals(certify(Mass2d<double>{Circle<double>{{}, 0x1p1000}, 1}), 5)[0], "3.607e+602");
}

TEST(Certify, RefusesContactsWithNoSolution) {
  const Body2<double> ball{1, 1, {}, {1, 0}, 0};
  const Simultaneous2d<double> wedged{{wall, ball}, {{0, 1, {-1, 0}, {1, 0}}, {0, 1, {1, 0}, {-1, 0}}}, 0.5};
  EXPECT_THROW(certify(wedged), Refusal);
  EXPECT_FALSE(solve(wedged).solvable);
}

// Random bodies and contacts with all 53 bits; `pairs` limits how many pairs of bodies touch, so that few
// pairs make most contacts redundant.
Simultaneous2d<double> heap(unsigned seed, std::uint32_t pairs) {
  std::mt19937_64 random(seed);
  const auto draw = [&] { return static_cast<double>(random() >> 11) * 0x1p-52 - 1; };
  Simultaneous2d<double> in{{}, {}, 0.5};
  for (int i = 0; i < 32; ++i)
    in.bodies.push_back({2 + draw(), 2 + draw(), {draw(), draw()}, {draw(), draw()}, draw()});
  for (std::uint32_t i = 0; i < 64; ++i) {
    const std::uint32_t pair = i % pairs, a = pair % 32, b = (a + 1 + 6 * (pair / 32)) % 32;
    in.contacts.push_back({a, b, {draw(), draw()}, {pairs < 32 ? 2 + draw() : draw(), draw()}});
  }
  return in;
}

TEST(Certify, SolvesThirtyTwoBodiesWithSixtyFourContacts) {
  for (const std::uint32_t pairs : {64U, 8U}) {
    const Simultaneous2d<double> in = heap(pairs, pairs);
    const Answer answer = certify(in, {.scale = true});
    const std::vector<double> lib = flatten(solve(in));
    for (std::size_t i = 0; i < lib.size(); ++i) EXPECT_NEAR(lib[i], answer.values[i].to_double(), 1e-13);
    EXPECT_NE(lib[3], in.bodies[1].velocity.x);
  }
}

TEST(Branches, NearnessIsRelativeToTheRounding) {
  const Impulse2d<double> skimming{wall, {1, 1, {0, 1}, {1, -1e-10}, 0}, {0, 0}, {0, 1}, 1};
  EXPECT_TRUE(near_a_branch(skimming, 0x1p-24L));
  EXPECT_FALSE(near_a_branch(skimming, 0x1p-53L));
}

}  // namespace
}  // namespace impulseref::reference
