#include "derivatives.hpp"

#include <limits>

#include "evaluation.hpp"
#include "impulseref/reference/reference.hpp"
#include "nearby.hpp"

namespace impulseref::reference {
namespace {

// A kink's sides are sampled as certify() does, but from as far as the cheap tier's bits need. That is still
// far nearer than a double's rounding.
constexpr Magnitude quick_kink_step = 0x1p-72L, steepest = 0x1p48L;

constexpr double no_bound = std::numeric_limits<double>::infinity();

}  // namespace

template <class In>
Derivatives::Trace::Trace(const In& in, const std::vector<Magnitude>& sizes) {
  const Recording recording(tape);
  Evaluation<Traced<Quick>> found = evaluate(as_leaves<Quick>(in, sizes));
  values = std::move(found.values);
  natural = std::move(found.natural);
  tie = found.branches.tie;
}

std::vector<QuickTerms> Derivatives::Trace::terms_of(const Layout& layout,
                                                     std::span<const std::size_t> quantities) const {
  std::vector<Components> components;
  components.reserve(quantities.size());
  for (const std::size_t q : quantities)
    components.push_back(std::span(values).subspan(layout.quantities[q].offset, layout.quantities[q].count));
  return reference::terms_of(tape, components);
}

// The quantities that follow go with it, as far as they fit in so many sweeps.
void Derivatives::sweep_from(std::size_t quantity, const Layout& layout, std::size_t sweeps) {
  const Trace& trace = trace_.value();
  const auto fits = [&](const Quantity& next) {
    return !trace.tape.is_long() &&
           next.offset + next.count <= layout.quantities[quantity].offset + sweeps * lanes;
  };
  std::vector<std::size_t> together{quantity};
  for (std::size_t q = quantity + 1; q < sums_.size() && !sums_[q] && fits(layout.quantities[q]); ++q)
    together.push_back(q);
  const std::vector<QuickTerms> terms = trace.terms_of(layout, together);
  for (std::size_t k = 0; k < together.size(); ++k) sums_[together[k]] = terms[k].total();
}

void Derivatives::sample_kink(const Input& in, const Layout& layout) {
  const Trace& here = trace_.value();
  std::vector<std::size_t> scaled;  // the quantities that have a scale of their own
  for (std::size_t q = 0; q < layout.quantities.size(); ++q) {
    if (layout.scaled_as(q) == q) scaled.push_back(q);
  }
  std::vector<QuickTerms> widest = here.terms_of(layout, scaled);
  // A neighbour counts if its answer joins this one, and does not lie across a jump or on a cliff.
  const auto add = [&](const Trace& near) {
    std::vector<QuickTerms> terms;
    for (std::size_t k = 0; k < scaled.size(); ++k) {
      const Quantity& quantity = layout.quantities[scaled[k]];
      Magnitude size = here.natural[scaled[k]], jump = 0;
      for (std::size_t i = quantity.offset; i < quantity.offset + quantity.count; ++i) {
        size = std::max(size, largest(here.values[i]));
        jump = std::max(jump, largest(near.values[i].value - here.values[i].value));
      }
      const Magnitude steep = steepest * size;
      if (!(jump <= quick_kink_step * steep)) return;
      if (terms.empty()) terms = near.terms_of(layout, scaled);
      // Between this and the certified tier's cliff, only that one can tell.
      if (!(terms[k].total().high <= steep)) throw Undecided();
    }
    for (std::size_t k = 0; k < scaled.size(); ++k) widest[k].widen(terms[k]);
  };
  for (int index = 0; index < kink_samples; ++index) {
    try {
      add(Trace(quick_neighbour(in, sizes_, std::ilogb(quick_kink_step), index), sizes_));
    } catch (const Refusal&) {
      continue;
    }
  }
  for (std::size_t k = 0; k < scaled.size(); ++k) sums_[scaled[k]] = widest[k].total();
  kink_is_sampled_ = true;
}

Bounds Derivatives::of(const Input& in, std::size_t quantity, bool across_kinks) {
  const Layout& layout = layout_of(in);
  sums_.resize(layout.quantities.size());
  std::optional<Bounds>& sum = sums_[quantity];
  try {
    if (own_ && !gave_up_) {
      if (!sum) sum.emplace().high = static_cast<double>(own_(quantity));
      return {std::isfinite(sum->high) ? sum->high : 0, sum->high};
    }
    if (!gave_up_) {
      if (!trace_) trace_.emplace(in, sizes_ = input_sizes(in));
      if (trace_->tie && across_kinks && !kink_is_sampled_) sample_kink(in, layout);
      // Whoever looks across kinks wants the whole of every scale, and vectors in space fill three sweeps.
      if (!sum) sweep_from(quantity, layout, across_kinks && layout.quantities[quantity].count == 3 ? 3 : 1);
      if (!trace_->tie || kink_is_sampled_) return sum.value();
    }
  } catch (const Undecided&) {
    gave_up_ = true;
  }
  return {sum ? sum->low : 0, no_bound};
}

}  // namespace impulseref::reference
