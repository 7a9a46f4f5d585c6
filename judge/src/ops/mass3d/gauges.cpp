// A solid's mass properties as the terms of their formulas, with its tensor read along its own axes.
#include <numbers>

#include "ops/mass3d/tensors.hpp"
#include "ops/shared/mass_gauges.hpp"

namespace impulseref::judge {

namespace solid_gauges {
namespace {

using Point = Vec3<double>;
using Solid = MassGauges<Mass3>;
using std::numbers::pi;

Mat3<double> outer(const Point& p, const Point& q) { return {p.x * q, p.y * q, p.z * q}; }
Mat3<double> diagonal(const Point& d) { return {Point{d.x, 0, 0}, Point{0, d.y, 0}, Point{0, 0, d.z}}; }
Mat3<double> diagonal_of(const Mat3<double>& m) { return diagonal({m[0].x, m[1].y, m[2].z}); }

// p.I q
void add_entry(const Solid& g, std::string_view view, std::string subject, const Point& p, const Point& q,
               std::vector<Term> terms, const std::vector<Factor>& factors = {}) {
  if (!g.inertia) return;
  g.add_inertia(std::move(subject), std::move(terms), factors);
  Gauge& gauge = g.description.gauges.back();
  gauge.got = dot(p, gauge.got.tensor() * q);
  gauge.want = dot(p, gauge.want.tensor() * q);
  gauge.doubt *= 3;
  gauge.view = view;
}

// A tensor that is not the same all round the axis has no one moment across it.
void add_moments(const Solid& g, const std::string& owner, const Point& axis, double r,
                 std::vector<Term> about, std::vector<Term> across) {
  if (!g.inertia || length(axis) == 0) return;
  const Point u = unit(axis), v = unit(cross(u, std::abs(u.x) < 0.5 ? Point{1, 0, 0} : Point{0, 1, 0}));
  g.description.flags.emplace_back(Numbers(u).largest() == 1 ? "the axis is one of the world's"
                                                             : "the axis is tilted");
  const Mat3<double> got = g.inertia->got.tensor();
  const double axial = dot(u, got * u);
  const Numbers round = detail::about_axis(u, axial, dot(v, got * v) - axial);
  const double error = g.inertia->got.plus(-1, g.inertia->want).largest();
  if (g.inertia->got.plus(-1, round).largest() > 8 * g.inertia->doubt + error / 8) return;
  const std::vector<Factor> sizes{{"r", r}, {"L", length(axis)}};
  add_entry(g, "axes", owner + " moment about its axis", u, u, std::move(about), sizes);
  add_entry(g, "axes", owner + " moment across its axis", v, v, std::move(across), sizes);
}

void add(const Solid& g, const Sphere<double>& sphere) {
  g.add_mass("a sphere's mass", {}, {{"r", sphere.radius}});
  g.add_inertia("a sphere's inertia", {g.shift_to_origin()}, {{"r", sphere.radius}});
}

void add(const Solid& g, const Capsule3<double>& capsule) {
  const double r = capsule.radius, span = length(capsule.p1 - capsule.p0);
  const double tube = g.density * pi * r * r * span, caps = g.density * pi * r * r * r * 4 / 3;
  g.add_rod(capsule, "a capsule's");
  g.add_mass("a capsule's mass", {{"4πr³/3 (the caps)", caps}, {"πr²L (the cylinder)", tube}},
             {{"r", r}, {"L", span}});
  const Term own{"m_caps·2r²/5", caps * r * r * 2 / 5};
  add_moments(g, "a capsule's", capsule.p1 - capsule.p0, r, {own, {"m_cylinder·r²/2", tube * r * r / 2}},
              {{"m_caps·3Lr/8 (the caps' offset)", caps * span * r * 3 / 8},
               {"m_caps·L²/4 (the caps' shift)", caps * span * span / 4},
               own,
               {"m_cylinder·L²/12", tube * span * span / 12},
               {"m_cylinder·r²/4", tube * r * r / 4}});
}

void add(const Solid& g, const Cylinder<double>& cylinder) {
  const double r = cylinder.radius, span = length(cylinder.p1 - cylinder.p0), m = g.right.mass;
  g.add_rod(cylinder, "a cylinder's");
  g.add_mass("a cylinder's mass", {}, {{"r", r}, {"L", span}});
  add_moments(g, "a cylinder's", cylinder.p1 - cylinder.p0, r,
              {{"m·r²/2", m * r * r / 2}, {"m·L²/12", m * span * span / 12, 0}},
              {{"m·r²/4", m * r * r / 4}, {"m·L²/12", m * span * span / 12}});
}

void add(const Solid& g, const Cone<double>& cone) {
  const double r = cone.radius, span = length(cone.p1 - cone.p0), m = g.right.mass;
  g.add_mass("a cone's mass", {}, {{"r", r}, {"L", span}});
  g.add_centroid("a cone's centroid", {{"(p1 − p0)/4", (cone.p1 - cone.p0) / 4}});
  const Term lengthwise{"3·m·L²/80", 3 * m * span * span / 80};
  add_moments(g, "a cone's", cone.p1 - cone.p0, r,
              {{"3·m·r²/10", 3 * m * r * r / 10}, {lengthwise.name, lengthwise.value, 0}},
              {{"3·m·r²/20", 3 * m * r * r / 20}, lengthwise});
}

void add(const Solid& g, const Ellipsoid<double>& ellipsoid) {
  const Point& r = ellipsoid.radii;
  g.add_mass("an ellipsoid's mass", {}, {{"r.x", r.x}, {"r.y", r.y}, {"r.z", r.z}});
  g.add_inertia("an ellipsoid's inertia", {g.shift_to_origin()});
}

void add(const Solid& /*g*/, const Plane<double>& /*plane*/) {}

void add(const Solid& g, const Box<double>& box) {
  const Point& h = box.half_extents;
  const Quat<double> q = box.rotation.value_or(Quat<double>{});
  const auto turned = [&](const Quat<double>& by) {
    return mass_properties(Box<double>{{}, h, by}, g.density).inertia;
  };
  g.add_mass("a box's mass", {}, {{"h.x", h.x}, {"h.y", h.y}, {"h.z", h.z}});
  g.add_inertia("a box's inertia",
                {{"the tensor without its rotation", turned({}), 0},
                 {"the tensor under the inverse rotation", turned({q.x, q.y, q.z, -q.w}), 0},
                 {"the tensor under the quaternion read as w, x, y, z", turned({q.y, q.z, q.w, q.x}), 0}},
                {{"q·q", q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w}});
  const Mat3<double> axes = axes_of(q);
  for (std::size_t i = 0; i < 3; ++i) {
    const auto term = [&](std::string_view name, std::size_t k) {
      return Term{name, g.right.mass * square(h[k]) / 3, i == k ? 0.0 : 1.0};
    };
    add_entry(g, "axes", std::string("a box's moment about its own ") + "xyz" [i], axes[i], axes[i],
              { term("m·h.x²/3", 0), term("m·h.y²/3", 1), term("m·h.z²/3", 2) });
  }
}

void add_faceted(const Solid& g, const std::string& owner, const std::vector<Point>& vertices) {
  g.add_mass(owner + " mass", {});
  g.add_centroid(owner + " centroid", g.offsets_among(vertices));
  g.add_inertia(owner + " inertia", g.shifts_among(vertices));
}

void add(const Solid& g, const Hull<double>& hull) { add_faceted(g, "a hull's", placed_vertices(hull)); }

void add(const Solid& g, const Mesh<double>& mesh) {
  g.description.flags.emplace_back(is_wound_inward(mesh) ? "the mesh is wound inward"
                                                         : "the mesh is wound outward");
  add_faceted(g, "a mesh's", placed_vertices(mesh));
}

void add(const Solid& g, const detail::OneOf<Compound3<double>, AnyCompound3<double>> auto& compound) {
  g.add_compound(compound, [](const Mass3& part, const Point& d) {
    const Mat3<double> dyad = outer(part.mass * d, d);
    return std::vector<Term>{
        {"m·d·dᵀ of the parts' shifts", dyad, -1},
        {"m·(d·d)·E of the parts' shifts", diagonal(part.mass * dot(d, d) * Point{1, 1, 1})},
        {"for the products of inertia in the parts' shifts", Numbers(diagonal_of(dyad)).plus(-1, dyad)}};
  });
}

// The tensor in world axes, as the integrals that it is made of.
void add_integrals(const Solid& g) {
  const Mat3<double>& m = g.right.inertia;
  const double half_trace = (m[0].x + m[1].y + m[2].z) / 2;
  g.add_general({{"for the products of inertia", Numbers(m).plus(-1, diagonal_of(m))},
                 {"for the diagonal", diagonal_of(m)},
                 {"∫(p·p)·E", diagonal(half_trace * Point{1, 1, 1})},
                 {"∫p·pᵀ", Numbers(diagonal(half_trace * Point{1, 1, 1})).plus(-1, m), -1}});
  const Mat3<double> world = diagonal({1, 1, 1});
  for (std::size_t i = 0; i < 3; ++i) {
    const std::size_t j = i == 0 ? 1 : 0, k = i == 2 ? 1 : 2;
    const auto product = [&](std::string_view name, std::size_t n, double value) {
      return Term{name, value, i == n ? 1.0 : 0.0};
    };
    add_entry(g, "entries", std::string("the inertia's entry ") + "xyz"[j] + "xyz" [k], world[j], world[k],
              { product("−∫yz", 0, m[1].z), product("−∫xz", 1, m[0].z), product("−∫xy", 2, m[0].y) });
    const auto second = [&](std::string_view name, std::size_t n) {
      return Term{name, half_trace - m[n][n], i == n ? 0.0 : 1.0};
    };
    add_entry(g, "entries", std::string("the inertia's entry ") + "xyz"[i] + "xyz" [i], world[i], world[i],
              { second("∫x²", 0), second("∫y²", 1), second("∫z²", 2) });
  }
}

}  // namespace
}  // namespace solid_gauges

void describe_solid_mass(const Observation& seen, Description& description) {
  const auto& in = std::get<Mass3d<double>>(seen.in);
  const MassGauges<Mass3> gauges(in.density, solve(in), description);
  solid_gauges::add_integrals(gauges);
  visit_shape([&](const auto& shape) { solid_gauges::add(gauges, shape); }, in.shape);
  if (!gauges.inertia) return;
  const Measured& inertia = *gauges.inertia;
  const double error = inertia.got.plus(-1, inertia.want).largest();
  if (error <= 100 * inertia.doubt) return;
  description.facts.push_back(
      {inertia.field,
       "The principal moments are right but their axes are not, so the tensor is turned wrongly.",
       have_same_moments(inertia.got.tensor(), inertia.want.tensor(), inertia.doubt + error / 1000)});
}

}  // namespace impulseref::judge
