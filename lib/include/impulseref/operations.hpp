// What follows from the list of operations: their names, their inputs and the layouts of their results.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <variant>

#include "impulseref/layout.hpp"
#include "impulseref/ops/list.hpp"

namespace impulseref {

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses)
#define IMPULSEREF_ENUMERATOR(name, In, prefix) prefix name,
#define IMPULSEREF_NAME(name, In, unused) std::string_view(#name),
#define IMPULSEREF_ALTERNATIVE(name, In, T) , In<T>
#define IMPULSEREF_FACTS(name, In, unused) OperationFacts{Operation<In>::dimension, Operation<In>::edition},
#define IMPULSEREF_LAYOUT(name, In, unused) layout_for<Operation<In>::template Result>,
#define IMPULSEREF_HOOKS_DECLARATION(name, In, Hooks) const Hooks& name##_hooks();
#define IMPULSEREF_HOOKS_ENTRY(name, In, unused) name##_hooks,

// How a layer reaches the operations. This declares `const Hooks& NAME_hooks()`, which the layer's ops/NAME.cpp
// defines, and defines `hooks_of(Op)`. Hooks is an abstract class, so an operation that lacks one does not build.
#define IMPULSEREF_DECLARE_HOOKS(Hooks) \
  IMPULSEREF_OPERATIONS(IMPULSEREF_HOOKS_DECLARATION, Hooks) \
  inline const Hooks& hooks_of(::impulseref::Op op) { \
    static constexpr std::array table{IMPULSEREF_OPERATIONS(IMPULSEREF_HOOKS_ENTRY, )}; \
    return table[static_cast<std::size_t>(op)](); \
  }
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

enum class Op : std::uint8_t { IMPULSEREF_OPERATIONS(IMPULSEREF_ENUMERATOR, ) };

constexpr auto names_of(Op) { return std::array{IMPULSEREF_OPERATIONS(IMPULSEREF_NAME, )}; }

inline constexpr std::array all_ops{IMPULSEREF_OPERATIONS(IMPULSEREF_ENUMERATOR, Op::)};

// Edition 1 is the cases and generators of release 1.0.0. An engine sees a later one only if it asks to.
inline constexpr int first_edition = 1, latest_edition = 2;

namespace detail {

template <class Unused, class... Alternatives>
using VariantOfRest = std::variant<Alternatives...>;

struct OperationFacts {
  int dimension, edition;
};

inline const OperationFacts& facts_of(Op op) {
  static constexpr std::array table{IMPULSEREF_OPERATIONS(IMPULSEREF_FACTS, )};
  return table[static_cast<std::size_t>(op)];
}

}  // namespace detail

// The input of any operation, in the order of Op.
template <class T>
using Problem = detail::VariantOfRest<void IMPULSEREF_OPERATIONS(IMPULSEREF_ALTERNATIVE, T)>;

// What a record's `in` holds.
using Input = Problem<double>;

template <class T>
Op op_of(const Problem<T>& problem) {
  return static_cast<Op>(problem.index());
}

// The value of an enumeration (Op, Law, ...) with this name.
template <class Enum>
std::optional<Enum> from_name(std::string_view name) {
  constexpr auto names = names_of(Enum{});
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i] == name) return static_cast<Enum>(i);
  }
  return std::nullopt;
}

inline int dimension_of(Op op) { return detail::facts_of(op).dimension; }
inline int edition_of(Op op) { return detail::facts_of(op).edition; }

// The reference stays valid for as long as the calling thread lives. It is a template only so that a library
// can compile it once for all its sources, as impulseref::reference does.
template <class = void>
const Layout& layout_with_lists(Op op, const ListLengths& lengths) {
  using Make = Layout (*)(const ListLengths&);
  static constexpr std::array<Make, all_ops.size()> make{IMPULSEREF_OPERATIONS(IMPULSEREF_LAYOUT, )};
  using Known = std::map<std::pair<Op, ListLengths>, Layout>;
  thread_local const Known::value_type* last = nullptr;
  if (last != nullptr && last->first.first == op && last->first.second == lengths) return last->second;
  thread_local Known known;
  const auto [entry, added] = known.try_emplace({op, lengths});
  if (added) entry->second = make[static_cast<std::size_t>(op)](lengths);
  last = &*entry;
  return last->second;
}

// With this many bodies in each list of them, and any list around those of length 1.
inline const Layout& layout_of(Op op, std::size_t bodies) { return layout_with_lists(op, {bodies, 1}); }

template <class T>
const Layout& layout_of(const Problem<T>& problem) {
  const auto lengths = []<template <class> class In>(const In<T>& in) {
    return Operation<In>::list_lengths(in);
  };
  return layout_with_lists(op_of(problem), std::visit(lengths, problem));
}

}  // namespace impulseref
