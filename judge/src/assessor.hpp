// Scores results against the right answer, with the cheapest arithmetic that makes the scores' verdicts
// certain: a golden case's stored answer, an enclosure with those derivatives that decide something, and at
// last the certified answer and its scale.
#pragma once

#include <array>
#include <functional>
#include <optional>

#include "lazy.hpp"
#include "target.hpp"

namespace impulseref::judge {

class Assessor {
 public:
  // Is shown a result that cannot pass, before its scales are worked out. True if it has given the verdict.
  using Excuse = std::function<bool(Judgement&)>;

  Assessor(const Input& in, const Known* known) : in_(in), known_(known) {}

  // Every call must have the same precision, and `got` must give something.
  Judgement assess(const Output& got, const Rule& rule, Detail detail, const Excuse& excuse = {});

  // Where that has thrown Undecided: the failure of a distance, if rough bounds prove one.
  std::optional<Judgement> assess_roughly(const Output& got, const Rule& rule) const;

 private:
  const Input& in_;
  const Known* known_;
  Lazy<Target> stored_;
  Lazy<reference::CheapAnswer> cheap_;
  Lazy<Target> enclosed_;
  std::array<Lazy<Target>, 2> certified_;  // without the scale, and with it
};

}  // namespace impulseref::judge
