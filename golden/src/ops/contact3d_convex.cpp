#include "contact3d_convex.hpp"

#include <utility>

#include "shared/convex_solids.hpp"

namespace impulseref::golden {
namespace convex_contacts {
namespace {

using Contact = Contact3d<double>;
using enum SolidForm;
using enum Feature;

constexpr V3 up{0, 1, 0};

Input either_order(Random& r, AnySolid a, AnySolid b) {
  if (r.one_in(2)) std::swap(a, b);
  return Contact{std::move(a), std::move(b)};
}

// As a simulation first sees a contact: in slight overlap or, less often, apart.
double usual_distance(Random& r) { return r.one_in(3) ? r.uniform(0.05, 1) : -r.octaves(-8, -5); }

Input meeting(Random& r, const Model& a, const Model& b, std::array<Feature, 2> features, double distance) {
  const V3 point = r.in_cube(1.5), n = r.direction3();
  const AnySolid first = facing(r, a, features[0], point, n);
  return either_order(r, first, facing(r, b, features[1], point + distance * n, -n));
}

Input meeting(Random& r, const Model& a, const Model& b, double distance) {
  return meeting(r, a, b, usual_features(r, a, b), distance);
}

Input usual(Random& r, const Model& a, const Model& b) { return meeting(r, a, b, usual_distance(r)); }

Builder usual(SolidForm first, SolidForm second) {
  return [=](Random& r) {
    const Model a = model_of(r, first);
    return usual(r, a, model_of(r, second));
  };
}

Model any_model(Random& r) { return model_of(r, any_bounded_form(r)); }
SolidForm any_searched_form(Random& r) { return r.pick({box, hull, cylinder, cone, ellipsoid}); }

// Any two that are not both spheres or capsules.
std::array<Model, 2> any_pair(Random& r) { return {model_of(r, any_searched_form(r)), any_model(r)}; }

Input generic(Random& r) {
  const auto [a, b] = any_pair(r);
  return usual(r, a, b);
}

Input rounded(Random& r) {
  Model a = model_of(r, r.pick({box, hull}));
  a.radius = r.uniform(0.05, 0.3);
  return usual(r, a, any_model(r));
}

Input corners_apart(Random& r) {
  const auto [a, b] = any_pair(r);
  const std::array features{corner, r.pick({edge, corner})};
  return meeting(r, a, b, features, r.uniform(0.1, 2));
}

Input edge_on_edge(Random& r) {
  const std::array models{model_of(r, box), model_of(r, r.pick({box, hull}))};
  return meeting(r, models[0], models[1], {edge, edge}, usual_distance(r));
}

Input rim_on_rim(Random& r) {
  const std::array models{model_of(r, cylinder), model_of(r, r.pick({cylinder, cone}))};
  return meeting(r, models[0], models[1], {corner, corner}, r.uniform(-0.1, 0.05));
}

Input barely_touching(Random& r) {
  const auto [a, b] = any_pair(r);
  const double size = r.octaves(-24, -10);
  return meeting(r, a, b, r.sign() * size);
}

Input deep(Random& r) {
  const auto [a, b] = any_pair(r);
  const AnySolid first = placed_anywhere(r, a, 0.5);
  return either_order(r, first, placed_anywhere(r, b, 0.5));
}

Box<double> grid_box(Random& r) {
  return {{r.on_grid(-2, 2), r.on_grid(-2, 2), r.on_grid(-2, 2)},
          {r.on_grid(0.3, 1.2), r.on_grid(0.3, 1.2), r.on_grid(0.3, 1.2)}};
}

// An upright box this far above another, with their faces exactly parallel.
std::array<Box<double>, 2> stacked(Random& r, double distance) {
  std::array boxes{grid_box(r), grid_box(r)};
  const V3 aside = r.one_in(4) ? V3{} : V3{r.on_grid(-0.3, 0.3), 0, r.on_grid(-0.3, 0.3)};
  if (r.one_in(2)) boxes[1].half_extents = boxes[0].half_extents;
  boxes[1].center =
      boxes[0].center + aside + (boxes[0].half_extents.y + boxes[1].half_extents.y + distance) * up;
  return boxes;
}

double resting_depth(Random& r) { return -power_of_two(r.integer(-9, -6)); }

Input box_on_box(Random& r) {
  const auto [lower, upper] = stacked(r, resting_depth(r));
  return either_order(r, lower, upper);
}

// By a face, an edge or a corner.
Input touching_boxes(Random& r) {
  auto [a, b] = stacked(r, 0);
  if (r.one_in(3)) b.center.x = a.center.x + a.half_extents.x + b.half_extents.x;
  if (r.one_in(3)) b.center.z = a.center.z - a.half_extents.z - b.half_extents.z;
  return either_order(r, a, b);
}

// Turned by an angle between 2^low and 2^high, about the vertical or about any axis.
Builder turned_box(int low, int high, bool tilted) {
  return [=](Random& r) {
    auto [lower, upper] = stacked(r, resting_depth(r));
    const V3 axis = tilted ? r.direction3() : up;
    upper.rotation = turn_about(axis, r.octaves(low, high));
    return either_order(r, lower, upper);
  };
}

Input box_in_box(Random& r) {
  Box<double> inner = grid_box(r);
  Box<double> outer{inner.center, r.pick({1.0, 2.0, 4.0}) * inner.half_extents};
  if (r.one_in(2)) inner.half_extents = {0.5, 0.5, 0.5};
  if (r.one_in(2)) outer.half_extents = {2, 2, 2};
  if (r.one_in(2)) inner.center += r.on_grid(0.1, 0.4) * V3{1, 1, 1};
  return either_order(r, outer, inner);
}

Input on_floor(Random& r, const Model& model, Feature feature, double half_width) {
  const Box<double> floor = floor_of(r, half_width);
  const V3 point{r.within(0.5) * half_width, resting_depth(r), r.within(0.5) * half_width};
  return either_order(r, floor, facing(r, model, feature, point, -up));
}

Builder anything_on_floor(double half_width) {
  return [=](Random& r) {
    const Model model = r.one_in(2) ? model_of(r, box) : any_model(r);
    return on_floor(r, model, r.pick({face, face, edge, corner}), half_width);
  };
}

Builder cylinder_on_its(Feature feature) {
  return [=](Random& r) { return on_floor(r, model_of(r, cylinder), feature, 5); };
}

Input cylinder_through_plate(Random& r) {
  const std::array models{sheet_of(r, box, 4, 8), model_of(r, cylinder)};
  const AnySolid plate = placed_anywhere(r, models[0], 0.2);
  return either_order(r, plate, placed_anywhere(r, models[1], 0.2));
}

// Two solids of revolution on exactly one axis: end to end, or one within the other.
Input coaxial(Random& r) {
  const V3 axis = r.pick<V3>({up, {0, 0, 1}, {0.25, 0.5, 0.5}, {0.75, -0.25, 0.375}});
  const V3 origin{r.on_grid(-2, 2), r.on_grid(-2, 2), r.on_grid(-2, 2)};
  const Cylinder<double> a{origin - r.on_grid(1, 3) * axis, origin + r.on_grid(1, 3) * axis,
                           r.on_grid(0.25, 0.75)};
  const V3 start = r.one_in(3) ? a.p1 + r.on_grid(-0.25, 0.25) * axis : origin - r.on_grid(0, 2) * axis;
  const V3 end = start + r.on_grid(2, 4) * axis;
  const double radius = r.on_grid(0.25, 0.75);
  return either_order(
      r, a,
      r.pick<AnySolid>({Cylinder<double>{start, end, radius}, Cylinder<double>{start, end, a.radius},
                        Capsule3<double>{start, end, radius}, Cone<double>{start, end, radius},
                        Sphere<double>{start, radius}}));
}

// Side by side or cap to cap, at an angle between 2^low and 2^high.
Builder nearly_parallel_cylinders(int low, int high) {
  return [=](Random& r) {
    const Model a = model_of(r, cylinder), b = model_of(r, cylinder);
    const Quat<double> turn = r.rotation();
    const V3 centre = r.in_cube(1.5), tilt = r.direction3();
    const double distance = usual_distance(r), slide = r.uniform(0.05, 0.3);
    const V3 offset = r.one_in(2) ? V3{a.half.x + b.half.x + distance, slide, 0}
                                  : V3{slide, a.half.y + b.half.y + distance, 0};
    const AnySolid second =
        placed(b, after(turn_about(tilt, r.octaves(low, high)), turn), centre + turned(turn, offset));
    return either_order(r, placed(a, turn, centre), second);
  };
}

// One within the other, on axes that are one but for rounding, or for an angle of up to 2^-10.
Input nearly_coaxial(Random& r) {
  const Model a = stretched(model_of(r, cylinder), {0.4, 3, 0.4});
  Model b = stretched(model_of(r, r.pick({cylinder, cylinder, capsule})), {0.4, 3, 0.4});
  b.radius /= 2;
  const Quat<double> turn = r.rotation();
  const V3 centre = r.in_cube(1.5), tilt = r.direction3(), slide = turned(turn, r.within(0.3) * up);
  const double angle = r.one_in(2) ? 0 : r.octaves(-22, -10);
  return either_order(r, placed(a, turn, centre),
                      placed(b, after(turn_about(tilt, angle), turn), centre + slide));
}

Builder thin(Model (*thin_model)(Random&, SolidForm, int, int)) {
  return [=](Random& r) {
    const Model a = thin_model(r, any_searched_form(r), 4, 11);
    return usual(r, a, r.one_in(3) ? thin_model(r, any_searched_form(r), 4, 11) : any_model(r));
  };
}

// A triangle, a segment or a point, with some points repeated.
Input flat_hull(Random& r) {
  Model a = model_of(r, triangle);
  a.points.resize(r.integer(1, 3));
  a.points.push_back(a.points.front());
  a.top = 0;
  const Model b = any_model(r);
  const AnySolid first = placed_anywhere(r, a, 0.7);
  return either_order(r, first, placed_anywhere(r, b, 0.7));
}

Input many_points(Random& r) {
  const Model a = pebble_of(r, r.pick({100, 100, 300, 1000}));
  const Model b = r.one_in(2) ? pebble_of(r, 100) : any_model(r);
  return meeting(r, a, b, {corner, corner}, r.uniform(-0.3, 0.1));
}

std::vector<Input> textbook() {
  const Box<double> cube{{0, 0, 0}, {1, 1, 1}};
  const Cylinder<double> can{{0, -1, 0}, {0, 1, 0}, 1};
  const Plane<double> ground{{0, 0, 0}, up};
  return {Contact{cube, Box<double>{{0.5, 1.75, 0}, {1, 1, 1}}},
          Contact{cube, Box<double>{{3, 4, 4}, {1, 1, 1}}},
          Contact{cube, Sphere<double>{{4, 5, 0}, 2}},
          Contact{cube, Hull<double>{{{0, 0.5, 0}, {1, 2, 0}, {-1, 2, 1}, {-1, 2, -1}}}},
          Contact{can, Sphere<double>{{4, 5, 0}, 1}},
          Contact{can, Cylinder<double>{{1.5, 0, -2}, {1.5, 0, 2}, 1}},
          Contact{ground, Cone<double>{{0, 2, 0}, {0, -0.5, 0}, 1}},
          Contact{ground, Cylinder<double>{{0, 1, 0}, {4, 4, 0}, 2}},
          Contact{Ellipsoid<double>{{0, 0, 0}, {3, 2, 1}}, Sphere<double>{{0, 0, 1.5}, 1}}};
}

void add_pairs(FamilyTable& t) {
  for (const SolidForm a : contact_forms) {
    for (const SolidForm b : contact_forms) {
      if (b < a || b <= capsule || a == plane) continue;
      t.add("pairs/" + std::string(name_of(a)) + "-" + std::string(name_of(b)), 28, "everyday",
            "This pair of types handled apart, and wrongly", usual(a, b));
    }
  }
}

void add_from_life(FamilyTable& t) {
  t.add("boxes/resting", 50, "everyday parallel points-not-unique",
        "NaN or a sideways normal between parallel faces", box_on_box);
  t.add("boxes/twisted", 50, "everyday parallel points-not-unique",
        "An axis from two edges that are nearly parallel", turned_box(-7, -1, false));
  t.add("boxes/edge-on-edge", 60, "everyday", "The edge-by-edge axes left out", edge_on_edge);
  t.add("boxes/barely-tilted", 50, "nearly-parallel", "A threshold for parallel faces",
        turned_box(-24, -6, true));
  t.add("boxes/touching", 40, "degenerate points-not-unique", "A sideways normal at a distance of exactly 0",
        touching_boxes);
  t.add("boxes/contained", 30, "degenerate normal-not-unique points-not-unique",
        "A cube that leaves a cube along the diagonal", box_in_box);
  t.add("floor/room", 70, "everyday", "A normal taken from the centres", anything_on_floor(10));
  t.add("floor/kilometre", 70, "", "A tolerance or a normal that grows with the larger shape",
        anything_on_floor(500));
  t.add("cylinder/on-cap", 30, "everyday points-not-unique", "A cylinder treated as a capsule",
        cylinder_on_its(face));
  t.add("cylinder/on-side", 30, "everyday points-not-unique", "A side made of facets", cylinder_on_its(edge));
  t.add("cylinder/on-rim", 30, "everyday", "A rim that is rounded by a margin", cylinder_on_its(corner));
  t.add("cylinder/rim-on-rim", 40, "", "A search that stalls between two circles", rim_on_rim);
  t.add("cylinder/through-plate", 30, "", "No contact found with a thin box", cylinder_through_plate);
  t.add("cylinder/coaxial", 40, "degenerate normal-not-unique points-not-unique",
        "A search that never ends on a ring of ties", coaxial);
  t.add("cylinder/nearly-coaxial", 12, "nearly-parallel",
        "A search that runs out of steps on a ring of near ties", nearly_coaxial);
  t.add("cylinder/nearly-parallel", 50, "nearly-parallel", "A threshold for parallel axes",
        nearly_parallel_cylinders(-20, -4));
}

}  // namespace
}  // namespace convex_contacts

void add_convex_contact_families(FamilyTable t) {
  using namespace convex_contacts;
  t.list("convex/textbook", "textbook", "A flipped normal or sign, on numbers to check by hand", textbook());
  add_pairs(t);
  t.add("convex/rounded", 80, "everyday", "A radius left out, or a margin left in", rounded);
  t.add("convex/triangle", 60, "everyday", "A shape without volume",
        [](Random& r) { return usual(SolidForm::triangle, any_bounded_form(r))(r); });
  t.add("convex/corners-apart", 80, "everyday", "The best axis's separation given for the distance",
        corners_apart);
  add_from_life(t);
  t.add("convex/barely-touching", 80, "", "A normal from two points that nearly coincide", barely_touching);
  t.add("convex/deep", 160, "", "A depth along the line of centres; a search stopped early", deep);
  t.add("convex/needles", 50, "", "A search that steps over a thin shape", thin(needle_of));
  t.add("convex/sheets", 50, "", "A margin that is thicker than the shape", thin(sheet_of));
  t.add("convex/flat-hulls", 40, "degenerate", "A simplex without volume", flat_hull);
  t.add("convex/many-points", 8, "", "A limit on points or on steps", many_points);
  t.add_extremes("convex/", 35, generic, {12, 34, 12, 0});
  t.add("convex/f64/nearly-parallel", 30, "f64 nearly-parallel", "The same thresholds, in a double",
        [](Random& r) {
          return (r.one_in(2) ? turned_box(-50, -20, true) : nearly_parallel_cylinders(-50, -20))(r);
        });
}

}  // namespace impulseref::golden
