// How hard Real works on this thread, and the ladder that raises it until an answer is settled.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "impulseref/reference/real.hpp"

namespace impulseref::reference {

// Thrown where more bits would not help.
struct Unclosed : Undecided {};

// No enclosure proves a zero, so the sign of an irrational that is exactly 0 never settles. Such a case is
// run once for each sign that it could have; if all the answers agree, the sign did not matter.
class Suppositions {
 public:
  // The sign to suppose for the next undecided number of this run. Throws Undecided after too many.
  int next();
  // Moves on to the next combination; false when all have been run.
  bool advance();

 private:
  std::vector<int> signs_;
  std::size_t used_ = 0;
};

struct Effort {
  long bits = 512;                     // of an enclosure's middle
  std::size_t exact_limbs = SIZE_MAX;  // a longer rational is rounded to an enclosure
  Suppositions* suppositions = nullptr;
  bool presume_zero = false;  // takes an open sign for 0: for scales and neighbours, never for an answer
  bool rough = false;         // the bounds between convex solids need close only to 12 bits
  long answer_bits = 80;      // to which the bounds on many contacts must close
};

const Effort& current_effort();

class ScopedEffort {
 public:
  explicit ScopedEffort(const Effort& effort);
  ~ScopedEffort();
  ScopedEffort(const ScopedEffort&) = delete;
  ScopedEffort& operator=(const ScopedEffort&) = delete;

 private:
  Effort outer_;
};

// The last rung is enough for cancellation across the whole range of binary64.
inline std::vector<long> ladder_from(long bits) { return {bits, 2 * bits + 256, bits + 8192}; }

}  // namespace impulseref::reference
