#include "impulseref/ops/kernels/mass3d.hpp"

#include "hooks.hpp"
#include "impulseref/reference/ops/convex.hpp"
#include "shared/capsules.hpp"
#include "shared/mass.hpp"

namespace impulseref::validator {
namespace {

// `whole` is the answer, whose centroid each piece is shifted to.
void piece(WorkedSolution& solution, const std::string& name, const MassProperties3<Real>& part,
           const MassProperties3<Real>& whole) {
  Mat3<Real> shift{};
  detail::add_point_mass(shift, part.mass, part.centroid - whole.centroid);
  work_piece(solution, name, part);
  solution.step("  m·(d·d·E − d·dᵀ), to the common centroid", shift);
}

void parts_of(WorkedSolution& solution,
              const detail::OneOf<Compound3<Real>, AnyCompound3<Real>> auto& compound, const Real& density,
              const MassProperties3<Real>& whole) {
  each_piece(solution, compound.parts.size(), [&](std::size_t i) {
    const Mass3d<Real> part{compound.parts[i], density};
    piece(solution, part_name(i, part.shape), solution.certify(part).result, whole);
  });
}

void parts_of(WorkedSolution& solution, const Sphere<Real>& s, const Real& density,
              const MassProperties3<Real>& /*whole*/) {
  const Real m = solution.step("m = 4·ρ·π·r³/3", 4 * density * Real::pi() * s.radius * square(s.radius) / 3);
  solution.step("about any axis: 2·m·r²/5", 2 * m * square(s.radius) / 5);
}

struct Tube {
  Real span, axial, across;
};

template <class Rod>
Tube tube_of(WorkedSolution& solution, const Rod& rod, const Real& density) {
  const Real span = solution.step("L = |p1 − p0|", length(rod.p1 - rod.p0)), rr = square(rod.radius);
  if (!is_zero(span)) solution.step("the axis: a = (p1 − p0)/L", (rod.p1 - rod.p0) / span);
  const Real m = solution.step("the cylinder's mass: ρ·π·r²·L", density * Real::pi() * rr * span);
  return {span, solution.step("  along the axis: m·r²/2", m * rr / 2),
          solution.step("  across it: m·(r²/4 + L²/12)", m * (rr / 4 + span * span / 12))};
}

constexpr std::string_view tensor_about_axis =
    "The tensor is across·E + (along − across)·a·aᵀ, with E the identity.";

void parts_of(WorkedSolution& solution, const Cylinder<Real>& c, const Real& density,
              const MassProperties3<Real>& /*whole*/) {
  tube_of(solution, c, density);
  solution.remark(tensor_about_axis);
}

void parts_of(WorkedSolution& solution, const Capsule3<Real>& c, const Real& density,
              const MassProperties3<Real>& /*whole*/) {
  const Tube tube = tube_of(solution, c, density);
  const Real &r = c.radius,
             m = solution.step("both caps' mass: 4·ρ·π·r³/3", 4 * density * Real::pi() * r * r * r / 3);
  const Real offset = solution.step("  a cap's centroid beyond the end: s = 3r/8", 3 * r / 8);
  const Real axial = solution.step("  along the axis: 2·m·r²/5", 2 * m * r * r / 5);
  const Real own =
      solution.step("  across, about their centroids: m·(2r²/5 − s²)", axial - m * offset * offset);
  const Real shift =
      solution.step("  their shift to the centre: m·(L/2 + s)²", m * square(tube.span / 2 + offset));
  solution.step("in all, along the axis", tube.axial + axial);
  solution.step("in all, across it", tube.across + own + shift);
  solution.remark(tensor_about_axis);
}

void parts_of(WorkedSolution& solution, const Cone<Real>& c, const Real& density,
              const MassProperties3<Real>& /*whole*/) {
  const Real span = solution.step("L = |p1 − p0|", length(c.p1 - c.p0)), rr = square(c.radius);
  solution.step("the axis: a = (p1 − p0)/L", (c.p1 - c.p0) / span);
  const Real m = solution.step("m = ρ·π·r²·L/3", density * Real::pi() * rr * span / 3);
  solution.step("the centroid: p0 + (p1 − p0)/4", c.p0 + (c.p1 - c.p0) / 4);
  solution.step("along the axis: 3·m·r²/10", 3 * m * rr / 10);
  solution.step("across it: m·(3r²/20 + 3L²/80)", 3 * m * (rr / 20 + span * span / 80));
  solution.remark(tensor_about_axis);
}

// Each own moment is `share` times the squares of the other two semi-axes.
void own_moments(WorkedSolution& solution, std::string_view formula, const Real& share, const Vec3<Real>& h,
                 const std::optional<Quat<Real>>& rotation) {
  const Real all = dot(h, h);
  solution.step(formula, share * Vec3<Real>{all - h.x * h.x, all - h.y * h.y, all - h.z * h.z});
  solution.step("its axes, one a row: Rᵀ", axes_of(rotation.value_or(Quat<Real>{})));
  solution.remark("The tensor is R·D·Rᵀ.");
}

void parts_of(WorkedSolution& solution, const Box<Real>& box, const Real& density,
              const MassProperties3<Real>& /*whole*/) {
  const Vec3<Real>& h = box.half_extents;
  const Real m = solution.step("m = 8·ρ·hx·hy·hz", 8 * density * h.x * h.y * h.z);
  own_moments(solution, "its own moments D: m·(hy² + hz²)/3, and so on", m / 3, h, box.rotation);
}

void parts_of(WorkedSolution& solution, const Ellipsoid<Real>& e, const Real& density,
              const MassProperties3<Real>& /*whole*/) {
  const Vec3<Real>& r = e.radii;
  const Real m = solution.step("m = 4·ρ·π·rx·ry·rz/3", 4 * density * Real::pi() * r.x * r.y * r.z / 3);
  own_moments(solution, "its own moments D: m·(ry² + rz²)/5, and so on", m / 5, r, e.rotation);
}

// No valid input has one.
void parts_of(WorkedSolution& /*solution*/, const Plane<Real>& /*plane*/, const Real& /*density*/,
              const MassProperties3<Real>& /*whole*/) {}

void parts_of(WorkedSolution& solution, const Mesh<Real>& mesh, const Real& /*density*/,
              const MassProperties3<Real>& whole) {
  const std::vector<Vec3<Real>> v = placed_vertices(mesh);
  if (mesh.is_posed()) solution.remark("Each vertex v lies at center + R·v.");
  const auto volume = [&](const Triangle& t) {
    return dot(v[t[0]] - v[0], cross(v[t[1]] - v[0], v[t[2]] - v[0])) / 6;
  };
  each_piece(solution, mesh.triangles.size(), [&](std::size_t i) {
    solution.step("signed volume, from vertex 0 to triangle " + std::to_string(i), volume(mesh.triangles[i]));
  });
  Real total;
  for (const Triangle& t : mesh.triangles) total += volume(t);
  solution.step("their sum, which is negative if wound inward", total);
  Mat3<Real> about_vertex = whole.inertia;
  detail::add_point_mass(about_vertex, whole.mass, whole.centroid - v[0]);
  solution.step("the tensor about vertex 0", about_vertex);
  solution.remark("Less m·(d·d·E − d·dᵀ), with d from there to the centroid, it is the answer.");
}

void parts_of(WorkedSolution& solution, const Hull<Real>& hull, const Real& density,
              const MassProperties3<Real>& whole) {
  const Mesh<Real> surface{hull.vertices, reference::hull_triangles(hull.vertices), hull.center,
                           hull.rotation};
  if (surface.triangles.empty()) return solution.remark("Its points lie in one plane, so it has no volume.");
  solution.line("the triangles of its surface", std::to_string(surface.triangles.size()));
  parts_of(solution, surface, density, whole);
}

class Mass3dHooks final : public Hooks {
  void explain(WorkedSolution& solution, const Problem<Real>& problem) const override {
    const auto& in = std::get<Mass3d<Real>>(problem);
    const MassProperties3<Real> whole = solution.certify(in).result;
    mass_heading(solution, "The solid", in);
    visit_shape([&](const auto& shape) { parts_of(solution, shape, in.density, whole); }, in.shape);
  }

  bool set_parameter(Input& input, Parameter parameter, double value) const override {
    return parameter == Parameter::aspect &&
           set_aspect<Capsule3, Cylinder, Cone>(std::get<Mass3d<double>>(input), value);
  }

  bool is_default_for(Parameter /*parameter*/) const override { return false; }
  DriftProblems drift_problems() const override { return {nullptr, nullptr}; }
  std::string drawing_data(const Input& /*input*/) const override { return {}; }
  MistakeGroup mistake_group() const override { return MistakeGroup::mass; }
  bool may_have_no_answer() const override { return false; }
};

}  // namespace

const Hooks& mass3d_hooks() {
  static constexpr Mass3dHooks hooks;
  return hooks;
}

}  // namespace impulseref::validator
