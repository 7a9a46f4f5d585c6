// A cast, worked from the contact at its start and the plane that parts the shapes at its end.
#pragma once

#include "../hooks.hpp"
#include "capsules.hpp"

namespace impulseref::validator {

template <template <class> class Cast, template <class> class Contact>
class CastHooks final : public Hooks {
  void explain(WorkedSolution& solution, const Problem<Real>& problem) const override {
    const auto& in = std::get<Cast<Real>>(problem);
    solution.heading("The cast: b moves by fraction·t, with t the translation");
    const Real start = solution.step("the distance at the start",
                                     solution.certify(Contact<Real>{in.a, in.b}).result.distance);
    const auto hit = solution.certify(in).result;
    if (!hit.hit)
      return solution.remark(
          "Some direction parts the shapes at the start and still does at the end, so b misses.");
    if (sign_shown(start) <= 0)
      return solution.remark("They meet there, so the hit is at 0, and has no normal or point.");
    const Real closing =
        -dot(solution.step("n, the direction that parts them for longest", *hit.normal), in.translation);
    solution.step("the gap along n at the start", *hit.fraction * closing);
    solution.step("what the whole way takes from that gap: −n·t", closing);
    solution.step("fraction = gap / (−n·t)", *hit.fraction);
    solution.step("the length travelled: fraction·|t|", *hit.fraction * length(in.translation));
  }

  bool set_parameter(Input& input, Parameter parameter, double value) const override {
    return parameter == Parameter::aspect &&
           set_aspect<Capsule2, Capsule3, Cylinder, Cone>(std::get<Cast<double>>(input), value);
  }

  bool is_default_for(Parameter /*parameter*/) const override { return false; }
  DriftProblems drift_problems() const override { return {nullptr, nullptr}; }
  std::string drawing_data(const Input& /*input*/) const override { return {}; }
  MistakeGroup mistake_group() const override { return MistakeGroup::cast; }
  bool may_have_no_answer() const override { return false; }
};

}  // namespace impulseref::validator
