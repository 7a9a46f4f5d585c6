#include "scoring.hpp"

#include <algorithm>
#include <limits>

namespace impulseref::judge {

Magnitude Score::ulps(int bits) const {
  if (off == 0) return 0;
  const Magnitude against = std::max(size > 0 ? size : natural, smallest_normal(bits));
  return against == 0 ? std::numeric_limits<Magnitude>::infinity()
                      : std::ldexp(off, bits - 1 - std::ilogb(against));
}

double Score::digits(int bits) const {
  const double most = bits * std::log10(2.0);
  if (off == 0) return most;
  if (!(off < natural)) return 0;
  return std::min(most, std::log10(static_cast<double>(natural / off)));
}

}  // namespace impulseref::judge
