// A collision of two shapes. It can have the mistakes of a mass and of an impact, besides its own. collide2d/
// has the ways in which right engines differ on it.
#include "impulseref/ops/kernels/collide2d.hpp"
#include "ops/collide2d/landing.hpp"
#include "ops/mass2d.hpp"
#include "ops/shared/base_hooks.hpp"
#include "ops/shared/planar_impacts.hpp"

namespace impulseref::judge {

namespace collide2d {
namespace {

class LandingAlternatives final : public BranchAlternatives {
 public:
  LandingAlternatives(const Input& in, int bits)
      : BranchAlternatives(in, bits), landing_(std::get<Collide2d<double>>(in), bits) {}

  void weigh(const Output& got, const Rule& rule, Judgement& judgement) override {
    if (excuses(got, rule, judgement)) return;
    if (!landing_.has_several_treatments()) return BranchAlternatives::weigh(got, rule, judgement);
    if (judgement.verdict == Verdict::undecided) decide(judgement, Verdict::wrong);
  }

  bool excuses(const Output& got, const Rule& rule, Judgement& judgement) override {
    constexpr std::string_view barely_touches =
        "rounding decides whether the shapes collide, and the result fits one of the two";
    constexpr std::string_view ambiguous =
        "right engines differ here (a second corner nearly touches, or the normal is not unique), and the "
        "result is what one of them gives";
    const bool missed = landing_.may_have_missed(got, judgement, rule);
    if (!missed && !(landing_.has_several_treatments() && landing_.admits(got, judgement, rule)))
      return false;
    decide(judgement, Verdict::undecided, !missed && landing_.is_ambiguous() ? ambiguous : barely_touches);
    return true;
  }

 private:
  // Neighbours would tilt square sides, and close a gap, as no engine's rounding does.
  bool has_neighbours() const override { return !landing_.is_square() && !landing_.is_apart(); }
  bool breaks_restitution(const Output& got, const Rule& rule) const override {
    return landing_.breaks_restitution(got, rule);
  }

