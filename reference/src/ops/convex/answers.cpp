// From a meeting or an impact on the grid to the outputs, their natural sizes and their scales.
#include <array>
#include <cmath>

#include "convex.hpp"
#include "difference.hpp"
#include "pair_sizes.hpp"

namespace impulseref::reference::convex {
namespace {

// To which a normal and a point are found: six digits beyond those asked for. Bounds close to twice as many,
// since a distance is stationary at the right normal.
long search_bits() {
  constexpr long spare = 84, most = 2200;
  return std::min(current_effort().bits - spare, most);
}

long resolution_for(const Sizes& sizes) { return std::ilogb(sizes.smaller) - 2 * search_bits(); }

// Without the bits that the search has not settled, so that what is 0 comes out as 0.
Vec3<Real> settled(const Vec3<Real>& v, Magnitude size) {
  constexpr long doubtful = 8;
  const Real step = Real::power_of_two(std::ilogb(size) - search_bits() + doubtful);
  Vec3<Real> rounded;
  for (std::size_t i = 0; i < 3; ++i) {
    const Real steps = v[i].middle() / step;
    rounded[i] = ratio(on_grid(steps + Real(approx(steps) < 0 ? -0.5 : 0.5), 1), 1) * step;
  }
  return rounded;
}

template <class Vec>
Vec from_space(const Vec3<Real>& v) {
  Vec part;
  for (std::size_t i = 0; i < extent_of<Vec>; ++i) part[i] = v[i];
  return part;
}

template <class Vec>
Evaluation<Real> cast(const Cast3d<Real>& in, const Sizes& sizes) {
  const Difference cores(Solid(in.a), Solid(in.b), resolution_for(sizes));
  const std::optional<Impact> impact = cores.impact(in.translation);
  const bool moves_first = impact && !is_zero(impact->direction);
  Real fraction;
  Vec3<Real> normal, point;
  if (moves_first) {
    fraction = impact->fraction.middle(static_cast<int>(search_bits()));
    normal = unit(ratio(impact->direction, 1));
    point = settled(impact->on_a + cores.a.radius * normal, sizes.smaller);
    normal = settled(normal, 1);
  }
  const Magnitude way = approx_length(in.translation);
  const auto [natural, scale, of_normal] = sizes.of_cast(approx(fraction) * way, way);
  Evaluation<Real> out;
  out.add(Real(impact ? 1 : 0), 1, 1);
  out.add(fraction, way > 0 ? natural / way : 1, way > 0 ? scale / way : 1);
  out.add(from_space<Vec>(normal), 1, of_normal);
  out.add(from_space<Vec>(point), natural, scale);
  for (std::size_t i = impact ? 2 : 1; !moves_first && i < out.values.size(); ++i) out.absent.push_back(i);
  return out;
}

}  // namespace

Evaluation<Real> evaluate(const Contact3d<Real>& in) {
  const Sizes sizes = sizes_of_pair(in);
  Solid a(in.a), b(in.b);
  const bool curved = a.curved + b.curved > 0;
  const Difference cores(std::move(a), std::move(b),
                         curved ? std::optional(resolution_for(sizes)) : std::nullopt);
  const Meeting meeting = cores.meeting(current_effort().rough);
  const Vec3<Real> n = unit(ratio(meeting.direction, 1));
  const Real distance = meeting.gap - cores.a.radius - cores.b.radius;
  const auto shown = [&](const Vec3<Real>& v, Magnitude size) { return curved ? settled(v, size) : v; };

  const auto [natural, scale, of_normal] = sizes.of_contact(approx(distance));
  Evaluation<Real> out;
  out.add(distance, natural, scale);
  out.add(shown(n, 1), 1, of_normal);
  out.add(shown(meeting.on_a + cores.a.radius * n, sizes.smaller), natural, scale);
  out.add(shown(meeting.on_a + (meeting.gap - cores.b.radius) * n, sizes.smaller), natural, scale);
  add_hit(distance, out);
  return out;
}

Cast3d<Real> in_space(const Cast2d<Real>& in) {
  const Polygon<Real> a = as_polygon(in.a), b = as_polygon(in.b);
  const Magnitude widths = size_of(a) + size_of(b);
  const Real height = widths > 0 ? Real::power_of_two(std::ilogb(widths) + 2) : Real(1);
  Hull<Real> prism{.vertices = {}, .radius = a.radius}, sheet{.vertices = {}, .radius = b.radius};
  for (const Vec2<Real>& v : a.vertices) {
    for (const Real& z : {height, -height}) prism.vertices.push_back({v.x, v.y, z});
  }
  for (const Vec2<Real>& v : b.vertices) sheet.vertices.push_back(impulseref::in_space(v));
  return {prism, sheet, impulseref::in_space(in.translation)};
}

Evaluation<Real> evaluate(const Cast2d<Real>& in) {
  return cast<Vec2<Real>>(in_space(in), sizes_of_pair(in));
}

Evaluation<Real> evaluate(const Cast3d<Real>& in) { return cast<Vec3<Real>>(in, sizes_of_pair(in)); }

}  // namespace impulseref::reference::convex
