#include <cstdint>
#include <utility>

#include "hooks.hpp"
#include "shared/convex_solids.hpp"
#include "shared/planar_shapes.hpp"
#include "shared/shape_tags.hpp"
#include "shared/smaller_shapes.hpp"
#include "shared/spatial.hpp"

namespace impulseref::golden {
namespace mass3d {
namespace {

using Mass = Mass3d<double>;
using Shape = Shape3<double>;
using ShapeBuilder = Shape (*)(Random&);

Shape sphere(Random& r) { return Sphere<double>{r.in_cube(2), r.uniform(0.25, 1.5)}; }

template <class Rod>
Shape rod_along(Random& r, const V3& axis, double radius) {
  const V3 centre = r.in_cube(2);
  return Rod{centre - axis / 2, centre + axis / 2, radius};
}

template <class Rod>
Shape upright(Random& r) {
  V3 axis;
  const double length = r.uniform(0.6, 3);
  axis[static_cast<std::size_t>(r.integer(0, 2))] = length;
  return rod_along<Rod>(r, axis, r.uniform(0.2, 1));
}

// With a length between 2^low and 2^high radii.
template <class Rod, int low = 0, int high = 3>
Shape tilted(Random& r) {
  const double aspect = r.octaves(low, high);
  const double radius = r.uniform(1, 3) / (aspect + 2);
  return rod_along<Rod>(r, aspect * radius * r.direction3(), radius);
}

Shape zero_length(Random& r) { return rod_along<Capsule3<double>>(r, {}, r.uniform(0.25, 1.5)); }

Box<double> any_box(Random& r) {
  return {r.in_cube(2), {r.uniform(0.2, 1.5), r.uniform(0.2, 1.5), r.uniform(0.2, 1.5)}};
}

Shape upright_box(Random& r) { return any_box(r); }

Shape tilted_box(Random& r) {
  Box<double> box = any_box(r);
  box.rotation = r.rotation();
  return box;
}

Shape non_unit_rotation(Random& r) {
  Box<double> box = any_box(r);
  const Quat<double> q = r.rotation();
  const double s = r.pick({0.125, 0.6, 1.5, 10.0});
  box.rotation = Quat<double>{s * q.x, s * q.y, s * q.z, s * q.w};
  return box;
}

Shape thin_box(Random& r) {
  Box<double> box = any_box(r);
  box.half_extents.x *= r.octaves(-16, -4);
  if (r.one_in(2)) box.half_extents.y *= r.octaves(-16, -4);
  box.rotation = r.rotation();
  return box;
}

Mesh<double> posed(Random& r, Mesh<double> mesh) {
  const Pose pose = any_pose(r);
  for (V3& v : mesh.vertices) v = pose.point(v);
  return mesh;
}

// Two pyramids of unequal heights on a counter-clockwise ring that surrounds `axis`. Wound outward.
Mesh<double> double_pyramid(Random& r, const Outline& ring, const V2& axis) {
  Mesh<double> mesh;
  const auto count = static_cast<std::uint32_t>(ring.vertices.size());
  for (std::uint32_t i = 0; i < count; ++i) {
    mesh.vertices.push_back(lifted(ring.vertices[i]));
    mesh.triangles.push_back({i, (i + 1) % count, count});
    mesh.triangles.push_back({(i + 1) % count, i, count + 1});
  }
  mesh.vertices.push_back(lifted(axis, r.uniform(0.8, 2)));
  mesh.vertices.push_back(lifted(axis, -r.uniform(0.2, 0.7)));
  return posed(r, mesh);
}

Mesh<double> tetrahedron_on(const V3& p, const V3& q, const V3& s, const V3& apex) {
  return {{p, q, s, apex}, {{0, 2, 1}, {0, 1, 3}, {1, 2, 3}, {2, 0, 3}}};
}

Shape tetrahedron(Random& r) {
  const std::vector<V2> base = convex_polygon(r, 3).vertices;
  const V3 apex{r.within(0.7), r.within(0.7), r.uniform(0.6, 2)};
  return posed(r, tetrahedron_on(lifted(base[0]), lifted(base[1]), lifted(base[2]), apex));
}

Shape convex_mesh(Random& r) {
  const Outline ring = convex_polygon(r, r.integer(3, 6));
  return double_pyramid(r, ring, (mean_vertex(ring) + mean_vertex(ring) + ring.vertices[0]) / 3);
}

Shape star_mesh(Random& r) {
  Outline ring = convex_polygon(r, 8);
  for (std::size_t i = 0; i < 8; i += 2) ring.vertices[i] = r.uniform(0.2, 0.35) * ring.vertices[i];
  return double_pyramid(r, ring, {});
}

Shape inward_mesh(Random& r) {
  Shape shape = convex_mesh(r);
  for (Triangle& triangle : std::get<Mesh<double>>(shape).triangles) std::swap(triangle[0], triangle[1]);
  return shape;
}

Shape stacked_cubes(Random& r) {
  Compound3<double> stack;
  V3 base = r.in_cube(1);
  for (int left = r.integer(2, 4); left > 0; --left) {
    const double half = r.uniform(0.25, 0.6);
    stack.parts.emplace_back(Box<double>{base + V3{0, half, 0}, {half, half, half}});
    base += V3{r.within(0.2), 2 * half, r.within(0.2)};
  }
  return stack;
}

Shape primitive(Random& r) {
  return r.pick<ShapeBuilder>({sphere, tilted<Capsule3<double>>, tilted<Cylinder<double>>, tilted_box})(r);
}

Shape compound(Random& r) {
  Compound3<double> all;
  for (int left = r.integer(2, 3); left > 0; --left)
    all.parts.push_back(r.one_in(8) ? tetrahedron(r) : primitive(r));
  return all;
}

Shape any_shape(Random& r) {
  return r.pick<ShapeBuilder>({primitive, primitive, primitive, convex_mesh, compound})(r);
}

template <SolidForm form>
AnySolid anywhere(Random& r) {
  return placed_anywhere(r, model_of(r, form));
}

template <SolidForm form>
AnySolid standing(Random& r) {
  const Model model = model_of(r, form);
  return placed(model, {}, r.in_cube(2));
}

// A box's corners among points that repeat, lie inside or lie on its faces.
AnySolid untidy_hull(Random& r) {
  const V3 half{r.on_grid(0.3, 1.2), r.on_grid(0.3, 1.2), r.on_grid(0.3, 1.2)};
  Hull<double> hull = as_hull(Box<double>{r.in_cube(2), half, r.rotation()});
  for (int left = r.integer(2, 8); left > 0; --left) {
    const auto share = [&] { return r.pick({-1.0, 0.0, 0.5, 1.0}); };
    const V3 extra{share() * half.x, share() * half.y, share() * half.z};
    hull.vertices.insert(hull.vertices.begin() + r.integer(0, 8), extra);
  }
  return hull;
}

AnySolid thin_solid(Random& r) {
  const SolidForm form = r.pick({SolidForm::hull, SolidForm::cone, SolidForm::ellipsoid});
  return placed_anywhere(r, (r.one_in(2) ? needle_of : sheet_of)(r, form, 4, 11));
}

AnySolid posed_mesh(Random& r) {
  auto mesh = std::get<Mesh<double>>(r.one_in(3) ? tetrahedron(r) : convex_mesh(r));
  mesh.center = r.in_cube(2);
  mesh.rotation = r.rotation();
  return mesh;
}

AnySolid further_solid(Random& r) {
  return r.pick(
      {anywhere<SolidForm::hull>, anywhere<SolidForm::cone>, anywhere<SolidForm::ellipsoid>, posed_mesh})(r);
}

AnySolid further_compound(Random& r) {
  AnyCompound3<double> all{{further_solid(r)}};
  for (int left = r.integer(1, 2); left > 0; --left)
    all.parts.push_back(r.one_in(2) ? further_solid(r) : AnySolid(primitive(r)));
  return all;
}

template <class Made>
Builder of(Made (*make)(Random&)) {
  return [make](Random& r) { return Mass{make(r), any_density(r)}; };
}

std::vector<Input> textbook() {
  const auto cube_at = [](double y) { return Box<double>{{0, y, 0}, {0.5, 0.5, 0.5}}; };
  return {Mass{Sphere<double>{{0, 0, 0}, 1}, 1},
          Mass{Sphere<double>{{1, 2, 3}, 2}, 3},
          Mass{Capsule3<double>{{0, -1, 0}, {0, 1, 0}, 1}, 1},
          Mass{Capsule3<double>{{0, 0, 0}, {1, 2, 2}, 0.5}, 2},
          Mass{Cylinder<double>{{0, 0, -1}, {0, 0, 1}, 1}, 1},
          Mass{cube_at(0), 1},
          Mass{Box<double>{{0, 0, 0}, {1, 2, 3}}, 0.5},
          Mass{Box<double>{{0, 0, 0}, {1, 2, 3}, Quat<double>{0.5, 0.5, 0.5, 0.5}}, 0.5},
          Mass{tetrahedron_on({0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}), 6},
          Mass{Compound3<double>{{cube_at(0), cube_at(1), cube_at(2)}}, 1}};
}

class Mass3dHooks final : public HooksFor<Mass> {
  void add_families(FamilyTable t) const override {
    using Capsule = Capsule3<double>;
    t.list("textbook", "textbook everyday", "Any slip in a formula, on numbers to check by hand", textbook());
    t.add("sphere", 60, "everyday", "A shell's, a disc's or a bounding box's inertia", of(sphere));
    t.add("capsule/upright", 90, "everyday",
          "The hemispheres' offset dropped or counted twice; the wrong axis", of(upright<Capsule>));
    t.add("capsule/tilted", 90, "everyday", "A tensor that is not turned with its shape",
          of(tilted<Capsule>));
    t.add("capsule/needle", 30, "", "The small axial moment lost beside the large ones",
          of(tilted<Capsule, 5, 18>));
    t.add("capsule/nearly-round", 20, "", "A threshold below which a capsule becomes a sphere",
          of(tilted<Capsule, -16, -4>));
    t.add("capsule/zero-length", 15, "degenerate", "Division by the length", of(zero_length));
    t.add("cylinder/upright", 50, "everyday", "A wrong volume; axial and transverse moments exchanged",
          of(upright<Cylinder<double>>));
    t.add("cylinder/tilted", 50, "everyday", "Products of inertia of the wrong sign",
          of(tilted<Cylinder<double>>));
    t.add("cylinder/flat", 20, "", "An axis taken from two close points",
          of(tilted<Cylinder<double>, -12, -3>));
    t.add("box/upright", 50, "everyday", "Half extents for extents", of(upright_box));
    t.add("box/tilted", 70, "everyday", "The inverse rotation; a quaternion read in another order",
          of(tilted_box));
    t.add("box/non-unit-rotation", 25, "", "A quaternion assumed to be unit", of(non_unit_rotation));
    t.add("box/thin", 25, "", "A collision margin added to the size", of(thin_box));
    t.add("mesh/tetrahedron", 40, "everyday", "Products of inertia exchanged", of(tetrahedron));
    t.add("mesh/convex", 50, "everyday", "The mean vertex taken for the centroid", of(convex_mesh));
    t.add("mesh/concave", 20, "concave", "A mesh replaced by its hull", of(star_mesh));
    t.add("mesh/inward", 15, "inward", "A negative volume", of(inward_mesh));
    t.add("mesh/far", 25, "far", "Tetrahedra summed from the origin",
          [](Random& r) { return moved_far(r, of(convex_mesh)(r), 4, 13); });
    t.add("compound/stacked-cubes", 40, "everyday", "A parallel-axis shift of the wrong sign",
          of(stacked_cubes));
    t.add("compound/generic", 50, "everyday", "The shift's products of inertia left out", of(compound));
    t.add_extremes("", 30, of(any_shape), {13, 36, 14, 16});
    add_further_solids(t.in_edition(2));
  }