  Landing landing_;
};

struct Defect {
  PlanarMassDefect mass{};
  void (*contacts)(const Collide2d<double>&, ContactSet<double>&) = nullptr;  // amends them
  PlanarImpactDefect impact{};                                                // of the first defect only
};

template <Combine rule>
void combined_by(const Collide2d<double>& in, ContactSet<double>& set) {
  set.restitution = combined_restitution(rule, in.a.restitution, in.b.restitution);
}

// Keeps one point, this many halves of the way from the first to the second.
template <int halves>
void one_point(const Collide2d<double>& /*in*/, ContactSet<double>& set) {
  std::vector<Touch<double>>& contacts = set.contacts;
  if (contacts.size() != 2) return;
  contacts[0].point += halves / 2.0 * (contacts[1].point - contacts[0].point);
  contacts.pop_back();
}

// Every mistake starts from the same contact, so the last is remembered.
const Contact2<double>& contact_in(const Collide2d<double>& in) {
  thread_local Contact2d<double> shapes;
  thread_local std::optional<Contact2<double>> contact;
  if (!contact || shapes.a != in.a.shape || shapes.b != in.b.shape)
    contact = solve(shapes = {in.a.shape, in.b.shape});
  return *contact;
}

void gap_ignored(const Collide2d<double>& in, ContactSet<double>& set) {
  if (!set.contacts.empty()) return;
  const Contact2<double>& where = contact_in(in);
  set.contacts.push_back({0, 1, where.point_a, where.normal});
}

template <Combine rule>
Entry<Defect> combine_mistake(std::string_view name, std::string_view cause, std::string_view seen_in = {}) {
  return {.name = name,
          .cause = cause,
          .fix = "Use the rule that the case names in combine (min if it names none), or skip the case.",
          .seen_in = seen_in,
          .forms = {{.contacts = combined_by<rule>}}};
}

std::vector<Entry<Defect>> collision_mistakes() {
  return {
      combine_mistake<Combine::max>("combine-by-max", "The larger of the two restitutions is always used."),
      combine_mistake<Combine::min>("combine-by-min", "The smaller of the two restitutions is always used."),
      combine_mistake<Combine::average>("combine-by-average", "The two restitutions are always averaged."),
      combine_mistake<Combine::multiply>("combine-by-multiply",
                                         "The two restitutions are always multiplied."),
      combine_mistake<Combine::geometric_mean>("combine-by-geometric-mean",
                                               "The root of the two restitutions' product is always used."),
      {.name = "collides-across-gap",
       .cause = "Shapes that do not touch yet get an impulse.",
       .fix = "Apply none while the distance is positive; check for a margin or speculative contacts.",
       .forms = {{.contacts = gap_ignored}}},
      {.name = "one-point-for-parallel-sides",
       .cause = "Parallel sides meet in a single point, so the bodies can turn into each other.",
       .fix = "Use both ends of the overlap, and solve them together.",
       .forms = {{.contacts = one_point<1>}, {.contacts = one_point<0>}, {.contacts = one_point<2>}}},
  };
}

bool solve_with(std::span<const Defect> defects, const Input& input, std::vector<double>& out) {
  const auto& in = std::get<Collide2d<double>>(input);
  std::vector<PlanarMassDefect> in_mass;
  for (const Defect& defect : defects) in_mass.push_back(defect.mass);
  ContactSet<double> set =
      contact_set_of(in, planar_mass_with(in_mass, {in.a.shape, in.a.density}),
                     planar_mass_with(in_mass, {in.b.shape, in.b.density}), contact_in(in));
  for (const Defect& defect : defects) {
    if (defect.contacts != nullptr) defect.contacts(in, set);
  }
  const PlanarImpactDefect in_impact = defects.empty() ? PlanarImpactDefect{} : defects.front().impact;
  if (set.contacts.size() == 1) {
    const Touch<double>& touch = set.contacts[0];
    const Impact2<double> one =
        impact_with(in_impact, {set.bodies[0], set.bodies[1], touch.point, touch.normal, set.restitution});
    out = flatten(Collision2<double>{one.a, one.b});
  } else {
    out = flatten(impacts_with(in_impact, set));
  }
  return true;
}

std::optional<Defect> from_mass(const Entry<PlanarMassDefect>& entry, const PlanarMassDefect& form) {
  if (!entry.shows_in_collisions || form.compound != nullptr) return std::nullopt;
  return Defect{.mass = form};
}

std::optional<Defect> from_impact(const Entry<PlanarImpactDefect>& entry, const PlanarImpactDefect& form) {
  return entry.shows_in_collisions ? std::optional(Defect{.impact = form}) : std::nullopt;
}

class Collide2dHooks final : public ImpactHooks<Collide2d, Collide2dHooks> {
 public:
  // It finds its own.
  template <class T>
  static GivenContacts<T> contacts_of(const Collide2d<T>& /*in*/) {
    return {};
  }

  std::optional<Judgement> screen(const Input&, const Output&, const Rule&) const override { return {}; }

  std::unique_ptr<Alternatives> alternatives(const Input& in, int bits) const override {
    return std::make_unique<LandingAlternatives>(in, bits);
  }

  std::vector<Substitute<Real>> unit_normal_formulas(const Problem<Real>&) const override { return {}; }

  OperationMistakes mistakes() const override {
    MistakeList<Defect> list(solve_with);
    for (const auto& [group, entries] : planar_impact_mistakes()) list.add(group, entries, from_impact);
    // The marks of lost digits are those of a mass alone.
    std::vector<Entry<PlanarMassDefect>> lost_digits = lost_digit_mistakes();
    for (Entry<PlanarMassDefect>& entry : lost_digits) entry.has_marks = nullptr;
    return list.add(Group::planar_mass, planar_mass_mistakes(), from_mass)
        .add(Group::any_mass, any_planar_mass_mistakes(), from_mass)
        .add(Group::lost_digits, lost_digits, from_mass)
        .add(Group::collision, collision_mistakes())
        .composable()
        .combine({"capsule-hemisphere-centroid", "polygon-radius-ignored"})
        .combine({"capsule-as-box", "rounded-polygon-radius-in-mass-only"})
        .combine({"circle-as-polygon", "inertia-times-four"})
        .combine({"restitution-on-separating-contacts", "inertia-without-mass"})
        .combine({"no-separating-check", "capsule-caps-as-discs"})
        .combine(
            {"restitution-on-separating-contacts", "capsule-as-box", "rounded-polygon-radius-in-mass-only"})
        .mistakes();
  }
};

}  // namespace
}  // namespace collide2d

const JudgeHooks& collide2d_hooks() {
  static const collide2d::Collide2dHooks hooks;
  return hooks;
}

}  // namespace impulseref::judge
