// A catalogued mistake as a subject.
#pragma once

#include "impulseref/judge/mistakes.hpp"
#include "impulseref/properties/subject.hpp"

namespace impulseref::properties {

// An engine that has the operations which this mistake changes.
inline Subject subject_with(const judge::Mistake& mistake) {
  Subject subject{.edition = latest_edition};
  for (const Op op : all_ops) {
    if (mistake.affects(op)) subject.ops.push_back(op);
  }
  subject.solve = [&mistake](const Problem<Real>& in) {
    Numbers numbers;
    const judge::Output got = judge::solve_mistaken(mistake, convert<double>(in, detail::to_scalar<double>));
    for (const double x : got.values) numbers.push_back(detail::from_scalar(x));
    numbers.present = got.given;
    return numbers;
  };
  return subject;
}

}  // namespace impulseref::properties
