// A record's `in`, read by the lists in impulseref/fields.hpp.
#include <bit>
#include <cmath>

#include "members.hpp"
#include "numbers.hpp"

namespace impulseref::judge::records {
namespace {

template <class S>
constexpr std::size_t field_count = std::tuple_size_v<decltype(Fields<S>::list)>;

template <class S>
constexpr bool is_shape = requires {
  Fields<S>::type;
};

template <class S>
constexpr std::size_t most_elements = is_a<S, Mesh>      ? limits::mesh_elements
                                      : is_a<S, Polygon> ? limits::polygon_vertices
                                      : is_a<S, Hull>    ? limits::hull_vertices
                                      : is_shape<S>      ? limits::compound_parts
                                                         : limits::bodies;

class InputReader {
 public:
  InputReader(Op op, int bits) : op_(op), single_(bits == 24) {}

  template <class X>
  void read(json::value& value, X& x, const Path& path) {
    if constexpr (HasFields<X>) {
      read_fields(object_at(value, path), x, path, std::make_index_sequence<field_count<X>>());
    } else if constexpr (is_a<X, std::variant>) {
      read_shape(object_at(value, path), x, path, std::make_index_sequence<std::variant_size_v<X>>());
    } else if constexpr (is_a<X, AnyShape3>) {
      typename X::Types held;
      read(value, held, path);
      std::visit([&](auto& shape) { x = std::move(shape); }, held);
    } else if constexpr (is_a<X, std::optional>) {
      read(value, x.emplace(), path);
    } else if constexpr (extent_of<X> != 0 || std::is_same_v<X, Triangle>) {
      read_exactly(
          value, path, extent_of<X> != 0 ? extent_of<X> : 3,
          [&](json::value& element, std::size_t i, const Path& at) { this->read(element, x[i], at); });
    } else if constexpr (std::is_enum_v<X>) {
      x = choice_at<X>(value, path, path.name);
    } else if constexpr (std::is_integral_v<X>) {
      x = index_at(value, path);
    } else {
      x = real_at(value, path);
    }
  }

 private:
  double real_at(json::value& value, const Path& path) const {
    const double x = number_at(value, path);
    if (!std::isfinite(x)) refuse_value(value, path, "a finite number");
    if (!single_) return x;
    const float rounded = may_round_twice(x) ? to_float(number_text(value, path)) : static_cast<float>(x);
    if (!std::isfinite(rounded)) refuse_value(value, path, "within the range of binary32, at precision f32");
    return rounded;
  }

  static std::uint32_t index_at(json::value& value, const Path& path) {
    const double x = number_at(value, path);
    if (!is_index(x)) refuse_value(value, path, "an index: a whole number from 0");
    return static_cast<std::uint32_t>(x);
  }

  template <class Element>
  void read_list(json::value& value, std::vector<Element>& list, const Path& path, std::size_t most) {
    // Each level of compounds is a list and an object.
    if (++lists_ > limits::nesting / 2) refuse_nesting();
    if constexpr (std::is_trivially_copyable_v<Element>) list.reserve(16);
    for (json::value element : array_at(value, path)) {
      if (list.size() == most) refuse(path, "has more elements than the limit of " + std::to_string(most));
      const Path at{&path, {}, list.size()};
      read(element, list.emplace_back(), at);
    }
    --lists_;
  }

  // Three rows or three moments, as the first element shows.
  void read_inertia(json::value& value, Body3<double>& body, const Path& path) {
    read_exactly(value, path, 3, [&](json::value& element, std::size_t i, const Path& at) {
      if (i == 0) body.principal = !std::string_view(element.raw_json_token()).starts_with('[');
      body.principal ? read(element, body.inertia[i][i], at) : read(element, body.inertia[i], at);
    });
  }

  // False if the key is another field's.
  template <std::size_t i, class S>
  bool read_field(Key key, json::value& value, S& owner, const Path& path, unsigned& seen) {
    constexpr auto field = std::get<i>(Fields<S>::list);
    if (field.name.empty() || !key.is(field.name)) return false;
    const Path at{&path, field.name};
    if ((seen >> i & 1U) != 0) refuse(at, "is given twice");
    seen |= 1U << i;
    if (!field.required && is_null(value)) return true;
    using Member = std::remove_reference_t<decltype(owner.*field.member)>;
    if constexpr (is_a<Member, std::vector>) {
      read_list(value, owner.*field.member, at, most_elements<S>);
    } else if constexpr (is_a<S, Body3> && std::is_same_v<Member, Mat3<double>>) {
      read_inertia(value, owner, at);
    } else {
      read(value, owner.*field.member, at);
    }
    return true;
  }

  // A shape is known by its type, and the whole input by its operation.
  template <class S>
  std::string_view owner_at(const Path& path) const {
    if constexpr (is_shape<S>) return Fields<S>::type;
    return path.parent == nullptr ? name_of(op_) : "";
  }

  template <class S, std::size_t... i>
  void read_fields(json::object object, S& owner, const Path& path, std::index_sequence<i...>) {
    constexpr const auto& fields = Fields<S>::list;
    constexpr unsigned required = ((std::get<i>(fields).required ? 1U << i : 0U) | ...);
    unsigned seen = 0;
    for (json::field member : object) {
      const Key key(member);
      if ((read_field<i>(key, member.value(), owner, path, seen) || ...)) continue;
      if (is_shape<S> && key.is("type")) continue;
      std::vector<std::string_view> known{std::get<i>(fields).name...};
      std::erase(known, std::string_view());
      refuse_key(path, owner_at<S>(path), key.text(), known);
    }
    if (const unsigned absent = required & ~seen; absent != 0) {
      const std::array names{std::get<i>(fields).name...};
      refuse(Path{&path, names[std::countr_zero(absent)]}, "is missing");
    }
  }

  template <class Shape, std::size_t... i>
  void read_shape(json::object object, Shape& shape, const Path& path, std::index_sequence<i...>) {
    const Path at{&path, "type"};
    json::value value;
    if (object.find_field_unordered("type").get(value) != simdjson::SUCCESS) refuse(at, "is missing");
    const std::string_view type = text_at(value, at);
    object.reset().value();
    const auto read_as = [&](auto& held) {
      using S = std::remove_reference_t<decltype(held)>;
      this->read_fields(object, held, path, std::make_index_sequence<field_count<S>>());
      return true;
    };
    constexpr std::array types{Fields<std::variant_alternative_t<i, Shape>>::type...};
    if (!((type == types[i] && read_as(shape.template emplace<i>())) || ...)) {
      refuse_name(at, "shape", type, {types.begin(), types.end()});
    }
  }

  Op op_;
  bool single_;
  std::size_t lists_ = 0;  // that are open
};

template <std::size_t... i>
void read_problem(json::value& value, Op op, int bits, Input& in, std::index_sequence<i...>) {
  InputReader reader(op, bits);
  const Path path{nullptr, "in"};
  ((static_cast<std::size_t>(op) == i ? reader.read(value, in.emplace<i>(), path) : void()), ...);
}

}  // namespace

void read_input(json::value& value, Op op, int bits, Input& in) {
  read_problem(value, op, bits, in, std::make_index_sequence<all_ops.size()>());
}

}  // namespace impulseref::judge::records
