// The contact of two segments in space: minimise |w + t db - s da|^2 over 0 <= s, t <= 1. The problem is
// convex, so the first way of pinning s and t to their ends that meets the optimality conditions is the
// answer. Other shapes than spheres and capsules are left to convex/.
#pragma once

#include <array>
#include <optional>

#include "ops/convex/convex.hpp"
#include "ops/shared/approach.hpp"
#include "validate_shapes.hpp"

namespace impulseref::reference {

enum class Pin : std::uint8_t { start, end, free };

// The (s, t) that is stationary in the free ones, if it is optimal. The gap is w + s e[0] + t e[1].
template <class R>
std::optional<std::array<R, 2>> optimum_with(const std::array<Pin, 2>& pins, const Vec3<R>& w,
                                             const std::array<Vec3<R>, 2>& e, Branches& branches) {
  std::array<R, 2> x{pins[0] == Pin::end ? 1 : 0, pins[1] == Pin::end ? 1 : 0};
  const Vec3<R> pinned = w + x[0] * e[0] + x[1] * e[1];
  for (std::size_t i = 0; i < 2; ++i) {
    if (pins[i] != Pin::free) continue;
    // With both free, only the part of this segment that is square to the other one can close the gap.
    const Vec3<R> useful = pins[1 - i] == Pin::free ? cross(e[1 - i], cross(e[i], e[1 - i])) : e[i];
    const R stiffness = dot(useful, e[i]);
    if (sign(stiffness) == 0) return std::nullopt;
    x[i] = -dot(useful, pinned) / stiffness;
    if (branches.weigh(x[i]) < 0 || branches.weigh(x[i] - 1) > 0) return std::nullopt;
  }
  const Vec3<R> gap = w + x[0] * e[0] + x[1] * e[1];
  for (std::size_t i = 0; i < 2; ++i) {
    if (pins[i] == Pin::free || vanishes(untraced(e[i]))) continue;
    // The gap is square to a free segment, and so to one that is parallel to it. No enclosure would show
    // that.
    const bool level = pins[1 - i] == Pin::free && vanishes(cross(untraced(e[0]), untraced(e[1])));
    const int slope = branches.weigh(level ? R() : dot(gap, e[i]));
    if (pins[i] == Pin::start ? slope < 0 : slope > 0) return std::nullopt;
  }
  return x;
}

// A direction square to both segments, for when they meet.
template <class R>
Vec3<R> square_to(const std::array<Vec3<R>, 2>& e) {
  const Vec3<R>& either = vanishes(e[0]) ? e[1] : e[0];
  for (const Vec3<R>& v :
       {cross(e[1], e[0]), cross(either, Vec3<R>{1, 0, 0}), cross(either, Vec3<R>{0, 1, 0})}) {
    if (!vanishes(v)) return v;
  }
  return {1, 0, 0};
}

template <class R>
Approach<Vec3, R> approach(const Core<Vec3, R>& a, const Core<Vec3, R>& b, Branches& branches) {
  const Vec3<R> w = b.points[0] - a.points[0];
  const std::array<Vec3<R>, 2> e{a.points.size() > 1 ? a.points[0] - a.points[1] : Vec3<R>{},
                                 b.points.size() > 1 ? b.points[1] - b.points[0] : Vec3<R>{}};
  for (int way = 0; way < 9; ++way) {
    const auto x = optimum_with({static_cast<Pin>(way / 3), static_cast<Pin>(way % 3)}, w, e, branches);
    if (!x) continue;
    branches.note(way);
    const Vec3<R> gap = w + (*x)[0] * e[0] + (*x)[1] * e[1];
    const Vec3<R> on_a = a.points[0] - (*x)[0] * e[0];
    if (static_cast<Pin>(way / 3) == Pin::free && static_cast<Pin>(way % 3) == Pin::free) {
      // Without the divisions in the gap, the cheap tier can tell that two axes cross exactly.
      const Vec3<R> square = cross(e[1], e[0]),
                    direction = branches.weigh(dot(w, square)) < 0 ? -square : square;
      return {direction, dot(w, direction), {on_a}};
    }
    const Vec3<R> direction = branches.weigh(dot(gap, gap)) == 0 ? square_to(e) : gap;
    return {direction, dot(gap, direction), {on_a}};
  }
  throw Undecided();
}

template <class R>
void derive(const Contact3d<R>& in, Evaluation<R>& out) {
  is_capsule(in.a) && is_capsule(in.b) ? derive_contact(in, out) : convex::derive_on_a_grid(in, out);
}

template <class T>
void check(const Contact3d<T>& in) {
  validate_pair(in.a, in.b);
}

}  // namespace impulseref::reference
