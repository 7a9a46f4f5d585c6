#include "impulseref/validator/tally.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <iterator>
#include <set>

#include "causes.hpp"
#include "escape.hpp"
#include "expected.hpp"
#include "formats.hpp"
#include "impulseref/validator/output_file.hpp"
#include "listed_failure.hpp"
#include "wording.hpp"

namespace impulseref::validator {
namespace {

constexpr std::size_t priorities = 3;
// Once the listed inputs hold this many numbers, large ones are listed without a diagnosis.
constexpr std::size_t input_numbers_limit = 4'000'000, large_input = 100;

// What a tally shares with its blocks.
struct Shared {
  ReportOptions options;
  Format format{};
  ExpectedFailures expected;  // from --expected-failures
  ExpectedFailures earlier;   // from the file that --write-expected-failures will replace
  // Set when the whole tally has all that it can list. Blocks that see it late only keep more than is used.
  std::array<std::atomic<bool>, priorities> full{};
  std::array<std::atomic<bool>, all_ops.size()> sketches_full{};
  std::atomic<bool> passes_full = false;
};

// FNV-1a, which is the same on every machine that runs a shard.
std::uint32_t hash_of(std::string_view id) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char c : id) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  return static_cast<std::uint32_t>(((hash ^ (hash >> 32U)) * 0x9e3779b97f4a7c15) >> 33U);
}

// A record has as many correct digits as its worst output. Only that one's logarithm is taken.
int tenths_of_digits(const judge::Judgement& judgement, int bits) {
  const judge::Score* worst = judgement.scores.data();
  for (const judge::Score& score : judgement.scores) {
    const bool worse = score.off * worst->natural > worst->off * score.natural;
    if (worse || (worst->off == 0 && score.off > 0) || !std::isfinite(score.off)) worst = &score;
  }
  return static_cast<int>(worst->digits(bits) * 10);
}

// "bodies.*.velocity", of "bodies.12.velocity".
std::string without_indices(const std::string& name) {
  std::string pattern;
  for (const char c : name) {
    const bool in_index = c >= '0' && c <= '9' && (pattern.ends_with('.') || pattern.ends_with('*'));
    if (!in_index || pattern.ends_with('.')) pattern += in_index ? '*' : c;
  }
  return pattern;
}

// Which outputs of one operation were judged. The elements of a list count as one.
class JudgedOutputs {
 public:
  void add(const Layout& layout, const judge::Judgement& judgement) {
    if (seen_.size() != layout.quantities.size()) seen_.assign(layout.quantities.size(), 0);
    for (const judge::Score& score : judgement.scores) {
      if (std::exchange(seen_[score.quantity], 1) == 0)
        names_.insert(without_indices(layout.quantities[score.quantity].name));
    }
  }

  void merge(JudgedOutputs& other) { names_.merge(other.names_); }

  // In the order of the operation's layout.
  std::vector<std::string> names(Op op) const {
    std::vector<std::string> names;
    for (const Quantity& output : outputs_of(op)) {
      if (const std::string name = without_indices(output.name); names_.contains(name)) names.push_back(name);
    }
    return names;
  }

 private:
  std::set<std::string> names_;
  std::vector<std::uint8_t> seen_;  // for each quantity of the last layout: is it among the names?
};

// Of an outcome that fails.
FailureMode failure_mode(const Outcome& outcome) {
  if (outcome.verdict == Verdict::imprecise) return FailureMode::imprecise;
  if (outcome.verdict == Verdict::missing) return FailureMode::missing;
  if (outcome.verdict != Verdict::wrong) return FailureMode::error;
  const auto is_finite = [](double x) { return std::isfinite(x); };
  const bool finite = outcome.got == nullptr ||
                      std::all_of(outcome.got->values.begin(), outcome.got->values.end(), is_finite);
  return finite ? FailureMode::wrong : FailureMode::not_finite;
}

