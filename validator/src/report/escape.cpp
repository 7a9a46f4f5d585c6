#include "escape.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/locale/utf.hpp>
#include <cctype>
#include <iterator>
#include <pugixml.hpp>
#include <sstream>

#include "impulseref/judge/records.hpp"

namespace impulseref::validator {
namespace {

namespace utf = boost::locale::utf;

// C0 and C1 controls, line separators, overrides of writing direction, and what XML forbids.
bool is_control(utf::code_point code) {
  return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069) || code == 0xFFFE || code == 0xFFFF;
}

std::string spelt_out(utf::code_point code) {
  if (code == '\n') return "\\n";
  if (code == '\t') return "\\t";
  return fmt::format("\\u{:04x}", code);
}

// The text with each character that `unsafe` accepts spelt out. A byte that starts none becomes U+FFFD.
std::string sanitized(std::string_view text, bool (*unsafe)(utf::code_point)) {
  if (std::all_of(text.begin(), text.end(), [](char c) { return c >= ' ' && c <= '~'; }))
    return std::string(text);
  std::string result;
  while (!text.empty()) {
    const char* end = text.data();
    const utf::code_point code = utf::utf_traits<char>::decode(end, text.data() + text.size());
    const bool valid = code != utf::illegal && code != utf::incomplete;
    const std::string_view bytes = text.substr(0, valid ? end - text.data() : 1);
    result += !valid ? "\uFFFD" : unsafe(code) ? spelt_out(code) : bytes;
    text.remove_prefix(bytes.size());
  }
  return result;
}

bool is_alphanumeric(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0; }

std::string shell_word(const std::string& word) {
  const auto is_safe = [](char c) {
    return is_alphanumeric(c) || std::string_view("_-+=/.,:@%").find(c) != std::string_view::npos;
  };
  if (!word.empty() && std::all_of(word.begin(), word.end(), is_safe)) return word;
  if (printable(word, word.size()) == word) {
    std::string quoted = "'";
    for (const char c : word) quoted += c == '\'' ? "'\\''" : std::string(1, c);
    return quoted + '\'';
  }
  // Quotes would put the raw bytes on the terminal, so printf makes them.
  std::string format;
  for (const char c : word) {
    const auto byte = static_cast<unsigned char>(c);
    if (is_alphanumeric(c) || c == ' ') {
      format += c;
    } else {
      format += fmt::format("\\{:03o}", byte);
    }
  }
  return "\"$(printf '" + format + "')\"";
}

}  // namespace

std::string tidy(std::string_view text, std::size_t most) {
  const bool cut = text.size() > most;
  while (cut && most > 0 && (static_cast<unsigned char>(text[most]) & 0xC0U) == 0x80) --most;
  std::string valid = sanitized(text.substr(0, most), [](utf::code_point) { return false; });
  if (cut) valid += "...";
  return valid;
}

std::string printable(std::string_view text, std::size_t most) {
  return sanitized(tidy(text, most), is_control);
}

std::string printable_lines(std::string_view text) {
  return sanitized(text, [](utf::code_point code) { return code != '\n' && is_control(code); });
}

std::string xml_text(std::string_view text) {
  pugi::xml_document document;
  document.append_child(pugi::node_pcdata).set_value(printable_lines(text).c_str());
  std::ostringstream stream;
  document.print(stream, "", pugi::format_raw);
  return stream.str();
}

std::string markdown_text(std::string_view text) {
  constexpr std::string_view joiner = "&#8288;";  // invisible, but ends a mention or an automatic link
  const std::string plain = printable(text);
  std::string result;
  for (std::size_t i = 0; i < plain.size(); ++i) {
    const char c = plain[i];
    const std::string_view so_far(plain.data(), i + 1);
    const bool within_word = i > 0 && is_alphanumeric(plain[i - 1]) && is_alphanumeric(plain[i + 1]);
    if (c == '<' || c == '>' || c == '&') {
      result += xml_text({&c, 1});
    } else if (std::string_view("\\`*[]|~$#!").find(c) != std::string_view::npos ||
               (c == '_' && !within_word)) {
      result += {'\\', c};
    } else {
      result += c;
    }
    if (c == '@' || c == '#' || so_far.ends_with(":/") || so_far.ends_with("www")) result += joiner;
  }
  return result;
}

std::string shell_command(const std::vector<std::string>& words) {
  std::vector<std::string> quoted;
  std::transform(words.begin(), words.end(), std::back_inserter(quoted), shell_word);
  return joined(quoted, " ");
}

std::string json_string(std::string_view text) { return judge::write_string(tidy(text, text.size())); }

std::string without_big_integers(std::string json) {
  constexpr std::size_t too_many_digits = 19;
  bool quoted = false;
  for (std::size_t i = 0; i < json.size(); ++i) {
    if (json[i] == '"') quoted = !quoted;
    if (quoted && json[i] == '\\') ++i;
    if (quoted || std::isdigit(static_cast<unsigned char>(json[i])) == 0) continue;
    const std::size_t end = std::min(json.find_first_not_of("0123456789.eE+-", i), json.size());
    const std::string_view number(&json[i], end - i);
    if (number.size() >= too_many_digits && number.find_first_of(".eE") == std::string_view::npos)
      json.insert(end, ".0");
    i = end - 1;
  }
  return json;
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
  return fmt::to_string(fmt::join(parts, separator));
}

std::size_t width_of(std::string_view text) {
  return std::count_if(text.begin(), text.end(),
                       [](char c) { return (static_cast<unsigned char>(c) & 0xC0U) != 0x80; });
}

}  // namespace impulseref::validator
