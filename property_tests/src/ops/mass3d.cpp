// The mass of a solid: the shared laws, and those of cylinders, boxes, meshes and tensors.
#include "impulseref/ops/kernels/mass3d.hpp"

#include "ops/shared/cores.hpp"
#include "ops/shared/mass.hpp"

namespace impulseref::properties {
namespace mass3d {
namespace {

void as_box_shape(Input& in) {
  auto& mass = std::get<Mass3d<double>>(in);
  if (std::holds_alternative<Box<double>>(mass.shape)) return;
  const auto [p, q, r] = outline_of(mass.shape);
  mass.shape = Box<double>{p, {r, 2 * r, r / 2}, Quat<double>{1, 2, q.x < p.x ? -3.0 : 1.0, 4}};
}

// Any other shape gives way to a tetrahedron.
void as_mesh(Input& in) {
  auto& mass = std::get<Mass3d<double>>(in);
  if (std::holds_alternative<Mesh<double>>(mass.shape)) return;
  const auto [p, other, r] = outline_of(mass.shape);
  mass.shape = Mesh<double>{
      {p, {beyond(p.x, r), p.y, p.z}, {p.x, beyond(p.y, 2 * r), p.z}, {p.x, p.y, beyond(p.z, 3 * r)}},
      {{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}}};
}

// Each disc has m r^2 / 2 about the axis and half that across it, and the discs make a rod.
void cylinder_discs(Trial& trial, const Exact& in) {
  const auto& mass = std::get<Mass3d<Real>>(in);
  const auto& c = std::get<Cylinder<Real>>(mass.shape);
  const Vector axis = lifted(c.p1 - c.p0);
  const Real rr = c.radius * c.radius;
  require(dot(axis, axis).least() > 0);
  const Bounded m = mass.density * Real::pi() * rr * length(c.p1 - c.p0);
  Solid want = revolved(m, lifted(c.p0 + c.p1) / 2, axis, rr / 2, rr / 4);
  want.inertia = want.inertia + point_inertia(m / 12, axis);
  expect_solid(trial.solve(in), want);
}

void box_as_mesh(Trial& trial, const Exact& in) {
  const auto& mass = std::get<Mass3d<Real>>(in);
  const auto& box = std::get<Box<Real>>(mass.shape);
  const std::array<Vec3<Real>, 3> axes = axes_of(box.rotation.value_or(Quat<Real>{}));
  Mesh<Real> mesh{{},
                  {{0, 2, 1},
                   {1, 2, 3},
                   {4, 5, 6},
                   {5, 7, 6},
                   {0, 1, 4},
                   {1, 5, 4},
                   {2, 6, 3},
                   {3, 6, 7},
                   {0, 4, 2},
                   {2, 4, 6},
                   {1, 3, 5},
                   {3, 7, 5}}};
  for (unsigned corner = 0; corner < 8; ++corner) {
    Vec3<Real>& v = mesh.vertices.emplace_back(box.center);
    for (unsigned i = 0; i < 3; ++i) v += ((corner >> i & 1U) != 0 ? 1 : -1) * box.half_extents[i] * axes[i];
  }
  expect_same_result(trial, in, Mass3d<Real>{mesh, mass.density});
}

// The discs' radii fall from r to 0, so the mean of r^2 over the mass is 3 r^2 / 5. The mass thins as (1 -
// s)^2 along the axis, which puts the mean of s at 1/4 and its variance at 3/80.
void cone_discs(Trial& trial, const Exact& in) {
  const auto& mass = std::get<Mass3d<Real>>(in);
  const Cone<Real>& c = *shape_if<Cone<Real>>(mass.shape);
  const Vector axis = lifted(c.p1 - c.p0);
  const Real rr = c.radius * c.radius, mean = 3 * rr / 5;
  const Bounded m = mass.density * Real::pi() * rr * length(c.p1 - c.p0) / 3;
  require(dot(axis, axis).least() > 0);
  Solid want = revolved(m, lifted(c.p0) + axis / 4, axis, mean / 2, mean / 4);
  want.inertia = want.inertia + point_inertia(3 * m / 80, axis);
  expect_solid(trial.solve(in), want);
}

// A ball fills pi / 6 of its cube, with 3/5 of the cube's second moments for each unit of mass. Stretching
// keeps both.
void stretched_ball(Trial& trial, const Exact& in) {
  const auto& mass = std::get<Mass3d<Real>>(in);
  const auto& box = std::get<Box<Real>>(mass.shape);
  const Solid around = solid_of(trial.solve(in));
  const Bounded share = Real::pi() / 6;
  expect_solid(
      trial.solve(Mass3d<Real>{Ellipsoid<Real>{box.center, box.half_extents, box.rotation}, mass.density}),
      {share * around.mass, around.centroid, share * 3 / 5 * around.inertia});
}

void box_as_hull(Trial& trial, const Exact& in) {
  const auto& mass = std::get<Mass3d<Real>>(in);
  Hull<Real> hull = as_hull(std::get<Box<Real>>(mass.shape));
  hull.vertices.insert(hull.vertices.end(), {hull.vertices[3], hull.vertices[5] / 2});
  expect_same_result(trial, in, Mass3d<Real>{hull, mass.density});
}

// Half the trace, less the moment about an axis, is the second moment along that axis.
void tensor_is_physical(Trial& trial, const Exact& in) {
  const Result got = trial.solve(in);
  const Tensor i = got.tensor(got.has("inertia") ? "inertia" : "inertia_per_mass");
  expect_equal("the transposed inertia", transposed(i), i);
  const Bounded half_trace = (i[0].x + i[1].y + i[2].z) / 2;
  const Tensor axes = isotropic(1);
  for (const Vector& d : {axes[0], axes[1], axes[2], Vector{trial.knob(0), trial.knob(1), trial.knob(2)}}) {
    expect_at_most("a moment of inertia", dot(d, i * d), half_trace * dot(d, d));
  }
}

void reversed_winding(Trial& trial, const Exact& in) {
  auto reversed = std::get<Mass3d<Real>>(in);
  for (Triangle& t : std::get<Mesh<Real>>(reversed.shape).triangles) std::swap(t[0], t[1]);
  expect_same_result(trial, in, reversed);
}

Properties solid_laws() {
  return {
      {"CylinderIsAStackOfDiscs",
       "A cylinder has a disc's inertia and a rod's, about its own axis.",
       {as_rod<Mass3d, Cylinder>},
       cylinder_discs},
      {"BoxIsTheMeshOfItsCorners",
       "A box and its twelve triangles agree, at any orientation.",
       {as_box_shape},
       box_as_mesh},
      {.name = "ConeIsAStackOfDiscs",
       .law = "A cone has the centroid and the inertia of discs that shrink to its apex.",
       .given = {as_rod<Mass3d, Cone>},
       .check = cone_discs,
       .edition = 2},
      {.name = "EllipsoidIsAStretchedBall",
       .law = "An ellipsoid has π/6 of the mass of the box around it, and π/10 of its inertia.",
       .given = {as_box_shape},
       .check = stretched_ball,
       .edition = 2},
      {.name = "BoxIsTheHullOfItsCorners",
       .law = "A box and the hull of its corners agree, with a point repeated and one inside.",
       .given = {as_box_shape},
       .check = box_as_hull,
       .edition = 2},
      {"InertiaTensorIsPhysical",
       "The tensor is symmetric, and no moment exceeds the sum of the two across it.",
       {},
       tensor_is_physical},
      order_law({as_mesh}, reversed_winding),
  };
}

class Mass3dHooks final : public Hooks {
 public:
  Properties laws() const override {
    return joined({MassLaws<Mass3d, Sphere, Capsule3, AnyCompound3>::list(), solid_laws()});
  }
  void limit_size(Input& in) const override { limit_hulls(in); }
};

}  // namespace
}  // namespace mass3d

const Hooks& mass3d_hooks() {
  static const mass3d::Mass3dHooks hooks;
  return hooks;
}

}  // namespace impulseref::properties
