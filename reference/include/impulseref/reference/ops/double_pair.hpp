// A pair of convex solids in doubles: tens of times quicker than in whole numbers. Its bounds allow for every
// rounding, so they hold, but they may stay far apart.
#pragma once

#include <limits>
#include <memory>
#include <optional>

#include "impulseref/operations.hpp"
#include "impulseref/reference/real.hpp"

namespace impulseref::reference {

struct PairScales {
  Magnitude natural, scale;  // of a length
  Magnitude of_normal;       // its scale
};

class DoublePair {
 public:
  using Point = Vec3<double>;

  // Bounds on a signed distance.
  struct Gap {
    double low, high;
    Point direction;  // unit; the separation along it is at least `low`

    double middle() const { return (low + high) / 2; }
    double doubt() const { return (high - low) / 2; }
  };

  // A search ends once its bounds are within `width`, or within `share` of their own size, or both lie below
  // or above these.
  struct Until {
    double width = 0, share = 0;
    double below = -std::numeric_limits<double>::infinity(), above = std::numeric_limits<double>::infinity();
  };

  // The input must be valid, and a convex pair. Planar points have a z of 0.
  explicit DoublePair(const Input& in);
  ~DoublePair();

  // If not, the sizes are beyond those at which doubles are safe, and nothing else may be asked.
  bool is_in_range() const;

  PairScales scales_of_contact(Magnitude distance) const;
  PairScales scales_of_cast(Magnitude fraction) const;

  // Between a and all that b sweeps from one fraction of its translation to another. Here and below, `hint`
  // is a direction to try first, or 0.
  Gap between(double from, double to, const Until& until, const Point& hint = {}) const;
  // From a surface to a point.
  Gap to_surface(bool of_b, double fraction, const Point& point, const Until& until,
                 const Point& hint = {}) const;

  // As ConvexPair's, for a distance within `doubt` of this one. None where rounding could decide it.
  std::optional<bool> has_normal_near(double fraction, const Point& direction, double angle, double distance,
                                      double doubt, double slack) const;

  struct Shapes;

 private:
  std::unique_ptr<const Shapes> shapes_;
};

}  // namespace impulseref::reference
