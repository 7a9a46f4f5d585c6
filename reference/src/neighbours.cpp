#include "impulseref/reference/neighbours.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <random>

#include "evaluation.hpp"
#include "nearby.hpp"

namespace impulseref::reference {
namespace {

// The finaliser of SplitMix64.
std::uint64_t mixed(std::uint64_t x) {
  x = (x ^ (x >> 30U)) * 0xBF58476D1CE4E5B9ULL;
  x = (x ^ (x >> 27U)) * 0x94D049BB133111EBULL;
  return x ^ (x >> 31U);
}

// A step of at most 1024, and at least half that, up or down.
int step_from(std::uint64_t random) {
  const auto draw = static_cast<int>(random % 1024);
  return draw < 512 ? draw - 1024 : draw;
}

// Its leading 8 bits, which keep a neighbour's numbers short.
double shortened(Magnitude size) {
  const auto bits = std::bit_cast<std::uint64_t>(static_cast<double>(size));
  constexpr unsigned dropped = 53 - 8;
  const std::uint64_t below_half = (std::uint64_t{1} << (dropped - 1)) - 1;
  const auto rounded =
      std::bit_cast<double>((bits + below_half + (bits >> dropped & 1U)) >> dropped << dropped);
  return std::isfinite(rounded) ? rounded : static_cast<double>(size);
}

// Each number moves by its step times 2^(exponent - 10) times its size, and the other way if `index` is odd.
template <class V, class In>
Problem<V> stepped(const In& in, const std::vector<int>& steps, const std::vector<Magnitude>& sizes,
                   long exponent, int index) {
  V unit;
  if constexpr (std::is_same_v<V, Real>) {
    unit = Real::power_of_two(exponent - 10);
  } else {
    if (exponent < -80) throw Undecided();
    unit = Quick(std::ldexp(1.0, static_cast<int>(exponent) - 10));
  }
  std::size_t next = 0;
  return convert<V>(in, [&](const auto& x) {
    const std::size_t i = next++;
    return V(x) + (index % 2 == 0 ? steps[i] : -steps[i]) * unit * V(shortened(sizes[i]));
  });
}

// Steps of unequal length, or equal coordinates would often stay equal. The standard fixes this generator's
// output, so scales are the same everywhere.
std::vector<int> steps_in_order(std::size_t count, int index) {
  std::mt19937 random(index / 2);
  std::vector<int> steps(count);
  for (int& step : steps) step = step_from(random());
  return steps;
}

// Here each vector's step follows from its own value, and is reversed with it. So swapping two bodies, which
// reverses their normal, gives the same neighbours.
std::vector<int> steps_by_value(const Input& in, int index) {
  std::vector<int> steps;
  for_each_leaf(in, [&](const auto& leaf, Role, const Path&) {
    int sense = 0;
    std::uint64_t seed = 1 + index / 2;
    for_each_component(leaf, [&](double x, const Path&) {
      if (sense == 0 && x != 0) sense = x > 0 ? 1 : -1;
      seed = mixed(seed + std::bit_cast<std::uint64_t>(sense * x + 0.0));
    });
    for_each_component(leaf, [&](double, const Path&) {
      steps.push_back((sense < 0 ? -1 : 1) * step_from(seed = mixed(seed + 1)));
    });
  });
  return steps;
}

// `make` takes a 0 of the number type in which to give an input. None where that has no answer.
template <class Make>
std::optional<std::uint64_t> branch_of(const Make& make) {
  try {
    try {
      return evaluate(make(Quick())).branches.hash;
    } catch (const Undecided&) {
      return estimate(make(Real()), {}).branch;
    }
  } catch (const Undecided&) {
    return std::nullopt;
  } catch (const Refusal&) {
    return std::nullopt;
  }
}

}  // namespace

Problem<Real> neighbour(const Problem<Real>& in, const std::vector<Magnitude>& sizes, long exponent,
                        int index) {
  return stepped<Real>(in, steps_in_order(sizes.size(), index), sizes, exponent, index);
}

Problem<Quick> quick_neighbour(const Input& in, const std::vector<Magnitude>& sizes, int exponent,
                               int index) {
  // Seeding the generator takes longer than a small case does.
  thread_local std::array<std::vector<int>, kink_samples / 2> known;
  std::vector<int>& steps = known.at(index / 2);
  if (steps.size() < sizes.size()) steps = steps_in_order(sizes.size(), index);
  return stepped<Quick>(in, steps, sizes, exponent, index);
}

std::optional<std::size_t> solutions_if_smooth(const Input& in, long exponent) {
  const std::vector<Magnitude> sizes = input_sizes(in);
  const double share = std::ldexp(1.0, static_cast<int>(std::max(exponent + 1, -200L)));
  std::size_t next = 0;
  const auto blurred = [&](double x) {
    const auto size = static_cast<double>(sizes[next++]);
    return size == 0 ? Quick(x) : Quick(x).widened(share * size + 0x1p-900);
  };
  try {
    return evaluate(convert<Quick>(in, blurred)).solutions;
  } catch (const Undecided&) {
    return std::nullopt;
  }
}

std::vector<Problem<Real>> across_branches(const Input& in, long exponent) {
  const bool has_many = contacts_in(in) > few_contacts;
  if (!has_many && solutions_if_smooth(in, exponent)) return {};
  const std::vector<Magnitude> sizes = input_sizes(in);
  if (has_many) {
    const std::vector<int> steps = steps_by_value(in, 0);
    return {stepped<Real>(in, steps, sizes, exponent, 0), stepped<Real>(in, steps, sizes, exponent, 1)};
  }
  std::vector<std::optional<std::uint64_t>> seen{
      std::nullopt, branch_of([&]<class V>(const V&) { return convert<V>(in); })};
  std::vector<Problem<Real>> found;
  for (int index = 0; index < neighbours_tried; ++index) {
    const std::vector<int> steps = steps_by_value(in, index);
    const auto moved = [&]<class V>(const V&) { return stepped<V>(in, steps, sizes, exponent, index); };
    const std::optional<std::uint64_t> branch = branch_of(moved);
    if (std::find(seen.begin(), seen.end(), branch) != seen.end()) continue;
    seen.push_back(branch);
    found.push_back(moved(Real()));
  }
  return found;
}

bool near_a_branch(const Input& in, Magnitude relative) {
  return !across_branches(in, std::ilogb(relative) + 2).empty();
}

}  // namespace impulseref::reference
