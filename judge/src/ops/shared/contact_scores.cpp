#include "contact_scores.hpp"

#include <algorithm>
#include <array>

#include "claims.hpp"
#include "lazy.hpp"
#include "scoring.hpp"

namespace impulseref::judge {
namespace {

using reference::Coordinates;
using reference::Normal;

// p + s q
Coordinates moved(Coordinates p, const Real& s, const Coordinates& q) {
  for (std::size_t i = 0; i < p.size(); ++i) p[i] += s * q[i];
  return p;
}

Magnitude largest(const Coordinates& v) {
  Magnitude most = 0;
  for (const Real& x : v) most = std::max(most, std::abs(approx(x)));
  return most;
}

Magnitude furthest_apart(const Coordinates& p, const Coordinates& q) {
  Magnitude most = 0;
  for (std::size_t i = 0; i < p.size(); ++i) most = std::max(most, std::abs(approx(p[i] - q[i])));
  return most;
}

Real squared_length(const Coordinates& v) {
  Real sum;
  for (const Real& x : v) sum += x * x;
  return sum;
}

// v over its length, to about `bits` bits. Newton's steps keep it rational, and so free of any set precision.
Coordinates normalised(const Coordinates& v, int bits) {
  const Real squared = squared_length(v);
  Real inverse(1 / std::sqrt(approx(squared)));
  for (int good = 48; good < bits; good *= 2) {
    inverse = (inverse * (3 - squared * inverse * inverse) / 2).middle(2 * good + 16);
  }
  return moved(Coordinates(v.size()), inverse, v);
}

class ContactScores {
 public:
  ContactScores(const Input& in, const Output& got, const Rule& rule, const Target& target)
      : in_(in),
        rule_(rule),
        target_(target),
        distance_(wanted(in, target, "distance").front()),
        length_(in, target, rule, "distance"),
        normal_(claimed(in, got, "normal")),
        points_{claimed(in, got, "point_a"), claimed(in, got, "point_b")} {
    if (reference::is_convex_pair(in)) convex_pair_.emplace(in, length_.accuracy);
  }

  void rescore_hit(Score& score) const { excuse_hit(std::abs(approx(distance_)), length_, rule_, score); }

  // Improves a normal's score if it is nearer to another direction that attains the distance.
  void rescore_normal(Score& score) const;

  // Scores point_a or point_b by its residual: off its surface, or off point_b - point_a = distance normal.
  void score_point(Score& score) const;

 private:
  const std::optional<Coordinates>& point(bool of_b) const { return points_[of_b ? 1 : 0]; }
  Magnitude core_gap() const {
    return core_gap_.get([&] { return reference::core_gap(in_, length_.accuracy); });
  }
  bool cores_touch() const { return std::abs(core_gap()) <= length_.rounding; }
  Magnitude off_surface(bool of_b, const Coordinates& point) const;
  Magnitude own_off_surface(bool of_b) const;
  bool is_another_normal(const reference::Coordinates& between) const;
  std::vector<reference::Normal> normals_for_points() const;
  Magnitude equation_residual(bool of_b, const reference::Coordinates& normal) const;
  Magnitude lone_residual(bool of_b, const std::vector<reference::Normal>& normals) const;

