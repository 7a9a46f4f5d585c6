// The difference b - a of two convex cores. The gap between them is its signed distance from the origin.
//
// Any direction bounds that gap from below. A point of the difference bounds it from above, and so does a
// polytope within it that holds the origin. For flat-faced cores the bounds meet exactly, and for curved ones
// they close to within `closed` steps of the grid.
#pragma once

#include <optional>

#include "simplex.hpp"
#include "solid.hpp"

namespace impulseref::reference::convex {

// More than twice what the rounding of two curved cores' points can add up to.
inline constexpr int closed = 64;

// Where the cores come nearest, or overlap least.
struct Meeting {
  Point direction;  // from a to b
  Real gap;         // an enclosure
  Vec3<Real> on_a;
};

// Where b first touches a. Neither `direction` nor `on_a` is set if that is at the start.
struct Impact {
  Real fraction;
  Point direction{};
  Vec3<Real> on_a{};
};

class Difference {
 public:
  // Lengths are resolved to 2^resolution or finer. With none, the cores must be flat-faced.
  Difference(Solid first, Solid second, std::optional<long> resolution);

  bool is_curved() const { return a.curved + b.curved > 0; }

  // The cores' points that come nearest along a direction from a to b.
  Corner facing(const Point& direction) const;

  // Throws Unclosed if the bounds stay apart. If `rough`, the solids' distance need have only 12 bits.
  Meeting meeting(bool rough = false) const;

  // None if b misses. The fraction is a lower bound, at which the solids are within `closed` of touching.
  std::optional<Impact> impact(const Vec3<Real>& translation) const;

  Solid a, b;
  Integer unit;
  Integer radii;  // of both
  Point shift{};  // by which b is moved
  Point sweep{};  // b stands for all its places on a way this long, that ends where it is

 private:
  // The difference as it is seen along an axis, less a disc of radius `peeled`, and drawn out again into a
  // prism.
  struct Shadow {
    Point axis;  // longer than the difference is wide
    Integer peeled;
  };

  Corner facing_in_shadow(const Point& direction) const;
  Meeting meeting_beside(const Solid& rod, const Solid& other) const;
  std::optional<Meeting> meeting_of_sides(const Real& least_depth) const;
  Point lengthened(const Point& direction) const;
  bool has_closed(const Point& direction, const Integer& reach, const Integer& excess, bool rough) const;
  Meeting meeting_along(const Point& direction, const Integer& reach, const Integer& excess,
                        Vec3<Real> on_a) const;
  Meeting in_overlap(const Simplex& nearest, bool rough) const;
  std::optional<Point> across_symmetry() const;
  std::optional<Point> plane_direction() const;
  void count_step(std::size_t& steps) const;

  std::optional<Shadow> shadow_;
};

}  // namespace impulseref::reference::convex
