#include "assessor.hpp"

#include <algorithm>
#include <functional>

#include "hooks.hpp"
#include "impulseref/reference/ops/convex.hpp"
#include "scoring.hpp"

namespace impulseref::judge {
namespace {

using reference::Ball;
using reference::Enclosure;

// Whether the verdict holds across the enclosures and, where the error will be shown, it is accurate.
bool is_certain(const Score& score, const Magnitude& low, const Magnitude& high, const Rule& rule,
                Detail detail) {
  if (verdict_for(score.off + score.doubt, score.scale, score.natural, rule) != score.verdict) return false;
  if (score.verdict == Verdict::pass && detail == Detail::verdict) return true;
  const Magnitude top =
      floored_scale(high * score.scale / floored_scale(low, score.natural, rule), score.natural, rule);
  const Magnitude least_off = std::max<Magnitude>(0, score.off - score.doubt);
  if (!(top <= 1.001L * score.scale)) return false;
  if (verdict_for(least_off, top, score.natural, rule) != score.verdict) return false;
  return score.doubt <=
         0.02L * std::max(score.off, rule.epsilon() * (score.size > 0 ? score.size : score.natural));
}

// Most passes need no derivative, and show in doubles.
std::optional<Judgement> passed_outright(const reference::CheapAnswer& answer, const Layout& layout,
                                         const Output& got, const Rule& rule) {
  if (!got.exact.empty()) return std::nullopt;
  const auto epsilon = static_cast<double>(rule.epsilon()),
             smallest = static_cast<double>(smallest_normal(rule.bits));
  const double per_epsilon = 1 / epsilon;
  Judgement passed;
  passed.verdict = Verdict::pass;
  passed.scores.reserve(layout.quantities.size());
  double worst = -1;
  for (std::size_t q = 0; q < layout.quantities.size() && q < got.given.size(); ++q) {
    if (got.given[q] == 0) continue;
    const auto [off, doubt, size, natural, least_scale] = answer.compare(q, got.values);
    const double allowed =
        std::min(static_cast<double>(allowed_error) * epsilon * least_scale, 0.001 * natural);
    if (!(off + doubt <= 0.999 * allowed)) return std::nullopt;
    const double scale = std::max({least_scale, epsilon * natural, smallest});
    const double error = off == 0 ? 0 : off / scale * per_epsilon;
    if (error > worst) passed.worst = passed.scores.size();
    worst = std::max(worst, error);
    passed.scores.push_back({q, Verdict::pass, off, doubt, size, natural, scale, error});
  }
  passed.want = answer.middles();
  return passed;
}

// With more quantities than this, a failure has the whole scale of its worst one alone.
constexpr std::size_t few_quantities = 64;

// One result against one target. Each way of judging gives none if a better target is needed.
class Comparison {
 public:
  Comparison(Target& target, const Input& in, const Output& got, const Rule& rule, Detail detail)
      : target_(target),
        in_(in),
        got_(got),
        rule_(rule),
        detail_(detail),
        layout_(layout_of(in)),
        residuals_(hooks_of(op_of(in)).residuals(in, got, rule, detail, target)) {}

  // With the scales as they stand.
  std::optional<Judgement> as_it_is() {
    return judge_each([&](std::size_t q) { return certain_score(q); });
  }

  // For an enclosure, whose scales are worked out as far as they are needed.
  std::optional<Judgement> narrowing(const Assessor::Excuse& excuse) {
    if (detail_ == Detail::verdict && !std::isfinite(target_.scale_high.front())) {
      if (layout_.quantities.size() > few_quantities) return worst_first();
      if (std::optional<Judgement> passed = judge_each([&](std::size_t q) { return passing_score(q); }))
        return passed;
      if (excuse && is_far_off()) {
        std::optional<Judgement> far =
            judge_each([&](std::size_t q) { return std::optional(plain_score(q)); });
        if (far && excuse(*far)) return far;
      }
    }
    for (std::size_t q = 0; q < layout_.quantities.size(); ++q) {
      if (is_given(q) || (q == 0 && residuals_)) reference::narrow_scale(in_, target_, q, true);
    }
    return as_it_is();
  }

 private:
  bool is_given(std::size_t q) const { return q < got_.given.size() && got_.given[q] != 0; }

  Score plain_score(std::size_t q) const {
    Score score = compare(layout_.quantities[q], got_, target_);
    score.quantity = q;
    score.natural = target_.natural[q];
    grade(score, target_.scale_low[q], rule_);
    return score;
  }

  // Whether some output is finite, and so far off that no scale could make it pass.
  bool is_far_off() const {
    bool far = false;
    for (std::size_t q = 0; !residuals_ && q < layout_.quantities.size(); ++q) {
      if (!is_given(q)) continue;
      const Score score = compare(layout_.quantities[q], got_, target_);
      if (!std::isfinite(score.off)) return false;
      far = far || (score.doubt < score.off / 1000 &&
                    verdict_for(0.99L * score.off, infinity, target_.natural[q], rule_) != Verdict::pass);
    }
    return far;
  }

  std::optional<Score> certain_score(std::size_t q) {
    Score score = plain_score(q);
    if (residuals_ && !residuals_->rescore(score)) return std::nullopt;
    if (!target_.is_final && !is_certain(score, target_.scale_low[q], target_.scale_high[q], rule_, detail_))
      return std::nullopt;
    if (score.verdict == Verdict::pass && rule_.tolerance > 0 && !by_tolerance_ &&
        verdict_for(score.off, score.scale, score.natural, {rule_.bits}) != Verdict::pass) {
      if (!(target_.scale_high[q] < infinity)) return std::nullopt;
      by_tolerance_ = true;
    }
    return score;
  }

