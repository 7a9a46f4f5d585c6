// The mistakes in which a solid is taken for another. Contacts and casts share them.
#pragma once

#include "contact_mistakes.hpp"
#include "impulseref/ops/kernels/cast3d.hpp"

namespace impulseref::judge {

// The answer for the shapes as `misread` changes them.
template <void misread(AnyShape3<double>&), class In, class Result>
void with_misread_shapes(const In& in, Result& out) {
  In changed = in;
  misread(changed.a);
  misread(changed.b);
  if (!(changed == in)) out = solve(changed);
}

// On the same segment, or on one that is shorter by the caps.
template <bool same_length>
void cylinder_as_capsule(AnyShape3<double>& shape) {
  const auto* c = shape_if<Cylinder<double>>(shape);
  if (c == nullptr) return;
  const Vec3<double> axis = c->p1 - c->p0;
  const Vec3<double> inset = same_length ? std::min(c->radius / length(axis), 0.5) * axis : Vec3<double>{};
  shape = Capsule3<double>{c->p0 + inset, c->p1 - inset, c->radius};
}

template <int hundredths>
void grown_by_margin(AnyShape3<double>& shape) {
  if (double* radius = rounding_of(shape); radius != nullptr && !is_capsule(shape))
    *radius += hundredths / 100.0;
}

template <int hundredths>
void rounded_within(AnyShape3<double>& shape) {
  for_each_part<Box>(shape, [](Box<double>& box, const Path&) {
    Vec3<double>& h = box.half_extents;
    const double margin = std::min({hundredths / 100.0, h.x, h.y, h.z});
    h = h - Vec3<double>{margin, margin, margin};
    box.radius += margin;
  });
}

inline void without_rounding(AnyShape3<double>& shape) {
  if (double* radius = rounding_of(shape); radius != nullptr && !is_capsule(shape)) *radius = 0;
}

inline void turned_back(AnyShape3<double>& shape) {
  const auto invert = [](auto& part, const Path&) {
    if (part.rotation) part.rotation->w = -part.rotation->w;
  };
  for_each_part<Box>(shape, invert);
  for_each_part<Hull>(shape, invert);
  for_each_part<Ellipsoid>(shape, invert);
}

template <class In, class Result>
std::vector<Entry<ContactDefect<In, Result>>> convex_shape_mistakes() {
  return {
      {.name = "cylinder-as-capsule",
       .cause = "A cylinder is treated as a capsule, with round ends in place of its flat caps.",
       .fix = "Give it its own support: the end that faces the direction, plus r times the direction's unit "
              "part "
              "across the axis.",
       .forms = {with_misread_shapes<cylinder_as_capsule<false>>,
                 with_misread_shapes<cylinder_as_capsule<true>>}},
      {.name = "margin-not-taken-off",
       .cause = "Each box or hull is grown by a collision margin, which stays in the result.",
       .fix = "Take the margins off the distance and the points, or set them to 0.",
       .forms = {with_misread_shapes<grown_by_margin<4>>, with_misread_shapes<grown_by_margin<5>>,
                 with_misread_shapes<grown_by_margin<1>>}},
      {.name = "corners-rounded-by-margin",
       .cause = "A box is shrunk by a collision margin and grown again, which rounds its edges and corners.",
       .fix = "Set the margin, or convex radius, to 0 where corners must be sharp.",
       .forms = {with_misread_shapes<rounded_within<5>>, with_misread_shapes<rounded_within<4>>}},
      {.name = "solid-radius-ignored",
       .cause = "The radius of a rounded box or hull is left out.",
       .fix = "Find the gap between the bare shapes, and subtract both radii.",
       .forms = {with_misread_shapes<without_rounding>}},
      {.name = "shape-rotation-inverted",
       .cause = "A shape is turned by the inverse of its rotation.",
       .fix = "Take the direction into the shape's frame with Rᵀ, and its support point back with R.",
       .forms = {with_misread_shapes<turned_back>}},
  };
}

}  // namespace impulseref::judge
