// impulseref mistakes
#include "impulseref/judge/mistakes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "../console.hpp"
#include "../ops/examples.hpp"
#include "../ops/hooks.hpp"
#include "../report/escape.hpp"
#include "impulseref/judge/friction.hpp"
#include "impulseref/validator/command.hpp"
#include "impulseref/validator/options.hpp"

namespace impulseref::validator {
namespace {

using judge::Mistake;
using Mistakes = std::vector<const Mistake*>;

// docs/mistakes.md is this, and then the tables.
constexpr std::string_view preface = R"(# Known mistakes

Each entry is a wrong implementation that runs. When a failing result matches one, `check`, `run` and `explain` name
it and give the fix. To see one at work:

```sh
impulseref cases --op <mass> | impulseref solve --mistake capsule-caps-as-discs | impulseref check
```

`impulseref mistakes --format markdown` writes this page. In the formulas of shapes, `r` is the radius and `L` the
distance from `p0` to `p1`. The symbols of impacts are those of [conventions.md](conventions.md).

## How a failure gets a name

- Diagnosis uses the numbers alone. It runs every mistake on the failing input. A mistake fits if each output that the
  engine gave is within rounding (and any `--tolerance`) of the mistake's, and if it accounts for at least seven eighths
  of the error of a failing output. If none fits, none is named. Results that are all binary32 numbers
  need match only to that precision.
- Some mistakes have several forms, such as which body's spin has the wrong sign. Diagnosis knows them all, and a few
  sets of mistakes that one engine makes together. `solve --mistake` runs the first form.
- Several mistakes can fit one record: at `e` = 1, `impulse-halved` and `restitution-ignored` give the same numbers. A
  report picks the one that explains most failures of the run, or the more specific of equals, and repeats that with the
  failures that are left. So a whole run is better evidence than one record, and [it can show more](patterns.md).
- No formula repeats another program's rounding, so the mistakes that only lose digits are known by their marks.
  `through-float` leaves numbers that are all binary32. `inertia-shifted-through-origin` leaves an inertia that is a whole
  multiple of the last place of `m·c·c`, with `c` the centroid. `polygon-summed-about-origin` leaves a far polygon's
  mass or centroid off by no more than such a sum would round. `iteration-stopped-early` leaves a curved shape's normal
  off by less than 0.1, and the distance off by under an eighth as much of its natural size.
- A [scene](scenes.md#diagnosis) is off by more than rounding even when it is right, so its mistakes fit more loosely.

Tests show that the golden corpus alone catches every mistake in every operation listed, and that the
[properties](properties.md) alone catch every mistake outside scenes without comparing with the reference.

## Adding one

Add an entry to its group in `judge/src/ops/`, before any more general mistake that can give the same numbers. Then
write this page again; a test fails until you do.
)";

std::vector<std::string> ops_in(const Mistake& mistake) {
  std::vector<std::string> names;
  for (const Op op : all_ops) {
    if (mistake.affects(op)) names.emplace_back(name_of(op));
  }
  return names;
}

std::string as_text(const Mistakes& chosen) {
  std::vector<std::string> entries;
  for (const Mistake* m : chosen) {
    entries.push_back(
        fmt::format("{}  ({})\n  {}\n  Fix: {}\n", m->name, joined(ops_in(*m), ", "), m->cause, m->fix));
    if (!m->seen_in.empty()) entries.back() += fmt::format("  Seen in {}.\n", m->seen_in);
  }
  return joined(entries, "\n");
}

std::string as_json(const Mistakes& chosen) {
  std::string text;
  for (const Mistake* m : chosen) {
    text += fmt::format(R"({{"name":"{}","ops":["{}"],"cause":{},"fix":{},"seen_in":{}}})"
                        "\n",
                        m->name, joined(ops_in(*m), R"(",")"), json_string(m->cause), json_string(m->fix),
                        json_string(m->seen_in));
  }
  return text;
}

constexpr std::array<std::pair<MistakeGroup, std::string_view>, 8> headings{
    {{MistakeGroup::mass, "Mass and inertia"},
     {MistakeGroup::contact, "Contact"},
     {MistakeGroup::cast, "Casts"},
     {MistakeGroup::impulse, "Impulse"},
     {MistakeGroup::friction, "Friction"},
     {MistakeGroup::several_contacts, "Whole collisions and several contacts"},
     {MistakeGroup::scene, "Scenes"},
     {MistakeGroup::every_operation, "Every operation but scenes"}}};

MistakeGroup group_of(const Mistake& mistake) {
  if (judge::is_in_friction(mistake)) return MistakeGroup::friction;
  MistakeGroup group = MistakeGroup::every_operation;
  const auto by_rounding = std::count_if(all_ops.begin(), all_ops.end(), judge::is_judged_by_rounding);
  if (std::cmp_equal(ops_in(mistake).size(), by_rounding)) return group;
  for (const Op op : all_ops) {
    if (mistake.affects(op)) group = std::min(group, hooks_of(op).mistake_group());
  }
  return group;
}

std::string as_markdown(const Mistakes& chosen) {
  std::string text = with_example_ops(preface);
  for (const auto& [group, heading] : headings) {
    std::string rows;
    for (const Mistake* m : chosen) {
      if (group_of(*m) != group) continue;
      rows += fmt::format("| `{}` | {} | {} | {} | {} |\n", m->name, joined(ops_in(*m), ", "), m->cause,
                          m->fix, m->seen_in);
    }
    if (rows.empty()) continue;
    text += fmt::format("\n## {}\n\n| Name | Shows in | Cause | Fix | Seen in |\n|---|---|---|---|---|\n{}",
                        heading, rows);
  }
  return text;
}

Mistakes chosen_by(const Arguments& arguments) {
  Mistakes chosen;
  for (const Mistake& mistake : judge::mistakes()) {
    if (arguments.operands.empty()) chosen.push_back(&mistake);
  }
  for (const std::string& name : arguments.operands) {
    chosen.push_back(judge::find_mistake(name));
    if (chosen.back() == nullptr) refuse_choice("mistake", name, names_in(judge::mistakes()));
  }
  const std::vector<Op> ops = ops_of(arguments);
  std::erase_if(chosen, [&](const Mistake* m) {
    return !ops.empty() && std::none_of(ops.begin(), ops.end(), [&](Op op) { return m->affects(op); });
  });
  return chosen;
}

int list_mistakes(const Arguments& arguments) {
  const std::string format = arguments.text("--format", "text");
  if (format != "text" && format != "json" && format != "markdown") {
    refuse_choice("format", format, {"text", "json", "markdown"});
  }
  const Mistakes chosen = chosen_by(arguments);
  print(format == "text" ? as_text(chosen) : format == "json" ? as_json(chosen) : as_markdown(chosen));
  return exit_passed;
}

}  // namespace

Command mistakes_command() {
  return {.name = "mistakes",
          .summary = "List the known mistakes that a failure can be diagnosed as",
          .operands = "[NAME...]",
          .max_operands = SIZE_MAX,
          .options = join(
              {op_options(), {{"--format", "F", "text (default), json (one object a line) or markdown"}}}),
          .examples = R"(
  impulseref mistakes --op <mass>
  impulseref mistakes capsule-caps-as-discs
)",
          .run = list_mistakes};
}

}  // namespace impulseref::validator
