// How a mistake in a mass runs, and the mistakes that planar shapes and solids share.
#pragma once

#include <span>

#include "impulseref/ops/kernels/mass2d.hpp"
#include "impulseref/ops/kernels/mass3d.hpp"
#include "mistakes/entry.hpp"

namespace impulseref::judge {

using Mass2 = MassProperties2<double>;
using Mass3 = MassProperties3<double>;

// Each hook amends the right answer: for each shape that is not a compound; for each compound, given its
// parts; and last for the whole body.
template <class In, class Mass>
struct MassDefect {
  void (*part)(const decltype(In::shape)&, double density, Mass&) = nullptr;
  void (*compound)(std::span<const Mass> parts, Mass&) = nullptr;
  void (*body)(const In&, Mass&) = nullptr;
};

inline void shift(Mass2& out, double mass, const Vec2<double>& offset) {
  out.inertia += mass * dot(offset, offset);
}
inline void shift(Mass3& out, double mass, const Vec3<double>& offset) {
  detail::add_point_mass(out.inertia, mass, offset);
}
inline void scale_inertia(Mass2& out, double factor) { out.inertia *= factor; }
inline void scale_inertia(Mass3& out, double factor) { out.inertia = detail::scaled(factor, out.inertia); }

inline void add_part(Mass2& whole, const Mass2& part) {
  const Vec2<double> offset = part.centroid - whole.centroid;
  whole.inertia += part.inertia + part.mass * dot(offset, offset);
}

inline void add_part(Mass3& whole, const Mass3& part) {
  for (std::size_t i = 0; i < 3; ++i) whole.inertia[i] += part.inertia[i];
  detail::add_point_mass(whole.inertia, part.mass, part.centroid - whole.centroid);
}

template <class In, class Mass>
Mass mass_by_parts(std::span<const MassDefect<In, Mass>> defects, const decltype(In::shape)& shape,
                   double density) {
  const Mass unamended = mass_properties(shape, density);
  Mass whole = unamended;
  const auto shapes = parts_of(shape);
  if (shapes.empty()) {
    for (const auto& defect : defects) {
      if (defect.part != nullptr) defect.part(shape, density, whole);
    }
    return whole;
  }
  std::vector<Mass> parts;
  whole = {};
  for (const auto& part : shapes) {
    parts.push_back(mass_by_parts(defects, part, density));
    whole.mass += parts.back().mass;
    whole.centroid += parts.back().mass * parts.back().centroid;
  }
  if (whole.mass == 0) return unamended;
  whole.centroid = whole.centroid / whole.mass;
  for (const Mass& part : parts) add_part(whole, part);
  for (const auto& defect : defects) {
    if (defect.compound != nullptr) defect.compound(parts, whole);
  }
  return whole;
}

// The answer of an engine that has all these defects.
template <class In, class Mass>
Mass mass_with(std::span<const MassDefect<In, Mass>> defects, const In& in) {
  Mass mass = mass_by_parts(defects, in.shape, in.density);
  for (const auto& defect : defects) {
    if (defect.body != nullptr) defect.body(in, mass);
  }
  return mass;
}

// Takes the parallel-axis terms off a compound's inertia, `times` times.
template <int times, class Mass>
void unshift(std::span<const Mass> parts, Mass& out) {
  for (const Mass& part : parts) shift(out, -times * part.mass, part.centroid - out.centroid);
}

template <class Mass>
void whole_mass_each(std::span<const Mass> parts, Mass& out) {
  out.inertia = {};
  for (Mass part : parts) {
    scale_inertia(part, out.mass * inverse_or_zero(part.mass));
    part.mass = out.mass;
    add_part(out, part);
  }
}

template <class Shape, class Mass>
void times_four(const Shape& /*shape*/, double /*density*/, Mass& out) {
  scale_inertia(out, 4);
}

// The inertia about the point s, moved to the origin as though s were the centroid, and rightly back.
template <class Mass>
void shift_from(const decltype(Mass::centroid)& s, Mass& out) {
  shift(out, out.mass, s - out.centroid);
  shift(out, out.mass, s);
  shift(out, -out.mass, out.centroid);
}

template <class Point>
Point mean_of(const std::vector<Point>& points) {
  Point offset;
  for (const Point& p : points) offset += p - points.front();
  return points.front() + offset / static_cast<double>(points.size());
}

// `hoop_for_disc` gives whatever has a disc's inertia a hoop's.
template <class In, class Mass>
std::vector<Entry<MassDefect<In, Mass>>> any_mass_mistakes(
    decltype(MassDefect<In, Mass>::part) hoop_for_disc) {
  return {
      {.name = "half-left-out",
       .cause = "A disc, or a cylinder about its axis, has a hoop's inertia, m·r².",
       .fix = "Use m·r²/2.",
       .forms = {{.part = hoop_for_disc}},
       .shows_in_collisions = false},
      {.name = "compound-without-parallel-axis",
       .cause = "A compound's inertia is the plain sum of its parts', each about its own centroid.",
       .fix = "Add m·d² for each part, with d its distance from the common centroid.",
       .seen_in = "matter-js",
       .forms = {{.compound = unshift<1, Mass>}}},
      {.name = "parallel-axis-wrong-sign",
       .cause = "Each part's parallel-axis term is subtracted from a compound's inertia.",
       .fix = "Add it: inertia is least about a part's own centroid.",
       .forms = {{.compound = unshift<2, Mass>}}},
      {.name = "inertia-about-origin",
       .cause = "The inertia is about the origin, and not about the centroid.",
       .fix = "Subtract the inertia of a point of the same mass at the centroid.",
       .forms = {{.body = [](const In&, Mass& out) { shift(out, out.mass, out.centroid); }}}},
      {.name = "inertia-without-mass",
       .cause = "The inertia per unit mass is used as the inertia.",
       .fix = "Multiply it by the mass.",
       .seen_in = "p2-es",
       .forms = {{.body = [](const In&, Mass& out) { scale_inertia(out, inverse_or_zero(out.mass)); }}}},
      {.name = "density-ignored",
       .cause = "Mass and inertia are those of density 1.",
       .fix = "Multiply both by the density.",
       .forms = {{.body =
                      [](const In& in, Mass& out) {
                        out.mass *= inverse_or_zero(in.density);
                        scale_inertia(out, inverse_or_zero(in.density));
                      }}}},
  };
}

}  // namespace impulseref::judge
