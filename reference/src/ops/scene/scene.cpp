// Follows a scene from impact to impact, and raises the precision until its samples are settled.
#include "scene.hpp"

#include <numbers>

#include "effort.hpp"
#include "encounter.hpp"
#include "support.hpp"

namespace impulseref::reference::scene {
namespace {

constexpr std::size_t most_impacts = 100;
// Of the bits that certify() gives, this many are spare.
constexpr long spare_bits = 56;

// The change in a body's spin that an angular impulse makes.
Vector spin_from(const RigidBody& body, const State<Real>& state, const Vector& twist) {
  Vector spin;
  for (std::size_t i = 0; i < 3; ++i) {
    const Vector axis = scenes::turned_by(state.turn, body.axes[i]);
    spin += dot(axis, twist) / body.moments[i] * axis;
  }
  return spin;
}

class Run {
 public:
  Run(const Scene& scene, Magnitude accuracy)
      : scene_(scene), accuracy_(accuracy), touched_(scene.bodies.size()) {
    for (std::size_t i = 0; i < scene.bodies.size(); ++i) bodies_.push_back(rigid_body(scene.bodies[i], i));
    for (const RigidBody& b : bodies_) {
      for (const RigidBody& a : bodies_) {
        if (&a < &b && !(a.is_fixed() && b.is_fixed())) must_start_apart(a, b, scene.planar);
      }
    }
    for (auto& trajectory : first_trajectories(scene, bodies_))
      movers_.push_back({&bodies_[movers_.size()], std::move(trajectory)});
    for (std::size_t b = 0; b < movers_.size(); ++b) {
      for (std::size_t a = 0; a < b; ++a) encounters_.emplace_back(movers_[a], movers_[b], scene);
    }
    samples_.resize(bodies_.size());
    for (std::size_t impacts = 0; take_next_impacts(impacts);) continue;
    for (Mover& mover : movers_) retire(mover, scene.duration(), true);
    measure_length();
  }

  Evaluation<Real> evaluation() const {
    Evaluation<Real> out;
    out.has_derivatives = false;
    constexpr Magnitude half_turn = std::numbers::pi_v<Magnitude>;
    // 2% of a round length can be a tie at the corpus's six digits, which must fall alike on every system.
    constexpr Magnitude just_under = 1 - 0x1p-44L;
    for (std::size_t k = 0; k < scene_.samples; ++k) {
      for (const RigidBody& body : bodies_) {
        const State<Real>& state = samples_[body.index][k];
        const Magnitude length = history_.length;
        const Magnitude allowed =
            just_under * length * (touched_[body.index] ? scene_allowance : untouched_allowance);
        if (radius_of(state.position) > accuracy_ * length || state.turn.w.radius() > accuracy_)
          throw Undecided();
        const bool is_ball = scene_.bodies[body.index].is_ball();
        const auto add = [&](const auto& position, const auto& rotation) {
          out.add(position, length, allowed);
          const std::size_t first = out.values.size();
          out.add(rotation, half_turn, scene_allowance * half_turn);
          for (std::size_t i = first; is_ball && i < out.values.size(); ++i) {
            out.values[i] = 0;
            out.absent.push_back(i);
          }
        };
        if (scene_.planar) {
          add(Vec2<Real>{state.position.x, state.position.y}, state.angle);
        } else {
          add(state.position, scenes::composed(state.turn, body.own_rotation));
        }
      }
    }
    return out;
  }

  SceneHistory history() const {
    SceneHistory told = history_;
    for (const RigidBody& body : bodies_) told.centres.push_back(body.start.position);
    const auto rests = [](const Mover& m) {
      return !m.body->is_fixed() && m.trajectory->type == Trajectory::Type::still;
    };
    if (const auto resting = std::count_if(movers_.begin(), movers_.end(), rests); resting > 0)
      note_kind(told, resting == 1 && !(is_zero(scene_.gravity.x) && is_zero(scene_.gravity.z)) ? "incline"
                                                                                                : "stack");
    std::stable_sort(told.events.begin(), told.events.end(), [](const SceneEvent& a, const SceneEvent& b) {
      return approx(a.time) < approx(b.time);
    });
    return told;
  }

