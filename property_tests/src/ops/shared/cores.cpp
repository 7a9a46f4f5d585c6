#include "ops/shared/cores.hpp"

#include <algorithm>

#include "impulseref/rotation.hpp"

namespace impulseref::properties {
namespace solid_cores {
namespace {

Core of(const Sphere<Real>& s) { return {{lifted(s.center)}, s.radius}; }
Core of(const Capsule3<Real>& c) { return {{lifted(c.p0), lifted(c.p1)}, c.radius}; }

Core of(const Hull<Real>& hull) {
  Core core{{}, hull.radius};
  for (const Vec3<Real>& v : placed_vertices(hull)) core.corners.push_back(lifted(v));
  return core;
}

Core of(const Box<Real>& box) { return of(as_hull(box)); }

template <class Rod>
Core with_discs(const Rod& rod, std::size_t discs) {
  const Vector axis = lifted(rod.p1 - rod.p0);
  return {
      {lifted(rod.p0), lifted(rod.p1)}, 0, discs, point_inertia(squared(rod.radius) / dot(axis, axis), axis)};
}

Core of(const Cylinder<Real>& cylinder) { return with_discs(cylinder, 2); }
Core of(const Cone<Real>& cone) { return with_discs(cone, 1); }

Core of(const Ellipsoid<Real>& e) {
  Tensor own{};
  for (std::size_t i = 0; i < 3; ++i) own[i][i] = squared(e.radii[i]);
  return {
      {lifted(e.center)}, 0, 1, turned(transposed(lifted(axes_of(e.rotation.value_or(Quat<Real>{})))), own)};
}

// That reach changes with the direction by no more than the longest semi-axis does.
Bounded bulge_of(const Core& core, const Vector& d) {
  const Magnitude longest = std::sqrt((core.form[0].x + core.form[1].y + core.form[2].z).size());
  return {sqrt(abs(dot(d, core.form * d).value)), longest * (d.x.slack + d.y.slack + d.z.slack)};
}

}  // namespace
}  // namespace solid_cores

Core core_of(const Shape2<Real>& shape) {
  const Polygon<Real> polygon = as_polygon(shape);
  Core core{{}, polygon.radius};
  for (const Vec2<Real>& v : polygon.vertices) core.corners.push_back(lifted(v));
  return core;
}

Core core_of(const AnyShape3<Real>& shape) {
  return visit_shape(
      [](const auto& held) -> Core {
        if constexpr (requires { solid_cores::of(held); }) return solid_cores::of(held);
        throw Inapplicable{};
      },
      shape);
}

Bounded separation(const std::array<Core, 2>& cores, const Vector& direction) {
  const auto furthest = [&](const Core& core, const Vector& d) {
    const Bounded bulge = core.curved > 0 ? solid_cores::bulge_of(core, d) : Bounded();
    Bounded best;
    for (std::size_t i = 0; i < core.corners.size(); ++i) {
      const Bounded reach = dot(core.corners[i] - cores[0].corners[0], d) + (i < core.curved ? bulge : 0);
      best = {i == 0 || approx(reach.value - best.value) > 0 ? reach.value : best.value,
              std::max(best.slack, reach.slack)};
    }
    return best + core.radius;
  };
  return -furthest(cores[1], -direction) - furthest(cores[0], direction);
}

void limit_hulls(Input& in) {
  constexpr std::size_t most = 32;
  for_each_part<Hull>(in, [&](Hull<double>& hull, const Path&) {
    hull.vertices.resize(std::min(hull.vertices.size(), most));
  });
}

}  // namespace impulseref::properties
