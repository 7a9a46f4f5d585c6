// Where a Magnitude is only a double, a case's sizes can overflow or underflow. An infinite scale would pass
// anything, and one of 0 would fail a right result, so such a case gets no verdict.
#pragma once

#include <algorithm>
#include <cmath>

#include "impulseref/judge/verdict.hpp"

namespace impulseref::judge {

// The range holds every binary32 number, and a sixth power within it is still a normal double.
inline bool fits_magnitude(const Input& in) {
  if (!reference::magnitude_is_narrow) return true;
  const std::vector<Magnitude> sizes = reference::input_sizes(in);
  return std::all_of(sizes.begin(), sizes.end(),
                     [](Magnitude x) { return x == 0 || (x >= 0x1p-160L && x <= 0x1p160L); });
}

// Whether each error could be told from what is allowed.
inline bool fits_magnitude(const Judgement& judgement, const Rule& rule) {
  constexpr Magnitude least = 0x1p-960L;
  const auto fits = [&](const Score& score) {
    const bool vanishes = score.natural > 0 && std::max(score.off, rule.epsilon() * score.scale) < least;
    return std::isfinite(score.natural + score.scale) && !vanishes;
  };
  return !reference::magnitude_is_narrow ||
         std::all_of(judgement.scores.begin(), judgement.scores.end(), fits);
}

inline Judgement beyond_magnitude(const Output& got) {
  Judgement judgement;
  const bool finite =
      std::all_of(got.values.begin(), got.values.end(), [](double x) { return std::isfinite(x); });
  judgement.verdict = finite ? Verdict::undecided : Verdict::wrong;
  judgement.note = "the case's sizes are beyond the range of this system's long double";
  return judgement;
}

}  // namespace impulseref::judge
