// A cast in space.
#include "ops/shared/cast.hpp"

namespace impulseref::properties {

const Hooks& cast3d_hooks() {
  static const CastHooks<Cast3d> hooks;
  return hooks;
}

}  // namespace impulseref::properties
