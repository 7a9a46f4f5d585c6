// The verdict of one quantity, from how far off it is.
#pragma once

#include <algorithm>
#include <limits>

#include "impulseref/judge/verdict.hpp"

namespace impulseref::judge {

inline Magnitude smallest_normal(int bits) {
  if (bits == 24) return std::numeric_limits<float>::min();
  return bits == 53 ? std::numeric_limits<double>::min() : 0;
}

// The scale with its floors: epsilon N, and the smallest normal number, below which a format loses digits.
[[gnu::always_inline]] inline Magnitude floored_scale(Magnitude scale, Magnitude natural, const Rule& rule) {
  if (const Magnitude floor = rule.epsilon() * natural; scale < floor) scale = floor;
  return scale < smallest_normal(rule.bits) ? smallest_normal(rule.bits) : scale;
}

// `scale` is already floored.
[[gnu::always_inline]] inline Verdict verdict_for(Magnitude off, Magnitude scale, Magnitude natural,
                                                  const Rule& rule) {
  if (!std::isfinite(off)) return Verdict::wrong;
  if (off <= rule.tolerance * natural) return Verdict::pass;
  if (off <= allowed_error * rule.epsilon() * scale)
    return off <= natural / 1000 ? Verdict::pass : Verdict::undecided;
  return off <= std::sqrt(rule.epsilon()) * natural ? Verdict::imprecise : Verdict::wrong;
}

// Fills in the floored scale, the error and the verdict, from `off` and `natural`.
[[gnu::always_inline]] inline void grade(Score& score, Magnitude scale, const Rule& rule) {
  score.scale = floored_scale(scale, score.natural, rule);
  score.error = score.off == 0 ? 0 : score.off / score.scale / rule.epsilon();
  score.verdict = verdict_for(score.off, score.scale, score.natural, rule);
}

// Worse verdicts first, and then larger errors.
inline bool is_worse(const Score& a, const Score& b) {
  const auto severity = [](Verdict v) {
    return v == Verdict::wrong ? 3 : v == Verdict::imprecise ? 2 : v == Verdict::undecided ? 1 : 0;
  };
  return a.verdict != b.verdict ? severity(a.verdict) > severity(b.verdict) : a.error > b.error;
}

}  // namespace impulseref::judge
