#include "target.hpp"

#include <algorithm>

#include "records/numbers.hpp"

namespace impulseref::judge {

using reference::Ball;

namespace {

// The usual case, with one bound for the rounding of all the components' differences.
Score compare_plainly(const Quantity& quantity, const Output& got, const Target& target) {
  Magnitude off = 0, doubt = 0, size = 0;
  bool finite = true;
  for (std::size_t i = quantity.offset; i < quantity.offset + quantity.count; ++i) {
    const Ball& want = target.values[i];
    if (const Magnitude own = std::abs(want.mid); own > want.rad && own > size) size = own;
    finite = finite && std::isfinite(got.values[i]);
    if (const Magnitude miss = std::abs(got.values[i] - want.mid); miss > off) off = miss;
    if (want.rad > doubt) doubt = want.rad;
  }
  if (!finite) return {.off = infinity, .size = size};
  return {.off = off, .doubt = (doubt + off * Ball::rounding) * (1 + 16 * Ball::rounding), .size = size};
}

}  // namespace

Target target_from(const Known& known, const Layout& layout) {
  // The stored scale has about six digits.
  constexpr Magnitude slack = 1e-5L;
  Target target{{{}, known.natural, {}, {}}, {}};
  for (std::size_t q = 0; q < layout.quantities.size(); ++q) {
    target.scale_low.push_back(known.scale[q] * (1 - slack));
    target.scale_high.push_back(known.scale[q] * (1 + slack));
    for (std::size_t c = 0; c < layout.quantities[q].count; ++c) {
      const Magnitude x = records::to_long_double(known.want[layout.quantities[q].offset + c]);
      target.values.emplace_back(x, 2 * Ball::rounding * std::abs(x) + 1e-39L * known.natural[q]);
    }
  }
  return target;
}

Target target_from(reference::Answer answer, const Layout& layout) {
  Target target{{{}, std::move(answer.natural), answer.scale, answer.scale}, std::move(answer.values)};
  target.is_final = !answer.scale.empty();
  for (const Real& x : target.exact) target.values.emplace_back(x);
  for (std::size_t q = 0; !target.is_final && q < layout.quantities.size(); ++q) {
    const Quantity& quantity = layout.quantities[layout.scaled_as(q)];
    Magnitude size = 0;
    for (std::size_t c = 0; c < quantity.count; ++c)
      size = std::max(size, target.values[quantity.offset + c].least());
    target.scale_low.push_back(size);
    target.scale_high.push_back(infinity);
  }
  return target;
}

std::vector<Magnitude> middles_of(const std::vector<Ball>& values) {
  std::vector<Magnitude> middles;
  middles.reserve(values.size());
  for (const Ball& x : values) middles.push_back(x.mid);
  return middles;
}

// The floor of the scale is epsilon N, so an answer is needed to twice the engine's digits.
reference::Request request_for(const Rule& rule, bool scale) {
  return {std::max(40, rule.bits * 61 / 100), scale};
}

Score compare(const Quantity& quantity, const Output& got, const Target& target) {
  if (target.exact.empty() && got.exact.empty()) return compare_plainly(quantity, got, target);
  Score score;
  for (std::size_t i = quantity.offset; i < quantity.offset + quantity.count; ++i) {
    const Ball& want = target.values[i];
    if (std::abs(want.mid) > want.rad) score.size = std::max(score.size, std::abs(want.mid));
    if (!std::isfinite(got.values[i])) {
      score.off = infinity;
      continue;
    }
    Ball difference;
    bool agree = false;
    if (!target.exact.empty()) {
      // From the middle, which is exact. Subtracting the enclosure would round to fewer bits than an engine
      // may have.
      const Real miss = (got.exact.empty() ? Real(got.values[i]) : got.exact[i]) - target.exact[i].middle();
      difference = Ball(miss) + Ball(0, target.exact[i].radius());
      // An enclosure around 0 and an output of 0 agree as far as anything can tell.
      agree = target.is_final && abs(miss) <= target.exact[i].exact_radius();
    } else {
      difference = Ball(got.exact[i]) - want;
    }
    score.off = std::max(score.off, agree ? 0 : std::abs(difference.mid));
    score.doubt = std::max(score.doubt, difference.rad);
  }
  return score;
}

}  // namespace impulseref::judge
