// Which catalogued mistake a failing result shows, from its numbers alone.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include "impulseref/judge/mistakes.hpp"
#include "impulseref/judge/verdict.hpp"

namespace impulseref::judge {

// A set of indices into mistakes().
struct MistakeSet {
  static constexpr std::size_t capacity = 512;  // the catalogue refuses to grow past it
  std::array<std::uint64_t, capacity / 64> words{};

  void insert(std::size_t i) { words[i / 64] |= std::uint64_t{1} << (i % 64); }
  bool contains(std::size_t i) const { return ((words[i / 64] >> (i % 64)) & 1U) != 0; }
  bool empty() const { return *this == MistakeSet{}; }
  bool operator==(const MistakeSet&) const = default;
  bool operator<(const MistakeSet& other) const { return words < other.words; }
};

// Every mistake that gives `got` to within rounding. Empty unless `judgement`, which is judge(in, got, rule),
// is `wrong` or `imprecise`. Safe to call from many threads.
MistakeSet diagnose(const Input& in, const Output& got, const Judgement& judgement, const Rule& rule);

// The same, but it tries only these.
MistakeSet diagnose_among(const MistakeSet& among, const Input& in, const Output& got,
                          const Judgement& judgement, const Rule& rule);

// How many of a run's failures had each set. It stays small, and shards merge by adding.
using Evidence = std::map<MistakeSet, std::uint64_t>;

struct Finding {
  const Mistake* mistake = nullptr;
  std::uint64_t explains = 0;  // failures that are put down to it; each failure counts for one finding
};

// Picks the mistake that explains most failures, or the more specific of equals, and goes on with the
// failures that are left. The result is in that order.
std::vector<Finding> settle(const Evidence& evidence);

// The diagnosis of one failure: the first of a run's findings that is in its set. Null if there is none.
const Mistake* diagnosis_of(const MistakeSet& set, const std::vector<Finding>& findings);

// The diagnosis of a failure that stands alone.
const Mistake* diagnosis_of(const MistakeSet& set);

}  // namespace impulseref::judge