  static void add_further_solids(FamilyTable t) {
    using enum SolidForm;
    t.list("solids/textbook", "textbook everyday", "Any slip in a formula, on numbers to check by hand",
           {Mass{Cone<double>{{0, 0, 0}, {0, 4, 0}, 1}, 3}, Mass{Ellipsoid<double>{{0, 0, 0}, {1, 2, 3}}, 1},
            Mass{Hull<double>{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}, 6}});
    t.add("hull/generic", 80, "everyday", "The mean of the points taken for the centroid",
          of(anywhere<hull>));
    t.add("hull/untidy", 30, "everyday", "Points that repeat, or are no corners, counted as corners",
          of(untidy_hull));
    t.add("hull/many-points", 6, "", "A hull that is simplified", of(+[](Random& r) {
            return placed_anywhere(r, pebble_of(r, r.pick({70, 100, 300})));
          }));
    t.add("cone/upright", 30, "everyday", "The centroid half way up; the inertia about the apex",
          of(standing<cone>));
    t.add("cone/tilted", 40, "everyday", "A tensor that is not turned with its shape", of(anywhere<cone>));
    t.add("ellipsoid/upright", 25, "everyday", "A box's or a sphere's inertia", of(standing<ellipsoid>));
    t.add("ellipsoid/tilted", 35, "everyday", "The inverse rotation", of(anywhere<ellipsoid>));
    t.add("solids/posed-mesh", 40, "everyday", "A pose applied to the centroid but not to the tensor",
          of(posed_mesh));
    t.add("solids/compound", 50, "everyday", "A part shifted from its origin, and not from its centroid",
          of(further_compound));
    t.add("solids/thin", 30, "", "A collision margin added to the size", of(thin_solid));
    t.add_extremes("solids/", 14, of(further_solid), {13, 36, 14, 16});
  }

  void add_tags(const Mass& in, Tags& tags) const override { add_shape_tags(tags, in.shape); }

  std::size_t structure_cost(const Mass& in) const override { return compounds_in(in.shape); }

  std::vector<Input> smaller_structures(const Mass& in) const override {
    std::vector<Input> found;
    Mass copy = in;
    add_with_smaller_shapes(found, copy, copy.shape);
    return found;
  }

  bool surely_has_answer(const Mass& /*in*/) const override { return true; }
};

}  // namespace
}  // namespace mass3d

const Hooks& mass3d_hooks() {
  static const mass3d::Mass3dHooks hooks;
  return hooks;
}

}  // namespace impulseref::golden
