#include "interior.hpp"

#include <algorithm>

namespace impulseref::reference::pile {
namespace {

std::vector<Entry> with_columns_from(std::size_t first, std::vector<Entry> entries) {
  for (Entry& entry : entries) entry.column += first;
  return entries;
}

}  // namespace

InteriorPoint::InteriorPoint(std::vector<Entry> g, Column masses, Column rises)
    : g_(with_columns_from(rises.size(), std::move(g))),
      masses_(std::move(masses)),
      rises_(std::move(rises)),
      j_(rises_.size()),
      w_(rises_.size()),
      factors_(rises_.size() + masses_.size(), g_) {}

// G M^-1 G^T j
Column InteriorPoint::speeds() const {
  const std::size_t n = j_.size();
  Column against(masses_.size()), speeds(n);
  Floating scratch;
  for (const Entry& e : g_) against[e.column - n].subtract(e.value, j_[e.row], scratch);
  for (std::size_t k = 0; k < masses_.size(); ++k) against[k] /= masses_[k];
  for (const Entry& e : g_) speeds[e.row].subtract(e.value, against[e.column - n], scratch);
  return speeds;
}

// Newton's step, that makes up the shortfall of the speeds and takes each j w to its product.
InteriorPoint::Step InteriorPoint::step_toward(const Column& products, const Column& shortfall) const {
  const std::size_t n = j_.size();
  Step step{Column(n + masses_.size()), Column(n)};
  for (std::size_t i = 0; i < n; ++i) {
    step.w[i] = products[i] / j_[i] - w_[i];
    step.j[i] = step.w[i] + shortfall[i];
  }
  factors_.solve(step.j);
  for (std::size_t i = 0; i < n; ++i) step.w[i] -= w_[i] / j_[i] * step.j[i];
  return step;
}

// The share of a step, up to 2, at which some j or w reaches 0.
Floating InteriorPoint::longest(const Step& step) const {
  Floating share = 2;
  const Floating zero;
  for (std::size_t i = 0; i < j_.size(); ++i) {
    if (j_[i] + share * step.j[i] < zero) share = zero - j_[i] / step.j[i];
    if (w_[i] + share * step.w[i] < zero) share = zero - w_[i] / step.w[i];
  }
  return share;
}

bool InteriorPoint::search(long bits) {
  constexpr int most_stalls = 20;
  const std::size_t n = j_.size();
  const Floating count = static_cast<double>(n), one = 1;
  // A contact's own response sets the units of its j and w, so that neither masses nor normals matter.
  Column units(n), diagonal(n);
  for (const Entry& e : g_) units[e.row] += e.value * e.value / masses_[e.column - n];
  Floating size;
  for (std::size_t i = 0; i < n; ++i) size = std::max(size, rises_[i] / (units[i] = sqrt(units[i])));
  for (std::size_t i = 0; i < n; ++i) {
    j_[i] = count * size / units[i];
    w_[i] = count * size * units[i];
  }
  for (const Floating& mass : masses_) diagonal.push_back(0 - mass);
  // Each contact is asked for a little more than it needs, so that the last shortfall leaves it enough.
  const Floating goal(Real::power_of_two(-2 * bits)), extra = goal * size / (count * count * count);

  for (long steps = 0, stalls = 0; steps < 100 + 2 * bits && stalls < most_stalls; ++steps) {
    Budget::spend(static_cast<std::int64_t>(n) * 10'000);
    Column shortfall = speeds();
    Floating gap;
    bool parts = true;
    for (std::size_t i = 0; i < n; ++i) {
      parts = parts && rises_[i] + w_[i] / 2 < shortfall[i];
      shortfall[i] = rises_[i] + extra * units[i] + w_[i] - shortfall[i];
      diagonal[i] = w_[i] / j_[i];
      gap += j_[i] * w_[i];
    }
    if (!gap.is_finite()) return false;
    factors_.factor(g_, diagonal);
    const Floating reached = gap / (size * size);
    if (parts && reached < goal) return true;

    const Step bold = step_toward(Column(n), shortfall);
    const Floating reach = std::min(one, longest(bold));
    Floating left;
    for (std::size_t i = 0; i < n; ++i) left += (j_[i] + reach * bold.j[i]) * (w_[i] + reach * bold.w[i]);
    const Floating kept = left / gap;
    const Floating aim = std::max(kept * kept * kept * gap, goal * size * size / 16) / count;
    Column products(n);
    for (std::size_t i = 0; i < n; ++i) products[i] = aim - reach * reach * bold.j[i] * bold.w[i];
    const Step step = step_toward(products, shortfall);
    const Floating share = std::min(one, longest(step) * (1 - std::clamp<Floating>(kept, 0x1p-24, 0.01)));
    stalls = share < 0x1p-10 ? stalls + 1 : 0;
    for (std::size_t i = 0; i < n; ++i) {
      j_[i] += share * step.j[i];
      w_[i] += share * step.w[i];
    }
  }
  return false;
}

std::vector<double> InteriorPoint::adjoint(const Column& c) const {
  const std::size_t n = j_.size();
  Column x(n);
  x.insert(x.end(), c.begin(), c.end());
  factors_.solve(x);
  std::vector<double> weights;
  weights.reserve(x.size());
  for (std::size_t i = 0; i < x.size(); ++i)
    weights.push_back(-(i < n ? x[i] : x[i] * masses_[i - n]).to_double());
  return weights;
}

}  // namespace impulseref::reference::pile
