// A result as a flat list of numbers, and the named quantities in that list.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "impulseref/traverse.hpp"

namespace impulseref {

// One output that is judged as a whole: `count` numbers (1, 2, 3, 4 or, rows first, 9) of the flat output.
struct Quantity {
  std::string name;  // as in "a.velocity" or "bodies.3.angular_velocity"
  Kind kind;
  std::size_t offset, count;
  Unit unit{};
  bool optional = false;    // the right answer may lack it
  std::string scaled_as{};  // the quantity whose scale it is judged on, if not its own
  bool derived = false;     // it follows from the others, and is never printed unasked
};

struct Layout {
  std::vector<Quantity> quantities;
  std::size_t numbers = 0;

  Layout& add(std::string name, Kind kind, std::size_t count) {
    quantities.push_back({std::move(name), kind, numbers, count});
    numbers += count;
    return *this;
  }

  // These throw std::out_of_range if there is no such quantity.
  std::size_t index_of(std::string_view name) const {
    for (std::size_t q = 0; q < quantities.size(); ++q) {
      if (quantities[q].name == name) return q;
    }
    throw std::out_of_range("there is no output " + std::string(name));
  }
  const Quantity& operator[](std::string_view name) const { return quantities[index_of(name)]; }

  // The index of the quantity whose scale q is judged on.
  std::size_t scaled_as(std::size_t q) const {
    return quantities[q].scaled_as.empty() ? q : index_of(quantities[q].scaled_as);
  }
};

namespace detail {

template <class T, class... Leaves>
void append(std::vector<T>& flat, const Leaves&... leaves) {
  (for_each_component(leaves, [&](const auto& number, const Path&) { flat.push_back(T(number)); }), ...);
}

// Calls visit(member, field, path) for each output of a result, but for the derived one.
template <class S, class Visit>
void for_each_output(S& result, const Visit& visit, const Path& path = {}) {
  const auto one = [&]<class Member>(Member& member, const auto& field) {
    const Path at{&path, field.name};
    if constexpr (HasFields<std::remove_const_t<Member>>) {
      for_each_output(member, visit, at);
    } else if constexpr (is_a<std::remove_const_t<Member>, std::vector>) {
      for (std::size_t i = 0; i < member.size(); ++i) for_each_output(member[i], visit, Path{&at, {}, i});
    } else if constexpr (!std::is_enum_v<Member>) {
      if (field.kind) visit(member, field, at);
    }
  };
  std::apply([&](const auto&... f) { (one(result.*f.member, f), ...); },
             Fields<std::remove_const_t<S>>::list);
}

// An output's value; zeros for an optional one that is absent.
template <class X>
const X& value_of(const X& output) {
  return output;
}
template <class X>
X value_of(const std::optional<X>& output) {
  return output.value_or(X{});
}

template <class S>
concept HasDerivedOutput = requires {
  Fields<S>::derived;
};

// Gives each list within x its length, and returns how deep lists lie in x.
template <class X>
std::size_t size_lists(X& x, const ListLengths& lengths) {
  if constexpr (HasFields<X>) {
    return std::apply([&](const auto&... f) { return std::max({size_lists(x.*f.member, lengths)...}); },
                      Fields<X>::list);
  } else if constexpr (is_a<X, std::vector>) {
    typename X::value_type element{};
    const std::size_t depth = size_lists(element, lengths);
    x.assign(lengths.at(depth), element);
    return depth + 1;
  } else {
    return 0;
  }
}

}  // namespace detail

// The layout of a result whose lists have these lengths.
template <template <class> class Result>
Layout layout_for(const ListLengths& lengths) {
  Result<double> result{};
  detail::size_lists(result, lengths);
  Layout layout;
  const auto add = [&](std::string name, Kind kind, Unit unit, const auto& value) -> Quantity& {
    std::size_t count = 0;
    for_each_component(value, [&](const auto&, const Path&) { ++count; });
    Quantity& added = layout.add(std::move(name), kind, count).quantities.back();
    added.unit = unit;
    return added;
  };
  detail::for_each_output(result, [&]<class X>(const X& member, const auto& field, const Path& path) {
    Quantity& added = add(path.text(), field.kind.value(), field.unit, detail::value_of(member));
    added.optional = is_a<X, std::optional>;
    if (!field.scaled_as.empty()) added.scaled_as = Path{path.parent, field.scaled_as}.text();
  });
  if constexpr (detail::HasDerivedOutput<Result<double>>) {
    const auto& derived = Fields<Result<double>>::derived;
    add(std::string(derived.name), derived.kind, derived.unit, derived.compute(result)).derived = true;
  }
  return layout;
}

// A result's numbers, in the order of its layout.
template <template <class> class Result, class T>
std::vector<T> flatten(const Result<T>& result) {
  std::vector<T> flat;
  flat.reserve(24);
  detail::for_each_output(result, [&](const auto& member, const auto&, const Path&) {
    detail::append(flat, detail::value_of(member));
  });
  if constexpr (detail::HasDerivedOutput<Result<T>>)
    detail::append(flat, Fields<Result<T>>::derived.compute(result));
  return flat;
}

// For each quantity of its layout, whether a result has it. A derived one counts as left out.
template <template <class> class Result, class T>
std::vector<std::uint8_t> outputs_in(const Result<T>& result) {
  std::vector<std::uint8_t> present;
  detail::for_each_output(result, [&]<class X>(const X& member, const auto&, const Path&) {
    if constexpr (is_a<X, std::optional>) {
      present.push_back(member ? 1 : 0);
    } else {
      present.push_back(1);
    }
  });
  if constexpr (detail::HasDerivedOutput<Result<T>>) present.push_back(0);
  return present;
}

// The other way: the result whose numbers these are, with its optional outputs all present.
template <template <class> class Result, class T>
Result<T> unflatten(const std::vector<T>& flat, const ListLengths& lengths = {}) {
  Result<T> result{};
  detail::size_lists(result, lengths);
  std::size_t next = 0;
  detail::for_each_output(result, [&](auto& member, const auto&, const Path&) {
    auto value = detail::value_of(member);
    for_each_component(value, [&]<class Number>(Number& number, const Path&) {
      if constexpr (std::is_same_v<Number, bool>) {
        number = flat.at(next++) != 0;
      } else {
        number = flat.at(next++);
      }
    });
    member = value;
  });
  return result;
}

}  // namespace impulseref
