// Several frictionless contacts: pivoting finds the ones that push, and their impulses.
#pragma once

#include <optional>
#include <type_traits>
#include <vector>

#include "complementarity.hpp"
#include "impulseref/reference/reference.hpp"
#include "mechanism.hpp"

namespace impulseref::reference {

// Here and below, Set is ContactSet or ContactSet3.
template <class Set>
struct MechanismOf;
template <class R>
struct MechanismOf<ContactSet<R>> : std::type_identity<Mechanism<Vec2, R>> {};
template <class R>
struct MechanismOf<ContactSet3<R>> : std::type_identity<Mechanism<Vec3, R>> {};

// The bodies of a set, and a row for each of its contacts.
template <class Set>
struct Assembly {
  using Bodies = typename MechanismOf<Set>::type;
  Bodies mechanism;
  std::vector<typename Bodies::Row> rows;

  explicit Assembly(const Set& in) : mechanism(in.bodies.size()) {
    for (const auto& body : in.bodies) mechanism.add_body(body);
    rows.reserve(in.contacts.size());
    for (const auto& c : in.contacts) {
      rows.push_back(mechanism.row(c.a, c.point - in.bodies[c.a].position, c.b,
                                   c.point - in.bodies[c.b].position, c.normal));
    }
  }

  // Counts the contacts, as they are given, towards the natural sizes.
  void note_contacts(const Set& in) {
    for (const auto& c : in.contacts)
      mechanism.note_contact(c.a, c.point - in.bodies[c.a].position, c.b, c.point - in.bodies[c.b].position);
  }
};

// How much a contact's u.n must rise.
template <class R>
R demand(const R& closing, const R& restitution, bool bounces) {
  return bounces ? -restitution * closing - closing : -closing;
}

// The closing speed that rounding the bodies' velocities by this share could give a contact.
template <class Set, class Contact>
Magnitude closing_by_rounding(const Set& in, const Contact& c, Magnitude share) {
  if (share == 0) return 0;
  return share * largest(c.normal) * (largest(in.bodies[c.a].velocity) + largest(in.bodies[c.b].velocity));
}

// Solves rows of n coefficients and a right-hand side. They are positive definite, so need no pivoting.
template <class R>
std::vector<R> eliminate(std::vector<std::vector<R>> rows) {
  const std::size_t n = rows.size();
  for (std::size_t p = 0; p < n; ++p) {
    if (sign(rows[p][p]) == 0) throw Undecided();
    for (std::size_t i = p + 1; i < n; ++i) {
      if (is_zero(rows[p][i])) continue;
      const R factor = rows[p][i] / rows[p][p];
      for (std::size_t k = i; k <= n; ++k) rows[i][k] -= factor * rows[p][k];
    }
  }
  std::vector<R> x(n);
  for (std::size_t p = n; p-- > 0;) {
    for (std::size_t k = p + 1; k < n; ++k) rows[p][n] -= rows[p][k] * x[k];
    x[p] = rows[p][n] / rows[p][p];
  }
  return x;
}

// The impulses at the active contacts, as numbers that move with the input.
template <class Set, class R>
std::vector<R> traced_impulses(const Assembly<Set>& parts, const std::vector<std::size_t>& active,
                               const std::vector<R>& rises) {
  std::vector<std::vector<R>> rows(active.size(), std::vector<R>(active.size() + 1));
  for (std::size_t i = 0; i < active.size(); ++i) {
    for (std::size_t k = i; k < active.size(); ++k)
      rows[i][k] = parts.mechanism.coupling(parts.rows[active[i]], parts.rows[active[k]]);
    rows[i].back() = rises[active[i]];
  }
  return eliminate(std::move(rows));
}

template <template <class> class Set, class R>
std::vector<std::vector<Untraced<R>>> couplings_of(const Set<R>& in, const Assembly<Set<R>>& parts) {
  if constexpr (is_a<R, Traced>) {
    const Set<Untraced<R>> plain = without_history(in);
    return couplings_of(plain, Assembly(plain));
  } else {
    const std::size_t n = parts.rows.size();
    std::vector<std::vector<R>> a(n, std::vector<R>(n));
    for (std::size_t i = 0; i < n; ++i) {
      for (std::size_t k = 0; k <= i; ++k)
        a[i][k] = a[k][i] = parts.mechanism.coupling(parts.rows[i], parts.rows[k]);
    }
    return a;
  }
}

struct Resolution {
  std::optional<std::size_t> hopeless;  // a contact that cannot be satisfied
  bool pushes = false;
};

// Hands the impulses to the mechanism, if there are any that will do. A contact that closes no faster than
// `rounding` could make it only has to stop.
template <template <class> class Set, class R>
Resolution resolve(const Set<R>& in, Assembly<Set<R>>& parts, Branches& branches, Magnitude rounding = 0) {
  const std::size_t n = in.contacts.size();
  Branches closings;
  std::vector<R> rises;
  std::vector<Untraced<R>> offsets;
  rises.reserve(n);
  offsets.reserve(n);
  for (std::size_t i = 0; i < n; ++i) {
    const R& closing = parts.rows[i].speed;
    const Magnitude least = closing_by_rounding(in, in.contacts[i], rounding);
    const bool bounces = closings.take(closing) < 0 && (least == 0 || -approx(closing) > least);
    offsets.push_back(-untraced(rises.emplace_back(demand(closing, in.restitution, bounces))));
  }
  Complementarity<Untraced<R>> contacts(couplings_of(in, parts), std::move(offsets));
  if (const std::optional<std::size_t> hopeless = contacts.solve(branches)) return {hopeless};
  branches.note(closings.hash);
  branches.tie = branches.tie || closings.tie;
  std::vector<std::size_t> active;
  for (std::size_t i = 0; i < n; ++i) {
    if (contacts.is_active(i)) active.push_back(i);
  }
  if constexpr (is_a<R, Traced>) {
    const std::vector<R> impulses = traced_impulses(parts, active, rises);
    for (std::size_t k = 0; k < active.size(); ++k)
      parts.mechanism.push_among_others(parts.rows[active[k]], impulses[k]);
  } else {
    for (const std::size_t i : active) parts.mechanism.push_among_others(parts.rows[i], contacts.impulse(i));
  }
  return {std::nullopt, !active.empty()};
}

}  // namespace impulseref::reference
