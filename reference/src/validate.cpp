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

[[noreturn, gnu::noinline]] void refuse_number(const Path& path, const char* fault, double x) {
  throw Refusal(path.text(), fmt::format("{}, but is {}", fault, x));
}

[[noreturn, gnu::noinline]] void refuse_zero(const Path& path) {
  throw Refusal(path.text(), "must not be zero: it gives a direction");
}

// Flattened, so that each role is a constant: this runs on every record of a log.
template <class In>
[[gnu::flatten]] void check_ranges(const In& in) {
  for_each_leaf(in, [](const auto& leaf, Role role, const Path& path) {
    bool all_zero = true;
    const auto check_number = [&](double x, const Path& where) {
      if (const char* fault = range_fault(x, role)) refuse_number(where, fault, x);
      all_zero = all_zero && x == 0;
    };
    for_each_component(leaf, check_number, path);
    if (role == Role::non_zero && all_zero) refuse_zero(path);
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
}

}  // namespace

void validate_shape(const Shape2<double>& shape, const Path& path) { check_parts(shape, path); }

void validate_shape(const Shape3<double>& shape, const Path& path) { check_parts(shape, path); }

void validate_convex(const Shape2<double>& shape, const Path& path) {
  if (std::holds_alternative<Compound2<double>>(shape)) {
    throw Refusal(Path{&path, "type"}.text(),
                  "a compound is for mass only; use a circle, a capsule or a polygon");
  }
  validate_shape(shape, path);
}

void validate(const Input& in) {
  std::visit(
      [](const auto& held) {
        check_ranges(held);
        check(held);
      },
      in);
}

}  // namespace impulseref::reference
