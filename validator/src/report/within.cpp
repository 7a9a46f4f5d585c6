// The judge measures an output only as well as its verdict needs. Where that leaves it open which side of a
// limit the output is on, it is measured again here.
#include "within.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "impulseref/reference/budget.hpp"

namespace impulseref::validator {
namespace {

bool straddles_a_limit(const judge::Score& score) {
  return std::any_of(within_limits.begin(), within_limits.end(), [&](const WithinLimit& limit) {
    // A natural size itself has only about six digits.
    const judge::Magnitude most = limit.share * score.natural;
    return score.doubt > 1e-6L * most && std::abs(score.off - most) < score.doubt;
  });
}

// A normal that passes is not compared with the other right ones, of which one may be nearer.
bool may_have_a_nearer_normal(const Outcome& outcome) {
  const std::vector<judge::Score>& scores = outcome.judgement->scores;
  return std::any_of(scores.begin(), scores.end(), [&](const judge::Score& score) {
    return score.off > within_limits.front().share * score.natural && score.verdict == judge::Verdict::pass &&
           layout_of(*outcome.in).quantities[score.quantity].kind == Kind::normal;
  });
}

// An output that was judged by a residual keeps it: its distance from the one answer says nothing.
judge::Magnitude certified_off(const Outcome& outcome, const judge::Score& score,
                               const reference::Answer& answer) {
  const Quantity& quantity = layout_of(*outcome.in).quantities[score.quantity];
  const judge::Output& got = *outcome.got;
  judge::Magnitude off = 0;
  for (std::size_t i = quantity.offset; i < quantity.offset + quantity.count; ++i) {
    const judge::Real miss =
        (got.exact.empty() ? judge::Real(got.values[i]) : got.exact[i]) - answer.values[i];
    off = std::max(off, std::abs(approx(miss)) - miss.radius());
  }
  return std::abs(off - score.off) <= 2 * score.doubt ? off : score.off;
}

template <class OffOf>
Within limits_met(const std::vector<judge::Score>& scores, OffOf off_of) {
  Within met;
  met.fill(1);
  for (const judge::Score& score : scores) {
    const judge::Magnitude off = off_of(score);
    for (std::size_t i = 0; i < met.size() && !(off <= within_limits[i].share * score.natural); ++i)
      met[i] = 0;
  }
  return met;
}

Within measured_again(const Outcome& outcome) {
  const judge::Judgement full =
      may_have_a_nearer_normal(outcome)
          ? judge::judge(*outcome.in, *outcome.got, {outcome.rule.bits}, judge::Detail::full)
          : judge::Judgement{};
  std::optional<reference::Answer> answer;
  return limits_met(full.scores.empty() ? outcome.judgement->scores : full.scores,
                    [&](const judge::Score& score) {
                      if (!straddles_a_limit(score)) return score.off;
                      if (!answer) answer = reference::certify(*outcome.in, {.digits = 30});
                      return certified_off(outcome, score, *answer);
                    });
}

}  // namespace

Within within_of(const Outcome& outcome) {
  const std::vector<judge::Score>& scores = outcome.judgement->scores;
  const Within surely = limits_met(scores, [](const judge::Score& score) { return score.off + score.doubt; });
  if (surely.front() == 1) return surely;
  if (outcome.judgement->is_sketch) {
    if (surely == limits_met(scores, [](const judge::Score& score) { return score.off - score.doubt; }))
      return surely;
    const judge::Judgement whole = judge::judge(*outcome.in, *outcome.got, outcome.rule);
    return whole.scores.empty()
               ? surely
               : within_of({.rule = outcome.rule, .in = outcome.in, .got = outcome.got, .judgement = &whole});
  }
  try {
    const reference::Budget budget;
    return measured_again(outcome);
  } catch (const reference::Undecided&) {
    return surely;
  } catch (const reference::OverBudget&) {
    return surely;
  }
}

}  // namespace impulseref::validator
