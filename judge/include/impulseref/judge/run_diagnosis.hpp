// What a whole run says of its failures: the mistakes that it bears out, and the patterns in the rest.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "impulseref/judge/diagnosis.hpp"

namespace impulseref::judge {

// A result with its verdict, which is judge(in, got, rule).
struct Observation {
  Input in;
  Output got;
  Judgement judgement;
  Rule rule;
};

// Why one result failed.
struct Cause {
  MistakeSet candidates;          // for settle() to choose from; empty if no mistake is named
  const Mistake* also = nullptr;  // a second mistake, without which the first does not fit
  double unexplained = 0;         // what the fit leaves, over the natural size; 0 if that is only rounding
  std::string as_if{};  // of a scene, a sentence with the coefficient that the engine seemed to have
};

// What failures without a named mistake have in common.
struct Pattern {
  Op op{};
  std::string field;  // the output that is wrong
  std::string says;   // whole sentences
  // It holds of `explains` failures, out of the operation's unnamed ones that were examined.
  std::uint64_t explains = 0, examined = 0;
};

struct Run {
  std::vector<const Observation*> failures{};  // each `wrong` or `imprecise`
  std::vector<const Observation*> passes{};    // a fair sample will do
  // For each operation, how many passes came with these failures, if `passes` is only a sample.
  std::array<double, all_ops.size()> passed{};
  MistakeSet left_out{};  // mistakes to treat as unknown
  // Of an operation's unnamed failures, so many are tried against every mistake, and the rest against those
  // that were found. That is done again for as long as it finds more.
  std::size_t sample = SIZE_MAX;
};

struct RunDiagnosis {
  std::vector<Cause> causes;  // in the order of the failures
  std::vector<Pattern> patterns;
};

// Calls work(i) for each i below count, in any order and on any threads.
using ForEach = std::function<void(std::size_t count, const std::function<void(std::size_t)>& work)>;

// Goes beyond diagnose(): it drops a mistake that fits by chance, finds two at once and one under noise, and
// fits the errors that are left. The answer does not depend on `for_each`, which by default is a plain loop.
RunDiagnosis diagnose_run(const Run& run, const ForEach& for_each = {});

}  // namespace impulseref::judge
