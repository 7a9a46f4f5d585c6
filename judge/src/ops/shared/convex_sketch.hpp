// Casts and convex contacts that doubles prove `wrong`, as judge_briefly() gives them. Each is none unless
// some output is beyond doubt further off than any allowance.
#pragma once

#include <optional>

#include "double_claim.hpp"

namespace impulseref::judge {

// `gap` is the shapes' own, as closely as doubles find it.
std::optional<Judgement> sketch_contact(const DoubleClaim& claim, const reference::DoublePair::Gap& gap,
                                        const Rule& rule);

std::optional<Judgement> sketch_cast(const DoubleClaim& claim, const Vec3<double>& translation,
                                     const Rule& rule);

}  // namespace impulseref::judge
