#include "json.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "impulseref/judge/spelling.hpp"
#include "numbers.hpp"

namespace impulseref::judge::records {
namespace {

constexpr std::size_t shown_length = 40;

struct Parser {
  json::parser parser;
  std::vector<char> padded;

  simdjson::simdjson_result<json::document> iterate(std::string_view text) {
    const std::size_t capacity = text.size() + simdjson::SIMDJSON_PADDING;
    if (padded.size() < capacity) padded.resize(2 * capacity);
    std::copy(text.begin(), text.end(), padded.begin());
    std::fill_n(padded.data() + text.size(), simdjson::SIMDJSON_PADDING, '\0');
    return parser.iterate(padded.data(), text.size(), capacity);
  }
};

Parser& this_threads_parser() {
  thread_local Parser parser;
  return parser;
}

[[noreturn]] void refuse_syntax(const std::string& cause) {
  BadRecord error("", cause);
  error.syntax = true;
  throw std::move(error);
}

std::string_view trimmed(std::string_view text) {
  return text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
}

// Short, and cut between characters.
std::string excerpt(std::string_view text) {
  if (text.size() <= shown_length) return std::string(text);
  std::size_t length = shown_length;
  while (length > 0 && (static_cast<unsigned char>(text[length]) & 0xc0U) == 0x80) --length;
  return std::string(text.substr(0, length)) + "...";
}

json::document open_as_written(std::string_view text) {
  if (text.size() > limits::record_bytes) {
    throw BadRecord(
        "", "the record is longer than the limit of " + std::to_string(limits::record_bytes >> 20U) + " MiB");
  }
  simdjson::simdjson_result<json::document> document = this_threads_parser().iterate(text);
  if (document.error() != simdjson::UTF8_ERROR) return std::move(document).value();
  // Only a name or a message can hold such bytes, and the record is still to be judged.
  std::string readable;
  for (const char c : text) readable += static_cast<unsigned char>(c) < 0x80 ? std::string(1, c) : "\uFFFD";
  return this_threads_parser().iterate(readable).value();
}

void copy_scalar(json::value& value, std::string& text) {
  const std::string_view token = trimmed(value.raw_json_token());
  if (token == "true" || token == "false" || token == "null" || is_json_number(token)) {
    text += token;
  } else if (token.size() > limits::digits || read_number(token)) {
    text += write_string(token);
  } else {
    refuse_syntax("not valid JSON: a value is expected at " + write_string(excerpt(token)));
  }
}

void copy_object(json::object object, std::string& text, std::size_t depth) {
  text += '{';
  for (json::field field : object) {
    if (text.back() != '{') text += ',';
    text += write_string(field.unescaped_key()) + ':';
    copy_value(field.value(), text, depth + 1);
  }
  text += '}';
}

std::string copy_document(std::string_view text) {
  json::document document = open_as_written(text);
  std::string copy;
  copy_object(document.get_object(), copy, 1);
  expect_end(document);
  return copy;
}

bool has_trailing_comma(std::string_view text) {
  for (std::size_t at = text.find(','); at != std::string_view::npos; at = text.find(',', at + 1)) {
    const std::size_t next = text.find_first_not_of(" \t\r\n", at + 1);
    if (next != std::string_view::npos && (text[next] == '}' || text[next] == ']')) return true;
  }
  return false;
}

std::string syntax_cause(std::string_view text, simdjson::error_code code) {
  const auto count = [&](char c) { return std::count(text.begin(), text.end(), c); };
  if (!trimmed(text).ends_with('}') || count('{') > count('}')) {
    return "the record is truncated: it ends before its closing brace";
  }
  if (text.find("{'") != std::string_view::npos) {
    return "not valid JSON: strings need double quotes (in Python, print json.dumps(record))";
  }
  if (has_trailing_comma(text)) return "not valid JSON: there is a comma before a closing brace or bracket";
  if (code == simdjson::UNCLOSED_STRING || code == simdjson::UNESCAPED_CHARS ||
      code == simdjson::STRING_ERROR) {
    return "not valid JSON: a string is not closed, or has a raw control character or a bad escape";
  }
  return "not valid JSON: look for a missing or extra comma, colon, quote or bracket, or a comment";
}

}  // namespace

json::document open(std::string_view text) {
  // Keys are compared as written, so a letter that is written as an escape must be spelled out first.
  if (text.find("\\u00") != std::string_view::npos) return open_as_written(copy_document(text));
  return open_as_written(text);
}

void expect_end(json::document& document) {
  if (document.current_location().error() != simdjson::OUT_OF_BOUNDS) {
    refuse_syntax("not valid JSON: more text follows the record's closing brace");
  }
}

void check_syntax(std::string_view text) {
  const std::size_t start = text.find_first_not_of(" \t\r\n");
  if (start == std::string_view::npos || text[start] != '{') refuse_syntax("a record must be a JSON object");
  try {
    copy_document(text);
  } catch (const simdjson::simdjson_error& error) {
    refuse_syntax(syntax_cause(text, error.error()));
  }
}

void copy_value(json::value value, std::string& text, std::size_t depth) {
  const char first = *value.raw_json_token().data();
  if ((first == '{' || first == '[') && depth > limits::nesting) refuse_nesting();
  if (first == '{') {
    copy_object(value.get_object(), text, depth);
  } else if (first == '[') {
    text += '[';
    for (json::value element : value.get_array()) {
      if (text.back() != '[') text += ',';
      copy_value(element, text, depth + 1);
    }
    text += ']';
  } else if (first == '"') {
    text += write_string(value.get_string());
  } else {
    copy_scalar(value, text);
  }
}

std::string copy_of(json::value value) {
  std::string text;
  copy_value(value, text, 2);
  return text;
}

void refuse(const Path& path, const std::string& cause) { throw BadRecord(path.text(), cause); }

void refuse_value(json::value& value, const Path& path, std::string_view wanted) {
  const std::string_view token = trimmed(value.raw_json_token());
  const std::string found = token == "{" ? "an object" : token == "[" ? "a list" : excerpt(token);
  refuse(path, "must be " + std::string(wanted) + ", not " + found);
}

void refuse_name(const Path& path, std::string_view what, std::string_view given,
                 const std::vector<std::string_view>& known) {
  const std::optional<std::string_view> meant = near_spelling(given, known);
  refuse(path,
         fmt::format("unknown {} {}{} Choose from {}", what, write_string(excerpt(given)),
                     meant ? "; did you mean " + write_string(*meant) + '?' : ".", fmt::join(known, ", ")));
}

void refuse_key(const Path& path, std::string_view owner, std::string_view given,
                const std::vector<std::string_view>& known) {
  const Path at{&path, given.substr(0, 80)};
  const std::string quoted = write_string(excerpt(given));
  if (const std::optional<std::string_view> meant = near_spelling(given, known))
    refuse(at, "unknown key " + quoted + "; did you mean " + write_string(*meant) + '?');
  const bool is_word =
      !given.empty() && quoted.find_first_not_of("abcdefghijklmnopqrstuvwxyz_", 1) == given.size() + 1;
  refuse(at, fmt::format("{} has no {}. Its keys are {}", owner.empty() ? path.text() : owner,
                         is_word ? given : quoted, fmt::join(known, ", ")));
}

void refuse_nesting() {
  throw BadRecord("", "the record's nesting is deeper than the limit of " + std::to_string(limits::nesting));
}

std::string_view Key::text() const {
  std::size_t length = 0;
  while (raw[length] != '"') length += raw[length] == '\\' ? 2 : 1;
  return {raw, length};
}

std::string_view text_at(json::value& value, const Path& path) {
  const std::string_view token = trimmed(value.raw_json_token());
  if (token.starts_with('"')) {
    if (token.find('\\') != std::string_view::npos) return value.get_string();
    return token.substr(1, token.size() - 2);
  }
  if (token != "true" && token != "false" && !is_json_number(token)) refuse_value(value, path, "a string");
  return token;
}

std::string number_text(json::value& value, const Path& path) {
  if (is_null(value)) return "nan";
  const std::string_view token = trimmed(value.raw_json_token());
  std::string tidy;
  try {
    tidy = tidy_number(token.starts_with('"') ? token.substr(1, token.size() - 2) : token);
  } catch (const BadRecord& error) {
    refuse(path, error.cause);
  }
  if (!to_double(tidy)) refuse_value(value, path, "a number");
  return tidy;
}

double unusual_number(json::value& value, const Path& path) {
  std::string_view token = trimmed(value.raw_json_token());
  if (token.starts_with('"')) token = token.substr(1, token.size() - 2);
  double number = 0;
  const auto [end, error] = std::from_chars(token.data(), token.data() + token.size(), number);
  if (end == token.data() + token.size() && error == std::errc{} && token.size() <= limits::digits)
    return number;
  return to_double(number_text(value, path)).value_or(0);
}

}  // namespace impulseref::judge::records
