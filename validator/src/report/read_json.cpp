// Reads a JSON report back, to merge it, compare it or write it in another format.
#include <simdjson.h>

#include <cmath>

#include "escape.hpp"
#include "files.hpp"
#include "formats.hpp"
#include "impulseref/judge/records.hpp"
#include "wording.hpp"

namespace impulseref::validator {
namespace {

namespace dom = simdjson::dom;

struct Malformed : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A value that may be absent, and knows its path. What is absent reads as empty; what is ill-typed throws.
class Value {
 public:
  Value(std::optional<dom::element> element, std::string path) : element_(element), path_(std::move(path)) {}

  bool present() const { return element_.has_value(); }
  [[noreturn]] void refuse(const std::string& cause) const {
    throw Malformed(path_.empty() ? cause : printable(path_.substr(1)) + ": " + cause);
  }
  const Value& required() const {
    if (!present()) refuse("is missing");
    return *this;
  }

  Value operator[](std::string_view key) const {
    dom::element member;
    const bool found = present() && as<dom::object>("an object").at_key(key).get(member) == simdjson::SUCCESS;
    return {found ? std::optional(member) : std::nullopt, path_ + '.' + std::string(key)};
  }

  std::vector<std::pair<std::string, Value>> members() const {
    std::vector<std::pair<std::string, Value>> all;
    if (!present()) return all;
    for (const dom::key_value_pair member : as<dom::object>("an object")) {
      all.emplace_back(member.key, Value(member.value, path_ + '.' + std::string(member.key)));
    }
    return all;
  }

  std::vector<Value> items() const {
    std::vector<Value> all;
    if (!present()) return all;
    for (const dom::element item : as<dom::array>("an array"))
      all.emplace_back(item, path_ + '.' + std::to_string(all.size()));
    return all;
  }

  std::string text() const { return std::string(present() ? as<std::string_view>("a string") : ""); }
  std::uint64_t count() const { return present() ? as<std::uint64_t>("a count") : 0; }
  bool flag() const { return present() && as<bool>("true or false"); }
  std::string json() const { return present() ? simdjson::minify(*element_) : ""; }

  double real() const {
    if (!present() || element_->is_null()) return HUGE_VAL;
    return element_->is_string() ? judge::read_number(text()).value_or(0) : as<double>("a number");
  }

  std::vector<std::string> texts() const {
    std::vector<std::string> all;
    for (const Value& item : items()) all.push_back(item.text());
    return all;
  }

  std::vector<double> reals() const {
    if (present() && !element_->is_array()) return {real()};
    std::vector<double> all;
    for (const Value& item : items()) all.push_back(item.real());
    return all;
  }

 private:
  template <class T>
  T as(const std::string& what) const {
    T value{};
    if (element_->get(value) != simdjson::SUCCESS) refuse("should be " + what);
    return value;
  }

