#include <utility>

#include "hooks.hpp"
#include "shared/planar_shapes.hpp"
#include "shared/shape_tags.hpp"
#include "shared/smaller_shapes.hpp"

namespace impulseref::golden {
namespace contact2d {
namespace {

using Contact = Contact2d<double>;

// In either order.
Input pair_of(Random& r, Outline a, Outline b) {
  if (r.one_in(2)) std::swap(a, b);
  return Contact{shape_of(r, a), shape_of(r, b)};
}

Input pair_of(Random& r, const ShapePair& pair) { return pair_of(r, pair.a, pair.b); }

// Both turned and moved alike.
Input pair_anywhere(Random& r, const Outline& a, const Outline& b) {
  const V2 by = r.direction();
  const V2 offset = r.in_square(2);
  return pair_of(r, placed(a, by, offset), placed(b, by, offset));
}

Builder touching(Form a, Form b, Features features = Features::any) {
  return [=](Random& r) { return pair_of(r, meet_at_one_point(r, a, b, -r.octaves(-8, -5), features)); };
}

Input any_touching(Random& r) {
  const Form a = any_form(r);
  return touching(a, any_form(r))(r);
}

Input any_at(Random& r, double distance) {
  const Outline a = outline_of(r, any_form(r));
  return pair_of(r, meet(r, a, outline_of(r, any_form(r)), distance));
}

Input deep(Random& r) {
  const Outline a = outline_of(r, any_form(r));
  const Outline b = outline_of(r, any_form(r));
  const V2 by = r.direction();
  return pair_anywhere(r, a, placed(b, by, r.in_square(0.4)));
}

Input crossing(Random& r) {
  const Outline a = outline_of(r, Form::capsule);
  const Outline b = outline_of(r, Form::capsule);
  const V2 by = heading(r.uniform(0.3, pi - 0.3));
  const V2 on_a = r.within(0.9) * a.vertices[0];
  return pair_anywhere(r, a, placed(b, by, on_a - turned(r.within(0.9) * b.vertices[0], by)));
}

// The capsule's segment cuts a corner off the polygon.
Input segment_through_corner(Random& r) {
  const Outline capsule = rod(4, r.uniform(0.15, 0.5));
  const Outline polygon = outline_of(r, r.pick({Form::box, Form::polygon}));
  return pair_of(
      r, meet(r, capsule, polygon, -capsule.radius - r.uniform(0.03, 0.2), Features::side_and_corner));
}

Input contained(Random& r) {
  const Outline outer = placed(convex_polygon(r, r.integer(5, 8)), {8, 0}, {});
  const Outline inner = outline_of(r, any_form(r));
  const V2 by = r.direction();
  return pair_anywhere(r, outer, placed(inner, by, r.in_square(0.5)));
}

Input parallel(Random& r) {
  const double distance = r.pick({-0x1p-5, -0x1p-8, 0x1p-4, 0.5});
  return pair_of(r, meet_flat(r, distance, r.one_in(3)));
}

Input side_by_side(Random& r) {
  const auto standing = [&](double x, double radius) {
    return Outline{{{x, radius}, {x, radius + r.on_grid(0.8, 1.4)}}, radius};
  };
  const double x = r.within(3), ra = r.uniform(0.25, 0.5), rb = r.uniform(0.25, 0.5);
  const Outline a = standing(x, ra);
  return pair_of(r, a, standing(x + ra + rb + slight_overlap(r), rb));
}

// At an angle between 2^low and 2^high.
Builder nearly_parallel(Form form, int low, int high) {
  return [=](Random& r) {
    const Outline a = outline_of(r, form);
    const Outline b = outline_of(r, form);
    const double angle = r.octaves(low, high);
    const V2 by = heading(r.sign() * angle);
    const double reach = a.vertices.back().y + a.radius + b.vertices.back().y + b.radius;
    return pair_anywhere(r, a, placed(b, by, {r.within(0.5), reach + r.uniform(-0.05, 0.3)}));
  };
}

Input end_to_end(Random& r) {
  const double y = r.on_grid(-2, 2);
  const Outline a{{{-r.on_grid(0.5, 2), y}, {0, y}}, r.on_grid(0.25, 0.75)};
  const double start = r.on_grid(0.25, 1.5);
  return pair_of(r, a, {{{start + r.on_grid(0.5, 2), y}, {start, y}}, r.on_grid(0.25, 0.75)});
}

Input zero_length(Random& r) {
  const Outline other = outline_of(r, any_form(r));
  const Outline ball = outline_of(r, Form::circle);
  ShapePair m = meet(r, other, ball, r.uniform(-0.1, 0.3));
  m.b.vertices.push_back(m.b.vertices[0]);
  return pair_of(r, m);
}

// Equal centres, identical capsules, or a centre on a capsule's segment.
Input coincident(Random& r) {
  const V2 centre{r.on_grid(-2, 2), r.on_grid(-2, 2)};
  const V2 half{r.on_grid(0.25, 1), r.on_grid(-1, 1)};
  const Outline circle{{centre}, r.uniform(0.25, 1)};
  const Outline capsule{{centre - half, centre + half}, r.uniform(0.25, 1)};
  const Outline& a = r.one_in(2) ? circle : capsule;
  Outline b = r.one_in(2) ? circle : capsule;
  if (r.one_in(2)) b.radius /= 2;
  return pair_of(r, a, b);
}

Input end_on_segment(Random& r) {
  const V2 foot{r.on_grid(-0.5, 0.5), 0};
  const Outline a = rod(4, r.on_grid(0.25, 0.75));
  return pair_of(r, a, {{foot, foot + V2{r.on_grid(-1, 1), r.on_grid(0.5, 2)}}, r.on_grid(0.25, 0.75)});
}

Input unequal_sizes(Random& r) {
  const double ratio = r.octaves(4, 12);
  Outline large = placed(outline_of(r, any_form(r)), {ratio, 0}, {});
  large.radius *= ratio;
  const Outline small = outline_of(r, any_form(r));
  return pair_of(r, meet(r, large, small, r.uniform(-0.03, 0.3)));
}

std::vector<Input> textbook() {
  using C = Circle<double>;
  using Rod = Capsule2<double>;
  const Outline square = rectangle(-1, -1, 1, 1);
  return {Contact{C{{0, 0}, 1}, C{{3, 0}, 1}},
          Contact{C{{0, 0}, 1}, C{{1.5, 0}, 1}},
          Contact{C{{0, 0}, 2}, C{{3, 4}, 3}},
          Contact{Rod{{-2, 0}, {2, 0}, 1}, C{{1, 1.5}, 1}},
          Contact{Rod{{-2, 0}, {2, 0}, 1}, C{{5, 4}, 1}},
          Contact{Rod{{-2, 0}, {2, 0}, 0.5}, Rod{{1, 0.75}, {1, 3}, 0.5}},
          Contact{square, C{{0.5, 1.75}, 1}},
          Contact{square, C{{4, 5}, 2}},
          Contact{rectangle(-1, -1, 1, 1, 0.5), C{{2.5, 3}, 2.25}},
          Contact{square, Outline{{{0, 0.75}, {1, 2}, {-1, 2}}, 0}}};
}

Input on_long_floor(Random& r) {
  const double distance = r.one_in(4) ? r.uniform(0.05, 0.5) : -r.octaves(-8, -5);
  return pair_of(r, meet_long_floor(r, distance));
}

class Contact2dHooks final : public HooksFor<Contact> {
  void add_families(FamilyTable t) const override {
    t.list("textbook", "textbook", "A flipped normal or sign, on numbers to check by hand", textbook());
    t.add("circles", 60, "everyday", "A flipped normal; centres given for points",
          touching(Form::circle, Form::circle));
    t.add("circle-capsule", 70, "everyday", "A closest point not clamped to the segment",
          touching(Form::circle, Form::capsule));
    t.add("circle-polygon", 90, "everyday", "A side's normal used at a corner",
          touching(Form::circle, Form::polygon));
    t.add("circle-rounded-corner", 60, "everyday", "A polygon's radius applied the wrong way",
          touching(Form::circle, Form::rounded, Features::corners));
    t.add("capsules", 130, "everyday", "The wrong pair of closest points on two segments",
          touching(Form::capsule, Form::capsule));
    t.add("capsule-polygon", 70, "everyday", "Only the capsule's ends tried",
          touching(Form::capsule, Form::polygon));
    t.add("boxes", 60, "everyday", "Only one box's sides tried", touching(Form::box, Form::box));
    t.add("polygons", 80, "everyday", "The wrong reference side", touching(Form::polygon, Form::polygon));
    t.add("generic", 100, "everyday", "A pair of shape types that is handled apart, and wrongly",
          any_touching);
    t.add("separated", 110, "everyday", "The best side's separation given for the distance between corners",
          [](Random& r) { return any_at(r, r.uniform(0.1, 1.5)); });
    t.add("barely-touching", 50, "", "A skin or a slop added to the distance", [](Random& r) {
      const double size = r.octaves(-20, -9);
      return any_at(r, r.sign() * size);
    });
    t.add("deep", 70, "", "An overlap that is not the least over all directions", deep);
    t.add("contained", 30, "", "A shape wholly inside another", contained);
    t.add("crossing-capsules", 60, "", "A zero normal where the segments cross", crossing);
    t.add("segment-in-polygon", 50, "", "The capsule's own normal not tried as an axis",
          segment_through_corner);
    t.add("parallel", 70, "parallel points-not-unique", "Division by the sine of the angle between two sides",
          parallel);
    t.add("nearly-parallel/capsules", 90, "nearly-parallel",
          "A threshold for parallel segments; a determinant that cancels",
          nearly_parallel(Form::capsule, -20, -4));
    t.add("nearly-parallel/boxes", 40, "nearly-parallel", "A bias towards one shape's side",
          nearly_parallel(Form::box, -20, -4));
    t.add("end-to-end", 20, "degenerate", "Segments on one line", end_to_end);
    t.add("end-on-segment", 20, "degenerate", "A normal taken from closest points that coincide",
          end_on_segment);
    t.add("zero-length", 30, "degenerate", "Division by a capsule's length", zero_length);
    t.add("coincident", 30, "degenerate normal-not-unique points-not-unique",
          "NaN where centres or segments coincide", coincident);
    t.add("unequal-sizes", 40, "", "A small shape's digits lost beside a large one", unequal_sizes);
    t.add_extremes("", 40, any_touching);
    t.add("f64/nearly-parallel", 50, "f64 nearly-parallel",
          "The same thresholds and determinants, in a double", nearly_parallel(Form::capsule, -48, -16));
    FamilyTable second = t.in_edition(2);
    second.add_in_metres_and_pixels(
        "floor/", 20, "A normal taken from the centres; digits lost along a long side", on_long_floor);
    second.add("characters/side-by-side", 25, "everyday parallel points-not-unique",
               "NaN between two upright capsules", side_by_side);
    second.add("characters/crossing", 25, "everyday", "A zero normal where two limbs cross", crossing);
    second.add("characters/in-a-wall", 25, "everyday",
               "A capsule deep in a polygon, with only the polygon's sides tried", segment_through_corner);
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
}  // namespace contact2d

const Hooks& contact2d_hooks() {
  static const contact2d::Contact2dHooks hooks;
  return hooks;
}

}  // namespace impulseref::golden
