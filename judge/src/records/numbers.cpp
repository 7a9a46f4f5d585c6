#include "numbers.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cstdlib>
#include <utility>

#include "impulseref/judge/records.hpp"

namespace impulseref::judge {
namespace records {
namespace {

// from_chars ignores the host program's locale, which may have a decimal comma. But it takes no plus sign and
// no "0x", and it gives no value for a number that rounds to 0 or to infinity.
template <class T>
std::optional<T> rounded_once(std::string_view text) {
  std::string_view digits = text.substr(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
  const bool hex = digits.starts_with("0x");
  if (digits.starts_with('-') || (hex && !Real::parse(text))) return std::nullopt;
  if (hex) digits.remove_prefix(2);
  const char* const last = digits.data() + digits.size();
  T size = 0;
  const auto [end, error] =
      std::from_chars(digits.data(), last, size, hex ? std::chars_format::hex : std::chars_format::general);
  if (error == std::errc::invalid_argument || end != last) return std::nullopt;
  if (error != std::errc()) size = static_cast<T>(abs(Real::parse(text).value_or(0)).to_double());
  return text.starts_with('-') ? -size : size;
}

bool is_digit(char c) { return c >= '0' && c <= '9'; }

void respell(std::string& text) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 3> signs{
      {{"\xe2\x88\x92", "-"},
       {"\xe2\x88\x9e", "inf"},
       {"\xc2\xa0", " "}}};  // minus, infinity, no-break space
  for (const auto& [from, to] : signs) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at)) {
      text.replace(at, from.size(), to);
    }
  }
  // Microsoft's older runtimes print 1.#INF, -1.#IND and 1.#QNAN.
  if (const std::size_t at = text.find("1.#"); at != std::string::npos) {
    text.replace(at, std::string::npos, text.compare(at, 6, "1.#inf") == 0 ? "inf" : "nan");
  }
}

void check_exponent(const std::string& text, std::size_t mark) {
  if (mark == std::string::npos || mark == 0) return;
  const long exponent = std::strtol(text.c_str() + mark + 1, nullptr, 10);
  if (exponent > limits::exponent || exponent < -limits::exponent) {
    throw BadRecord("", "the number's exponent is beyond the limit of " + std::to_string(limits::exponent));
  }
}

}  // namespace

std::string tidy_number(std::string_view text) {
  constexpr std::string_view spaces = " \t\r\n";
  text = text.substr(0, text.find_last_not_of(spaces) + 1);
  if (text.size() > limits::digits) {
    throw BadRecord("",
                    "the number is longer than the limit of " + std::to_string(limits::digits) + " digits");
  }
  std::string tidy(text);
  for (char& c : tidy) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  respell(tidy);
  tidy.erase(tidy.find_last_not_of(spaces) + 1).erase(0, tidy.find_first_not_of(spaces));
  const bool hex = tidy.find("0x") != std::string::npos;
  const std::size_t mark = tidy.find_first_of(hex ? "p" : "ed");
  if (!hex && mark != std::string::npos) tidy[mark] = 'e';
  check_exponent(tidy, mark);
  return tidy;
}

std::optional<double> to_double(const std::string& tidy) { return rounded_once<double>(tidy); }

float to_float(const std::string& tidy) { return rounded_once<float>(tidy).value_or(0); }

long double to_long_double(const std::string& tidy) {
  const std::optional<Real> exact = Real::parse(tidy);
  return exact ? approx(*exact) : to_double(tidy).value_or(0);
}

bool is_json_number(std::string_view text) {
  const auto take = [&](std::string_view choices) {
    const bool found = !text.empty() && choices.find(text.front()) != std::string_view::npos;
    if (found) text.remove_prefix(1);
    return found;
  };
  const auto take_digits = [&] {
    const auto count = std::find_if_not(text.begin(), text.end(), is_digit) - text.begin();
    text.remove_prefix(count);
    return count > 0;
  };
  take("-");
  if (!take("0") && !take_digits()) return false;
  if (take(".") && !take_digits()) return false;
  if (take("eE")) {
    take("+-");
    if (!take_digits()) return false;
  }
  return text.empty();
}

}  // namespace records

std::optional<double> read_number(std::string_view text) {
  return records::to_double(records::tidy_number(text));
}

}  // namespace impulseref::judge
