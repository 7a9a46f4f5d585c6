// From a result's scores to its verdict: what else a right engine might have given, and what none would.
#include "impulseref/judge/verdict.hpp"

#include <algorithm>
#include <new>

#include "assessor.hpp"
#include "hooks.hpp"
#include "impulseref/judge/unit_normal.hpp"
#include "impulseref/reference/budget.hpp"
#include "narrow_range.hpp"
#include "ops/shared/impact.hpp"

namespace impulseref::judge {
namespace {

// Why there is nothing to judge; empty if there is something.
std::string_view lack_in(const Input& in, const Output& got) {
  const auto omitted = static_cast<std::size_t>(std::count(got.given.begin(), got.given.end(), 0));
  if (omitted == got.given.size()) return "\"out\" has nothing to judge";
  if (omitted > 0 && gives_only_what_is_immovable(in, got))
    return "\"out\" has nothing to judge: it gives only motion that no impulse can change";
  return {};
}

Judgement not_judged(std::string_view why) {
  Judgement nothing;
  nothing.note = why;
  return nothing;
}

enum class Sketches : std::uint8_t { refused, accepted };

// A screened verdict stands, unless the engine may only have taken the normal for unit or a polygon for
// convex. A golden case's stored answer measures the error better.
std::optional<Judgement> judge_quickly(const Input& in, const Output& got, const Rule& rule, Detail detail,
                                       const Known* known, Sketches sketches = Sketches::refused) {
  if (const std::string_view lack = lack_in(in, got); !lack.empty()) return not_judged(lack);
  std::optional<Judgement> screened = detail == Detail::verdict && known == nullptr
                                          ? hooks_of(op_of(in)).screen(in, got, rule)
                                          : std::nullopt;
  if (screened && fails(screened->verdict) && may_assume_unit_normal(in, *screened, rule))
    return std::nullopt;
  if (screened && screened->is_sketch &&
      (sketches == Sketches::refused || reference::bend_by_rounding(in) > 0))
    return std::nullopt;
  return screened;
}

}  // namespace

class Examiner::Findings {
 public:
  Findings(const Input& input, int precision, const Known* stored)
      : in(input), bits(precision), known(stored), assessor_(input, stored) {}

  Judgement judge(const Output& got, const Rule& rule, Detail detail) {
    try {
      const reference::Budget budget;
      return judge_within_budget(got, rule, detail);
    } catch (const reference::OverBudget&) {
      return not_judged(reference::over_budget);
    } catch (const std::bad_alloc&) {
      return not_judged("the memory ran out while certifying this case. That is no fault of the engine's");
    }
  }

  const Input& in;
  const int bits;
  const Known* const known;

 private:
  Judgement judge_within_budget(const Output& got, const Rule& rule, Detail detail) {
    if (!fits_magnitude(in)) return beyond_magnitude(got);
    if (const OwnRule* own = hooks_of(op_of(in)).own_rule()) return own->judge(in, got, rule, known);
    Judgement judgement;
    try {
      bool excused = false;
      const auto excuse = [&](Judgement& far) {
        return excused = alternatives() != nullptr && alternatives()->excuses(got, rule, far);
      };
      judgement = assessor_.assess(got, rule, detail, std::ref(excuse));
      if (!fits_magnitude(judgement, rule)) return beyond_magnitude(got);
      if (excused) return judgement;
      if (fails(judgement.verdict)) allow_for_rounded_input(got, rule, detail, judgement);
      if (judgement.verdict != Verdict::pass) weigh_alternatives(got, rule, judgement);
    } catch (const reference::Undecided&) {
      // A verdict already reached stands; only the search for an alternative gave out.
      if (!judgement.scores.empty()) return judgement;
      if (std::optional<Judgement> failure = assessor_.assess_roughly(got, rule)) return std::move(*failure);
      const bool finite =
          std::all_of(got.values.begin(), got.values.end(), [](double x) { return std::isfinite(x); });
      judgement.verdict = finite ? Verdict::undecided : Verdict::wrong;
      judgement.note = "no enclosure could decide a branch of this case";
    }
    return judgement;
  }

