#pragma once

#include <string>
#include <string_view>

#include "impulseref/validator/arguments.hpp"

namespace impulseref::validator {

// The "out" that `solve` gives one case under these options. Throws UsageError, judge::BadRecord,
// reference::Refusal or reference::Undecided.
std::string solve_one(const Arguments& arguments, std::string_view text);

}  // namespace impulseref::validator
