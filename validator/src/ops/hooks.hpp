// What the program needs from each operation. Each gives it in the file of its own name, in this folder.
#pragma once

#include <cstdint>
#include <string>

#include "../explain/worked_solution.hpp"

namespace impulseref::validator {

// What `study sweep` can vary by name.
enum class Parameter : std::uint8_t { mass_ratio, distance, aspect, angle, closing_speed, step };

// A body of the box in `study drift`. Density 0 is immovable.
struct MovingCapsule {
  Capsule2<Real> shape;
  Real density;
  Motion2<Real> motion;
};

// How `study drift` puts an elastic impact to an operation: by one of these, or by neither if it has none.
struct DriftProblems {
  // A planar operation gets bodies that lie in z = 0.
  Problem<Real> (*in_gas)(const Body3<Real>& a, const Body3<Real>& b, const Vec3<Real>& point,
                          const Vec3<Real>& normal);
  Problem<Real> (*in_box)(const MovingCapsule& a, const MovingCapsule& b);
};

// The sections of docs/mistakes.md. A mistake that shows in several operations goes in the first of theirs.
enum class MistakeGroup : std::uint8_t {
  mass,
  contact,
  cast,
  impulse,
  friction,
  several_contacts,
  scene,
  every_operation
};

// Every input given to these is valid, and of the operation that they belong to.
class Hooks {
 public:
  // Writes the steps that lead to the answer.
  virtual void explain(WorkedSolution& solution, const Problem<Real>& in) const = 0;

  // False if the case has no such parameter. `distance` is the same for all operations, and never comes here.
  virtual bool set_parameter(Input& in, Parameter parameter, double value) const = 0;
  // Whether a sweep of this parameter is of this operation, if the user names none.
  virtual bool is_default_for(Parameter parameter) const = 0;

  virtual DriftProblems drift_problems() const = 0;

  // As JSON, what its drawing in the HTML report needs besides the case. Empty for nothing.
  virtual std::string drawing_data(const Input& in) const = 0;

  // Of its mistakes that are not in friction.
  virtual MistakeGroup mistake_group() const = 0;

  // Whether an input can pass reference::validate(), and still be refused when it is solved.
  virtual bool may_have_no_answer() const = 0;

 protected:
  ~Hooks() = default;
};

IMPULSEREF_DECLARE_HOOKS(Hooks)

// Throws reference::Refusal if this valid input has no answer.
inline void require_answer(const Input& in) {
  if (hooks_of(op_of(in)).may_have_no_answer()) reference::certify(in, {.digits = 1});
}

}  // namespace impulseref::validator
