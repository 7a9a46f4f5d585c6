// What the scores of contacts and of casts share: an engine's outputs as exact numbers, a `hit`, and a normal
// between convex solids.
#pragma once

#include <optional>
#include <string_view>

#include "impulseref/reference/ops/convex.hpp"
#include "impulseref/reference/residuals.hpp"
#include "target.hpp"

namespace impulseref::judge {

// None if the engine left it out, or it is not finite.
std::optional<reference::Coordinates> claimed(const Input& in, const Output& got, std::string_view output);
reference::Coordinates wanted(const Input& in, const Target& target, std::string_view output);

// How a length of the case is judged.
struct LengthScale {
  Magnitude scale, natural;
  Magnitude rounding;  // the most that a right one may be off
  Magnitude accuracy;  // to which residuals are measured

  // That of this output.
  LengthScale(const Input& in, const Target& target, const Rule& rule, std::string_view output);
};

// For a `hit` that is not the right one, where the shapes are `margin` from just touching.
void excuse_hit(Magnitude margin, const LengthScale& length, const Rule& rule, Score& score);

// Improves the score of a normal that is near another right one than the reference's.
void rescore_convex_normal(const reference::ConvexPair& pair, const reference::Coordinates& normal,
                           const Real& distance, const LengthScale& length, const Rule& rule, Score& score);

// A passing normal is measured against the nearest right one only where its error will be shown.
inline bool is_in_doubt(const Score& normal, Detail detail) {
  return normal.verdict != Verdict::pass || (detail == Detail::full && normal.error > 1);
}

}  // namespace impulseref::judge
