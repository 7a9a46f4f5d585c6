// Passes a contact or a cast between convex solids, where doubles prove that it meets the rule.
//
// They check the engine's own result, and never find the right one. So an error is only bounded, to some
// roundings of the shapes' size, and whatever does not plainly pass is sketched, or left to the other tiers.
#pragma once

#include <optional>

#include "impulseref/judge/verdict.hpp"

namespace impulseref::judge {

std::optional<Judgement> screen_contact(const Input& in, const Output& got, const Rule& rule);
std::optional<Judgement> screen_cast(const Input& in, const Output& got, const Rule& rule);

}  // namespace impulseref::judge
