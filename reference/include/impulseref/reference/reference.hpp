// Certified answers, derived apart from the library's formulas, and the scale of each output.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

#include "impulseref/reference/instances.hpp"
#include "impulseref/reference/ops/collide2d.hpp"
#include "impulseref/reference/real.hpp"

namespace impulseref::reference {

// An input that has no answer. `field` is a path within `in`, such as "a.shape.vertices".
struct Refusal : std::runtime_error {
  std::string field, cause;
  Refusal(const std::string& where, const std::string& why)
      : std::runtime_error(where + ": " + why), field(where), cause(why) {}
};

// Throws Refusal unless every number is finite and in its range, meshes are closed, the law can be applied
// and, but for rounding, polygons are convex and tensors positive definite. That simultaneous contacts admit
// no solution shows only in solving them, so certify() may still refuse.
void validate(const Input& in);

// How far rounding has bent a polygon of this valid input inward, or opened a seam of a mesh, over that
// shape's largest coordinate; 0 if it has done neither. The answer for a polygon is for its hull.
Magnitude bend_by_rounding(const Input& in);

struct Answer {
  // In the order of layout_of(in). Where a contact's normal or points are not unique, one right choice.
  std::vector<Real> values;
  // For each quantity of the layout: its natural size N, and its scale S before the floor of epsilon N that
  // depends on the precision. `scale` is empty unless it was asked for.
  std::vector<Magnitude> natural, scale;
  // Of an impact; `separating` for the other operations.
  Regime regime{};
  // Stands for the branches taken: two nearby inputs that differ here lie on two sides of a kink or a jump.
  std::uint64_t branch = 0;
  // The places in `values` of optional outputs that this answer lacks. They hold 0.
  std::vector<std::size_t> absent{};
};

struct Request {
  int digits = 40;  // refine until this many are settled
  bool scale = false;
};

// The input must be valid. Throws Refusal (see validate) or Undecided. Safe to call from many threads.
Answer certify(const Input& in, const Request& request = {});
Answer certify(const Problem<Real>& in, const Request& request = {});

// How many solutions the law has for this valid input: 1, but for some impacts with friction in space. Throws
// as certify() does.
std::size_t count_solutions(const Input& in);

// The answer's numbers as decimal strings, empty where absent. `digits` is at most what certify() was asked
// for.
std::vector<std::string> decimals(const Answer& answer, int digits = 40);

// The size of each input number, in the order of for_each_number: the case's largest coordinate for a
// coordinate, the largest component for a component of any other vector or tensor, and |x| otherwise.
std::vector<Magnitude> input_sizes(const Input& in);

// Whether moving each input by `relative` times its size can change a branch, as far as a sample of
// such neighbours shows. The search between convex solids records no branches.
bool near_a_branch(const Input& in, Magnitude relative);

}  // namespace impulseref::reference
