// A record that did not pass and that a report will list, with the numbers that diagnosing it takes.
#pragma once

#include <memory>

#include "report.hpp"

namespace impulseref::validator {

struct ListedFailure {
  using Numbers = judge::Observation;

  ListedFailure(const Outcome& outcome, bool expected);

  // How many numbers its input has.
  std::size_t input_numbers() const;

  bool is_sketch() const { return numbers && numbers->judgement.is_sketch; }

  CaseResult result;
  bool golden = false;
  std::uint64_t ordinal = 0;         // among the records of its priority
  std::unique_ptr<Numbers> numbers;  // for failures that were measured; for an error, only the input
};

// How far the worst output is off, over its natural size. Infinite for NaN; 0 if none was judged.
double relative_error(const judge::Judgement* judgement);

// Judges in full those that have only a sketch, on all cores.
void complete_sketches(std::vector<ListedFailure>& failures);

// Tests each against the conservation laws and writes the commands that rerun it, on all cores.
std::vector<CaseResult> describe(std::vector<ListedFailure> failures, const RunInfo& info, bool with_cases);

}  // namespace impulseref::validator
