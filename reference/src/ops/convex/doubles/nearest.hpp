// The point of a simplex that is nearest the origin. Rounding may make it another point of the simplex.
#pragma once

#include <array>
#include <cstddef>

#include "placed.hpp"

namespace impulseref::reference::doubles {

// Square to a triangle, and accurate for a needle too, since it starts from the shortest side.
inline Point normal_of(const Point& p, const Point& q, const Point& r) {
  const Point pq = q - p, qr = r - q, rp = p - r;
  const double a = dot(pq, pq), b = dot(qr, qr), c = dot(rp, rp);
  return a >= b && a >= c ? cross(qr, rp) : b >= c ? cross(rp, pq) : cross(pq, qr);
}

class Nearest {
 public:
  struct Corner {
    Point at;
    double height = 0;  // carried along, for the caller
  };

  explicit Nearest(const Corner& first) : corners_{first}, found_{first.at, first.at, first.height, 1} {}

  // Takes in a corner, and drops those that the nearest point does not need. There must be fewer than four.
  void add(const Corner& corner);

  const Point& point() const { return found_.point; }
  double height() const { return found_.height; }
  // The way from the origin to the point, worked out from the sides so that it stays square to them.
  const Point& direction() const { return found_.direction; }
  bool holds_origin() const { return count_ == 4; }

 private:
  struct Found {
    Point point, direction;
    double height;
    unsigned corners;  // a bit for each
  };

  template <std::size_t n>
  Found blend(const std::array<std::size_t, n>& which, const std::array<double, n>& weights) const;
  Found on_side(std::size_t i, std::size_t k) const;
  Found on_face(std::size_t i, std::size_t k, std::size_t m) const;
  Found in_solid() const;

  std::array<Corner, 4> corners_;
  std::size_t count_ = 1;
  Found found_;
};

}  // namespace impulseref::reference::doubles
