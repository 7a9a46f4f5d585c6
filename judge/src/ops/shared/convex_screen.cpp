#include "convex_screen.hpp"

#include <algorithm>

#include "cast_scores.hpp"
#include "impulseref/reference/ops/convex.hpp"
#include "impulseref/reference/ops/double_pair.hpp"
#include "scoring.hpp"

namespace impulseref::judge {
namespace {

using reference::DoublePair;
using reference::PairScales;
using Gap = DoublePair::Gap;

// Collects the scores of one result, for as long as they pass.
class Screening {
  using Point = DoublePair::Point;

 public:
  Screening(const Input& in, const Output& got, const Rule& rule)
      : pair(in), outputs_(layout_of(in).quantities), got_(got), rule_{rule.bits} {
    judgement_.verdict = Verdict::pass;
    judgement_.scores.reserve(outputs_.size());
    judgement_.want.assign(got.values.begin(), got.values.end());
  }

  static bool applies(const Input& in, const Output& got, const Rule& rule) {
    const auto is_moderate = [](double x) { return std::abs(x) < 0x1p40; };
    return rule.bits <= 53 && got.exact.empty() && reference::is_convex_pair(in) &&
           std::ranges::all_of(got.values, is_moderate);
  }

  bool gives(std::size_t q) const { return got_.given[q] != 0; }
  double number(std::size_t q) const { return got_.values[outputs_[q].offset]; }
  Point vector(std::size_t q) const {
    Point v;
    for (std::size_t i = 0; gives(q) && i < outputs_[q].count; ++i)
      v[i] = got_.values[outputs_[q].offset + i];
    return v;
  }

  // The most that passes.
  double allowed(Magnitude scale, Magnitude natural) const {
    // The sizes follow from the engine's own distance or fraction, which is nearly the right one.
    constexpr Magnitude margin = 0.999L;
    return static_cast<double>(margin * std::min(allowed_error * rule_.epsilon() * scale, natural / 1000));
  }
  double allowed(const PairScales& length) const { return allowed(length.scale, length.natural); }

  // A search that stops here leaves a score that says how many digits are right.
  DoublePair::Until to_measure(const PairScales& length) const { return {allowed(length) / 256}; }

  // Does nothing if the engine left the quantity out.
  bool add(std::size_t q, double off, double doubt, Magnitude scale, Magnitude natural) {
    if (!gives(q)) return true;
    const Point size = vector(q);
    Score& score = judgement_.scores.emplace_back(
        Score{q, Verdict::pass, off, doubt, std::max({std::abs(size.x), std::abs(size.y), std::abs(size.z)}),
              natural});
    grade(score, scale, rule_);
    if (is_worse(score, judgement_.scores[judgement_.worst])) judgement_.worst = judgement_.scores.size() - 1;
    return off + doubt <= allowed(scale, natural);
  }

  bool add_flag(std::size_t q, bool right) { return add(q, number(q) == (right ? 1 : 0) ? 0 : 1, 0, 1, 1); }

  // `own` is the search's normal, from which a right one is seldom more than rounding away.
  bool add_normal(std::size_t q, double fraction, const Gap& distance, const Point& own,
                  const PairScales& length) {
    if (!gives(q)) return true;
    const Point n = vector(q), miss = n - own;
    const Magnitude most = allowed_error * rule_.epsilon() * length.of_normal;
    const double angle = 0.99 * allowed(length.of_normal, 1), stretch = std::abs(dot(n, n) - 1) / 2;
    const auto slack = static_cast<double>(angle / most * allowed_error * rule_.epsilon() * length.scale);
    if (stretch + 0x1p-52 >= angle ||
        pair.has_normal_near(fraction, n, angle, distance.middle(), distance.doubt(), slack) != true)
      return false;
    const double off = std::max({stretch, std::abs(miss.x), std::abs(miss.y), std::abs(miss.z)});
    return add(q, std::min(off, angle), 0, length.of_normal, 1);
  }

  std::optional<Judgement> passed() && { return std::move(judgement_); }

  void want(std::size_t q, double value) { judgement_.want[outputs_[q].offset] = value; }

  const DoublePair pair;

