// A contact's normal and points, which may have more than one right value.
#pragma once

#include "hooks.hpp"

namespace impulseref::judge {

// JudgeHooks::residuals, for a contact.
std::unique_ptr<Residuals> contact_residuals(const Input& in, const Output& got, const Rule& rule,
                                             Detail detail, const Target& target);

}  // namespace impulseref::judge
