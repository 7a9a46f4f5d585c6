// A cast in the plane, and the mistakes in it.
#include "impulseref/ops/kernels/cast2d.hpp"

#include "ops/shared/base_hooks.hpp"
#include "ops/shared/cast_mistakes.hpp"

namespace impulseref::judge {

namespace cast2d {
namespace {

using Cast = Cast2d<double>;
using Hit = Hit2<double>;

class Cast2dHooks final : public CastHooks {
 public:
  OperationMistakes mistakes() const override {
    return MistakeList<ContactDefect<Cast, Hit>>(contact_with<Cast, Hit>)
        .add(Group::any_cast, any_cast_mistakes<Cast, Hit>())
        .mistakes();
  }
};

}  // namespace
}  // namespace cast2d

const JudgeHooks& cast2d_hooks() {
  static const cast2d::Cast2dHooks hooks;
  return hooks;
}

}  // namespace impulseref::judge
