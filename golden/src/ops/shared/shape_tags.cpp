#include "shape_tags.hpp"

#include <algorithm>

#include "impulseref/ops/kernels/cast2d.hpp"
#include "impulseref/ops/kernels/contact2d.hpp"
#include "planar_shapes.hpp"

namespace impulseref::golden {
namespace {

void add_polygon_tags(Tags& tags, const Polygon<double>& polygon) {
  const std::vector<V2>& v = polygon.vertices;
  double area = 0;
  for (std::size_t i = 2; i < v.size(); ++i) area += cross(v[i - 1] - v[0], v[i] - v[0]);
  if (area < 0) tags.insert("clockwise");
  if (polygon.radius > 0) tags.insert("rounded");
  if (v.size() > 8) tags.insert("many-vertices");
}

// The type of the shape, and of every shape within it.
template <class Shape>
void add_type_tags(Tags& tags, const Shape& shape) {
  tags.insert(visit_shape([]<class S>(const S&) { return Fields<S>::type; }, shape));
  for (const Shape& part : parts_of(shape)) add_type_tags(tags, part);
}

double size_of(const Shape2<double>& shape) { return diameter(as_polygon(shape)); }

// A capsule's length, and about any other solid's.
double size_of(const AnyShape3<double>& shape) {
  if (shape_if<Plane<double>>(shape) != nullptr) return HUGE_VAL;
  const convex::Solid<double> solid = convex::solid_of(shape);
  double longest = 0, widest = solid.radius;
  for (const V3& p : solid.points) longest = std::max(longest, length(p - solid.points[0]));
  for (const V3& semi_axis : solid.semi_axes) widest = std::max(widest, length(semi_axis));
  return longest + 2 * widest;
}

// The searches run in plain double, and first roughly: a selection asks for the tags of thousands of cases.
constexpr double rough_resolution = 0x1p-20, fine_resolution = 0x1p-48;

double distance_of(const Contact2d<double>& pair) { return solve(pair).distance; }

double distance_of(const Contact3d<double>& pair) {
  if (is_capsule(pair.a) && is_capsule(pair.b)) return solve(pair).distance;
  // It is a lower bound, so only one that is all but 0 can have the wrong sign.
  const double rough = convex::contact(pair.a, pair.b, rough_resolution).distance;
  const bool is_clear = rough > 0 || -rough > 0.1 * std::min(size_of(pair.a), size_of(pair.b));
  return is_clear ? rough : convex::contact(pair.a, pair.b, fine_resolution).distance;
}

template <class Pair>
void add_tags_of_shapes(Tags& tags, const Pair& pair) {
  add_shape_tags(tags, pair.a);
  add_shape_tags(tags, pair.b);
  if (tags.contains("cylinder") || tags.contains("cone") || tags.contains("ellipsoid")) tags.insert("curved");
}

template <class Pair>
void add_tags_of_pair(Tags& tags, const Pair& pair) {
  add_tags_of_shapes(tags, pair);
  const double distance = distance_of(pair);
  const double size = std::min(size_of(pair.a), size_of(pair.b));
  // The margin keeps a distance of exactly 0 from depending on how it was rounded.
  if (distance > 0x1p-40 * size) tags.insert("apart");
  if (-distance > 0.1 * size) tags.insert("deep-overlap");
}

template <class Cast>
void add_tags_of_cast(Tags& tags, const Cast& cast, const Cast3d<double>& solid) {
  add_tags_of_shapes(tags, cast);
  if (size_of(cast.b) == 0) tags.insert("ray");
  const Hit3<double> found = convex::cast(solid, fine_resolution);
  if (!found.normal) tags.insert(found.hit ? "starts-inside" : "miss");
}

}  // namespace

void add_shape_tags(Tags& tags, const Shape2<double>& shape) {
  add_type_tags(tags, shape);
  for_each_part<Polygon>(
      shape, [&](const Polygon<double>& polygon, const Path&) { add_polygon_tags(tags, polygon); });
}

void add_shape_tags(Tags& tags, const AnyShape3<double>& shape) {
  add_type_tags(tags, shape);
  if (const double* radius = rounding_of(shape); radius != nullptr && *radius > 0 && !is_capsule(shape))
    tags.insert("rounded");
  for_each_part<Mesh>(shape, [&](const Mesh<double>& mesh, const Path&) {
    if (mesh.is_posed()) tags.insert("posed");
  });
  for_each_part<Hull>(shape, [&](const Hull<double>& hull, const Path&) {
    if (hull.is_posed()) tags.insert("posed");
    if (hull.vertices.size() > 64) tags.insert("many-vertices");
  });
}

void add_pair_tags(Tags& tags, const Contact2d<double>& pair) { add_tags_of_pair(tags, pair); }
void add_pair_tags(Tags& tags, const Contact3d<double>& pair) { add_tags_of_pair(tags, pair); }

void add_cast_tags(Tags& tags, const Cast2d<double>& cast) { add_tags_of_cast(tags, cast, in_space(cast)); }
void add_cast_tags(Tags& tags, const Cast3d<double>& cast) { add_tags_of_cast(tags, cast, cast); }

}  // namespace impulseref::golden
