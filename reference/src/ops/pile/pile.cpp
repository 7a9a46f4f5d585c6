#include "pile.hpp"

#include <map>
#include <memory>

#include "interior.hpp"
#include "partition.hpp"
#include "quick_sweep.hpp"
#include "several_contacts.hpp"
#include "sizes.hpp"

namespace impulseref::reference::pile {
namespace {

// Movable bodies that touch, directly or not.
struct Island {
  struct Coordinate {
    std::size_t body, index;
  };
  std::vector<std::size_t> contacts;
  std::vector<Coordinate> coordinates;    // the free ones that can move
  long bits = 0;                          // of its floating point
  std::unique_ptr<InteriorPoint> solver;  // null if nothing pushes
  Real gap;                               // j.w
};

Problem<Real> problem_of(const ContactSet<Real>& in) {
  return Simultaneous2d<Real>{in.bodies, in.contacts, in.restitution};
}
Problem<Real> problem_of(const ContactSet3<Real>& in) {
  return Simultaneous3d<Real>{in.bodies, in.contacts, in.restitution};
}

template <template <class> class Set>
class Pile {
  using Twist = typename Assembly<Set<Real>>::Bodies::Twist;
  static constexpr std::size_t count = std::tuple_size_v<Twist>, linear = count == 3 ? 2 : 3;

 public:
  explicit Pile(const Set<Real>& in) : in_(in), parts_(in), impulses_(in.contacts.size()) {
    parts_.note_contacts(in);
    for (const auto& row : parts_.rows)
      rises_.push_back(demand(row.speed, in.restitution, sign(row.speed) < 0));
  }

  bool solve(long bits) {
    return find_islands() &&
           std::ranges::all_of(islands_, [&](auto& entry) { return solve(entry.second, bits); });
  }

  Evaluation<Real> answer() const {
    Evaluation<Real> out;
    parts_.mechanism.report(out);
    for (std::size_t i = 0; i < out.values.size(); ++i) {
      const Island* island = island_of(i / count);
      if (island == nullptr) continue;
      const Twist c = along(i);
      const Real radius = sqrt(island->gap * inner(c, body(i / count).response(c)));
      out.values[i] += hull(-radius, radius);
    }
    return out;
  }

  // By implicit differentiation where the search ended, which weighs both sides of a tie. A contact that
  // neither closes nor parts would bounce on one side, and each such adds what that could do.
  Magnitude sensitivity(std::size_t quantity) {
    if (equations_.empty()) trace();
    const std::size_t owner = quantity / 2, first = owner * count + (quantity % 2 == 0 ? 0 : linear);
    const Island* island = island_of(owner);
    Sweep<1> sweep(tape_);
    QuickTerms terms;
    Magnitude of_ties = 0;
    for (std::size_t i = first; i < owner * count + (quantity % 2 == 0 ? linear : count); ++i) {
      std::vector<Seed> seeds{{outputs_[i]}};
      if (island != nullptr) add_equations(*island, i, seeds);
      sweep.run(seeds);
      sweep.raise(terms);
      if (island != nullptr)
        of_ties = std::max(of_ties, bounces_by_rounding(*island, std::span(seeds).subspan(1)));
    }
    return terms.total().high + of_ties;
  }

 private:
  const auto& body(std::size_t i) const { return parts_.mechanism.bodies()[i]; }

  bool moves(std::size_t i) const {
    return std::ranges::any_of(body(i).per_mass(), [](const Real& x) { return !is_zero(x); });
  }

  // What an output is of its body's free coordinates.
  Twist along(std::size_t output) const {
    Twist axis;
    axis[output % count] = 1;
    return body(output / count).freed(axis);
  }

  // Null if no impulse reaches the body.
  const Island* island_of(std::size_t i) const {
    const auto found = islands_.find(roots_[i]);
    return found != islands_.end() && found->second.solver ? &found->second : nullptr;
  }

