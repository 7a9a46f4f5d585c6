#include "shared/casts.hpp"
#include "shared/planar_shapes.hpp"

namespace impulseref::golden {
namespace cast2d {
namespace {

using Cast = Cast2d<double>;

const Outline ray{{V2{}}, 0};

// b comes to where it is in the pair at an angle from the normal.
Input coming(Random& r, const ShapePair& pair, double angle, const Way& way) {
  const V2 along = -turned(pair.normal, heading(r.sign() * angle));
  return Cast{shape_of(r, pair.a), shape_of(r, placed(pair.b, {1, 0}, -way.travel * along)),
              way.length * along};
}

// One in eight passes by.
Input usual(Random& r, const Outline& a, const Outline& b) {
  const Way way = any_way(r);
  if (r.one_in(8)) return coming(r, meet(r, a, b, r.uniform(0.05, 0.5)), pi / 2, way);
  const ShapePair pair = meet(r, a, b, 0);
  return coming(r, pair, r.uniform(0, 1.1), way);
}

Outline any_outline(Random& r) { return outline_of(r, any_form(r)); }
Outline ray_or_shape(Random& r) { return r.one_in(2) ? ray : any_outline(r); }

Builder ray_onto(Form form) {
  return [=](Random& r) { return usual(r, outline_of(r, form), ray); };
}

Builder moving(Form form) {
  return [=](Random& r) {
    const Outline a = any_outline(r);
    return usual(r, a, outline_of(r, form));
  };
}

Input generic(Random& r) {
  const Outline a = any_outline(r);
  return usual(r, a, ray_or_shape(r));
}

// Any target, at the angle and the travel that these draw.
Builder aimed(double (*angle)(Random&), double (*travel)(Random&)) {
  return [=](Random& r) {
    const std::array outlines{any_outline(r), ray_or_shape(r)};
    const ShapePair pair = meet(r, outlines[0], outlines[1], 0);
    const Way way = way_to_hit(r, travel(r));
    return coming(r, pair, angle(r), way);
  };
}

double steep(Random& r) { return r.uniform(0, 1.1); }

Input onto_floor(Random& r) {
  const ShapePair pair = meet_long_floor(r, 0);
  const Way way = way_to_hit(r, r.uniform(1, 4));
  return coming(r, pair, r.one_in(2) ? 0 : steep(r), way);
}

// A ray along x toward an upright shape on the grid, this far below the level of its top.
Builder level_ray(std::array<double, 3> drops) {
  return [=](Random& r) {
    const V2 centre{r.on_grid(-2, 2), r.on_grid(-2, 2)};
    const double wide = r.on_grid(0.3, 1), high = r.on_grid(0.5, 1), way = r.sign();
    const Outline target =
        r.pick({rectangle(-wide, -high, wide, high), rod(2 * wide, high), Outline{{V2{}}, high}});
    const V2 start = centre + V2{-3 * way, high * (1 - drops.at(r.integer(0, 2)))};
    return Input(Cast{shape_of(r, placed(target, {1, 0}, centre)), Circle<double>{start, 0}, {8 * way, 0}});
  };
}

Input starts_inside(Random& r) {
  const std::array outlines{outline_of(r, r.pick({Form::circle, Form::box})), ray_or_shape(r)};
  const V2 by = r.direction(), centre = r.in_square(2), start = centre + r.in_square(0.15);
  return Cast{shape_of(r, placed(outlines[0], by, centre)), shape_of(r, placed(outlines[1], {1, 0}, start)),
              6 * r.direction()};
}

std::vector<Input> textbook() {
  using C = Circle<double>;
  const Outline square = rectangle(-1, -1, 1, 1);
  return {Cast{C{{0, 0}, 5}, C{{-12, 3}, 0}, {16, 0}},
          Cast{C{{0, 0}, 3}, C{{-12, 3}, 2}, {16, 0}},
          Cast{C{{0, 0}, 1}, C{{-12, 3}, 1}, {16, 0}},
          Cast{square, C{{5, 0.5}, 0}, {-8, 0}},
          Cast{square, C{{5, 0.5}, 0}, {-2, 0}},
          Cast{square, C{{9, 4}, 5}, {-8, 0}},
          Cast{square, Outline{{{0, 3}, {1, 5}, {-1, 5}}, 0}, {1, -4}},
          Cast{Capsule2<double>{{-2, 0}, {2, 0}, 1}, C{{1, 5}, 0}, {0, -8}}};
}

class Cast2dHooks final : public CastHooks<Cast> {
  void add_families(FamilyTable t) const override {
    t.list("textbook", "textbook", "The far root, or a flipped normal, on numbers to check by hand",
           textbook());
    for (const auto& [name, form] : {std::pair<std::string, Form>{"circle", Form::circle},
                                     {"capsule", Form::capsule},
                                     {"box", Form::box},
                                     {"polygon", Form::polygon},
                                     {"rounded", Form::rounded}}) {
      t.add("ray/" + name, 35, "everyday", "A ray against this type handled apart, and wrongly",
            ray_onto(form));
      t.add("moving/" + name, 45, "everyday", "A cast of this type that stops short, or late", moving(form));
    }
    t.add("ray/along-an-axis", 25, "everyday", "Division by a component of 0", level_ray({0.5, 1, 1.25}));
    t.add("ray/along-a-side", 25, "degenerate", "NaN from 0/0 on the line of a side",
          level_ray({0, 0x1p-12, -0x1p-12}));
    t.add_in_metres_and_pixels("floor/", 20, "A tolerance that grows with the larger shape", onto_floor);
    t.add("grazing", 50, "glancing", "A discriminant that cancels; a search that gives up",
          aimed([](Random& r) { return pi / 2 - r.octaves(-14, -3); },
                [](Random& r) { return r.uniform(1, 4); }));
    t.add("just-outside", 30, "", "A start near the surface taken for one inside",
          aimed(steep, [](Random& r) { return r.octaves(-18, -6); }));
    t.add("from-afar", 30, "", "A quadratic that cancels over a long way",
          aimed(steep, [](Random& r) { return r.octaves(5, 12); }));
    t.add("inside", 25, "", "A miss, or the way out, for shapes that overlap at the start", starts_inside);
    t.add_extremes("", 22, generic, {12, 34, 12, 0});
  }
};

}  // namespace
}  // namespace cast2d

const Hooks& cast2d_hooks() {
  static const cast2d::Cast2dHooks hooks;
  return hooks;
}

}  // namespace impulseref::golden
