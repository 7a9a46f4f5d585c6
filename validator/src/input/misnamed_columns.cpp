#include "misnamed_columns.hpp"

#include <algorithm>
#include <typeindex>
#include <utility>
#include <vector>

#include "../console.hpp"
#include "../report/escape.hpp"
#include "impulseref/operations.hpp"

namespace impulseref::validator {
namespace {

using Words = std::set<std::string_view>;

constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz";

// The runs of letters in a name, but for single ones, which are bodies and axes: "a.point_x" has only
// "point".
Words words_of(std::string_view name) {
  Words words;
  for (std::size_t at = name.find_first_of(letters); at != std::string_view::npos;) {
    const std::size_t end = std::min(name.find_first_not_of(letters, at), name.size());
    if (end - at > 1) words.insert(name.substr(at, end - at));
    at = name.find_first_of(letters, end);
  }
  return words;
}

// The words in the names of every operation's inputs and outputs.
class Vocabulary {
 public:
  Vocabulary() {
    add_fields<Input>();
    for (const Op op : all_ops) {
      for (const Quantity& quantity : layout_of(op, 1).quantities) add(quantity.name);
    }
  }

  bool contains(std::string_view word) const { return words_.contains(word); }

 private:
  void add(std::string_view name) {
    for (const std::string_view word : words_of(name)) words_.emplace(word);
  }

  template <class X>
  void add_fields() {
    // A compound is a shape, and holds shapes.
    if (!visited_.emplace(typeid(X)).second) return;
    if constexpr (HasFields<X>) {
      std::apply([this](const auto&... field) { (this->add_field(field), ...); }, Fields<X>::list);
    } else if constexpr (is_choice<X>) {
      add_alternatives(TypesOf<X>());
    } else if constexpr (is_a<X, std::optional> || is_a<X, std::vector>) {
      add_fields<typename X::value_type>();
    }
  }

  template <class Owner, class Member>
  void add_field(const Field<Owner, Member>& field) {
    add(field.name);
    add_fields<Member>();
  }

  template <class... Held>
  void add_alternatives(std::type_identity<std::variant<Held...>>) {
    (add_fields<Held>(), ...);
  }

  std::set<std::string, std::less<>> words_;
  std::set<std::type_index> visited_;
};

bool is_our_word(std::string_view word) {
  static const Vocabulary ours;
  return ours.contains(word);
}

// A name of our words alone, as `centroid_x` is, or one like `out_mass_kg` or `outMass` whose prefix is near
// ours. Neither `out_of_bounds` nor `total_mass` is one.
bool looks_like_ours(std::string_view name) {
  for (const std::string_view prefix : {"in", "input", "inputs", "out", "output", "outputs", "result"}) {
    if (!name.starts_with(prefix)) continue;
    const std::string_view rest = name.substr(prefix.size());
    if (is_our_word(rest.substr(0, rest.find_first_not_of(letters)))) return true;
    if (rest.find_first_of(letters) != 0 && std::ranges::any_of(words_of(rest), is_our_word)) return true;
  }
  const Words words = words_of(name);
  return !words.empty() && std::ranges::all_of(words, is_our_word);
}

}  // namespace

void MisnamedColumns::check(std::string_view file, const std::shared_ptr<const CsvColumns>& columns) {
  constexpr std::size_t most_reported = 20, longest_name = 40;
  if (!columns || std::exchange(last_, columns) == columns) return;
  std::vector<std::string> names;
  for (const std::string& name : columns->ignored_names()) {
    if (reported_.size() == most_reported) break;
    if (looks_like_ours(name) && reported_.insert(name).second)
      names.push_back(json_string(tidy(name, longest_name)));
  }
  if (names.empty()) return;
  warn("warning: " + file_name(file) + ": ignoring the column" + (names.size() == 1 ? " " : "s ") +
       joined(names, ", ") + R"(; to be read, a name must start with "in." or "out.", as in out.inertia)");
}

}  // namespace impulseref::validator
