#include "impulseref/judge/run_diagnosis.hpp"

#include <cmath>

#include "hooks.hpp"
#include "patterns/patterns.hpp"

namespace impulseref::judge {
namespace {

bool can_be_studied(const Observation& seen) {
  constexpr std::size_t most_numbers = 1000;
  std::size_t numbers = 0;
  for_each_number(seen.in, [&](double, Role, const Path&) { ++numbers; });
  return numbers <= most_numbers && !seen.judgement.scores.empty() &&
         seen.judgement.want.size() == seen.got.values.size();
}

bool is_finite(const Observation& seen) {
  const std::vector<Score>& scores = seen.judgement.scores;
  return std::all_of(scores.begin(), scores.end(), [](const Score& s) { return std::isfinite(s.off); });
}

void add(const MistakeSet& these, MistakeSet& to) {
  for (std::size_t i = 0; i < to.words.size(); ++i) to.words[i] |= these.words[i];
}

void remove(const MistakeSet& these, MistakeSet& from) {
  for (std::size_t i = 0; i < from.words.size(); ++i) from.words[i] &= ~these.words[i];
}

// Withdraws each finding that no operation bears out. A failure may then fall to another of its candidates.
void withdraw_chance_fits(const std::vector<Inquiry>& inquiries) {
  MistakeSet sound;
  for (bool again = true; again;) {
    MistakeSet doubted;
    for (const Inquiry& inquiry : inquiries) {
      if (!is_judged_by_rounding(inquiry.op)) continue;
      Evidence evidence;
      for (const Failure& failure : inquiry.failures) ++evidence[failure.cause->candidates];
      for (const Finding& finding : settle(evidence)) {
        const std::size_t mistake = finding.mistake - mistakes().data();
        if (!sound.contains(mistake)) (is_borne_out(inquiry, mistake) ? sound : doubted).insert(mistake);
      }
    }
    remove(sound, doubted);
    for (const Inquiry& inquiry : inquiries) {
      for (const Failure& failure : inquiry.failures) remove(doubted, failure.cause->candidates);
    }
    again = !doubted.empty();
  }
}

// A mistake may be only a part of a wider fault: a restitution that is always 0 is so at low speeds too.
void withdraw_special_cases(const Inquiry& inquiry, const Misreading& misreading) {
  const auto predicted = [&](const std::vector<Failure>& failures) {
    const std::vector<Failure> tried = spread(failures, 32);
    const auto count = std::count_if(tried.begin(), tried.end(),
                                     [&](const Failure& f) { return misreading.predicts(*f.seen); });
    return static_cast<double>(count * failures.size()) / static_cast<double>(tried.size());
  };
  const double beyond = predicted(inquiry.unnamed());
  for (std::size_t mistake = 0; mistake < mistakes().size(); ++mistake) {
    const std::vector<Failure> own = inquiry.fitted_by(mistake);
    const auto count = static_cast<double>(own.size());
    if (own.empty() || count > 2 * beyond || predicted(own) < 0.9 * count) continue;
    for (const Failure& failure : own) {
      if (misreading.predicts(*failure.seen)) *failure.cause = {};
    }
  }
}

// Finds the candidates of one operation's failures, as Run::sample says.
void find_candidates(std::vector<Failure> left, const Run& run, const ForEach& for_each) {
  const auto is_named = [](const Failure& f) { return !f.cause->candidates.empty(); };
  const auto diagnose_each = [&](const std::vector<Failure>& failures, const MistakeSet* among) {
    for_each(failures.size(), [&](std::size_t i) {
      const auto& [in, got, judgement, rule] = *failures[i].seen;
      MistakeSet& found = failures[i].cause->candidates;
      found = among != nullptr ? diagnose_among(*among, in, got, judgement, rule)
                               : diagnose(in, got, judgement, rule);
      remove(run.left_out, found);
    });
  };
  for (MistakeSet known; !left.empty(); std::erase_if(left, is_named)) {
    const std::vector<Failure> sample = spread(left, run.sample);
    diagnose_each(sample, nullptr);
    MistakeSet found;
    for (const Failure& failure : sample) add(failure.cause->candidates, found);
    remove(known, found);
    if (found.empty() || sample.size() == left.size()) return;
    add(found, known);
    std::erase_if(left, is_named);
    diagnose_each(left, &found);
  }
}

void in_turn(std::size_t count, const std::function<void(std::size_t)>& work) {
  for (std::size_t i = 0; i < count; ++i) work(i);
}

}  // namespace

RunDiagnosis diagnose_run(const Run& run, const ForEach& for_each) {
  if (!for_each) return diagnose_run(run, in_turn);
  RunDiagnosis found{std::vector<Cause>(run.failures.size()), {}};
  if (run.failures.empty()) return found;
  std::vector<Inquiry> inquiries(all_ops.size());
  for (const Observation* seen : run.passes) {
    if (can_be_studied(*seen)) inquiries[seen->in.index()].passes.push_back(seen);
  }
  std::vector<std::uint8_t> studied(run.failures.size());
  for_each(run.failures.size(), [&](std::size_t i) {
    const Observation& seen = *run.failures[i];
    if (const OwnRule* own = hooks_of(op_of(seen.in)).own_rule()) {
      found.causes[i] = own->cause(seen.in, seen.got, seen.judgement, inquiries[seen.in.index()].passes);
      remove(run.left_out, found.causes[i].candidates);
    }
    studied[i] = can_be_studied(seen) ? 1 : 0;
  });
  std::array<std::vector<Failure>, all_ops.size()> by_op;
  for (std::size_t i = 0; i < run.failures.size(); ++i) {
    const Input& in = run.failures[i]->in;
    if (is_judged_by_rounding(op_of(in))) by_op[in.index()].push_back({run.failures[i], &found.causes[i]});
  }
  for (std::vector<Failure>& failures : by_op) find_candidates(std::move(failures), run, for_each);

  for (std::size_t i = 0; i < run.failures.size(); ++i) {
    if (studied[i] == 0) continue;
    Inquiry& inquiry = inquiries[run.failures[i]->in.index()];
    if (is_finite(*run.failures[i])) {
      inquiry.failures.push_back({run.failures[i], &found.causes[i]});
    } else if (found.causes[i].candidates.empty()) {
      inquiry.not_finite.push_back(run.failures[i]);
    }
  }
  for (std::size_t i = 0; i < all_ops.size(); ++i) {
    inquiries[i].op = all_ops[i];
    inquiries[i].passed = run.passed[i] > 0 ? run.passed[i] : static_cast<double>(inquiries[i].passes.size());
  }

  withdraw_chance_fits(inquiries);
  for (const Inquiry& inquiry : inquiries) {
    std::optional<Misreading> misreading;
    // An operation with a rule of its own has fitted its coefficients already.
    if (is_judged_by_rounding(inquiry.op)) {
      name_pairs_and_near_fits(inquiry, run.left_out, for_each);
      misreading = find_misreading(inquiry, for_each);
      if (misreading && misreading->exact) withdraw_special_cases(inquiry, *misreading);
    }
    for (Pattern& pattern : find_patterns(inquiry, misreading, for_each))
      found.patterns.push_back(std::move(pattern));
  }
  return found;
}

}  // namespace impulseref::judge
