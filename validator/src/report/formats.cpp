#include "formats.hpp"

#include <cstdio>
#include <filesystem>

#include "../console.hpp"
#include "escape.hpp"
#include "impulseref/validator/arguments.hpp"
#include "impulseref/validator/output_file.hpp"
#include "wording.hpp"

namespace impulseref::validator {
namespace {

bool is_stream(const std::string& output) {
  std::error_code error;
  return output == "-" || output.starts_with("/dev/") || !std::filesystem::is_regular_file(output, error);
}

void warn_if_undecided(const Report& report, const std::string& lead) {
  if (const std::string warning = undecided_warning(report); !warning.empty())
    warn("warning: " + lead + warning);
}

template <class Subject>
std::string render(const Subject& subject, Format format) {
  switch (format) {
    case Format::json:
      return as_json(subject);
    case Format::junit:
      return as_junit(subject);
    case Format::markdown:
      return as_markdown(subject);
    case Format::html:
      return as_html(subject);
    case Format::text:
      break;
  }
  return as_text(subject);
}

}  // namespace

Format format_of(std::string_view name, std::string_view output) {
  if (name.empty()) {
    if (output.ends_with(".json")) return Format::json;
    if (output.ends_with(".xml")) return Format::junit;
    if (output.ends_with(".md")) return Format::markdown;
    return output.ends_with(".html") ? Format::html : Format::text;
  }
  if (const std::optional<Format> format = from_name<Format>(name)) return *format;
  constexpr auto names = names_of(Format{});
  refuse_choice("format", name, {names.begin(), names.end()});
}

int deliver(const Report& report, Format format, const std::string& output) {
  warn_if_undecided(report, "");
  write_whole(output, render(report, format));
  // A log should say why the status is what it is, even if the report went elsewhere.
  if (!is_stream(output)) {
    std::fprintf(stderr, "%s The report is in %s\n", conclusion(report).c_str(), printable(output).c_str());
  }
  return report.ok() ? exit_passed : exit_failed;
}

int deliver(const Comparison& comparison, Format format, const std::string& output) {
  for (const NamedReport& run : comparison.runs) warn_if_undecided(run.report, run.name + ": ");
  write_whole(output, render(comparison, format));
  return comparison.ok() ? exit_passed : exit_failed;
}

}  // namespace impulseref::validator
