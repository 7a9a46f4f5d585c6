// A cast in the plane.
#include "ops/shared/cast.hpp"

namespace impulseref::properties {

const Hooks& cast2d_hooks() {
  static const CastHooks<Cast2d> hooks;
  return hooks;
}

}  // namespace impulseref::properties
