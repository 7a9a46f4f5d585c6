// A convex polytope that grows inside a solid, one furthest point at a time, with exact predicates.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "impulseref/shapes.hpp"
#include "integers.hpp"

namespace impulseref::reference::convex {

class Polytope {
 public:
  struct Face {
    Triangle corners;                     // counter-clockwise from outside
    Point normal;                         // outward
    Integer offset;                       // normal . corner
    std::array<std::size_t, 3> across{};  // the face beyond the edge from each corner to the next
    bool live = true;
  };

  // The solid's furthest point along a direction. Corners are numbered in the order of its calls.
  using Support = std::function<Point(const Point&)>;

  // Begins with a tetrahedron. If the solid is flat there are no faces, and flat_normal() is square to it.
  explicit Polytope(Support support);
  const Point& flat_normal() const { return flat_normal_; }

  // Asks for the furthest point beyond a face, and gives how far beyond it that is, times |normal|.
  Integer probe(std::size_t face);
  // Takes in that point, which must lie beyond the face. New faces come last.
  void expand(std::size_t face);

  const std::vector<Face>& faces() const { return faces_; }

 private:
  std::uint32_t ask(const Point& direction);
  std::optional<std::uint32_t> ask_off(const Point& direction);
  std::size_t add_face(const Triangle& corners);

  Support support_;
  std::vector<Point> points_;
  std::vector<Face> faces_;
  Point flat_normal_;
};

}  // namespace impulseref::reference::convex
