#include "quick.hpp"

#include <array>

#include "effort.hpp"

namespace impulseref::reference {
namespace {

constexpr int table_steps = 16;

// Of t from about 0 to 1. The nearest entry of a table leaves an angle below 1/30, whose series alternates.
Quick arctangent(const Quick& t) {
  static const auto table = [] {
    const ScopedEffort scope({128});
    std::array<Quick, table_steps + 1> angles;
    for (int k = 0; k <= table_steps; ++k) angles[k] = Quick(atan2(Real(k), Real(table_steps)));
    return angles;
  }();
  static const Quick third = Quick(1) / 3;
  if (!(t.spread() < 0x1p-10 && std::abs(t.leading() - 0.5) < 0.51)) throw Undecided();
  const double k = std::floor(t.leading() * table_steps + 0.5);
  const Quick near(k / table_steps), z = (t - near) / (1 + t * near), zz = z * z;
  // The terms from the fifth power on are so small that doubles will do, and their slope is below 1/7.
  const double s = zz.leading();
  const double tail = 1.0 / 5 - s * (1.0 / 7 - s * (1.0 / 9 - s * (1.0 / 11 - s * (1.0 / 13))));
  const Quick rest = Quick(tail).widened(0x1p-51 + zz.spread());
  return table[static_cast<std::size_t>(k)] + z - z * zz * (third - zz * rest);
}

}  // namespace

Quick::Quick(const Real& x) : hi_(static_cast<double>(approx(x))) {
  if (x.as_double()) return;
  if (!std::isfinite(hi_)) throw Undecided();
  const ScopedEffort scope({128});
  const Real rest = x - Real(hi_);
  if (is_zero(rest)) return;
  const auto low = static_cast<double>(approx(rest));
  *this = rounded(Two::sum(hi_, low), static_cast<double>(rest.radius()) + 0x1p-51 * std::abs(low));
}

Real Quick::exact() const {
  if (rad_ != 0 || !std::isfinite(hi_ + lo_)) throw Undecided();
  const ScopedEffort scope({});
  return lo_ == 0 ? Real(hi_) : Real(hi_) + Real(lo_);
}

Quick atan2(const Quick& y, const Quick& x) {
  if (x.hi_ < 0) return (sign(y) < 0 ? -Quick::pi() : Quick::pi()) - atan2(y, -x);
  if (y.hi_ < 0) return -atan2(-y, x);
  return y.hi_ > x.hi_ ? Quick::pi() / 2 - arctangent(x / y) : arctangent(y / x);
}

}  // namespace impulseref::reference
