// Runs a derivation with more and more bits until the digits asked for are settled.
#include <algorithm>
#include <optional>
#include <span>

#include "cheapest.hpp"
#include "effort.hpp"
#include "impulseref/reference/neighbours.hpp"
#include "nearby.hpp"
#include "sensitivity.hpp"
#include "sizes.hpp"

namespace impulseref::reference {
namespace {

// Digits beyond those asked for, so that the last printed one is the correctly rounded one.
constexpr int guard_digits = 12;

// A kink's sides are sampled this near (as a power of two).
constexpr long kink_step = -100;

Magnitude largest_of(const std::vector<Real>& values, const Quantity& quantity) {
  Magnitude most = 0;
  for (std::size_t c = 0; c < quantity.count; ++c) {
    const Real& value = values[quantity.offset + c];
    if (const Magnitude size = std::abs(approx(value)); size > value.radius()) most = std::max(most, size);
  }
  return most;
}

// Each number has its own digits, or is 0 to that many digits of its quantity. Sizes are logarithms here,
// since 1,000 digits are beyond the range of a narrow Magnitude.
bool is_settled(const Evaluation<Real>& found, const Layout& layout, int digits) {
  const double last_place = -(digits + guard_digits) * std::log2(10.0);
  for (std::size_t q = 0; q < layout.quantities.size(); ++q) {
    const auto values =
        std::span(found.values).subspan(layout.quantities[q].offset, layout.quantities[q].count);
    std::optional<double> largest;
    for (const Real& value : values) {
      if (!may_be_zero(value)) largest = std::max(largest, std::optional(log2_size(value)));
    }
    const Magnitude natural = std::min(found.natural[q], std::numeric_limits<Magnitude>::max());
    const double whole = largest ? *largest : static_cast<double>(std::log2(natural));
    for (const Real& value : values) {
      if (value.is_exact()) continue;
      const double size = may_be_zero(value) ? whole : log2_size(value);
      if (!(log2_size(value.exact_radius()) <= last_place + size)) return false;
    }
  }
  return true;
}

// An enclosure of the answers under every supposition.
Evaluation<Real> evaluate_every_way(const Problem<Real>& in, Effort effort) {
  Suppositions suppositions;
  effort.suppositions = &suppositions;
  const ScopedEffort scope(effort);
  Evaluation<Real> all = evaluate(in);
  while (suppositions.advance()) {
    const Evaluation<Real> other = evaluate(in);
    for (std::size_t i = 0; i < all.values.size(); ++i) all.values[i] = hull(all.values[i], other.values[i]);
    all.branches.tie = true;
  }
  return all;
}

long bits_for(int digits) { return 64 + std::lround(3.33 * (digits + guard_digits)); }

// Rationals grow with every pivot. With many contacts, enclosures can take the same pivots far more cheaply,
// though each pivot costs them some bits.
std::optional<Effort> enclosing_effort(const Problem<Real>& in, long bits) {
  const auto contacts = static_cast<long>(contacts_in(in));
  return contacts > 8 ? std::optional(Effort{bits + 256 + 8 * contacts, 12}) : std::nullopt;
}

std::vector<Effort> efforts_for(const Problem<Real>& in, int digits) {
  std::vector<Effort> efforts;
  if (std::optional<Effort> cheap = enclosing_effort(in, bits_for(digits))) {
    cheap->answer_bits = bits_for(digits);
    efforts.push_back(*cheap);
  }
  for (const long rung : ladder_from(bits_for(digits)))
    efforts.push_back({.bits = rung, .answer_bits = rung + 128});
  return efforts;
}

// Where a sign is still open after hundreds of spare bits, the derivatives are those of a tie.
Effort presuming_effort(const Problem<Real>& in, long bits) {
  Effort effort = enclosing_effort(in, bits).value_or(Effort{bits - 2 * kink_step});
  effort.presume_zero = true;
  return effort;
}

struct Traces {
  std::vector<Real> values;
  Sensitivity sensitivity;
};

Traces trace(const Problem<Real>& in, const std::vector<Magnitude>& sizes, const Effort& effort) {
  const ScopedEffort scope(effort);
  Tape<Real> tape;
  const Recording recording(tape);
  const std::vector<Traced<Real>> traced = evaluate(as_leaves<Real>(in, sizes)).values;
  Traces traces{{}, sensitivity_of(tape, traced, layout_of(in))};
  for (const Traced<Real>& value : traced) traces.values.push_back(value.value);
  return traces;
}

// Whether a neighbour's answer joins this one, and does not lie across a jump or on a cliff. What has no
// scale of its own, as a contact's points have not, may jump freely.
bool is_continuous(const Traces& near, const Evaluation<Real>& found, const Layout& layout) {
  const Magnitude steep = std::ldexp(1.0L, -kink_step * 2 / 3);
  for (std::size_t q = 0; q < layout.quantities.size(); ++q) {
    const Quantity& quantity = layout.quantities[q];
    if (layout.scaled_as(q) != q) continue;
    const Magnitude size = std::max(found.natural[q], largest_of(found.values, quantity));
    if (!(near.sensitivity.total(q) <= steep * size)) return false;
    for (std::size_t i = quantity.offset; i < quantity.offset + quantity.count; ++i) {
      if (!(std::abs(approx(near.values[i] - found.values[i])) <= std::ldexp(steep * size, kink_step)))
        return false;
    }
  }
  return true;
}

// The traces at a neighbour, unless it has no answer.
std::optional<Traces> trace_near(const Problem<Real>& near, const std::vector<Magnitude>& sizes,
                                 const Effort& effort) {
  try {
    return trace(near, sizes, effort);
  } catch (const Undecided&) {
    return std::nullopt;
  } catch (const Refusal&) {
    return std::nullopt;
  }
}

std::vector<Magnitude> scales_of(const Problem<Real>& in, const Evaluation<Real>& found, long bits) {
  const Effort effort = presuming_effort(in, bits);
  const Layout& layout = layout_of(in);
  const std::vector<Magnitude> sizes = sizes_of(in);
  Sensitivity sensitivity = trace(in, sizes, effort).sensitivity;
  for (int index = 0; found.branches.tie && index < kink_samples; ++index) {
    const std::optional<Traces> near = trace_near(neighbour(in, sizes, kink_step, index), sizes, effort);
    if (near && is_continuous(*near, found, layout)) sensitivity.widen(near->sensitivity);
  }
  std::vector<Magnitude> scales;
  for (std::size_t q = 0; q < layout.quantities.size(); ++q) {
    const Quantity& quantity = layout.quantities[layout.scaled_as(q)];
    Magnitude moved = sensitivity.total(q);
    // What is left of a derivative that vanishes: the neighbours' own offset, or the sweep's rounding.
    if (moved < std::ldexp(found.natural[q], found.branches.tie ? kink_step + 16 : -150)) moved = 0;
    // A Magnitude with more than 64 bits would keep that offset in any other too, and print otherwise.
    if (found.branches.tie && std::isfinite(moved)) moved = approx(Real(moved).middle(64));
    scales.push_back(std::max(largest_of(found.values, quantity) + moved, found.least_scale[q]));
  }
  return scales;
}

std::vector<Magnitude> own_scales(const Evaluation<Real>& found, const Layout& layout) {
  std::vector<Magnitude> scales;
  for (std::size_t q = 0; q < layout.quantities.size(); ++q) {
    const Magnitude own = largest_of(found.values, layout.quantities[q]);
    scales.push_back(std::max(own + found.own_sensitivity(q), found.least_scale[q]));
  }
  return scales;
}

Answer answer_from(const Problem<Real>& in, Evaluation<Real> found, bool with_scale, long bits) {
  std::vector<Magnitude> scale = !found.has_derivatives  ? found.least_scale
                                 : !with_scale           ? std::vector<Magnitude>()
                                 : found.own_sensitivity ? own_scales(found, layout_of(in))
                                                         : scales_of(in, found, bits);
  return {std::move(found.values), std::move(found.natural), std::move(scale), found.regime,
          found.branches.hash,     std::move(found.absent)};
}

// A settled enclosure whose ends print differently holds a tie. That goes to the even digit, as an exact one
// does, so that the digits do not depend on how the answer was reached.
std::string decimal_of(const Real& value, int digits) {
  if (value.is_exact()) return value.decimal(digits);
  if (may_be_zero(value)) return "0";
  const Real low = value.middle() - value.exact_radius(), high = value.middle() + value.exact_radius();
  const std::string below = low.decimal(digits), above = high.decimal(digits);
  return below == above ? below : ((*Real::parse(below) + *Real::parse(above)) / 2).decimal(digits);
}

}  // namespace

Answer certify(const Problem<Real>& in, const Request& request) {
  const std::vector<Effort> efforts = efforts_for(in, std::max(request.digits, request.scale ? 40 : 1));
  for (const Effort& effort : efforts) {
    try {
      const ScopedEffort scope(effort);
      // The last two rungs are exact where they can be, and fine enough that an open sign is likely a zero.
      const bool suppose = &effort >= &efforts[efforts.size() - 2];
      Evaluation<Real> found = suppose ? evaluate_every_way(in, effort) : evaluate(in);
      if (!is_settled(found, layout_of(in), request.digits)) continue;
      return answer_from(in, std::move(found), request.scale, effort.bits);
    } catch (const Unclosed&) {
      throw;
    } catch (const Undecided&) {
      continue;
    }
  }
  throw Undecided();
}

Answer estimate(const Problem<Real>& in, const Request& request) {
  Effort effort = presuming_effort(in, bits_for(request.digits));
  effort.answer_bits = 2L * request.digits;
  const ScopedEffort scope(effort);
  return answer_from(in, evaluate(in), request.scale, bits_for(request.digits));
}

Answer certify(const Input& in, const Request& request) { return certify(convert<Real>(in), request); }

std::size_t count_solutions(const Input& in) {
  return cheapest([&]<class R>(const R&) { return evaluate(convert<R>(in)).solutions; });
}

std::vector<std::string> decimals(const Answer& answer, int digits) {
  std::vector<std::string> texts;
  texts.reserve(answer.values.size());
  for (const Real& value : answer.values) texts.push_back(decimal_of(value, digits));
  for (const std::size_t i : answer.absent) texts[i].clear();
  return texts;
}

}  // namespace impulseref::reference
