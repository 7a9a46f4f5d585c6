#include "impulseref/reference/enclosure.hpp"

#include <limits>

#include "effort.hpp"
#include "impulseref/reference/reference.hpp"
#include "sensitivity.hpp"
#include "sizes.hpp"

namespace impulseref::reference {
namespace {

template <class R>
Enclosure enclosure_of(const Evaluation<R>& found, const Layout& layout, const Sensitivity* sensitivity) {
  constexpr Magnitude unbounded = std::numeric_limits<Magnitude>::infinity();
  Enclosure out{{}, found.natural, {}, {}};
  out.values.reserve(found.values.size());
  for (const R& value : found.values) out.values.push_back(untraced(value));
  for (std::size_t q = 0; q < layout.quantities.size(); ++q) {
    const Quantity& quantity = layout.quantities[layout.scaled_as(q)];
    Bounds scale;
    for (std::size_t c = 0; c < quantity.count; ++c) {
      const Ball& value = out.values[quantity.offset + c];
      scale = {std::max(scale.low, value.least()), std::max(scale.high, value.most())};
    }
    const Bounds moved = sensitivity != nullptr ? sensitivity->total(q) : Bounds{0, unbounded};
    out.scale_low.push_back(std::max(scale.low + moved.low, found.least_scale[q]));
    // At a kink the other side's derivative may be larger.
    out.scale_high.push_back(found.branches.tie ? unbounded
                                                : std::max(scale.high + moved.high, found.least_scale[q]));
  }
  return out;
}

Enclosure enclose_or_throw(const Input& in, bool scale) {
  const Problem<Ball> balls = convert<Ball>(in);
  if (!scale) return enclosure_of(evaluate(balls), layout_of(in), nullptr);
  Recording<Ball> recording;
  const Evaluation<Traced<Ball>> found = evaluate(recording.inputs(balls, sizes_of(in)));
  const Sensitivity sensitivity = sensitivity_of(recording.tape(), found.values, layout_of(in));
  return enclosure_of(found, layout_of(in), &sensitivity);
}

}  // namespace

std::vector<Magnitude> input_sizes(const Input& in) { return sizes_of(in); }

std::optional<Enclosure> enclose(const Input& in, bool scale) {
  try {
    Enclosure out = enclose_or_throw(in, scale);
    const auto finite = [](const Ball& x) { return std::isfinite(x.most()); };
    if (std::all_of(out.values.begin(), out.values.end(), finite)) return out;
    return std::nullopt;
  } catch (const Unclosed&) {
    throw;
  } catch (const Undecided&) {
    return std::nullopt;
  }
}

}  // namespace impulseref::reference
