// Records to text.
#include <fmt/compile.h>
#include <fmt/format.h>

#include <cmath>
#include <functional>
#include <iterator>

#include "impulseref/judge/records.hpp"
#include "output_tree.hpp"

namespace impulseref::judge {
namespace {

using records::OutputNode;

// Appends a member's key or begins an element, after a comma if one is due.
void separate(std::string& text) {
  if (text.back() != '{' && text.back() != '[') text += ',';
}

void add_key(std::string& text, std::string_view key) {
  separate(text);
  text.append(1, '"').append(key).append("\":");
}

// JSON has no NaN, and many parsers take "-0" for the integer 0.
void add_number(std::string& text, double value) {
  if (std::isnan(value)) {
    text += R"("NaN")";
  } else if (std::isinf(value)) {
    text += value > 0 ? R"("Infinity")" : R"("-Infinity")";
  } else if (value == 0 && std::signbit(value)) {
    text += "-0.0";
  } else {
    std::array<char, 32> digits{};
    text.append(digits.data(), fmt::format_to(digits.data(), FMT_COMPILE("{}"), value));
  }
}

template <class X>
void add_value(std::string& text, const X& x);

template <class S, class M>
void add_field(std::string& text, const S& owner, const Field<S, M>& field) {
  static const S defaults{};
  if (field.name.empty() || (!field.required && owner.*field.member == defaults.*field.member)) return;
  add_key(text, field.name);
  if constexpr (is_a<S, Body3> && std::is_same_v<M, Mat3<double>>) {
    const M& m = owner.inertia;
    if (owner.principal) return add_value(text, Vec3<double>{m[0].x, m[1].y, m[2].z});
  }
  add_value(text, owner.*field.member);
}

template <class X>
void add_elements(std::string& text, const X& x, std::size_t count) {
  text += '[';
  for (std::size_t i = 0; i < count; ++i) {
    separate(text);
    add_value(text, x[i]);
  }
  text += ']';
}

template <class X>
void add_value(std::string& text, const X& x) {
  if constexpr (HasFields<X>) {
    text += '{';
    if constexpr (requires { Fields<X>::type; }) text += R"("type":)" + write_string(Fields<X>::type);
    std::apply([&](const auto&... fields) { (add_field(text, x, fields), ...); }, Fields<X>::list);
    text += '}';
  } else if constexpr (is_choice<X>) {
    visit_shape([&](const auto& held) -> void { add_value(text, held); }, x);
  } else if constexpr (is_a<X, std::optional>) {
    add_value(text, *x);
  } else if constexpr (is_a<X, std::vector> || std::is_same_v<X, Triangle>) {
    add_elements(text, x, x.size());
  } else if constexpr (extent_of<X> != 0) {
    add_elements(text, x, extent_of<X>);
  } else if constexpr (std::is_enum_v<X>) {
    text += write_string(name_of(x));
  } else if constexpr (std::is_integral_v<X>) {
    text += std::to_string(x);
  } else {
    add_number(text, x);
  }
}

// Appends a leaf's value and returns true, or leaves it out.
using AddLeaf = std::function<bool(std::string&, const OutputNode&)>;

// False if there was nothing to write beneath the node.
bool add_tree(std::string& text, const OutputNode& node, const AddLeaf& add_leaf) {
  if (node.quantity != nullptr) return add_leaf(text, node);
  bool any = false;
  text += node.is_list() ? '[' : '{';
  for (const OutputNode& child : node.children) {
    const std::size_t before = text.size();
    node.is_list() ? separate(text) : add_key(text, child.key);
    if (add_tree(text, child, add_leaf)) {
      any = true;
    } else if (!node.is_list()) {
      text.resize(before);
    }
  }
  text += node.is_list() ? ']' : '}';
  return any;
}

std::string write_tree(const Layout& layout, const AddLeaf& add_leaf) {
  std::string text;
  add_tree(text, records::output_tree(layout), add_leaf);
  return text;
}

// A number, a vector or three rows. add(i) appends the number at offset i.
template <class Add>
void add_quantity(std::string& text, std::size_t offset, std::size_t count, const Add& add) {
  if (count == 1) return add(offset);
  const std::size_t step = count == 9 ? 3 : 1;
  text += '[';
  for (std::size_t i = 0; i < count; i += step) {
    separate(text);
    add_quantity(text, offset + i, step, add);
  }
  text += ']';
}

std::string write_magnitudes(const Input& in, const std::vector<Magnitude>& sizes) {
  return write_tree(layout_of(in), [&](std::string& text, const OutputNode& leaf) {
    if (leaf.quantity->kind == Kind::flag) return false;
    fmt::format_to(std::back_inserter(text), "{:.6g}", sizes.at(leaf.index));
    return true;
  });
}

// Without the closing brace.
std::string open_case(std::string_view id, const Input& in) {
  std::string text = "{";
  if (!id.empty()) text += R"("id":)" + write_string(id) + ',';
  text += R"("op":)" + write_string(name_of(op_of(in))) + R"(,"in":)";
  add_value(text, in);
  return text;
}

template <class Names>
std::string write_strings(const Names& names) {
  std::string text = "[";
  for (const auto& name : names) {
    separate(text);
    text += write_string(name);
  }
  return text + ']';
}

}  // namespace

std::string write_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') {
      quoted.append(1, '\\').append(1, c);
    } else if (static_cast<unsigned char>(c) < 0x20 || c == 0x7f) {
      quoted += fmt::format("\\u{:04x}", static_cast<int>(c));
    } else {
      quoted += c;
    }
  }
  return quoted + '"';
}

