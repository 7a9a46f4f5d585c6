// From a tape of certified numbers to the scale: S = |y| + the sum, over the inputs x, of |dy/dx| size(x).
#pragma once

#include <vector>

#include "impulseref/operations.hpp"
#include "traced.hpp"

namespace impulseref::reference {

// For each quantity and leaf, |dy/dx| size(x), with |dy/dx| its largest over the quantity's components.
struct Sensitivity {
  struct Terms {
    std::vector<Magnitude> inputs, intermediates;
  };
  std::vector<Terms> quantities;

  // The sum over the inputs; or over the intermediates, if rounding those does more.
  Magnitude total(std::size_t quantity) const;
  // Takes the larger derivative by each input: `other` is from the other side of a kink.
  void widen(const Sensitivity& other);
};

// Computed with 190 bits from the certified values, which is far more than a scale needs.
Sensitivity sensitivity_of(const Tape<Real>& tape, const std::vector<Traced<Real>>& values,
                           const Layout& layout);

}  // namespace impulseref::reference
