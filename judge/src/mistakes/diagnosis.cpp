// Runs each mistake on the failing input, and compares its answer with the engine's.
#include "impulseref/judge/diagnosis.hpp"

#include <algorithm>
#include <cmath>

#include "hooks.hpp"
#include "mistakes/catalogue.hpp"
#include "mistakes/symptoms.hpp"
#include "unit_mass.hpp"

namespace impulseref::judge {
namespace {

void add_single_mistakes(MistakeSet& set, const Input& in, const Symptoms& symptoms,
                         const MistakeSet& among) {
  std::vector<double> wrong;
  for (const auto& [mistake, entry] : suspects_of(op_of(in)).singles) {
    if (entry.not_finite == symptoms.finite() || !among.contains(mistake)) continue;
    for (const Solver& solve : entry.forms) {
      if (set.contains(mistake) || !solve(in, wrong)) continue;
      if (symptoms.finite() ? symptoms.fit(wrong.data()) : std::isnan(wrong[0])) set.insert(mistake);
    }
  }
}

// The first combination that fits, though none of its members does alone.
void add_combination(MistakeSet& set, const Input& in, const Symptoms& symptoms, const MistakeSet& among) {
  std::vector<double> wrong;
  for (const auto& [members, solve] : suspects_of(op_of(in)).combinations) {
    const auto fits_alone = [&](std::size_t member) { return set.contains(member); };
    if (!among.contains(members.front()) || std::any_of(members.begin(), members.end(), fits_alone) ||
        !solve(in, wrong) || !symptoms.fit(wrong.data()))
      continue;
    return set.insert(members.front());
  }
}

// The mistakes' formulas allow for the normal's length. An engine that takes it for unit has the same ones
// with other masses.
void add_mistakes_with_unit_normal(MistakeSet& set, const Input& in, const Output& got,
                                   const Judgement& judgement, const Rule& rule, const MistakeSet& among) {
  const std::optional<Substitute<double>> heavier = with_unit_mass(in, std::min(rule.bits, 53));
  if (!heavier) return;
  Output as_if = got;
  for (std::size_t i = 0; i < got.values.size(); ++i)
    as_if.values[i] = heavier->from_engine(i, got.values[i]);
  add_single_mistakes(set, heavier->in, Symptoms(heavier->in, as_if, judgement, rule), among);
}

// The mistakes run lib's kernels, whose cost grows with the cube of the contacts and with the product of two
// polygons' vertices.
bool is_too_large_to_solve(const Input& in) {
  constexpr std::size_t most_contacts = 80, most_pairs_of_vertices = 40'000;
  const JudgeHooks& hooks = hooks_of(op_of(in));
  if (!hooks.is_impact() && !hooks.has_residuals()) return false;
  std::size_t pairs = 1;
  for_each_part<Polygon>(in, [&](const auto& polygon, const Path&) { pairs *= polygon.vertices.size(); });
  return pairs > most_pairs_of_vertices || hooks.contacts(in).list.size() > most_contacts;
}

// Lost digits can land on a formula's answer by chance, so their marks count even where one fits.
void add_marked(MistakeSet& set, const Input& in, const Output& got, const Judgement& judgement,
                const Rule& rule, const MistakeSet& among) {
  for (const Suspect& suspect : suspects_of(op_of(in)).singles) {
    const Marks has_marks = suspect.entry.has_marks;
    if (has_marks != nullptr && among.contains(suspect.mistake) && has_marks(in, got, judgement, rule))
      set.insert(suspect.mistake);
  }
}

}  // namespace

MistakeSet diagnose(const Input& in, const Output& got, const Judgement& judgement, const Rule& rule) {
  MistakeSet all;
  all.words.fill(UINT64_MAX);
  return diagnose_among(all, in, got, judgement, rule);
}

MistakeSet diagnose_among(const MistakeSet& among, const Input& in, const Output& got,
                          const Judgement& judgement, const Rule& rule) {
  MistakeSet set;
  const bool failed = judgement.verdict == Verdict::wrong || judgement.verdict == Verdict::imprecise;
  if (!failed || judgement.scores.empty()) return set;
  if (const OwnRule* own = hooks_of(op_of(in)).own_rule())
    return own->cause(in, got, judgement, {}).candidates;
  if (is_too_large_to_solve(in)) {
    if (std::isfinite(judgement.scores[judgement.worst].off))
      add_marked(set, in, got, judgement, rule, among);
    return set;
  }
  Symptoms symptoms(in, got, judgement, rule);
  add_single_mistakes(set, in, symptoms, among);
  if (!symptoms.finite()) return set;
  if (set.empty()) add_mistakes_with_unit_normal(set, in, got, judgement, rule, among);
  add_combination(set, in, symptoms, among);
  const Suspects& suspects = suspects_of(op_of(in));
  if (set.empty() && suspects.lost_outputs != nullptr) {
    const std::vector<Kind> lost = suspects.lost_outputs(in, got, judgement, rule);
    symptoms.overlook(lost);
    if (!lost.empty()) add_single_mistakes(set, in, symptoms, among);
  }
  add_marked(set, in, got, judgement, rule, among);
  // An engine that works in float, but was not declared so, can match only to its own precision.
  if (set.empty() && rule.bits > 24 && is_all_floats(in, got)) {
    return diagnose_among(among, in, got, judgement, {24, rule.tolerance});
  }
  return set;
}

std::vector<Finding> settle(const Evidence& evidence) {
  std::vector<Finding> findings;
  Evidence left = evidence;
  while (true) {
    std::vector<std::uint64_t> explains(mistakes().size());
    for (const auto& [set, failures] : left) {
      for (std::size_t i = 0; i < explains.size(); ++i) explains[i] += set.contains(i) ? failures : 0;
    }
    // The first of equals, since the catalogue has the more specific first.
    const std::size_t best = std::max_element(explains.begin(), explains.end()) - explains.begin();
    if (explains[best] == 0) return findings;
    findings.push_back({&mistakes()[best], explains[best]});
    std::erase_if(left, [&](const auto& entry) { return entry.first.contains(best); });
  }
}

const Mistake* diagnosis_of(const MistakeSet& set, const std::vector<Finding>& findings) {
  for (const Finding& finding : findings) {
    if (set.contains(finding.mistake - mistakes().data())) return finding.mistake;
  }
  return nullptr;
}

const Mistake* diagnosis_of(const MistakeSet& set) {
  for (std::size_t i = 0; i < mistakes().size(); ++i) {
    if (set.contains(i)) return &mistakes()[i];
  }
  return nullptr;
}

}  // namespace impulseref::judge
