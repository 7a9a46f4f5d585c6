#include "flow.hpp"

#include <algorithm>

#include "effort.hpp"
#include "intervals.hpp"

namespace impulseref::reference::scene {
namespace {

constexpr std::size_t most_pieces = 4096, pieces_with_series = 64;

}  // namespace

Flow::Flow(std::vector<Product> system, std::vector<Real> start, std::vector<Magnitude> typical)
    : system_(std::move(system)), typical_(std::move(typical)) {
  for (const Real& y : start) stays_zero_.push_back(is_zero(y));
  const auto vanishes = [&](const Product& p) {
    return is_zero(p.factor) || stays_zero_[p.i] || stays_zero_[p.j];
  };
  for (std::size_t round = 0; round < start.size(); ++round) {
    for (const Product& p : system_) stays_zero_[p.target] = stays_zero_[p.target] && vanishes(p);
  }
  std::erase_if(system_, vanishes);
  add_piece(0, std::move(start));
}

void Flow::add_piece(double from, std::vector<Real> start) {
  if (pieces_.size() == most_pieces) throw TooLong();
  std::vector<Magnitude> bounds, slopes(start.size());
  for (std::size_t i = 0; i < start.size(); ++i) {
    if (start[i].radius() > typical_[i] / 1024) throw Undecided();
    bounds.push_back(std::max(typical_[i], Ball(start[i]).most()));
  }
  for (const Product& p : system_) slopes[p.target] += Ball(p.factor).most() * bounds[p.i] * bounds[p.j];
  Magnitude rate = 0x1p-64L;
  for (std::size_t i = 0; i < start.size(); ++i) rate = std::max(rate, 1.001L * slopes[i] / bounds[i]);
  const double to = from + static_cast<double>(1 / (8 * rate));
  if (!(to > from)) throw TooLong();
  pieces_.push_back({from, to, std::move(start), std::move(bounds), rate, {}});
  if (pieces_.size() > pieces_with_series) pieces_[pieces_.size() - 1 - pieces_with_series].series.clear();
}

std::vector<Real> Flow::within(Piece& piece, const Real& t) const {
  const auto all_terms = static_cast<std::size_t>(current_effort().bits / 3 + 2);
  if (piece.series.empty()) piece.series = taylor_series(system_, piece.start, all_terms);
  const Real elapsed = t - Real(piece.from);
  const Magnitude ratio = piece.rate * Ball(elapsed).most();
  if (ratio > 0.5L) throw Undecided();
  // A wide time has no use for terms far below its own width.
  const Magnitude negligible = piece.rate * elapsed.radius() / 1024;
  std::size_t terms = 1;
  Magnitude rest = 2.01L * ratio;
  for (; terms < all_terms && rest > negligible; ++terms)
    rest = std::max(rest * ratio, std::numeric_limits<Magnitude>::min());
  const Real remainder = between(-rest, rest);
  // As an enclosure, so that a rational is not converted anew for each term.
  const Real x = elapsed + remainder * Real::power_of_two(-64) * Real(piece.to - piece.from);
  std::vector<Real> y(piece.start.size());
  for (std::size_t i = 0; i < y.size(); ++i) {
    if (stays_zero_[i]) continue;
    for (std::size_t k = terms; k-- > 0;) y[i] = y[i] * x + piece.series[i][k];
    y[i] += remainder * Real(2 * static_cast<double>(piece.bounds[i]));
  }
  return y;
}

std::vector<Real> Flow::at(const Real& t) {
  const Magnitude first = low(t), last = high(t);
  while (pieces_.back().to < last) {
    const double to = pieces_.back().to;
    add_piece(to, within(pieces_.back(), Real(to)));
  }
  auto piece =
      std::partition_point(pieces_.begin(), pieces_.end(), [&](const Piece& p) { return p.to < first; });
  // A series holds a little past its piece's end.
  if (piece->rate * (last - piece->to) < 0x1p-10L) return within(*piece, t);
  std::vector<Real> all = within(*piece, between(first, piece->to));
  while (piece->to < last) {
    ++piece;
    const std::vector<Real> more = within(*piece, between(piece->from, std::min<Magnitude>(last, piece->to)));
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = hull(all[i], more[i]);
  }
  return all;
}

}  // namespace impulseref::reference::scene
