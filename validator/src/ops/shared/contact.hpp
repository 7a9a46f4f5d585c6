// A contact, worked from the shapes' cores.
#pragma once

#include "../../explain/worked_solution.hpp"

namespace impulseref::validator {

template <class Contact>
void work_contact(WorkedSolution& solution, const Contact& c, const Real& radius_a, const Real& radius_b) {
  solution.heading("The contact: each shape is a core grown by a radius, which may be 0");
  const Real gap = c.distance + radius_a + radius_b;
  solution.step("the closest point of a's core", c.point_a - radius_a * c.normal);
  solution.step("the closest point of b's core", c.point_b + radius_b * c.normal);
  solution.step("n, along which the cores are furthest apart", c.normal);
  solution.step("the gap between the cores along n", gap);
  solution.step("distance = gap − r_a − r_b", c.distance);
  solution.step("point_a = a's core point + r_a·n", c.point_a);
  solution.step("point_b = b's core point − r_b·n", c.point_b);
  if (sign_shown(gap) <= 0)
    solution.remark("The cores meet, so n is a shortest way to part them. There may be others.");
}

}  // namespace impulseref::validator