 private:
  const std::vector<Quantity>& outputs_;
  const Output& got_;
  Rule rule_;  // without a tolerance
  Judgement judgement_;
};

}  // namespace

std::optional<Judgement> screen_contact(const Input& in, const Output& got, const Rule& rule) {
  enum Part : std::uint8_t { distance, normal, point_a, point_b, hit };
  if (!Screening::applies(in, got, rule)) return std::nullopt;
  Screening s(in, got, rule);
  const bool has_points = s.gives(point_a) || s.gives(point_b);
  if (!s.pair.is_in_range() || (has_points && !(s.gives(point_a) && s.gives(point_b) && s.gives(normal))))
    return std::nullopt;
  const Gap gap = s.pair.between(0, 0, s.to_measure(s.pair.scales_of_contact(s.number(distance))));
  if (!std::isfinite(gap.doubt())) return std::nullopt;
  const PairScales length = s.pair.scales_of_contact(gap.middle());
  s.want(distance, gap.middle());
  const auto add_point = [&](Part q, int way) {
    const Vec3<double> miss = s.vector(point_b) - s.vector(point_a) - gap.middle() * s.vector(normal);
    const Gap off =
        s.pair.to_surface(q == point_b, 0, s.vector(q), s.to_measure(length), way * s.vector(normal));
    const double broken = std::max({std::abs(miss.x), std::abs(miss.y), std::abs(miss.z)});
    return s.add(q, std::max(std::abs(off.middle()), broken),
                 std::max(off.doubt(), gap.doubt() + 0x1p-51 * std::abs(gap.middle())), length.scale,
                 length.natural);
  };
  const bool passes = gap.doubt() <= s.allowed(length) &&
                      s.add(distance, std::abs(s.number(distance) - gap.middle()), gap.doubt(), length.scale,
                            length.natural) &&
                      s.add_normal(normal, 0, gap, gap.direction, length) &&
                      (!has_points || (add_point(point_a, 1) && add_point(point_b, -1))) &&
                      (!s.gives(hit) || ((gap.low > 0 || gap.high < 0) && s.add_flag(hit, gap.high < 0)));
  return passes ? std::move(s).passed() : std::nullopt;
}

std::optional<Judgement> screen_cast(const Input& in, const Output& got, const Rule& rule) {
  enum Part : std::uint8_t { hit, fraction, normal, point };
  if (!Screening::applies(in, got, rule)) return std::nullopt;
  Screening s(in, got, rule);
  const Vec3<double> translation = translation_of(in), n = s.vector(normal);
  const double way = length(translation), f = s.gives(fraction) ? s.number(fraction) : 0;
  if (!s.pair.is_in_range() || !(way > 0x1p-40)) return std::nullopt;
  const PairScales length = s.pair.scales_of_cast(f);
  const auto add_fraction = [&](double off, double doubt) {
    return s.add(fraction, off / way, doubt / way, length.scale / way, length.natural / way);
  };
  const DoublePair::Until sign{.below = 0, .above = 0};

  const bool misses = s.gives(hit) && s.number(hit) == 0;
  if (!misses && !s.gives(fraction)) return std::nullopt;
  if (misses || f == 0) {
    const Gap gap = s.pair.between(0, misses ? 1 : 0, sign);
    const bool passes = (misses ? gap.low > 0 : gap.high < 0) && s.add_flag(hit, !misses) &&
                        add_fraction(0, 0) && s.add(normal, 0, 0, length.of_normal, 1) &&
                        s.add(point, 0, 0, length.scale, length.natural);
    return passes ? std::move(s).passed() : std::nullopt;
  }

  // They touch there, were further apart all the way before, and meet for certain soon after.
  const Gap gap = s.pair.between(f, f, s.to_measure(length), n);
  const double closing = -dot(gap.direction, translation) / way - 0x1p-48;
  const double residual = std::max(-gap.low, gap.high), soon = static_cast<double>(length.natural) / 4000;
  if (!(f > 0 && residual <= s.allowed(length) && residual < closing * std::min(soon, f * way) &&
        f + soon / way <= 1) ||
      !(s.pair.between(std::max(0.0, f - soon / way), f + soon / way, sign, n).high < 0))
    return std::nullopt;
  const auto add_point = [&] {
    const Gap on_a = s.pair.to_surface(false, f, s.vector(point), s.to_measure(length), n),
              on_b = s.pair.to_surface(true, f, s.vector(point), s.to_measure(length), -n);
    return s.add(point, std::max(std::abs(on_a.middle()), std::abs(on_b.middle())),
                 std::max(on_a.doubt(), on_b.doubt()), length.scale, length.natural);
  };
  const bool passes = s.add_flag(hit, true) && add_fraction(std::abs(gap.middle()), gap.doubt()) &&
                      (!s.gives(normal) || dot(n, translation) < 0) &&
                      s.add_normal(normal, f, {}, gap.direction, length) && (!s.gives(point) || add_point());
  return passes ? std::move(s).passed() : std::nullopt;
}

}  // namespace impulseref::judge