  // An input that was rounded more coarsely than the engine works may be read as it was meant: a normal as
  // unit, a polygon as convex, and a mesh as closed.
  void allow_for_rounded_input(const Output& got, const Rule& rule, Detail detail, Judgement& judgement) {
    if (!std::isfinite(judgement.scores[judgement.worst].off)) return;
    const auto consider = [&](Judgement other) {
      if (!fails(other.verdict)) judgement = std::move(other);
    };
    if (may_assume_unit_normal(in, judgement, rule)) {
      const UnitNormals& readings = unit_normals_.get([&] { return UnitNormals(convert<Real>(in), bits); });
      consider(assessor_.assess(readings.corrected(got), rule, detail));
    }
    const Magnitude bend = bend_.get([&] { return reference::bend_by_rounding(in); });
    if (const int coarser = bend > 0 ? -std::ilogb(bend) : bits; coarser < bits)
      consider(Assessor(in, nullptr).assess(got, {coarser, rule.tolerance}, detail));
  }

  // Makes a failure undecided if a right engine could have given it, and an undecided result wrong if none
  // could.
  void weigh_alternatives(const Output& got, const Rule& rule, Judgement& judgement) {
    if (judgement.verdict == Verdict::undecided) {
      judgement.note = layout_of(in).quantities[judgement.scores[judgement.worst].quantity].kind == Kind::flag
                           ? "the shapes are within rounding of touching, so it may be a hit or not"
                           : "the case is too ill-conditioned for this precision to tell right from wrong";
    }
    if (!std::isfinite(judgement.scores[judgement.worst].off)) return;
    if (alternatives() != nullptr) alternatives()->weigh(got, rule, judgement);
  }

  Alternatives* alternatives() {
    return alternatives_.get([&] { return hooks_of(op_of(in)).alternatives(in, bits); }).get();
  }

  Assessor assessor_;
  Lazy<std::unique_ptr<Alternatives>> alternatives_;
  Lazy<UnitNormals> unit_normals_;
  Lazy<Magnitude> bend_;
};

Examiner::Examiner(const Input& in, int bits, const Known* known)
    : findings_(std::make_unique<Findings>(in, bits, known)) {}

Examiner::~Examiner() = default;

Judgement Examiner::judge(const Output& got, Magnitude tolerance, Detail detail) {
  const Rule rule{findings_->bits, tolerance};
  std::optional<Judgement> quick = judge_quickly(findings_->in, got, rule, detail, findings_->known);
  return quick ? std::move(*quick) : findings_->judge(got, rule, detail);
}

bool is_judged_by_rounding(Op op) { return hooks_of(op).own_rule() == nullptr; }

Output Output::of(const Input& in, std::vector<double> values) {
  if (const OwnRule* own = hooks_of(op_of(in)).own_rule()) return {std::move(values), {}, own->outputs(in)};
  const Layout& layout = layout_of(in);
  Output out{std::move(values), {}, {}};
  if (const Quantity& last = layout.quantities.back(); last.derived && out.values.size() == last.offset)
    out.values.resize(layout.numbers);
  for (const Quantity& q : layout.quantities) out.given.push_back(q.derived ? 0 : 1);
  hooks_of(op_of(in)).drop_absent(in, out);
  return out;
}

Output Output::of(const Input& in, std::vector<Real> exact) {
  std::vector<double> values;
  values.reserve(exact.size());
  for (const Real& x : exact) values.push_back(x.to_double());
  Output out = of(in, std::move(values));
  out.exact = std::move(exact);
  out.exact.resize(out.values.size());
  return out;
}

Judgement judge(const Input& in, const Output& got, const Rule& rule, Detail detail, const Known* known) {
  std::optional<Judgement> quick = judge_quickly(in, got, rule, detail, known);
  return quick ? std::move(*quick) : judge_unscreened(in, got, rule, detail, known);
}

Judgement judge_briefly(const Input& in, const Output& got, const Rule& rule, const Known* known) {
  std::optional<Judgement> quick = judge_quickly(in, got, rule, Detail::verdict, known, Sketches::accepted);
  return quick ? std::move(*quick) : judge_unscreened(in, got, rule, Detail::verdict, known);
}

Judgement judge_unscreened(const Input& in, const Output& got, const Rule& rule, Detail detail,
                           const Known* known) {
  return Examiner::Findings(in, rule.bits, known).judge(got, rule, detail);
}

}  // namespace impulseref::judge
