#include "quick_sweep.hpp"

#include <algorithm>
#include <limits>

namespace impulseref::reference {
namespace {

// The radii themselves are rounded to nearest, by less than this over any tape that fits in memory.
constexpr double radius_margin = 1 + 0x1p-20;

template <std::size_t n>
[[gnu::always_inline]] inline void add_product(Slopes<n>& sum, const Slopes<n>& weight, const Slope& slope) {
  const double most = std::abs(slope.mid) + slope.rad, doubt = slope.rad + 0x1p-53 * std::abs(slope.mid);
  Slopes<n> next = sum;
  for (std::size_t i = 0; i < n; ++i) {
    next.mid[i] += weight.mid[i] * slope.mid;
    next.rad[i] +=
        (weight.rad[i] * most + std::abs(weight.mid[i]) * doubt) + 0x1p-53 * std::abs(next.mid[i]) + 0x1p-900;
  }
  sum = next;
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

template <std::size_t n>
void Sweep<n>::run(std::span<const Seed> seeds) {
  adjoint_.assign(tape_.nodes.size() + 1, {});
  Slopes<n>* const adjoint = adjoint_.data() + 1;
  int last = -1;
  for (const Seed& seed : seeds) {
    Slopes<n> weight;
    weight.mid[seed.lane] = seed.weight;
    add_product(adjoint[seed.node], weight, {1});
    last = std::max(last, seed.node);
  }
  auto fold = tape_.folds.rbegin();
  for (int i = last; i >= 0;) {
    while (fold != tape_.folds.rend() && fold->first_node > i) ++fold;
    for (const int stop = fold == tape_.folds.rend() ? 0 : fold->first_node; i >= stop; --i) {
      if (adjoint[i].rad[0] == 0) continue;
      const Slopes<n> weight = adjoint[i];
      const Node<Quick>& node = tape_.nodes[i];
      if (node.a >= 0) add_product(adjoint[node.a], weight, node.by_a);
      if (node.b >= 0) add_product(adjoint[node.b], weight, node.by_b);
    }
    if (fold != tape_.folds.rend()) unfold(*fold);
  }
}

template <std::size_t n>
void Sweep<n>::unfold(const Fold& fold) {
  const std::size_t count = fold.inputs.size();
  for (std::size_t s = 0; s < fold.errors.size(); ++s) {
    const Slopes<n> weight = by(fold.first_node + static_cast<int>(s));
    for (std::size_t i = 0; weight.rad[0] != 0 && i < count; ++i) {
      add_product(adjoint_[fold.inputs[i] + 1], weight,
                  {fold.slopes[s * count + i], fold.errors[s] * radius_margin});
    }
  }
}

template <std::size_t n>
void Sweep<n>::raise(QuickTerms& terms, std::size_t first_lane, std::size_t end) const {
  terms.inputs.reserve(tape_.leaves.size());
  std::size_t inputs = 0, intermediates = 0;
  for (const auto& leaf : tape_.leaves) {
    std::vector<Bounds>& list = leaf.intermediate ? terms.intermediates : terms.inputs;
    const std::size_t at = leaf.intermediate ? intermediates++ : inputs++;
    if (at == list.size()) list.emplace_back();
    const Slopes<n>& slopes = by(leaf.node);
    if (slopes.rad[0] == 0) continue;
    Bounds most;
    double sum = 0;
    for (std::size_t i = first_lane; i < end; ++i) {
      const double mid = std::abs(slopes.mid[i]), rad = slopes.rad[i] * radius_margin;
      most = larger(most, {mid - rad, mid + rad});
      sum += mid + rad;
    }
    const auto size = static_cast<double>(leaf.size);
    list[at] =
        larger(list[at], std::isfinite(sum * size)
                             ? Bounds{most.low * size, most.high * size + std::numeric_limits<double>::min()}
                             : Bounds{0, std::numeric_limits<double>::infinity()});
  }
}

template class Sweep<1>;
template class Sweep<lanes>;

std::vector<QuickTerms> terms_of(const Tape<Quick>& tape, std::span<const Components> quantities) {
  std::vector<QuickTerms> terms(quantities.size());
  const auto sweep_in = [&]<std::size_t n>(Sweep<n> sweep) {
    std::array<Seed, n> seeds{};
    std::array<std::size_t, n> owners{};
    std::size_t count = 0;
    const auto run = [&] {
      sweep.run({seeds.data(), count});
      for (std::size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && owners[end] == owners[first]) ++end;
        sweep.raise(terms[owners[first]], first, end);
      }
      count = 0;
    };
    for (std::size_t q = 0; q < quantities.size(); ++q) {
      for (const Traced<Quick>& component : quantities[q]) {
        seeds[count] = {component.node, 1, count};
        owners[count] = q;
        if (++count == n) run();
      }
    }
    if (count > 0) run();
  };
  const bool is_one_number = quantities.size() == 1 && quantities[0].size() == 1;
  is_one_number || tape.is_long() ? sweep_in(Sweep<1>(tape)) : sweep_in(Sweep<lanes>(tape));
  return terms;
}

}  // namespace impulseref::reference
