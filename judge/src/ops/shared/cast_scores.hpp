// A cast's outputs. Each may be far from the reference's and still be right for shapes that rounding has
// moved.
#pragma once

#include "target.hpp"

namespace impulseref::judge {

// JudgeHooks::score_residual and drop_absent, for a cast.
void score_cast(const Input& in, const Output& got, const Rule& rule, Detail detail, const Target& target,
                Score& score);
void drop_absent_of_cast(const Input& in, Output& result);

// In space.
Vec3<double> translation_of(const Input& in);

}  // namespace impulseref::judge
