// From the cheap tier's tape to rigorous bounds on the sum, over the inputs x, of |dy/dx| size(x).
#pragma once

#include <array>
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

// A node, and its weight in one of the sums whose derivatives are wanted.
struct Seed {
  int node;
  double weight = 1;
  std::size_t lane = 0;
};

// The slopes of several sums by one node. Every radius is 0 if no sum depends on it, and else none is.
template <std::size_t n>
struct Slopes {
  std::array<double, n> mid{}, rad{};
};

// A sweep mostly waits on its last step, so this many sums cost little more than one.
inline constexpr std::size_t lanes = 4;

// For 1 sum or for `lanes`.
template <std::size_t n>
class Sweep {
 public:
  explicit Sweep(const Tape<Quick>& tape) : tape_(tape) {}

  void run(std::span<const Seed> seeds);
  // These two are of the last run.
  const Slopes<n>& by(int node) const { return adjoint_[node + 1]; }
  void raise(QuickTerms& terms, std::size_t first_lane = 0, std::size_t end = n) const;

 private:
  void unfold(const Fold& fold);

  const Tape<Quick>& tape_;
  std::vector<Slopes<n>> adjoint_;  // from -1, which takes what goes to constants
};

using Components = std::span<const Traced<Quick>>;

// For each of these quantities.
std::vector<QuickTerms> terms_of(const Tape<Quick>& tape, std::span<const Components> quantities);

}  // namespace impulseref::reference
