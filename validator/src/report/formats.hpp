// The formats that a report is written in.
#pragma once

#include <string>
#include <string_view>

#include "comparison.hpp"
#include "report.hpp"

namespace impulseref::validator {

enum class Format : std::uint8_t { text, json, junit, markdown, html };

constexpr std::array<std::string_view, 5> names_of(Format) {
  return {"text", "json", "junit", "markdown", "html"};
}

// The named format, or else the one that the output's extension suggests. Throws UsageError.
Format format_of(std::string_view name, std::string_view output);

// Write the report and return the exit status.
int deliver(const Report& report, Format format, const std::string& output);
int deliver(const Comparison& comparison, Format format, const std::string& output);

std::string as_text(const Report& report);
std::string as_json(const Report& report);
std::string as_junit(const Report& report);
std::string as_markdown(const Report& report);
std::string as_html(const Report& report);

// One entry of the text report.
std::string as_text(const Report& report, const CaseResult& result);

std::string as_text(const Comparison& comparison);
std::string as_json(const Comparison& comparison);
std::string as_junit(const Comparison& comparison);
std::string as_markdown(const Comparison& comparison);
std::string as_html(const Comparison& comparison);

// Reads what as_json(Report) wrote. Throws std::runtime_error, naming the file and the field.
Report read_report(const std::string& path);

}  // namespace impulseref::validator
