// The mass of a solid, and the mistakes in it.
#include <algorithm>
#include <limits>
#include <numbers>

#include "ops/mass3d/tensors.hpp"
#include "ops/shared/base_hooks.hpp"
#include "ops/shared/gauges.hpp"
#include "ops/shared/mass_mistakes.hpp"

namespace impulseref::judge {

namespace mass3d {
namespace {

using Point = Vec3<double>;
using Shape = AnyShape3<double>;
using detail::about_axis;
using Defect = MassDefect<Mass3d<double>, Mass3>;
using std::numbers::pi;

// The moments of a solid of revolution.
struct Moments {
  double axial, across;
};

// A capsule's radius and length, and the masses of its cylinder and of its two caps together.
struct Parts {
  double r, span, tube, caps;

  // With the caps' moment across the axis, over their mass, as 2 r^2 / 5 plus `shift`.
  Moments with_cap_shift(double shift) const {
    const double rr = r * r;
    return {rr * (tube / 2 + caps * 2 / 5), tube * (rr / 4 + span * span / 12) + caps * (rr * 2 / 5 + shift)};
  }
};

template <Moments moments(const Parts&)>
void on_capsule(const Shape& shape, double density, Mass3& out) {
  const auto* capsule = std::get_if<Capsule3<double>>(&shape);
  if (capsule == nullptr) return;
  const Point axis = capsule->p1 - capsule->p0;
  const double r = capsule->radius, span = length(axis);
  const Moments m = moments({r, span, density * pi * r * r * span, density * pi * r * r * r * 4 / 3});
  out.inertia = about_axis(axis, m.axial, m.across - m.axial);
}

Moments box_moments(double mass, double r, double span) {
  return {mass * r * r * 2 / 3, mass * (4 * r * r + span * span) / 12};
}

template <int radii>
Moments as_cylinder(const Parts& p) {
  const double mass = p.tube + p.caps;
  return {mass * p.r * p.r / 2, mass * (p.r * p.r / 4 + square(p.span + radii * p.r) / 12)};
}

Moments as_box(const Parts& p) { return box_moments(p.tube + p.caps, p.r, p.span + 2 * p.r); }
Moments offset_dropped(const Parts& p) { return p.with_cap_shift(square(p.span / 2)); }
Moments offset_twice(const Parts& p) { return p.with_cap_shift(square(p.span / 2 + p.r * 3 / 8)); }
Moments offset_doubled(const Parts& p) { return p.with_cap_shift(p.span * (p.span / 4 + p.r * 3 / 4)); }

template <int divisor>
Moments caps_too_far(const Parts& p) {
  return p.with_cap_shift(p.span * (p.span / divisor + p.r * 3 / 8));
}

// The box in world axes that holds some points, each grown by a radius.
struct Bounds {
  static constexpr double far = std::numeric_limits<double>::infinity();
  Point low{far, far, far}, high{-far, -far, -far};

