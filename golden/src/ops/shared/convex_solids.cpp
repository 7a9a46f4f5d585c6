#include "convex_solids.hpp"

#include <algorithm>

#include "planar_shapes.hpp"

namespace impulseref::golden {
namespace {

constexpr V3 own_axis{0, 1, 0};

V3 by_components(const V3& p, const V3& q) { return {p.x * q.x, p.y * q.y, p.z * q.z}; }
V3 level(const V2& v, double y) { return {v.x, y, v.y}; }

// A point of a core's surface, and a unit normal there.
struct Spot {
  V3 point, normal;
};

Spot spot_on_box(Random& r, const V3& half, Feature feature) {
  Spot spot{by_components(half, r.in_cube(0.6)), {}};
  const auto first = static_cast<std::size_t>(r.integer(0, 2));
  for (std::size_t k = 0; k <= static_cast<std::size_t>(feature); ++k) {
    const std::size_t i = (first + k) % 3;
    spot.normal[i] = r.either_way(0.4, 1);
    spot.point[i] = spot.normal[i] < 0 ? -half[i] : half[i];
  }
  return {spot.point, unit(spot.normal)};
}

Spot spot_on_hull(Random& r, const Model& m, Feature feature) {
  const std::vector<V3>& p = m.points;
  if (feature == Feature::corner || m.top == 0) {
    const V3 n = r.direction3();
    return {*std::ranges::max_element(p, {}, [&](const V3& v) { return dot(v, n); }), n};
  }
  const auto i = static_cast<std::size_t>(r.integer(0, static_cast<int>(m.top) - 1));
  const V3 side = p[(i + 1) % m.top] - p[i], on_edge = p[i] + r.uniform(0.25, 0.75) * side;
  V3 middle;
  for (std::size_t k = 0; k < m.top; ++k) middle += p[k] / static_cast<double>(m.top);
  if (feature == Feature::face) return {middle + r.uniform(0, 0.6) * (on_edge - middle), own_axis};
  return {on_edge, unit(own_axis + r.uniform(0.4, 2) * unit(cross(own_axis, side)))};
}

// Of a cylinder or a cone, whose base is at the bottom.
Spot spot_on_round(Random& r, const Model& m, Feature feature) {
  const V3 out = level(r.direction(), 0), base = -m.half.y * own_axis, rim = base + m.half.x * out;
  if (feature == Feature::face) return {base + r.uniform(0, 0.6) * (rim - base), -own_axis};
  const bool is_cone = m.form == SolidForm::cone;
  const V3 top = is_cone ? -base : rim - 2 * base;
  const V3 side_normal = is_cone ? unit(2 * m.half.y * out + m.half.x * own_axis) : out;
  if (feature == Feature::edge) return {rim + r.uniform(0.2, 0.7) * (top - rim), side_normal};
  const bool at_top = r.one_in(2);
  return {at_top ? top : rim, unit(r.uniform(0.4, 2) * side_normal + (at_top ? own_axis : -own_axis))};
}

Spot spot_on(Random& r, const Model& m, Feature feature) {
  switch (m.form) {
    case SolidForm::box:
      return spot_on_box(r, m.half, feature);
    case SolidForm::hull:
    case SolidForm::triangle:
      return spot_on_hull(r, m, feature);
    case SolidForm::cylinder:
    case SolidForm::cone:
      return spot_on_round(r, m, feature);
    case SolidForm::plane:
      return {level(r.in_square(2), 0), own_axis};
    case SolidForm::capsule:
      if (feature != Feature::corner) return {r.within(0.6) * m.half.y * own_axis, level(r.direction(), 0)};
      return {m.half.y * own_axis, away_from(r, own_axis, r.uniform(0, 1.2))};
    default: {
      const V3 n = r.direction3(), pulled = by_components(m.half, n);
      return {m.form == SolidForm::ellipsoid ? by_components(m.half, unit(pulled)) : V3{}, n};
    }
  }
}

// Whether it is curved every way, so that it can touch anything anywhere.
bool is_smooth(const Model& m) { return m.radius > 0 || m.form == SolidForm::ellipsoid; }

}  // namespace

V3 away_from(Random& random, const V3& axis, double angle) {
  const V3 first = unit(cross(axis, axis.x * axis.x < 0.5 ? V3{1, 0, 0} : V3{0, 1, 0}));
  return Pose{first, cross(axis, first), axis}.direction(tilted_by(random, angle));
}

SolidForm any_bounded_form(Random& random) {
  return contact_forms[random.integer(0, contact_forms.size() - 2)];
}

Model model_of(Random& random, SolidForm form) {
  Model m{form, {random.uniform(0.3, 1.2), random.uniform(0.3, 1.2), random.uniform(0.3, 1.2)}};
  if (form == SolidForm::sphere || form == SolidForm::capsule) m.radius = 0.7 * m.half.x + 0.1;
  if (form != SolidForm::hull && form != SolidForm::triangle) return m;
  const bool flat = form == SolidForm::triangle;
  const Outline top = convex_polygon(random, flat ? 3 : random.integer(3, 6));
  const double height = flat ? 0 : m.half.y;
  m.top = top.vertices.size();
  for (const V2& v : top.vertices) m.points.push_back(level(v, height));
  // The rest lie under the top.
  for (std::size_t i = 0; !flat && i < m.top; i += random.integer(1, 2)) {
    const V2 inner = mean_vertex(top) + random.uniform(0.3, 0.9) * (top.vertices[i] - mean_vertex(top));
    m.points.push_back(level(inner, -random.uniform(0.4, 1) * height));
  }
  m.posed = random.one_in(2);
  return m;
}

Model stretched(Model model, const V3& factors) {
  model.half = by_components(model.half, factors);
  for (V3& p : model.points) p = by_components(p, factors);
  return model;
}

Model needle_of(Random& random, SolidForm form, int low, int high) {
  const double thin = 1 / random.octaves(low, high);
  return stretched(model_of(random, form), {thin, 1, thin});
}

Model sheet_of(Random& random, SolidForm form, int low, int high) {
  const double thin = 1 / random.octaves(low, high);
  return stretched(model_of(random, form), {1, thin, 1});
}

Model pebble_of(Random& random, int points) {
  Model m = model_of(random, SolidForm::ellipsoid);
  m.form = SolidForm::hull;
  m.posed = random.one_in(2);
  for (int i = 0; i < points; ++i) m.points.push_back(by_components(m.half, random.direction3()));
  return m;
}

AnySolid placed(const Model& model, const Quat<double>& turn, const V3& centre) {
  const V3 up = turned(turn, own_axis), bottom = centre - model.half.y * up, top = centre + model.half.y * up;
  const std::optional<Quat<double>> rotation = turn == Quat<double>{} ? std::nullopt : std::optional(turn);
  switch (model.form) {
    case SolidForm::sphere:
    case SolidForm::ray:
      return Sphere<double>{centre, model.radius};
    case SolidForm::capsule:
      return Capsule3<double>{bottom, top, model.radius};
    case SolidForm::box:
      return Box<double>{centre, model.half, rotation, model.radius};
    case SolidForm::cylinder:
      return Cylinder<double>{bottom, top, model.half.x};
    case SolidForm::cone:
      return Cone<double>{bottom, top, model.half.x};
    case SolidForm::ellipsoid:
      return Ellipsoid<double>{centre, model.half, rotation};
    case SolidForm::plane:
      return Plane<double>{centre, up};
    default:
      break;
  }
  if (model.posed) return Hull<double>{model.points, centre, rotation, model.radius};
  Hull<double> hull{.vertices = {}, .radius = model.radius};
  for (const V3& p : model.points) hull.vertices.push_back(centre + turned(turn, p));
  return hull;
}

AnySolid placed_anywhere(Random& random, const Model& model, double reach) {
  const Quat<double> turn = random.rotation();
  return placed(model, turn, random.in_cube(reach));
}

// Half a turn about the line halfway between two unit vectors takes one to the other.
AnySolid facing(Random& random, const Model& model, Feature feature, const V3& point, const V3& outward) {
  const Spot spot = spot_on(random, model, feature);
  const V3 sum = spot.normal + outward;
  const V3 halfway = dot(sum, sum) > 0 ? unit(sum) : away_from(random, outward, pi / 2);
  const Quat<double> turn =
      after(turn_about(outward, random.within(pi)), {halfway.x, halfway.y, halfway.z, 0});
  return placed(model, turn, point - model.radius * outward - turned(turn, spot.point));
}

std::array<Feature, 2> usual_features(Random& random, const Model& a, const Model& b) {
  using enum Feature;
  const auto any = [&] { return random.pick({face, edge, corner}); };
  if (a.form == SolidForm::plane) return {face, corner};
  if (b.form == SolidForm::plane) return {corner, face};
  if (b.form == SolidForm::ray) {
    const bool has_side = a.form == SolidForm::cylinder || a.form == SolidForm::cone;
    return {is_smooth(a) ? any() : has_side && !random.one_in(3) ? edge : face, corner};
  }
  if (is_smooth(a)) return {corner, any()};
  if (is_smooth(b)) return {any(), corner};
  return random.pick<std::array<Feature, 2>>({{face, corner}, {corner, face}, {edge, edge}});
}

Box<double> floor_of(Random& random, double half_width) {
  const double half_height = random.pick({0.25, 0.5, 1.0, 5.0});
  return {{0, -half_height, 0}, {half_width, half_height, half_width}};
}

}  // namespace impulseref::golden
