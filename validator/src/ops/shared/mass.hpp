// A shape's mass and inertia, worked piece by piece.
#pragma once

#include <algorithm>
#include <string>

#include "../../explain/worked_solution.hpp"

namespace impulseref::validator {

// A longer list of pieces is cut short.
inline constexpr std::size_t most_pieces = 32;

template <class Shape>
std::string type_of(const Shape& shape) {
  return visit_shape([]<class Held>(const Held&) { return std::string(Fields<Held>::type); }, shape);
}

template <class Visit>
void each_piece(WorkedSolution& solution, std::size_t count, Visit visit) {
  for (std::size_t i = 0; i < std::min(count, most_pieces); ++i) visit(i);
  if (count > most_pieces) solution.remark("and " + std::to_string(count - most_pieces) + " more");
}

template <class Mass>
void work_piece(WorkedSolution& solution, const std::string& name, const Mass& piece) {
  solution.step(name + ": mass", piece.mass);
  solution.step("  centroid", piece.centroid);
  solution.step("  inertia about it", piece.inertia);
}

template <class Shape>
std::string part_name(std::size_t index, const Shape& part) {
  return "part " + std::to_string(index) + ", a " + type_of(part);
}

template <class In>
void mass_heading(WorkedSolution& solution, const std::string& name, const In& in) {
  solution.heading(name + ", a " + type_of(in.shape) + " of density ρ = " + solution.show(in.density));
}

// `name` starts the heading.
MassProperties2<Real> work_planar_mass(WorkedSolution& solution, const std::string& name,
                                       const Mass2d<Real>& in);

}  // namespace impulseref::validator
