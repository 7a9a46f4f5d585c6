#include "scoring.hpp"

#include <algorithm>
#include <limits>

namespace impulseref::judge {
namespace {

int severity(Verdict verdict) {
  return verdict == Verdict::wrong       ? 3
         : verdict == Verdict::imprecise ? 2
         : verdict == Verdict::undecided ? 1
                                         : 0;
}

Magnitude smallest_normal(int bits) {
  if (bits == 24) return std::numeric_limits<float>::min();
  return bits == 53 ? std::numeric_limits<double>::min() : 0;
}

}  // namespace

Magnitude floored_scale(Magnitude scale, Magnitude natural, const Rule& rule) {
  return std::max({scale, rule.epsilon() * natural, smallest_normal(rule.bits)});
}

Verdict verdict_for(Magnitude off, Magnitude scale, Magnitude natural, const Rule& rule) {
  if (!std::isfinite(off)) return Verdict::wrong;
  if (off <= rule.tolerance * natural) return Verdict::pass;
  if (off <= allowed_error * rule.epsilon() * scale)
    return off <= natural / 1000 ? Verdict::pass : Verdict::undecided;
  return off <= std::sqrt(rule.epsilon()) * natural ? Verdict::imprecise : Verdict::wrong;
}

void grade(Score& score, Magnitude scale, const Rule& rule) {
  score.scale = floored_scale(scale, score.natural, rule);
  score.error = score.off == 0 ? 0 : score.off / score.scale / rule.epsilon();
  score.verdict = verdict_for(score.off, score.scale, score.natural, rule);
}

bool is_worse(const Score& a, const Score& b) {
  return a.verdict != b.verdict ? severity(a.verdict) > severity(b.verdict) : a.error > b.error;
}

Magnitude Score::ulps(int bits) const {
  if (off == 0) return 0;
  const Magnitude against = std::max(size > 0 ? size : natural, smallest_normal(bits));
  return against == 0 ? std::numeric_limits<Magnitude>::infinity()
                      : std::ldexp(off, bits - 1 - std::ilogb(against));
}

double Score::digits(int bits) const {
  const double most = bits * std::log10(2.0);
  if (off == 0) return most;
  if (!(off < natural)) return 0;
  return std::min(most, std::log10(static_cast<double>(natural / off)));
}

}  // namespace impulseref::judge