 private:
  // The earliest impact, and any that cannot be told to come later. False if there is none.
  bool take_next_impacts(std::size_t& impacts) {
    Magnitude horizon = high(scene_.duration());
    for (Encounter& encounter : encounters_) {
      if (const auto& meeting = encounter.search(horizon)) horizon = std::min(horizon, high(meeting->time));
    }
    std::vector<std::pair<Encounter*, Encounter::Meeting>> due;
    std::vector<bool> is_struck(bodies_.size());
    for (Encounter& encounter : encounters_) {
      const auto& meeting = encounter.search(horizon);
      if (!meeting || low(meeting->time) > horizon) continue;
      std::string trouble = meeting->trouble;
      for (const Mover* mover : encounter.movers) {
        if (is_struck[mover->body->index] && trouble.empty()) trouble = "while one of them touches a third";
        is_struck[mover->body->index] = !mover->body->is_fixed();
      }
      if (++impacts > most_impacts)
        trouble = "after " + std::to_string(most_impacts) + " other impacts, which is the limit";
      if (!trouble.empty()) refuse_meeting(encounter, meeting->time, trouble);
      due.emplace_back(&encounter, *meeting);
    }
    for (const auto& [encounter, meeting] : due) collide(*encounter, meeting);
    return !due.empty();
  }

  [[noreturn]] static void refuse_meeting(const Encounter& encounter, const Real& time,
                                          const std::string& how) {
    const RigidBody &a = *encounter.movers[0]->body, &b = *encounter.movers[1]->body;
    refuse(b.is_fixed() ? a : b,
           a.name() + " and " + b.name() + " meet " + at_time(std::max(approx(time), 0.0L)) + " " + how);
  }

  // Why this impact has no single right outcome; null if it has.
  const char* obstacle_to(const Mover& mover, const State<Real>& state, const Vector& normal) const {
    const RigidBody& body = *mover.body;
    if (body.is_cylinder) return "or come near to it, but a cylinder must keep clear of other bodies";
    if (body.is_fixed()) return nullptr;
    if (body.hinge) return "but a hinged body must touch nothing";
    if (!is_zero(scene_.friction) && !body.outline.is_ball())
      return "with friction, on which engines' laws differ unless only balls can move";
    const bool is_on_floor = mover.trajectory->floor != nullptr && !is_in_the_air(mover, state);
    if (mover.trajectory->type == Trajectory::Type::still || (is_on_floor && !body.outline.is_ball()))
      return "while one of them rests on a third";
    if (is_on_floor && !(is_zero(scene_.friction) && is_zero(normal.y) && is_zero(state.velocity.y)))
      return "while one of them is on the floor, which needs a level impact and no friction";
    return nullptr;
  }

  static bool is_in_the_air(const Mover& mover, const State<Real>& state) {
    const RigidBody &body = *mover.body, &floor = *mover.trajectory->floor;
    return surely_positive(state.position.y - body.reach(-1) - floor.start.position.y - floor.reach(1) -
                           touching_gap(body, floor));
  }

  // Coulomb's friction between balls, or a ball and a wall, where it has no bearing on the normal speed.
  Vector friction_impulse(const Encounter& encounter, const std::array<State<Real>, 2>& states,
                          const Vector& n, const Real& push) const {
    if (is_zero(scene_.friction)) return {};
    Vector slip;
    Real yield;
    for (const std::size_t i : {0, 1}) {
      const RigidBody& body = *encounter.movers[i]->body;
      if (body.is_fixed()) continue;
      const Real& r = body.outline.radius;
      slip += (i == 0 ? -states[i].velocity : states[i].velocity) - r * cross(states[i].spin, n);
      yield += 1 / body.mass + r * r / body.moments.z;
    }
    slip = cross(n, cross(slip, n));
    const Real most = scene_.friction * push;
    return -most / (most * yield + positive_part(length(slip) - most * yield)) * slip;
  }

  void collide(Encounter& encounter, const Encounter::Meeting& meeting) {
    const Real& time = meeting.time;
    const Vector& n = meeting.gap.normal;
    std::array<State<Real>, 2> states;
    Real yield;
    for (const std::size_t i : {0, 1}) {
      const Mover& mover = *encounter.movers[i];
      states[i] = mover.trajectory->at(time);
      if (const char* obstacle = obstacle_to(mover, states[i], n)) refuse_meeting(encounter, time, obstacle);
      if (mover.body->is_fixed()) continue;
      const Vector twist = cross(meeting.gap.levers[i], n);
      yield += 1 / mover.body->mass + dot(twist, spin_from(*mover.body, states[i], twist));
    }
    if (radius_of(n) > accuracy_) throw Undecided();
    const Real push = -(1 + scene_.restitution) * meeting.gap.rate / yield;
    const Vector drag = friction_impulse(encounter, states, n, push);
    const RigidBody &a = *encounter.movers[0]->body, &b = *encounter.movers[1]->body;
    for (const std::size_t i : {0, 1}) {
      Mover& mover = *encounter.movers[i];
      const RigidBody& body = *mover.body;
      if (body.is_fixed()) continue;
      const int way = i == 0 ? -1 : 1;
      State<Real>& state = states[i];
      state.velocity += way / body.mass * (push * n + drag);
      state.spin += spin_from(
          body, state, way * push * cross(meeting.gap.levers[i], n) - body.outline.radius * cross(n, drag));
      const RigidBody* floor = mover.trajectory->floor;
      const bool stays_down = floor != nullptr && !is_in_the_air(mover, state);
      retire(mover, time, false);
      touched_[body.index] = true;
      mover.trajectory = stays_down ? over_floor(scene_, body, *floor, state, time, true)
                                    : launched(scene_, bodies_, body, state, time);
      for (Encounter& other : encounters_) {
        if (other.movers[0] == &mover || other.movers[1] == &mover) other.restart(time);
      }
    }
    note_kind(history_, a.is_fixed() || b.is_fixed() ? "bounce" : "knock");
    history_.events.push_back({time, b.name() + " and " + a.name() + " collide", -meeting.gap.rate});
    if (keep_apart(encounter, n)) encounter.rule_out();
  }

