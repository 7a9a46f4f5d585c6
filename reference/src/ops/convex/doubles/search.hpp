// Bounds on the gap between two placed solids, by the same search as convex::Difference.
#pragma once

#include "impulseref/reference/ops/double_pair.hpp"
#include "placed.hpp"

namespace impulseref::reference::doubles {

class Search {
 public:
  // b's centre lies at `shift` from a's, and b stands for all its places from there to `sweep` beyond.
  Search(const Placed& a, const Placed& b, const Point& shift, const Point& sweep = {});

  DoublePair::Gap gap(const DoublePair::Until& until, const Point& hint);

  std::optional<bool> has_normal_near(const Point& direction, double angle, double distance, double doubt,
                                      double slack);

 private:
  std::optional<bool> is_stationary_near(const Point& direction, double angle, double distance, double doubt,
                                         double slack) const;
  // The point of the cores' difference that is lowest along a unit direction, which raises the lower bound.
  Point probe(const Point& n);
  bool is_done() const;
  DoublePair::Gap bounds() const;
  void search_inside(const Point& known);

  const Placed &a_, &b_;
  Point shift_, sweep_;
  double noise_;  // more than rounding can move either bound
  DoublePair::Until until_;
  double low_, high_;  // on the gap between the cores, but for the noise
  Point best_{};
};

}  // namespace impulseref::reference::doubles
