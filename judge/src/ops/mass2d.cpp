// The mass of a planar shape. Its mistakes are in mass2d/.
#include "ops/mass2d.hpp"
#include "ops/shared/base_hooks.hpp"
#include "ops/shared/gauges.hpp"

namespace impulseref::judge {

namespace mass2d {
namespace {

bool solve_with(std::span<const PlanarMassDefect> defects, const Input& in, std::vector<double>& out) {
  out = flatten(planar_mass_with(defects, std::get<Mass2d<double>>(in)));
  return true;
}

class Mass2dHooks final : public MassHooks {
 public:
  OperationMistakes mistakes() const override {
    MistakeList<PlanarMassDefect> carried(solve_with);
    carry_solid_mistakes(carried);
    OperationMistakes list =
        carried.composable()
            .add(Group::planar_mass, planar_mass_mistakes())
            .add(Group::any_mass, any_planar_mass_mistakes())
            .add(Group::lost_digits, lost_digit_mistakes())
            .combine({"capsule-hemisphere-centroid", "polygon-radius-ignored"})
            .combine({"capsule-as-box", "rounded-polygon-radius-in-mass-only"})
            .combine({"circle-as-polygon", "inertia-times-four"})
            .combine({"compound-without-parallel-axis", "inertia-times-four"})
            .combine({"compound-without-parallel-axis", "circle-as-polygon", "inertia-times-four"})
            .mistakes();
    list.lost_outputs = outputs_with_lost_digits;
    return list;
  }

  void describe(const Observation& seen, Description& description) const override {
    describe_planar_mass(seen, description);
  }
};

}  // namespace
}  // namespace mass2d

const JudgeHooks& mass2d_hooks() {
  static const mass2d::Mass2dHooks hooks;
  return hooks;
}

Mass2 planar_mass_with(std::span<const PlanarMassDefect> defects, const Mass2d<double>& in) {
  return mass_with(defects, in);
}

}  // namespace impulseref::judge
