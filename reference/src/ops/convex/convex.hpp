// The way in to the derivations for convex solids, which are compiled once, for Real.
#pragma once

#include <optional>
#include <type_traits>
#include <vector>

#include "effort.hpp"
#include "evaluation.hpp"
#include "impulseref/reference/ops/convex.hpp"
#include "traced.hpp"

namespace impulseref::reference::convex {

Evaluation<Real> evaluate(const Contact3d<Real>& in);
Evaluation<Real> evaluate(const Cast2d<Real>& in);
Evaluation<Real> evaluate(const Cast3d<Real>& in);

// A planar cast as one against a prism, which is so tall that it has the same distances, in overlap too.
Cast3d<Real> in_space(const Cast2d<Real>& in);

// An input's number, which the searches on a grid need exactly. Only a probe for branches gives it a radius.
template <class R>
Real exact_value(const R& number) {
  if constexpr (std::is_same_v<decltype(untraced(number)), const Real&>) {
    return untraced(number);
  } else {
    return Real(approx(number));
  }
}

// The cheap tier is the same search, to fewer bits. Neither has derivatives: the scale is a formula.
template <class In, class R>
void derive_on_a_grid(const In& in, Evaluation<R>& out) {
  using Plain = Untraced<R>;
  constexpr long cheap_bits = 156;
  Effort effort = current_effort();
  if (std::is_same_v<Plain, Quick>) effort.bits = cheap_bits;
  const ScopedEffort scope(effort);
  out.template take_from<Plain>(convex::evaluate(convert<Real>(in, exact_value<R>)));
  out.has_derivatives = false;
}

}  // namespace impulseref::reference::convex
