// Counts outcomes as they come, keeps what a report will list, and publishes the report.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "impulseref/judge/verdict.hpp"

namespace impulseref::validator {

struct Report;

// A report lists at most this many records that did not pass, failures first. The rest are counted.
inline constexpr std::size_t list_limit = 20000;
// Of those, at most this many in each operation have only a sketch, since each must then be judged in full.
inline constexpr std::size_t sketch_limit = 500;

struct ReportOptions {
  std::string format;                   // text, json, junit, markdown, html; empty: by output's extension
  std::string output;                   // empty or "-": standard output
  std::string expected_failures;        // a file to read, or empty
  std::string write_expected_failures;  // a file to write, or empty
  bool filtered = false;                // --op, --tag, --shard or the like left some cases out
  std::uint64_t required = 0;           // the run fails if fewer cases pass
};

// What became of one record. Nothing that it points to need outlive Tally::add.
struct Outcome {
  std::string_view id{};    // may be empty
  std::string_view file{};  // where the record was read ("-" for standard input); empty if it never was
  std::uint64_t line = 0;
  std::optional<Op> op{};  // none if the record was too broken to tell
  bool golden = false;     // the input is the corpus's case of this id
  bool everyday = false;   // that case is tagged `everyday`
  judge::Verdict verdict = judge::Verdict::error;
  std::string_view message{};  // why, for `skipped`, `error` and `missing`; else the judgement's note is used
  judge::Rule rule{};
  const Input* in = nullptr;  // where known
  // Both or neither, and only with `in`.
  const judge::Output* got = nullptr;
  const judge::Judgement* judgement = nullptr;
};

// What a report says of the run as a whole.
struct RunInfo {
  std::string engine, version;
  std::vector<std::pair<std::string, std::string>> settings;  // the hello's: a name, and a value as JSON text
  int bits = 53;
  std::vector<std::string> tolerances;  // each --tolerance, as typed
  std::string shard;                    // as typed, or empty
  std::vector<std::string> adapter;     // the command line that `run` ran; empty for `check`
  // Options, as typed, that a rerun of one case needs too: {"--precision", "f32", "--timeout", "60"}.
  // The tolerances are added to them.
  std::vector<std::string> rerun_options;
};

// One tally is not for several threads: give each block of records its own, and merge them in order.
class Tally {
 public:
  // Reads the expected failures and checks the format and the output's folder, so that bad usage shows before
  // any work is done. Throws std::runtime_error, which stands for exit status 2.
  explicit Tally(const ReportOptions& options);
  Tally(Tally&&) noexcept;
  Tally& operator=(Tally&&) noexcept;
  ~Tally();

  // An empty tally for one block of records. Safe to call from any thread, even during merge().
  Tally block() const;
  // Adds a block's outcomes after those here. How records were cut into blocks never shows in the report.
  void merge(Tally&& block);

  void add(const Outcome& outcome);
  // A remark for the report, such as that results were printed with too few digits. Repeats are dropped.
  void note(std::string text);
  // The same, but it fails the run: a fault that belongs to no one case.
  void problem(std::string text);

  std::uint64_t count(judge::Verdict verdict) const;

  // Diagnoses the listed failures. The report lasts as long as the tally, which takes no more outcomes.
  const Report& finish(const RunInfo& info);
  // Finishes, writes the report and the expected failures, and returns the exit status, 0 or 1. Throws
  // std::runtime_error if a file cannot be written.
  int publish(const RunInfo& info) &&;

  struct State;

 private:
  explicit Tally(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace impulseref::validator
