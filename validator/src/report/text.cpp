// The report for a terminal. It keeps to one screen, however many families and failures there are.
#include <algorithm>

#include "causes.hpp"
#include "escape.hpp"
#include "formats.hpp"
#include "ranking.hpp"
#include "wording.hpp"

namespace impulseref::validator {
namespace {

constexpr std::size_t screen_width = 100, screen_height = 50;
constexpr std::size_t most_families = 16, most_remarks = 10, longest_name = 48;
constexpr std::string_view hanging = "       ";

std::size_t height_of(const std::string& text) { return std::count(text.begin(), text.end(), '\n'); }

// Breaks lines at `gap`, and indents all but the first by `indent`.
std::string wrapped(std::string line, std::string_view sentence, std::string_view indent,
                    std::string_view gap = " ") {
  const std::string plain = printable(sentence);
  std::string text;
  for (std::size_t start = 0; start < plain.size();) {
    const std::size_t end = std::min(plain.find(gap, start), plain.size());
    const std::string word = plain.substr(start, end - start);
    if (start > 0 && width_of(line) + gap.size() + width_of(word) > screen_width) {
      text += line + '\n';
      line = indent;
    } else if (start > 0) {
      line += gap;
    }
    line += word;
    start = end + gap.size();
  }
  return text + line + '\n';
}

std::string table_text(const TextTable& table) {
  if (table.rows.empty()) return {};
  return as_text(table, longest_name) + (table.footnote.empty() ? "" : wrapped("", table.footnote, ""));
}

std::string headline(const CaseResult& result) {
  std::string start = std::string(name_of(result.verdict)) + "  " + printable(result.label(), 200);
  if (!result.field.empty()) return wrapped("", start + "   " + measurement(result), hanging, "  ");
  return wrapped(start + "   ", measurement(result), hanging);
}

// Commands are never wrapped, so that they can be copied.
std::string failure_text(const Report& report, const CaseResult& result) {
  std::string text = headline(result);
  for (const std::string& sentence : details(report, result))
    text += wrapped(std::string(hanging), sentence, hanging);
  for (const std::string* command : {&result.rerun, &result.explain}) {
    if (command == &result.explain && result.field.empty()) continue;
    if (!command->empty()) text += std::string(hanging) + printable(*command, command->size()) + '\n';
  }
  return text;
}

// One line, with the numbers if they fit.
std::string brief_headline(const CaseResult& result) {
  std::string whole = headline(result);
  if (height_of(whole) == 1) return whole;
  return printable(std::string(name_of(result.verdict)) + "  " + tidy(result.label(), 200) + "   " +
                   brief_measurement(result)) +
         '\n';
}

// A few more failures get a line each. Of many, only each operation's gravest does, and the errors are named,
// which no diagnosis stands for.
std::string other_failures(const Report& report, std::vector<const CaseResult*> shown, std::size_t room) {
  constexpr std::size_t most_named = 6;
  const bool few = report.total().new_failures() - shown.size() <= room;
  std::string lines;
  for (const CaseResult* result : gravest_besides(report, shown)) {
    lines += few ? headline(*result) : brief_headline(*result);
    shown.push_back(result);
  }
  std::vector<std::string> errors;
  for (const CaseResult& result : report.results) {
    if (result.priority() > 0) break;
    if (std::find(shown.begin(), shown.end(), &result) != shown.end()) continue;
    if (few) lines += headline(result);
    if (result.verdict == Verdict::error && errors.size() < most_named)
      errors.push_back(tidy(result.label(), 100));
  }
  const std::uint64_t left = report.total().new_failures() - shown.size();
  if (few || left == 0) return lines;
  if (!lines.empty())
    lines.insert(0, "The gravest failure of each operation, where it is not shown above:\n");
  const std::string among = errors.empty() ? "" : ", among them errors in " + joined(errors, ", ");
  return lines +
         wrapped("", "And " + counted(left, "more failure") + among + ". --format html or json lists them.",
                 "  ");
}

std::string other_findings(const Report& report, const std::vector<const CaseResult*>& shown) {
  std::vector<std::string> names;
  for (const judge::Finding& finding : report.findings) {
    const auto stands_for_it = [&](const CaseResult* result) {
      return report.diagnosis(*result) == finding.mistake;
    };
    if (std::any_of(shown.begin(), shown.end(), stands_for_it)) continue;
    names.push_back(std::string(finding.mistake->name) + " (" + with_commas(finding.explains) + ')');
  }
  if (names.empty()) return {};
  return wrapped(shown.empty() ? "Diagnosed: " : "Also diagnosed: ", joined(names, ", ") + '.', "  ");
}

std::string sentences_text(const std::vector<std::string>& sentences, const std::string& lead) {
  std::string text;
  for (std::size_t i = 0; i < std::min(sentences.size(), most_remarks); ++i)
    text += wrapped(lead, sentences[i], "  ");
  if (sentences.size() <= most_remarks) return text;
  return text + lead + "And " + with_commas(sentences.size() - most_remarks) +
         " more, which --format json lists.\n";
}

std::string paragraphs(std::vector<std::string> parts) {
  std::erase(parts, "");
  return joined(parts, "\n");
}

std::string page(const Report& report, std::size_t families, std::size_t failures) {
  const std::vector<const CaseResult*> shown = worst_failures(report, failures);
  std::vector<std::string> parts{printable(title(report)) + '\n', table_text(verdict_table(report, families)),
                                 sentences_text(remarks(report), "")};
  parts.push_back(sentences_text(pattern_texts(report, std::min<std::size_t>(failures + 1, 4)), ""));
  for (const CaseResult* result : shown) parts.push_back(failure_text(report, *result));
  parts.push_back(other_failures(report, shown, failures) + other_findings(report, shown));
  parts.push_back(sentences_text(faults(report), "Problem: ") + conclusion(report) + '\n');
  return paragraphs(std::move(parts));
}

}  // namespace

std::string as_text(const Report& report, const CaseResult& result) { return failure_text(report, result); }

std::string as_text(const Report& report) {
  constexpr std::size_t fewest_families = 4, most_failures = 5;
  // Failures get the room first, and families what is left.
  std::size_t failures = most_failures, families = most_families;
  while (failures > 1 && height_of(page(report, fewest_families, failures)) > screen_height) --failures;
  while (families > 1 && height_of(page(report, families, failures)) > screen_height) --families;
  return page(report, families, failures);
}

std::string as_text(const Comparison& comparison) {
  constexpr std::size_t most_changes = 15;
  std::string runs;
  for (const NamedReport& run : comparison.runs) {
    runs += wrapped("", run.name + ": " + title(run.report) + ". " + conclusion(run.report), "  ");
    runs += sentences_text(faults(run.report), "  Problem: ");
  }
  return paragraphs({runs, table_text(comparison_table(comparison)), table_text(within_table(comparison)),
                     table_text(change_table(comparison, most_changes)),
                     wrapped("", change_summary(comparison), "")});
}

}  // namespace impulseref::validator
