#include "assessor.hpp"

#include <algorithm>

#include "hooks.hpp"
#include "scoring.hpp"

namespace impulseref::judge {
namespace {

using reference::Ball;
using reference::Enclosure;

// Whether the verdict holds across the enclosures and, where the error will be shown, it is accurate.
bool is_certain(const Score& score, Magnitude low, Magnitude high, const Rule& rule, Detail detail) {
  const Magnitude top =
      floored_scale(high * score.scale / floored_scale(low, score.natural, rule), score.natural, rule);
  const Magnitude least_off = std::max<Magnitude>(0, score.off - score.doubt);
  if (verdict_for(score.off + score.doubt, score.scale, score.natural, rule) != score.verdict) return false;
  if (score.verdict == Verdict::pass && detail == Detail::verdict) return true;
  if (!(top <= 1.001L * score.scale)) return false;
  if (verdict_for(least_off, top, score.natural, rule) != score.verdict) return false;
  return score.doubt <=
         0.02L * std::max(score.off, rule.epsilon() * (score.size > 0 ? score.size : score.natural));
}

// None if a better target is needed.
std::optional<Judgement> against(const Target& target, const Input& in, const Output& got, const Rule& rule,
                                 Detail detail) {
  const Layout& layout = layout_of(in);
  const JudgeHooks& hooks = hooks_of(op_of(in));
  Judgement judgement;
  judgement.scores.reserve(layout.quantities.size());
  for (std::size_t q = 0; q < layout.quantities.size(); ++q) {
    if (q >= got.given.size() || got.given[q] == 0) continue;
    Score score = compare(layout.quantities[q], got, target);
    score.quantity = q;
    score.natural = target.natural[q];
    grade(score, target.scale_low[q], rule);
    if (hooks.has_residuals() && !hooks.score_residual(in, got, rule, detail, target, score))
      return std::nullopt;
    if (!target.is_final && !is_certain(score, target.scale_low[q], target.scale_high[q], rule, detail)) {
      return std::nullopt;
    }
    if (score.verdict == Verdict::pass && rule.tolerance > 0) {
      const bool unaided = verdict_for(score.off, score.scale, score.natural, {rule.bits}) == Verdict::pass;
      if (!unaided && !(target.scale_high[q] < infinity)) return std::nullopt;
      judgement.by_tolerance = judgement.by_tolerance || !unaided;
    }
    judgement.scores.push_back(score);
    // An output that is judged on another's scale follows from that one, which is then the one to show,
    // unless it is off by far more.
    const Score& worst = judgement.scores[judgement.worst];
    const bool follows = fails(worst.verdict) && score.verdict == worst.verdict && layout.scaled_as(q) != q &&
                         layout.scaled_as(worst.quantity) == worst.quantity &&
                         !(score.off * worst.natural > 1000 * worst.off * score.natural);
    if (!follows && is_worse(score, worst)) judgement.worst = judgement.scores.size() - 1;
  }
  judgement.verdict = judgement.scores[judgement.worst].verdict;
  judgement.by_tolerance = judgement.by_tolerance && judgement.verdict == Verdict::pass;
  judgement.want.reserve(target.values.size());
  for (const Ball& x : target.values) judgement.want.push_back(x.least() > 0 ? x.mid : 0);
  return judgement;
}

}  // namespace

Judgement Assessor::assess(const Output& got, const Rule& rule, Detail detail) {
  const Layout& layout = layout_of(in_);
  const auto attempt = [&](const Target& target) { return against(target, in_, got, rule, detail); };
  const bool needs_scale = detail == Detail::full || hooks_of(op_of(in_)).has_residuals();
  std::optional<Judgement> judgement;
  if (rule.bits <= 53) {
    if (known_ != nullptr) judgement = attempt(stored_.get([&] { return target_from(*known_, layout); }));
    for (const bool scale : {false, true}) {
      if (judgement || (needs_scale && !scale)) continue;
      const std::optional<Target>& enclosed = enclosed_[scale ? 1 : 0].get([&]() -> std::optional<Target> {
        std::optional<Enclosure> enclosure = reference::enclose(in_, scale);
        return enclosure ? std::optional(Target{std::move(*enclosure), {}}) : std::nullopt;
      });
      if (!enclosed) break;
      judgement = attempt(*enclosed);
    }
  }
  for (const bool scale : {false, true}) {
    if (judgement || (needs_scale && !scale)) continue;
    judgement = attempt(certified_[scale ? 1 : 0].get(
        [&] { return target_from(reference::certify(in_, request_for(rule, scale)), layout); }));
  }
  return std::move(judgement).value();
}

}  // namespace impulseref::judge
