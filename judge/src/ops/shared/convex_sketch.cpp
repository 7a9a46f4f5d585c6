#include "convex_sketch.hpp"

#include "scoring.hpp"

namespace impulseref::judge {
namespace {

class Sketch {
 public:
  using Gap = reference::DoublePair::Gap;
  using Scales = reference::PairScales;

  // Enough to count its digits.
  static constexpr reference::DoublePair::Until roughly{.share = 1.0 / 64};

  Sketch(const DoubleClaim& claim, const Rule& rule) : claim_(claim), rule_(rule) {
    judgement_.verdict = Verdict::wrong;
    judgement_.is_sketch = true;
    judgement_.scores.reserve(claim.outputs.size());
  }

  // Whatever is off by more than this is `wrong`.
  double limit(Magnitude scale, Magnitude natural) const {
    const Magnitude rounding = allowed_error * rule_.epsilon() * floored_scale(scale, natural, rule_);
    const Magnitude share = std::max(std::sqrt(rule_.epsilon()), rule_.tolerance);
    return 1.01 * static_cast<double>(std::max(rounding, share * natural));
  }
  double limit(const Scales& length) const { return limit(length.scale, length.natural); }

  // These do nothing if the engine left the quantity out.
  void add(std::size_t q, double off, Magnitude scale, Magnitude natural, bool is_proved) {
    if (!claim_.gives(q)) return;
    Score& score = judgement_.scores.emplace_back(Score{.quantity = q, .off = off, .natural = natural});
    grade(score, scale, rule_);
    if (is_worse(score, judgement_.scores[judgement_.worst])) judgement_.worst = judgement_.scores.size() - 1;
    is_proved_ = is_proved_ || is_proved;
  }

  // `surely` is a lower bound on how far off it is.
  void add_length(std::size_t q, double off, double surely, const Scales& length) {
    add(q, off, length.scale, length.natural, surely > limit(length));
  }

  void add_hit(std::size_t q, const Gap& gap, double margin) {
    const bool is_wrong = claim_.number(q) == 0 ? gap.high < -margin : gap.low > margin;
    add(q, is_wrong ? 1 : 0, 1, 1, is_wrong);
  }

  // `found` is about a right normal. A right one is also a normal at `place`, if there is one: a fraction at
  // which the shapes lie within `blur` of where they should, with this distance between them.
  void add_normal(std::size_t q, const Vec3<double>& found, std::optional<double> place, const Gap& distance,
                  double blur, const Scales& length) {
    constexpr double widest = 0.125, roughness = 0x1p-10;
    if (!claim_.gives(q)) return;
    const Vec3<double> n = claim_.vector(q);
    const double off = largest_component(n - found), angle = 2 * limit(length.of_normal, 1);
    const double slack = 2 * (limit(length) + blur) + angle * static_cast<double>(length.natural);
    std::optional<bool> is_near;
    if (place && angle < widest && off > angle) {
      is_near =
          std::abs(dot(n, n) - 1) > 4 * angle
              ? false
              : claim_.pair.has_normal_near(*place, n, angle, distance.middle(), distance.doubt(), slack);
    }
    add(q, is_near.value_or(off < roughness) ? 0 : off, length.of_normal, 1, is_near == false);
  }

  std::optional<Judgement> if_proved() && {
    return is_proved_ ? std::optional(std::move(judgement_)) : std::nullopt;
  }

