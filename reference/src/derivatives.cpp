#include "derivatives.hpp"

#include <limits>

#include "evaluation.hpp"
#include "impulseref/reference/reference.hpp"
#include "nearby.hpp"

namespace impulseref::reference {
namespace {

// A kink's sides are sampled as certify() does, but from as far as the cheap tier's bits need. That is still
// far nearer than a double's rounding.
constexpr int quick_kink_step = -72;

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

QuickTerms Derivatives::Trace::terms_of(const Quantity& quantity) const {
  return reference::terms_of(tape, std::span(values).subspan(quantity.offset, quantity.count));
}

void Derivatives::sample_kink(const Input& in, const Layout& layout) {
  const Trace& here = trace_.value();
  std::vector<std::size_t> scaled;  // the quantities that have a scale of their own
  std::vector<QuickTerms> widest;
  for (std::size_t q = 0; q < layout.quantities.size(); ++q) {
    if (layout.scaled_as(q) != q) continue;
    scaled.push_back(q);
    widest.push_back(here.terms_of(layout.quantities[q]));
  }
  // A neighbour counts if its answer joins this one, and does not lie across a jump or on a cliff.
  const auto add = [&](const Trace& near) {
    std::vector<QuickTerms> terms;
    for (const std::size_t q : scaled) {
      const Quantity& quantity = layout.quantities[q];
      Magnitude size = here.natural[q], jump = 0;
      for (std::size_t i = quantity.offset; i < quantity.offset + quantity.count; ++i) {
        size = std::max(size, largest(here.values[i]));
        jump = std::max(jump, largest(near.values[i].value - here.values[i].value));
      }
      const Magnitude steep = std::ldexp(size, -quick_kink_step * 2 / 3);
      if (!(jump <= std::ldexp(steep, quick_kink_step))) return;
      // Between this and the certified tier's cliff, only that one can tell.
      if (!(terms.emplace_back(near.terms_of(quantity)).total().high <= steep)) throw Undecided();
    }
    for (std::size_t k = 0; k < scaled.size(); ++k) widest[k].widen(terms[k]);
  };
  for (int index = 0; index < kink_samples; ++index) {
    try {
      add(Trace(quick_neighbour(in, sizes_, quick_kink_step, index), sizes_));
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
      if (!sum) sum = trace_->terms_of(layout.quantities[quantity]).total();
      if (!trace_->tie || kink_is_sampled_) return *sum;
    }
  } catch (const Undecided&) {
    gave_up_ = true;
  }
  return {sum ? sum->low : 0, no_bound};
}

}  // namespace impulseref::reference
