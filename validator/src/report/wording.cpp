#include "wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

#include "causes.hpp"
#include "escape.hpp"
#include "impulseref/judge/records.hpp"

namespace impulseref::validator {
namespace {

std::string numbers_text(const std::vector<double>& numbers, int digits) {
  std::vector<std::string> parts;
  parts.reserve(numbers.size());
  for (const double x : numbers)
    parts.push_back(std::isnan(x) ? "NaN" : fmt::format("{:.{}g}", x + 0.0, digits));
  return parts.size() == 1 ? parts.front() : '[' + joined(parts, ", ") + ']';
}

double largest(const std::vector<double>& numbers) {
  double size = 0;
  for (const double x : numbers) size = std::max(size, std::abs(x));
  return size;
}

// Whether the worst output is true or false, and is one of them.
bool is_a_wrong_flag(const CaseResult& result) {
  if (!result.op || result.got.size() != 1 || !std::isfinite(result.off)) return false;
  return std::ranges::any_of(layout_of(*result.op, 1).quantities, [&](const Quantity& q) {
    return q.kind == Kind::flag && q.name == result.field;
  });
}

// Enough that got and want differ in print.
int digits_to_show(const CaseResult& result) {
  const double agreeing = std::log10(largest(result.want) / result.off);
  return std::isfinite(agreeing) ? std::clamp(static_cast<int>(agreeing) + 3, 7, 17) : 7;
}

// A ratio as a percentage, where that is the easier to read.
std::string share_text(double ratio) {
  const bool moderate = std::abs(ratio) >= 1e-4 && std::abs(ratio) < 9.99;
  return moderate ? percent_text(ratio) : fmt::format("{:.3g} times", ratio);
}

std::string difference(const CaseResult& result) {
  if (!std::isfinite(result.off)) return "not finite";
  const bool scalar = result.got.size() == 1 && result.want.size() == 1;
  const double ratio = scalar ? (result.got[0] - result.want[0]) / result.want[0] : 0;
  if (std::abs(ratio) >= 1e-4 && std::abs(ratio) < 9.99) return fmt::format("{:+.3g}%", 100 * ratio);
  return fmt::format("off by {:.3g}", result.off);
}

std::string amount_text(double relative, int digits = 3) {
  return relative < 9.99 ? percent_text(relative, digits)
                         : fmt::format("{:.{}g} times its natural size", relative, digits);
}

std::string error_text(const CaseResult& result) {
  if (result.tolerance == 0) {
    return fmt::format("Error {:.3g} where {} is allowed; {:.3g} ULPs; {:.1f} correct digits.", result.error,
                       static_cast<int>(judge::allowed_error), result.ulps,
                       std::floor(result.digits * 10) / 10);
  }
  // Enough digits that the two differ in print.
  const std::string allowed = amount_text(result.tolerance, 6);
  int digits = 3;
  while (digits < 15 && amount_text(result.relative, digits) == amount_text(result.tolerance, digits))
    ++digits;
  return fmt::format("Off by {}, where {} is allowed.", amount_text(result.relative, digits), allowed);
}

std::string broken_laws_text(const CaseResult& result) {
  std::vector<std::string> unconserved, conditions, sentences;
  for (const auto& [law, amount, relative] : result.broken_laws) {
    const std::string by = fmt::format(" by {:.3g} ({})", amount, share_text(relative));
    if (law == "restitution") {
      conditions.push_back("the rebound misses restitution" + by);
    } else if (law == "friction cone") {
      conditions.push_back("friction misses the cone" + by);
    } else if (law == "friction direction") {
      conditions.push_back(fmt::format("friction is {:.3g}° from opposing the slip", amount));
    } else {
      unconserved.push_back(fmt::format("{} {}{}", law, law == "energy" ? "rises" : "is off", by));
    }
  }
  if (!unconserved.empty()) sentences.push_back("Breaks conservation: " + joined(unconserved, "; ") + '.');
  if (!conditions.empty()) sentences.push_back("Breaks the impact law: " + joined(conditions, "; ") + '.');
  return joined(sentences, " ");
}

// What every body gave is named once, without its body.
std::string outputs_text(const std::vector<std::string>& names) {
  const auto has = [&](const std::string& name) {
    return std::find(names.begin(), names.end(), name) != names.end();
  };
  std::vector<std::string> parts;
  for (const std::string& name : names) {
    const std::string bare = name.substr(name.rfind('.') + 1);
    const bool of_all = name.find('*') != std::string::npos || (has("a." + bare) && has("b." + bare));
    if (!of_all || !name.starts_with("b.")) parts.push_back(of_all ? bare : name);
  }
  return joined(parts, ", ");
}

std::string judged_text(const Report& report) {
  std::vector<std::pair<std::vector<std::string>, std::string>> groups;  // operations with the same outputs
  for (std::size_t i = 0; i < all_ops.size(); ++i) {
    if (report.judged[i].empty()) continue;
    const std::string outputs = outputs_text(report.judged[i]);
    auto group =
        std::find_if(groups.begin(), groups.end(), [&](const auto& g) { return g.second == outputs; });
    if (group == groups.end()) group = groups.insert(group, {{}, outputs});
    group->first.emplace_back(name_of(all_ops[i]));
  }
  std::vector<std::string> parts;
  parts.reserve(groups.size());
  for (const auto& [ops, outputs] : groups) parts.push_back(joined(ops, " and ") + " on " + outputs);
  return parts.empty() ? "" : "Judged " + joined(parts, "; ") + '.';
}

// Of a run in which everything is within the finest limit, there is nothing to tell.
std::string within_text(const Report& report) {
  const Counts counts = report.total().all;
  if (!counts.within || counts.within->front() == counts.judged()) return {};
  std::vector<std::string> shares;
  shares.reserve(within_limits.size());
  for (std::size_t i = 0; i < within_limits.size(); ++i) {
    shares.push_back(fmt::format("{} {}within {}", share_of((*counts.within)[i], counts.judged()),
                                 i == 0 ? "are " : "", percent_text(within_limits[i].share)));
  }
  return fmt::format("Of {}, {}.", counted(counts.judged(), "result"), joined(shares, ", "));
}

// The two commonest reasons.
std::string reasons_text(const Report& report, Verdict verdict) {
  std::map<std::string_view, std::uint64_t> counts;
  for (const CaseResult& result : report.results) {
    if (result.verdict == verdict && !result.message.empty()) ++counts[result.message];
  }
  std::vector<std::pair<std::string_view, std::uint64_t>> sorted(counts.begin(), counts.end());
  std::stable_sort(sorted.begin(), sorted.end(),
                   [](const auto& a, const auto& b) { return a.second > b.second; });
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < std::min<std::size_t>(sorted.size(), 2); ++i) {
    parts.push_back(fmt::format("{} ({})", tidy(sorted[i].first, 90), with_commas(sorted[i].second)));
  }
  if (sorted.size() > 2) parts.push_back(counted(sorted.size() - 2, "other reason"));
  if (parts.empty()) return {};
  return (verdict == Verdict::skipped ? "Skipped: " : "Undecided: ") + joined(parts, "; ") + '.';
}

std::string expectation_text(const Report& report) {
  if (!report.expectation) return {};
  const Expectation& list = *report.expectation;
  const std::string text =
      fmt::format("{} expected by {}", counted(report.total().expected, "failure"), list.file);
  if (list.seen >= list.listed) return text + '.';
  return fmt::format("{}, which also lists {} that this run did not have.", text,
                     counted(list.listed - list.seen, "case"));
}

// The first few of `count` items.
template <class Item, class Write>
std::string first_few(const std::vector<Item>& items, std::uint64_t count, Write write) {
  constexpr std::size_t most = 5;
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < std::min(items.size(), most); ++i) parts.push_back(write(items[i]));
  if (count > parts.size()) parts.emplace_back("...");
  return joined(parts, ", ");
}

