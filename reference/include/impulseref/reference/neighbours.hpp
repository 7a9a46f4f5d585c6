// Inputs that differ from a given one by about a rounding.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "impulseref/reference/reference.hpp"

namespace impulseref::reference {

// The input with each number moved up or down by 2^exponent times its size. The directions depend on `index`
// alone, and neighbours 2k and 2k + 1 are opposite, so that a pair lies on both sides of any one kink.
Problem<Real> neighbour(const Problem<Real>& in, const std::vector<Magnitude>& sizes, long exponent,
                        int index);

// As certify(), but a sign that fine enclosures leave open is taken for 0. That spares a neighbour, whose
// numbers are long, from exact pivoting. It may excuse a result; it must never pass one.
Answer estimate(const Problem<Real>& in, const Request& request);

inline constexpr int neighbours_tried = 16;

// A case with more contacts than this is not solved by deciding its branches.
inline constexpr std::size_t few_contacts = 24;

// The neighbours whose branches differ from the input's own, one for each set of branches. With more than a
// few contacts, one opposite pair.
std::vector<Problem<Real>> across_branches(const Input& in, long exponent);

// How many solutions the law has, if the cheap tier can show that across_branches() has nothing to find.
std::optional<std::size_t> solutions_if_smooth(const Input& in, long exponent);

}  // namespace impulseref::reference