  void add(const Point& p, const Point& reach) {
    for (std::size_t i = 0; i < 3; ++i) {
      low[i] = std::min(low[i], p[i] - reach[i]);
      high[i] = std::max(high[i], p[i] + reach[i]);
    }
  }
  void operator()(const Sphere<double>& s) { add(s.center, {s.radius, s.radius, s.radius}); }
  void operator()(const Capsule3<double>& c) {
    for (const Point& end : {c.p0, c.p1}) (*this)(Sphere<double>{end, c.radius});
  }
  void add_disc(const Point& centre, const Point& axis, double radius) {
    const Mat3<double> across = about_axis(axis, 0.0, square(radius));
    add(centre, {std::sqrt(across[0].x), std::sqrt(across[1].y), std::sqrt(across[2].z)});
  }
  void operator()(const Cylinder<double>& c) {
    for (const Point& end : {c.p0, c.p1}) add_disc(end, c.p1 - c.p0, c.radius);
  }
  void operator()(const Cone<double>& c) {
    add_disc(c.p0, c.p1 - c.p0, c.radius);
    add(c.p1, {});
  }
  void operator()(const Ellipsoid<double>& e) { (*this)(Box<double>{e.center, e.radii, e.rotation}); }
  void operator()(const Plane<double>& /*plane*/) {}
  void operator()(const Box<double>& box) {
    const std::array<Point, 3> axes = axes_of(box.rotation.value_or(Quat<double>{}));
    Point reach;
    for (std::size_t i = 0; i < 3; ++i) {
      for (std::size_t k = 0; k < 3; ++k) reach[i] += std::abs(axes[k][i]) * box.half_extents[k];
    }
    add(box.center, reach);
  }
  void operator()(const detail::OneOf<Mesh<double>, Hull<double>> auto& shape) {
    for (const Point& v : placed_vertices(shape)) add(v, {});
  }
  void operator()(const detail::OneOf<Compound3<double>, AnyCompound3<double>> auto& compound) {
    for (const auto& part : compound.parts) visit_shape(*this, part);
  }
};

Mat3<double> upright_box(double mass, const Point& half) {
  const double xx = square(half.x), yy = square(half.y), zz = square(half.z);
  return detail::scaled<double>(mass / 3, {Point{yy + zz, 0, 0}, Point{0, xx + zz, 0}, Point{0, 0, xx + yy}});
}

// A box or a cylinder is bounded in its own frame, and anything else in the world's.
void bounding_box(const Mass3d<double>& in, Mass3& out) {
  if (const auto* cylinder = std::get_if<Cylinder<double>>(&in.shape)) {
    const Point axis = cylinder->p1 - cylinder->p0;
    const Moments m = box_moments(out.mass, cylinder->radius, length(axis));
    out.inertia = about_axis(axis, m.axial, m.across - m.axial);
  } else if (!std::holds_alternative<Box<double>>(in.shape)) {
    Bounds bounds;
    visit_shape(bounds, in.shape);
    out.inertia = upright_box(out.mass, (bounds.high - bounds.low) / 2);
  }
}

void volume_from_bounding_radius(const Shape& shape, double density, Mass3& out) {
  const auto* cylinder = std::get_if<Cylinder<double>>(&shape);
  if (cylinder == nullptr) return;
  const double mass =
      density * pi * std::hypot(cylinder->radius, length(cylinder->p1 - cylinder->p0) / 2) * 4 / 3;
  out = {mass, out.centroid, detail::scaled(mass * inverse_or_zero(out.mass), out.inertia)};
}

void default_density(const Shape& shape, double /*density*/, Mass3& out) {
  const auto* capsule = std::get_if<Capsule3<double>>(&shape);
  if (capsule != nullptr && capsule->p0 == capsule->p1) out = solve(Mass3d<double>{shape, 1000});
}

template <std::size_t axis>
void not_rotated(const Shape& shape, double density, Mass3& out) {
  Shape upright = shape;
  const auto stand_up = [](auto& rod, const Path&) {
    const double span = length(rod.p1 - rod.p0);
    rod.p0 = rod.p1 = {};
    rod.p1[axis] = span;
  };
  for_each_part<Capsule3>(upright, stand_up);
  for_each_part<Cylinder>(upright, stand_up);
  for_each_part<Cone>(upright, stand_up);
  const auto unturn = [](auto& part, const Path&) { part.rotation.reset(); };
  for_each_part<Box>(upright, unturn);
  for_each_part<Ellipsoid>(upright, unturn);
  for_each_part<Hull>(upright, unturn);
  for_each_part<Mesh>(upright, unturn);
  out.inertia = solve(Mass3d<double>{upright, density}).inertia;
}

// Swaps the two products of inertia in one row.
template <std::size_t row>
void products_swapped(const Mass3d<double>& /*in*/, Mass3& out) {
  constexpr std::size_t i = (row + 1) % 3, k = (row + 2) % 3;
  std::swap(out.inertia[row][i], out.inertia[row][k]);
  std::swap(out.inertia[i][row], out.inertia[k][row]);
}

void products_negated(const Mass3d<double>& /*in*/, Mass3& out) {
  for (std::size_t i = 0; i < 3; ++i) {
    out.inertia[i] = -out.inertia[i];
    out.inertia[i][i] = -out.inertia[i][i];
  }
}

void mesh_about_origin(const Shape& shape, double /*density*/, Mass3& out) {
  if (std::holds_alternative<Mesh<double>>(shape)) shift(out, out.mass, out.centroid);
}

void cylinder_without_half(const Shape& shape, double /*density*/, Mass3& out) {
  if (const auto* c = std::get_if<Cylinder<double>>(&shape)) {
    const Point axis = c->p1 - c->p0;
    const double rr = square(c->radius);
    out.inertia = about_axis(axis, out.mass * rr, out.mass * (dot(axis, axis) / 12 - rr * 3 / 4));
  }
}

void sphere_as_shell(const Shape& shape, double /*density*/, Mass3& out) {
  if (std::holds_alternative<Sphere<double>>(shape)) scale_inertia(out, 5.0 / 3);
}

void outer_product_added(std::span<const Mass3> parts, Mass3& out) {
  for (const Mass3& part : parts) {
    const Point d = part.centroid - out.centroid;
    for (std::size_t i = 0; i < 3; ++i) out.inertia[i] += 2 * part.mass * d[i] * d;
  }
}

void half_span(const Shape& shape, double density, Mass3& out) {
  Shape halved = shape;
  const auto halve = [](auto& rod, const Path&) { rod.p1 = rod.p0 + (rod.p1 - rod.p0) / 2; };
  for_each_part<Capsule3>(halved, halve);
  for_each_part<Cylinder>(halved, halve);
  if (halved == shape) return;
  const Mass3 shorter = mass_properties(halved, density);
  out = {shorter.mass, out.centroid, shorter.inertia};
}

// Of a mesh or a hull.
std::optional<Point> mean_vertex_of(const Shape& shape) {
  if (const auto* mesh = shape_if<Mesh<double>>(shape)) return mean_of(placed_vertices(*mesh));
  if (const auto* hull = shape_if<Hull<double>>(shape)) return mean_of(placed_vertices(*hull));
  return std::nullopt;
}

void about_mean_vertex(const Shape& shape, double /*density*/, Mass3& out) {
  if (const std::optional<Point> mean = mean_vertex_of(shape)) shift(out, out.mass, *mean - out.centroid);
}

void shifted_from_mean_vertex(const Shape& shape, double /*density*/, Mass3& out) {
  if (const std::optional<Point> mean = mean_vertex_of(shape)) shift_from(*mean, out);
}

template <int divisor>
void cone_centroid_at(const Shape& shape, double /*density*/, Mass3& out) {
  if (const auto* c = shape_if<Cone<double>>(shape)) out.centroid = c->p0 + (c->p1 - c->p0) / divisor;
}

// About the point that is so many halves of the way to the apex.
template <int halves>
void cone_inertia_about(const Shape& shape, double /*density*/, Mass3& out) {
  if (const auto* c = shape_if<Cone<double>>(shape))
    shift(out, out.mass, c->p0 + halves * (c->p1 - c->p0) / 2 - out.centroid);
}

void signed_volume(const Shape& shape, double /*density*/, Mass3& out) {
  const auto* mesh = std::get_if<Mesh<double>>(&shape);
  if (mesh == nullptr || !is_wound_inward(*mesh)) return;
  out.mass = -out.mass;
  scale_inertia(out, -1);
}

// The tensor has the right principal moments and axes, but pairs them wrongly. That holds at any orientation,
// and whatever the engine's own frame is. Everything else is right.
bool marks_of_wrong_axis(const Input& in, const Output& got, const Judgement& judgement, const Rule& rule) {
  bool found = false;
  for (const Score& score : judgement.scores) {
    if (!fails(score.verdict)) continue;
    const Quantity& q = layout_of(in).quantities[score.quantity];
    const Magnitude doubt = allowed_error * rule.epsilon() * score.scale + rule.tolerance * score.natural;
    // What is left of the error must be next to nothing, but may be an engine's noise.
    const auto slack = static_cast<double>(score.off / 1000);
    if (q.count != 9 || !(8 * doubt < score.off)) return false;
    const Mat3<double> theirs = tensor_at(got.values, q), right = tensor_at(judgement.want, q);
    if (!have_same_moments(theirs, right, slack + doubt) || !have_same_axes(theirs, right, slack + doubt))
      return false;
    found = true;
  }
  return found;
}

std::vector<Entry<Defect>> solid_mass_mistakes() {
  return {
      {.name = "capsule3d-offset-dropped",
       .cause = "Each hemisphere's centroid is put on its flat side, but lies 3r/8 beyond the segment's end.",
       .fix = "Add m_caps·3·L·r/8 to the inertia across the axis.",
       .forms = {{.part = on_capsule<offset_dropped>}}},
      {.name = "capsule3d-offset-twice",
       .cause = "The caps' offset is counted twice, as when their own inertia, which is about the flat "
                "side, is shifted as though it were about the centroid.",
       .fix = "Across the axis the caps give m_caps·(2r²/5 + L²/4 + 3·L·r/8), or in the plane m_caps·(r²/2 + "
              "L²/4 + 4·L·r/(3π)).",
       .forms = {{.part = on_capsule<offset_twice>}, {.part = on_capsule<offset_doubled>}}},
      {.name = "capsule3d-caps-l-squared",
       .cause = "The caps are shifted by L², as though each were a whole length from the centre.",
       .fix = "Shift them by L²/4.",
       .forms = {{.part = on_capsule<caps_too_far<1>>}}},
      {.name = "capsule3d-caps-half-l-squared",
       .cause = "The caps are shifted by L²/2, since the half was left out of the square.",
       .fix = "Shift them by (L/2)², which is L²/4.",
       .forms = {{.part = on_capsule<caps_too_far<2>>}}},
      {.name = "capsule3d-as-cylinder",
       .cause = "The capsule has the inertia of a cylinder of the same mass and radius.",
       .fix = "Sum a cylinder and two hemispheres, each with its own mass.",
       .forms = {{.part = on_capsule<as_cylinder<2>>}, {.part = on_capsule<as_cylinder<0>>}}},
      {.name = "capsule3d-as-box",
       .cause = "The capsule has the inertia of its bounding box, 2r by 2r by L + 2r.",
       .fix = "Sum a cylinder and two hemispheres, each with its own mass.",
       .seen_in = "Bullet",
       .forms = {{.part = on_capsule<as_box>}}},
      {.name = "sphere-as-shell",
       .cause =
           "A sphere has the inertia of a hollow shell, 2·m·r²/3, which is also that of its bounding box.",
       .fix = "Use 2·m·r²/5.",
       .forms = {{.part = sphere_as_shell}}},
      {.name = "zero-length-capsule-loses-density",
       .cause = "A capsule of zero length is replaced by a sphere with the default density, 1000.",
       .fix = "Give the sphere the capsule's density.",
       .seen_in = "Jolt",
       .forms = {{.part = default_density}}},
      {.name = "volume-from-bounding-radius",
       .cause = "A cylinder's volume is taken as 4π/3 times its bounding radius, which is not even cubed.",
       .fix = "Use π·r²·L.",
       .seen_in = "cannon-es",
       .forms = {{.part = volume_from_bounding_radius}}},
      {.name = "mesh-inertia-about-origin",
       .cause = "A mesh's tensor is left about the origin, where it was summed.",
       .fix = "Subtract m·(c·c·E − c·cᵀ), with c the centroid and E the identity.",
       .seen_in = "ODE",
       .forms = {{.part = mesh_about_origin}}},
      {.name = "products-of-inertia-negated",
       .cause =
           "The tensor's off-diagonal entries are the integrals of xy, xz and yz without their minus sign.",
       .fix = "Negate them: the tensor is the integral of p·p·E − p·pᵀ.",
       .forms = {{.body = products_negated}}},
      {.name = "products-of-inertia-swapped",
       .cause = "Two of the products of inertia are in each other's places.",
       .fix = "Put the integral of −xy in row x and column y, and likewise for xz and yz.",
       .forms = {{.body = products_swapped<1>},
                 {.body = products_swapped<0>},
                 {.body = products_swapped<2>}}},
      {.name = "tensor-about-wrong-axis",
       .cause = "The tensor is that of the shape lying along one axis, of the world or of its own frame, "
                "though it lies along another.",
       .fix = "Build the tensor about the axis that the shape has, and turn it with the shape: R·I·Rᵀ.",
       .forms = {{.part = not_rotated<1>}, {.part = not_rotated<2>}, {.part = not_rotated<0>}},
       .has_marks = marks_of_wrong_axis},
      {.name = "inertia-from-bounding-box",
       .cause = "The body has the inertia of its bounding box, filled with the same mass.",
       .fix = "Use each shape's own tensor, and the parallel-axis theorem for compounds.",
       .seen_in = "cannon-es",
       .forms = {{.body = bounding_box}}},
      {.name = "outer-product-added",
       .cause = "A part's parallel-axis term is m·(d·d·E + d·dᵀ), with the outer product added.",
       .fix = "Subtract it: m·(d·d·E − d·dᵀ), which adds nothing about the line of d.",
       .forms = {{.compound = outer_product_added}}},
      {.name = "cone-centroid-misplaced",
       .cause = "A cone's centroid is put half way up, or a third of the way as a triangle's is.",
       .fix = "Put it a quarter of the way from the base to the apex.",
       .forms = {{.part = cone_centroid_at<2>}, {.part = cone_centroid_at<3>}}},
      {.name = "cone-inertia-about-an-end",
       .cause = "A cone's inertia is that about its apex, its base or its middle, as tables list it.",
       .fix = "Across the axis through the centroid it is m·(3r²/20 + 3L²/80).",
       .forms = {{.part = cone_inertia_about<2>},
                 {.part = cone_inertia_about<0>},
                 {.part = cone_inertia_about<1>}}},
  };
}

bool solve_with(std::span<const Defect> defects, const Input& in, std::vector<double>& out) {
  out = flatten(mass_with(defects, std::get<Mass3d<double>>(in)));
  return true;
}

class Mass3dHooks final : public MassHooks {
 public:
  OperationMistakes mistakes() const override {
    return MistakeList<Defect>(solve_with)
        .add(Group::solid_mass, solid_mass_mistakes())
        .add(Group::any_mass, any_mass_mistakes<Mass3d<double>, Mass3>(cylinder_without_half))
        .carry("capsule-half-length", {{.part = half_span}})
        .carry("inertia-about-interior-point", {{.part = about_mean_vertex}})
        .carry("shifted-from-vertex-mean", {{.part = shifted_from_mean_vertex}})
        .carry("clockwise-polygon-negative", {{.part = signed_volume}})
        .carry("compound-parts-get-whole-mass", {{.compound = whole_mass_each<Mass3>}})
        .carry("inertia-times-four", {{.part = times_four<Shape, Mass3>}})
        .combine({"volume-from-bounding-radius", "inertia-from-bounding-box"})
        .composable()
        .mistakes();
  }

  void describe(const Observation& seen, Description& description) const override {
    describe_solid_mass(seen, description);
  }
};

}  // namespace
}  // namespace mass3d

const JudgeHooks& mass3d_hooks() {
  static const mass3d::Mass3dHooks hooks;
  return hooks;
}

}  // namespace impulseref::judge
