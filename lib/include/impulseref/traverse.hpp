// Visiting and converting the numbers of any input or result, in the order of its fields.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "impulseref/fields.hpp"

namespace impulseref {

// Where a number lives. A chain of stack frames, so that walking costs nothing until a name is wanted.
struct Path {
  const Path* parent = nullptr;
  std::string_view name{};  // empty for an array's element
  std::size_t index = 0;
  Unit unit{};  // of the field that it is in

  // As in "a.velocity.0"; empty at the root.
  std::string text() const {
    if (parent == nullptr) return std::string(name);
    std::string prefix = parent->text();
    if (!prefix.empty()) prefix += '.';
    return prefix + (name.empty() ? std::to_string(index) : std::string(name));
  }
};

// What kind of member an X is.
template <class X, template <class...> class Template>
inline constexpr bool is_a = false;
template <template <class...> class Template, class... Args>
inline constexpr bool is_a<Template<Args...>, Template> = true;

// A member that holds one of several shapes.
template <class X>
inline constexpr bool is_choice = is_a<X, std::variant> || is_a<X, AnyShape3>;

// The variant of a choice's types, as records name them.
template <class X>
struct TypesOf : std::type_identity<X> {};
template <class T>
struct TypesOf<AnyShape3<T>> : std::type_identity<typename AnyShape3<T>::Types> {};

// The number of elements of a vector, a quaternion or a matrix (its rows); 0 for anything else.
template <class X>
inline constexpr std::size_t extent_of = 0;
template <class T>
inline constexpr std::size_t extent_of<Vec2<T>> = 2;
template <class T>
inline constexpr std::size_t extent_of<Vec3<T>> = 3;
template <class T>
inline constexpr std::size_t extent_of<Quat<T>> = 4;
template <class T>
inline constexpr std::size_t extent_of<Mat3<T>> = 3;

// Choices, flags and indices: members that hold no scalar.
template <class X>
inline constexpr bool is_discrete = std::is_enum_v<X> || std::is_same_v<X, bool> ||
                                    std::is_same_v<X, std::uint32_t> || std::is_same_v<X, Triangle>;

namespace detail {

// Whether a field lists points in its shape's own frame. Those are lengths along its axes, and no
// coordinates.
template <class S, class M>
bool is_in_own_frame(const S& shape, const Field<S, M>& field) {
  if constexpr (is_a<M, std::vector> && requires { shape.is_posed(); }) {
    return field.role == Role::coordinate && shape.is_posed();
  } else {
    return false;
  }
}

}  // namespace detail

// Calls visit(leaf, role, path) for each scalar, vector, quaternion and matrix of x, as a whole.
template <class X, class Visit>
void for_each_leaf(X& x, Visit&& visit, Role role = Role::any, const Path& path = {}) {
  using Plain = std::remove_const_t<X>;
  if constexpr (HasFields<Plain>) {
    std::apply(
        [&](const auto&... f) {
          (for_each_leaf(x.*f.member, visit, detail::is_in_own_frame(x, f) ? Role::any : f.role,
                         Path{&path, f.name, 0, detail::is_in_own_frame(x, f) ? units::length : f.unit}),
           ...);
        },
        Fields<Plain>::list);
  } else if constexpr (is_choice<Plain>) {
    visit_shape([&](auto& held) -> void { for_each_leaf(held, visit, role, path); }, x);
  } else if constexpr (is_a<Plain, std::optional>) {
    if (x) for_each_leaf(*x, visit, role, path);
  } else if constexpr (is_a<Plain, std::vector>) {
    for (std::size_t i = 0; i < x.size(); ++i)
      for_each_leaf(x[i], visit, role, Path{&path, {}, i, path.unit});
  } else if constexpr (!is_discrete<Plain>) {
    visit(x, role, path);
  }
}

// Calls visit(number, path) for each component of a leaf.
template <class X, class Visit>
void for_each_component(X& leaf, Visit&& visit, const Path& path = {}) {
  if constexpr (constexpr std::size_t n = extent_of<std::remove_const_t<X>>; n > 0) {
    for (std::size_t i = 0; i < n; ++i) for_each_component(leaf[i], visit, Path{&path, {}, i, path.unit});
  } else {
    visit(leaf, path);
  }
}

// Calls visit(number, role, path) for each number of x.
template <class X, class Visit>
void for_each_number(X& x, Visit&& visit) {
  for_each_leaf(x, [&](auto& leaf, Role role, const Path& path) {
    for_each_component(
        leaf, [&](auto& number, const Path& where) { visit(number, role, where); }, path);
  });
}

// Calls visit(part, path) for each struct of the template Part within x, outer ones first. X may be const.
template <template <class...> class Part, class X, class Visit>
void for_each_part(X& x, Visit&& visit, const Path& path = {}) {
  using Plain = std::remove_const_t<X>;
  if constexpr (is_a<Plain, Part>) visit(x, path);
  if constexpr (HasFields<Plain>) {
    std::apply(
        [&](const auto&... f) {
          (for_each_part<Part>(x.*f.member, visit, Path{&path, f.name}), ...);
        },
        Fields<Plain>::list);
  } else if constexpr (is_choice<Plain>) {
    visit_shape([&](auto& held) -> void { for_each_part<Part>(held, visit, path); }, x);
  } else if constexpr (is_a<Plain, std::vector>) {
    for (std::size_t i = 0; i < x.size(); ++i) for_each_part<Part>(x[i], visit, Path{&path, {}, i});
  }
}

namespace detail {

template <class From, class To, class Map>
void convert_into(const From& from, To& to, Map& map);

template <class From, class To, class Map, std::size_t... i>
void convert_fields(const From& from, To& to, Map& map, std::index_sequence<i...>) {
  (convert_into(from.*std::get<i>(Fields<From>::list).member, to.*std::get<i>(Fields<To>::list).member, map),
   ...);
}

template <class From, class To, class Map, std::size_t... i>
void convert_held(const From& from, To& to, Map& map, std::index_sequence<i...>) {
  ((from.index() == i ? convert_into(std::get<i>(from), to.template emplace<i>(), map) : void()), ...);
}

template <class T, class U, class Map>
void convert_shape(const AnyShape3<T>& from, AnyShape3<U>& to, Map& map) {
  visit_shape(
      [&]<template <class> class S>(const S<T>& held) -> void {
        S<U> converted;
        convert_into(held, converted, map);
        to = std::move(converted);
      },
      from);
}

template <class From, class To, class Map>
void convert_into(const From& from, To& to, Map& map) {
  if constexpr (HasFields<From>) {
    convert_fields(from, to, map,
                   std::make_index_sequence<std::tuple_size_v<decltype(Fields<From>::list)>>());
  } else if constexpr (is_a<From, std::variant>) {
    convert_held(from, to, map, std::make_index_sequence<std::variant_size_v<From>>());
  } else if constexpr (is_a<From, AnyShape3>) {
    convert_shape(from, to, map);
  } else if constexpr (is_a<From, std::optional>) {
    if (from) convert_into(*from, to.emplace(), map);
  } else if constexpr (is_a<From, std::vector>) {
    to.resize(from.size());
    for (std::size_t i = 0; i < from.size(); ++i) convert_into(from[i], to[i], map);
  } else if constexpr (is_discrete<From>) {
    to = from;
  } else if constexpr (extent_of<From> != 0) {
    for (std::size_t i = 0; i < extent_of<From>; ++i) convert_into(from[i], to[i], map);
  } else {
    to = map(from);
  }
}

template <class X, class U>
struct Rebind;
template <template <class> class S, class T, class U>
struct Rebind<S<T>, U> {
  using type = S<U>;
};
template <class First, class Second, class... Rest, class U>
struct Rebind<std::variant<First, Second, Rest...>, U> {
  using type = std::variant<typename Rebind<First, U>::type, typename Rebind<Second, U>::type,
                            typename Rebind<Rest, U>::type...>;
};
template <class T, class U>
struct Rebind<Mat3<T>, U> {
  using type = Mat3<U>;
};

}  // namespace detail

// The same struct over the scalar U. `map` sees the numbers in the order of for_each_number.
template <class U, class X, class Map>
typename detail::Rebind<X, U>::type convert(const X& from, Map map) {
  typename detail::Rebind<X, U>::type to;
  detail::convert_into(from, to, map);
  return to;
}

template <class U, class X>
typename detail::Rebind<X, U>::type convert(const X& from) {
  return convert<U>(from, [](const auto& number) { return static_cast<U>(number); });
}

}  // namespace impulseref
