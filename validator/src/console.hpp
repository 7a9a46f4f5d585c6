// What commands print besides reports.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "impulseref/reference/reference.hpp"

namespace impulseref::validator {

// As the user typed it, for the commands that reports print. Set before any thread starts.
std::string& program_name();

// To standard output. Throws std::runtime_error if it cannot.
void print(std::string_view text);

// The whole path, as in "in.a.mass".
std::string field_of(const reference::Refusal& refusal);
// With the field's whole path, as in "in.a.mass: must not be negative".
std::string describe(const reference::Refusal& refusal);

// "<stdin>" for "-".
std::string file_name(std::string_view file);

// As in "log.jsonl:12".
std::string place(std::string_view file, std::uint64_t line);

// Prints a line to standard error, with any control characters spelled out.
void warn(std::string_view message);

// Prints the first few faults, and in the end how many more there were.
class Complaints {
 public:
  // `others` ends the last line, as in "and 5 more records that could not be used".
  explicit Complaints(std::string_view others = "records that could not be used") : others_(others) {}

  void add(std::string_view message);
  void finish() const;

 private:
  static constexpr std::uint64_t most_shown = 20;
  std::string_view others_;
  std::uint64_t count_ = 0;
};

}  // namespace impulseref::validator