std::string stale_text(const Expectation& list) {
  if (list.stale_count == 0) return {};
  const bool one = list.stale_count == 1;
  return fmt::format(
      "{} lists {} that no longer fail{}: {}. Take {} out, or run with --write-expected-failures.", list.file,
      counted(list.stale_count, "case"), one ? "s" : "",
      first_few(list.stale, list.stale_count, std::identity()), one ? "it" : "them");
}

std::string worse_text(const Expectation& list) {
  if (list.worse_count == 0) return {};
  const auto change = [](const WorseFailure& failure) {
    return fmt::format("{} (was {}, now {})", tidy(failure.id, 100), name_of(failure.was),
                       name_of(failure.now));
  };
  return fmt::format("{} lists {} that got worse: {}. To accept that, run with --write-expected-failures.",
                     list.file, counted(list.worse_count, "case"),
                     first_few(list.worse, list.worse_count, change));
}

std::string tolerance_text(const Report& report) {
  if (report.info.tolerances.empty()) return {};
  return fmt::format("With --tolerance {}: {} passed only because of it.",
                     joined(report.info.tolerances, ", "), counted(report.by_tolerance, "case"));
}

std::string truncation_text(const Report& report) {
  if (report.unlisted() == 0) return {};
  return fmt::format(
      "The list stops at {} records, failures first: {} more that did not pass are counted but not "
      "listed or diagnosed.",
      with_commas(report.results.size()), with_commas(report.unlisted()));
}

}  // namespace

