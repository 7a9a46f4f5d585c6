#include "shared/casts.hpp"
#include "shared/convex_solids.hpp"

namespace impulseref::golden {
namespace cast3d {
namespace {

using Cast = Cast3d<double>;
using enum SolidForm;
using enum Feature;

constexpr V3 up{0, 1, 0};

// b comes to `point` at an angle from a's normal there.
Input onto(Random& r, AnySolid a, const V3& point, const V3& n, const Model& b, Feature feature, double angle,
           const Way& way) {
  const V3 along = -away_from(r, n, angle);
  return Cast{std::move(a), facing(r, b, feature, point - way.travel * along, -n), way.length * along};
}

// They would pass `gap` apart along the normal.
Input aimed(Random& r, const Model& a, const Model& b, double angle, const Way& way, double gap = 0) {
  const std::array<Feature, 2> features = usual_features(r, a, b);
  const V3 point = r.in_cube(1.5), n = r.direction3();
  const AnySolid target = facing(r, a, features[0], point, n);
  return onto(r, target, point + gap * n, n, b, features[1], angle, way);
}

// One in eight passes by.
Input usual(Random& r, const Model& a, const Model& b) {
  const Way way = any_way(r);
  if (r.one_in(8)) return aimed(r, a, b, pi / 2, way, r.uniform(0.05, 0.5));
  return aimed(r, a, b, r.uniform(0, 1.1), way);
}

Builder usual(SolidForm target, SolidForm moving) {
  return [=](Random& r) {
    const Model a = model_of(r, target);
    return usual(r, a, model_of(r, moving));
  };
}

SolidForm any_target(Random& r) { return r.one_in(9) ? r.pick({plane, triangle}) : any_bounded_form(r); }
Model ray_or_solid(Random& r) { return model_of(r, r.one_in(2) ? ray : any_bounded_form(r)); }

Builder any_onto(SolidForm moving) {
  return [=](Random& r) { return usual(moving == plane ? any_bounded_form(r) : any_target(r), moving)(r); };
}

Input generic(Random& r) { return any_onto(r.one_in(3) ? ray : any_bounded_form(r))(r); }

Input rounded(Random& r) {
  Model a = model_of(r, r.pick({box, hull}));
  a.radius = r.uniform(0.05, 0.3);
  return usual(r, a, ray_or_solid(r));
}

Input ray_on_cap(Random& r) {
  const V3 point = r.in_cube(1.5), n = r.direction3();
  const AnySolid target = facing(r, model_of(r, r.pick({cylinder, cylinder, cone})), face, point, n);
  const Way way = way_to_hit(r, r.uniform(1, 4));
  const Model b = model_of(r, ray);
  return onto(r, target, point, n, b, corner, r.uniform(0, 1), way);
}

Builder onto_floor(double half_width, double most_angle) {
  return [=](Random& r) {
    const Box<double> floor = floor_of(r, half_width);
    const V3 point{r.within(0.5) * half_width, 0, r.within(0.5) * half_width};
    const Model b = ray_or_solid(r);
    const Feature feature = r.pick({face, corner});
    const Way way = way_to_hit(r, r.uniform(1, 4));
    return onto(r, floor, point, up, b, feature, r.one_in(2) ? 0 : r.uniform(0, most_angle), way);
  };
}

// Any target, at the angle and the travel that these draw.
Builder aimed(double (*angle)(Random&), double (*travel)(Random&)) {
  return [=](Random& r) {
    const std::array models{model_of(r, any_target(r)), ray_or_solid(r)};
    const Way way = way_to_hit(r, travel(r));
    return aimed(r, models[0], models[1], angle(r), way);
  };
}

double steep(Random& r) { return r.uniform(0, 1.1); }
double nearby(Random& r) { return r.uniform(1, 4); }

Builder thin(Model (*thin_model)(Random&, SolidForm, int, int)) {
  return [=](Random& r) {
    const Model a = thin_model(r, r.pick({box, hull, cylinder, cone, ellipsoid}), 4, 11);
    return usual(r, a, ray_or_solid(r));
  };
}

// An upright solid on the grid, about this centre, that reaches this far along x and along y.
AnySolid upright(Random& r, const V3& centre, double wide, double high) {
  const V3 bottom = centre - high * up, top = centre + high * up;
  return r.pick<AnySolid>({Box<double>{centre, {wide, high, wide}}, Cylinder<double>{bottom, top, wide},
                           Cone<double>{top, bottom, wide},
                           Capsule3<double>{bottom + wide * up, top - wide * up, wide},
                           Ellipsoid<double>{centre, {wide, high, wide}}});
}

// A ray along x that is level with the top, exactly or all but; or one along the axis, on it or beside it.
Builder ray_along(bool the_top) {
  return [=](Random& r) {
    const V3 centre{r.on_grid(-2, 2), r.on_grid(-2, 2), r.on_grid(-2, 2)};
    const double wide = r.on_grid(0.3, 0.7), high = r.on_grid(0.8, 1.5), way = r.sign();
    const AnySolid target = upright(r, centre, wide, high);
    const V3 start = the_top ? V3{-3 * way, high + r.pick({0.0, 0.0, -0x1p-12, 0x1p-12}), 0}
                             : V3{r.pick({0.0, 0.0, 0.5, -0.75}) * wide, -3 * way, 0};
    return Input(Cast{target, Sphere<double>{centre + start, 0}, the_top ? V3{8 * way, 0, 0} : 8 * way * up});
  };
}

Input starts_inside(Random& r) {
  const std::array models{stretched(model_of(r, r.pick({box, cylinder, ellipsoid})), {2, 2, 2}),
                          ray_or_solid(r)};
  return Cast{placed_anywhere(r, models[0], 0.15), placed_anywhere(r, models[1], 0.15), 6 * r.direction3()};
}

std::vector<Input> textbook() {
  using Ball = Sphere<double>;
  const Box<double> cube{{0, 0, 0}, {1, 1, 1}};
  const Cylinder<double> can{{0, -1, 0}, {0, 1, 0}, 5};
  return {Cast{Ball{{0, 0, 0}, 5}, Ball{{-12, 3, 0}, 0}, {16, 0, 0}},
          Cast{Ball{{0, 0, 0}, 3}, Ball{{-12, 3, 0}, 2}, {16, 0, 0}},
          Cast{Ball{{0, 0, 0}, 1}, Ball{{-12, 3, 0}, 1}, {16, 0, 0}},
          Cast{cube, Ball{{5, 0.5, 0}, 0}, {-8, 0, 0}},
          Cast{cube, Ball{{5, 0.5, 0}, 0}, {-2, 0, 0}},
          Cast{cube, Box<double>{{0.5, 4, 0}, {1, 1, 1}}, {0, -8, 0}},
          Cast{can, Ball{{1, 3, 2}, 0}, {0, -4, 0}},
          Cast{can, Ball{{8, 0, 3}, 0}, {-16, 0, 0}},
          Cast{Plane<double>{{0, 0, 0}, up}, Ball{{0, 4, 0}, 1}, {3, -4, 0}}};
}

class Cast3dHooks final : public CastHooks<Cast> {
  void add_families(FamilyTable t) const override {
    t.list("textbook", "textbook", "The far root, or a flipped normal, on numbers to check by hand",
           textbook());
    for (const SolidForm form : contact_forms) {
      const std::string name(name_of(form));
      t.add("ray/" + name, 36, "everyday", "A ray against this type handled apart, and wrongly",
            usual(form, ray));
      t.add("moving/" + name, form == plane ? 15 : 55, form == plane ? "" : "everyday",
            "A cast of this type that stops short, or late", any_onto(form));
    }
    t.add("ray/triangle", 30, "everyday", "The wrong side's normal", usual(triangle, ray));
    t.add("ray/cap", 30, "everyday", "A ray that ignores the caps", ray_on_cap);
    t.add("ray/along-an-axis", 40, "everyday", "Division by a component of 0", ray_along(false));
    t.add("ray/along-a-face", 40, "degenerate", "NaN from 0/0 in the plane of a face", ray_along(true));
    t.add("rounded", 50, "everyday", "A radius left out, or a margin left in", rounded);
    t.add("floor/room", 50, "everyday", "A ground check that stops short", onto_floor(10, 1));
    t.add("floor/kilometre", 50, "", "A tolerance that grows with the larger shape", onto_floor(500, 1.4));
    t.add("grazing", 80, "glancing", "A discriminant that cancels; a search that gives up",
          aimed([](Random& r) { return pi / 2 - r.octaves(-14, -3); }, nearby));
    t.add("just-outside", 50, "", "A start near the surface taken for one inside",
          aimed(steep, [](Random& r) { return r.octaves(-18, -6); }));
    t.add("from-afar", 50, "", "A quadratic that cancels over a long way",
          aimed(steep, [](Random& r) { return r.octaves(5, 12); }));
    t.add("inside", 40, "", "A miss, or the way out, for shapes that overlap at the start", starts_inside);
    t.add("needles", 30, "", "A search that steps over a thin shape", thin(needle_of));
    t.add("sheets", 30, "", "Tunnelling through a thin shape", thin(sheet_of));
    t.add_extremes("", 28, generic, {12, 34, 12, 0});
  }
};

}  // namespace
}  // namespace cast3d

const Hooks& cast3d_hooks() {
  static const cast3d::Cast3dHooks hooks;
  return hooks;
}

}  // namespace impulseref::golden
