// The hooks that the operations of one kind have in common.
#pragma once

#include "branch_alternatives.hpp"
#include "cast_scores.hpp"
#include "contact_scores.hpp"
#include "convex_screen.hpp"
#include "gauges.hpp"
#include "hooks.hpp"
#include "impulseref/totals.hpp"

namespace impulseref::judge {

// The catalogue's groups of mistakes. The more specific come first, since that breaks ties in diagnosis; and
// so do the mistakes within a group.
enum class Group : std::uint8_t {
  planar_mass,
  solid_mass,
  any_mass,
  cutoff,
  impulse_formula,
  restitution,
  friction,
  cone,
  orientation,
  collision,
  several_contacts,
  motion,
  convention,
  planar_contact,
  solid_contact,
  any_contact,
  solid_cast,
  any_cast,
  convex_contact,
  convex_shape,
  lost_digits,
  scene,
};

// For an operation on shapes at rest.
class ShapeHooks : public JudgeHooks {
 public:
  const OwnRule* own_rule() const override { return nullptr; }
  std::optional<Judgement> screen(const Input&, const Output&, const Rule&) const override { return {}; }
  std::unique_ptr<Alternatives> alternatives(const Input&, int) const final { return {}; }
  bool is_impact() const final { return false; }
  GivenContacts<double> contacts(const Input&) const final { return {}; }
  GivenContacts<Real> contacts(const Problem<Real>&) const final { return {}; }
  std::vector<Substitute<Real>> unit_normal_formulas(const Problem<Real>&) const final { return {}; }
};

// For an operation whose every output has one right value.
template <class Base>
class WithoutResiduals : public Base {
 public:
  bool has_residuals() const final { return false; }
  std::unique_ptr<Residuals> residuals(const Input&, const Output&, const Rule&, Detail,
                                       const Target&) const final {
    return {};
  }
  void drop_absent(const Input&, Output&) const final {}
};

using MassHooks = WithoutResiduals<ShapeHooks>;

class ContactHooks : public ShapeHooks {
 public:
  std::optional<Judgement> screen(const Input& in, const Output& got, const Rule& rule) const final {
    return screen_contact(in, got, rule);
  }
  bool has_residuals() const final { return true; }
  std::unique_ptr<Residuals> residuals(const Input& in, const Output& got, const Rule& rule, Detail detail,
                                       const Target& target) const final {
    return contact_residuals(in, got, rule, detail, target);
  }
  void describe(const Observation& seen, Description& description) const final {
    describe_contact(seen, description);
  }
  void drop_absent(const Input&, Output&) const final {}
};

class CastHooks : public ShapeHooks {
 public:
  std::optional<Judgement> screen(const Input& in, const Output& got, const Rule& rule) const final {
    return screen_cast(in, got, rule);
  }
  bool has_residuals() const final { return true; }
  std::unique_ptr<Residuals> residuals(const Input& in, const Output& got, const Rule& rule, Detail detail,
                                       const Target& target) const final {
    return cast_residuals(in, got, rule, detail, target);
  }
  void describe(const Observation& seen, Description& description) const final {
    describe_cast(seen, description);
  }
  void drop_absent(const Input& in, Output& result) const final { drop_absent_of_cast(in, result); }
};

// Own has `static GivenContacts<T> contacts_of(const In<T>&)`, for double and Real.
template <template <class> class In, class Own>
class ImpactHooks : public WithoutResiduals<JudgeHooks> {
 public:
  const OwnRule* own_rule() const final { return nullptr; }
  bool is_impact() const final { return true; }
  void describe(const Observation& seen, Description& description) const final {
    describe_impact(seen, description);
  }
  GivenContacts<double> contacts(const Input& in) const final {
    return Own::contacts_of(std::get<In<double>>(in));
  }
  GivenContacts<Real> contacts(const Problem<Real>& in) const final {
    return Own::contacts_of(std::get<In<Real>>(in));
  }
};

// Of one impact between a and b.
template <template <class> class In, class T>
GivenContacts<T> only_contact(const In<T>& in) {
  return {{{0, 1, in_space(in.point), in_space(in.point_b.value_or(in.point)), in_space(in.normal)}},
          in.restitution};
}

}  // namespace impulseref::judge
