#include "cast_scores.hpp"

#include <algorithm>

#include "claims.hpp"
#include "scoring.hpp"

namespace impulseref::judge {
namespace {

class CastScores final : public Residuals {
 public:
  CastScores(const Input& in, const Output& got, const Rule& rule, Detail detail, const Target& target)
      : in_(in),
        got_(got),
        rule_(rule),
        detail_(detail),
        target_(target),
        length_(in, target, rule, "point") {
    if (const auto own = claimed(in, got, "fraction")) own_fraction_ = own->front();
  }

  bool rescore(Score& score) override {
    const Kind kind = layout_of(in_).quantities[score.quantity].kind;
    if (kind == Kind::flag) {
      if (score.off == 1) rescore_hit(score);
    } else if (says_miss() || (kind != Kind::fraction && is_at_start())) {
      score.off = score.doubt = 0;
      grade(score, score.scale, rule_);
      if (!claimed(in_, got_, "hit") && !own_fraction_) score.verdict = Verdict::undecided;
    } else if (kind == Kind::fraction) {
      if (score.verdict != Verdict::pass || !is_hit()) rescore_fraction(score);
    } else if (kind == Kind::normal) {
      if (is_in_doubt(score, detail_)) rescore_normal(score);
    } else {
      score_point(score);
    }
    return true;
  }

 private:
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
    excuse_hit(std::abs(reference::ConvexPair(in_, length_.accuracy, 1).swept_distance()), length_, rule_,
               score);
  }

  // The shapes must touch there, and not overlap before. The more grazing the hit, the further that reaches.
  void rescore_fraction(Score& score) const {
    const Magnitude way = length(translation_of(in_));
    if (!own_fraction_ || way == 0) return;
    const reference::ConvexPair& pair = moved_pair();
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
    rescore_convex_normal(moved_pair(), *normal, 0, length_, rule_, score);
    // Either side of a sheet is a normal of the contact, but only one was hit.
    if (closing_along(*normal) < -2 * score.off) score = plain;
  }

  // It must lie on both surfaces.
  void score_point(Score& score) const {
    const auto point = claimed(in_, got_, "point");
    if (!point) return;
    const reference::ConvexPair& pair = moved_pair();
    const Magnitude grazing =
        own_fraction_ ? 1 : std::max(closing_along(wanted(in_, target_, "normal")), 0.001L);
    score.off = std::max(std::abs(pair.distance_to_surface(false, *point)),
                         grazing * std::abs(pair.distance_to_surface(true, *point)));
    score.doubt = length_.accuracy;
    grade(score, length_.scale, rule_);
  }

  Real fraction() const { return own_fraction_ ? *own_fraction_ : wanted(in_, target_, "fraction").front(); }
  const reference::ConvexPair& moved_pair() const {
    if (!moved_pair_) moved_pair_.emplace(in_, length_.accuracy, fraction());
    return *moved_pair_;
  }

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
  Detail detail_;
  const Target& target_;
  LengthScale length_;
  std::optional<Real> own_fraction_;
  mutable std::optional<reference::ConvexPair> moved_pair_;
};

}  // namespace

Vec3<double> translation_of(const Input& in) {
  const auto* planar = std::get_if<Cast2d<double>>(&in);
  return planar != nullptr ? in_space(planar->translation) : std::get<Cast3d<double>>(in).translation;
}

std::unique_ptr<Residuals> cast_residuals(const Input& in, const Output& got, const Rule& rule, Detail detail,
                                          const Target& target) {
  return std::make_unique<CastScores>(in, got, rule, detail, target);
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
