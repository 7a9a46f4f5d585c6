// Cases that are far larger than the corpus's, and the budget that the largest meet.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "impulseref/judge/scalars.hpp"
#include "impulseref/judge/verdict.hpp"
#include "impulseref/reference/budget.hpp"
#include "impulseref/reference/enclosure.hpp"
#include "impulseref/totals.hpp"

namespace impulseref::judge {
namespace {

using Heap = Simultaneous2d<double>;

const Body2<double> ground{0, 0, {0, -1}, {}, 0};

// Boxes that fall together, each on two corners. Each is this many times as heavy as the one below.
Heap stack(std::uint32_t boxes, double restitution, double ratio = 1) {
  Heap heap{{ground}, {}, restitution};
  for (std::uint32_t i = 0; i < boxes; ++i) {
    const double mass = std::pow(ratio, i);
    heap.bodies.push_back({mass, mass / 6, {std::sin(i) / 16, i + 0.5}, {0.25, -2}, 0});
    for (const double x : {-0.375, 0.375}) heap.contacts.push_back({i, i + 1, {x, 1.0 * i}, {0, 1}});
  }
  return heap;
}

// A regular triangle of balls, which is full of ties. `spread` makes their speeds differ.
Heap balls(std::uint32_t rows, double spread) {
  Heap heap{{ground}, {}, 0.5};
  for (std::uint32_t row = 0; row < rows; ++row) {
    for (std::uint32_t i = 0; i < rows - row; ++i) {
      const auto own = static_cast<std::uint32_t>(heap.bodies.size());
      const Vec2<double> at{1.2 * i + 0.6 * row, 0.8 * row + 0.5};
      heap.bodies.push_back({1, 0.1, at, {spread * std::sin(own), spread * std::cos(3 * own) - 1}, 0});
      if (row == 0) heap.contacts.push_back({0, own, {at.x, 0}, {0, 1}});
      for (std::uint32_t k = 0; row > 0 && k < 2; ++k) {
        const std::uint32_t below = own - (rows - row + 1) + k;
        const Vec2<double> normal = at - heap.bodies[below].position;
        heap.contacts.push_back({below, own, at - normal / 2, normal});
      }
    }
  }
  return heap;
}

// The same in space, with bodies that are turned, and some with a locked axis.
Simultaneous3d<double> lifted(const Heap& heap) {
  Simultaneous3d<double> solid{{}, {}, heap.restitution};
  for (const Body2<double>& planar : heap.bodies) {
    Body3<double>& body = solid.bodies.emplace_back(in_space(planar));
    const double m = planar.mass, i = static_cast<double>(solid.bodies.size());
    body.inertia = {
        Vec3<double>{0.1 * m, 0, 0}, {0, solid.bodies.size() % 3 == 0 ? 0 : 0.2 * m, 0}, {0, 0, 0.3 * m}};
    body.principal = true;
    body.rotation = Quat<double>{std::sin(i), 0.5, std::cos(i), 1};
  }
  for (const Touch<double>& c : heap.contacts)
    solid.contacts.push_back(
        {c.a, c.b, {c.point.x, c.point.y, std::sin(c.a + 2 * c.b) / 4}, in_space(c.normal)});
  return solid;
}

Output by_lib(const Input& in) { return find_scalar("double")->solve(in); }

TEST(ManyContacts, TheSearchHoldsWhatPivotingGives) {
  for (const Input& in : {Input(balls(6, 0.3)), Input(stack(14, 0.5, 3)), Input(lifted(balls(6, 0.3)))}) {
    const reference::Answer pivoted = reference::certify(in, {.scale = true});
    const reference::Enclosure searched = reference::enclose(in, true).value();
    for (std::size_t i = 0; i < pivoted.values.size(); ++i) {
      const reference::Ball& x = searched.values[i];
      EXPECT_LE(std::abs(approx(pivoted.values[i] - Real(x.mid))), x.rad) << i;
      EXPECT_LT(x.rad, 1e-18L + 4 * reference::Ball::rounding * std::abs(x.mid)) << i;
    }
    // The stack's contacts neither close nor part, and the search counts both bodies of each.
    const bool has_ties = layout_of(in).quantities.size() == 30;
    for (std::size_t q = 0; q < pivoted.scale.size(); ++q) {
      EXPECT_GE(searched.scale_high[q] + 1e-14L, 0.9999L * pivoted.scale[q]) << q;
      EXPECT_LE(searched.scale_high[q], (has_ties ? 2 : 1.0001L) * pivoted.scale[q] + 1e-14L) << q;
    }
  }
}

TEST(ManyContacts, ATallStackBouncesAsOne) {
  const std::vector<std::string> answer = reference::decimals(reference::certify(Input(stack(150, 0.5))));
  for (std::size_t i = 3; i < answer.size(); i += 3) {
    EXPECT_EQ(answer[i], "0.25");
    EXPECT_EQ(answer[i + 2], "0");
  }
  // Only the lowest box closes on anything, so only that one has to rebound, and it lifts the others.
  EXPECT_EQ(answer[4], "1");
  EXPECT_EQ(answer[answer.size() - 2], "1");
}

TEST(ManyContacts, TheLibraryPassesAndOneSpoiltBodyIsFound) {
  for (const Input& in :
       {Input(balls(11, 0)), Input(balls(11, 0.3)), Input(stack(60, 0)), Input(lifted(balls(10, 0)))}) {
    Output got = by_lib(in);
    EXPECT_EQ(judge(in, got, {53}).verdict, Verdict::pass);
    const Quantity& spoilt = layout_of(in)["bodies.40.velocity"];
    for (const auto& [error, verdict] :
         {std::pair(1e-9, Verdict::imprecise), std::pair(0.01, Verdict::wrong)}) {
      got.values[spoilt.offset] += error;
      const Judgement judgement = judge(in, got, {53});
      EXPECT_EQ(judgement.verdict, verdict);
      EXPECT_EQ(judgement.scores[judgement.worst].quantity, layout_of(in).index_of(spoilt.name));
    }
    EXPECT_TRUE(judge(in, got, {53, 0.1L}).by_tolerance);
  }
}

TEST(ManyContacts, ABodyAtRestApartFromTheOthersStaysExactlySo) {
  Heap heap = stack(50, 0);
  heap.bodies.push_back({1, 1, {5, 0.5}, {}, 0});
  heap.contacts.push_back({0, 51, {5, 0}, {0, 1}});
  Output got = by_lib(heap);
  EXPECT_EQ(judge(heap, got, {53}).verdict, Verdict::pass);
  got.values.back() = 1e-20;
  EXPECT_EQ(judge(heap, got, {53}).verdict, Verdict::wrong);
}

TEST(ManyContacts, AWedgedBodyIsLeftToPivoting) {
  Heap heap = stack(14, 0);
  for (const double side : {-1, 1}) heap.contacts.push_back({0, 1, {side / 2, 0.5}, {-side, 0}});
  EXPECT_EQ(judge(heap, by_lib(heap), {53}).verdict, Verdict::pass);
  Output rising = by_lib(heap);
  rising.values[rising.values.size() - 2] += 1;
  EXPECT_EQ(judge(heap, rising, {53}).verdict, Verdict::wrong);
  heap.bodies.push_back({0, 0, {0, 20}, {0, -1}, 0});
  heap.contacts.push_back({14, 15, {0, 14}, {0, 1}});
  EXPECT_THROW(reference::certify(Input(heap)), reference::Refusal);
}

Mesh<double> double_cone(std::uint32_t sides) {
  Mesh<double> mesh{{{3, 1, 3}, {3, 1, 0}}, {}};
  for (std::uint32_t i = 0; i < sides; ++i) {
    const double angle = 2 * std::numbers::pi * i / sides;
    mesh.vertices.push_back({3 + std::cos(angle), 1 + 2 * std::sin(angle), 1});
    const std::uint32_t own = 2 + i, next = 2 + (i + 1) % sides;
    mesh.triangles.insert(mesh.triangles.end(), {{0, own, next}, {1, next, own}});
  }
  return mesh;
}

TEST(Budget, AWrongMeshIsJudgedInAFewHundredBytesForEachTriangle) {
  const Input in = Mass3d<double>{double_cone(5000), 2};
  Output got = by_lib(in);
  got.values[0] *= 1.01;
  const reference::Budget budget(1'000'000'000, 3'000'000);
  EXPECT_EQ(judge(in, got, {53}).verdict, Verdict::wrong);
}

TEST(Budget, ACaseThatWouldPassItIsAnErrorThatSaysSo) {
  const Input in = balls(11, 0);
  const Output got = by_lib(in);
  for (const auto& [steps, bytes] : {std::pair(1'000'000, 600'000'000), std::pair(2'000'000'000, 10'000)}) {
    const reference::Budget budget(steps, bytes);
    const Judgement judgement = judge(in, got, {53});
    EXPECT_EQ(judgement.verdict, Verdict::error);
    EXPECT_THAT(std::string(judgement.note), testing::HasSubstr("the budget for one record"));
  }
  EXPECT_EQ(judge(in, got, {53}).verdict, Verdict::pass);
}

}  // namespace
}  // namespace impulseref::judge
