#include "claims.hpp"

#include <algorithm>
#include <functional>

#include "scoring.hpp"

namespace impulseref::judge {

std::optional<reference::Coordinates> claimed(const Input& in, const Output& got, std::string_view output) {
  const std::size_t quantity = layout_of(in).index_of(output);
  if (got.given[quantity] == 0) return std::nullopt;
  const Quantity& where = layout_of(in).quantities[quantity];
  reference::Coordinates numbers;
  for (std::size_t i = where.offset; i < where.offset + where.count; ++i) {
    if (!std::isfinite(got.values[i])) return std::nullopt;
    numbers.push_back(got.exact.empty() ? Real(got.values[i]) : got.exact[i]);
  }
  return numbers;
}

reference::Coordinates wanted(const Input& in, const Target& target, std::string_view output) {
  const Quantity& where = layout_of(in)[output];
  reference::Coordinates numbers;
  for (std::size_t i = where.offset; i < where.offset + where.count; ++i)
    numbers.push_back(target.exact.empty() ? Real(target.values[i].mid) : target.exact[i].middle());
  return numbers;
}

LengthScale::LengthScale(const Input& in, const Target& target, const Rule& rule, std::string_view output) {
  const std::size_t q = layout_of(in).index_of(output);
  natural = target.natural[q];
  scale = floored_scale(target.scale_low[q], natural, rule);
  rounding = allowed_error * rule.epsilon() * scale;
  accuracy = rounding / 1024;
}

void excuse_hit(Magnitude margin, const LengthScale& length, const Rule& rule, Score& score) {
  if (margin <= length.rounding) score.verdict = Verdict::undecided;
  if (rule.tolerance > 0 && margin <= rule.tolerance * length.natural) score.verdict = Verdict::pass;
}

// Ties may form a ring, so the right normals cannot be listed. This asks instead whether one lies within each
// of the angles at which the verdict changes, for shapes that are off in proportion.
void rescore_convex_normal(const reference::ConvexPair& pair, const reference::Coordinates& normal,
                           const Real& distance, const LengthScale& length, const Rule& rule, Score& score) {
  constexpr Magnitude widest = 0.125L, within = 0.999L;
  Real squared;
  for (const Real& x : normal) squared += x * x;
  const Magnitude stretch = std::abs(approx(squared - 1)) / 2;
  const Magnitude scale = score.scale, allowed = allowed_error * rule.epsilon() * scale;
  std::vector<Magnitude> angles{rule.tolerance, std::sqrt(rule.epsilon()), allowed, std::min(allowed, 0.001L),
                                allowed / 4,    allowed / allowed_error};
  std::sort(angles.begin(), angles.end(), std::greater());
  for (const Magnitude limit : angles) {
    const Magnitude angle = within * std::min(limit, widest);
    if (angle >= score.off) continue;
    const Magnitude slack = limit <= allowed ? limit / allowed * length.rounding
                                             : std::max(length.rounding, limit * length.natural / 2);
    if (angle <= stretch || !pair.has_normal_near(normal, angle, distance, slack)) break;
    score.off = angle;
    score.doubt = 0;
    grade(score, scale, rule);
  }
  // However ill-conditioned the case, a normal has to be unit and to face about the right way.
  if (score.verdict == Verdict::undecided && (score.off > widest || stretch > std::sqrt(rule.epsilon())))
    grade(score, 1, rule);
}

}  // namespace impulseref::judge
