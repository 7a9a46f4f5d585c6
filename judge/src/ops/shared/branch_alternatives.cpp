#include "branch_alternatives.hpp"

#include <algorithm>

#include "impulseref/reference/neighbours.hpp"
#include "restitution.hpp"
#include "scoring.hpp"

namespace impulseref::judge {

const std::vector<Problem<Real>>& BranchAlternatives::across_branches() const {
  return across_branches_.get([&] { return reference::across_branches(in_, 2 - bits_); });
}

std::vector<BranchAlternatives::Neighbour> BranchAlternatives::find_neighbours() const {
  if (!has_neighbours()) return {};
  std::vector<Neighbour> found;
  for (const Problem<Real>& near : across_branches()) {
    try {
      reference::Answer answer = reference::estimate(near, request_for({bits_}, false));
      if (answer.regime != Regime::apart)
        found.push_back({near, target_from(std::move(answer), layout_of(in_))});
    } catch (const reference::Refusal&) {
      // Among many contacts, a wedged body may have no way out of a neighbour.
      continue;
    }
  }
  return found;
}

bool BranchAlternatives::fits(Neighbour& near, const Output& got, const Rule& rule,
                              const Judgement& judgement) const {
  const Layout& layout = layout_of(in_);
  // Before paying for the scale, ask whether the result is anywhere near.
  const auto is_near = [&](const Score& score) {
    const Quantity& quantity = layout.quantities[score.quantity];
    Magnitude moved = 0;
    for (std::size_t i = quantity.offset; i < quantity.offset + quantity.count; ++i)
      moved = std::max(moved, std::abs(near.answer.values[i].mid - judgement.want[i]));
    const Magnitude natural = near.answer.natural[score.quantity];
    return !fails(score.verdict) ||
           compare(quantity, got, near.answer).off <=
               std::max({natural / 1000, rule.tolerance * natural, allowed_error * moved});
  };
  if (!std::all_of(judgement.scores.begin(), judgement.scores.end(), is_near)) return false;
  const Target& target = near.with_scale.get(
      [&] { return target_from(reference::estimate(near.in, request_for(rule, true)), layout); });
  return std::none_of(judgement.scores.begin(), judgement.scores.end(), [&](const Score& own) {
    Score score = compare(layout.quantities[own.quantity], got, target);
    score.natural = target.natural[own.quantity];
    grade(score, target.scale_high[own.quantity], rule);
    return fails(score.verdict);
  });
}

bool BranchAlternatives::breaks_restitution(const Output& got, const Rule& rule) const {
  return judge::breaks_restitution(in_, got, rule);
}

void BranchAlternatives::weigh(const Output& got, const Rule& rule, Judgement& judgement) {
  const Verdict own = judgement.verdict;
  // No branch excuses that.
  if (breaks_restitution(got, rule)) return decide(judgement, fails(own) ? own : Verdict::wrong);
  if (fails(own)) {
    std::vector<Neighbour>& neighbours = neighbours_.get([&] { return find_neighbours(); });
    const auto fit = [&](Neighbour& near) { return fits(near, got, rule, judgement); };
    if (std::none_of(neighbours.begin(), neighbours.end(), fit)) return;
    decide(judgement, Verdict::undecided,
           "the result fits the other side of a branch that rounding could flip");
  }
  if (speed_ranges_.get([&] { return SpeedRanges(in_, bits_); }).exclude(got, rule))
    decide(judgement, fails(own) ? own : Verdict::wrong);
}

}  // namespace impulseref::judge
