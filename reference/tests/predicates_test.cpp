// What doubles are sure of, exact arithmetic confirms: on points that lie in a line or a plane, or nearly.
#include "predicates.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "impulseref/reference/ops/convex.hpp"
#include "impulseref/traverse.hpp"
#include "small_hull.hpp"

namespace impulseref::reference {
namespace {

class Predicates : public testing::Test {
 protected:
  double any() { return std::uniform_real_distribution(-1.0, 1.0)(random_); }
  int below(int bound) { return static_cast<int>(random_() % bound); }
  double nudge() { return std::ldexp(any(), -40 - below(20)); }

 private:
  std::mt19937_64 random_{1};  // NOLINT(bugprone-random-generator-seed): the same samples every time
};

TEST_F(Predicates, ASureTurnIsTheExactOne) {
  int sure = 0;
  for (int i = 0; i < 20'000; ++i) {
    const Vec2<double> p{any(), any()}, q{any(), any()},
        r = p + 3 * any() * (q - p) + Vec2<double>{nudge(), 0};
    const double moved = i % 2 == 0 ? 0 : nudge();
    const int turn = sure_turn(p, q, r, std::abs(moved));
    const Vec2<Real> middle = convert<Real>(q) + Vec2<Real>{0, Real(moved)};
    if (turn == 0) continue;
    ASSERT_EQ(turn, sign(cross(middle - convert<Real>(p), convert<Real>(r) - middle))) << i;
    ++sure;
  }
  EXPECT_GT(sure, 2000);
}

TEST_F(Predicates, ASureVolumeIsTheExactOne) {
  int sure = 0;
  for (int i = 0; i < 20'000; ++i) {
    const double size = std::ldexp(1, i % 4 == 0 ? -350 : 0);
    const Vec3<double> u = size * Vec3<double>{any(), any(), any()},
                       v = size * Vec3<double>{any(), any(), any()};
    const Vec3<double> w = any() * u + any() * v + Vec3<double>{size * nudge(), 0, 0};
    const int side = determinant(u, v, w).sure_sign(5);
    if (side == 0) continue;
    ASSERT_EQ(side, sign(dot(convert<Real>(u), cross(convert<Real>(v), convert<Real>(w))))) << i;
    ++sure;
  }
  EXPECT_GT(sure, 2000);
}

Real volume_of(const std::vector<Vec3<Real>>& p, const std::vector<Triangle>& triangles) {
  Real six;
  for (const auto& [a, b, c] : triangles) six += dot(p[a], cross(p[b], p[c]));
  return six;
}

std::vector<Triangle> in_order(std::vector<Triangle> triangles) {
  for (Triangle& t : triangles) std::rotate(t.begin(), std::ranges::min_element(t), t.end());
  std::ranges::sort(triangles);
  return triangles;
}

// Points anywhere, on a lattice, and on a lattice that rounding has bent.
TEST_F(Predicates, ASmallHullIsThatOfTheWholeNumbers) {
  std::array<int, 2> found{};
  for (int i = 0; i < 600; ++i) {
    Hull<double> hull{std::vector<Vec3<double>>(4 + below(i % 10 == 0 ? 61 : 12))};
    for (Vec3<double>& p : hull.vertices) {
      p = i % 3 == 0 ? Vec3<double>{any(), any(), any()}
                     : Vec3<double>{1.0 * below(3), 1.0 * below(3), 1.0 * below(3)};
      if (i % 3 == 2)
        p = Vec3<double>{0.1 * p.x + 0.7 * p.y + 5, 0.3 * p.y - 0.9 * p.z, 0.6 * p.z + 0.2 * p.x};
    }
    const std::optional<SmallHull> small = small_hull(hull.vertices);
    if (!small) continue;
    const std::vector<Vec3<Real>> exact = convert<Real>(hull).vertices;
    const std::vector<Triangle> whole = hull_triangles(exact);
    ASSERT_EQ(volume_of(exact, small->triangles), volume_of(exact, whole)) << i;
    if (small->is_unique) {
      ASSERT_EQ(in_order(small->triangles), in_order(whole)) << i;
    }
    ++found[small->is_unique ? 1 : 0];
  }
  EXPECT_GT(found[0], 150);
  EXPECT_GT(found[1], 150);
}

}  // namespace
}  // namespace impulseref::reference
