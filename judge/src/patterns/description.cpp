// What can be said of any result, from its operation's fields alone.
#include "patterns/description.hpp"

#include "hooks.hpp"
#include "mistakes/catalogue.hpp"

namespace impulseref::judge {
namespace {

std::vector<Measured> outputs_of(const Observation& seen) {
  // An engine that works in float, but was not declared so, can match only to its own precision.
  const Magnitude epsilon =
      std::max(seen.rule.epsilon(), is_all_floats(seen.in, seen.got) ? 0x1p-24L : 0x1p-53L);
  const Layout& layout = layout_of(seen.in);
  std::vector<Measured> outputs;
  for (const Score& score : seen.judgement.scores) {
    const Quantity& q = layout.quantities[score.quantity];
    Measured& m = outputs.emplace_back();
    m.quantity = score.quantity;
    m.field = q.name.substr(q.name.rfind('.') + 1);
    m.kind = q.kind;
    m.got.count = m.want.count = q.count;
    std::copy_n(&seen.got.values[q.offset], q.count, m.got.x.begin());
    std::copy_n(&seen.judgement.want[q.offset], q.count, m.want.x.begin());
    m.doubt = static_cast<double>(allowed_error * epsilon * (score.scale + score.natural) +
                                  seen.rule.tolerance * score.natural);
    m.natural = static_cast<double>(score.natural);
    m.fails = fails(score.verdict);
  }
  return outputs;
}

// Each shape's type, each choice, each lone number, and the length of each list.
template <class X>
void add_traits(const X& x, const Path& path, Description& description,
                std::vector<std::string_view>& shapes) {
  if constexpr (HasFields<X>) {
    if constexpr (requires { Fields<X>::type; }) {
      shapes.push_back(Fields<X>::type);
      description.flags.push_back(path.text() + " is a " + std::string(Fields<X>::type));
    }
    const auto member = [&](const auto& field) {
      if (!field.name.empty()) add_traits(x.*field.member, Path{&path, field.name}, description, shapes);
    };
    std::apply([&](const auto&... field) { (member(field), ...); }, Fields<X>::list);
  } else if constexpr (is_choice<X>) {
    visit_shape([&](const auto& held) { add_traits(held, path, description, shapes); }, x);
  } else if constexpr (is_a<X, std::optional>) {
    description.flags.push_back(path.text() + (x ? " is given" : " is not given"));
  } else if constexpr (is_a<X, std::vector>) {
    description.measures.emplace_back("the number of " + path.text(), static_cast<double>(x.size()));
  } else if constexpr (std::is_enum_v<X>) {
    description.flags.push_back(path.text() + " is " + std::string(name_of(x)));
  } else if constexpr (std::is_same_v<X, double>) {
    description.measures.emplace_back(path.text(), x);
  }
}

}  // namespace

Description description_of(const Observation& seen) {
  Description description;
  description.outputs = outputs_of(seen);
  std::vector<std::string_view> shapes;
  add_traits(seen.in, {}, description, shapes);
  if (shapes.size() == 2) {
    const std::string first(std::min(shapes[0], shapes[1])), second(std::max(shapes[0], shapes[1]));
    description.flags.insert(
        description.flags.end(),
        {"a " + first + " meets a " + second, "either shape is a " + first, "either shape is a " + second});
  }
  hooks_of(op_of(seen.in)).describe(seen, description);
  return description;
}

}  // namespace impulseref::judge
