#include "search.hpp"

#include <algorithm>
#include <limits>

#include "nearest.hpp"
#include "shell.hpp"

namespace impulseref::reference::doubles {
namespace {

constexpr double unbounded = std::numeric_limits<double>::infinity();

// None for a vector that is too short to have a direction.
std::optional<Point> direction_of(const Point& v) {
  const double squared = dot(v, v);
  if (!(squared > 0x1p-900 && squared < 0x1p900)) return std::nullopt;
  return (1 / std::sqrt(squared)) * v;
}

}  // namespace

// A point of the difference is off by 3 ulp of these lengths, and a blend of such points by 5 more. A height
// is off by 6, and by 2 more in the sum. A direction's length and the radii are counted in bounds().
Search::Search(const Placed& a, const Placed& b, const Point& shift, const Point& sweep)
    : a_(a),
      b_(b),
      shift_(shift),
      sweep_(sweep),
      noise_(8 * ulp * (a.reach + b.reach + length(shift) + length(sweep))),
      low_(-unbounded),
      high_(unbounded) {}

Point Search::probe(const Point& n) {
  const Placed::Top on_a = a_.furthest(n), on_b = b_.furthest(-n);
  const Point moved = dot(sweep_, n) < 0 ? shift_ + sweep_ : shift_;
  if (const double along = dot(moved, n) - on_a.height - on_b.height; along > low_) {
    low_ = along;
    best_ = n;
  }
  return on_b.point + moved - on_a.point;
}

DoublePair::Gap Search::bounds() const {
  const double radii = a_.radius + b_.radius;
  const auto margin = [&](double x) { return noise_ + 4 * ulp * (std::abs(x) + radii); };
  return {low_ - radii - margin(low_), high_ - radii + margin(high_), best_};
}

bool Search::is_done() const {
  const DoublePair::Gap gap = bounds();
  return high_ - low_ <= std::max(until_.width, noise_ / 2) || gap.high < until_.below ||
         gap.low > until_.above || gap.doubt() < until_.share * std::max(gap.low, -gap.high);
}

DoublePair::Gap Search::gap(const DoublePair::Until& until, const Point& hint) {
  constexpr int most_steps = 200, most_stalls = 3;
  until_ = until;
  if (a_.is_plane() || b_.is_plane()) {
    probe(a_.is_plane() ? a_.plane : -b_.plane);
    high_ = low_;
    return bounds();
  }
  Nearest nearest({probe(direction_of(hint).value_or(direction_of(shift_).value_or(Point{1, 0, 0})))});
  for (int step = 0, stalls = 0; step < most_steps && stalls < most_stalls; ++step) {
    const double before = high_ - low_;
    high_ = std::min(high_, length(nearest.point()));
    if (is_done()) return bounds();
    const std::optional<Point> n = direction_of(nearest.direction());
    if (!n || nearest.holds_origin() || high_ <= noise_ / 4) break;
    const Point next = probe(*n);
    if (is_done()) return bounds();
    stalls = high_ - low_ < before ? 0 : stalls + 1;
    nearest.add({next});
  }
  if (low_ < 0) search_inside(nearest.point());
  return bounds();
}

void Search::search_inside(const Point& known) {
  constexpr int most_steps = 400;
  // A wide triangle to start from. Where the difference is flat, that is the direction which is tried last.
  const auto furthest_from = [&](const Point& p, const Point& n) {
    const Point up = probe(-n), down = probe(n);
    return dot(up - p, n) > dot(p - down, n) ? up : down;
  };
  const Point first = probe(best_), second = probe(-best_);
  const std::optional<Point> side = direction_of(second - first);
  if (!side) return;
  const Point across = unit(cross(*side, std::abs(side->x) < 0.5 ? Point{1, 0, 0} : Point{0, 1, 0}));
  const Point aside = known - first - dot(known - first, *side) * *side;
  Shell shell({first, second, furthest_from(first, length(aside) > 64 * noise_ ? unit(aside) : across)});
  for (int step = 0; step < most_steps && !is_done(); ++step) {
    const std::size_t lowest = shell.lowest();
    const Point outward = shell[lowest].normal;
    const double height = shell[lowest].height, outside = high_;
    if (outward == Point{}) return;
    const Point apex = probe(-outward);
    const bool stalls = dot(apex, outward) - height <= noise_ / 2 || step + 1 == most_steps;
    if (height > noise_) {
      high_ = -height;
      if ((is_done() || stalls) && shell.winds_around_origin()) return;
      high_ = outside;
    }
    if (stalls || !shell.expand(lowest, apex, noise_ / 16)) return;
  }
}

// A yes must hold with less slack than is given, and a no with far more. Facets are left to the whole
// numbers.
std::optional<bool> Search::has_normal_near(const Point& direction, double angle, double distance,
                                            double doubt, double slack) {
  const std::optional<bool> stationary = is_stationary_near(direction, angle, distance, doubt, slack);
  if (stationary != false || a_.is_plane() || b_.is_plane()) return stationary;
  probe(unit(direction));
  const bool falls_short = distance - doubt - (low_ - a_.radius - b_.radius) > 4 * slack;
  const bool refuted =
      falls_short && is_stationary_near(direction, 4 * angle, distance, doubt, 4 * slack) == false;
  return refuted ? std::optional(false) : std::nullopt;
}

std::optional<bool> Search::is_stationary_near(const Point& direction, double angle, double distance,
                                               double doubt, double slack) const {
  constexpr int most_steps = 32;
  const std::optional<Point> normal = direction_of(direction);
  const double tilt = angle - 8 * ulp, allowed = slack - noise_;
  if (!normal || !(tilt > 0)) return std::nullopt;
  const Point& n = *normal;
  if (a_.is_plane() || b_.is_plane()) {
    const Point only = a_.is_plane() ? a_.plane : -b_.plane;
    const double turn = dot(n, only) > 0 ? length(cross(n, only)) : unbounded;
    return turn <= tilt ? std::optional(true) : turn > 2 * angle ? std::optional(false) : std::nullopt;
  }
  if (!(allowed > 0)) return std::nullopt;
  const auto slope_toward = [&](const Point& rising) {
    const Point tilted = n + tilt * rising;
    const Point offset =
        b_.furthest_nearly(-tilted, allowed, -rising) + shift_ - a_.furthest_nearly(tilted, allowed, rising);
    const double height = dot(offset, n);
    return Nearest::Corner{offset - height * n, height};
  };
  const bool can_refute = angle > 0x1p-30 && noise_ < slack / 1024;
  Nearest slopes(slope_toward({}));
  for (int step = 0; step < most_steps && !slopes.holds_origin(); ++step) {
    const double steepness = length(slopes.point());
    if (steepness <= allowed) {
      const double off = std::abs(slopes.height() - a_.radius - b_.radius - distance);
      if (off + doubt + noise_ + 4 * ulp * (a_.radius + b_.radius) <= 2 * slack) return true;
      return can_refute && off > 4 * slack + doubt ? std::optional(false) : std::nullopt;
    }
    const std::optional<Point> rising = direction_of(slopes.direction() - dot(slopes.direction(), n) * n);
    if (!rising) break;
    const Nearest::Corner next = slope_toward(*rising);
    if (dot(next.at, *rising) >= steepness - noise_)
      return can_refute && steepness > 2 * slack ? std::optional(false) : std::nullopt;
    slopes.add(next);
  }
  return std::nullopt;
}

}  // namespace impulseref::reference::doubles
