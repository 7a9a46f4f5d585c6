#include "impulseref/reference/enclosure.hpp"

#include <limits>

#include "derivatives.hpp"
#include "effort.hpp"
#include "impulseref/reference/reference.hpp"
#include "sizes.hpp"

namespace impulseref::reference {
namespace {

Enclosure enclosure_of(Evaluation<Quick> found, const Layout& layout) {
  Enclosure out{{}, std::move(found.natural), std::move(found.least_scale), {}};
  out.values.reserve(found.values.size());
  for (const Quick& value : found.values) {
    if (!std::isfinite(value.leading() + value.spread())) throw Undecided();
    out.values.push_back(value.ball());
  }
  for (std::size_t q = 0; q < layout.quantities.size(); ++q) {
    const Quantity& quantity = layout.quantities[layout.scaled_as(q)];
    double size = 0;
    for (const Quick& value : std::span(found.values).subspan(quantity.offset, quantity.count))
      size = std::max(size, std::abs(value.leading()) - value.spread());
    if (found.has_derivatives) out.scale_low[q] = std::max<Magnitude>(out.scale_low[q], size * (1 - 0x1p-52));
  }
  out.scale_high = out.scale_low;
  if (found.has_derivatives) std::ranges::fill(out.scale_high, std::numeric_limits<Magnitude>::infinity());
  if (found.own_sensitivity)
    out.derivatives = std::make_shared<Derivatives>(std::move(found.own_sensitivity));
  return out;
}

}  // namespace

std::vector<Magnitude> input_sizes(const Input& in) { return sizes_of(in); }

std::optional<Enclosure> enclose(const Input& in, bool scale) {
  try {
    Enclosure out = enclosure_of(evaluate(convert<Quick>(in)), layout_of(in));
    for (std::size_t q = 0; scale && q < out.natural.size(); ++q) narrow_scale(in, out, q, true);
    return out;
  } catch (const Unclosed&) {
    throw;
  } catch (const Undecided&) {
    return std::nullopt;
  }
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