  // A pass needs only a lower bound on the scale, which one side of a kink gives.
  std::optional<Score> passing_score(std::size_t q) {
    std::optional<Score> score = certain_score(q);
    if (!score && !is_far_off() && reference::narrow_scale(in_, target_, q, false)) score = certain_score(q);
    return score && score->verdict == Verdict::pass ? score : std::nullopt;
  }

  // No quantity that is off by less, for its natural size, can have a worse verdict than one that fails.
  std::optional<Judgement> worst_first() {
    std::vector<Score> scores;
    for (std::size_t q = 0; q < layout_.quantities.size(); ++q) {
      if (is_given(q)) scores.push_back(plain_score(q));
    }
    const auto relative = [](const Score& score) { return score.off == 0 ? 0 : score.off / score.natural; };
    std::ranges::stable_sort(scores, std::greater(), relative);
    std::vector<Score> by_quantity(layout_.quantities.size());
    std::optional<std::size_t> failed;
    for (const Score& plain : scores) {
      const std::size_t q = plain.quantity;
      std::optional<Score> score = failed ? plain : certain_score(q);
      if (!score && reference::narrow_scale(in_, target_, q, true)) score = certain_score(q);
      if (!score) return std::nullopt;
      if (!failed && fails(score->verdict)) failed = q;
      by_quantity[q] = *score;
    }
    std::optional<Judgement> judgement =
        judge_each([&](std::size_t q) { return std::optional(by_quantity[q]); });
    if (judgement && failed) {
      judgement->worst =
          std::ranges::find(judgement->scores, *failed, &Score::quantity) - judgement->scores.begin();
      judgement->verdict = by_quantity[*failed].verdict;
    }
    return judgement;
  }

  // An output that is judged on another's scale follows from that one, which is then the one to show, unless
  // it is off by far more.
  bool follows(const Score& score, const Score& worst) const {
    return fails(worst.verdict) && score.verdict == worst.verdict &&
           layout_.scaled_as(score.quantity) != score.quantity &&
           layout_.scaled_as(worst.quantity) == worst.quantity &&
           !(score.off * worst.natural > 1000 * worst.off * score.natural);
  }

  template <class ScoreOf>
  std::optional<Judgement> judge_each(const ScoreOf& score_of) {
    Judgement judgement;
    judgement.scores.reserve(layout_.quantities.size());
    for (std::size_t q = 0; q < layout_.quantities.size(); ++q) {
      if (!is_given(q)) continue;
      const std::optional<Score> score = score_of(q);
      if (!score) return std::nullopt;
      judgement.scores.push_back(*score);
      const Score& worst = judgement.scores[judgement.worst];
      if (!follows(*score, worst) && is_worse(*score, worst)) judgement.worst = judgement.scores.size() - 1;
    }
    judgement.verdict = judgement.scores[judgement.worst].verdict;
    judgement.by_tolerance = by_tolerance_ && judgement.verdict == Verdict::pass;
    judgement.want.reserve(target_.values.size());
    for (const Ball& x : target_.values) judgement.want.push_back(std::abs(x.mid) > x.rad ? x.mid : 0);
    return judgement;
  }

  Target& target_;
  const Input& in_;
  const Output& got_;
  const Rule& rule_;
  Detail detail_;
  const Layout& layout_;
  std::unique_ptr<Residuals> residuals_;
  bool by_tolerance_ = false;
};

}  // namespace

std::optional<Judgement> Assessor::assess_roughly(const Output& got, const Rule& rule) const {
  Output distance = got;
  for (std::size_t q = 0; q < distance.given.size(); ++q) {
    if (layout_of(in_).quantities[q].kind != Kind::distance) distance.given[q] = 0;
  }
  if (!reference::is_convex_pair(in_) || std::count(distance.given.begin(), distance.given.end(), 1) == 0)
    return std::nullopt;
  std::optional<Enclosure> rough = reference::enclose_roughly(in_);
  if (!rough) return std::nullopt;
  Target target{std::move(*rough), {}};
  std::optional<Judgement> judgement = Comparison(target, in_, distance, rule, Detail::verdict).as_it_is();
  return judgement && fails(judgement->verdict) ? judgement : std::nullopt;
}

Judgement Assessor::assess(const Output& got, const Rule& rule, Detail detail, const Excuse& excuse) {
  const auto against = [&](Target& target) { return Comparison(target, in_, got, rule, detail); };
  std::optional<Judgement> judgement;
  if (rule.bits <= 53 && known_ != nullptr)
    judgement = against(stored_.get([&] { return target_from(*known_, layout_of(in_)); })).as_it_is();
  if (rule.bits <= 53 && !judgement) {
    const reference::CheapAnswer& cheap = cheap_.get([&] { return reference::CheapAnswer(in_); });
    if (cheap.is_found() && detail == Detail::verdict && !hooks_of(op_of(in_)).has_residuals())
      judgement = passed_outright(cheap, layout_of(in_), got, rule);
    if (cheap.is_found() && !judgement)
      judgement = against(enclosed_.get([&] { return Target{cheap.enclosure(), {}}; })).narrowing(excuse);
  }
  for (const bool scale : {false, true}) {
    if (judgement || (!scale && (detail == Detail::full || hooks_of(op_of(in_)).has_residuals()))) continue;
    const auto certified = [&] {
      return target_from(reference::certify(in_, request_for(rule, scale)), layout_of(in_));
    };
    judgement = against(certified_[scale ? 1 : 0].get(certified)).as_it_is();
  }
  return std::move(judgement).value();
}

}  // namespace impulseref::judge
