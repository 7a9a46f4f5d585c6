#include "impulseref/reference/enclosure.hpp"

#include <limits>

#include "derivatives.hpp"
#include "effort.hpp"
#include "impulseref/reference/reference.hpp"
#include "sizes.hpp"

namespace impulseref::reference {

struct CheapAnswer::Numbers : Evaluation<Quick> {
  const Layout& layout;

  explicit Numbers(const Input& in) : Evaluation(evaluate(convert<Quick>(in))), layout(layout_of(in)) {}

  std::span<const Quick> of(std::size_t quantity) const {
    return std::span(values).subspan(layout.quantities[quantity].offset, layout.quantities[quantity].count);
  }

  // The part of a scale that takes no derivative.
  double least_size(std::size_t quantity) const {
    if (!has_derivatives) return 0;
    double size = 0;
    for (const Quick& value : of(layout.scaled_as(quantity)))
      size = std::max(size, std::abs(value.leading()) - value.spread());
    return size * (1 - 0x1p-52);
  }
};

CheapAnswer::CheapAnswer(const Input& in) {
  try {
    numbers_ = std::make_unique<Numbers>(in);
    const auto is_finite = [](const Quick& x) { return std::isfinite(x.leading() + x.spread()); };
    // Some sizes are worked out in doubles too.
    const auto is_in_range = [](Magnitude size) {
      return size == 0 || (size > 0x1p-900L && size < 0x1p1020L);
    };
    if (!std::ranges::all_of(numbers_->values, is_finite) ||
        !std::ranges::all_of(numbers_->natural, is_in_range))
      numbers_.reset();
  } catch (const Unclosed&) {
    throw;
  } catch (const Undecided&) {
    numbers_.reset();
  }
}

CheapAnswer::CheapAnswer(CheapAnswer&&) noexcept = default;
CheapAnswer::~CheapAnswer() = default;

CheapAnswer::Comparison CheapAnswer::compare(std::size_t quantity, std::span<const double> got) const {
  const Numbers& found = *numbers_;
  Comparison c{0, 0, 0, static_cast<double>(found.natural[quantity]),
               std::max(static_cast<double>(found.least_scale[quantity]), found.least_size(quantity))};
  double sum = c.natural + c.least_scale;
  std::size_t at = found.layout.quantities[quantity].offset;
  for (const Quick& want : found.of(quantity)) {
    const double off = std::abs(got[at++] - want.leading() - want.trailing());
    const auto radius = static_cast<double>(want.radius());
    c.off = std::max(c.off, off);
    c.doubt = std::max(c.doubt, radius + 0x1p-51 * (off + std::abs(want.trailing())));
    c.size = std::max(c.size, std::abs(want.leading()) > radius ? std::abs(want.leading()) : 0);
    sum += off;
  }
  if (!std::isfinite(sum)) c.off = std::numeric_limits<double>::quiet_NaN();
  return c;
}

std::vector<Magnitude> CheapAnswer::middles() const {
  std::vector<Magnitude> all(numbers_->values.size());
  std::ranges::transform(numbers_->values, all.begin(),
                         [](const Quick& x) { return std::abs(x.leading()) > x.spread() ? approx(x) : 0; });
  return all;
}

Enclosure CheapAnswer::enclosure() const {
  const Numbers& found = *numbers_;
  Enclosure out{{}, found.natural, found.least_scale, {}};
  out.values.reserve(found.values.size());
  for (const Quick& value : found.values) out.values.push_back(value.ball());
  for (std::size_t q = 0; q < out.scale_low.size(); ++q)
    out.scale_low[q] = std::max<Magnitude>(out.scale_low[q], found.least_size(q));
  out.scale_high = out.scale_low;
  if (found.has_derivatives) std::ranges::fill(out.scale_high, std::numeric_limits<Magnitude>::infinity());
  if (found.own_sensitivity) out.derivatives = std::make_shared<Derivatives>(found.own_sensitivity);
  return out;
}

std::vector<Magnitude> input_sizes(const Input& in) { return sizes_of(in); }

std::optional<Enclosure> enclose(const Input& in, bool scale) {
  const CheapAnswer answer(in);
  if (!answer.is_found()) return std::nullopt;
  Enclosure out = answer.enclosure();
  for (std::size_t q = 0; scale && q < out.natural.size(); ++q) narrow_scale(in, out, q, true);
  return out;
}

bool narrow_scale(const Input& in, Enclosure& enclosure, std::size_t quantity, bool across_kinks) {
  Magnitude &low = enclosure.scale_low[quantity], &high = enclosure.scale_high[quantity];
  if (std::isfinite(high)) return false;
  if (!enclosure.derivatives) enclosure.derivatives = std::make_shared<Derivatives>();
  const Layout& layout = layout_of(in);
  const std::size_t owner = layout.scaled_as(quantity);
  const Bounds moved = enclosure.derivatives->of(in, owner, across_kinks);
  Magnitude least = 0, most = 0;
  for (std::size_t c = 0; c < layout.quantities[owner].count; ++c) {
    const Ball& value = enclosure.values[layout.quantities[owner].offset + c];
    least = std::max(least, value.least());
    most = std::max(most, value.most());
  }
  const Magnitude before = low;
  low = std::max(low, least + moved.low);
  high = std::max(low, most + moved.high);
  return low > before || std::isfinite(high);
}

std::optional<Enclosure> enclose_roughly(const Input& in) {
  const ScopedEffort scope({.rough = true});
  return enclose(in, true);
}

}  // namespace impulseref::reference