std::string write_input(const Input& in) {
  std::string text;
  add_value(text, in);
  return text;
}

std::string records::write_out(const Layout& layout, const Output& out, int digits) {
  return write_tree(layout, [&](std::string& text, const OutputNode& leaf) {
    if (leaf.index >= out.given.size() || out.given[leaf.index] == 0) return false;
    add_quantity(text, leaf.quantity->offset, leaf.quantity->count, [&](std::size_t i) {
      if (leaf.quantity->kind == Kind::flag) {
        text += std::isnan(out.values.at(i)) ? "null" : out.values[i] != 0 ? "true" : "false";
      } else if (out.exact.empty()) {
        add_number(text, out.values.at(i));
      } else {
        text += write_string(out.exact.at(i).decimal(digits));
      }
    });
    return true;
  });
}

std::string records::write_want(const Layout& layout, const std::vector<std::string>& decimals) {
  return write_tree(layout, [&](std::string& text, const OutputNode& leaf) {
    const Quantity& quantity = *leaf.quantity;
    if (quantity.derived || (quantity.optional && decimals.at(quantity.offset).empty())) return false;
    add_quantity(text, quantity.offset, quantity.count, [&](std::size_t i) {
      text += quantity.kind != Kind::flag ? write_string(decimals.at(i))
              : decimals.at(i) == "0"     ? "false"
                                          : "true";
    });
    return true;
  });
}

std::string write_output(const Input& in, const Output& out, int digits) {
  return records::write_out(layout_of(in), out, digits);
}

std::string write_output(const Input& in, const std::vector<std::string>& decimals) {
  return records::write_want(layout_of(in), decimals);
}

std::string write_case(std::string_view id, const Input& in, const std::vector<Member>& others) {
  std::string text = open_case(id, in);
  for (const Member& member : others) text += ',' + member.key + ':' + member.value;
  return text + '}';
}

std::string write_logged(std::string_view id, const Input& in, const Output& out, int digits) {
  return open_case(id, in) + R"(,"out":)" + write_output(in, out, digits) + '}';
}

std::string write_golden(const Golden& golden) {
  return fmt::format(R"({},"want":{},"scale":{},"natural":{},"tags":{}}})", open_case(golden.id, golden.in),
                     write_output(golden.in, golden.known.want),
                     write_magnitudes(golden.in, golden.known.scale),
                     write_magnitudes(golden.in, golden.known.natural), write_strings(golden.tags));
}

std::string write_hello(const Hello& hello) {
  std::string text =
      R"({"engine":)" + write_string(hello.engine) + R"(,"version":)" + write_string(hello.version);
  if (hello.bits) text += R"(,"precision":)" + write_string(precision_name(*hello.bits));
  if (hello.ops) {
    std::vector<std::string_view> names;
    for (const Op op : *hello.ops) names.push_back(name_of(op));
    text += R"(,"ops":)" + write_strings(names);
  }
  if (hello.edition != first_edition) text += R"(,"edition":)" + std::to_string(hello.edition);
  if (!hello.settings.empty()) text += R"(,"settings":)" + hello.settings;
  return text + '}';
}

}  // namespace impulseref::judge