  const Input& in_;
  const Rule& rule_;
  const Target& target_;
  Real distance_;  // the right one
  LengthScale length_;
  std::optional<Coordinates> normal_;  // the engine's own, as are the points
  std::array<std::optional<Coordinates>, 2> points_;
  std::optional<reference::ConvexPair> convex_pair_;
  // What both points need.
  mutable Lazy<Magnitude> core_gap_, equation_;
  mutable Lazy<std::vector<Normal>> normals_;
  mutable std::array<Lazy<Magnitude>, 2> off_surface_, lone_;
};

Magnitude ContactScores::off_surface(bool of_b, const Coordinates& point) const {
  return convex_pair_ ? std::abs(convex_pair_->distance_to_surface(of_b, point))
                      : reference::distance_to_surface(in_, of_b, point, length_.accuracy);
}

// Infinite for a point that is not finite.
Magnitude ContactScores::own_off_surface(bool of_b) const {
  const std::optional<Coordinates>& own = point(of_b);
  return off_surface_[of_b ? 1 : 0].get([&] { return own ? off_surface(of_b, *own) : infinity; });
}

void ContactScores::rescore_normal(Score& score) const {
  const std::optional<Coordinates>& normal = normal_;
  if (!normal) return;
  if (convex_pair_) return rescore_convex_normal(*convex_pair_, *normal, distance_, length_, rule_, score);
  const Magnitude turn = score.off;
  const auto with = [&](Magnitude off, Magnitude scale) {
    Score other = score;
    other.off = off;
    other.doubt = 0;
    grade(other, scale, rule_);
    return other;
  };
  const auto consider = [&](const Score& other) {
    if (is_worse(score, other)) score = other;
  };
  for (const Normal& right : reference::attaining_normals(in_, length_.rounding, rule_.bits)) {
    consider(with(furthest_apart(*normal, right.unit), right.scale));
  }
  if (score.verdict == Verdict::pass || (fails(score.verdict) && !cores_touch())) return;

  const Magnitude stretch = std::abs(approx(squared_length(*normal) - 1)) / 2;
  const Magnitude shortfall =
      largest(*normal) == 0 ? infinity : reference::shortfall_along(in_, *normal, length_.accuracy);
  // Where the cores touch, a whole range of directions may attain the distance. There the separation falls
  // in proportion to the angle from that range, so it can stand for a comparison.
  if (cores_touch()) {
    const Magnitude size = length_.natural > 0 ? length_.natural : 1;
    const Score by_length = with(stretch, 1);
    Score by_separation = with(shortfall / size, length_.scale / size);
    // It falls slowly where sides barely overlap. In the plane the range ends at normals that were compared
    // above, so the tolerance has had its say.
    if (normal->size() == 2) grade(by_separation, length_.scale / size, {rule_.bits});
    consider(is_worse(by_length, by_separation) ? by_length : by_separation);
  }

  if (score.verdict != Verdict::undecided) return;
  // However ill-conditioned the normal, it has to be unit. It also has to come near the distance, unless it
  // is turned no further than a rounded nearest point turns a round shape's.
  const Magnitude coarse = std::sqrt(rule_.epsilon());
  const Magnitude gap = core_gap(), radii = gap - approx(distance_);
  const bool barely_turned = radii > length_.rounding && turn * std::max(gap, radii) <= length_.rounding;
  if (stretch > coarse || (shortfall > length_.rounding + coarse * length_.natural && !barely_turned))
    grade(score, 1, rule_);
}

// The engine's own normal if it gave one; else every right normal that the points could go with.
std::vector<Normal> ContactScores::normals_for_points() const {
  if (normal_) return {{*normal_, 0}};
  std::vector<Normal> normals;
  if (convex_pair_) {
    normals.push_back({wanted(in_, target_, "normal"), target_.scale_low[layout_of(in_).index_of("normal")]});
  } else {
    normals = reference::attaining_normals(in_, length_.rounding, rule_.bits);
  }
  const auto& [a, b] = points_;
  if (!a || !b) return normals;
  const Coordinates between = approx(distance_) < 0 ? moved(*a, -1, *b) : moved(*b, -1, *a);
  if (is_another_normal(between)) normals.push_back({normalised(between, rule_.bits + 16), 0});
  return normals;
}

// Two points fix a direction only to their own rounding over the length between them.
bool ContactScores::is_another_normal(const Coordinates& between) const {
  const Magnitude span = largest(between);
  if (span == 0) return false;
  if (convex_pair_) {
    const Magnitude slack = std::max(length_.rounding, rule_.tolerance * length_.natural);
    return convex_pair_->has_normal_near(between, std::min<Magnitude>(2 * slack / span, 1), distance_, slack);
  }
  return cores_touch() && reference::shortfall_along(in_, between, length_.accuracy) <=
                              length_.rounding * std::max(1.0L, length_.scale / span);
}

// With one point alone, the equation says where the other is, and that must lie on the other surface.
Magnitude ContactScores::equation_residual(bool of_b, const Coordinates& normal) const {
  const auto other = [&] { return moved(point(of_b).value(), of_b ? -distance_ : distance_, normal); };
  const std::optional<Coordinates>& claimed = point(!of_b);
  if (!claimed) return off_surface(!of_b, other());
  const auto broken = [&] { return furthest_apart(other(), *claimed); };
  return normal_ ? equation_.get(broken) : broken();
}

// How far a point is from being right, whatever the other point is.
Magnitude ContactScores::lone_residual(bool of_b, const std::vector<Normal>& normals) const {
  return lone_[of_b ? 1 : 0].get([&] {
    Magnitude least = infinity;
    for (const Normal& normal : normals) {
      const Coordinates other = moved(point(of_b).value(), of_b ? -distance_ : distance_, normal.unit);
      least = std::min(least, off_surface(!of_b, other));
    }
    return std::max(least, own_off_surface(of_b));
  });
}

void ContactScores::score_point(Score& score) const {
  const bool of_b = layout_of(in_).quantities[score.quantity].name == "point_b";
  const std::optional<Coordinates>& own = point(of_b);
  score.doubt = length_.accuracy;
  score.off = own_off_surface(of_b);
  grade(score, length_.scale, rule_);
  if (!own) return;
  // One point, no normal, and a range of right ones: lying on the surface is all that can be asked.
  const bool alone = !normal_ && !point(!of_b);
  if (alone && !convex_pair_ && cores_touch()) return;

  std::optional<Score> best;
  const std::vector<Normal>& normals = normals_.get([&] { return normals_for_points(); });
  for (const Normal& normal : normals) {
    Score with = score;
    with.off = equation_residual(of_b, normal.unit);
    grade(with, length_.scale + std::abs(approx(distance_)) * normal.scale, rule_);
    if (!best || is_worse(*best, with)) best = with;
  }
  if (!best) {
    // Equal centres, and points that coincide.
    best = score;
    best->off = std::abs(approx(distance_));
    grade(*best, length_.scale, rule_);
  } else if (fails(best->verdict) && alone && convex_pair_ && approx(distance_) < 0) {
    // It may go with another normal that ties, and then lies as deep in the other shape.
    const Magnitude depth = convex_pair_->distance_to_surface(!of_b, *own);
    best->off = std::min(best->off, std::abs(depth - approx(distance_)));
    grade(*best, best->scale, rule_);
  } else if (fails(best->verdict) && point(!of_b)) {
    // Both points break the equation. One that is much the nearer to right leaves the blame to the other.
    const Magnitude lone = lone_residual(of_b, normals);
    if (lone < best->off && 2 * lone < lone_residual(!of_b, normals)) {
      best->off = lone;
      grade(*best, best->scale, rule_);
    }
  }
  if (is_worse(*best, score)) score = *best;
}

// Passes a point, if the cheap tier's numbers show that it lies on its surface and obeys the equation with
// the engine's own normal. Near the right point, the distance from that stands for its residual.
bool passes_plainly(const Input& in, const Output& got, const Rule& rule, const Target& target,
                    Score& score) {
  const std::vector<Quantity>& outputs = layout_of(in).quantities;
  enum Part : std::uint8_t { distance, normal, point_a, point_b };
  if (!got.exact.empty() || got.given[normal] == 0 || got.given[point_a] == 0 || got.given[point_b] == 0)
    return false;
  const auto given = [&](std::size_t q) {
    return std::span(got.values).subspan(outputs[q].offset, outputs[q].count);
  };
  Magnitude residual = 0;
  for (std::size_t i = 0; i < given(normal).size(); ++i) {
    const reference::Ball miss = reference::Ball(given(point_b)[i]) - reference::Ball(given(point_a)[i]) -
                                 target.values[distance] * reference::Ball(given(normal)[i]);
    if (!std::isfinite(miss.most())) return false;
    residual = std::max(residual, miss.most());
  }
  const Magnitude scale = floored_scale(target.scale_low[distance], score.natural, rule);
  const auto passes = [&](Magnitude off) {
    return verdict_for(off, scale, score.natural, {rule.bits}) == Verdict::pass;
  };
  if (!passes(residual)) return false;
  // The right point lies on the surface, and is nearer than twice the largest difference of a component.
  Magnitude off = score.off;
  if (!passes(2 * (off + score.doubt))) {
    const Magnitude accuracy = rule.epsilon() * scale / 64;
    off = reference::distance_to_surface_from(in, score.quantity == point_b, given(score.quantity), accuracy);
    if (!passes(off + off / 1024 + accuracy)) return false;
  }
  score.off = std::max(off, residual);
  score.doubt = 0;
  grade(score, scale, rule);
  return true;
}

class ContactResiduals final : public Residuals {
 public:
  ContactResiduals(const Input& in, const Output& got, const Rule& rule, Detail detail, const Target& target)
      : in_(in), got_(got), rule_(rule), detail_(detail), target_(target) {}

