#include <fmt/format.h>

#include <cmath>

#include "all_ops.hpp"
#include "validate_shapes.hpp"

namespace impulseref::reference {
namespace {

// Null if the value is allowed.
const char* range_fault(double x, Role role) {
  if (!std::isfinite(x)) return "must be finite";
  if (role == Role::non_negative && x < 0) return "must not be negative";
  if (role == Role::fraction && (x < 0 || x > 1)) return "must be between 0 and 1";
  if (role == Role::signed_fraction && std::abs(x) > 1) return "must be between -1 and 1";
  return nullptr;
}

// Flattened, so that each role is a constant and no path is built: this runs on every record of a log.
template <class In>
[[gnu::flatten]] bool is_in_range(const In& in) {
  bool sound = true;
  for_each_leaf(in, [&](const auto& leaf, Role role, const Path&) {
    for_each_component(leaf, [&](double x, const Path&) { sound &= range_fault(x, role) == nullptr; });
    sound &= role != Role::non_zero || rough_size(leaf) != 0;
  });
  return sound;
}

void refuse_range(const Input& in) {
  for_each_leaf(in, [](const auto& leaf, Role role, const Path& path) {
    const auto check_number = [&](double x, const Path& where) {
      if (const char* fault = range_fault(x, role))
        throw Refusal(where.text(), fmt::format("{}, but is {}", fault, x));
    };
    for_each_component(leaf, check_number, path);
    if (role == Role::non_zero && rough_size(leaf) == 0)
      throw Refusal(path.text(), "must not be zero: it gives a direction");
  });
}

template <class Shape>
void check_parts(const Shape& shape, const Path& path) {
  const auto check_compound = [](const auto& compound, const Path& at) {
    if (compound.parts.empty())
      throw Refusal(Path{&at, "parts"}.text(), "a compound needs at least one part");
  };
  for_each_part<Compound2>(shape, check_compound, path);
  for_each_part<Compound3>(shape, check_compound, path);
  for_each_part<Polygon>(shape, validate_polygon, path);
  for_each_part<Mesh>(shape, validate_mesh, path);
  const auto check_hull = [](const Hull<double>& hull, const Path& at) {
    if (hull.vertices.empty()) throw Refusal(Path{&at, "vertices"}.text(), "a hull needs at least one point");
  };
  const auto check_cone = [](const Cone<double>& cone, const Path& at) {
    if (cone.p0 == cone.p1)
      throw Refusal(Path{&at, "p1"}.text(), "the cone has no height: its apex is the centre of its base");
  };
  for_each_part<Hull>(shape, check_hull, path);
  for_each_part<Cone>(shape, check_cone, path);
}

void check_convex_solid(const AnyShape3<double>& shape, const Path& path) {
  const std::string_view type = visit_shape([]<class S>(const S&) { return Fields<S>::type; }, shape);
  if (type == Fields<Mesh<double>>::type || type == Fields<Compound3<double>>::type) {
    throw Refusal(Path{&path, "type"}.text(),
                  fmt::format("a {} is for mass only; use a convex shape, such as a hull", type));
  }
  if (const auto* cylinder = shape_if<Cylinder<double>>(shape);
      cylinder != nullptr && cylinder->p0 == cylinder->p1)
    throw Refusal(Path{&path, "p1"}.text(), "the cylinder has no height, and so no axis");
  check_parts(shape, path);
}

}  // namespace

void validate_shape(const Shape2<double>& shape, const Path& path) { check_parts(shape, path); }

void validate_solid(const AnyShape3<double>& shape, const Path& path) {
  const auto refuse_plane = [](const Plane<double>&, const Path& at) {
    throw Refusal(Path{&at, "type"}.text(), "a plane has no mass; it is for contacts and casts");
  };
  const auto check_sharp = []<class S>(const S& part, const Path& at) {
    if (part.radius == 0) return;
    throw Refusal(Path{&at, "radius"}.text(),
                  fmt::format("the mass of a rounded {} is not supported", Fields<S>::type));
  };
  for_each_part<Plane>(shape, refuse_plane, path);
  for_each_part<Box>(shape, check_sharp, path);
  for_each_part<Hull>(shape, check_sharp, path);
  check_parts(shape, path);
}

void validate_convex(const Shape2<double>& shape, const Path& path) {
  if (std::holds_alternative<Compound2<double>>(shape)) {
    throw Refusal(Path{&path, "type"}.text(),
                  "a compound is for mass only; use a circle, a capsule or a polygon");
  }
  validate_shape(shape, path);
}

void validate_pair(const Shape2<double>& a, const Shape2<double>& b) {
  validate_convex(a, {nullptr, "a"});
  validate_convex(b, {nullptr, "b"});
}

void validate_pair(const AnyShape3<double>& a, const AnyShape3<double>& b) {
  check_convex_solid(a, {nullptr, "a"});
  check_convex_solid(b, {nullptr, "b"});
  if (shape_if<Plane<double>>(a) != nullptr && shape_if<Plane<double>>(b) != nullptr)
    throw Refusal("b.type", "both shapes are planes; a plane needs a bounded shape to meet");
}

Magnitude bend_by_rounding(const Input& in) {
  Magnitude most = 0;
  for_each_part<Polygon>(in,
                         [&](const auto& polygon, const Path&) { most = std::max(most, bend_of(polygon)); });
  for_each_part<Mesh>(in, [&](const auto& mesh, const Path&) { most = std::max(most, seam_of(mesh)); });
  return most;
}

void validate(const Input& in) {
  std::visit(
      [&](const auto& held) {
        if (!is_in_range(held)) refuse_range(in);
        check(held);
      },
      in);
}

}  // namespace impulseref::reference
