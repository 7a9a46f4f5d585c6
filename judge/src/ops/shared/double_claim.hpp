// A cast's or a convex contact's result, beside its shapes in doubles.
#pragma once

#include <algorithm>

#include "impulseref/judge/verdict.hpp"
#include "impulseref/reference/ops/convex.hpp"
#include "impulseref/reference/ops/double_pair.hpp"

namespace impulseref::judge {

// The places of the outputs in the layout.
namespace of_contact {
enum Part : std::uint8_t { distance, normal, point_a, point_b, hit };
}
namespace of_cast {
enum Part : std::uint8_t { hit, fraction, normal, point };
}

struct DoubleClaim {
  DoubleClaim(const Input& in, const Output& result)
      : pair(in), outputs(layout_of(in).quantities), got(result) {}

  static bool applies(const Input& in, const Output& got, const Rule& rule) {
    const auto is_moderate = [](double x) { return std::abs(x) < 0x1p40; };
    return rule.bits <= 53 && got.exact.empty() && reference::is_convex_pair(in) &&
           std::ranges::all_of(got.values, is_moderate);
  }

  bool gives(std::size_t q) const { return got.given[q] != 0; }
  double number(std::size_t q) const { return got.values[outputs[q].offset]; }
  // 0 if it is not given.
  Vec3<double> vector(std::size_t q) const {
    Vec3<double> v;
    for (std::size_t i = 0; gives(q) && i < outputs[q].count; ++i) v[i] = got.values[outputs[q].offset + i];
    return v;
  }

  const reference::DoublePair pair;
  const std::vector<Quantity>& outputs;
  const Output& got;
};

inline double largest_component(const Vec3<double>& v) {
  return std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)});
}

}  // namespace impulseref::judge
