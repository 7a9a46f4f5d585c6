// A closed surface of triangles that grows inside a convex solid. Rounding may dent it, which does no harm:
// if it winds around the origin, the solid holds every point that is nearer to the origin than all its faces.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "placed.hpp"

namespace impulseref::reference::doubles {

class Shell {
 public:
  struct Face {
    Triangle corners;
    std::array<std::uint32_t, 3> across{};  // the face beyond the edge from each corner to the next
    Point normal{};                         // outward, and unit
    double height = 0;                      // of its lowest corner along that; infinite once it is gone
  };

  // Two sides of one triangle.
  explicit Shell(const std::array<Point, 3>& triangle);

  std::size_t lowest() const;
  const Face& operator[](std::size_t face) const { return faces_[face]; }

  // Takes in a point beyond this face. False if rounding has torn the surface, which is then of no more use.
  bool expand(std::size_t face, const Point& apex, double noise);

  // False too where rounding could decide it. Every face's height must be positive.
  bool winds_around_origin() const;

 private:
  std::uint32_t add_face(const Triangle& corners);

  std::vector<Point> points_;
  std::vector<Face> faces_;
  std::vector<std::uint32_t> seen_, starting_at_;
};

}  // namespace impulseref::reference::doubles
