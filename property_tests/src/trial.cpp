#include "trial.hpp"

#include <algorithm>
#include <limits>

#include "impulseref/judge/unit_normal.hpp"
#include "impulseref/reference/reference.hpp"

namespace impulseref::properties {
namespace {

// An exact subject is judged as though it had this many bits, which no real mistake would survive.
constexpr int bits_for_exact = 512;

std::vector<std::uint8_t> given_by(const Subject& subject, const Layout& layout, const Numbers& numbers) {
  const auto is_omitted = [&](const Quantity& q) {
    return std::find(subject.omits.begin(), subject.omits.end(), q.name) != subject.omits.end();
  };
  // Inertia per mass stands in for an inertia that is omitted, and is redundant beside one that is not.
  const bool omits_inertia =
      std::any_of(layout.quantities.begin(), layout.quantities.end(),
                  [&](const Quantity& q) { return q.kind == Kind::inertia && is_omitted(q); });
  std::vector<std::uint8_t> given = numbers.present;
  given.resize(layout.quantities.size(), 1);
  for (std::size_t q = 0; q < given.size(); ++q) {
    if (layout.quantities[q].derived) given[q] = omits_inertia ? 1 : 0;
    if (is_omitted(layout.quantities[q])) given[q] = 0;
  }
  return given;
}

Numbers ask(const Subject& subject, const Exact& in) {
  Numbers numbers;
  try {
    numbers = subject.solve(in);
  } catch (const std::exception& error) {
    throw Violation{std::string("it threw: ") + error.what()};
  }
  // A hand-written subject may leave a contact's `hit` off the end.
  const Quantity& last = layout_of(in).quantities.back();
  if (last.derived && last.kind == Kind::flag && numbers.size() == last.offset) numbers.emplace_back(0);
  if (numbers.size() != layout_of(in).numbers)
    throw Violation{"its result has the wrong number of bodies or samples"};
  return numbers;
}

[[noreturn]] void violate(std::string_view what, const Bounded& got, std::string_view relation,
                          const Bounded& want) {
  const Bounded off = abs(got - want);
  const std::string allowed = std::isfinite(off.slack) ? Real(off.slack).decimal(2) : "any";
  throw Violation{std::string(what) + " is " + got.value.decimal(9) + " but should be " +
                  std::string(relation) + want.value.decimal(9) + " (off by " + off.value.decimal(2) +
                  "; the verdict rule allows " + allowed + ")"};
}

}  // namespace

Exact to_exact(const Input& in) { return convert<Real>(in); }

Input to_input(const Exact& in) {
  return convert<double>(in, [](const Real& x) { return x.to_double(); });
}

bool is_planar(const Exact& in) { return dimension_of(op_of(in)) == 2; }

bool has_operation(const Subject& subject, Op op) {
  return edition_of(op) <= subject.edition && std::count(subject.ops.begin(), subject.ops.end(), op) > 0;
}

judge::Rule rule_for(const Subject& subject) {
  return {subject.bits == 0 ? bits_for_exact : subject.bits, subject.tolerance};
}

judge::Output output_of(const Subject& subject, const Input& in) {
  const Numbers numbers = ask(subject, to_exact(in));
  judge::Output out;
  out.given = given_by(subject, layout_of(in), numbers);
  for (const std::optional<Real>& x : numbers) {
    out.values.push_back(x ? x->to_double() : std::numeric_limits<double>::quiet_NaN());
    if (rule_for(subject).bits > 53) out.exact.push_back(x.value_or(Real()));
  }
  if (std::any_of(numbers.begin(), numbers.end(), [](const auto& x) { return !x; })) out.exact.clear();
  return out;
}

std::span<const Bounded> Result::numbers(std::string_view name) const {
  const Quantity& quantity = (*layout)[name];
  require(has(name));
  return std::span(values).subspan(quantity.offset, quantity.count);
}

bool Result::has(std::string_view name) const { return given[layout->index_of(name)] != 0; }

bool Trial::can_solve(const Exact& in) const {
  return has_operation(subject_, op_of(in)) && subject_.supports(in);
}

Result Trial::solve(const Exact& in) {
  const Exact held = convert<Real>(in, [&](const Real& x) { return x.middle(subject_.bits); });
  require(can_solve(held));
  reference::validate(to_input(held));
  asked_.push_back(held);
  const Numbers numbers = ask(subject_, held);
  Result result{&layout_of(held), {}, given_by(subject_, layout_of(held), numbers)};
  for (std::size_t q = 0; q < result.given.size(); ++q) {
    const Quantity& quantity = result.layout->quantities[q];
    for (std::size_t i = quantity.offset; i < quantity.offset + quantity.count; ++i) {
      if (!numbers[i] && result.given[q] != 0) throw Violation{quantity.name + " is not finite"};
      result.values.emplace_back(numbers[i].value_or(Real()));
    }
  }
  if (scales_ == Scales::certified) undo_unit_normal(result, held);
  add_slack(result, held);
  return result;
}

// A subject may take a nearly unit normal for unit. The laws then hold for its result less what that changes.
void Trial::undo_unit_normal(Result& result, const Exact& in) const {
  std::vector<Real> values;
  values.reserve(result.values.size());
  for (const Bounded& x : result.values) values.push_back(x.value);
  const std::vector<Real> shift =
      judge::UnitNormals(in, rule_for(subject_).bits).shift_in(values, result.given);
  for (std::size_t i = 0; i < shift.size(); ++i) result.values[i].value -= shift[i];
}

void Trial::add_slack(Result& result, const Exact& in) const {
  const bool certified = scales_ == Scales::certified;
  const bool by_rounding = judge::is_judged_by_rounding(op_of(in));
  const reference::Answer answer =
      certified ? reference::certify(in, {.digits = by_rounding ? 40 : 4, .scale = by_rounding})
                : reference::Answer{};
  const Magnitude epsilon = subject_.bits == 0 ? 0 : std::ldexp(1.0L, -subject_.bits);
  for (std::size_t q = 0; q < result.given.size(); ++q) {
    const Quantity& quantity = result.layout->quantities[q];
    const auto first = result.values.begin() + static_cast<std::ptrdiff_t>(quantity.offset);
    const auto last = first + static_cast<std::ptrdiff_t>(quantity.count);
    const Magnitude natural = certified ? answer.natural[q] : 0;
    Magnitude scale = certified ? std::max(answer.scale[q], epsilon * natural) : 0;
    if (!certified) std::for_each(first, last, [&](const Bounded& x) { scale = std::max(scale, x.size()); });
    // One unit more than the rule allows, for the rounding of an input that a law has changed.
    Magnitude slack = std::max((judge::allowed_error + 1) * epsilon * scale, subject_.tolerance * natural);
    if (certified && !by_rounding)
      slack = subject_.tolerance > 0 ? subject_.tolerance * natural : answer.scale[q];
    std::for_each(first, last, [&](Bounded& x) { x.slack = slack; });
  }
}

void expect_equal(std::string_view what, const Bounded& got, const Bounded& want) {
  if (abs(got - want).least() > 0) violate(what, got, "", want);
}

void expect_equal(std::string_view what, const Vector& got, const Vector& want) {
  for (std::size_t i = 0; i < 3; ++i)
    expect_equal(std::string(what) + " (" + "xyz"[i] + ")", got[i], want[i]);
}

void expect_equal(std::string_view what, const Tensor& got, const Tensor& want) {
  for (std::size_t i = 0; i < 3; ++i)
    expect_equal(std::string(what) + " (" + "xyz"[i] + ")", got[i], want[i]);
}

void expect_at_most(std::string_view what, const Bounded& got, const Bounded& most) {
  if ((got - most).least() > 0) violate(what, got, "at most ", most);
}

void expect_at_least(std::string_view what, const Bounded& got, const Bounded& least) {
  if ((got - least).most() < 0) violate(what, got, "at least ", least);
}

bool is_unique(const Quantity& quantity) {
  return quantity.kind != Kind::normal && quantity.kind != Kind::point;
}

void expect_same(const Result& got, const Result& want) {
  for (std::size_t q = 0; q < got.given.size(); ++q) {
    const Quantity& quantity = got.layout->quantities[q];
    if (got.given[q] == 0 || want.given[q] == 0 || !is_unique(quantity)) continue;
    for (std::size_t i = 0; i < quantity.count; ++i) {
      const std::string name = quantity.count == 1 ? quantity.name : quantity.name + "." + std::to_string(i);
      expect_equal(name, got.values[quantity.offset + i], want.values[quantity.offset + i]);
    }
  }
}

}  // namespace impulseref::properties
