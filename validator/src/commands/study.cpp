// `impulseref study`: measures and plots numeric error.
#include <algorithm>
#include <filesystem>

#include "../report/escape.hpp"
#include "../study/context.hpp"
#include "impulseref/validator/command.hpp"
#include "impulseref/validator/options.hpp"
#include "impulseref/validator/output_file.hpp"

namespace impulseref::validator {
namespace {

using study::Findings;

struct Study {
  std::string_view name;
  Findings (*run)(study::Context&);
  std::vector<std::string> default_scalars;
  std::vector<std::string_view> options;  // those that not every study takes
};

std::vector<Study> studies() {
  const auto on_cases = [](std::vector<std::string_view> own) {
    own.insert(own.end(), {"--tag", "--exclude-tag", "--id", "--cases", "--tolerance"});
    return own;
  };
  return {
      {"distribution", study::distribution, {"float", "double"}, on_cases({"--count"})},
      {"sweep",
       study::sweep,
       {"float", "double"},
       on_cases({"--count", "--parameter", "--from", "--to", "--steps", "--field"})},
      {"ladder", study::ladder, {}, on_cases({"--count"})},
      {"search", study::search, {"double"}, on_cases({"--budget", "--keep"})},
      {"drift", study::drift, {"float", "double"}, {"--count", "--impacts"}},
      {"bound", study::bound, {"float", "double"}, on_cases({"--count", "--ulps"})},
  };
}

struct FindingsFormat {
  std::string_view name;
  std::string (*write)(const Findings&);
  bool saved;  // as a file with this extension
};

std::vector<FindingsFormat> formats() {
  return {{"text", study::as_text, false},
          {"markdown", study::as_markdown, false},
          {"csv", study::as_csv, true},
          {"json", study::as_json, true},
          {"html", study::as_html, true}};
}

template <class Choice>
Choice choose(std::string_view what, const std::string& name, const std::vector<Choice>& choices) {
  for (const Choice& choice : choices) {
    if (choice.name == name) return choice;
  }
  refuse_choice(what, name, names_in(choices));
}

Study study_of(const Arguments& arguments) {
  if (arguments.operands.empty())
    throw UsageError("name a study: distribution, sweep, ladder, search, drift or bound");
  Study chosen = choose("study", arguments.operands.front(), studies());
  for (const Study& other : studies()) {
    for (const std::string_view option : other.options) {
      if (arguments.has(option) && std::count(chosen.options.begin(), chosen.options.end(), option) == 0) {
        throw UsageError(std::string(option) + " is for `study " + std::string(other.name) +
                         "`, not `study " + std::string(chosen.name) + '`');
      }
    }
  }
  return chosen;
}

// What the files' names start with; empty if the user asked only for standard output.
std::string prefix_of(const Arguments& arguments, const Study& chosen) {
  const std::string usual = "study-" + std::string(chosen.name);
  if (!arguments.has("--output")) return arguments.has("--format") && !arguments.has("--svg") ? "" : usual;
  std::filesystem::path prefix = arguments.text("--output");
  if (prefix == "-") return "";
  if (!prefix.has_filename() || std::filesystem::is_directory(prefix)) return (prefix / usual).string();
  for (const FindingsFormat& format : formats()) {
    if (format.saved && prefix.extension() == '.' + std::string(format.name))
      return prefix.replace_extension().string();
  }
  return prefix.string();
}

std::vector<std::string> save(const Findings& findings, const std::string& prefix, bool plots_too) {
  std::vector<std::string> paths;
  const auto write = [&](const std::string& ending, const std::string& text) {
    write_whole(paths.emplace_back(prefix + ending), text);
  };
  for (const FindingsFormat& format : formats()) {
    if (format.saved) write('.' + std::string(format.name), format.write(findings));
  }
  if (!findings.cases.empty()) write(".jsonl", findings.cases);
  for (const study::Plot& plot : findings.plots) {
    if (plots_too) write('-' + plot.name + ".svg", study::as_svg(plot));
  }
  return paths;
}

int run_study(const Arguments& arguments) {
  const Study chosen = study_of(arguments);
  const FindingsFormat format = choose("format", arguments.text("--format", "text"), formats());
  const std::string prefix = prefix_of(arguments, chosen);
  if (!prefix.empty()) require_writable(prefix + ".html");
  if (std::error_code absent;
      !prefix.empty() && std::filesystem::equivalent(prefix + ".jsonl", arguments.text("--cases"), absent)) {
    throw UsageError("the cases found would replace those of --cases; choose another --output");
  }

  study::Context context(arguments, chosen.default_scalars);
  Findings findings = chosen.run(context);
  context.workers.clear();
  findings.kind = chosen.name;
  findings.seed = context.seed;
  for (const study::Subject& subject : context.subjects)
    findings.subjects.emplace_back(subject.name, subject.bits);
  for (const std::string& note : context.notes()) findings.notes.push_back(note);
  if (!findings.succeeded && chosen.name != "bound")
    findings.notes.emplace_back("Nothing could be measured.");

  std::string printed = format.write(findings);
  if (!prefix.empty()) {
    const std::vector<std::string> paths = save(findings, prefix, arguments.has("--svg"));
    if (format.name == "text") printed += "\nWrote " + printable(joined(paths, ", ")) + '\n';
  }
  write_whole("-", printed);
  return findings.succeeded ? exit_passed : exit_failed;
}

Options subject_options() {
  return join(
      {{{"--scalar", "S", "The library in float, double, long-double, mp50, mp100 or double-accurate", true},
        {"--mistake", "NAME", "A catalogued mistake", true},
        {"--adapter", "PROGRAM", "An adapter that takes no arguments, to set beside others", true},
        {"--timeout", "SECONDS", "How long an adapter may stay silent"}},
       standard_options()});
}

Options case_options() {
  Options selection = selection_options();
  std::erase_if(selection, [](const Option& option) { return option.name == "--shard"; });
  return join({selection,
               {{"--cases", "FILE", "Your own cases, in any form that `check` reads"},
                {"--count", "N",
                 "Generated cases for each operation; for a sweep, cases at each step; for drift, boxes"},
                {"--seed", "S", "Of everything random (default 1)"}}});
}

Options own_options() {
  return {
      {"--parameter", "NAME",
       "sweep: mass-ratio, distance, aspect, angle, closing-speed, step, or a path such as a.velocity.0"},
      {"--from", "X", "sweep: the parameter's first value"},
      {"--to", "X", "sweep: its last; the steps are logarithmic if that is 100 times the first"},
      {"--steps", "N", "sweep: how many values (default 37)"},
      {"--field", "NAME", "sweep: only this output, such as inertia"},
      {"--budget", "N", "search: cases to try for each operation (default 1000)"},
      {"--keep", "N", "search: worst cases to save (default 5)"},
      {"--impacts", "N", "drift: successive impacts (default 100000)"},
      {"--ulps", "X", "bound: the most that a quantity may be off where S/|y| < 1e12"},
      {"--output", "PREFIX",
       "Write PREFIX.html, .csv, .json and, for cases found, .jsonl (default study-KIND)"},
      {"--svg", "", "Also write each plot as PREFIX-NAME.svg"},
      {"--format", "F", "Print text, markdown, csv, json or html; files are then written only if asked for"}};
}

}  // namespace

Command study_command() {
  return {
      .name = "study",
      .summary = "Measure and plot numeric error",
      .operands = "distribution|sweep|ladder|search|drift|bound",
      .max_operands = 1,
      .program = Command::Program::optional,
      .options = join({subject_options(), case_options(), own_options(), jobs_options()}),
      .examples =
          "  impulseref study distribution --op <impulse>           how many digits are lost, by family\n"
          "  impulseref study sweep --parameter distance -- ./adapter   where, and is the formula to blame\n"
          "  impulseref study sweep --op <impulse> --parameter a.inertia --from 1e-12 --to 1\n"
          "  impulseref study ladder --op <mass> --mistake capsule-caps-as-discs\n"
          "  impulseref study search --op <contact> --scalar float  the worst input, saved as a case\n"
          "  impulseref study drift                                 100,000 impacts, and capsules in a box\n"
          "  impulseref study bound --op <mass> --scalar double-accurate --ulps 1 --count 1e6\n",
      .run = run_study};
}

}  // namespace impulseref::validator