 private:
  const DoubleClaim& claim_;
  const Rule& rule_;
  Judgement judgement_;
  bool is_proved_ = false;
};

// Bounds on an absolute value.
double least_size(const Sketch::Gap& gap) { return std::max({gap.low, -gap.high, 0.0}); }
double likely_size(const Sketch::Gap& gap) {
  return std::isfinite(gap.doubt()) ? std::abs(gap.middle()) : least_size(gap);
}

// No later than b first touches a, and about the normal there; which is 0 if they meet at the start.
struct Arrival {
  double fraction = 0;
  Vec3<double> normal;
};

// b advances as far as each direction allows, until it is within a few times `near`. None if it misses.
std::optional<Arrival> arrival_of(const reference::DoublePair& pair, const Vec3<double>& translation,
                                  double near) {
  constexpr int most_steps = 24;
  Arrival at;
  for (int step = 0; step < most_steps; ++step) {
    const Sketch::Gap gap =
        pair.between(at.fraction, at.fraction, {.width = near, .below = 2 * near}, at.normal);
    if (!(gap.low > 2 * near)) break;
    const double closing = -dot(gap.direction, translation);
    if (closing * (1 - at.fraction) < gap.low) return std::nullopt;
    at = {at.fraction + (gap.low - near) / closing, gap.direction};
  }
  return at;
}

}  // namespace

std::optional<Judgement> sketch_contact(const DoubleClaim& claim, const Sketch::Gap& gap, const Rule& rule) {
  using enum of_contact::Part;
  Sketch sketch(claim, rule);
  const Sketch::Scales length = claim.pair.scales_of_contact(gap.middle());
  if (!(gap.doubt() < sketch.limit(length))) return std::nullopt;
  const double off = std::abs(claim.number(distance) - gap.middle());
  sketch.add_length(distance, off, off - gap.doubt(), length);
  sketch.add_normal(normal, gap.direction, 0, gap, 0, length);

  const Vec3<double> n = claim.vector(normal), a = claim.vector(point_a), b = claim.vector(point_b);
  const bool has_equation = claim.gives(normal) && claim.gives(point_a) && claim.gives(point_b);
  const double broken = has_equation ? largest_component(b - a - gap.middle() * n) : 0;
  const double surely_broken = (1 - 0x1p-50) * broken - gap.doubt() * largest_component(n) -
                               0x1p-50 * (largest_component(a) + largest_component(b));
  for (const auto q : {point_a, point_b}) {
    if (!claim.gives(q)) continue;
    const Sketch::Gap away =
        claim.pair.to_surface(q == point_b, 0, claim.vector(q), Sketch::roughly, q == point_b ? -n : n);
    sketch.add_length(q, std::max(likely_size(away), broken), std::max(least_size(away), surely_broken),
                      length);
  }
  sketch.add_hit(hit, gap, sketch.limit(length));
  return std::move(sketch).if_proved();
}

std::optional<Judgement> sketch_cast(const DoubleClaim& claim, const Vec3<double>& translation,
                                     const Rule& rule) {
  using enum of_cast::Part;
  const reference::DoublePair& pair = claim.pair;
  Sketch sketch(claim, rule);
  // The sizes grow with the right fraction, so those at the end of the way bound them.
  const Sketch::Scales most = pair.scales_of_cast(1);
  const double way = length(translation), limit = sketch.limit(most), f = claim.number(fraction);
  const reference::DoublePair::Until beyond{.below = -limit, .above = limit};
  const bool says_miss = claim.gives(hit) && claim.number(hit) == 0;
  const std::optional<Arrival> at = says_miss ? std::nullopt : arrival_of(pair, translation, limit / 64);
  sketch.add_hit(hit, at ? Sketch::Gap{} : pair.between(0, 1, beyond), limit);
  const Sketch::Scales length = pair.scales_of_cast(at ? at->fraction : 0);
  if (says_miss || !claim.gives(fraction)) {
    if (!says_miss && (claim.gives(normal) || claim.gives(point))) return std::nullopt;
    for (const auto q : {fraction, normal, point}) sketch.add(q, 0, 1, 1, false);
    return std::move(sketch).if_proved();
  }

  // A right fraction lies on the way, where the shapes touch and have not overlapped before.
  const double off = at ? std::abs(f - at->fraction) : 1;
  const bool is_wrong =
      way * off > limit &&
      (way * std::max(-f, f - 1) > limit || pair.between(f, f, {.below = 0, .above = limit}).low > limit ||
       (way * f > limit && pair.between(0, f, {.below = -limit, .above = 0}).high < -limit));
  sketch.add(fraction, off, length.scale / way, length.natural / way, is_wrong);
  if (f == 0 || std::abs(f) > 2) {
    for (const auto q : {normal, point}) sketch.add(q, 0, 1, 1, false);
    return std::move(sketch).if_proved();
  }

  const double soon = f + limit / way;
  const bool is_there = at && at->fraction > 0 && way * off <= limit && soon <= 1 && claim.gives(normal) &&
                        pair.between(0, soon, {.below = 0, .above = 0}, at->normal).high < 0;
  const Vec3<double> found = at ? at->normal : Vec3<double>{};
  sketch.add_normal(normal, found, is_there ? std::optional(f) : std::nullopt, {}, 2 * limit, most);
  if (claim.gives(point)) {
    const Sketch::Gap on_a = pair.to_surface(false, f, claim.vector(point), Sketch::roughly, found),
                      on_b = pair.to_surface(true, f, claim.vector(point), Sketch::roughly, -found);
    sketch.add(point, std::max(likely_size(on_a), likely_size(on_b)), length.scale, length.natural,
               std::max(least_size(on_a), least_size(on_b)) > limit);
  }
  return std::move(sketch).if_proved();
}

}  // namespace impulseref::judge