template <class T>
void append(std::vector<T>& to, std::vector<T>& from, std::size_t limit = SIZE_MAX) {
  const std::size_t count = std::min(from.size(), limit - std::min(limit, to.size()));
  std::move(from.begin(), from.begin() + count, std::back_inserter(to));
}

}  // namespace

struct Tally::State {
  std::shared_ptr<Shared> shared;
  bool whole = false;  // not a block

  Report report;
  std::array<JudgedOutputs, all_ops.size()> judged;
  std::array<std::vector<ListedFailure>, priorities> listed;
  std::array<std::uint64_t, priorities> arrived{};
  std::array<std::size_t, all_ops.size()> sketches{};
  std::size_t input_numbers = 0;
  PassSample pass_sample;
  // Each operation's worst new failure, which is listed however late it comes.
  std::array<std::optional<ListedFailure>, all_ops.size()> worst;

  Expectation expectation;
  ExpectedFailures failing;       // every failing id, only if they are to be written
  std::set<std::string> cleared;  // those of Shared::earlier that did not fail
  std::uint64_t nameless_failures = 0;

  bool check_expectation(const Outcome& outcome);
  void track_for_writing(const Outcome& outcome);
  void list(const Outcome& outcome, bool expected);
  void add_listed(ListedFailure one);
  std::vector<ListedFailure> take_listed();
  void write_expected();
};

// Whether this is a failure that was expected.
bool Tally::State::check_expectation(const Outcome& outcome) {
  const auto entry = shared->expected.find(outcome.id);
  if (outcome.id.empty() || entry == shared->expected.end()) return false;
  ++expectation.seen;
  if (!judge::fails(outcome.verdict)) {
    ++expectation.stale_count;
    if (expectation.stale.size() < list_limit) expectation.stale.push_back(tidy(outcome.id));
    return false;
  }
  const std::optional<FailureMode> was = entry->second;
  if (const FailureMode now = failure_mode(outcome); was && !allows(was, now)) {
    ++expectation.worse_count;
    if (expectation.worse.size() < list_limit) expectation.worse.push_back({tidy(outcome.id), *was, now});
    return false;
  }
  if (outcome.verdict == Verdict::wrong || outcome.verdict == Verdict::imprecise) ++expectation.measured;
  return true;
}

void Tally::State::track_for_writing(const Outcome& outcome) {
  if (!judge::fails(outcome.verdict)) {
    if (shared->earlier.contains(outcome.id)) cleared.emplace(outcome.id);
  } else if (outcome.id.empty()) {
    ++nameless_failures;
  } else {
    add_expected(failing, std::string(outcome.id), failure_mode(outcome));
  }
}

void Tally::State::list(const Outcome& outcome, bool expected) {
  CaseResult brief;
  brief.verdict = outcome.verdict;
  brief.everyday = outcome.everyday;
  brief.expected = expected;
  brief.relative = relative_error(outcome.judgement);
  const std::size_t priority = brief.priority();
  const std::uint64_t ordinal = arrived[priority]++;
  if (priority == 0 && outcome.op) {
    std::optional<ListedFailure>& so_far = worst[static_cast<std::size_t>(*outcome.op)];
    if (!so_far || brief.worse_than(so_far->result)) so_far.emplace(outcome, expected).ordinal = ordinal;
  }
  const bool is_sketch = outcome.judgement != nullptr && outcome.judgement->is_sketch;
  if (shared->full[priority] || (is_sketch && shared->sketches_full[outcome.in->index()])) return;
  ListedFailure one(outcome, expected);
  one.ordinal = ordinal;
  add_listed(std::move(one));
}

