#include "listed_failure.hpp"

#include <tbb/parallel_for.h>

#include <cmath>
#include <filesystem>

#include "../console.hpp"
#include "../ops/hooks.hpp"
#include "escape.hpp"
#include "impulseref/judge/conservation.hpp"
#include "impulseref/judge/records.hpp"

namespace impulseref::validator {
namespace {

using Words = std::vector<std::string>;

// A case longer than this is left out of reports and commands.
constexpr std::size_t longest_case = 16384;

void describe_worst_output(const Outcome& outcome, CaseResult& result) {
  const judge::Judgement& judgement = *outcome.judgement;
  const judge::Score& score = judgement.scores[judgement.worst];
  const Quantity& quantity = layout_of(*outcome.in).quantities[score.quantity];
  result.field = quantity.name;
  for (std::size_t i = quantity.offset; i < quantity.offset + quantity.count; ++i) {
    result.got.push_back(outcome.got->values[i]);
    if (i < judgement.want.size()) result.want.push_back(static_cast<double>(judgement.want[i]));
  }
  result.off = static_cast<double>(score.off);
  result.relative = relative_error(&judgement);
  result.error = static_cast<double>(score.error);
  result.ulps = static_cast<double>(score.ulps(outcome.rule.bits));
  result.digits = score.digits(outcome.rule.bits);
  const judge::Rule& rule = outcome.rule;
  if (rule.tolerance * score.natural >= judge::allowed_error * rule.epsilon() * score.scale)
    result.tolerance = static_cast<double>(rule.tolerance);
  if (!judge::is_judged_by_rounding(op_of(*outcome.in)))
    result.tolerance =
        static_cast<double>(judge::allowed_error * rule.epsilon() * score.scale / score.natural);
}

// As the user typed it, so that a command works whether or not the program is on the PATH.
Words program(const std::string& command) { return {program_name(), command}; }

Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

Words option(const std::string& name, const std::string& value) {
  return value.starts_with('-') ? Words{name + '=' + value} : Words{name, value};
}

bool can_be_read_again(const std::string& file) {
  std::error_code error;
  return file != "-" && !file.starts_with("/dev/std") && !file.starts_with("/dev/fd/") &&
         std::filesystem::is_regular_file(file, error);
}

std::string piped(const std::string& record, const Words& command) {
  if (record.size() > longest_case) return {};
  return shell_command({"printf", "%s\\n", record}) + " | " + shell_command(command);
}

std::string rerun_command(const ListedFailure& failure, const RunInfo& info) {
  const CaseResult& result = failure.result;
  Words options = info.rerun_options;
  for (const std::string& tolerance : info.tolerances) options = options + option("--tolerance", tolerance);
  if (!info.adapter.empty()) {
    return shell_command(program("run") + option("--id", result.id) + options + Words{"--"} + info.adapter);
  }
  if (result.line > 0 && can_be_read_again(result.file)) {
    const Words which =
        failure.golden ? option("--id", result.id) : option("--line", std::to_string(result.line));
    const std::string file = result.file.starts_with('-') ? "./" + result.file : result.file;
    return shell_command(program("check") + Words{file} + which + options);
  }
  if (!failure.numbers || result.field.empty() || failure.golden) return {};
  // The stream is gone, and its hello with it.
  const ListedFailure::Numbers& numbers = *failure.numbers;
  const bool stated = std::find(options.begin(), options.end(), "--precision") != options.end();
  if (!stated && numbers.rule.bits != 53) {
    options = options + option("--precision", judge::precision_name(numbers.rule.bits));
  }
  return piped(judge::write_logged(result.id, numbers.in, numbers.got, numbers.rule.bits / 3 + 3),
               program("check") + options);
}

void attach_case(const ListedFailure::Numbers& numbers, CaseResult& result) {
  std::string in = judge::write_input(numbers.in);
  if (in.size() > longest_case) return;
  result.in_json = std::move(in);
  result.out_json = "{}";
  result.scene_json = hooks_of(op_of(numbers.in)).drawing_data(numbers.in);
  if (result.field.empty()) return;
  result.out_json = judge::write_output(numbers.in, {numbers.got.values, {}, numbers.got.given});
  for (const judge::Score& score : numbers.judgement.scores) {
    if (judge::fails(score.verdict))
      result.failing_outputs.push_back(layout_of(numbers.in).quantities[score.quantity].name);
  }
  const std::vector<double> want(numbers.judgement.want.begin(), numbers.judgement.want.end());
  if (want.size() != numbers.got.values.size()) return;
  result.want_json = judge::write_output(numbers.in, judge::Output::of(numbers.in, want));
}

void find_broken_laws(const ListedFailure::Numbers& n, CaseResult& result) {
  for (const judge::BrokenLaw& law : judge::broken_laws(n.in, n.got, n.judgement, n.rule)) {
    result.broken_laws.push_back(
        {std::string(law.law), static_cast<double>(law.amount), static_cast<double>(law.relative)});
  }
}

void work_out_details(ListedFailure& failure, const RunInfo& info, bool with_cases) {
  CaseResult& result = failure.result;
  if (!judge::fails(result.verdict)) return;
  result.rerun = rerun_command(failure, info);
  if (failure.golden) result.explain = shell_command(program("explain") + Words{result.id});
  if (!failure.numbers) return;
  const ListedFailure::Numbers& n = *failure.numbers;
  if (!result.field.empty()) find_broken_laws(n, result);

  if (with_cases) attach_case(n, result);
  failure.numbers.reset();
}

}  // namespace

ListedFailure::ListedFailure(const Outcome& outcome, bool expected) : golden(outcome.golden) {
  const judge::Judgement* judgement = outcome.judgement;
  result.id = tidy(outcome.id);
  result.file = outcome.file;
  result.line = outcome.line;
  result.op = outcome.op;
  result.verdict = outcome.verdict;
  result.everyday = outcome.everyday;
  result.expected = expected;
  result.message = tidy(outcome.message.empty() && judgement != nullptr ? judgement->note : outcome.message);
  if (judgement == nullptr || judgement->scores.empty()) {
    // A case that crashed the engine is worth a picture too.
    if (outcome.verdict == Verdict::error && outcome.in != nullptr)
      numbers = std::make_unique<Numbers>(Numbers{*outcome.in, {}, {}, outcome.rule});
    return;
  }
  describe_worst_output(outcome, result);
  if (judge::fails(outcome.verdict)) {
    numbers = std::make_unique<Numbers>(Numbers{*outcome.in, *outcome.got, *judgement, outcome.rule});
  }
}

std::size_t ListedFailure::input_numbers() const {
  std::size_t count = 0;
  if (numbers) for_each_number(numbers->in, [&](double, Role, const Path&) { ++count; });
  return count;
}

double relative_error(const judge::Judgement* judgement) {
  if (judgement == nullptr || judgement->scores.empty()) return 0;
  const judge::Score& score = judgement->scores[judgement->worst];
  if (score.off == 0) return 0;
  const auto relative = static_cast<double>(score.off / score.natural);
  return std::isnan(relative) ? HUGE_VAL : relative;
}

void complete_sketches(std::vector<ListedFailure>& failures) {
  tbb::parallel_for(std::size_t{0}, failures.size(), [&](std::size_t i) {
    if (!failures[i].is_sketch()) return;
    auto& [in, got, judgement, rule] = *failures[i].numbers;
    CaseResult& result = failures[i].result;
    judgement = judge::judge(in, got, rule);
    result.field.clear();
    result.got.clear();
    if (judgement.verdict == result.verdict && !judgement.scores.empty()) {
      describe_worst_output({.rule = rule, .in = &in, .got = &got, .judgement = &judgement}, result);
    } else {
      result.message = "it is far from right, though the right answer could not be certified";
    }
  });
}

std::vector<CaseResult> describe(std::vector<ListedFailure> failures, const RunInfo& info, bool with_cases) {
  tbb::parallel_for(std::size_t{0}, failures.size(),
                    [&](std::size_t i) { work_out_details(failures[i], info, with_cases); });
  std::vector<CaseResult> results;
  results.reserve(failures.size());
  for (ListedFailure& one : failures) results.push_back(std::move(one.result));
  return results;
}

}  // namespace impulseref::validator
