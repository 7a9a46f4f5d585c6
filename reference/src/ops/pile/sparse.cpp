#include "sparse.hpp"

#include <algorithm>
#include <iterator>
#include <set>

namespace impulseref::reference::pile {
namespace {

std::int64_t steps_of_a_product() {
  const std::int64_t words = current_effort().bits / 64 + 1;
  return 40 + words * words;
}

}  // namespace

SparseFactors::SparseFactors(std::size_t size, const std::vector<Entry>& entries) : place_(size) {
  std::vector<std::vector<std::size_t>> touching(size);
  for (const Entry& entry : entries) {
    touching[entry.row].push_back(entry.column);
    touching[entry.column].push_back(entry.row);
  }
  std::set<std::pair<std::size_t, std::size_t>> by_degree;
  for (std::size_t i = 0; i < size; ++i) {
    std::sort(touching[i].begin(), touching[i].end());
    by_degree.emplace(touching[i].size(), i);
  }
  pivots_.resize(size);
  for (std::size_t p = 0; p < size; ++p) {
    const std::size_t unknown = by_degree.extract(by_degree.begin()).value().second;
    const std::vector<std::size_t>& clique = pivots_[p].later = std::move(touching[unknown]);
    for (const std::size_t other : clique) {
      by_degree.erase({touching[other].size(), other});
      std::vector<std::size_t> joined;
      std::ranges::set_union(touching[other], clique, std::back_inserter(joined));
      std::erase_if(joined, [&](std::size_t i) { return i == unknown || i == other; });
      Budget::spend(5 * std::ssize(joined));
      by_degree.emplace(joined.size(), other);
      touching[other] = std::move(joined);
    }
    pivots_[p].unknown = unknown;
    place_[unknown] = p;
    filled_ += std::ssize(clique);
    updates_ += std::ssize(clique) * (std::ssize(clique) + 3) / 2;
  }
  const std::int64_t bytes = filled_ * (64 + current_effort().bits / 8);
  Budget::take(bytes);
  bytes_ = bytes;
  for (Pivot& pivot : pivots_) {
    for (std::size_t& unknown : pivot.later) unknown = place_[unknown];
    std::sort(pivot.later.begin(), pivot.later.end());
    pivot.multiples.resize(pivot.later.size());
  }
}

void SparseFactors::factor(const std::vector<Entry>& entries, const Column& diagonal) {
  Budget::spend(updates_ * steps_of_a_product());
  const Floating zero;
  for (Pivot& pivot : pivots_) {
    std::fill(pivot.multiples.begin(), pivot.multiples.end(), zero);
    pivot.inverse = diagonal[pivot.unknown];
  }
  for (const Entry& entry : entries) {
    const auto [first, second] = std::minmax(place_[entry.row], place_[entry.column]);
    Pivot& pivot = pivots_[first];
    pivot.multiples[std::ranges::lower_bound(pivot.later, second) - pivot.later.begin()] = entry.value;
  }
  Floating multiple, scratch;
  for (Pivot& pivot : pivots_) {
    pivot.inverse = 1 / pivot.inverse;
    for (std::size_t i = 0; i < pivot.later.size(); ++i) {
      Pivot& next = pivots_[pivot.later[i]];
      (multiple = pivot.multiples[i]) *= pivot.inverse;
      next.inverse.subtract(multiple, pivot.multiples[i], scratch);
      for (std::size_t k = i + 1, at = 0; k < pivot.later.size(); ++k) {
        while (next.later[at] != pivot.later[k]) ++at;
        next.multiples[at].subtract(multiple, pivot.multiples[k], scratch);
      }
      pivot.multiples[i] = multiple;
    }
  }
}

void SparseFactors::solve(Column& x) const {
  Budget::spend((2 * filled_ + std::ssize(x)) * steps_of_a_product());
  Floating scratch;
  for (const Pivot& pivot : pivots_) {
    for (std::size_t i = 0; i < pivot.later.size(); ++i)
      x[pivots_[pivot.later[i]].unknown].subtract(pivot.multiples[i], x[pivot.unknown], scratch);
  }
  for (auto pivot = pivots_.rbegin(); pivot != pivots_.rend(); ++pivot) {
    Floating& own = x[pivot->unknown] *= pivot->inverse;
    for (std::size_t i = 0; i < pivot->later.size(); ++i)
      own.subtract(pivot->multiples[i], x[pivots_[pivot->later[i]].unknown], scratch);
  }
}

}  // namespace impulseref::reference::pile