  // Whether the plane of an impact stays between the bodies, even if they part at no speed.
  bool keep_apart(const Encounter& encounter, const Vector& n) const {
    int pulled = 0;  // how gravity along the normal bears on the gap
    for (const std::size_t i : {0, 1}) {
      const Mover& mover = *encounter.movers[i];
      if (mover.body->is_fixed()) continue;
      const bool is_free_along_normal =
          mover.trajectory->type == Trajectory::Type::flight || (is_zero(scene_.friction) && is_zero(n.y));
      if (!mover.body->outline.is_ball() || !is_free_along_normal) return false;
      pulled += i == 0 ? -1 : 1;
    }
    return low(pulled * dot(scene_.gravity, n)) >= 0;
  }

  // Takes a body's samples up to this time from its trajectory.
  void retire(Mover& mover, const Real& until, bool is_last) {
    const std::size_t i = mover.body->index;
    if (mover.trajectory->finish(until, history_)) touched_[i] = true;
    while (samples_[i].size() < scene_.samples) {
      const Real time = scene_.interval() * static_cast<int>(samples_[i].size() + 1);
      if (!is_last && high(time - until) > 0) break;
      // One that may lie on either side of an impact is left to the next trajectory. That starts from the
      // states at all of the impact's possible times, which include the sample's.
      samples_[i].push_back(mover.trajectory->at(time));
    }
  }

  // The longest side of the box around the moving bodies, or the farthest that one gets from its start.
  void measure_length() {
    Magnitude& length = history_.length;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      Magnitude least = std::numeric_limits<Magnitude>::infinity(), most = -least;
      for (const RigidBody& body : bodies_) {
        for (std::size_t k = 0; !body.is_fixed() && k < body.outline.corners.size(); ++k) {
          const Magnitude x = approx(body.start.position[axis] + body.outline.corners[k][axis]);
          least = std::min(least, x - approx(body.outline.radius));
          most = std::max(most, x + approx(body.outline.radius));
        }
      }
      length = std::max(length, most - least);
    }
    for (const RigidBody& body : bodies_) {
      for (const State<Real>& state : samples_[body.index])
        length = std::max(length, approx_length(state.position - body.start.position));
    }
  }

  const Scene& scene_;
  Magnitude accuracy_;
  std::vector<RigidBody> bodies_;
  std::vector<Mover> movers_;
  std::vector<Encounter> encounters_;
  std::vector<std::vector<State<Real>>> samples_;  // for each body
  std::vector<bool> touched_;
  SceneHistory history_;
};

// Enclosures widen with every turn and impact, so a long scene needs more bits than its answer.
template <class Read>
auto with_enough_bits(const Scene& scene, long bits, const Read& read) {
  constexpr std::size_t exact_limbs = 48;
  for (const long more : {0, 128, 768}) {
    try {
      const ScopedEffort scope({bits + more, exact_limbs});
      return read(Run(scene, std::ldexp(1.0L, static_cast<int>(spare_bits - bits))));
    } catch (const Undecided&) {
      continue;
    }
  }
  throw Refusal("bodies",
                "the scene has no exact answer: it lies on the edge of one of its conditions, or is too "
                "sensitive to its input to certify");
}

}  // namespace

Evaluation<Real> evaluate(const Scene& scene) {
  return with_enough_bits(scene, current_effort().bits, [](const Run& run) { return run.evaluation(); });
}

}  // namespace impulseref::reference::scene

namespace impulseref::reference {

SceneHistory history_of(const scenes::Scene<Real>& scene) {
  return scene::with_enough_bits(scene, 256, [](const scene::Run& run) { return run.history(); });
}

}  // namespace impulseref::reference
