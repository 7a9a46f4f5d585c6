#include "quick_sweep.hpp"

#include <algorithm>
#include <limits>

namespace impulseref::reference {
namespace {

// The radii themselves are rounded to nearest, by less than this over any tape that fits in memory.
constexpr double radius_margin = 1 + 0x1p-20;

void add_product(Slope& sum, const Slope& weight, const Slope& slope) {
  const double term = weight.mid * slope.mid;
  sum.mid += term;
  sum.rad += weight.rad * (std::abs(slope.mid) + slope.rad) + std::abs(weight.mid) * slope.rad +
             (0x1p-53 * (std::abs(term) + std::abs(sum.mid)) + 0x1p-900);
}

Bounds larger(const Bounds& a, const Bounds& b) { return {std::max(a.low, b.low), std::max(a.high, b.high)}; }

Bounds sum(const std::vector<Bounds>& terms) {
  Bounds total;
  for (const Bounds& term : terms) total = {total.low + term.low, total.high + term.high};
  const double rounding = 0x1p-52 * static_cast<double>(terms.size() + 4);
  return {total.low * (1 - rounding), total.high * (1 + rounding)};
}

}  // namespace

Bounds QuickTerms::total() const { return larger(sum(inputs), sum(intermediates)); }

void QuickTerms::widen(const QuickTerms& other) {
  for (std::size_t i = 0; i < inputs.size(); ++i) inputs[i] = larger(inputs[i], other.inputs[i]);
}

void QuickSweep::run(std::span<const Seed> seeds) {
  adjoint_.assign(tape_.nodes.size() + 1, {});
  Slope* const adjoint = adjoint_.data() + 1;
  int last = -1;
  for (const Seed& seed : seeds) {
    add_product(adjoint[seed.node], {seed.weight}, {1});
    last = std::max(last, seed.node);
  }
  auto fold = tape_.folds.rbegin();
  for (int i = last; i >= 0;) {
    while (fold != tape_.folds.rend() && fold->first_node > i) ++fold;
    for (const int stop = fold == tape_.folds.rend() ? 0 : fold->first_node; i >= stop; --i) {
      const Slope weight = adjoint[i];
      if (weight.rad == 0) continue;
      const Node<Quick>& node = tape_.nodes[i];
      if (node.a >= 0) add_product(adjoint[node.a], weight, node.by_a);
      if (node.b >= 0) add_product(adjoint[node.b], weight, node.by_b);
    }
    if (fold != tape_.folds.rend()) unfold(*fold);
  }
}

void QuickSweep::unfold(const Fold& fold) {
  const std::size_t count = fold.inputs.size();
  for (std::size_t s = 0; s < fold.errors.size(); ++s) {
    const Slope weight = by(fold.first_node + static_cast<int>(s));
    for (std::size_t i = 0; weight.rad != 0 && i < count; ++i) {
      add_product(adjoint_[fold.inputs[i] + 1], weight,
                  {fold.slopes[s * count + i], fold.errors[s] * radius_margin});
    }
  }
}

void QuickSweep::raise(QuickTerms& terms) const {
  terms.inputs.reserve(tape_.leaves.size());
  std::size_t inputs = 0, intermediates = 0;
  for (const auto& leaf : tape_.leaves) {
    std::vector<Bounds>& list = leaf.intermediate ? terms.intermediates : terms.inputs;
    const std::size_t at = leaf.intermediate ? intermediates++ : inputs++;
    if (at == list.size()) list.emplace_back();
    const auto size = static_cast<double>(leaf.size);
    const double mid = std::abs(by(leaf.node).mid), rad = by(leaf.node).rad * radius_margin;
    const double high = (mid + rad) * size + (rad > 0 ? std::numeric_limits<double>::min() : 0);
    list[at] = larger(list[at], std::isfinite(high) ? Bounds{(mid - rad) * size, high}
                                                    : Bounds{0, std::numeric_limits<double>::infinity()});
  }
}

QuickTerms QuickSweep::terms_of(std::span<const Traced<Quick>> components) {
  QuickTerms terms;
  for (const Traced<Quick>& component : components) {
    const Seed seed{component.node};
    run({&seed, 1});
    raise(terms);
  }
  return terms;
}

}  // namespace impulseref::reference
