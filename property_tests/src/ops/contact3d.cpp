// The contact of two solids.
#include <algorithm>

#include "impulseref/totals.hpp"
#include "ops/shared/contact.hpp"
#include "ops/shared/cores.hpp"

namespace impulseref::properties {
namespace contact3d {
namespace {

// A polygon gives way to its first side.
void without_polygons(Input& in) {
  auto& pair = std::get<Contact2d<double>>(in);
  for (Shape2<double>* shape : {&pair.a, &pair.b}) {
    const auto* p = std::get_if<Polygon<double>>(shape);
    if (p != nullptr) *shape = Capsule2<double>{p->vertices[0], p->vertices[1], p->radius};
  }
}

Shape3<Real> solid_of(const Polygon<Real>& core) {
  const Vec3<Real> p = in_space(core.vertices.front()), q = in_space(core.vertices.back());
  if (core.vertices.size() == 1) return Sphere<Real>{p, core.radius};
  return Capsule3<Real>{p, q, core.radius};
}

// Segments that cross part more easily in space, so there the cores' gap stops at 0.
void planar_in_space(Trial& trial, const Exact& in) {
  const auto& flat = std::get<Contact2d<Real>>(in);
  const Polygon<Real> a = as_polygon(flat.a), b = as_polygon(flat.b);
  const Bounded got = trial.solve(Contact3d<Real>{solid_of(a), solid_of(b)}).number("distance");
  Bounded want = trial.solve(in).number("distance");
  want.value = std::max(want.value, -(a.radius + b.radius));
  expect_equal("the distance in space", got, want);
}

class Contact3dHooks final : public Hooks {
 public:
  Properties laws() const override { return contact_laws<Contact3d>(); }
  void limit_size(Input& in) const override { limit_hulls(in); }
};

}  // namespace
}  // namespace contact3d

const Hooks& contact3d_hooks() {
  static const contact3d::Contact3dHooks hooks;
  return hooks;
}

Property planar_contact_in_space_law() {
  return {"PlanarContactInSpaceGivesThePlanarAnswer",
          "contact3d on planar circles and capsules agrees with contact2d, unless their segments cross.",
          {contact3d::without_polygons},
          contact3d::planar_in_space};
}

}  // namespace impulseref::properties
