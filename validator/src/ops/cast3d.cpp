#include "shared/cast.hpp"

namespace impulseref::validator {

const Hooks& cast3d_hooks() {
  static constexpr CastHooks<Cast3d, Contact3d> hooks;
  return hooks;
}

}  // namespace impulseref::validator