  std::optional<dom::element> element_;
  std::string path_;
};

std::optional<Within> read_within(const Value& value) {
  if (!value.present()) return std::nullopt;
  Within within{};
  for (std::size_t i = 0; i < within.size(); ++i) within[i] = value[within_limits[i].key].required().count();
  return within;
}

Counts read_counts(const Value& group) {
  constexpr std::uint64_t most_tenths = std::uint64_t{10} * judge::max_bits;
  Counts counts;
  for (const Verdict verdict : all_verdicts) counts[verdict] = group["counts"][name_of(verdict)].count();
  for (const Value& bin : group["digits"]["tenths"].items()) {
    const std::vector<Value> pair = bin.items();
    if (pair.size() != 2 || pair[0].count() > most_tenths)
      bin.refuse("should be tenths of a digit and a count");
    counts.digits.add(static_cast<int>(pair[0].count()), pair[1].count());
  }
  counts.within = read_within(group["within"]);
  return counts;
}

Family read_family(const std::string& full_name, const Value& value) {
  Family family;
  const std::size_t slash = full_name.find('/');
  family.op = from_name<Op>(full_name.substr(0, slash));
  if (slash != std::string::npos) family.name = full_name.substr(slash + 1);
  family.all = read_counts(value);
  family.everyday = read_counts(value["everyday"]);
  family.expected = value["expected"].count();
  if (family.expected > family.all.failed()) value["expected"].refuse("is more than the number of failures");
  if (value["fingerprint"].present())
    family.fingerprint = static_cast<std::uint32_t>(value["fingerprint"].count());
  return family;
}

// Names that this version's catalogue lacks are dropped.
judge::MistakeSet read_candidates(const Value& value) {
  std::vector<std::string> names = value["candidates"].texts();
  if (!value["candidates"].present()) names.push_back(value["diagnosis"].text());
  judge::MistakeSet set;
  for (const std::string& name : names) {
    if (const judge::Mistake* mistake = judge::find_mistake(name))
      set.insert(mistake - judge::mistakes().data());
  }
  return set;
}

CaseResult read_result(const Value& value) {
  CaseResult result;
  const std::optional<Verdict> verdict = from_name<Verdict>(value["verdict"].required().text());
  if (!verdict || verdict == Verdict::pass) value["verdict"].refuse("should be a verdict other than pass");
  result.verdict = *verdict;
  if (!value["unnamed"].flag()) result.id = value["id"].text();
  result.file = value["file"].text();
  result.line = value["line"].count();
  result.op = from_name<Op>(value["op"].text());
  result.everyday = value["everyday"].flag();
  result.expected = value["expected"].flag();
  result.message = value["message"].text();
  result.field = value["field"].text();
  if (!result.field.empty()) {
    result.got = value["got"].reals();
    result.want = value["want"].reals();
    result.off = value["off"].real();
    result.relative = value["relative"].real();
    result.error = value["error"].real();
    result.ulps = value["ulps"].real();
    result.digits = value["digits"].real();
    if (value["tolerance"].present()) result.tolerance = value["tolerance"].real();
  }
  result.candidates = read_candidates(value);
  result.together_with = judge::find_mistake(value["together_with"].text());
  if (value["unexplained"].present()) result.unexplained = value["unexplained"].real();
  for (const Value& law : value["broken_laws"].items()) {
    result.broken_laws.push_back({law["law"].text(), law["amount"].real(), law["relative"].real()});
  }
  result.rerun = value["rerun"].text();
  result.explain = value["explain"].text();
  const Value whole = value["case"];
  if (whole.present()) {
    result.in_json = whole["in"].required().json();
    result.out_json = whole["out"].required().json();
    result.want_json = whole["want"].json();
    result.failing_outputs = whole["failing"].texts();
    result.scene_json = whole["scene"].json();
  }
  return result;
}

// Those of operations that this version lacks are dropped.
std::vector<judge::Pattern> read_patterns(const Value& list) {
  std::vector<judge::Pattern> patterns;
  for (const Value& one : list.items()) {
    const std::optional<Op> op = from_name<Op>(one["op"].text());
    const std::uint64_t explains = one["explains"].count();
    if (op)
      patterns.push_back({*op, one["field"].text(), one["says"].text(), explains,
                          std::max(explains, one["examined"].count())});
  }
  return patterns;
}

FailureMode read_failure_mode(const Value& value) {
  const std::optional<FailureMode> mode = from_name<FailureMode>(value.required().text());
  if (!mode) value.refuse("should be a way to fail, such as wrong");
  return *mode;
}

Expectation read_expectation(const Value& list) {
  Expectation expectation{list["file"].text(),        list["listed"].count(),      list["seen"].count(),
                          list["measured"].count(),   list["stale_count"].count(), list["stale"].texts(),
                          list["worse_count"].count()};
  for (const Value& one : list["worse"].items())
    expectation.worse.push_back(
        {one["id"].text(), read_failure_mode(one["was"]), read_failure_mode(one["now"])});
  return expectation;
}

RunInfo read_info(const Value& root) {
  RunInfo info;
  info.engine = root["engine"].text();
  info.version = root["version"].text();
  const std::optional<int> bits = judge::precision_bits(root["precision"].text());
  if (!bits && root["precision"].present())
    root["precision"].refuse("should be f32, f64 or a number of bits");
  info.bits = bits.value_or(info.bits);
  for (const auto& [name, value] : root["settings"].members()) info.settings.emplace_back(name, value.json());
  info.tolerances = root["tolerance"].texts();
  info.shard = root["shard"].text();
  info.adapter = root["adapter"].texts();
  return info;
}

// An edited or damaged report must not come out green.
void require_consistent(const Report& report, const Value& root) {
  const Group total = report.total();
  if (total.all.verdicts != read_counts(root).verdicts)
    root["counts"].refuse("is not the sum of the families' counts");
  Group listed;
  for (const CaseResult& result : report.results) {
    ++listed.all[result.verdict];
    listed.expected += result.priority() == 1 ? 1 : 0;
  }
  const auto too_many = [&](Verdict verdict) { return listed.all[verdict] > total.all[verdict]; };
  if (std::any_of(all_verdicts.begin(), all_verdicts.end(), too_many) ||
      listed.new_failures() > total.new_failures()) {
    root["results"].refuse("lists more than the counts say");
  }
}

Report read_root(const Value& root) {
  if (!root["format"].present()) root.refuse("it has no `format`, so it is not one of our JSON reports");
  if (root["format"].count() != 1) root["format"].refuse("this version reads only format 1");
  if (root["runs"].present()) root.refuse("this is a comparison; give the reports that it was made from");
  root["counts"].required();
  Report report;
  report.info = read_info(root);
  report.families = Families(SIZE_MAX);
  for (const auto& [name, value] : root["families"].members()) report.families.add(read_family(name, value));
  // Only `counts` and `results` are a must, so that other tools can write reports too.
  if (!root["families"].present()) report.families.add(read_family("unknown", root));
  for (std::size_t i = 0; i < all_ops.size(); ++i)
    report.judged[i] = root["operations"][name_of(all_ops[i])]["judged"].texts();
  report.by_tolerance = root["by_tolerance"].count();
  report.required = root["require"].count();
  report.notes = root["notes"].texts();
  // It follows from the counts, which merging changes.
  std::erase(report.notes, undecided_warning(report));
  report.problems = root["problems"].texts();
  report.patterns = read_patterns(root["patterns"]);
  if (const Value list = root["expected_failures"]; list.present())
    report.expectation = read_expectation(list);
  const Value results = root["results"];
  for (const Value& value : results.required().items()) report.results.push_back(read_result(value));
  require_consistent(report, root);
  report.finish();
  return report;
}

}  // namespace

Report read_report(const std::string& path) {
  const std::string name = path == "-" ? "standard input" : path;
  dom::parser parser;
  dom::element root;
  if (parser.parse(without_big_integers(read_text(path))).get(root) != simdjson::SUCCESS) {
    throw std::runtime_error(name +
                             " is not a whole JSON report. `check` and `run` write one with --format json.");
  }
  try {
    return read_root(Value(root, ""));
  } catch (const Malformed& error) {
    throw std::runtime_error(name + ": " + error.what());
  }
}

}  // namespace impulseref::validator
