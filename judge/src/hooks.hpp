// What the judge asks of each operation. ops/NAME.cpp answers, and ops/shared/ has the answers that several
// share.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "mistakes/entry.hpp"
#include "patterns/description.hpp"
#include "target.hpp"
#include "unit_mass.hpp"

namespace impulseref::judge {

// The contacts that an impact's input gives, in space.
template <class T>
struct GivenContacts {
  struct Contact {
    std::size_t a, b;
    Vec3<T> on_a, on_b, normal;
  };
  std::vector<Contact> list{};
  T restitution{};
  bool prescribes_speed = true;  // if not, the law only forbids sinking
  T friction{};                  // Coulomb's coefficient
};

// One result's outputs that have more than one right value.
class Residuals {
 public:
  virtual ~Residuals() = default;
  // Scores such an output in place of the plain comparison in `score`. False if that needs a better target.
  virtual bool rescore(Score& score) = 0;
};

// What a right engine might give for one input, other than the right answer.
class Alternatives {
 public:
  virtual ~Alternatives() = default;
  // For a finite result that has not passed. It becomes `undecided` if a right engine could have given it,
  // and `wrong` if it was undecided but none could.
  virtual void weigh(const Output& got, const Rule& rule, Judgement& judgement) = 0;
  // Whether it makes the result `undecided` from mere lower bounds on its scales.
  virtual bool excuses(const Output& got, const Rule& rule, Judgement& judgement) = 0;
};

// The verdict and the diagnosis of an operation whose right results are off by far more than rounding.
class OwnRule {
 public:
  virtual ~OwnRule() = default;
  // For each quantity, whether the right answer has it.
  virtual std::vector<std::uint8_t> outputs(const Input& in) const = 0;
  virtual Judgement judge(const Input& in, const Output& got, const Rule& rule, const Known* known) const = 0;
  // Of a result that is `wrong` or `imprecise`, from an engine that has these passes in the same operation.
  virtual Cause cause(const Input& in, const Output& got, const Judgement& judgement,
                      const std::vector<const Observation*>& passes) const = 0;
};

class JudgeHooks {
 public:
  virtual ~JudgeHooks() = default;

  // Null for an operation that is judged by what rounding can do.
  virtual const OwnRule* own_rule() const = 0;

  // What judge_briefly() would say, if a short cut settles that quickly.
  virtual std::optional<Judgement> screen(const Input& in, const Output& got, const Rule& rule) const = 0;

  // Whether some output has more than one right value. Such a one is judged by a residual.
  virtual bool has_residuals() const = 0;
  // Null if there is none. What it is given must outlive it, and the target's scales may narrow meanwhile.
  virtual std::unique_ptr<Residuals> residuals(const Input& in, const Output& got, const Rule& rule,
                                               Detail detail, const Target& target) const = 0;

  // Takes out of `given` the optional outputs that a result lacks, by what its numbers show.
  virtual void drop_absent(const Input& in, Output& result) const = 0;

  // Null if the scale and the residuals cover all that right engines do.
  virtual std::unique_ptr<Alternatives> alternatives(const Input& in, int bits) const = 0;

  // Whether the result begins with a velocity and a spin for each body of the input, and conserves what an
  // impact does.
  virtual bool is_impact() const = 0;
  virtual GivenContacts<double> contacts(const Input& in) const = 0;
  virtual GivenContacts<Real> contacts(const Problem<Real>& in) const = 0;
  // The formulas that take a normal for unit, besides with_unit_mass().
  virtual std::vector<Substitute<Real>> unit_normal_formulas(const Problem<Real>& in) const = 0;

  virtual OperationMistakes mistakes() const = 0;
  // Adds what patterns are made of: a finite result as the right formulas' terms, and its input's traits.
  virtual void describe(const Observation& seen, Description& description) const = 0;
};

IMPULSEREF_DECLARE_HOOKS(JudgeHooks)

// judge() without the screen, for tests to hold the two against each other.
Judgement judge_unscreened(const Input& in, const Output& got, const Rule& rule,
                           Detail detail = Detail::verdict, const Known* known = nullptr);

}  // namespace impulseref::judge
