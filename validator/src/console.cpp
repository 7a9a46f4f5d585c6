#include "console.hpp"

#include <cstdio>

#include "report/escape.hpp"

namespace impulseref::validator {

std::string& program_name() {
  static std::string name = "impulseref";
  return name;
}

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size())
    throw std::runtime_error("cannot write to standard output");
}

std::string field_of(const reference::Refusal& refusal) {
  return refusal.field.empty() ? "in" : "in." + refusal.field;
}

std::string describe(const reference::Refusal& refusal) { return field_of(refusal) + ": " + refusal.cause; }

std::string file_name(std::string_view file) { return std::string(file == "-" ? "<stdin>" : file); }

std::string place(std::string_view file, std::uint64_t line) {
  return file_name(file) + ':' + std::to_string(line);
}

void warn(std::string_view message) {
  std::fputs(("impulseref: " + printable(message) + '\n').c_str(), stderr);
}

void Complaints::add(std::string_view message) {
  if (++count_ <= most_shown) warn(message);
}

void Complaints::finish() const {
  if (count_ > most_shown)
    warn("and " + std::to_string(count_ - most_shown) + " more " + std::string(others_));
}

}  // namespace impulseref::validator
