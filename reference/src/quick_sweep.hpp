// From the cheap tier's tape to rigorous bounds on the sum, over the inputs x, of |dy/dx| size(x).
#pragma once

#include <span>
#include <vector>

#include "traced.hpp"

namespace impulseref::reference {

struct Bounds {
  double low = 0, high = 0;
};

// For one quantity and each leaf, |dy/dx| size(x), with |dy/dx| its largest over the quantity's components.
struct QuickTerms {
  std::vector<Bounds> inputs, intermediates;

  // The sum over the inputs; or over the intermediates, if rounding those does more.
  Bounds total() const;
  // Takes the larger derivative by each input: `other` is from the other side of a kink.
  void widen(const QuickTerms& other);
};

class QuickSweep {
 public:
  // A node, and its weight in the sum whose derivatives are wanted.
  struct Seed {
    int node;
    double weight = 1;
  };

  explicit QuickSweep(const Tape<Quick>& tape) : tape_(tape) {}

  void run(std::span<const Seed> seeds);
  // These two are of the last run.
  const Slope& by(int node) const { return adjoint_[node + 1]; }
  void raise(QuickTerms& terms) const;

  QuickTerms terms_of(std::span<const Traced<Quick>> components);

 private:
  void unfold(const Fold& fold);

  const Tape<Quick>& tape_;
  std::vector<Slope> adjoint_;  // from -1, which takes what goes to constants
};

}  // namespace impulseref::reference
