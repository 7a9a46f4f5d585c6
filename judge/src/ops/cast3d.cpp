// A cast in space, and the mistakes in it.
#include "ops/shared/base_hooks.hpp"
#include "ops/shared/cast_mistakes.hpp"
#include "ops/shared/convex_mistakes.hpp"

namespace impulseref::judge {

namespace cast3d {
namespace {

using Cast = Cast3d<double>;
using Hit = Hit3<double>;
using Defect = ContactDefect<Cast, Hit>;

// Whether it is on a flat end of a, which is a cylinder or a cone.
bool is_on_a_cap(const Cast& in, const Hit& hit) {
  bool found = false;
  const auto look = [&](const auto& rod, const Path&) {
    found = hit.normal && length(cross(*hit.normal, unit(rod.p1 - rod.p0))) < 1e-9;
  };
  for_each_part<Cylinder>(in.a, look);
  for_each_part<Cone>(in.a, look);
  return found;
}

// A ray that enters by a cap meets the side from within, if it leaves by the side.
template <bool hits_from_within>
void without_caps(const Cast& in, Hit& out) {
  const auto* ray = shape_if<Sphere<double>>(in.b);
  if (ray == nullptr || ray->radius != 0 || !is_on_a_cap(in, out)) return;
  far_root(in, out);
  if (!hits_from_within || is_on_a_cap(in, out)) out = {};
}

std::vector<Entry<Defect>> solid_cast_mistakes() {
  return {
      {.name = "ray-ignores-caps",
       .cause = "A ray is tested against the side of a cylinder or a cone, but not against its flat ends.",
       .fix = "Also meet the plane of each cap, and keep a point that is within the radius of its centre.",
       .forms = {without_caps<false>, without_caps<true>}}};
}

class Cast3dHooks final : public CastHooks {
 public:
  OperationMistakes mistakes() const override {
    return MistakeList<Defect>(contact_with<Cast, Hit>)
        .add(Group::solid_cast, solid_cast_mistakes())
        .add(Group::any_cast, any_cast_mistakes<Cast, Hit>())
        .add(Group::convex_shape, convex_shape_mistakes<Cast, Hit>())
        .mistakes();
  }
};

}  // namespace
}  // namespace cast3d

const JudgeHooks& cast3d_hooks() {
  static const cast3d::Cast3dHooks hooks;
  return hooks;
}

}  // namespace impulseref::judge