std::string with_commas(std::uint64_t count) { return fmt::format("{}", fmt::group_digits(count)); }

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(count), noun, count == 1 ? "" : "s");
}

std::string percent_text(double ratio, int digits) { return fmt::format("{:.{}g}%", 100 * ratio, digits); }

std::string share_of(std::uint64_t part, std::uint64_t whole) {
  return fmt::format("{:.1f}%",
                     std::floor(1000.0 * static_cast<double>(part) / static_cast<double>(whole)) / 10);
}

std::string engine_name(const RunInfo& info) {
  if (info.engine.empty()) return info.adapter.empty() ? "Results" : tidy(joined(info.adapter, " "), 60);
  return tidy(info.version.empty() ? info.engine : info.engine + ' ' + info.version, 100);
}

std::string title(const Report& report) {
  const RunInfo& info = report.info;
  const std::string precision = judge::precision_name(info.bits);
  return fmt::format("{}, judged {}{}", engine_name(info),
                     precision.starts_with('f') ? "as " + precision : "at " + precision + " bits",
                     info.shard.empty() ? "" : ", shard " + info.shard);
}

std::string conclusion(const Report& report) {
  const Group total = report.total();
  const Counts& counts = total.all;
  if (counts.total() == 0) return "FAILED: there was nothing to judge.";
  std::vector<std::string> parts{
      fmt::format("{} of {} passed", with_commas(counts[Verdict::pass]), counted(counts.total(), "case"))};
  if (!report.meets_requirement())
    parts.back() += " (fewer than the " + with_commas(report.required) + " required)";
  const auto add = [&](std::uint64_t count, std::string_view what) {
    if (count > 0) parts.push_back(fmt::format("{} {}", with_commas(count), what));
  };
  add(total.new_failures(), report.expectation ? "failed unexpectedly" : "failed");
  if (report.expectation && report.expectation->worse_count > 0)
    parts.back() += " (" + with_commas(report.expectation->worse_count) + " listed, but now worse)";
  add(total.expected, "failed as expected");
  add(counts[Verdict::skipped], "skipped");
  add(counts[Verdict::undecided], "undecided");
  add(report.expectation ? report.expectation->stale_count : 0, "expected to fail but did not");
  if (!report.problems.empty()) parts.push_back(counted(report.problems.size(), "problem") + " with the run");
  return (report.ok() ? "PASSED: " : "FAILED: ") + joined(parts, ", ") + '.';
}

