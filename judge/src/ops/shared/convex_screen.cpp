#include "convex_screen.hpp"

#include <algorithm>

#include "cast_scores.hpp"
#include "convex_sketch.hpp"
#include "scoring.hpp"

namespace impulseref::judge {
namespace {

using reference::DoublePair;
using reference::PairScales;
using Gap = DoublePair::Gap;

// Collects the scores of one result, for as long as they pass.
class Screening : public DoubleClaim {
  using Point = DoublePair::Point;

 public:
  Screening(const Input& in, const Output& result, const Rule& rule)
      : DoubleClaim(in, result), rule_{rule.bits} {
    judgement_.verdict = Verdict::pass;
    judgement_.scores.reserve(outputs.size());
    judgement_.want.assign(got.values.begin(), got.values.end());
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
  // The same for what should be 0, which need not be measured once it cannot pass.
  DoublePair::Until to_vanish(const PairScales& length) const {
    const double most = allowed(length);
    return {.width = most / 256, .below = -most, .above = most};
  }

  // Does nothing if the engine left the quantity out.
  bool add(std::size_t q, double off, double doubt, Magnitude scale, Magnitude natural) {
    if (!gives(q)) return true;
    Score& score = judgement_.scores.emplace_back(
        Score{q, Verdict::pass, off, doubt, largest_component(vector(q)), natural});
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
    const double off = std::max(stretch, largest_component(miss));
    return add(q, std::min(off, angle), 0, length.of_normal, 1);
  }

  Judgement passed() && { return std::move(judgement_); }

  void want(std::size_t q, double value) { judgement_.want[outputs[q].offset] = value; }

 private:
  Rule rule_;  // without a tolerance
  Judgement judgement_;
};

bool contact_passes(Screening& s, const Gap& gap) {
  using enum of_contact::Part;
  const bool has_points = s.gives(point_a) || s.gives(point_b);
  if (has_points && !(s.gives(point_a) && s.gives(point_b) && s.gives(normal))) return false;
  const PairScales length = s.pair.scales_of_contact(gap.middle());
  s.want(distance, gap.middle());
  const auto add_point = [&](of_contact::Part q, int way) {
    const Vec3<double> miss = s.vector(point_b) - s.vector(point_a) - gap.middle() * s.vector(normal);
    const Gap off =
        s.pair.to_surface(q == point_b, 0, s.vector(q), s.to_vanish(length), way * s.vector(normal));
    const double broken = largest_component(miss);
    return s.add(q, std::max(std::abs(off.middle()), broken),
                 std::max(off.doubt(), gap.doubt() + 0x1p-51 * std::abs(gap.middle())), length.scale,
                 length.natural);
  };
  return gap.doubt() <= s.allowed(length) &&
         s.add(distance, std::abs(s.number(distance) - gap.middle()), gap.doubt(), length.scale,
               length.natural) &&
         s.add_normal(normal, 0, gap, gap.direction, length) &&
         (!has_points || (add_point(point_a, 1) && add_point(point_b, -1))) &&
         (!s.gives(hit) || ((gap.low > 0 || gap.high < 0) && s.add_flag(hit, gap.high < 0)));
}

bool cast_passes(Screening& s, const Vec3<double>& translation) {
  using enum of_cast::Part;
  const Vec3<double> n = s.vector(normal);
  const double way = length(translation), f = s.gives(fraction) ? s.number(fraction) : 0;
  const PairScales length = s.pair.scales_of_cast(f);
  const auto add_fraction = [&](double off, double doubt) {
    return s.add(fraction, off / way, doubt / way, length.scale / way, length.natural / way);
  };
  const DoublePair::Until sign{.below = 0, .above = 0};

  const bool misses = s.gives(hit) && s.number(hit) == 0;
  if (!misses && !s.gives(fraction)) return false;
  if (misses || f == 0) {
    const Gap gap = s.pair.between(0, misses ? 1 : 0, sign);
    return (misses ? gap.low > 0 : gap.high < 0) && s.add_flag(hit, !misses) && add_fraction(0, 0) &&
           s.add(normal, 0, 0, length.of_normal, 1) && s.add(point, 0, 0, length.scale, length.natural);
  }

  // They touch there, were further apart all the way before, and meet for certain soon after.
  const Gap gap = s.pair.between(f, f, s.to_vanish(length), n);
  const double closing = -dot(gap.direction, translation) / way - 0x1p-48;
  const double residual = std::max(-gap.low, gap.high), soon = static_cast<double>(length.natural) / 4000;
  if (!(f > 0 && residual <= s.allowed(length) && residual < closing * std::min(soon, f * way) &&
        f + soon / way <= 1) ||
      !(s.pair.between(std::max(0.0, f - soon / way), f + soon / way, sign, n).high < 0))
    return false;
  const auto add_point = [&] {
    const Gap on_a = s.pair.to_surface(false, f, s.vector(point), s.to_vanish(length), n),
              on_b = s.pair.to_surface(true, f, s.vector(point), s.to_vanish(length), -n);
    return s.add(point, std::max(std::abs(on_a.middle()), std::abs(on_b.middle())),
                 std::max(on_a.doubt(), on_b.doubt()), length.scale, length.natural);
  };
  return s.add_flag(hit, true) && add_fraction(std::abs(gap.middle()), gap.doubt()) &&
         (!s.gives(normal) || dot(n, translation) < 0) &&
         s.add_normal(normal, f, {}, gap.direction, length) && (!s.gives(point) || add_point());
}

}  // namespace

std::optional<Judgement> screen_contact(const Input& in, const Output& got, const Rule& rule) {
  if (!DoubleClaim::applies(in, got, rule)) return std::nullopt;
  Screening s(in, got, rule);
  if (!s.pair.is_in_range()) return std::nullopt;
  const Gap gap =
      s.pair.between(0, 0, s.to_measure(s.pair.scales_of_contact(s.number(of_contact::distance))));
  if (!std::isfinite(gap.doubt())) return std::nullopt;
  return contact_passes(s, gap) ? std::move(s).passed() : sketch_contact(s, gap, rule);
}

std::optional<Judgement> screen_cast(const Input& in, const Output& got, const Rule& rule) {
  if (!DoubleClaim::applies(in, got, rule)) return std::nullopt;
  Screening s(in, got, rule);
  const Vec3<double> translation = translation_of(in);
  if (!s.pair.is_in_range() || !(length(translation) > 0x1p-40)) return std::nullopt;
  return cast_passes(s, translation) ? std::move(s).passed() : sketch_cast(s, translation, rule);
}

}  // namespace impulseref::judge
