// A number that records how it was computed, so that one sweep backwards gives an output's derivative by
// every input. The branches are those of the value itself, so the derivative belongs to the certified answer.
#pragma once

#include <type_traits>
#include <utility>
#include <vector>

#include "impulseref/traverse.hpp"
#include "rough.hpp"
#include "tape.hpp"

namespace impulseref::reference {

template <class V>
struct Traced {
  V value;
  int node = -1;

  Traced() = default;
  Traced(int constant) : value(constant) {}
  explicit Traced(V v, int at = -1) : value(std::move(v)), node(at) {}

  static Traced pi() { return Traced(V::pi()); }

  static Traced leaf(V v, Magnitude size, bool intermediate = false) {
    if (size == 0) return Traced(std::move(v));
    Tape<V>& tape = *Tape<V>::current;
    tape.leaves.push_back({size, tape.record(Step::leaf), intermediate});
    return Traced(std::move(v), tape.leaves.back().node);
  }

  friend Traced operator+(const Traced& a, const Traced& b) {
    return is_zero(a) ? b : is_zero(b) ? a : made(a.value + b.value, Step::add, a, b);
  }
  friend Traced operator-(const Traced& a, const Traced& b) {
    return is_zero(b) ? a : made(a.value - b.value, Step::subtract, a, b);
  }
  friend Traced operator*(const Traced& a, const Traced& b) {
    return is_zero(a) || is_zero(b) ? Traced() : made(a.value * b.value, Step::multiply, a, b);
  }
  friend Traced operator/(const Traced& a, const Traced& b) {
    return is_zero(a) ? a : made(a.value / b.value, Step::divide, a, b);
  }
  Traced operator-() const { return Traced() - *this; }
  Traced& operator+=(const Traced& b) { return *this = *this + b; }
  Traced& operator-=(const Traced& b) { return *this = *this - b; }

  // The root of 0 has no derivative. It is a kink, which the caller notes.
  friend Traced sqrt(const Traced& x) {
    return is_zero(x.value) ? Traced() : made(sqrt(x.value), Step::root, x, Traced());
  }
  friend Traced atan2(const Traced& y, const Traced& x) {
    return made(atan2(y.value, x.value), Step::angle, y, x);
  }

  friend int sign(const Traced& x) { return sign(x.value); }
  friend Magnitude approx(const Traced& x) { return approx(x.value); }
  friend auto rough(const Traced& x) { return rough(x.value); }
  // 0 whatever the inputs, so that it may be left out of a sum without losing a derivative.
  friend bool is_zero(const Traced& x) { return x.node < 0 && is_zero(x.value); }

 private:
  [[gnu::always_inline]] static Traced made(V result, Step step, const Traced& a, const Traced& b) {
    if (a.node < 0 && b.node < 0) return Traced(std::move(result));
    return Traced(std::move(result), Tape<V>::current->record(step, a.node, b.node, a.value, b.value));
  }
};

// The input, with each number a leaf of the given size on the current tape.
template <class V, class In>
auto as_leaves(const In& in, const std::vector<Magnitude>& sizes) {
  Tape<V>& tape = *Tape<V>::current;
  tape.leaves.reserve(sizes.size() + 8);
  tape.nodes.make_room(sizes.size() + 768);
  std::size_t next = 0;
  for_each_number(in, [&](const auto&, Role role, const Path&) {
    if (role == Role::coordinate) tape.largest_coordinate = sizes[next];
    ++next;
  });
  next = 0;
  return convert<Traced<V>>(in, [&](const auto& x) { return Traced<V>::leaf(V(x), sizes[next++]); });
}

// The number without its history, for searches whose steps are no part of the answer.
template <class R>
const R& untraced(const R& x) {
  return x;
}
template <class V>
const V& untraced(const Traced<V>& x) {
  return x.value;
}

template <class V>
Vec3<V> untraced(const Vec3<Traced<V>>& v) {
  return {v.x.value, v.y.value, v.z.value};
}

template <class R>
using Untraced = std::remove_cvref_t<decltype(untraced(std::declval<R>()))>;

// The same for a whole struct of numbers.
template <template <class> class S, class V>
S<V> without_history(const S<Traced<V>>& whole) {
  return convert<V>(whole, [](const Traced<V>& x) { return x.value; });
}

template <class R>
decltype(auto) without_history(const std::vector<Vec2<R>>& points) {
  if constexpr (is_a<R, Traced>) {
    std::vector<Vec2<Untraced<R>>> plain;
    plain.reserve(points.size());
    for (const Vec2<R>& p : points) plain.push_back({p.x.value, p.y.value});
    return plain;
  } else {
    return (points);
  }
}

// A factor of a derivative, in any of the number types. Its own digits do not matter.
template <class R>
R constant(Magnitude x) {
  if constexpr (std::is_same_v<Untraced<R>, Quick>) {
    return R(Quick(static_cast<double>(x)));
  } else {
    return R(Real(x));
  }
}

// The same coordinate, marked as one that an engine holds in its own precision.
template <class R>
R rounded_by_engines(const R& coordinate) {
  return coordinate;
}
template <class V>
Traced<V> rounded_by_engines(const Traced<V>& coordinate) {
  return coordinate + Traced<V>::leaf(V(), Tape<V>::current->largest_coordinate, true);
}

}  // namespace impulseref::reference
