#include "hooks.hpp"
#include "shared/capsules.hpp"
#include "shared/contact.hpp"

namespace impulseref::validator {
namespace {

class Contact2dHooks final : public Hooks {
  void explain(WorkedSolution& solution, const Problem<Real>& problem) const override {
    const auto& in = std::get<Contact2d<Real>>(problem);
    work_contact(solution, solution.certify(in).result, grown_by(in.a), grown_by(in.b));
  }

  bool set_parameter(Input& input, Parameter parameter, double value) const override {
    auto& in = std::get<Contact2d<double>>(input);
    if (parameter == Parameter::aspect) return set_aspect_at_same_distance(in.a, in.b, value);
    return parameter == Parameter::angle && set_angle<Capsule2<double>>(in.a, in.b, value);
  }

  bool is_default_for(Parameter parameter) const override { return parameter == Parameter::angle; }
  DriftProblems drift_problems() const override { return {nullptr, nullptr}; }
  std::string drawing_data(const Input& /*input*/) const override { return {}; }
  MistakeGroup mistake_group() const override { return MistakeGroup::contact; }
  bool may_have_no_answer() const override { return false; }
};

}  // namespace

const Hooks& contact2d_hooks() {
  static constexpr Contact2dHooks hooks;
  return hooks;
}

}  // namespace impulseref::validator