void Tally::State::add_listed(ListedFailure one) {
  const std::size_t priority = one.result.priority();
  if (listed[priority].size() == list_limit) return;
  if (whole) {
    const std::size_t numbers = one.input_numbers();
    const bool is_too_large = input_numbers + numbers > input_numbers_limit && numbers > large_input;
    if (one.is_sketch()) {
      const std::size_t op = one.numbers->in.index();
      if (is_too_large || sketches[op] == sketch_limit) return;
      if (++sketches[op] == sketch_limit) shared->sketches_full[op] = true;
    }
    input_numbers += numbers;
    if (is_too_large) one.numbers.reset();
  }
  listed[priority].push_back(std::move(one));
  if (whole && listed[priority].size() == list_limit) shared->full[priority] = true;
}

std::vector<ListedFailure> Tally::State::take_listed() {
  std::vector<ListedFailure> all = std::move(listed[0]), late;
  for (std::optional<ListedFailure>& one : worst) {
    if (one && !std::ranges::binary_search(all, one->ordinal, {}, &ListedFailure::ordinal))
      late.push_back(std::move(*one));
  }
  while (all.size() + late.size() > list_limit) all.pop_back();
  append(all, late);
  for (std::size_t priority = 1; priority < priorities; ++priority) append(all, listed[priority], list_limit);
  return all;
}

void Tally::State::write_expected() {
  const std::string& path = shared->options.write_expected_failures;
  const Counts counts = report.total().all;
  if (!report.problems.empty() || counts.digits.bins().empty()) {
    report.notes.push_back(path + " was not written, since the run had a problem or judged no result.");
    return;
  }
  if (!report.meets_requirement()) {
    report.notes.push_back(path + " was not written, since too few cases passed.");
    return;
  }
  update_expected(path, failing,
                  [&](const std::string& id) { return shared->options.filtered && !cleared.contains(id); });
  report.notes.push_back("Wrote " + counted(failing.size(), "expected failure") + " to " + path + '.');
  if (nameless_failures > 0) {
    report.notes.push_back(counted(nameless_failures, "failure") + " had no id, and so cannot be listed.");
  }
}

Tally::Tally(const ReportOptions& options) : state_(std::make_unique<State>()) {
  state_->whole = true;
  state_->shared = std::make_shared<Shared>();
  Shared& shared = *state_->shared;
  shared.options = options;
  shared.format = format_of(options.format, options.output);
  shared.passes_full = shared.format != Format::junit;
  require_writable(options.output);
  require_apart(options.output, {options.expected_failures, options.write_expected_failures});
  if (!options.expected_failures.empty()) shared.expected = read_expected(options.expected_failures);
  if (options.write_expected_failures.empty()) return;
  require_writable(options.write_expected_failures);
  shared.earlier = read_expected_if_present(options.write_expected_failures);
}

Tally::Tally(std::unique_ptr<State> state) : state_(std::move(state)) {}
Tally::Tally(Tally&&) noexcept = default;
Tally& Tally::operator=(Tally&&) noexcept = default;
Tally::~Tally() = default;

Tally Tally::block() const {
  auto state = std::make_unique<State>();
  state->shared = state_->shared;
  state->pass_sample = state_->pass_sample.block();
  // Which families get rows of their own is for the whole tally to say.
  state->report.families = Families(SIZE_MAX);
  return Tally(std::move(state));
}

