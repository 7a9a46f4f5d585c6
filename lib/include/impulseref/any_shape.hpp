// Any solid: one of Shape3's six, or a hull, a cone, an ellipsoid, a plane or a compound that has one.
#pragma once

#include <algorithm>
#include <concepts>
#include <functional>
#include <optional>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "impulseref/shapes.hpp"

namespace impulseref {

template <class T>
class AnyShape3;

// For mass only. Where parts overlap, both count.
template <class T>
struct AnyCompound3 {
  std::vector<AnyShape3<T>> parts;
  bool operator==(const AnyCompound3& other) const { return parts == other.parts; }
};

namespace detail {

template <class S, class... Choices>
concept OneOf = (std::same_as<S, Choices> || ...);

template <class S, class T>
concept AddedShape = OneOf<S, Hull<T>, Cone<T>, Ellipsoid<T>, Plane<T>, AnyCompound3<T>>;

}  // namespace detail

// It is a Shape3, so that code which visits those six keeps compiling. To such code any other shape looks
// like a compound without parts, which no valid input has. visit_shape() and shape_if() see them all.
template <class T>
class AnyShape3 : public Shape3<T> {
 public:
  // One for each `type` of a record.
  using Types = std::variant<Sphere<T>, Capsule3<T>, Cylinder<T>, Box<T>, Mesh<T>, AnyCompound3<T>, Hull<T>,
                             Cone<T>, Ellipsoid<T>, Plane<T>>;
  using Added = std::variant<Hull<T>, Cone<T>, Ellipsoid<T>, Plane<T>, AnyCompound3<T>>;

  AnyShape3() = default;
  AnyShape3(Shape3<T> shape) : Shape3<T>(std::move(shape)) {}

  template <detail::OneOf<Sphere<T>, Capsule3<T>, Cylinder<T>, Box<T>, Mesh<T>, Compound3<T>> S>
  AnyShape3(S shape) : Shape3<T>(std::move(shape)) {}

  template <detail::OneOf<Hull<T>, Cone<T>, Ellipsoid<T>, Plane<T>> S>
  AnyShape3(S shape) : Shape3<T>(Compound3<T>{}), added_(std::move(shape)) {}

  // It becomes a Compound3 if it can.
  template <std::same_as<AnyCompound3<T>> S>
  AnyShape3(S compound) : Shape3<T>(Compound3<T>{}) {
    if (std::any_of(compound.parts.begin(), compound.parts.end(), std::mem_fn(&AnyShape3::is_added))) {
      added_ = std::move(compound);
    } else {
      for (Shape3<T>& part : compound.parts) std::get<Compound3<T>>(*this).parts.push_back(std::move(part));
    }
  }

  // Whether it is none of Shape3's. Assigning to it as a Shape3 ends that.
  bool is_added() const {
    const auto* compound = std::get_if<Compound3<T>>(this);
    return added_ && compound != nullptr && compound->parts.empty();
  }
  // Null unless it is.
  const Added* added() const { return is_added() ? &*added_ : nullptr; }
  Added* added() { return is_added() ? &*added_ : nullptr; }

  bool operator==(const Shape3<T>& other) const {
    return !is_added() && static_cast<const Shape3<T>&>(*this) == other;
  }
  bool operator==(const AnyShape3& other) const {
    return other.is_added() ? is_added() && added_ == other.added_
                            : *this == static_cast<const Shape3<T>&>(other);
  }

 private:
  std::optional<Added> added_;
};

// As std::visit, for a Shape2, a Shape3 or an AnyShape3.
template <class Visit, class Shape>
decltype(auto) visit_shape(Visit&& visit, Shape& shape) {
  if constexpr (requires { shape.added(); }) {
    if (auto* added = shape.added()) return std::visit(visit, *added);
  }
  return std::visit(visit, shape);
}

// As std::get_if.
template <class S, class T>
const S* shape_if(const AnyShape3<T>& shape) {
  if constexpr (detail::AddedShape<S, T>) {
    return std::get_if<S>(shape.added());
  } else {
    return shape.is_added() ? nullptr : std::get_if<S>(&shape);
  }
}

// Empty unless it is a compound.
template <class Shape>
std::vector<Shape> parts_of(const Shape& shape) {
  return visit_shape(
      [](const auto& held) -> std::vector<Shape> {
        if constexpr (requires { held.parts; }) return {held.parts.begin(), held.parts.end()};
        return {};
      },
      shape);
}

// Whether it is a sphere or a capsule.
template <class T>
bool is_capsule(const Shape3<T>& shape) {
  return std::holds_alternative<Sphere<T>>(shape) || std::holds_alternative<Capsule3<T>>(shape);
}

// The radius by which a shape is its core grown. Null for those that have none, such as a cylinder.
template <class Shape>
auto* rounding_of(Shape& shape) {
  using Pointer = decltype(&std::get<0>(shape).radius);
  using T = std::remove_cvref_t<std::remove_pointer_t<Pointer>>;
  return visit_shape(
      []<class S>(S& held) -> Pointer {
        if constexpr (detail::OneOf<std::remove_const_t<S>, Circle<T>, Capsule2<T>, Polygon<T>, Sphere<T>,
                                    Capsule3<T>, Box<T>, Hull<T>>) {
          return &held.radius;
        } else {
          return nullptr;
        }
      },
      shape);
}

// The same radius, or 0.
template <class Shape>
auto grown_by(const Shape& shape) {
  const auto* radius = rounding_of(shape);
  return radius != nullptr ? *radius : std::remove_cvref_t<decltype(*radius)>{};
}

}  // namespace impulseref
