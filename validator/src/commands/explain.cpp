// impulseref explain
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "../console.hpp"
#include "../input/blocks.hpp"
#include "../ops/hooks.hpp"
#include "../report/escape.hpp"
#include "../report/wording.hpp"
#include "impulseref/golden/corpus.hpp"
#include "impulseref/golden/generate.hpp"
#include "impulseref/judge/run_diagnosis.hpp"
#include "impulseref/judge/spelling.hpp"
#include "impulseref/validator/command.hpp"
#include "impulseref/validator/options.hpp"

namespace impulseref::validator {
namespace {

template <class Show>
std::string show_quantity(const Quantity& q, Show show) {
  if (q.count == 1) return show(q.offset);
  std::string text = "(";
  for (std::size_t i = 0; i < q.count; ++i)
    text += (i == 0 ? "" : q.count == 9 && i % 3 == 0 ? ")\n(" : ", ") + show(q.offset + i);
  return text + ")";
}

std::string show_number(const WorkedSolution& solution, const Quantity& q, const Real& x) {
  return q.kind != Kind::flag ? solution.show(x) : is_zero(x) ? "false" : "true";
}

void write_answer(WorkedSolution& solution, const Problem<Real>& in) {
  const reference::Answer answer = solution.certify_any(in);
  const std::vector<Real>& values = answer.values;
  solution.heading("The answer");
  for (const Quantity& q : layout_of(in).quantities) {
    if (q.derived || std::binary_search(answer.absent.begin(), answer.absent.end(), q.offset)) continue;
    solution.line(q.name,
                  show_quantity(q, [&](std::size_t i) { return show_number(solution, q, values[i]); }));
  }
}

void write_verdict(WorkedSolution& solution, const Input& in, const judge::Output& got,
                   const judge::Rule& rule) {
  const judge::Judgement judgement = judge::judge(in, got, rule);
  solution.heading(fmt::format("The record's own result, at {}: {}", judge::precision_name(rule.bits),
                               name_of(judgement.verdict)));
  for (const judge::Score& score : judgement.scores) {
    const Quantity& q = layout_of(in).quantities[score.quantity];
    solution.line(fmt::format("{}: {}", q.name, name_of(score.verdict)), show_quantity(q, [&](std::size_t i) {
                    return std::isfinite(got.values[i]) ? show_number(solution, q, Real(got.values[i]))
                                                        : "not finite";
                  }));
  }
  if (!judgement.note.empty()) solution.remark(judgement.note);
  if (!judge::fails(judgement.verdict)) return;
  const judge::Observation seen{in, got, judgement, rule};
  const judge::Cause cause = judge::diagnose_run({.failures = {&seen}}).causes.front();
  if (!cause.as_if.empty()) solution.remark(cause.as_if);
  for (const judge::Mistake* mistake : {judge::diagnosis_of(cause.candidates), cause.also}) {
    if (mistake == nullptr) continue;
    solution.heading((mistake == cause.also ? "Together with " : "Looks like ") + std::string(mistake->name));
    solution.remark(mistake->cause);
    solution.remark(mistake->fix);
  }
  if (cause.unexplained > 0)
    solution.remark("That leaves it off by " + percent_text(cause.unexplained, 2) + '.');
}

WorkedSolution worked(const Input& in, int digits) {
  reference::validate(in);
  const Problem<Real> exact = convert<Real>(in);
  WorkedSolution solution(digits);
  hooks_of(op_of(in)).explain(solution, exact);
  write_answer(solution, exact);
  return solution;
}

void print_case(const std::string& id, const Input& in, const WorkedSolution& solution) {
  std::string title = id.empty() ? std::string(name_of(op_of(in))) : printable(id);
  const golden::Family* family = golden::find_family(id.substr(0, id.rfind('/')));
  if (family != nullptr) title += "\nHunts: " + family->hunts;
  print(title + "\nInput: " + tidy(judge::write_input(in), 2000) + "\n" + solution.text());
}

[[noreturn]] void refuse_id(const std::string& id) {
  const std::optional<std::string_view> family = judge::near_spelling(
      id.substr(0, id.find_last_not_of("/0123456789") + 1), names_in(golden::families(latest_edition)));
  throw UsageError(fmt::format("no case or file is named \"{}\"{} Give a case of your own on standard input",
                               printable(id), family ? fmt::format("; did you mean {}/1?", *family) : "."));
}

// A result that has only an id stands for the case of that id.
void explain_record(const Block& block, const Piece& piece, const Standard& standard, int digits) {
  const int bits = standard.bits_for(block.hello ? std::optional(*block.hello) : std::nullopt);
  judge::Record record;
  block.read(piece, record, {.bits = bits});
  const bool has_out = record.reply == judge::Record::Reply::out;
  if (!record.in) {
    const std::optional<golden::Case> named = golden::case_of(record.id);
    if (!named)
      throw judge::BadRecord("in", "is missing, and the id is not that of a golden or generated case");
    record.in = named->in;
    if (has_out) record.out = judge::read_output(record.out_text, named->in, bits);
  }
  WorkedSolution solution = worked(*record.in, digits);
  if (has_out) write_verdict(solution, *record.in, record.out, standard.rule(op_of(*record.in), bits));
  print_case(record.id, *record.in, solution);
}

int explain_records(const Arguments& arguments, int digits) {
  const Standard standard = standard_of(arguments);
  BlockReader reader(arguments.operands);
  bool any = false;
  for (Block block; reader.next(block);) {
    for (const Piece& piece : block.pieces) {
      if (std::exchange(any, true)) print("\n");
      try {
        explain_record(block, piece, standard, digits);
      } catch (const judge::BadRecord& error) {
        throw std::runtime_error(place(block.file, piece.line) + ": " + error.what());
      } catch (const reference::Refusal& error) {
        throw std::runtime_error(place(block.file, piece.line) + ": " + describe(error));
      }
    }
  }
  if (!any) throw UsageError("there is no case to explain: give an id, or a case on standard input");
  return exit_passed;
}

int explain(const Arguments& arguments) {
  const int digits = static_cast<int>(arguments.integer("--digits", 10, 1, 40));
  const std::string operand = arguments.operands.empty() ? "-" : arguments.operands[0];
  if (const std::optional<golden::Case> named = golden::case_of(operand)) {
    print_case(named->id, named->in, worked(named->in, digits));
    return exit_passed;
  }
  std::error_code ignored;
  if (operand != "-" && !std::filesystem::exists(operand, ignored)) refuse_id(operand);
  return explain_records(arguments, digits);
}

}  // namespace

Command explain_command() {
  return {.name = "explain",
          .summary = "Show a case worked step by step, to find the first line where your code departs",
          .operands = "[ID | FILE]",
          .max_operands = 1,
          .options =
              join({{{"--digits", "N", "Significant digits, up to 40 (default: 10)"}}, standard_options()}),
          .examples = R"(
  impulseref explain <mass>/capsule/stubby/3
  sed -n 12p log.jsonl | impulseref explain --precision f32
)",
          .run = explain};
}

}  // namespace impulseref::validator