void Tally::add(const Outcome& outcome) {
  State& state = *state_;
  Family& family = state.report.families.at(outcome.op, family_of(outcome.id, outcome.op));
  ++family.all[outcome.verdict];
  if (outcome.everyday) ++family.everyday[outcome.verdict];
  const std::uint32_t hash = outcome.id.empty() ? Family::no_ids : hash_of(outcome.id);
  family.fingerprint = std::min(family.fingerprint, hash);
  if (outcome.verdict == Verdict::pass) state.pass_sample.add(outcome, hash);
  if (const judge::Judgement* judgement = outcome.judgement;
      judgement != nullptr && !judgement->scores.empty()) {
    const int tenths = tenths_of_digits(*judgement, outcome.rule.bits);
    const Within within = within_of(outcome);
    family.all.digits.add(tenths);
    family.all.add_within(within);
    if (outcome.everyday) {
      family.everyday.digits.add(tenths);
      family.everyday.add_within(within);
    }
    state.judged[static_cast<std::size_t>(op_of(*outcome.in))].add(layout_of(*outcome.in), *judgement);
    if (judgement->by_tolerance && outcome.verdict == Verdict::pass) ++state.report.by_tolerance;
  }
  const bool expected = state.check_expectation(outcome);
  if (expected) ++family.expected;
  if (!state.shared->options.write_expected_failures.empty()) state.track_for_writing(outcome);
  if (outcome.verdict != Verdict::pass) {
    state.list(outcome, expected);
  } else if (!state.shared->passes_full.load(std::memory_order_relaxed) && !outcome.id.empty() &&
             outcome.op && state.report.passes.size() < list_limit) {
    state.report.passes.emplace_back(*outcome.op, tidy(outcome.id));
  }
}

void Tally::merge(Tally&& block) {
  State& state = *state_;
  State& other = *block.state_;
  for (const Family& family : other.report.families.list()) state.report.families.add(family);
  for (std::size_t i = 0; i < all_ops.size(); ++i) {
    state.judged[i].merge(other.judged[i]);
    std::optional<ListedFailure>& theirs = other.worst[i];
    if (!theirs || (state.worst[i] && !theirs->result.worse_than(state.worst[i]->result))) continue;
    theirs->ordinal += state.arrived[0];
    state.worst[i] = std::move(theirs);
  }
  for (std::size_t priority = 0; priority < priorities; ++priority) {
    for (ListedFailure& one : other.listed[priority]) {
      one.ordinal += state.arrived[priority];
      state.add_listed(std::move(one));
    }
    state.arrived[priority] += other.arrived[priority];
  }
  append(state.report.passes, other.report.passes, list_limit);
  if (state.whole && state.report.passes.size() == list_limit) state.shared->passes_full = true;
  state.pass_sample.merge(std::move(other.pass_sample));
  state.report.by_tolerance += other.report.by_tolerance;
  for (std::string& text : other.report.notes) note(std::move(text));
  for (std::string& text : other.report.problems) problem(std::move(text));

  state.expectation += other.expectation;
  for (const auto& [id, mode] : other.failing) add_expected(state.failing, id, mode);
  state.cleared.merge(other.cleared);
  state.nameless_failures += other.nameless_failures;
}

void Tally::note(std::string text) { add_remark(state_->report.notes, std::move(text)); }

void Tally::problem(std::string text) { add_remark(state_->report.problems, std::move(text)); }

std::uint64_t Tally::count(Verdict verdict) const {
  std::uint64_t sum = 0;
  for (const Family& family : state_->report.families.list()) sum += family.all[verdict];
  return sum;
}

const Report& Tally::finish(const RunInfo& info) {
  State& state = *state_;
  const Shared& shared = *state.shared;
  Report& report = state.report;
  report.info = info;
  report.required = shared.options.required;
  for (std::size_t i = 0; i < all_ops.size(); ++i) report.judged[i] = state.judged[i].names(all_ops[i]);
  if (!shared.options.expected_failures.empty()) {
    state.expectation.file = shared.options.expected_failures;
    state.expectation.listed = shared.expected.size();
    report.expectation = std::move(state.expectation);
  }
  std::vector<ListedFailure> listed = state.take_listed();
  complete_sketches(listed);
  find_causes(listed, state.pass_sample, report);
  report.results =
      describe(std::move(listed), info, shared.format == Format::json || shared.format == Format::html);
  report.finish();
  return report;
}

int Tally::publish(const RunInfo& info) && {
  const Report& report = finish(info);
  const Shared& shared = *state_->shared;
  if (!shared.options.write_expected_failures.empty()) state_->write_expected();
  return deliver(report, shared.format, shared.options.output);
}

}  // namespace impulseref::validator