  bool rescore(Score& score) override {
    const Layout& layout = layout_of(in_);
    const Kind kind = layout.quantities[score.quantity].kind;
    const bool is_wrong_hit = kind == Kind::flag && score.off == 1;
    if (kind != Kind::point && !is_wrong_hit && !(kind == Kind::normal && is_in_doubt(score, detail_)))
      return true;
    if (kind == Kind::point && detail_ == Detail::verdict && passes_plainly(in_, got_, rule_, target_, score))
      return true;
    // What counts as attaining the distance depends on its whole scale, and residuals on its last digits.
    const std::size_t q = layout.index_of("distance"), at = layout.quantities[q].offset;
    const Magnitude scale = floored_scale(target_.scale_low[q], target_.natural[q], rule_);
    if (!(target_.scale_high[q] <= 1.001L * scale && target_.scale_high[score.quantity] < infinity))
      return false;
    if (target_.exact.empty() && !(target_.values[at].rad <= rule_.epsilon() * scale / 64)) return false;
    if (!scores_) scores_ = std::make_unique<ContactScores>(in_, got_, rule_, target_);
    kind == Kind::point ? scores_->score_point(score)
    : is_wrong_hit      ? scores_->rescore_hit(score)
                        : scores_->rescore_normal(score);
    return true;
  }

 private:
  const Input& in_;
  const Output& got_;
  const Rule& rule_;
  Detail detail_;
  const Target& target_;
  std::unique_ptr<const ContactScores> scores_;
};

}  // namespace

std::unique_ptr<Residuals> contact_residuals(const Input& in, const Output& got, const Rule& rule,
                                             Detail detail, const Target& target) {
  return std::make_unique<ContactResiduals>(in, got, rule, detail, target);
}

}  // namespace impulseref::judge
