// One impact between two solids. Its mistakes are in shared/, with those of several contacts.
#include <algorithm>

#include "impulseref/reference/neighbours.hpp"
#include "ops/shared/base_hooks.hpp"
#include "ops/shared/cone_mistakes.hpp"
#include "scoring.hpp"

namespace impulseref::judge {

namespace impulse3d {
namespace {

using Defect = SolidImpactDefect;

bool solve_with(std::span<const Defect> defects, const Input& in, std::vector<double>& out) {
  out = flatten(impact_with(defects.empty() ? Defect{} : defects.front(), std::get<Impulse3d<double>>(in)));
  return true;
}

// Pass, then undecided, and then the failure that is nearer to its answer.
bool is_better(const Judgement& a, const Judgement& b) {
  if (fails(a.verdict) != fails(b.verdict)) return fails(b.verdict);
  if (!fails(a.verdict)) return a.verdict == Verdict::pass && b.verdict != Verdict::pass;
  return is_worse(b.scores[b.worst], a.scores[a.worst]);
}

// With friction the law may have several solutions. A result is judged against the one that suits it best.
class OtherSolutions final : public BranchAlternatives {
 public:
  OtherSolutions(const Input& in, int bits)
      : BranchAlternatives(in, bits), in_(in), if_smooth_(reference::solutions_if_smooth(in, 2 - bits)) {}

  void weigh(const Output& got, const Rule& rule, Judgement& judgement) override {
    std::vector<Judgement> others;
    Impulse3d<double> other = std::get<Impulse3d<double>>(in_);
    // Solutions appear in pairs, so an input within rounding of this one may have two more.
    const std::size_t count = count_.get([&] {
      return if_smooth_ ? *if_smooth_ : reference::count_solutions(in_) + (across_branches().empty() ? 0 : 2);
    });
    for (other.solution = 1; other.solution < count; ++other.solution) {
      Judgement against_other = judge_unscreened(other, got, rule, Detail::full);
      if (against_other.verdict == Verdict::pass) {
        judgement = std::move(against_other);
        return;
      }
      if (!against_other.scores.empty()) others.push_back(std::move(against_other));
    }
    BranchAlternatives::weigh(got, rule, judgement);
    for (Judgement& candidate : others) {
      if (is_better(candidate, judgement)) judgement = std::move(candidate);
    }
  }

 private:
  bool has_neighbours() const override { return !if_smooth_; }

  const Input& in_;
  std::optional<std::size_t> if_smooth_;  // the count, where no branch is near
  Lazy<std::size_t> count_;
};

class Impulse3dHooks final : public ImpactHooks<Impulse3d, Impulse3dHooks> {
 public:
  template <class T>
  static GivenContacts<T> contacts_of(const Impulse3d<T>& in) {
    GivenContacts<T> contacts = only_contact(in);
    contacts.friction = in.friction;
    return contacts;
  }

  std::optional<Judgement> screen(const Input&, const Output&, const Rule&) const override { return {}; }

  std::unique_ptr<Alternatives> alternatives(const Input& input, int bits) const override {
    const auto& in = std::get<Impulse3d<double>>(input);
    if (in.friction != 0 && in.solution == 0) return std::make_unique<OtherSolutions>(input, bits);
    return std::make_unique<BranchAlternatives>(input, bits);
  }

  // With friction and s = n.n: the whole impulse s times too large; the cone's limit from J.n, or from the
  // factor of n in J; and J = -(K + l P)^-1 b with P = E - n n^T, whose l leaks into the rebound.
  std::vector<Substitute<Real>> unit_normal_formulas(const Problem<Real>& problem) const override {
    const auto& in = std::get<Impulse3d<Real>>(problem);
    if (is_zero(in.friction)) return {};
    const Real s = dot(in.normal, in.normal), length = sqrt(s).middle(256);
    const auto with = [&](const Real& restitution, const Real& friction) {
      Substitute<Real> changed = unchanged(problem);
      std::get<Impulse3d<Real>>(changed.in).restitution = restitution;
      std::get<Impulse3d<Real>>(changed.in).friction = friction;
      return changed;
    };
    Substitute<Real> whole = unchanged(problem);
    std::fill(whole.gain.begin(), whole.gain.end(), s);
    const Real &e = in.restitution, &mu = in.friction;
    return {whole, with(e, mu * length), with(e, mu / length), with(e * s + (s - 1) * leak(in), mu * length)};
  }

  OperationMistakes mistakes() const override {
    MistakeList<Defect> list(solve_with);
    const auto for_one_contact = [](const Entry<Defect>&, const Defect& form) {
      const bool applies = form.formula != nullptr || form.single != nullptr;
      return applies ? std::optional(form) : std::nullopt;
    };
    for (const auto& [group, entries] : solid_impact_mistakes()) list.add(group, entries, for_one_contact);
    for (const auto& [group, entries] : cone_mistakes()) list.add(group, entries);
    return list.mistakes();
  }

 private:
  // l times the normal impulse, which is the final slip over mu, as a share of the closing speed.
  static Real leak(const Impulse3d<Real>& exact) {
    auto in = convert<double>(exact, [](const Real& x) { return x.to_double(); });
    const auto at_contact = [&] {
      return velocity_at(in.b, in.point_b.value_or(in.point)) - velocity_at(in.a, in.point);
    };
    const double closing = -dot(at_contact(), in.normal);
    const Impact3<double> out = solve(in);
    in.a = {{}, {}, in.a.position, out.a.velocity, out.a.angular_velocity};
    in.b = {{}, {}, in.b.position, out.b.velocity, out.b.angular_velocity};
    const double share = length(tangential_part(at_contact(), in.normal)) / (in.friction * closing);
    // Past this the formula is too far from the law to be taken for it.
    return Real(closing > 0 && share < 0x1p10 ? share : 0);
  }
};

}  // namespace
}  // namespace impulse3d

const JudgeHooks& impulse3d_hooks() {
  static const impulse3d::Impulse3dHooks hooks;
  return hooks;
}

}  // namespace impulseref::judge
