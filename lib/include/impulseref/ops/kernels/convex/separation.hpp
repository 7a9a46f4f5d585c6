// The direction along which two convex cores are furthest apart, or overlap least.
//
// The gap along a unit n is the least n . p over the points p of their difference. So each p that a probe
// finds rules out every n with n . p no more than the best gap so far.
#pragma once

#include <cstddef>
#include <optional>

#include "impulseref/ops/kernels/convex/directions.hpp"
#include "impulseref/ops/kernels/convex/witness.hpp"

namespace impulseref::convex {

template <Scalar T>
class Separation {
 public:
  explicit Separation(const Difference<T>& cores) : cores_(cores) {
    constexpr std::size_t usual_probes = 12'000, probes_per_point = 200;
    probe({T(1), T(0), T(0)});
    const std::size_t points = cores.a.points.size() + cores.b.points.size();
    if (search_among(all_directions<T>(), usual_probes + probes_per_point * points)) return;
    for (const Solid<T>* solid : {&cores.a, &cores.b}) {
      if (solid->points.size() == 2 && solid->points[0] != solid->points[1])
        go_round(unit(solid->points[1] - solid->points[0]));
    }
    close_in();
  }

  const Vec3<T>& normal() const { return normal_; }
  const T& gap() const { return *gap_; }

 private:
  bool search_among(std::deque<Cell<T>> cells, std::size_t probes) {
    return search(std::move(cells), probes, cores_.resolution,
                  [this](Cell<T>& cell, const Vec3<T>& n) { return cut(cell, n); });
  }

  Vec3<T> probe(const Vec3<T>& n) {
    const Vec3<T> p = cores_.facing(n).between;
    if (const T gap = dot(n, p); !gap_ || gap > *gap_) {
      gap_ = gap;
      normal_ = n;
    }
    return p;
  }

  Cell<T> cut(Cell<T>& cell, const Vec3<T>& n) {
    if (settled_) return {};
    const Vec3<T> p = probe(n);
    if (cores_.is_flat() && cell.remember(p)) try_features(cell, n);
    const T level = *gap_ + cores_.noise;
    // What is ruled out is a cap of the sphere in overlap, and all but a cap otherwise.
    if (level < 0) return cell.where([&](const Vec3<T>& m) { return T(dot(m, p) - level * length(m)); });
    const Vec3<T> tangent = p - level * n;
    return cell.where([&](const Vec3<T>& m) { return dot(m, tangent); });
  }

  // The answer for flat-faced cores is the normal of a face of their difference, or the way to an edge or a
  // corner of it. No gap exceeds the distance to a point of the difference.
  void try_features(const Cell<T>& cell, const Vec3<T>& near) {
    if (const Vec3<T> n = normal_of_seen(cell, near); n != Vec3<T>{}) probe(n);
    if (!(*gap_ > 0)) return;
    const Vec3<T> nearest = nearest_blend(cell.seen).point;
    const T distance = length(nearest);
    if (distance > *gap_ + cores_.noise) probe(nearest / distance);
    settled_ = distance <= *gap_ + cores_.noise;
  }

  // A whole ring of directions may tie or all but tie, as between coaxial cylinders, and then the cells along
  // it never run out. Most such rings are square to an axis. From eight starts, this bisects the ring by the
  // gap's slope.
  void go_round(const Vec3<T>& axis) {
    const auto [u, v] = tangents_of(axis);
    for (const Vec3<T>& start : {u, u + v, v, v - u, -u, -u - v, -v, u - v}) {
      Vec3<T> n = unit(start);
      for (T step = T(1) / 2; step > cores_.resolution; step = step / 2) {
        const Vec3<T> onward = cross(axis, n);
        n = unit(n + (dot(probe(n), onward) > 0 ? step : T(-step)) * onward);
      }
    }
  }

  // On any other ring one direction is as good as the next, so this looks ever more closely around the best.
  void close_in() {
    constexpr std::size_t probes = 600;
    constexpr int most_moves = 16;
    int moves = 0;
    for (T width = T(1) / 8; 4096 * square(width) > cores_.resolution;) {
      const Vec3<T> centre = normal_;
      const auto [u, v] = tangents_of(centre);
      const Vec3<T> rising = width * (u + v), falling = width * (u - v);
      search_among({Cell<T>{{centre + rising, centre + falling, centre - rising, centre - falling}}}, probes);
      const Vec3<T> moved = normal_ - centre;
      if (4 * dot(moved, moved) < square(width) || ++moves > most_moves) width = width / 4;
    }
  }

  const Difference<T>& cores_;
  Vec3<T> normal_;
  std::optional<T> gap_;
  bool settled_ = false;
};

}  // namespace impulseref::convex
