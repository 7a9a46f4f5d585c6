// impulseref solve
#include "solve.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <utility>

#include "../console.hpp"
#include "../input/blocks.hpp"
#include "../ops/hooks.hpp"
#include "impulseref/judge/mistakes.hpp"
#include "impulseref/judge/scalars.hpp"
#include "impulseref/reference/budget.hpp"
#include "impulseref/validator/command.hpp"
#include "impulseref/validator/options.hpp"

namespace impulseref::validator {
namespace {

constexpr std::uint64_t most_digits = 1000;

// The reference, the library in one scalar, or a mistake.
class Solver {
 public:
  explicit Solver(const Arguments& arguments)
      : digits_(static_cast<int>(arguments.integer("--digits", 0, 1, most_digits))) {
    const std::string scalar = arguments.text("--scalar", "reference");
    scalar_ = judge::find_scalar(scalar);
    if (scalar_ == nullptr && scalar != "reference") {
      refuse_choice("scalar", scalar, names_in(judge::lib_scalars(), {"reference"}));
    }
    if (!arguments.has("--mistake")) return;
    if (arguments.has("--scalar") && scalar != "double")
      throw UsageError("a --mistake runs in double: leave out --scalar");
    mistake_ = judge::find_mistake(arguments.text("--mistake"));
    if (mistake_ == nullptr)
      refuse_choice("mistake", arguments.text("--mistake"), names_in(judge::mistakes()));
  }

  // `check` takes records without a hello for f64, so only other precisions need one.
  std::optional<judge::Hello> hello() const {
    if (bits() == 53) return std::nullopt;
    return judge::Hello{"impulseref " + std::string(scalar_->name), IMPULSEREF_VERSION, bits(), std::nullopt,
                        ""};
  }

  int bits() const { return scalar_ != nullptr ? scalar_->bits : 53; }

  // The input must be valid. Throws as reference::certify does.
  std::string out(const Input& in) const {
    if (scalar_ == nullptr && mistake_ == nullptr) {
      const int digits = digits_ != 0 ? digits_ : 40;
      return judge::write_output(in, reference::decimals(reference::certify(in, {.digits = digits}), digits));
    }
    require_answer(in);  // a scalar's output has no way to say that there is none
    judge::Output out = mistake_ != nullptr ? judge::solve_mistaken(*mistake_, in) : scalar_->solve(in);
    if (digits_ == 0) return judge::write_output(in, out, scalar_ != nullptr ? scalar_->digits : 17);
    const bool finite =
        std::all_of(out.values.begin(), out.values.end(), [](double x) { return std::isfinite(x); });
    if (out.exact.empty() && finite)
      out.exact = std::vector<judge::Real>(out.values.begin(), out.values.end());
    return judge::write_output(in, out, digits_);
  }

 private:
  int digits_;  // 0 if not given
  const judge::LibScalar* scalar_ = nullptr;
  const judge::Mistake* mistake_ = nullptr;
};

struct SolvedBlock {
  Block block;
  std::string printed;
  std::vector<std::string> complaints;
  int status = exit_passed;
};

std::string reply(const judge::Record& record, std::string_view key, const std::string& value) {
  std::string text = "{";
  for (const judge::Member& member : record.members) text += member.key + ':' + member.value + ',';
  return text.append(1, '"').append(key).append("\":").append(value).append("}\n");
}

// Whether the case is valid as written, and only rounding it to binary32 has spoilt it.
bool needs_double(const Block& block, const Piece& piece, judge::Record& record) {
  try {
    block.read(piece, record, {.bits = 53, .keep_members = true});
    if (record.in) reference::validate(*record.in);
    return record.in.has_value();
  } catch (const std::runtime_error&) {
    return false;
  }
}

void solve_piece(const Solver& solver, const Piece& piece, SolvedBlock& solved) {
  judge::Record record;
  const Block& block = solved.block;
  const auto refuse = [&](const std::string& why, int status) {
    if (status == exit_unusable && solver.bits() == 24 && needs_double(block, piece, record)) {
      solved.printed += reply(record, "skip",
                              judge::write_string("the input does not survive rounding to binary32: " + why));
      return;
    }
    solved.complaints.push_back(place(block.file, piece.line) + ": " + why);
    solved.status = std::max(solved.status, status);
    if (record.id.empty()) return;
    record.members = {{R"("id")", judge::write_string(record.id)}};
    solved.printed += reply(record, "error", judge::write_string(why));
  };
  try {
    const reference::Budget budget;
    block.read(piece, record, {.bits = solver.bits() == 24 ? 24 : 53, .keep_members = true});
    if (!record.in) throw judge::BadRecord("in", "is missing");
    reference::validate(*record.in);
    solved.printed += reply(record, "out", solver.out(*record.in));
  } catch (const judge::BadRecord& error) {
    refuse(error.what(), exit_unusable);
  } catch (const reference::Refusal& error) {
    refuse(describe(error), exit_unusable);
  } catch (const reference::Undecided& error) {
    refuse(error.what(), exit_failed);
  } catch (const reference::OverBudget& error) {
    refuse(error.what(), exit_failed);
  }
}

int solve_cases(const Arguments& arguments) {
  const Solver solver(arguments);
  const std::size_t jobs = jobs_of(arguments);
  BlockReader reader(arguments.operands);
  if (const std::optional<judge::Hello> hello = solver.hello()) print(judge::write_hello(*hello) + '\n');

  std::vector<SolvedBlock> slots(slot_count(jobs));
  Complaints complaints;
  int status = exit_passed;
  const auto solve_block = [&](std::size_t slot) {
    for (const Piece& piece : slots[slot].block.pieces) solve_piece(solver, piece, slots[slot]);
  };
  const auto print_block = [&](std::size_t slot) {
    SolvedBlock& solved = slots[slot];
    print(std::exchange(solved.printed, {}));
    std::fflush(stdout);
    for (const std::string& complaint : std::exchange(solved.complaints, {})) complaints.add(complaint);
    status = std::max(status, solved.status);
  };
  run_pipeline(jobs, [&](std::size_t slot) { return reader.next(slots[slot].block); },
               {{false, solve_block}, {true, print_block}});
  complaints.finish();
  return status;
}

}  // namespace

std::string solve_one(const Arguments& arguments, std::string_view text) {
  const Solver solver(arguments);
  const judge::Record record = judge::read_record(text, {.bits = solver.bits() == 24 ? 24 : 53});
  if (!record.in) throw judge::BadRecord("in", "is missing");
  reference::validate(*record.in);
  return solver.out(*record.in);
}

Command solve_command() {
  return {
      .name = "solve",
      .summary = "Print each case with its answer: certified, from the library, or with a known mistake",
      .operands = "[FILE...]",
      .max_operands = SIZE_MAX,
      .options = join(
          {{{"--scalar", "S",
             "reference (default), or the library in float, double, long-double, mp50, mp100 or "
             "double-accurate"},
            {"--digits", "N",
             "Significant digits, up to 1000 (default: 40 for the reference, else all that the scalar has)"},
            {"--mistake", "NAME", "Answer as an engine with this catalogued mistake does"}},
           jobs_options()}),
      .examples = R"(
  impulseref solve my_cases.jsonl --digits 60
  impulseref cases --op <mass> | impulseref solve --scalar float | impulseref check
  impulseref cases --op <mass> | impulseref solve --mistake capsule-caps-as-discs | impulseref check
)",
      .run = solve_cases};
}

}  // namespace impulseref::validator
