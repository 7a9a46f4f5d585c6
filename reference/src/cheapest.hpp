// Asking a question in the cheap tier first, and in exact arithmetic only if that cannot answer it.
#pragma once

#include "effort.hpp"
#include "quick.hpp"

namespace impulseref::reference {

// `ask` takes a 0 of the number type to use, and throws Undecided if that is not enough.
template <class Ask>
auto cheapest(const Ask& ask) {
  try {
    return ask(Quick());
  } catch (const Undecided&) {
    for (const long bits : ladder_from(256)) {
      try {
        const ScopedEffort scope({bits});
        return ask(Real());
      } catch (const Undecided&) {
        continue;
      }
    }
    throw;
  }
}

// The number that `compute` gives, to within `accuracy`.
template <class Compute>
Magnitude measure(Magnitude accuracy, const Compute& compute) {
  return cheapest([&](const auto& zero) {
    const auto value = compute(zero);
    if (!(value.radius() <= std::max(accuracy, std::abs(approx(value)) / 4096))) throw Undecided();
    return approx(value);
  });
}

}  // namespace impulseref::reference
