#include "impulseref/reference/residuals.hpp"

#include <algorithm>
#include <array>

#include "cheapest.hpp"
#include "impulseref/reference/ops/convex.hpp"
#include "ops/contact2d.hpp"
#include "ops/contact3d.hpp"
#include "quick_sweep.hpp"
#include "sensitivity.hpp"

namespace impulseref::reference {
namespace {

template <class Visit>
auto with_contact(const Input& in, const Visit& visit) {
  if (const auto* planar = std::get_if<Contact2d<double>>(&in)) return visit(*planar);
  return visit(std::get<Contact3d<double>>(in));
}

template <template <class> class Vec, class R>
struct Cores {
  Core<Vec, R> a, b;

  template <class Numbers>
  Vec<R> vector(const Numbers& numbers) const {
    Vec<R> v;
    for (std::size_t i = 0; i < numbers.size(); ++i) v[i] = R(numbers[i]);
    return v;
  }

  R gap() const {
    Branches unused;
    return approach(a, b, unused).gap();
  }
};

template <class R>
Cores<Vec2, R> cores_of(const Contact2d<R>& in) {
  return {core_of(in.a), core_of(in.b)};
}
template <class R>
Cores<Vec3, R> cores_of(const Contact3d<R>& in) {
  return {core_of(in.a), core_of(in.b)};
}

// The larger of two enclosures. It needs no sign, which matters since two corners often tie.
Quick larger(const Quick& x, const Quick& y) {
  const Quick excess = x - y;
  return (excess.leading() < 0 ? y : x).widened(static_cast<double>(excess.radius()));
}
Real larger(const Real& x, const Real& y) { return (x + y + abs(x - y)) / 2; }

// The gap between the cores along a direction.
template <template <class> class Vec, class R>
R separation(const Cores<Vec, R>& cores, const Vec<R>& direction) {
  Budget::spend(30 * (std::ssize(cores.a.points) + std::ssize(cores.b.points)));
  const Vec<R>& origin = cores.a.points[0];
  const auto extent = [&](const Core<Vec, R>& core, const Vec<R>& along) {
    R most = dot(core.points[0] - origin, along);
    for (std::size_t i = 1; i < core.points.size(); ++i)
      most = larger(most, dot(core.points[i] - origin, along));
    return most;
  };
  return -(extent(cores.a, direction) + extent(cores.b, -direction)) / length(direction);
}

// A direction that the normal might take, named by the points that it is made of.
struct Candidate {
  enum Source : std::uint8_t { corners, side_of_a, side_of_b, both_sides } source;
  std::size_t i, k;  // points of a and of b; a side starts at its point
  int orientation = 1;
};

template <template <class> class Vec, class R>
Vec<R> direction_of(const Cores<Vec, R>& cores, const Candidate& c) {
  const std::vector<Vec<R>>&a = cores.a.points, &b = cores.b.points;
  Vec<R> between = b[c.k] - a[c.i];
  if (c.source == Candidate::corners) return between;
  const Vec<R> side_a = a[(c.i + 1) % a.size()] - a[c.i], side_b = b[(c.k + 1) % b.size()] - b[c.k];
  const Vec<R>& side = c.source == Candidate::side_of_a ? side_a : side_b;
  if constexpr (extent_of<Vec<R>> == 2) {
    return c.orientation * perp(side);
  } else {
    return c.source == Candidate::both_sides ? c.orientation * cross(side_a, side_b)
                                             : cross(side, cross(between, side));
  }
}

// Whether the perpendicular from a point meets a segment, or misses its end by at most `slack`.
template <class R>
bool is_beside(const std::vector<Vec3<R>>& segment, const Vec3<R>& point, Magnitude slack) {
  const Vec3<R> side = segment.back() - segment.front();
  const Magnitude past = slack * approx_length(side);
  return approx(dot(point - segment.front(), side)) >= -past &&
         approx(dot(point - segment.back(), side)) <= past;
}

// The pairs of corners that are no further apart than `reach`, nor therefore along `axis`.
template <template <class> class Vec, class R>
std::vector<Candidate> corners_within(const Cores<Vec, R>& cores, const Vec<R>& axis, Magnitude reach) {
  const std::vector<Vec<R>>&a = cores.a.points, &b = cores.b.points;
  const auto height = [&](const Vec<R>& p) { return approx(dot(p - a[0], axis)); };
  std::vector<std::pair<Magnitude, std::size_t>> heights;
  heights.reserve(b.size());
  for (std::size_t k = 0; k < b.size(); ++k) heights.emplace_back(height(b[k]), k);
  std::sort(heights.begin(), heights.end());
  std::vector<Candidate> pairs;
  for (std::size_t i = 0; i < a.size(); ++i) {
    const Magnitude own = height(a[i]);
    const Magnitude span = reach * approx_length(axis) + magnitude_noise * std::abs(own);
    const std::size_t first = pairs.size();
    for (auto near = std::lower_bound(heights.begin(), heights.end(), std::pair(own - span, std::size_t{0}));
         near != heights.end() && near->first <= own + span; ++near) {
      if (approx_length(b[near->second] - a[i]) <= reach)
        pairs.push_back({Candidate::corners, i, near->second});
    }
    std::sort(pairs.begin() + static_cast<std::ptrdiff_t>(first), pairs.end(),
              [](const Candidate& p, const Candidate& q) { return p.k < q.k; });
  }
  return pairs;
}

// Two corners can give the normal only if they are about as near as the cores come.
template <template <class> class Vec, class R>
std::vector<Candidate> candidates_of(const Cores<Vec, R>& cores, const Approach<Vec, R>& found,
                                     Magnitude slack) {
  const std::size_t na = cores.a.points.size(), nb = cores.b.points.size();
  const Magnitude reach = (std::max<Magnitude>(approx(found.gap()), 0) + 2 * slack) * 1.001L;
  std::vector<Candidate> all = corners_within(cores, found.direction, reach);
  if constexpr (extent_of<Vec<R>> == 2) {
    for (const int orientation : {-1, 1}) {
      for (std::size_t i = 0; i < (na > 2 ? na : na - 1); ++i)
        all.push_back({Candidate::side_of_a, i, 0, orientation});
      for (std::size_t k = 0; k < (nb > 2 ? nb : nb - 1); ++k)
        all.push_back({Candidate::side_of_b, 0, k, orientation});
    }
  } else {
    // Well past a segment's end, the perpendicular still nearly attains the distance, but no engine takes it.
    for (std::size_t k = 0; k < nb; ++k) {
      if (is_beside(cores.a.points, cores.b.points[k], slack)) all.push_back({Candidate::side_of_a, 0, k});
    }
    for (std::size_t i = 0; i < na; ++i) {
      if (is_beside(cores.b.points, cores.a.points[i], slack)) all.push_back({Candidate::side_of_b, i, 0});
    }
    for (const int orientation : {-1, 1}) all.push_back({Candidate::both_sides, 0, 0, orientation});
  }
  return all;
}

// How much of the case's largest coordinate bears on a direction: only its own, for the normal of a planar
// side.
template <template <class> class Vec, class R>
Magnitude share_of_coordinates(const Cores<Vec, R>& cores, const Candidate& c) {
  if (extent_of<Vec<R>> != 2 || c.source == Candidate::corners) return 1;
  Magnitude most = 0;
  for (const Core<Vec, R>* core : {&cores.a, &cores.b}) {
    for (const Vec<R>& p : core->points) most = std::max(most, largest(p));
  }
  const std::vector<Vec<R>>& v = c.source == Candidate::side_of_a ? cores.a.points : cores.b.points;
  const std::size_t first = c.source == Candidate::side_of_a ? c.i : c.k;
  const Vec<R>&p = v[first], &q = v[(first + 1) % v.size()];
  return is_along_an_axis(q - p) ? 0 : std::max(largest(p), largest(q)) / most;
}

Magnitude sensitivity_of(const Tape<Real>& tape, const std::vector<Traced<Real>>& components) {
  return sensitivity_of(tape, components, Layout().add("", Kind::normal, components.size())).total(0);
}
Magnitude sensitivity_of(const Tape<Quick>& tape, const std::vector<Traced<Quick>>& components) {
  const Bounds sum = terms_of(tape, std::array{Components(components)})[0].total();
  if (!(sum.high <= sum.low + 0x1p-12 * (1 + sum.low))) throw Undecided();
  return sum.high;
}

Real middle_of(const Real& x) { return x.middle(); }
Real middle_of(const Quick& x) {
  if (!(x.radius() < 0x1p-70L)) throw Undecided();
  return x.middle().exact();
}

template <class V, class Contact>
Magnitude sensitivity_of(const Contact& in, const Candidate& candidate) {
  const std::vector<Magnitude> sizes = input_sizes(in);
  Budget::spend(100 * std::ssize(sizes));
  Tape<V> tape;
  const Recording recording(tape);
  const auto n = unit(direction_of(cores_of(as_leaves<V>(in, sizes)), candidate));
  std::vector<Traced<V>> components;
  for_each_component(n, [&](const Traced<V>& x, const Path&) { components.push_back(x); });
  return sensitivity_of(tape, components);
}

// Moves `at` round a convex core to a corner that is no lower along the direction than its neighbours.
template <class Vec>
void climb(const std::vector<Vec>& points, const Vec& direction, std::size_t& at) {
  const std::size_t n = points.size();
  const auto rise = [&](std::size_t to) { return dot(points[to] - points[at], direction); };
  for (std::size_t steps = 1; steps < n && rise((at + 1) % n) >= 0; ++steps) at = (at + 1) % n;
  for (std::size_t steps = 1; steps < n && rise((at + n - 1) % n) > 0; ++steps) at = (at + n - 1) % n;
}

template <class V, class Contact>
std::vector<Normal> attaining(const Contact& in, Magnitude slack) {
  const auto cores = cores_of(convert<V>(in));
  Branches unused;
  const auto found = approach(cores.a, cores.b, unused);
  const V gap = found.gap();
  const auto falls_short = [&](const V& separation) {
    const V shortfall = gap - separation;
    if constexpr (std::is_same_v<V, Quick>) {
      if (!(shortfall.radius() <= std::max(slack, std::abs(approx(shortfall))) / 1024)) throw Undecided();
    }
    return approx(shortfall) > slack;
  };
  std::vector<Normal> normals;
  // Measured from one of them, which keeps the digits of shapes that are far away.
  const auto roughly = [](const auto& v) {
    return convert<decltype(rough(gap))>(v, [](const V& x) { return rough(x); });
  };
  std::array<std::vector<decltype(roughly(found.direction))>, 2> outlines;
  for (std::size_t i = 0; i < 2; ++i) {
    const auto& points = i == 0 ? cores.a.points : cores.b.points;
    outlines[i].reserve(points.size());
    for (const auto& p : points) outlines[i].push_back(roughly(p - points[0]));
  }
  std::size_t on_a = 0, on_b = 0;
  for (const Candidate& c : candidates_of(cores, found, slack)) {
    const auto direction = direction_of(cores, c);
    if (vanishes(direction)) continue;
    // Any two corners bound the separation from above, and the last candidate's are a good start.
    climb(outlines[0], roughly(direction), on_a);
    climb(outlines[1], -roughly(direction), on_b);
    if (falls_short(dot(cores.b.points[on_b] - cores.a.points[on_a], direction) / length(direction)) ||
        falls_short(separation(cores, direction)))
      continue;
    const auto n = unit(direction);
    Normal& normal = normals.emplace_back(Normal{{}, largest(n)});
    for_each_component(n, [&](const V& x, const Path&) { normal.unit.push_back(middle_of(x)); });
    if (const Magnitude share = share_of_coordinates(cores, c); share > 0)
      normal.scale += share * sensitivity_of<V>(in, c);
  }
  return normals;
}

template <class Numbers>
Magnitude off_surface(const Input& in, bool of_b, const Numbers& point, Magnitude accuracy) {
  return std::abs(with_contact(in, [&](const auto& contact) {
    return measure(accuracy, [&]<class R>(const R&) {
      auto cores = cores_of(convert<R>(contact));
      if (of_b) cores.a = std::move(cores.b);
      cores.b.points = {cores.vector(point)};
      return cores.gap() - cores.a.radius;
    });
  }));
}

}  // namespace

Magnitude distance_to_surface(const Input& in, bool of_b, const Coordinates& point, Magnitude accuracy) {
  if (is_convex_pair(in)) return std::abs(ConvexPair(in, accuracy).distance_to_surface(of_b, point));
  return off_surface(in, of_b, point, accuracy);
}

Magnitude distance_to_surface_from(const Input& in, bool of_b, std::span<const double> point,
                                   Magnitude accuracy) {
  if (!is_convex_pair(in)) return off_surface(in, of_b, point, accuracy);
  return distance_to_surface(in, of_b, Coordinates(point.begin(), point.end()), accuracy);
}

Magnitude shortfall_along(const Input& in, const Coordinates& direction, Magnitude accuracy) {
  return with_contact(in, [&](const auto& contact) {
    return measure(accuracy, [&]<class R>(const R&) {
      const auto cores = cores_of(convert<R>(contact));
      return cores.gap() - separation(cores, cores.vector(direction));
    });
  });
}

Magnitude core_gap(const Input& in, Magnitude accuracy) {
  return with_contact(in, [&](const auto& contact) {
    return measure(accuracy, [&]<class R>(const R&) { return cores_of(convert<R>(contact)).gap(); });
  });
}

std::vector<Normal> attaining_normals(const Input& in, Magnitude slack, int bits) {
  return with_contact(in, [&](const auto& contact) {
    const auto exactly = [&] {
      const ScopedEffort scope({2L * bits + 128});
      return attaining<Real>(contact, slack);
    };
    try {
      return bits <= 53 ? attaining<Quick>(contact, slack) : exactly();
    } catch (const Undecided&) {
      return exactly();
    }
  });
}

}  // namespace impulseref::reference
