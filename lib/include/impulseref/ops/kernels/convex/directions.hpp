// A search over all directions, by cutting away those that cannot be the best.
//
// What is left is a list of cells, each a convex polygon of directions. A probe at a cell's centroid rules
// out about half of it, as a step of bisection does on a line (the method of centres of gravity: Levin 1965,
// Newman 1965). Where it rules out less, the cell is split, so the search is global although the problem is
// not convex (after Tuy 1964, "Concave programming under linear constraints").
#pragma once

#include <algorithm>
#include <cstddef>
#include <deque>
#include <utility>
#include <vector>

#include "impulseref/ops/kernels/convex/support.hpp"

namespace impulseref::convex {

template <Scalar T>
struct Cell {
  std::vector<Vec3<T>> corners;  // in one plane, which misses the origin; not unit
  std::vector<Vec3<T>> seen{};   // the last three points of the difference that its probes found

  // False if the point is among them already.
  bool remember(const Vec3<T>& point) {
    if (std::find(seen.begin(), seen.end(), point) != seen.end()) return false;
    if (seen.size() == 3) seen.erase(seen.begin());
    seen.push_back(point);
    return true;
  }

  // A multiple of its area, and its centroid.
  std::pair<T, Vec3<T>> measure() const {
    const Vec3<T>& first = corners[0];
    T area{};
    Vec3<T> moment;
    for (std::size_t i = 2; i < corners.size(); ++i) {
      const Vec3<T> u = corners[i - 1] - first, v = corners[i] - first;
      const T piece = magnitude(dot(cross(u, v), first));
      area += piece;
      moment += piece * (u + v);
    }
    return {area, area > 0 ? first + T(1 / (3 * area)) * moment : first};
  }

  // The part where a function is positive. If the function is convex, some more may stay.
  template <class Function>
  Cell where(const Function& function) const {
    Cell part{{}, seen};
    const Vec3<T>* from = &corners.back();
    T before = function(*from);
    const T last = before;
    for (const Vec3<T>& to : corners) {
      const T after = &to == &corners.back() ? last : function(to);
      if ((before > 0) != (after > 0))
        part.corners.push_back(*from + T(before / (before - after)) * (to - *from));
      if (after > 0) part.corners.push_back(to);
      from = &to;
      before = after;
    }
    return part;
  }
};

// Eight cells that hold every direction. They are askew, so that no usual answer lies where they meet.
template <Scalar T>
std::deque<Cell<T>> all_directions() {
  static const Mat3<T> axes = axes_of(Quat<T>{T(3), T(7), T(13), T(23)});
  std::deque<Cell<T>> cells;
  for (const Vec3<T>& x : {axes[0], -axes[0]}) {
    for (const Vec3<T>& y : {axes[1], -axes[1]}) {
      for (const Vec3<T>& z : {axes[2], -axes[2]}) cells.push_back({{x, y, z}});
    }
  }
  return cells;
}

// Takes the cells in turn. cut(cell, direction) probes that unit direction, and gives what is left of the
// cell. False if some are left after so many probes.
template <Scalar T, class Cut>
bool search(std::deque<Cell<T>> cells, std::size_t probes, const T& resolution, const Cut& cut) {
  for (; !cells.empty() && probes > 0; --probes) {
    Cell<T> cell = std::move(cells.front());
    cells.pop_front();
    const auto [area, centroid] = cell.measure();
    Cell<T> rest = cut(cell, unit(centroid));
    if (rest.corners.size() < 3) continue;
    const std::pair<T, Vec3<T>> left = rest.measure();
    Vec3<T> longest;
    for (const Vec3<T>& corner : rest.corners) {
      if (const Vec3<T> v = corner - left.second; dot(v, v) > dot(longest, longest)) longest = v;
    }
    // One that is thinner than the resolution holds nothing that its neighbours lack.
    if (!(256 * square(left.first) > square(resolution) * dot(longest, longest))) continue;
    if (4 * left.first < 3 * area) {
      cells.push_back(std::move(rest));
      continue;
    }
    for (const Vec3<T>& way : {longest, -longest}) {
      Cell<T> half = rest.where([&](const Vec3<T>& n) { return dot(n - left.second, way); });
      if (half.corners.size() >= 3) cells.push_back(std::move(half));
    }
  }
  return cells.empty();
}

// The unit normal of the triangle that a cell has seen, on the side of `near`. Between flat-faced shapes it
// is soon the very answer. 0 if there is no triangle.
template <Scalar T>
Vec3<T> normal_of_seen(const Cell<T>& cell, const Vec3<T>& near) {
  if (cell.seen.size() < 3) return {};
  const Vec3<T> normal = cross(cell.seen[1] - cell.seen[0], cell.seen[2] - cell.seen[0]);
  const T side = dot(normal, near);
  return side == 0 || !(dot(normal, normal) > 0) ? Vec3<T>{} : unit(side > 0 ? normal : -normal);
}

}  // namespace impulseref::convex
