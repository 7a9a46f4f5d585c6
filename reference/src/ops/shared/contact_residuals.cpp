#include "impulseref/reference/residuals.hpp"

#include <array>

#include "cheapest.hpp"
#include "impulseref/reference/ops/convex.hpp"
#include "ops/contact2d.hpp"
#include "ops/contact3d.hpp"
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

  Vec<R> vector(const Coordinates& numbers) const {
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
Ball larger(const Ball& x, const Ball& y) {
  const Ball &high = x.mid < y.mid ? y : x, &low = x.mid < y.mid ? x : y;
  return {high.mid, std::max(high.rad, low.rad)};
}
Real larger(const Real& x, const Real& y) { return (x + y + abs(x - y)) / 2; }

// The gap between the cores along a direction.
template <template <class> class Vec, class R>
R separation(const Cores<Vec, R>& cores, const Vec<R>& direction) {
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
bool is_beside(const std::vector<Vec3<Ball>>& segment, const Vec3<Ball>& point, Magnitude slack) {
  const Vec3<Ball> side = segment.back() - segment.front();
  const Magnitude past = slack * approx_length(side);
  return approx(dot(point - segment.front(), side)) >= -past &&
         approx(dot(point - segment.back(), side)) <= past;
}

// Two corners can give the normal only if they are no further apart than `reach`.
template <template <class> class Vec>
std::vector<Candidate> candidates_of(const Cores<Vec, Ball>& cores, Magnitude reach, Magnitude slack) {
  const std::size_t na = cores.a.points.size(), nb = cores.b.points.size();
  std::vector<Candidate> all;
  for (std::size_t i = 0; i < na; ++i) {
    for (std::size_t k = 0; k < nb; ++k) {
      if (approx_length(cores.b.points[k] - cores.a.points[i]) <= reach)
        all.push_back({Candidate::corners, i, k});
    }
  }
  if constexpr (extent_of<Vec<Ball>> == 2) {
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

template <template <class> class Contact>
Normal normal_of(const Contact<double>& in, const Candidate& candidate, int bits) {
  const ScopedEffort scope({2L * bits + 64});
  const Input input = in;
  Recording<Real> recording;
  const auto traced =
      std::get<Contact<Traced<Real>>>(recording.inputs(convert<Real>(input), input_sizes(input)));
  const auto cores = cores_of(traced);
  const auto n = unit(direction_of(cores, candidate));
  std::vector<Traced<Real>> components;
  Normal normal{{}, largest(n)};
  for_each_component(n, [&](const Traced<Real>& x, const Path&) {
    components.push_back(x);
    normal.unit.push_back(x.value.middle());
  });
  normal.scale +=
      share_of_coordinates(cores, candidate) *
      sensitivity_of(recording.tape(), components, Layout().add("", Kind::normal, components.size()))
          .total(0)
          .high;
  return normal;
}

template <class Contact>
std::vector<Normal> attaining(const Contact& in, Magnitude gap, Magnitude slack, int bits) {
  const auto balls = cores_of(convert<Ball>(in));
  const auto exact = cores_of(convert<Real>(in));
  const auto plainly_short = [&](const Candidate& c) {
    try {
      const Ball along = separation(balls, direction_of(balls, c));
      return along.mid + along.rad < gap - std::abs(gap) / 1024 - 2 * slack;
    } catch (const Undecided&) {
      return false;
    }
  };
  const ScopedEffort scope({2L * bits + 128});
  const Real exact_gap = exact.gap();
  std::vector<Normal> normals;
  for (const Candidate& c : candidates_of(balls, (std::max<Magnitude>(gap, 0) + 2 * slack) * 1.001L, slack)) {
    if (plainly_short(c)) continue;
    const auto direction = direction_of(exact, c);
    if (vanishes(direction) || approx(exact_gap - separation(exact, direction)) > slack) continue;
    normals.push_back(normal_of(in, c, bits));
  }
  return normals;
}

}  // namespace

Magnitude distance_to_surface(const Input& in, bool of_b, const Coordinates& point, Magnitude accuracy) {
  if (is_convex_pair(in)) return std::abs(ConvexPair(in, accuracy).distance_to_surface(of_b, point));
  return std::abs(with_contact(in, [&](const auto& contact) {
    return measure(accuracy, [&]<class R>(const R&) {
      auto cores = cores_of(convert<R>(contact));
      if (of_b) cores.a = cores.b;
      cores.b.points = {cores.vector(point)};
      return cores.gap() - cores.a.radius;
    });
  }));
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
  const Magnitude gap = core_gap(in, slack / 16);
  return with_contact(in, [&](const auto& contact) { return attaining(contact, gap, slack, bits); });
}

}  // namespace impulseref::reference
