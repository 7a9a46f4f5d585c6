// The fields of each shape.
#pragma once

#include "impulseref/any_shape.hpp"
#include "impulseref/bindings.hpp"
#include "impulseref/field.hpp"

namespace impulseref {

namespace detail {

template <class S>
struct BallFields {
  static constexpr auto list =
      std::make_tuple(field("center", &S::center, units::position, Role::coordinate),
                      field("radius", &S::radius, units::length, Role::non_negative));
};

template <class S>
struct RodFields {
  static constexpr auto list =
      std::make_tuple(field("p0", &S::p0, units::position, Role::coordinate),
                      field("p1", &S::p1, units::position, Role::coordinate),
                      field("radius", &S::radius, units::length, Role::non_negative));
};

template <class S>
struct CompoundFields {
  static constexpr std::string_view type = "compound";
  static constexpr auto list = std::make_tuple(field("parts", &S::parts));
};

}  // namespace detail

template <class T>
struct Fields<Circle<T>> : detail::BallFields<Circle<T>> {
  static constexpr std::string_view type = "circle";
};

template <class T>
struct Fields<Sphere<T>> : detail::BallFields<Sphere<T>> {
  static constexpr std::string_view type = "sphere";
};

template <class T>
struct Fields<Capsule2<T>> : detail::RodFields<Capsule2<T>> {
  static constexpr std::string_view type = "capsule";
};

template <class T>
struct Fields<Capsule3<T>> : detail::RodFields<Capsule3<T>> {
  static constexpr std::string_view type = "capsule";
};

template <class T>
struct Fields<Cylinder<T>> : detail::RodFields<Cylinder<T>> {
  static constexpr std::string_view type = "cylinder";
};

template <class T>
struct Fields<Polygon<T>> {
  using S = Polygon<T>;
  static constexpr std::string_view type = "polygon";
  static constexpr auto list =
      std::make_tuple(field("vertices", &S::vertices, units::position, Role::coordinate),
                      optional_field("radius", &S::radius, units::length, Role::non_negative));
};

template <class T>
struct Fields<Box<T>> {
  using S = Box<T>;
  static constexpr std::string_view type = "box";
  static constexpr auto list =
      std::make_tuple(field("center", &S::center, units::position, Role::coordinate),
                      field("half_extents", &S::half_extents, units::length, Role::non_negative),
                      optional_field("rotation", &S::rotation, units::orientation, Role::non_zero),
                      optional_field("radius", &S::radius, units::length, Role::non_negative));
};

template <class T>
inline constexpr std::size_t released_members<Box<T>> = 3;

template <class T>
struct Fields<Mesh<T>> {
  using S = Mesh<T>;
  static constexpr std::string_view type = "mesh";
  static constexpr auto list = std::make_tuple(
      field("vertices", &S::vertices, units::position, Role::coordinate), field("triangles", &S::triangles),
      optional_field("center", &S::center, units::position, Role::coordinate),
      optional_field("rotation", &S::rotation, units::orientation, Role::non_zero));
};

template <class T>
inline constexpr std::size_t released_members<Mesh<T>> = 2;

template <class T>
struct Fields<Hull<T>> {
  using S = Hull<T>;
  static constexpr std::string_view type = "hull";
  static constexpr auto list =
      std::make_tuple(field("vertices", &S::vertices, units::position, Role::coordinate),
                      optional_field("center", &S::center, units::position, Role::coordinate),
                      optional_field("rotation", &S::rotation, units::orientation, Role::non_zero),
                      optional_field("radius", &S::radius, units::length, Role::non_negative));
};

template <class T>
struct Fields<Cone<T>> : detail::RodFields<Cone<T>> {
  static constexpr std::string_view type = "cone";
};

template <class T>
struct Fields<Ellipsoid<T>> {
  using S = Ellipsoid<T>;
  static constexpr std::string_view type = "ellipsoid";
  static constexpr auto list =
      std::make_tuple(field("center", &S::center, units::position, Role::coordinate),
                      field("radii", &S::radii, units::length, Role::non_negative),
                      optional_field("rotation", &S::rotation, units::orientation, Role::non_zero));
};

template <class T>
struct Fields<Plane<T>> {
  using S = Plane<T>;
  static constexpr std::string_view type = "plane";
  static constexpr auto list = std::make_tuple(field("point", &S::point, units::position, Role::coordinate),
                                               field("normal", &S::normal, units::direction, Role::non_zero));
};

template <class T>
struct Fields<Compound2<T>> : detail::CompoundFields<Compound2<T>> {};

template <class T>
struct Fields<Compound3<T>> : detail::CompoundFields<Compound3<T>> {};

template <class T>
struct Fields<AnyCompound3<T>> : detail::CompoundFields<AnyCompound3<T>> {};

}  // namespace impulseref
