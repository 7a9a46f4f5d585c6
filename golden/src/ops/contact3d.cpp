#include <cstdint>
#include <utility>

#include "contact3d_convex.hpp"
#include "hooks.hpp"
#include "shared/planar_shapes.hpp"
#include "shared/shape_tags.hpp"
#include "shared/smaller_shapes.hpp"
#include "shared/spatial.hpp"

namespace impulseref::golden {
namespace contact3d {
namespace {

using Contact = Contact3d<double>;
using Rod = Capsule3<double>;

// The part of a shape that faces the other.
enum class Part : std::uint8_t { sphere, end, side, zero_length };

// The facing point of the core is the origin, and the rest lies at z <= 0. A side runs along `along`.
Rod facing_up(Random& r, Part part, const V2& along) {
  const double radius = r.uniform(0.2, 0.8);
  const double length = r.uniform(0.8, 2.8);
  if (part == Part::end) return {{}, -length * tilted_by(r, r.uniform(0, 1.2)), radius};
  if (part != Part::side) return {{}, {}, radius};
  const double share = r.uniform(0.2, 0.8);
  return {lifted(-share * length * along), lifted((1 - share) * length * along), radius};
}

Shape3<double> shape_in(Random& r, const Pose& pose, Rod rod, Part part) {
  if (part == Part::sphere) return Sphere<double>{pose.point(rod.p0), rod.radius};
  if (r.one_in(2)) std::swap(rod.p0, rod.p1);
  return Rod{pose.point(rod.p0), pose.point(rod.p1), rod.radius};
}

// With the cores `gap` times the sum of the radii apart, and two sides at the given angle.
Input facing(Random& r, Part first, Part second, double gap, double angle) {
  const Rod a = facing_up(r, first, {1, 0});
  Rod b = facing_up(r, second, heading(angle));
  const V3 lift{0, 0, gap * (a.radius + b.radius)};
  b = {lift - b.p0, lift - b.p1, b.radius};
  const Pose pose = any_pose(r);
  Contact in{shape_in(r, pose, a, first), shape_in(r, pose, b, second)};
  if (r.one_in(2)) std::swap(in.a, in.b);
  return in;
}

Input facing(Random& r, Part first, Part second, double gap) {
  return facing(r, first, second, gap, r.uniform(0.5, pi - 0.5));
}

Part any_part(Random& r) { return r.pick({Part::sphere, Part::end, Part::side}); }
Part capsule_part(Random& r) { return r.pick({Part::end, Part::side}); }
double touching(Random& r) { return r.uniform(0.965, 0.998); }

Input touching(Random& r, Part first, Part second) { return facing(r, first, second, touching(r)); }

Input any_at(Random& r, double gap) {
  const Part first = any_part(r);
  return facing(r, first, any_part(r), gap);
}

Input generic(Random& r) { return any_at(r, touching(r)); }

// At an angle between 2^low and 2^high, in any plane.
Builder nearly_parallel(int low, int high) {
  return [=](Random& r) {
    const double angle = r.octaves(low, high);
    if (r.one_in(2)) return facing(r, Part::side, Part::side, touching(r), angle);
    const Rod a = facing_up(r, Part::side, {1, 0});
    const V3 along = V3{1, 0, 0} + angle * r.direction3();
    const V3 half = r.uniform(0.4, 1.4) * along;
    const V3 centre{r.within(0.4), 0, a.radius + r.uniform(0.3, 0.7)};
    const Pose pose = any_pose(r);
    return Input(Contact{shape_in(r, pose, a, Part::side),
                         shape_in(r, pose, {centre - half, centre + half, 0.5}, Part::side)});
  };
}

// Axes of equal length that are exactly square to each other, and short enough to keep the grid exact.
Pose exact_pose(Random& r) {
  Pose pose = r.pick<Pose>({{},
                            {{0, 1, 0}, {0, 0, 1}, {1, 0, 0}},
                            {{0.25, 0.5, 0.5}, {0.5, 0.25, -0.5}, {-0.5, 0.5, -0.25}},
                            {{0.25, 0.375, 0.75}, {0.375, -0.75, 0.25}, {0.75, 0.25, -0.375}}});
  pose.origin = {r.on_grid(-2, 2), r.on_grid(-2, 2), r.on_grid(-2, 2)};
  return pose;
}

// A capsule along x through the origin, and one from p0 to p1.
Input exactly(Random& r, const V3& p0, const V3& p1) {
  const Pose pose = exact_pose(r);
  const Rod a{{-r.on_grid(0.5, 1.5), 0, 0}, {r.on_grid(0.5, 1.5), 0, 0}, r.uniform(0.25, 0.6)};
  const Rod b{p0, p1, r.uniform(0.25, 0.6)};
  Contact in{shape_in(r, pose, a, Part::side), shape_in(r, pose, b, Part::side)};
  if (r.one_in(2)) std::swap(in.a, in.b);
  return in;
}

Input parallel(Random& r) {
  const V3 start{r.on_grid(-1.5, 0), r.on_grid(-0.5, 0.5), r.on_grid(0.25, 1)};
  return exactly(r, start, {r.on_grid(0.25, 2), start.y, start.z});
}

Input side_by_side(Random& r) {
  const auto standing = [&](const V2& at, double radius) {
    return Rod{{at.x, radius, at.y}, {at.x, radius + r.on_grid(0.8, 1.4), at.y}, radius};
  };
  const V2 at = r.in_square(3), way = r.direction();
  const double ra = r.uniform(0.25, 0.5), rb = r.uniform(0.25, 0.5), apart = touching(r) * (ra + rb);
  return Contact{standing(at, ra), standing(at + apart * way, rb)};
}

Input t_shaped(Random& r) {
  const V3 foot{r.on_grid(-0.4, 0.4), 0, r.on_grid(0.25, 1)};
  return exactly(r, foot, foot + V3{0, 0, r.on_grid(0.5, 2)});
}

Input end_to_end(Random& r) {
  const V3 start{r.on_grid(1.75, 2.25), 0, 0};
  return exactly(r, start, start + V3{r.on_grid(0.5, 2), 0, 0});
}

Input crossing(Random& r) {
  const V3 half{r.on_grid(-1, 1), r.on_grid(0.25, 1), 0};
  return exactly(r, -half, r.pick({0.5, 1.0, 2.0}) * half);
}

// On one line and overlapping, or a point on the other's segment.
Input coincident(Random& r) {
  const V3 start{r.on_grid(-0.4, 0), 0, 0};
  return exactly(r, start, r.one_in(2) ? start : V3{r.on_grid(0.25, 2), 0, 0});
}

Input planar(Random& r) {
  const Form second = r.pick({Form::circle, Form::capsule});
  const ShapePair m = meet_at_one_point(r, Form::capsule, second, slight_overlap(r));
  const auto embedded = [](const Outline& outline) -> Shape3<double> {
    if (outline.vertices.size() == 1) return Sphere<double>{lifted(outline.vertices[0]), outline.radius};
    return Rod{lifted(outline.vertices[0]), lifted(outline.vertices[1]), outline.radius};
  };
  return Contact{embedded(m.a), embedded(m.b)};
}

std::vector<Input> textbook() {
  using Ball = Sphere<double>;
  const Rod rod{{-2, 0, 0}, {2, 0, 0}, 1};
  return {Contact{Ball{{0, 0, 0}, 1}, Ball{{1.5, 0, 0}, 1}},
          Contact{Ball{{0, 0, 0}, 1}, Ball{{1, 2, 2}, 1}},
          Contact{rod, Ball{{1, 3, 4}, 2}},
          Contact{rod, Ball{{4, 1, 2}, 2.5}},
          Contact{rod, Rod{{1, -2, 1.5}, {1, 2, 1.5}, 1}},
          Contact{rod, Rod{{0, 1.5, 0}, {0, 4, 0}, 1}}};
}

class Contact3dHooks final : public HooksFor<Contact> {
  void add_families(FamilyTable t) const override {
    t.list("textbook", "textbook", "A flipped normal or sign, on numbers to check by hand", textbook());
    t.add("spheres", 60, "everyday", "A flipped normal; centres given for points",
          [](Random& r) { return touching(r, Part::sphere, Part::sphere); });
    t.add("sphere-capsule", 90, "everyday", "A closest point not clamped to the segment",
          [](Random& r) { return touching(r, Part::sphere, capsule_part(r)); });
    t.add("capsule-ends", 100, "everyday", "One parameter clamped and the other not found again",
          [](Random& r) { return touching(r, Part::end, capsule_part(r)); });
    t.add("skew", 100, "everyday", "The offset between the segments taken with the wrong sign",
          [](Random& r) { return touching(r, Part::side, Part::side); });
    t.add("separated", 70, "everyday", "A distance that is right only in overlap",
          [](Random& r) { return any_at(r, r.uniform(1.1, 2.5)); });
    t.add("planar", 40, "everyday planar", "A planar contact that does not give the planar answer", planar);
    t.add("deep", 40, "", "A normal from cores that nearly meet",
          [](Random& r) { return any_at(r, r.octaves(-12, -1)); });
    t.add("parallel", 50, "parallel points-not-unique", "NaN from a determinant of 0", parallel);
    t.add("nearly-parallel", 70, "nearly-parallel",
          "A threshold for parallel segments; a determinant that cancels", nearly_parallel(-20, -4));
    t.add("t-shaped", 35, "", "An end that meets a side squarely", t_shaped);
    t.add("end-to-end", 20, "degenerate", "Segments on one line", end_to_end);
    t.add("zero-length", 35, "degenerate", "Division by a capsule's length", [](Random& r) {
      return touching(r, Part::zero_length, r.pick({Part::zero_length, Part::sphere, Part::end, Part::side}));
    });
    t.add("crossing", 35, "degenerate normal-not-unique points-not-unique",
          "A zero normal where the segments cross", crossing);
    t.add("coincident", 20, "degenerate normal-not-unique points-not-unique", "NaN where the cores coincide",
          coincident);
    t.add_extremes("", 25, generic, {14, 36, 12, 0});
    t.add("f64/nearly-parallel", 35, "f64 nearly-parallel",
          "The same thresholds and determinants, in a double", nearly_parallel(-48, -16));
    FamilyTable second = t.in_edition(2);
    second.add("capsules/side-by-side", 25, "everyday parallel points-not-unique",
               "NaN between two upright characters", side_by_side);
    second.add("capsules/through-each-other", 25, "everyday normal-not-unique",
               "A zero or a fixed normal where two limbs cross", crossing);
    add_convex_contact_families(second);
  }

  void add_tags(const Contact& in, Tags& tags) const override { add_pair_tags(tags, in); }

  std::size_t structure_cost(const Contact& /*in*/) const override { return 0; }

  std::vector<Input> smaller_structures(const Contact& in) const override {
    std::vector<Input> found;
    Contact copy = in;
    add_with_smaller_shapes(found, copy, copy.a);
    add_with_smaller_shapes(found, copy, copy.b);
    return found;
  }

  bool surely_has_answer(const Contact& /*in*/) const override { return true; }
};

}  // namespace
}  // namespace contact3d

const Hooks& contact3d_hooks() {
  static const contact3d::Contact3dHooks hooks;
  return hooks;
}

}  // namespace impulseref::golden
