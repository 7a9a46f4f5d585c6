#include "convex_sketch.hpp"

#include "scoring.hpp"

namespace impulseref::judge {
namespace {

// How far an output is off.
struct Off {
  double likely = 0, doubt = 0;
  double least = 0;  // for certain

  static Off size_of(const reference::DoublePair::Gap& gap) {
    const double least = std::max({gap.low, -gap.high, 0.0});
    return {std::isfinite(gap.doubt()) ? std::abs(gap.middle()) : least, gap.doubt(), least};
  }

  friend Off larger(const Off& a, const Off& b) {
    return {std::max(a.likely, b.likely), std::max(a.doubt, b.doubt), std::max(a.least, b.least)};
  }
};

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
  void add(std::size_t q, const Off& off, Magnitude scale, Magnitude natural, bool is_proved) {
    if (!claim_.gives(q)) return;
    Score& score = judgement_.scores.emplace_back(
        Score{.quantity = q, .off = off.likely, .doubt = off.doubt, .natural = natural});
    grade(score, scale, rule_);
    if (is_worse(score, judgement_.scores[judgement_.worst])) judgement_.worst = judgement_.scores.size() - 1;
    is_proved_ = is_proved_ || is_proved;
  }

  // Outputs that mean nothing here.
  void pass_over(std::initializer_list<std::size_t> quantities) {
    for (const std::size_t q : quantities) add(q, {}, 1, 1, false);
  }

  void add_length(std::size_t q, const Off& off, const Scales& length) {
    add(q, off, length.scale, length.natural, off.least > limit(length));
  }

  void add_hit(std::size_t q, const Gap& gap, double margin) {
    const bool says_hit = claim_.number(q) != 0, is_wrong = says_hit ? gap.low > margin : gap.high < -margin;
    const bool is_right = says_hit ? gap.high <= 0 : gap.low > 0;
    add(q, {is_wrong ? 1.0 : 0.0, is_wrong || is_right ? 0.0 : 1.0}, 1, 1, is_wrong);
  }

  // `found` is about a right normal, from a search whose bounds closed to `width`. A right one is also a
  // normal at `place`, if there is one: a fraction at which the shapes lie within `blur` of where they
  // should, with this distance between them.
  void add_normal(std::size_t q, const Vec3<double>& found, double width, std::optional<double> place,
                  const Gap& distance, double blur, const Scales& length) {
    constexpr double widest = 0.125;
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
    // A separation is stationary at the right normal, which therefore has half the digits.
    const double doubt = 4 * std::sqrt(width * static_cast<double>(length.of_normal / length.scale));
    const Off measured =
        is_near.value_or(off < doubt) ? Off{0, is_near ? angle : 2 * doubt} : Off{off, doubt};
    add(q, measured, length.of_normal, 1, is_near == false);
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

// No later than b first touches a, and about the normal there; which is 0 if they meet at the start.
struct Arrival {
  double fraction = 0, doubt = 0;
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
    at = {at.fraction + (gap.low - near) / closing, 4 * near / closing, gap.direction};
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
  sketch.add_length(distance, {off, gap.doubt(), off - gap.doubt()}, length);
  sketch.add_normal(normal, gap.direction, gap.doubt(), 0, gap, 0, length);

  const Vec3<double> n = claim.vector(normal), a = claim.vector(point_a), b = claim.vector(point_b);
  const bool has_equation = claim.gives(normal) && claim.gives(point_a) && claim.gives(point_b);
  const double miss = largest_component(b - a - gap.middle() * n);
  const double doubt =
      gap.doubt() * largest_component(n) + 0x1p-50 * (miss + largest_component(a) + largest_component(b));
  // Without all three, what else a point must obey is not measured.
  const Off broken = has_equation ? Off{miss, doubt, miss - doubt} : Off{0, HUGE_VAL};
  for (const auto q : {point_a, point_b}) {
    if (!claim.gives(q)) continue;
    const Sketch::Gap away =
        claim.pair.to_surface(q == point_b, 0, claim.vector(q), Sketch::roughly, q == point_b ? -n : n);
    sketch.add_length(q, larger(Off::size_of(away), broken), length);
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
  const double near = std::min(limit / 64, 0x1p-47 * static_cast<double>(most.scale));
  const bool says_miss = claim.gives(hit) && claim.number(hit) == 0;
  const std::optional<Arrival> at = says_miss ? std::nullopt : arrival_of(pair, translation, near);
  sketch.add_hit(hit, at ? Sketch::Gap{} : pair.between(0, 1, {.below = -limit, .above = limit}), limit);
  if (says_miss || !claim.gives(fraction)) {
    if (!says_miss && (claim.gives(normal) || claim.gives(point))) return std::nullopt;
    sketch.pass_over({fraction, normal, point});
    return std::move(sketch).if_proved();
  }

  // A right fraction lies on the way, where the shapes touch and have not overlapped before.
  const Sketch::Scales length = pair.scales_of_cast(at ? at->fraction : 0);
  const Off off = at ? Off{std::abs(f - at->fraction), at->doubt} : Off{1, 1};
  const auto is_apart = [&] { return pair.between(f, f, {.below = 0, .above = limit}).low > limit; };
  const auto is_late = [&] {
    return way * f > limit && pair.between(0, f, {.below = -limit, .above = 0}).high < -limit;
  };
  const bool is_wrong =
      way * off.likely > limit && (way * std::max(-f, f - 1) > limit || is_apart() || is_late());
  sketch.add(fraction, off, length.scale / way, length.natural / way, is_wrong);
  if (f == 0 || std::abs(f) > 2) {
    sketch.pass_over({normal, point});
    return std::move(sketch).if_proved();
  }

  const double soon = f + limit / way;
  const bool is_there = at && at->fraction > 0 && way * off.likely <= limit && soon <= 1 &&
                        claim.gives(normal) &&
                        pair.between(0, soon, {.below = 0, .above = 0}, at->normal).high < 0;
  const Vec3<double> found = at ? at->normal : Vec3<double>{};
  sketch.add_normal(normal, found, at ? way * at->doubt : 0, is_there ? std::optional(f) : std::nullopt, {},
                    2 * limit, most);
  if (claim.gives(point)) {
    const Off away =
        larger(Off::size_of(pair.to_surface(false, f, claim.vector(point), Sketch::roughly, found)),
               Off::size_of(pair.to_surface(true, f, claim.vector(point), Sketch::roughly, -found)));
    sketch.add(point, away, length.scale, length.natural, away.least > limit);
  }
  return std::move(sketch).if_proved();
}

}  // namespace impulseref::judge
