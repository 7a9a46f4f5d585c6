// How a struct lists its fields. Reading, writing, converting, validating and differentiating inputs and
// results are all written against these lists (see traverse.hpp and layout.hpp).
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <tuple>

#include "impulseref/units.hpp"

namespace impulseref {

// What a field's numbers are, and so which values they may take.
enum class Role : std::uint8_t {
  any,
  coordinate,
  non_negative,
  fraction,         // 0 to 1
  signed_fraction,  // -1 to 1
  non_zero,         // a normal or a rotation: not all components 0
};

// What an output is, and so how it is judged.
enum class Kind : std::uint8_t {
  mass,
  centroid,
  inertia,
  inertia_per_mass,  // only for engines that take a mass
  distance,
  normal,
  point,
  velocity,
  spin,
  impulse,
  flag,  // true or false; 1 or 0 among a result's numbers
  position,
  rotation,  // an angle or a quaternion
  fraction,  // of a cast's translation
};

template <class S, class M>
struct Field {
  std::string_view name;  // empty for a member that records do not have
  M S::*member;
  Role role;
  bool required;  // if not, a record may leave it at the struct's default
  Unit unit{};
  std::optional<Kind> kind{};    // of an output
  std::string_view scaled_as{};  // the output beside it whose scale it is judged on, if not its own
};

// A member that is a struct, a list of structs, a choice or an index.
template <class S, class M>
constexpr Field<S, M> field(std::string_view name, M S::*member, Role role = Role::any) {
  return {name, member, role, true};
}

template <class S, class M>
constexpr Field<S, M> optional_field(std::string_view name, M S::*member, Role role = Role::any) {
  return {name, member, role, false};
}

// A number, a vector or a tensor of an input, or a list of them.
template <class S, class M>
constexpr Field<S, M> field(std::string_view name, M S::*member, Unit unit, Role role = Role::any) {
  return {name, member, role, true, unit};
}

template <class S, class M>
constexpr Field<S, M> optional_field(std::string_view name, M S::*member, Unit unit, Role role = Role::any) {
  return {name, member, role, false, unit};
}

// A member of a result that is judged as a whole. It may be a bool, or a std::optional.
template <class S, class M>
constexpr Field<S, M> output(std::string_view name, M S::*member, Unit unit, Kind kind,
                             std::string_view scaled_as = {}) {
  return {name, member, Role::any, true, unit, kind, scaled_as};
}

// A member that is for callers in C++ alone.
template <class S, class M>
constexpr Field<S, M> unreported(M S::*member) {
  return {{}, member, Role::any, false};
}

// An output that is worked out from the others by `compute(result)`. It is judged if given, and never
// printed unasked.
template <class Compute>
struct DerivedOutput {
  std::string_view name;
  Compute compute;
  Unit unit;
  Kind kind;
};

// Fields<S>::list is a tuple of Field. Shapes also have `type`, their name in records, and a result may have
// one DerivedOutput, `derived`.
template <class S>
struct Fields;

template <class S>
concept HasFields = requires {
  Fields<S>::list;
};

// An enumeration has a function names_of(), which lists its values' names in order.
template <class Enum>
constexpr std::string_view name_of(Enum value) {
  return names_of(value)[static_cast<std::size_t>(value)];
}

}  // namespace impulseref
