// impulseref fuzz: runs an adapter on generated cases, and shrinks what fails.
#include <fmt/format.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <cstdio>

#include "../adapter/options.hpp"
#include "../console.hpp"
#include "../fuzz/saved.hpp"
#include "../report/escape.hpp"
#include "../report/formats.hpp"
#include "../report/listed_failure.hpp"
#include "../report/wording.hpp"
#include "../selection.hpp"
#include "impulseref/golden/generate.hpp"
#include "impulseref/validator/command.hpp"

namespace impulseref::validator {
namespace {

constexpr std::uint64_t batch_size = 4096;

// The command line, read whole before the adapter starts.
struct Plan {
  Selection selection;
  Standard standard;
  std::uint64_t count, seed, most_shrunk;
  double shrink_seconds;
  std::string save;

  explicit Plan(const Arguments& arguments)
      : selection(selection_of(arguments)),
        standard(standard_of(arguments)),
        count(arguments.integer("--count", 2000, 1)),
        seed(arguments.integer("--seed", 1)),
        most_shrunk(arguments.integer("--shrink", 3)),
        shrink_seconds(arguments.number("--shrink-time", 30)) {
    if (shrink_seconds <= 0) throw UsageError("--shrink-time must be more than 0 seconds");
    // Shards often share a folder.
    const Shard& shard = selection.shard;
    save = arguments.text("--save", shard.count == 1 ? "impulseref-fuzz.jsonl"
                                                     : fmt::format("impulseref-fuzz-{}.jsonl", shard.index));
    if (save.empty() || save == "-") throw UsageError("--save takes the name of a file");
  }
};

// Some adapters say hello only once they have a case.
int bits_of(Adapter& adapter, const Plan& plan) {
  if (plan.standard.bits) adapter.set_precision(*plan.standard.bits);
  if (adapter.engine().name.empty()) {
    const golden::Case first =
        golden::Generator({plan.selection.ops, {"everyday"}, {}, plan.selection.edition_for()}, plan.seed)(0);
    adapter.ask(std::vector<Question>{{first.id, first.in}});
  }
  return plan.standard.bits.value_or(adapter.engine().bits.value_or(53));
}

// Only cases that are fair to the engine, so that all of --count goes to what it can do.
golden::Generator generator_for(const Engine& engine, const Plan& plan, int bits) {
  golden::Selection fair{plan.selection.ops, plan.selection.tags, plan.selection.excluded_tags,
                         plan.selection.edition_for(engine.edition)};
  if (fair.ops.empty()) fair.ops.assign(all_ops.begin(), all_ops.end());
  std::erase_if(fair.ops, [&](Op op) { return !engine.declares(op); });
  if (fair.ops.empty()) throw UsageError("the adapter supports none of the selected operations");
  if (bits < 53) fair.exclude_tags.emplace_back(wide_tag);
  return {fair, plan.seed};
}

void try_batch(std::vector<Question> questions, Adapter& adapter, const Plan& plan, int bits, Tally& tally,
               Failures& failures) {
  std::vector<Reply> replies = adapter.ask(questions);
  const std::vector<Verdict> verdicts = judge_replies(questions, replies, plan.standard, bits, tally);
  std::vector<std::optional<Trial>> failed(plan.most_shrunk > 0 ? questions.size() : 0);
  tbb::parallel_for(std::size_t{0}, failed.size(), [&](std::size_t i) {
    // A case that was never tried has not failed in a way that could be kept.
    if (!judge::fails(verdicts[i]) || (verdicts[i] == Verdict::missing && adapter.gave_up())) return;
    const judge::Rule rule = plan.standard.rule(op_of(questions[i].in), bits);
    failed[i].emplace(std::move(questions[i]), std::move(replies[i]), rule);
  });
  for (std::optional<Trial>& trial : failed) {
    if (trial) failures.add(std::move(*trial));
  }
}

std::vector<FailureKind> find_failures(Adapter& adapter, const Plan& plan, int bits, Tally& tally) {
  const golden::Generator generate = generator_for(adapter.engine(), plan, bits);
  Failures failures;
  for (std::uint64_t index = 0; index < plan.count;) {
    std::vector<Question> questions;
    for (; index < plan.count && questions.size() < batch_size; ++index) {
      golden::Case made = generate(index);
      if (plan.selection.shard.holds(made.id)) questions.push_back({std::move(made.id), std::move(made.in)});
    }
    try_batch(std::move(questions), adapter, plan, bits, tally, failures);
    if (adapter.gave_up()) break;
  }
  return failures.kinds();
}

std::string shrunk_text(const Shrunk& shrunk) {
  const Trial& trial = shrunk.kind.example;
  const bool judged = !trial.reply.verdict;
  const ListedFailure failure({.verdict = trial.verdict,
                               .message = trial.reply.message,
                               .rule = trial.rule,
                               .in = &trial.question.in,
                               .got = judged ? &trial.reply.out : nullptr,
                               .judgement = judged ? &trial.judgement : nullptr},
                              false);
  return fmt::format("\nShrunk {} ({}{}){}:\n  {}\n  {}  {}\n", shrunk.origin,
                     shrunk.kind.mistake != nullptr ? std::string(shrunk.kind.mistake->name) + ", " : "",
                     counted(shrunk.kind.count, "failure"),
                     shrunk.finished ? "" : ", until --shrink-time ran out",
                     judge::write_case(id_of(shrunk), trial.question.in), name_of(trial.verdict),
                     printable(measurement(failure.result)));
}

std::string replay_command(const std::string& file, const RunInfo& info) {
  std::vector<std::string> words{program_name(), "fuzz", "--replay",
                                 file.starts_with('-') ? "./" + file : file};
  words.insert(words.end(), info.rerun_options.begin(), info.rerun_options.end());
  for (const std::string& tolerance : info.tolerances) words.insert(words.end(), {"--tolerance", tolerance});
  words.emplace_back("--");
  words.insert(words.end(), info.adapter.begin(), info.adapter.end());
  const std::string command = shell_command(words);
  return printable(command, command.size());
}

// Shrinks and saves the commonest kinds of failure, and says what came of it.
std::string shrink_and_save(const std::vector<FailureKind>& kinds, Adapter& adapter, const Plan& plan,
                            const RunInfo& info) {
  std::vector<Shrunk> cases;
  std::string text;
  while (cases.size() < std::min<std::uint64_t>(kinds.size(), plan.most_shrunk)) {
    cases.push_back(shrink_failure(kinds[cases.size()], adapter, plan.shrink_seconds));
    text += shrunk_text(cases.back());
  }
  save(plan.save, cases);
  if (cases.size() < kinds.size()) {
    text += fmt::format("\nNot shrunk: {} of failure. --shrink {} takes them all.",
                        counted(kinds.size() - cases.size(), "rarer kind"), kinds.size());
  }
  return text + fmt::format("\nSaved in {}. To replay:\n  {}\n", printable(plan.save),
                            replay_command(plan.save, info));
}

int generate_and_shrink(const Arguments& arguments, const Plan& plan, Adapter& adapter) {
  ReportOptions options = report_options_of(arguments);
  options.filtered = true;
  Tally tally(options);
  if (plan.most_shrunk > 0) require_savable(plan.save);
  const int bits = bits_of(adapter, plan);
  const std::vector<FailureKind> kinds = find_failures(adapter, plan, bits, tally);
  pass_on_remarks(adapter, tally);
  // The report counts the generated cases alone, so that shards add up, and is out before shrinking starts.
  const RunInfo info = run_info_of(adapter.engine(), arguments, bits);
  const int status = std::move(tally).publish(info);
  if (kinds.empty()) return status;

  const std::string text = shrink_and_save(kinds, adapter, plan, info);
  const bool to_file = !options.output.empty() && options.output != "-";
  if (to_file || format_of(options.format, options.output) == Format::text) {
    print(text);
  } else {
    std::fputs(text.c_str(), stderr);
  }
  return status;
}

int replay(const Arguments& arguments, const Plan& plan, Adapter& adapter) {
  for (const char* name :
       {"--count", "--seed", "--tag", "--exclude-tag", "--save", "--shrink", "--shrink-time"}) {
    if (arguments.has(name))
      throw UsageError(std::string("--replay runs a file as it is: leave out ") + name);
  }
  Tally tally(report_options_of(arguments));
  const int bits = bits_of(adapter, plan);
  std::vector<Question> questions = read_cases(arguments.text("--replay"), bits == 24 ? 24 : 53);
  std::erase_if(questions, [&](const Question& q) { return !plan.selection.holds(q.id, op_of(q.in), {}); });
  judge_replies(questions, adapter.ask(questions), plan.standard, bits, tally);
  pass_on_remarks(adapter, tally);
  RunInfo info = run_info_of(adapter.engine(), arguments, bits);
  info.adapter.clear();  // `run --id` does not know these cases, so the report spells each one out
  return std::move(tally).publish(info);
}

int fuzz(const Arguments& arguments) {
  const Plan plan(arguments);
  tbb::task_arena arena(static_cast<int>(jobs_of(arguments)));
  Adapter adapter(arguments.program, timeout_of(arguments));
  return arena.execute([&] {
    return arguments.has("--replay") ? replay(arguments, plan, adapter)
                                     : generate_and_shrink(arguments, plan, adapter);
  });
}

template <class... Names>
Options without(Options options, Names... names) {
  std::erase_if(options, [&](const Option& option) { return ((option.name == names) || ...); });
  return options;
}

}  // namespace

Command fuzz_command() {
  const Options own{{"--count", "N", "How many cases to generate (default: 2000)"},
                    {"--seed", "S", "Their seed (default: 1)"},
                    {"--shrink", "N", "Shrink one failure of each of the N commonest kinds (default: 3)"},
                    {"--shrink-time", "SECONDS", "Stop shrinking a failure after this long (default: 30)"},
                    {"--save", "FILE", "Add the shrunk cases to this file (default: impulseref-fuzz.jsonl)"},
                    {"--replay", "FILE", "Run the cases of this file, in place of generated ones"}};
  return {.name = "fuzz",
          .summary = "Hunt for a case that an adapter fails, and shrink it",
          .program = Command::Program::required,
          .options = join(
              {own, without(selection_options(), "--id"), standard_options(), timeout_options(),
               without(report_options(), "--require", "--expected-failures", "--write-expected-failures"),
               jobs_options()}),
          .examples = R"(
  impulseref fuzz -- ./my_adapter
  impulseref fuzz --op <impulse> --tag everyday --count 100000 --seed 7 -- python3 adapter.py
  impulseref fuzz --replay impulseref-fuzz.jsonl -- ./my_adapter
  impulseref fuzz -- impulseref solve --mistake capsule-caps-as-discs
)",
          .run = fuzz};
}

}  // namespace impulseref::validator
