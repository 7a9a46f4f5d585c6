#include "shared/cast.hpp"

namespace impulseref::validator {

const Hooks& cast2d_hooks() {
  static constexpr CastHooks<Cast2d, Contact2d> hooks;
  return hooks;
}

}  // namespace impulseref::validator