std::string shortfall(const Report& report) {
  if (report.meets_requirement()) return {};
  return fmt::format("{} passed, but --require asks for at least {}.",
                     counted(report.total().all[Verdict::pass], "case"), with_commas(report.required));
}

std::string undecided_warning(const Report& report) {
  const Counts counts = report.total().all;
  const std::uint64_t undecided = counts[Verdict::undecided], judged = counts.judged();
  if (undecided <= judged / 10) return {};
  return fmt::format(
      "More than a tenth of the judged records are undecided ({} of {}). They neither pass nor fail, so "
      "fewer cases were checked than the total suggests.",
      with_commas(undecided), with_commas(judged));
}

std::vector<std::string> warnings(const Report& report) {
  std::vector<std::string> list{undecided_warning(report)};
  std::erase(list, "");
  list.insert(list.end(), report.notes.begin(), report.notes.end());
  return list;
}

std::vector<std::string> faults(const Report& report) {
  std::vector<std::string> list{shortfall(report)};
  if (report.expectation)
    list.insert(list.end(), {worse_text(*report.expectation), stale_text(*report.expectation)});
  std::erase(list, "");
  list.insert(list.begin(), report.problems.begin(), report.problems.end());
  if (list.empty() && !report.proves_something() && report.total().new_failures() == 0) {
    list.emplace_back("Nothing passed, so the run fails.");
  }
  return list;
}

std::vector<std::string> remarks(const Report& report) {
  std::vector<std::string> list{judged_text(report),
                                within_text(report),
                                tolerance_text(report),
                                reasons_text(report, Verdict::skipped),
                                reasons_text(report, Verdict::undecided),
                                expectation_text(report),
                                truncation_text(report)};
  std::erase(list, "");
  for (std::string& warning : warnings(report)) list.push_back(std::move(warning));
  return list;
}

std::string measurement(const CaseResult& result) {
  if (result.field.empty()) {
    std::string message = result.message;
    std::replace_if(
        message.begin(), message.end(), [](char c) { return c == '\n' || c == '\t'; }, ' ');
    return message;
  }
  if (is_a_wrong_flag(result))
    return fmt::format("{}  got {}  want {}", result.field, result.got[0] != 0, result.got[0] == 0);
  const int digits = digits_to_show(result);
  return fmt::format("{}  got {}  want {}  ({})", result.field, numbers_text(result.got, digits),
                     numbers_text(result.want, digits), difference(result));
}

std::string brief_measurement(const CaseResult& result) {
  if (result.field.empty()) return tidy(measurement(result), 40);
  if (is_a_wrong_flag(result)) return measurement(result);
  return result.field + "  " +
         (std::isfinite(result.off) ? "off by " + amount_text(result.relative) : "not finite");
}

std::string diagnosis_text(const judge::Mistake& mistake) {
  return fmt::format("Looks like {}: {} {}", mistake.name, mistake.cause, mistake.fix);
}

std::string share_explained(const Report& report, const judge::Mistake& mistake) {
  std::uint64_t explains = 0;
  for (const judge::Finding& finding : report.findings)
    explains += finding.mistake == &mistake ? finding.explains : 0;
  const std::uint64_t listed = report.listed_failures;
  return fmt::format("Explains {} of {}.", with_commas(explains),
                     counted(listed, listed < report.failures ? "listed failure" : "failure"));
}

std::vector<std::string> details(const Report& report, const CaseResult& result) {
  std::vector<std::string> list;
  if (!result.field.empty() && std::isfinite(result.off) && !is_a_wrong_flag(result))
    list.push_back(error_text(result));
  if (!result.field.empty() && !result.message.empty()) list.push_back(result.message);
  if (!result.broken_laws.empty()) list.push_back(broken_laws_text(result));
  if (const judge::Mistake* mistake = report.diagnosis(result)) {
    list.push_back(diagnosis_text(*mistake));
    for (std::string& rider : diagnosis_riders(result)) list.push_back(std::move(rider));
    list.push_back(share_explained(report, *mistake));
  }
  return list;
}

}  // namespace impulseref::validator
