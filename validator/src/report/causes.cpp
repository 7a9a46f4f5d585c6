#include "causes.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

#include "wording.hpp"

namespace impulseref::validator {

void find_causes(std::vector<ListedFailure>& failures, const PassSample& sample, Report& report) {
  constexpr std::size_t sample_of_a_log = 256;
  judge::Run run{.passes = sample.passes()};
  if (std::ranges::none_of(failures, &ListedFailure::golden)) run.sample = sample_of_a_log;
  std::vector<CaseResult*> results;
  std::array<double, all_ops.size()> listed{};
  for (ListedFailure& failure : failures) {
    if (!failure.numbers || failure.result.field.empty()) continue;
    run.failures.push_back(failure.numbers.get());
    results.push_back(&failure.result);
    ++listed[failure.numbers->in.index()];
  }
  // Where only some of the failures are listed, as large a share of the passes goes with them.
  for (std::size_t i = 0; i < all_ops.size(); ++i) {
    const Counts counts = report.total(all_ops[i]).all;
    const std::uint64_t failed = counts[Verdict::wrong] + counts[Verdict::imprecise];
    if (failed > 0)
      run.passed[i] = static_cast<double>(counts[Verdict::pass]) * listed[i] / static_cast<double>(failed);
  }
  judge::RunDiagnosis found = judge::diagnose_run(
      run, [](std::size_t count, const auto& work) { tbb::parallel_for(std::size_t{0}, count, work); });
  for (std::size_t i = 0; i < results.size(); ++i) {
    results[i]->candidates = found.causes[i].candidates;
    results[i]->together_with = found.causes[i].also;
    results[i]->unexplained = found.causes[i].unexplained;
    if (!found.causes[i].as_if.empty()) results[i]->message = found.causes[i].as_if;
  }
  report.patterns = std::move(found.patterns);
}

void count_second_mistakes(Report& report) {
  std::vector<judge::Finding>& findings = report.findings;
  for (const CaseResult& result : report.results) {
    if (result.together_with == nullptr) continue;
    auto finding = std::find_if(findings.begin(), findings.end(),
                                [&](const judge::Finding& f) { return f.mistake == result.together_with; });
    if (finding == findings.end()) finding = findings.insert(finding, {result.together_with});
    ++finding->explains;
  }
}

void merge_patterns(std::vector<judge::Pattern>& sum, const std::vector<judge::Pattern>& part) {
  for (const judge::Pattern& pattern : part) {
    const auto same = std::find_if(sum.begin(), sum.end(), [&](const judge::Pattern& p) {
      return p.op == pattern.op && p.field == pattern.field && p.says == pattern.says;
    });
    if (same == sum.end()) {
      sum.push_back(pattern);
    } else {
      same->explains += pattern.explains;
      same->examined += pattern.examined;
    }
  }
}

std::vector<std::string> diagnosis_riders(const CaseResult& result) {
  std::vector<std::string> list;
  if (const judge::Mistake* second = result.together_with)
    list.push_back(fmt::format("Together with {}: {} {}", second->name, second->cause, second->fix));
  if (result.unexplained > 0) {
    list.push_back("That leaves it off by " + percent_text(result.unexplained, 2));
    const double digits = std::floor(-std::log10(result.unexplained));
    list.back() += digits >= 2 ? fmt::format(", which --tolerance 1e-{} would allow.", digits) : ".";
  }
  return list;
}

std::vector<std::string> pattern_texts(const Report& report, std::size_t most) {
  std::vector<judge::Pattern> shown = report.patterns;
  std::erase_if(shown, [&](const judge::Pattern& p) { return report.total(p.op).new_failures() == 0; });
  std::stable_sort(shown.begin(), shown.end(),
                   [](const auto& a, const auto& b) { return a.explains > b.explains; });
  std::vector<std::string> list;
  for (const judge::Pattern& p : shown) {
    if (list.size() == most) {
      list.push_back("And " + counted(shown.size() - most, "more pattern") +
                     ", which --format html or json lists.");
      break;
    }
    list.push_back(fmt::format("Pattern in {}: {} Holds for {} of {} examined.", name_of(p.op), p.says,
                               with_commas(p.explains), counted(p.examined, "unnamed failure")));
  }
  return list;
}

Json patterns_json(const Report& report) {
  return json_lines(report.patterns, [](const judge::Pattern& p) {
    return json_object({{"op", name_of(p.op)},
                        {"field", p.field},
                        {"says", p.says},
                        {"explains", p.explains},
                        {"examined", p.examined}});
  });
}

}  // namespace impulseref::validator