  // False if a contact closes that nothing can stop.
  bool find_islands() {
    Partition joined(in_.bodies.size());
    for (const auto& c : in_.contacts) {
      if (moves(c.a) && moves(c.b)) joined.join(c.a, c.b);
    }
    for (std::size_t i = 0; i < in_.bodies.size(); ++i) {
      roots_.push_back(joined.root(i));
      for (std::size_t k = 0; k < count; ++k) {
        if (!is_zero(body(i).per_mass()[k])) islands_[roots_[i]].coordinates.push_back({i, k});
      }
    }
    for (std::size_t i = 0; i < in_.contacts.size(); ++i) {
      const auto& c = in_.contacts[i];
      if (sign(parts_.mechanism.coupling(parts_.rows[i], parts_.rows[i])) > 0) {
        islands_[roots_[moves(c.a) ? c.a : c.b]].contacts.push_back(i);
      } else if (sign(rises_[i]) > 0) {
        return false;
      }
    }
    return true;
  }

  std::unique_ptr<InteriorPoint> solver_for(const Island& island) const {
    Column masses, rises;
    std::map<std::size_t, std::size_t> place;
    for (const auto [owner, k] : island.coordinates) {
      place[owner * count + k] = masses.size();
      masses.push_back(1 / Floating(body(owner).per_mass()[k]));
    }
    std::vector<Entry> g;
    for (const std::size_t contact : island.contacts) {
      const auto& row = parts_.rows[contact];
      for (std::size_t k = 0; k < 2 * count; ++k) {
        const Real& value = row.on[k / count][k % count];
        const auto column = place.find(row.bodies[k / count] * count + k % count);
        if (column != place.end() && !is_zero(value))
          g.push_back({rises.size(), column->second, Floating(value)});
      }
      rises.emplace_back(rises_[contact]);
    }
    return std::make_unique<InteriorPoint>(std::move(g), std::move(masses), std::move(rises));
  }

  // The bound is on an energy, so a light body beside a heavy one needs more bits.
  long bits_for_mass_ratio(const Island& island) const {
    std::vector<double> sizes;
    sizes.reserve(island.coordinates.size());
    for (const auto [owner, k] : island.coordinates) sizes.push_back(log2_size(body(owner).per_mass()[k]));
    const auto [least, most] = std::ranges::minmax(sizes);
    return std::lround((most - least) / 2);
  }

  bool solve(Island& island, long bits) {
    if (std::ranges::none_of(island.contacts, [&](std::size_t i) { return sign(rises_[i]) > 0; }))
      return true;
    bits += bits_for_mass_ratio(island);
    island.bits = 2 * bits + 144;
    const ScopedEffort scope({.bits = island.bits, .exact_limbs = 0});
    island.solver = solver_for(island);
    if (!island.solver->search(bits)) return false;
    for (std::size_t k = 0; k < island.contacts.size(); ++k) {
      const std::size_t i = island.contacts[k];
      parts_.mechanism.push_among_others(parts_.rows[i], impulses_[i] = island.solver->impulses()[k].exact());
    }
    for (const std::size_t i : island.contacts) {
      const auto& row = parts_.rows[i];
      const Real w = inner(row.on[0], parts_.mechanism.change_of(row.bodies[0])) +
                     inner(row.on[1], parts_.mechanism.change_of(row.bodies[1])) - rises_[i];
      if (may_be_zero(w) || sign(w) < 0 || sign(impulses_[i]) < 0) return false;
      island.gap += impulses_[i] * w;
    }
    return true;
  }

