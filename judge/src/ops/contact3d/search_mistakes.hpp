// The mistakes in the search for the normal between convex solids.
#pragma once

#include "impulseref/ops/kernels/convex/hull_faces.hpp"
#include "mistakes/catalogue.hpp"
#include "ops/shared/convex_mistakes.hpp"

namespace impulseref::judge::contact3d {

using Defect = ContactDefect<Contact3d<double>, Contact3<double>>;
using Point = Vec3<double>;
using Cores = convex::Difference<double>;

// None for the pairs that need no search: those with a plane, and those of spheres and capsules.
inline std::optional<Cores> cores_of(const Contact3d<double>& in) {
  const bool has_plane = shape_if<Plane<double>>(in.a) != nullptr || shape_if<Plane<double>>(in.b) != nullptr;
  if (has_plane || (is_capsule(in.a) && is_capsule(in.b))) return std::nullopt;
  return Cores(convex::solid_of(in.a), convex::solid_of(in.b), 0x1p-50);
}

// From the point of b that lies deepest along n.
inline Contact3<double> contact_along(const Cores& cores, const Point& n) {
  const convex::Pair<double> facing = cores.facing(n);
  const double distance = dot(facing.between, n) - cores.a.radius - cores.b.radius;
  const Point on_b = cores.origin + facing.on_a + facing.between - cores.b.radius * n;
  return {distance, n, on_b - distance * n, on_b};
}

inline void faces_only(const Contact3d<double>& in, Contact3<double>& out) {
  constexpr std::size_t most_points = 100;  // beyond which no engine tries every axis
  const std::optional<Cores> cores = cores_of(in);
  if (!cores || !cores->is_flat() || cores->a.points.size() + cores->b.points.size() > most_points) return;
  std::optional<Contact3<double>> best;
  for (const convex::Solid<double>* solid : {&cores->a, &cores->b}) {
    const std::vector<Point>& p = solid->points;
    const std::vector<Triangle> faces = convex::hull_faces(p);
    if (faces.empty()) return;
    for (const Triangle& t : faces) {
      const Point outward = cross(p[t[1]] - p[t[0]], p[t[2]] - p[t[0]]);
      if (outward == Point{}) continue;
      const Contact3<double> along = contact_along(*cores, unit(solid == &cores->a ? outward : -outward));
      if (!best || along.distance > best->distance) best = along;
    }
  }
  if (best && best->distance < out.distance - 64 * cores->noise) out = *best;
}

inline void along_centres(const Contact3d<double>& in, Contact3<double>& out) {
  const std::optional<Cores> cores = cores_of(in);
  if (!cores || out.distance >= 0) return;
  const auto centre_of = [](const convex::Solid<double>& solid) {
    Point sum;
    for (const Point& p : solid.points) sum += p;
    return sum / static_cast<double>(solid.points.size());
  };
  if (const Point line = centre_of(cores->b) - centre_of(cores->a); line != Point{})
    out = contact_along(*cores, unit(line));
}

inline bool is_curved(const Contact3d<double>& in) {
  const std::optional<Cores> cores = cores_of(in);
  return cores && !cores->is_flat();
}

inline void stopped_early(const Contact3d<double>& in, Contact3<double>& out) {
  if (is_curved(in)) out = convex::contact(in.a, in.b, 1e-4);
}

// Each search stops somewhere else. But the distance is stationary at the right normal, so all leave it far
// nearer to right than the normal is.
inline bool marks_of_early_stop(const Input& input, const Output& got, const Judgement& judgement,
                                const Rule& rule) {
  if (!is_curved(std::get<Contact3d<double>>(input)) || (rule.bits > 24 && is_all_floats(input, got)))
    return false;
  Magnitude distance = 1, normal = 0;
  for (const Score& score : judgement.scores) {
    const Kind kind = layout_of(input).quantities[score.quantity].kind;
    if (kind == Kind::distance) distance = score.off / score.natural;
    if (kind == Kind::normal && fails(score.verdict)) normal = score.off;
  }
  return normal < 0.1L && 8 * distance < normal;
}

inline std::vector<Entry<Defect>> search_mistakes() {
  return {
      {.name = "edge-axes-left-out",
       .cause =
           "Only the normals of the faces are tried as axes, so two edges that cross are not seen to part.",
       .fix =
           "Also try the cross product of each edge of one with each edge of the other, and for shapes that "
           "are apart, the lines between their corners and edges.",
       .forms = {faces_only}},
      {.name = "depth-along-centres",
       .cause = "The depth of an overlap is measured along the line between the centres.",
       .fix = "Search all directions for the least overlap, as the expanding polytope does.",
       .forms = {along_centres}},
      {.name = "iteration-stopped-early",
       .cause = "The search for the normal of a curved shape stops before it has converged.",
       .fix = "Allow it more steps or a smaller tolerance, or state its accuracy with --tolerance.",
       .forms = {stopped_early},
       .has_marks = marks_of_early_stop},
  };
}

}  // namespace impulseref::judge::contact3d
