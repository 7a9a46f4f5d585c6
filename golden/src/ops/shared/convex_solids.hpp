// Random convex solids, placed so that a chosen feature faces a chosen way.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "impulseref/any_shape.hpp"
#include "solids.hpp"

namespace impulseref::golden {

using AnySolid = AnyShape3<double>;

enum class SolidForm : std::uint8_t {
  sphere,
  capsule,
  box,
  hull,
  cylinder,
  cone,
  ellipsoid,
  plane,
  triangle,
  ray
};

constexpr std::array<std::string_view, 10> names_of(SolidForm) {
  return {"sphere", "capsule", "box", "hull", "cylinder", "cone", "ellipsoid", "plane", "triangle", "ray"};
}

// One for each type of shape that a contact takes.
inline constexpr std::array contact_forms{SolidForm::sphere,    SolidForm::capsule,  SolidForm::box,
                                          SolidForm::hull,      SolidForm::cylinder, SolidForm::cone,
                                          SolidForm::ellipsoid, SolidForm::plane};

SolidForm any_bounded_form(Random& random);

// A solid in its own frame, in which an axis runs along y.
struct Model {
  SolidForm form;
  V3 half;                   // its half extents; of a capsule, its segment's
  std::vector<V3> points{};  // of a hull or a triangle
  double radius = 0;         // by which it is grown
  std::size_t top = 0;  // so many of the first points go round its flat top, which is also its widest part
  bool posed = false;   // a hull keeps its own frame
};

// 0.6 to 3 across.
Model model_of(Random& random, SolidForm form);
Model stretched(Model model, const V3& factors);
// Long and thin, or wide and thin, by a factor between 2^low and 2^high.
Model needle_of(Random& random, SolidForm form, int low, int high);
Model sheet_of(Random& random, SolidForm form, int low, int high);
// A hull of so many points, all of them corners.
Model pebble_of(Random& random, int points);

AnySolid placed(const Model& model, const Quat<double>& turn, const V3& centre);
AnySolid placed_anywhere(Random& random, const Model& model, double reach = 2);

// For a cylinder or a cone these are a cap, the side, and a rim or the apex. A solid that lacks one gives the
// next.
enum class Feature : std::uint8_t { face, edge, corner };

// With that feature at `point`, and the unit `outward` for its normal there.
AnySolid facing(Random& random, const Model& model, Feature feature, const V3& point, const V3& outward);

// The features by which solids in no special attitude touch: a face and a corner, or two edges.
std::array<Feature, 2> usual_features(Random& random, const Model& a, const Model& b);

// A level box whose top is y = 0.
Box<double> floor_of(Random& random, double half_width);

// A unit vector at this angle from the unit `axis`.
V3 away_from(Random& random, const V3& axis, double angle);

}  // namespace impulseref::golden