  // What the contacts that neither close nor part could add to an output, by bouncing. `weights` are how it
  // answers to each contact's speed. Contacts of the same two bodies share their velocities.
  Magnitude bounces_by_rounding(const Island& island, std::span<const Seed> weights) const {
    std::map<std::pair<std::size_t, std::size_t>, Vec3<Magnitude>> along_normals;
    Magnitude sum = 0;
    for (std::size_t k = 0; k < island.contacts.size(); ++k) {
      if (!is_zero(parts_.rows[island.contacts[k]].speed)) continue;
      const auto& c = in_.contacts[island.contacts[k]];
      const Vec3<Magnitude> push =
          weights[k].weight * convert<Magnitude>(in_space(c.normal), [](const Real& x) { return approx(x); });
      along_normals[{c.a, c.b}] += push;
      for (const auto* given : {&in_.bodies[c.a], &in_.bodies[c.b]}) {
        if (const Magnitude spin = largest(given->angular_velocity); spin > 0)
          sum += length(push) * spin * approx_length(c.point - given->position);
      }
    }
    for (const auto& [pair, push] : along_normals)
      sum += length(push) *
             (largest(in_.bodies[pair.first].velocity) + largest(in_.bodies[pair.second].velocity));
    return approx(in_.restitution) * sum;
  }

  // Records the outputs, each contact's speed and each coordinate's change, with the answer held fixed.
  void trace() {
    using R = Traced<Quick>;
    const Recording recording(tape_);
    const Set<R> in = as_leaves<Quick>(in_, sizes_of(problem_of(in_)));
    Assembly parts(in);
    std::vector<typename Assembly<Set<R>>::Bodies::Twist> changes(in.bodies.size());
    for (std::size_t i = 0; i < changes.size(); ++i) {
      const Twist change = parts_.mechanism.change_of(i);
      for (std::size_t k = 0; k < count; ++k) changes[i][k] = R(Quick(change[k]));
      for (const R& x : parts.mechanism.bodies()[i].after(changes[i])) outputs_.push_back(x.node);
    }
    for (std::size_t i = 0; i < parts.rows.size(); ++i) {
      const auto& row = parts.rows[i];
      parts.mechanism.push(row, R(Quick(impulses_[i])));
      const R rise = demand(row.speed, in.restitution, sign(parts_.rows[i].speed) < 0);
      equations_.push_back(
          (inner(row.on[0], changes[row.bodies[0]]) + inner(row.on[1], changes[row.bodies[1]]) - rise).node);
    }
    for (std::size_t i = 0; i < changes.size(); ++i) {
      for (const R& x : parts.mechanism.change_of(i)) equations_.push_back(x.node);
    }
  }

  void add_equations(const Island& island, std::size_t output, std::vector<Seed>& seeds) const {
    const ScopedEffort scope({island.bits});
    const Twist own = along(output);
    Column c;
    c.reserve(island.coordinates.size());
    for (const auto [owner, k] : island.coordinates)
      c.emplace_back(owner == output / count ? own[k] : Real());
    const std::vector<double> weights = island.solver->adjoint(c);
    std::size_t next = 0;
    for (const std::size_t i : island.contacts) seeds.push_back({equations_[i], weights[next++]});
    for (const auto [owner, k] : island.coordinates)
      seeds.push_back({equations_[impulses_.size() + owner * count + k], weights[next++]});
  }

  Set<Real> in_;
  Assembly<Set<Real>> parts_;
  std::vector<Real> rises_, impulses_;
  std::vector<std::size_t> roots_;  // of each body's island
  std::map<std::size_t, Island> islands_;
  Tape<Quick> tape_;
  std::vector<int> outputs_, equations_;  // nodes
};

template <template <class> class Set>
std::optional<Evaluation<Real>> evaluate_set(const Set<Real>& in) {
  const long bits = current_effort().answer_bits;
  const ScopedEffort exact({bits + 64});
  const auto pile = std::make_shared<Pile<Set>>(in);
  if (!pile->solve(bits)) return std::nullopt;
  Evaluation<Real> out = pile->answer();
  out.own_sensitivity = [pile](std::size_t quantity) { return pile->sensitivity(quantity); };
  return out;
}

}  // namespace

std::optional<Evaluation<Real>> evaluate(const ContactSet<Real>& in) { return evaluate_set(in); }
std::optional<Evaluation<Real>> evaluate(const ContactSet3<Real>& in) { return evaluate_set(in); }

}  // namespace impulseref::reference::pile
