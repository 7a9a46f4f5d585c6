#include "cast_scores.hpp"

#include <algorithm>

#include "claims.hpp"
#include "scoring.hpp"

namespace impulseref::judge {
namespace {

class CastScores {
 public:
  CastScores(const Input& in, const Output& got, const Rule& rule, const Target& target)
      : in_(in), got_(got), rule_(rule), target_(target), length_(in, target, rule, "point") {
    if (const auto own = claimed(in, got, "fraction")) own_fraction_ = own->front();
  }

  // After a miss the rest means nothing, and engines leave anything there.
  bool says_miss() const {
    const auto hit = claimed(in_, got_, "hit");
    return hit && is_zero(hit->front());
  }

  bool is_hit() const { return !is_zero(wanted(in_, target_, "hit").front()); }

  // There is then no normal or point to get right.
  bool is_at_start() const {
    return own_fraction_ ? is_zero(*own_fraction_) : is_hit() && is_zero(fraction());
  }

  void rescore_hit(Score& score) const {
    excuse_hit(std::abs(pair_at(1).swept_distance()), length_, rule_, score);
  }

  // The shapes must touch there, and not overlap before. The more grazing the hit, the further that reaches.
  void rescore_fraction(Score& score) const {
    const Magnitude way = length(translation_of(in_));
    if (!own_fraction_ || way == 0) return;
    const reference::ConvexPair pair = pair_at(*own_fraction_);
    const Magnitude outside = way * std::max(-approx(*own_fraction_), approx(*own_fraction_ - 1));
    const Magnitude residual = std::max({pair.distance(), outside, is_at_start() ? 0 : -pair.swept_distance(),
                                         rule_.epsilon() * length_.scale});
    if (!is_hit()) score.off = residual / way;
    if (residual <= length_.rounding || !is_hit())
      grade(score, std::max(score.scale, score.off / residual * length_.scale), rule_);
  }

  void rescore_normal(Score& score) const {
    const auto normal = claimed(in_, got_, "normal");
    if (!normal) return;
    const Score plain = score;
    rescore_convex_normal(pair_at(fraction()), *normal, 0, length_, rule_, score);
    // Either side of a sheet is a normal of the contact, but only one was hit.
    if (closing_along(*normal) < -2 * score.off) score = plain;
  }

  // It must lie on both surfaces.
  void score_point(Score& score) const {
    const auto point = claimed(in_, got_, "point");
    if (!point) return;
    const reference::ConvexPair pair = pair_at(fraction());
    const Magnitude grazing =
        own_fraction_ ? 1 : std::max(closing_along(wanted(in_, target_, "normal")), 0.001L);
    score.off = std::max(std::abs(pair.distance_to_surface(false, *point)),
                         grazing * std::abs(pair.distance_to_surface(true, *point)));
    score.doubt = length_.accuracy;
    grade(score, length_.scale, rule_);
  }

 private:
  Real fraction() const { return own_fraction_ ? *own_fraction_ : wanted(in_, target_, "fraction").front(); }
  reference::ConvexPair pair_at(const Real& fraction) const { return {in_, length_.accuracy, fraction}; }

  // The cosine of the angle between the normal and the way back.
  Magnitude closing_along(const reference::Coordinates& normal) const {
    const Vec3<double> translation = translation_of(in_);
    Magnitude closing = 0;
    for (std::size_t i = 0; i < normal.size(); ++i) closing -= approx(normal[i]) * translation[i];
    return closing == 0 ? 0 : closing / length(translation);
  }

  const Input& in_;
  const Output& got_;
  const Rule& rule_;
  const Target& target_;
  LengthScale length_;
  std::optional<Real> own_fraction_;
};

}  // namespace

Vec3<double> translation_of(const Input& in) {
  const auto* planar = std::get_if<Cast2d<double>>(&in);
  return planar != nullptr ? in_space(planar->translation) : std::get<Cast3d<double>>(in).translation;
}

void score_cast(const Input& in, const Output& got, const Rule& rule, Detail detail, const Target& target,
                Score& score) {
  const CastScores cast(in, got, rule, target);
  const Kind kind = layout_of(in).quantities[score.quantity].kind;
  if (kind == Kind::flag) {
    if (score.off == 1) cast.rescore_hit(score);
  } else if (cast.says_miss() || (kind != Kind::fraction && cast.is_at_start())) {
    score.off = score.doubt = 0;
    grade(score, score.scale, rule);
    if (!claimed(in, got, "hit") && !claimed(in, got, "fraction")) score.verdict = Verdict::undecided;
  } else if (kind == Kind::fraction) {
    if (score.verdict != Verdict::pass || !cast.is_hit()) cast.rescore_fraction(score);
  } else if (kind == Kind::normal) {
    if (is_in_doubt(score, detail)) cast.rescore_normal(score);
  } else {
    cast.score_point(score);
  }
}

void drop_absent_of_cast(const Input& in, Output& result) {
  const Layout& layout = layout_of(in);
  const auto is_all_zero = [&](const Quantity& q) {
    const auto first = result.values.begin() + static_cast<std::ptrdiff_t>(q.offset);
    return std::all_of(first, first + static_cast<std::ptrdiff_t>(q.count), [](double x) { return x == 0; });
  };
  if (is_all_zero(layout["hit"])) result.given[layout.index_of("fraction")] = 0;
  if (is_all_zero(layout["normal"]))
    result.given[layout.index_of("normal")] = result.given[layout.index_of("point")] = 0;
}

}  // namespace impulseref::judge
