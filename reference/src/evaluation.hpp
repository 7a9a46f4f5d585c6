// What each operation's derivation gives back. The derivations are templates over the number type R, which is
// a Quick or a Real, traced or not; they branch only through sign(), which never guesses.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <limits>
#include <vector>

#include "impulseref/operations.hpp"
#include "rough.hpp"

namespace impulseref::reference {

struct Branches {
  std::uint64_t hash = 0;
  bool tie = false;  // the input lies exactly on a kink or a jump

  void note(std::uint64_t choice) { hash = (hash + choice + 1) * 0x9E3779B97F4A7C15ULL; }

  // The sign of x, on which the answer's formula depends.
  template <class R>
  int take(const R& x) {
    const int s = weigh(x);
    note(s + 1);
    return s;
  }

  // The same within a search, whose outcome the caller notes.
  template <class R>
  int weigh(const R& x) {
    const int s = sign(x);
    tie = tie || s == 0;
    return s;
  }
};

template <class R>
struct Evaluation {
  std::vector<R> values;
  std::vector<Magnitude> natural, least_scale;  // for each quantity
  Regime regime{};
  std::size_t solutions = 1;  // that the law has, of which `values` is one
  Branches branches;
  std::vector<std::size_t> absent;  // as in Answer
  bool has_derivatives = true;      // if not, `least_scale` is the scale
  // Set by a search that cannot be traced: a quantity's sum of |dy/dx| size(x), worked out when asked for.
  std::function<Magnitude(std::size_t)> own_sensitivity;

  template <class Leaf>
  void add(const Leaf& quantity, Magnitude natural_size, Magnitude least = 0) {
    for_each_component(quantity, [&](const R& x, const Path&) { values.emplace_back(x); });
    add_sizes(natural_size, least);
  }

  // An answer that was found in another type of number.
  template <class Plain = R, class From>
  void take_from(Evaluation<From> found) {
    for (const From& value : found.values) values.emplace_back(Plain(value));
    natural = std::move(found.natural);
    least_scale = std::move(found.least_scale);
    absent = std::move(found.absent);
    has_derivatives = found.has_derivatives;
    own_sensitivity = std::move(found.own_sensitivity);
  }

  void add_sizes(Magnitude natural_size, Magnitude least) {
    natural.push_back(natural_size);
    least_scale.push_back(least);
  }
};

// The precision that these numbers were rounded to, as far as they show it: binary32 if each is a binary32
// value, and else binary64.
template <class X>
Magnitude epsilon_of(const X& numbers) {
  bool binary32 = true;
  for_each_number(numbers, [&](const auto& number, Role, const Path&) {
    const Magnitude x = approx(number);
    binary32 = binary32 && std::abs(x) <= std::numeric_limits<float>::max() && static_cast<float>(x) == x;
  });
  return binary32 ? 0x1p-24L : 0x1p-53L;
}

// The shortest and the longest side of the box around a shape's coordinates, each plus twice its largest
// radius or half extent.
struct Extent {
  Magnitude thickness, size;
};

// The scalar of a shape, or of a variant of shapes.
template <class Shape>
struct NumberOf;
template <template <class> class Shape, class T>
struct NumberOf<Shape<T>> : std::type_identity<T> {};
template <class First, class Second, class... Others>
struct NumberOf<std::variant<First, Second, Others...>> : NumberOf<First> {};

template <class Shape>
Extent measure_unposed(const Shape& shape) {
  using Size = decltype(rough(std::declval<typename NumberOf<Shape>::type>()));
  constexpr Size unbounded = std::numeric_limits<Size>::infinity();
  std::array<Size, 3> low{unbounded, unbounded, unbounded}, high{-unbounded, -unbounded, -unbounded};
  std::size_t axes = 0;
  Size padding = 0;
  for_each_leaf(shape, [&]<class Leaf>(const Leaf& leaf, Role role, const Path&) {
    if (role == Role::non_negative) padding = std::max(padding, rough_size(leaf));
    if constexpr (is_a<Leaf, Vec2> || is_a<Leaf, Vec3>) {
      if (role != Role::coordinate) return;
      axes = extent_of<Leaf>;
      for (std::size_t i = 0; i < extent_of<Leaf>; ++i) {
        low[i] = std::min(low[i], rough(leaf[i]));
        high[i] = std::max(high[i], rough(leaf[i]));
      }
    }
  });
  std::array<Magnitude, 3> sides{};
  for (std::size_t i = 0; i < axes; ++i) sides[i] = Magnitude{high[i]} - low[i];
  const auto [shortest, longest] = std::minmax_element(sides.data(), sides.data() + axes);
  return {*shortest + 2 * Magnitude{padding}, *longest + 2 * Magnitude{padding}};
}

// The same, with the vertices of each hull and mesh where its pose puts them.
Extent measure_placed(AnyShape3<double> shape);

template <class Shape>
Extent measure_shape(const Shape& shape) {
  if constexpr (is_a<Shape, AnyShape3>) {
    bool posed = false;
    const auto look = [&](const auto& part, const Path&) { posed = posed || part.is_posed(); };
    for_each_part<Hull>(shape, look);
    for_each_part<Mesh>(shape, look);
    if (posed)
      return measure_placed(
          convert<double>(shape, [](const auto& x) { return static_cast<double>(approx(x)); }));
  }
  return measure_unposed(shape);
}

template <class Shape>
Magnitude size_of(const Shape& shape) {
  return measure_shape(shape).size;
}

template <class Vec>
bool vanishes(const Vec& v) {
  for (std::size_t i = 0; i < extent_of<Vec>; ++i) {
    if (sign(v[i]) != 0) return false;
  }
  return true;
}

// Defined for Quick, Real and each of them traced.
template <class R>
Evaluation<R> evaluate(const Problem<R>& problem);

}  // namespace impulseref::reference
