// Every operation's derivation. Its file in ops/ has `derive(in, out)`, and `check(in)` for what a range
// cannot say. Each number type instantiates them in a file of its own.
#pragma once

#include "all_ops.hpp"

namespace impulseref::reference {

template <class R>
Evaluation<R> evaluate(const Problem<R>& problem) {
  Evaluation<R> out;
  out.values.reserve(22);
  out.natural.reserve(5);
  out.least_scale.reserve(5);
  std::visit([&](const auto& in) { derive(in, out); }, problem);
  return out;
}

}  // namespace impulseref::reference
