// A cast in space.
#pragma once

#include "ops/convex/convex.hpp"
#include "validate_shapes.hpp"

namespace impulseref::reference {

template <class R>
void derive(const Cast3d<R>& in, Evaluation<R>& out) {
  convex::derive_on_a_grid(in, out);
}

template <class T>
void check(const Cast3d<T>& in) {
  validate_pair(in.a, in.b);
}

}  // namespace impulseref::reference
