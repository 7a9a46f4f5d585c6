#include "impulseref/validator/assess.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "impulseref/golden/corpus.hpp"

namespace impulseref::validator {
namespace {

using judge::Magnitude;

// How the outputs seem to have been printed.
struct Printing {
  int digits = 0;      // the most significant digits that any has
  int decimals = 0;    // the most places after the point
  bool floats = true;  // each is exactly a binary32 value
};

Printing printing_of(const std::vector<double>& values) {
  Printing printing;
  for (const double value : values) {
    printing.floats = printing.floats && std::abs(value) <= std::numeric_limits<float>::max() &&
                      static_cast<float>(value) == value;
    std::array<char, 32> text{};
    std::to_chars(text.data(), text.data() + text.size() - 1, std::abs(value), std::chars_format::scientific);
    const std::size_t mark = std::string_view(text.data()).find('e');
    const int digits = std::max(1, static_cast<int>(mark) - 1);
    printing.digits = std::max(printing.digits, digits);
    printing.decimals =
        std::max(printing.decimals, digits - 1 - static_cast<int>(std::strtol(&text[mark + 1], nullptr, 10)));
    if (printing.digits > 15 && !printing.floats) break;
  }
  return printing;
}

// The most significant digits that any has, up to `most`.
int digits_of(const std::vector<judge::Real>& numbers, int most) {
  int digits = 0;
  for (const judge::Real& number : numbers) {
    std::string text = number.decimal(most);
    text.erase(std::min(text.size(), text.find('e')));
    text.erase(0, text.find_first_of("123456789"));
    digits = std::max(digits, static_cast<int>(text.size()) - (text.find('.') != std::string::npos ? 1 : 0));
  }
  return digits;
}

// A remark on a failure that the way of printing or the precision accounts for; null if neither does.
const char* lost_digits_note(const judge::Output& got, const judge::Judgement& judgement, int bits) {
  const auto all_within = [&](Magnitude relative, Magnitude absolute) {
    return std::all_of(judgement.scores.begin(), judgement.scores.end(), [&](const judge::Score& score) {
      // A logged input that lost its last places moves the answer as far as the scale says.
      const Magnitude gain = score.natural > 0 ? std::max<Magnitude>(1, score.scale / score.natural) : 1;
      return !fails(score.verdict) || score.off <= std::max(relative * score.scale, absolute * gain);
    });
  };
  if (!std::all_of(got.values.begin(), got.values.end(), [](double x) { return std::isfinite(x); }))
    return nullptr;
  const Printing printing = printing_of(got.values);
  // The shortest text of a float has up to 9 digits, but so has "%f" of a number in the hundreds.
  const bool like_floats =
      printing.floats || (printing.digits >= 7 && printing.digits <= 9 && printing.decimals > 6);
  if (bits > 24 && like_floats && all_within(judge::allowed_error * 0x1p-24L, 0)) {
    return "Some failing results look like float (f32) values, but were judged at a higher precision such "
           "as f64. If the engine uses float, give --precision f32 or say so in the hello; if not, they "
           "may have been printed with too few digits, or have passed through a float.";
  }
  const int held = bits * 301 / 1000;  // decimal digits
  const int digits = got.exact.empty() ? printing.digits : digits_of(got.exact, held + 2);
  const bool is_fixed =
      got.exact.empty() && printing.decimals >= 3 && printing.decimals <= 12 && !printing.floats;
  const Magnitude last_place = is_fixed ? std::pow(10.0L, -printing.decimals) : 0;
  if (((digits >= 3 && digits <= held) || is_fixed) && all_within(std::pow(10.0L, 1 - digits), last_place)) {
    return "Some failing results are right as far as they go, but were printed with too few digits (as by "
           "%f or %g). Print inputs and outputs in full: with %.17g for a double, or %.9g for a float.";
  }
  return nullptr;
}

bool gives_any(const Arguments& arguments, const Options& options) {
  return std::any_of(options.begin(), options.end(),
                     [&](const Option& option) { return arguments.has(option.name); });
}

}  // namespace

judge::Verdict assess(const Submission& submission, Tally& tally) {
  Outcome outcome{.id = submission.id,
                  .file = submission.file,
                  .line = submission.line,
                  .verdict = submission.verdict,
                  .message = submission.message,
                  .rule = submission.rule,
                  .in = submission.in};
  if (submission.in != nullptr) outcome.op = op_of(*submission.in);

  // Every golden id has a slash, and most logs need never index the corpus.
  const bool may_be_golden = submission.id.find('/') != std::string_view::npos;
  const golden::Entry* entry = may_be_golden ? golden::find_entry(submission.id) : nullptr;
  std::unique_ptr<judge::Golden> read;
  const judge::Golden* stored = submission.golden;
  if (entry != nullptr) {
    if (stored == nullptr && submission.in != nullptr) {
      read = std::make_unique<judge::Golden>(judge::read_golden(entry->line));
      stored = read.get();
    }
    outcome.golden = submission.in == nullptr || stored->in == *submission.in;
    outcome.everyday = outcome.golden && entry->has_tag("everyday");
    if (!outcome.op) outcome.op = entry->op;
  }
  if (submission.got == nullptr) {
    tally.add(outcome);
    return outcome.verdict;
  }

  const judge::Judgement judgement = judge::judge_briefly(*submission.in, *submission.got, submission.rule,
                                                          outcome.golden ? &stored->known : nullptr);
  outcome.verdict = judgement.verdict;
  outcome.got = submission.got;
  outcome.judgement = &judgement;
  tally.add(outcome);
  if (fails(judgement.verdict) && !judgement.scores.empty() && judge::is_judged_by_rounding(*outcome.op)) {
    if (const char* note = lost_digits_note(*submission.got, judgement, submission.rule.bits))
      tally.note(note);
  }
  return judgement.verdict;
}

Options report_options() {
  return {
      {"--format", "F", "text, json, junit, markdown or html (default: by --output's extension, else text)"},
      {"--output", "FILE", "Write the report to this file, whole or not at all"},
      {"--require", "N", "Fail if fewer than N cases pass"},
      {"--expected-failures", "FILE",
       "Cases that are known to fail; a new or worse failure, or a listed case that passes, fails the run"},
      {"--write-expected-failures", "FILE", "Write this run's failures as such a list"}};
}

ReportOptions report_options_of(const Arguments& arguments) {
  return {arguments.text("--format"),
          arguments.text("--output"),
          arguments.text("--expected-failures"),
          arguments.text("--write-expected-failures"),
          gives_any(arguments, join({selection_options(), generation_options()})),
          arguments.integer("--require", 0)};
}

RunInfo run_info_of(const Arguments& arguments, int bits) {
  RunInfo info;
  info.bits = bits;
  info.tolerances = arguments.all("--tolerance");
  info.shard = arguments.text("--shard");
  if (arguments.has("--precision")) info.rerun_options = {"--precision", arguments.text("--precision")};
  return info;
}

}  // namespace impulseref::validator
