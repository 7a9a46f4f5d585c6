// The verdict on a scene: see docs/scenes.md.
#include "ops/scene/hooks.hpp"
#include "poses.hpp"
#include "records/numbers.hpp"
#include "scoring.hpp"

namespace impulseref::judge::scene {
namespace {

// Past this share of its natural size, an output is wrong and not just imprecise.
constexpr Magnitude most_imprecise = 0.1L;
// 1/1000 s, even once it is rounded to binary32.
constexpr double longest_fine_step = 0.001 * (1 + 0x1p-22);

struct Exact {
  std::vector<double> values;
  std::vector<Magnitude> natural, allowed;
};

Exact exact_motion(const Input& in, const Known* known) {
  Exact exact;
  if (known != nullptr) {
    exact = {{}, known->natural, known->scale};
    for (const std::string& decimal : known->want)
      exact.values.push_back(records::to_double(decimal).value_or(0));
  } else {
    const reference::Answer answer = reference::certify(in, {.digits = 4});
    exact = {{}, answer.natural, answer.scale};
    for (const Real& x : answer.values)
      exact.values.push_back(std::abs(approx(x)) > x.radius() ? x.to_double() : 0);
  }
  return exact;
}

// What the engine left out is taken to be right.
Placements engine_placements(const Input& in, const Scene& scene, const Output& got,
                             std::vector<double> numbers) {
  const std::vector<Quantity>& quantities = layout_of(in).quantities;
  for (std::size_t q = 0; q < quantities.size(); ++q) {
    for (std::size_t i = 0; i < quantities[q].count && got.given[q] != 0; ++i)
      numbers[quantities[q].offset + i] = got.values[quantities[q].offset + i];
  }
  return placements_of(scene, numbers);
}

// An immovable body has no mass, so engines put its centre where they like. It only has to stay there.
void hold_immovable_bodies_to_their_start(const Scene& scene, const std::vector<Quantity>& quantities,
                                          const Output& got, std::vector<double>& want) {
  std::vector<const Quantity*> first(2 * scene.bodies.size());
  for (std::size_t q = 0; q < quantities.size(); ++q) {
    if (got.given[q] == 0 || scene.bodies[body_of(scene, q)].density > 0) continue;
    const Quantity*& start = first[q % first.size()];
    if (start == nullptr) start = &quantities[q];
    for (std::size_t i = 0; i < start->count; ++i) {
      if (const double x = got.values[start->offset + i]; std::isfinite(x))
        want[quantities[q].offset + i] = x;
    }
  }
}

Judgement unjudged(std::string_view why) {
  Judgement nothing;
  nothing.note = why;
  return nothing;
}

}  // namespace

std::vector<std::uint8_t> SceneHooks::outputs(const Input& in) const {
  const Scene scene = scene_in(in);
  const std::vector<Quantity>& quantities = layout_of(in).quantities;
  std::vector<std::uint8_t> has;
  has.reserve(quantities.size());
  for (std::size_t q = 0; q < quantities.size(); ++q)
    has.push_back(quantities[q].kind == Kind::rotation && scene.bodies[body_of(scene, q)].is_ball() ? 0 : 1);
  return has;
}

Judgement SceneHooks::judge(const Input& in, const Output& got, const Rule& rule, const Known* known) const {
  const Scene scene = scene_in(in);
  const std::vector<Quantity>& quantities = layout_of(in).quantities;
  Exact exact = exact_motion(in, known);
  hold_immovable_bodies_to_their_start(scene, quantities, got, exact.values);
  const std::vector<std::uint8_t> counts = outputs(in);
  Judgement judgement;
  bool shows_motion = false;
  for (std::size_t q = 0; q < quantities.size(); ++q) {
    if (got.given[q] == 0) continue;
    Score score{.quantity = q,
                .off = distance_between(quantities[q], got.values, exact.values),
                .natural = exact.natural[q]};
    const bool can_move = scene.bodies[body_of(scene, q)].density > 0;
    if ((counts[q] == 0 && std::isfinite(score.off)) || (!can_move && score.off <= exact.allowed[q]))
      continue;
    shows_motion = shows_motion || can_move;
    for (std::size_t i = 0; i < quantities[q].count; ++i)
      score.size = std::max<Magnitude>(score.size, std::abs(exact.values[quantities[q].offset + i]));
    const Magnitude allowed = rule.tolerance > 0 ? rule.tolerance * score.natural : exact.allowed[q];
    score.scale = allowed / (allowed_error * rule.epsilon());
    score.error = allowed_error * score.off / allowed;
    score.verdict = score.off <= allowed                          ? Verdict::pass
                    : score.off <= most_imprecise * score.natural ? Verdict::imprecise
                                                                  : Verdict::wrong;
    judgement.by_tolerance = judgement.by_tolerance || score.off > exact.allowed[q];
    judgement.scores.push_back(score);
    if (is_worse(score, judgement.scores[judgement.worst])) judgement.worst = judgement.scores.size() - 1;
  }
  if (!shows_motion)
    return unjudged("\"out\" has nothing to judge: it gives no pose of a body that can move");
  // Otherwise the samples that are furthest off could be left out.
  for (std::size_t q = 2 * scene.bodies.size(); q < quantities.size(); ++q) {
    if (counts[q] != 0 && scene.bodies[body_of(scene, q)].density > 0 &&
        got.given[q] != got.given[q - 2 * scene.bodies.size()])
      return unjudged("\"out\" gives a body's position or rotation in some samples, but not in all");
  }
  const Score& worst = judgement.scores[judgement.worst];
  judgement.verdict = worst.verdict;
  judgement.by_tolerance = judgement.by_tolerance && worst.verdict == Verdict::pass;
  judgement.want.assign(exact.values.begin(), exact.values.end());
  if (worst.verdict == Verdict::pass || !std::isfinite(worst.off)) return judgement;
  if (worst.verdict == Verdict::wrong &&
      passes_through(scene, engine_placements(in, scene, got, exact.values)) &&
      !passes_through(scene, placements_of(scene, exact.values))) {
    judgement.note = passed_through;
  } else if (scene.step > longest_fine_step) {
    judgement.verdict = Verdict::undecided;
    judgement.note = "a right engine can be this far off at a step longer than 1/1000 s";
    for (Score& score : judgement.scores)
      score.verdict = fails(score.verdict) ? Verdict::undecided : score.verdict;
  }
  return judgement;
}

}  // namespace impulseref::judge::scene
