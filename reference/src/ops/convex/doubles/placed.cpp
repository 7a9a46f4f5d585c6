#include "placed.hpp"

#include <algorithm>
#include <limits>

#include "impulseref/compensated.hpp"
#include "impulseref/traverse.hpp"
#include "quaternion.hpp"

namespace impulseref::reference::doubles {
namespace {

using Fine = Compensated<double>;
using FinePoint = Vec3<Fine>;

FinePoint fine(const Point& p) { return {p.x, p.y, p.z}; }
Point rounded(const FinePoint& p) { return {p.x.hi + p.x.lo, p.y.hi + p.y.lo, p.z.hi + p.z.lo}; }

// The rotated x, y and z axes.
Mat3<Fine> fine_axes(const std::optional<Quat<double>>& q) {
  if (!q) return {fine({1, 0, 0}), fine({0, 1, 0}), fine({0, 0, 1})};
  return turned_axes(Quat<Fine>{q->x, q->y, q->z, q->w});
}

// Whether products of a few of its numbers stay far inside a double's range.
template <class Leaf>
bool is_moderate(const Leaf& leaf) {
  double most = 0;
  for_each_component(leaf, [&](double x, const Path&) { most = std::max(most, std::abs(x)); });
  return most == 0 || (most > 0x1p-60 && most < 0x1p60);
}

}  // namespace

template <class Shape>
void Placed::set(const Shape& shape) {
  if constexpr (is_a<Shape, Sphere>) {
    centre = shape.center;
    points = {{}};
    radius = shape.radius;
  } else if constexpr (is_a<Shape, Plane>) {
    centre = shape.point;
    points = {{}};
    plane = rounded(unit(fine(shape.normal)));
  } else if constexpr (is_a<Shape, Ellipsoid>) {
    centre = shape.center;
    points = {{}};
    curved = 1;
    const Mat3<Fine> axes = fine_axes(shape.rotation);
    for (std::size_t i = 0; i < 3; ++i) semi_axes[i] = rounded(shape.radii[i] * axes[i]);
  } else if constexpr (is_a<Shape, Box>) {
    centre = shape.center;
    radius = shape.radius;
    const Mat3<Fine> axes = fine_axes(shape.rotation);
    const FinePoint x = shape.half_extents.x * axes[0], y = shape.half_extents.y * axes[1],
                    z = shape.half_extents.z * axes[2];
    points.reserve(8);
    for (const FinePoint& edge : {x + y, x - y}) {
      for (const Point& corner : {rounded(edge + z), rounded(edge - z)})
        points.insert(points.end(), {corner, -corner});
    }
  } else if constexpr (is_a<Shape, Hull>) {
    radius = shape.radius;
    const Mat3<Fine> axes = fine_axes(shape.rotation);
    const auto turned = [&](const Point& v) {
      return shape.rotation ? v.x * axes[0] + v.y * axes[1] + v.z * axes[2] : fine(v);
    };
    Point sum;
    for (const Point& v : shape.vertices) sum += v;
    const FinePoint origin = fine(shape.center.value_or(Point{}));
    centre = rounded(origin + turned(sum / static_cast<double>(shape.vertices.size())));
    const FinePoint offset = origin - fine(centre);
    points.reserve(shape.vertices.size());
    for (const Point& v : shape.vertices) points.push_back(rounded(turned(v) + offset));
  } else if constexpr (requires { shape.p1; }) {
    centre = (shape.p0 + shape.p1) / 2;
    points = {shape.p0 - centre, shape.p1 - centre};
    if constexpr (is_a<Shape, Capsule3>) {
      radius = shape.radius;
    } else if (is_moderate(shape.p1 - shape.p0)) {
      curved = is_a<Shape, Cone> ? 1 : 2;
      const FinePoint axis = unit(fine(shape.p1) - fine(shape.p0));
      const FinePoint across =
          unit(cross(axis, fine(std::abs(axis.x.hi) < 0.5 ? Point{1, 0, 0} : Point{0, 1, 0})));
      semi_axes = {rounded(shape.radius * across), rounded(shape.radius * cross(axis, across)), Point{}};
    } else {
      reach = std::numeric_limits<double>::infinity();
    }
  }
}

Placed::Placed(const AnyShape3<double>& shape) {
  visit_shape([this](const auto& held) { this->set(held); }, shape);
  for_each_leaf(shape, [&](const auto& leaf, Role role, const Path&) {
    if (role == Role::non_zero && !is_moderate(leaf)) reach = std::numeric_limits<double>::infinity();
  });
  measure();
}

Placed::Placed(const Polygon<double>& outline, double height) : radius(outline.radius) {
  for (const Vec2<double>& v : outline.vertices)
    centre += in_space(v) / static_cast<double>(outline.vertices.size());
  points.reserve(2 * outline.vertices.size());
  for (const Vec2<double>& v : outline.vertices) {
    points.push_back({v.x - centre.x, v.y - centre.y, height});
    if (height > 0) points.push_back({v.x - centre.x, v.y - centre.y, -height});
  }
  measure();
}

// A NaN anywhere leaves one in `reach`.
void Placed::measure() {
  const auto longest = [](const auto& vectors) {
    double most = 0;
    for (const Point& v : vectors) most = std::isnan(dot(v, v)) ? dot(v, v) : std::max(most, dot(v, v));
    return std::sqrt(most);
  };
  reach += longest(points) + 2 * longest(semi_axes);
}

Point Placed::bulge(const Point& direction) const {
  const Point along = semi_axes * direction;
  const double rise = length(along);
  if (!(rise > 0x1p-300)) return {};
  const Point weights = (1 / rise) * along;
  return weights.x * semi_axes[0] + weights.y * semi_axes[1] + weights.z * semi_axes[2];
}

Placed::Top Placed::furthest(const Point& direction) const {
  const Point out = curved > 0 ? bulge(direction) : Point{};
  const double rise = dot(out, direction);
  std::size_t best = 0;
  double most = -std::numeric_limits<double>::infinity();
  for (std::size_t i = 0; i < points.size(); ++i) {
    const double height = dot(points[i], direction) + (i < curved ? rise : 0);
    best = height > most ? i : best;
    most = std::max(most, height);
  }
  return {best < curved ? points[best] + out : points[best], most};
}

Point Placed::furthest_nearly(const Point& direction, double slack, const Point& aside) const {
  const Top top = furthest(direction);
  const Point out = curved > 0 ? bulge(direction) : Point{};
  Point best = top.point;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Point p = i < curved ? points[i] + out : points[i];
    if (dot(top.point - p, direction) <= slack && dot(p - best, aside) > 0) best = p;
  }
  return best;
}

}  // namespace impulseref::reference::doubles
