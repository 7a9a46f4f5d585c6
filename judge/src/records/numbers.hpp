// The spellings of a number.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

namespace impulseref::judge::records {

// The number in C's spelling, without spaces, a typographic minus or Fortran's D. Not yet known to be a
// number. Throws BadRecord beyond the limits.
std::string tidy_number(std::string_view text);

// These take tidy text, and round once.
std::optional<double> to_double(const std::string& tidy);
float to_float(const std::string& tidy);
long double to_long_double(const std::string& tidy);

// Rounding to binary64 and then to binary32 differs from rounding once only from the middle of two floats.
inline bool may_round_twice(double x) {
  constexpr std::uint64_t dropped = (std::uint64_t{1} << 29U) - 1;
  return (std::bit_cast<std::uint64_t>(x) & dropped) == (dropped + 1) / 2 ||
         (x != 0 && std::abs(x) < std::numeric_limits<float>::min());
}

inline bool is_index(double x) {
  return x >= 0 && x <= std::numeric_limits<std::uint32_t>::max() && static_cast<std::uint32_t>(x) == x;
}

// By the grammar of RFC 8259.
bool is_json_number(std::string_view text);

}  // namespace impulseref::judge::records
