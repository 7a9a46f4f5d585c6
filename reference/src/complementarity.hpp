// The linear complementarity problem w = q + A j, w >= 0, j >= 0, w.j = 0, for a symmetric positive
// semidefinite A, by principal pivoting.
//
// One violated contact at a time is driven to w = 0, while the active ones keep w = 0; an active one whose j
// reaches 0 is pivoted out. Each drive strictly lowers j.(q + A j / 2), so no set of contacts comes twice,
// and the active ones stay independent even where contacts are redundant.
#pragma once

#include <optional>
#include <vector>

#include "evaluation.hpp"
#include "impulseref/reference/budget.hpp"

namespace impulseref::reference {

template <class V>
class Complementarity {
 public:
  Complementarity(std::vector<std::vector<V>> a, std::vector<V> q)
      : tableau_(std::move(a)), basic_(std::move(q)), active_(basic_.size(), false) {}

  // Returns a contact that no impulses can satisfy, if there is one.
  std::optional<std::size_t> solve(Branches& branches) {
    while (true) {
      std::optional<std::size_t> worst;
      Branches last_scan;
      for (std::size_t i = 0; i < basic_.size(); ++i) {
        if (active_[i] || last_scan.weigh(basic_[i]) >= 0) continue;
        if (!worst || approx(basic_[i]) < approx(basic_[*worst])) worst = i;
      }
      if (worst && !drive(*worst)) return worst;
      if (worst) continue;
      branches.tie = branches.tie || last_scan.tie;
      for (std::size_t i = 0; i < basic_.size(); ++i) {
        const int push = active_[i] ? branches.weigh(basic_[i]) : 0;
        if (approx(basic_[i]) < -basic_[i].radius()) throw Undecided();
        branches.note(push);
      }
      return std::nullopt;
    }
  }

  bool is_active(std::size_t contact) const { return active_[contact]; }
  const V& impulse(std::size_t active) const { return basic_[active]; }

 private:
  // The variable that first reaches 0 as j grows at contact d, and the j at which it does.
  //
  // With redundant contacts some rates are exactly 0, which no enclosure can show. They are passed over while
  // another variable blocks. That is safe: solve() certifies the set that it ends with, however it got there.
  std::optional<std::size_t> first_to_vanish(std::size_t d, V& step) const {
    std::optional<std::size_t> blocking;
    for (const bool only_plain : {true, false}) {
      for (std::size_t i = 0; i < basic_.size(); ++i) {
        const V& rate = tableau_[i][d];
        if (i != d && !active_[i]) continue;
        if (only_plain && std::abs(approx(rate)) <= rate.radius()) continue;
        if (sign(rate) != (i == d ? 1 : -1)) continue;
        const V limit = -basic_[i] / rate;
        const int later = blocking ? sign(limit - step) : -1;
        if (later > 0 || (later == 0 && i != d)) continue;
        blocking = i;
        step = limit;
      }
      if (blocking) break;
    }
    return blocking;
  }

  bool drive(std::size_t d) {
    V impulse;
    while (true) {
      V step;
      const std::optional<std::size_t> blocking = first_to_vanish(d, step);
      if (!blocking) return false;
      for (std::size_t i = 0; i < basic_.size(); ++i) basic_[i] += step * tableau_[i][d];
      impulse += step;
      pivot(*blocking);
      basic_[*blocking] = *blocking == d ? impulse : V();
      if (*blocking == d) return true;
    }
  }

  // Swaps the roles of w and j at contact p. The tableau stays symmetric but for the sign between an active
  // and an inactive contact, so only half of it is computed.
  void pivot(std::size_t p) {
    const std::size_t n = basic_.size();
    Budget::spend(static_cast<std::int64_t>(5 * n * n));
    const V inverse = 1 / tableau_[p][p];
    for (std::size_t k = 0; k < n; ++k) tableau_[p][k] = k == p ? inverse : -tableau_[p][k] * inverse;
    active_[p] = !active_[p];
    const auto mirror = [&](std::size_t i, std::size_t k) {
      tableau_[k][i] = active_[i] == active_[k] ? tableau_[i][k] : -tableau_[i][k];
    };
    for (std::size_t i = 0; i < n; ++i) {
      if (i == p || is_zero(tableau_[i][p])) continue;
      for (std::size_t k = i; k < n; ++k) {
        if (k == p || is_zero(tableau_[p][k])) continue;
        tableau_[i][k] += tableau_[i][p] * tableau_[p][k];
        mirror(i, k);
      }
    }
    for (std::size_t k = 0; k < n; ++k) mirror(p, k);
  }

  std::vector<std::vector<V>> tableau_;  // how each basic variable grows with each of the others
  std::vector<V> basic_;                 // j of an active contact, w of an inactive one
  std::vector<bool> active_;
};

}  // namespace impulseref::reference
