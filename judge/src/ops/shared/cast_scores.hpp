// A cast's outputs. Each may be far from the reference's and still be right for shapes that rounding has
// moved.
#pragma once

#include "hooks.hpp"

namespace impulseref::judge {

// JudgeHooks::residuals and drop_absent, for a cast.
std::unique_ptr<Residuals> cast_residuals(const Input& in, const Output& got, const Rule& rule, Detail detail,
                                          const Target& target);
void drop_absent_of_cast(const Input& in, Output& result);

// In space.
Vec3<double> translation_of(const Input& in);

}  // namespace impulseref::judge
