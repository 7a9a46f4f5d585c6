// How near an engine's result is to what a mistake gives.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "mistakes/catalogue.hpp"

namespace impulseref::judge {

// A mistake explains a failure only if it accounts for all but this share of what is off.
inline constexpr double unexplained_share = 0.125;

// A result, ready to be compared with many wrong answers.
class Symptoms {
 public:
  Symptoms(const Input& in, const Output& got, const Judgement& judgement, const Rule& rule)
      : got_(got.values.data()), want_(judgement.want.data()) {
    suspects_of(op_of(in)).right(in, plain_);
    // The mistakes run in double, so they can match no more closely than that.
    const auto rounding = static_cast<double>(allowed_error * std::max(rule.epsilon(), 0x1p-53L));
    const Layout& layout = layout_of(in);
    for (const Quantity& q : layout.quantities) {
      if (q.kind == Kind::normal) normal_ = want_ + q.offset;
    }
    probes_.reserve(judgement.scores.size());
    for (const Score& score : judgement.scores) {
      const Quantity& q = layout.quantities[score.quantity];
      const auto scale = static_cast<double>(score.scale), natural = static_cast<double>(score.natural);
      Probe probe{q.offset, q.count, q.kind, fails(score.verdict), q.derived};
      probe.off = apart(probe, got_, want_);
      probe.size = std::max(natural, static_cast<double>(score.size));
      probe.natural = natural > 0 ? natural : probe.size;
      probe.rounding = rounding * (scale + natural);
      probe.allowance = probe.tolerance = static_cast<double>(rule.tolerance) * natural;
      if (!probe.fails) probe.allowance += probe.off;
      probe.visible = rounding * scale / 2;
      probes_.push_back(probe);
      finite_ = finite_ && std::isfinite(probe.off);
    }
    // The worst comes first, since it rules out nearly every mistake.
    std::swap(probes_.front(), probes_[judgement.worst]);
  }

  bool finite() const { return finite_; }

  void overlook(const std::vector<Kind>& kinds) {
    std::erase_if(probes_, [&](const Probe& p) {
      return std::find(kinds.begin(), kinds.end(), p.kind) != kinds.end();
    });
  }

  bool fit(const double* wrong) const {
    bool explained = false;
    for (const Probe& p : probes_) {
      const double miss = apart(p, got_, wrong);
      const double largest = largest_in(p, wrong);
      // An answer that is many times too large has that much more rounding. A point's size means nothing.
      const bool grown = largest > p.size && p.kind != Kind::point;
      const double rounding = grown && p.size > 0 ? p.rounding * (largest / p.size) : p.rounding;
      if (!(miss <= rounding + p.allowance) || !std::isfinite(largest)) return false;
      // Where a mistake plays no part it gives the library's answer, and is not to blame for its rounding.
      explained =
          explained || (p.fails && miss <= unexplained_share * p.off && apart(p, wrong, want_) > p.visible &&
                        apart(p, wrong, plain_.data()) > p.visible);
    }
    return explained;
  }

  // How far the engine is from the right answer, and from a wrong one, in natural sizes.
  double error() const { return distance(got_, want_); }
  double miss(const double* wrong) const { return distance(got_, wrong); }

  // How far a wrong answer is from the right one; 0 if that would not fail the case beyond doubt.
  double effect(const double* wrong) const {
    const bool shows = std::any_of(probes_.begin(), probes_.end(), [&](const Probe& p) {
      const double least = 8 * (p.rounding + p.tolerance);
      return apart(p, wrong, want_) > least && apart(p, wrong, plain_.data()) > least;
    });
    return shows ? distance(wrong, want_) : 0;
  }

  // The share of the error that a wrong answer leaves unexplained.
  double share_left(const double* wrong) const {
    const double worst = std::min(error(), 1.0);
    double share = 0;
    for (const Probe& p : probes_) {
      const double miss = apart(p, got_, wrong);
      double whole = std::max(p.off, worst * p.natural);
      // Two masses that are both far too small are not alike for that.
      if (p.kind == Kind::mass || p.kind == Kind::inertia || p.kind == Kind::inertia_per_mass)
        whole = std::min(whole, largest_in(p, wrong));
      if (miss > 0) share = std::max(share, miss < whole ? miss / whole : 1);
    }
    return share;
  }

 private:
  struct Probe {
    std::size_t offset, count;
    Kind kind;
    bool fails, derived;
    double off = 0, size = 0, natural = 0;
    double rounding = 0, allowance = 0;  // how far a match may be from the mistake's answer
    double tolerance = 0;
    double visible = 0;  // how far the mistake must move the answer to be the cause
  };

  // Where a result has a normal, its points are compared along that only: they need not be unique across it.
  template <class X, class Y>
  double apart(const Probe& p, const X* x, const Y* y) const {
    // Whatever turns a distance's sign turns a contact's `hit`, so that is no evidence of one mistake.
    if (p.kind == Kind::flag && p.derived) return 0;
    const bool along_normal = p.kind == Kind::point && normal_ != nullptr;
    double largest = 0, along = 0;
    for (std::size_t i = 0; i < p.count; ++i) {
      const double difference = static_cast<double>(x[p.offset + i]) - static_cast<double>(y[p.offset + i]);
      if (std::isnan(difference)) return std::numeric_limits<double>::infinity();
      largest = std::max(largest, std::abs(difference));
      if (along_normal) along += difference * static_cast<double>(normal_[i]);
    }
    return along_normal ? std::abs(along) : largest;
  }

  template <class X, class Y>
  double distance(const X* x, const Y* y) const {
    double most = 0;
    for (const Probe& p : probes_) {
      if (const double gap = apart(p, x, y); gap > 0) most = std::max(most, gap / p.natural);
    }
    return most;
  }

  static double largest_in(const Probe& p, const double* values) {
    double largest = 0;
    for (std::size_t i = 0; i < p.count; ++i) largest = std::max(largest, std::abs(values[p.offset + i]));
    return largest;
  }

  const double* got_;
  const Magnitude* want_;
  const Magnitude* normal_ = nullptr;
  std::vector<double> plain_;
  std::vector<Probe> probes_;
  bool finite_ = true;
};

}  // namespace impulseref::judge
