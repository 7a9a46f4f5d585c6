// The members that are shaped as `out`, read by the operation's layout.
#include <algorithm>
#include <cctype>
#include <cmath>
#include <limits>

#include "members.hpp"
#include "numbers.hpp"
#include "output_tree.hpp"

namespace impulseref::judge::records {
namespace {

// Calls read_leaf(value, node, path) for each quantity given. A null stands for everything beneath it.
template <class ReadLeaf>
void read_tree(json::value& value, const OutputNode& node, const Path& path, std::string& ignored,
               const ReadLeaf& read_leaf) {
  if (node.quantity != nullptr) return read_leaf(value, node, path);
  if (is_null(value)) {
    for (const OutputNode& child : node.children) read_tree(value, child, path, ignored, read_leaf);
  } else if (node.is_list()) {
    read_exactly(value, path, node.children.size(), [&](json::value& element, std::size_t i, const Path& at) {
      read_tree(element, node.children[i], at, ignored, read_leaf);
    });
  } else {
    for (json::field member : object_at(value, path)) {
      const Key key(member);
      const auto child = std::find_if(node.children.begin(), node.children.end(),
                                      [&](const OutputNode& known) { return key.is(known.key); });
      if (child != node.children.end()) {
        read_tree(member.value(), *child, Path{&path, child->key}, ignored, read_leaf);
        continue;
      }
      if (ignored.empty()) ignored = Path{&path, key.text().substr(0, 80)}.text();
      copy_of(member.value());
    }
  }
}

// Calls read(value, offset, path) for each number of a scalar, a vector or three rows.
template <class Read>
void read_numbers(json::value& value, std::size_t offset, std::size_t count, const Path& path,
                  const Read& read) {
  if (count == 1) return read(value, offset, path);
  if (is_null(value)) {
    for (std::size_t i = 0; i < count; ++i) read(value, offset + i, path);
  } else if (count == 9) {
    read_exactly(value, path, 3, [&](json::value& row, std::size_t i, const Path& at) {
      read_numbers(row, offset + 3 * i, 3, at, read);
    });
  } else {
    read_exactly(value, path, count,
                 [&](json::value& element, std::size_t i, const Path& at) { read(element, offset + i, at); });
  }
}

// 1 or 0; NaN for null. Spreadsheets write the words in capitals.
double flag_at(json::value& value, const Path& path) {
  if (is_null(value)) return std::numeric_limits<double>::quiet_NaN();
  std::string word(text_at(value, path));
  for (char& c : word) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  if (word != "true" && word != "1" && word != "false" && word != "0")
    refuse_value(value, path, "true or false");
  return word == "true" || word == "1" ? 1 : 0;
}

Real exact_number(const std::string& text, const Path& path) {
  const std::optional<Real> exact = Real::parse(text);
  if (!exact) refuse(path, "must be a finite number");
  return *exact;
}

// A golden record leaves out a contact's `hit`, and `inertia_per_mass`. The quotient loses at most the last
// of its 40 digits.
void add_derived(const Layout& layout, std::vector<std::string>& want, const Path& path) {
  const Quantity& derived = layout.quantities.back();
  if (!derived.derived) return;
  if (derived.kind == Kind::flag) {
    want[derived.offset] = exact_number(want[layout["distance"].offset], path) <= 0 ? "1" : "0";
    return;
  }
  const Real mass = exact_number(want[layout["mass"].offset], path);
  for (std::size_t i = 0, inertia = layout["inertia"].offset; i < derived.count; ++i) {
    want[derived.offset + i] =
        is_zero(mass) ? "0" : (exact_number(want[inertia + i], path) / mass).decimal(40);
  }
}

}  // namespace

void read_out(json::value& value, const Layout& layout, int bits, Output& out, std::string& ignored) {
  out.values.assign(layout.numbers, 0);
  out.given.assign(layout.quantities.size(), 0);
  out.exact.assign(bits > 53 ? layout.numbers : 0, Real());
  const auto read_number = [&](json::value& number, std::size_t i, const Path& at) {
    out.values[i] = number_at(number, at);
    if (out.exact.empty()) return;
    if (const std::optional<Real> exact = Real::parse(number_text(number, at))) {
      out.exact[i] = *exact;
    } else {
      out.exact.clear();
    }
  };
  read_tree(value, output_tree(layout), Path{nullptr, "out"}, ignored,
            [&](json::value& leaf, const OutputNode& node, const Path& at) {
              if (std::exchange(out.given[node.index], 1) != 0) refuse(at, "is given twice");
              const Quantity& quantity = *node.quantity;
              if (quantity.kind != Kind::flag)
                return read_numbers(leaf, quantity.offset, quantity.count, at, read_number);
              out.values[quantity.offset] = flag_at(leaf, at);
              if (!out.exact.empty()) out.exact[quantity.offset] = out.values[quantity.offset] == 1 ? 1 : 0;
            });
}

std::vector<std::string> read_want(json::value& value, const Layout& layout) {
  std::vector<std::string> want(layout.numbers);
  const Path path{nullptr, "want"};
  std::string ignored;
  read_tree(value, output_tree(layout), path, ignored,
            [&](json::value& leaf, const OutputNode& node, const Path& at) {
              if (node.quantity->kind == Kind::flag) {
                want[node.quantity->offset] = flag_at(leaf, at) == 1 ? "1" : "0";
                return;
              }
              read_numbers(leaf, node.quantity->offset, node.quantity->count, at,
                           [&](json::value& number, std::size_t i, const Path& where) {
                             if (!std::isfinite(number_at(number, where)))
                               refuse_value(number, where, "a finite number");
                             want[i] = text_at(number, where);
                           });
            });
  for (const Quantity& quantity : layout.quantities) {
    if (!quantity.derived && !quantity.optional && want[quantity.offset].empty()) {
      refuse(Path{&path, quantity.name}, "is missing");
    }
  }
  if (!want.empty()) add_derived(layout, want, path);
  return want;
}

std::vector<Magnitude> read_magnitudes(json::value& value, const Layout& layout, const Path& path) {
  std::vector<Magnitude> sizes(layout.quantities.size(), std::numeric_limits<Magnitude>::quiet_NaN());
  std::string ignored;
  read_tree(value, output_tree(layout), path, ignored,
            [&](json::value& leaf, const OutputNode& node, const Path& at) {
              const double size = number_at(leaf, at);
              const bool fits = std::isnormal(size) || leaf.raw_json_token() == "0";
              sizes[node.index] = fits ? size : to_long_double(number_text(leaf, at));
            });
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    if (layout.quantities[i].kind == Kind::flag) sizes[i] = 1;
    if (!(sizes[i] >= 0)) refuse(Path{&path, layout.quantities[i].name}, "is missing or negative");
  }
  return sizes;
}

}  // namespace impulseref::judge::records
