// impulseref check
#include <oneapi/tbb/global_control.h>

#include <utility>

#include "../adapter/reply_reader.hpp"
#include "../check/empty_cells.hpp"
#include "../check/id_coverage.hpp"
#include "../console.hpp"
#include "impulseref/validator/command.hpp"
#include "impulseref/validator/output_file.hpp"

namespace impulseref::validator {
namespace {

struct Work {
  Block block;
  std::vector<Item> items;  // never shrinks, so that their storage is used again
  std::optional<Tally> tally;
};

Criteria criteria_of(const Arguments& arguments) {
  Selection selection = selection_of(arguments);
  const Shard shard = std::exchange(selection.shard, {});
  return {standard_of(arguments), std::move(selection), shard, arguments.integer("--line", 0, 1)};
}

class Check {
 public:
  explicit Check(const Arguments& arguments)
      : arguments_(arguments), criteria_(criteria_of(arguments)), total_(options_of(arguments)) {}

  int run() && {
    const std::size_t jobs = jobs_of(arguments_);
    const tbb::global_control threads(tbb::global_control::max_allowed_parallelism, jobs);
    BlockReader reader(arguments_.operands);
    std::vector<Work> slots(slot_count(jobs));
    run_pipeline(jobs, [&](std::size_t slot) { return reader.next(slots[slot].block); },
                 {{false, [&](std::size_t slot) { read_block(slots[slot]); }},
                  {true, [&](std::size_t slot) { id_coverage_.add(slots[slot].block, slots[slot].items); }},
                  {false, [&](std::size_t slot) { judge_block(slots[slot]); }},
                  {true, [&](std::size_t slot) { collect(slots[slot]); }}});
    complaints_.finish();
    empty_cells_.finish();
    const RunInfo info = describe_run();
    id_coverage_.add_missing(arguments_, info.bits, hello_ ? hello_->edition : first_edition, total_);
    const int status = std::move(total_).publish(info);
    return unusable_ ? exit_unusable : status;
  }

 private:
  static ReportOptions options_of(const Arguments& arguments) {
    ReportOptions options = report_options_of(arguments);
    options.filtered = options.filtered || arguments.has("--line");
    require_apart(options.output, arguments.operands);
    require_apart(options.write_expected_failures, arguments.operands);
    return options;
  }

  void read_block(Work& work) const {
    const std::size_t count = work.block.pieces.size();
    if (work.items.size() < count) work.items.resize(count);
    for (std::size_t i = 0; i < count; ++i) read_item(criteria_, work.block, i, work.items[i]);
  }

  void judge_block(Work& work) const {
    Tally& tally = work.tally.emplace(total_.block());
    for (std::size_t i = 0; i < work.block.pieces.size(); ++i)
      judge_item(criteria_, work.block, i, work.items[i], tally);
  }

  void collect(Work& work) {
    const Block& block = work.block;
    total_.merge(std::move(work.tally).value());
    if (!hello_) hello_ = block.hello;
    empty_cells_.add(block, work.items);
    for (std::size_t i = 0; i < block.pieces.size(); ++i) {
      const Item& item = work.items[i];
      const auto where = [&] { return place(block.file, block.pieces[i].line) + ": "; };
      if (item.state == Item::State::faulty || item.state == Item::State::invalid) {
        complaints_.add(where() + item.fault);
        unusable_ = unusable_ || item.state == Item::State::invalid;
      } else if (item.state == Item::State::foreign && !std::exchange(met_foreign_, true)) {
        warn("warning: " + where() +
             R"(ignoring this object, and any others that have no "id", "in" or "out")");
      } else if (item.state == Item::State::ready && !item.record.ignored.empty() &&
                 !std::exchange(met_unknown_output_, true)) {
        warn("warning: " + where() + item.record.ignored +
             " is not an output of this operation, and is not judged");
      }
    }
  }

  RunInfo describe_run() const {
    RunInfo info =
        run_info_of(arguments_, criteria_.standard.bits_for(hello_ ? std::optional(*hello_) : std::nullopt));
    if (!hello_) return info;
    info.engine = hello_->engine;
    info.version = hello_->version;
    info.settings = engine_of(*hello_).settings;
    return info;
  }

  const Arguments& arguments_;
  const Criteria criteria_;
  Tally total_;
  IdCoverage id_coverage_;
  Complaints complaints_;
  EmptyCells empty_cells_;
  std::shared_ptr<const judge::Hello> hello_;  // the first
  bool unusable_ = false, met_foreign_ = false, met_unknown_output_ = false;
};

}  // namespace

Command check_command() {
  return {.name = "check",
          .summary = "Judge an engine's results, or the collisions that it logged",
          .operands = "[FILE...]",
          .max_operands = SIZE_MAX,
          .options = join({standard_options(),
                           report_options(),
                           selection_options(),
                           generation_options(),
                           {{"--line", "N", "Only the record that starts on this line"}},
                           jobs_options()}),
          .examples = R"(
  impulseref check collisions.jsonl.gz --precision f32
  ./my_simulation | impulseref check --format html --output report.html
  impulseref cases --edition 2 --tag everyday | ./my_adapter | impulseref check --edition 2 --tag everyday
  impulseref check results.csv --tolerance 1e-3

Files may be JSON Lines, JSON or CSV, in UTF-8 or UTF-16, and gzipped. Without one, or for -, it reads
standard input. Give it the options that selected the cases, or it will miss those that were left out.
)",
          .run = [](const Arguments& arguments) { return Check(arguments).run(); }};
}

}  // namespace impulseref::validator
