#include "impulseref/golden/shrink.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <utility>

#include "hooks.hpp"
#include "impulseref/judge/verdict.hpp"
#include "impulseref/reference/reference.hpp"
#include "numbers.hpp"
#include "transform.hpp"

namespace impulseref::golden {
namespace {

// 0 is free. After it come 1, -1, 2, -2 and 1/2, then 3, 4 and so on.
std::size_t cost_of(double x) {
  if (x == 0) return 0;
  const int digits = 52 - std::countr_zero(std::bit_cast<std::uint64_t>(x) | (std::uint64_t{1} << 52));
  const int exponent = std::ilogb(x);
  const int cost = 1 + 3 * digits + (exponent < 0 ? 1 - 2 * exponent : 2 * exponent) + (x < 0);
  return static_cast<std::size_t>(cost);
}

// A mass, a density or a radius of 0 makes a special case, which tells a reader less than one of 1 does. A
// polygon, a box and a hull are the exceptions: they are plainer without a radius.
std::size_t vanishing_sizes(const Input& in) {
  std::size_t count = 0;
  for_each_leaf(in, [&]<class X>(const X& leaf, Role role, const Path& path) {
    if (path.unit.mass != 0 && leaf == X{}) ++count;
    if (path.unit == units::length && role == Role::non_negative)
      for_each_component(leaf, [&](double x, const Path&) { count += x == 0; });
  });
  const auto sharp = [&](const auto& shape, const Path&) { count -= shape.radius == 0; };
  for_each_part<Polygon>(in, sharp);
  for_each_part<Box>(in, sharp);
  for_each_part<Hull>(in, sharp);
  return count;
}

std::vector<double> numbers_of(const Input& in) {
  std::vector<double> numbers;
  for_each_number(in, [&](double number, Role, const Path&) { numbers.push_back(number); });
  return numbers;
}

bool fits_binary32(const Input& in) {
  const std::vector<double> numbers = numbers_of(in);
  return std::all_of(numbers.begin(), numbers.end(), [](double x) {
    return std::abs(x) <= std::numeric_limits<float>::max() && static_cast<float>(x) == x;
  });
}

bool has_answer(const Input& in) {
  try {
    reference::validate(in);
    if (!hooks_of(op_of(in)).surely_has_answer(in)) reference::certify(in, {1, false});
    return true;
  } catch (const reference::Refusal&) {
    return false;
  } catch (const reference::Undecided&) {
    return false;
  }
}

// Collects the distinct candidates that are simpler than an input, valid or not.
class Candidates {
 public:
  explicit Candidates(const Input& in) : in_(in), limit_(complexity(in)), binary32_(fits_binary32(in)) {
    for (Input& smaller : hooks_of(op_of(in)).smaller_structures(in)) offer(std::move(smaller));
    // A scene's rule is fair only at ordinary sizes and speeds, so its hooks alone may change it.
    if (!judge::is_judged_by_rounding(op_of(in))) return;
    move_to_origin();
    change_units();
    round_everything();
    Input scratch = in;
    const std::vector<Leaf> leaves = leaves_of(scratch);
    for (const Leaf& leaf : leaves) replace_whole(scratch, leaf);
    for (const Leaf& leaf : leaves) {
      for (std::size_t i = 0; i < leaf.numbers.size(); ++i) replace_number(scratch, leaf, i);
    }
  }

  std::vector<Input> take() { return std::move(found_); }

 private:
  void offer(Input candidate) {
    if (binary32_) round_to_binary32(candidate);
    if (complexity(candidate) >= limit_ || (binary32_ && !fits_binary32(candidate))) return;
    // Repeats come from neighbouring rules.
    const auto recent = found_.end() - std::min<std::ptrdiff_t>(std::ssize(found_), 12);
    if (std::find(recent, found_.end(), candidate) == found_.end()) found_.push_back(std::move(candidate));
  }

  template <class Change>
  void offer_changed(const Change& change) {
    Input candidate = in_;
    change(candidate);
    offer(std::move(candidate));
  }

  // Puts the first or the last point at the origin, or halves its distance from there.
  void move_to_origin() {
    Input scratch = in_;
    std::vector<Vec3<double>> points;
    for (const Leaf& leaf : leaves_of(scratch)) {
      if (leaf.role != Role::coordinate) continue;
      points.push_back({*leaf.numbers[0], *leaf.numbers[1], leaf.numbers.size() > 2 ? *leaf.numbers[2] : 0});
    }
    if (points.empty()) return;
    const Vec3<double>& p = points.front();
    const Vec3<double> half{round_to_bits(p.x / 2, 2), round_to_bits(p.y / 2, 2), round_to_bits(p.z / 2, 2)};
    for (const Vec3<double>& offset :
         {points.back(), p, Vec3<double>{p.x, 0, 0}, Vec3<double>{0, p.y, 0}, half}) {
      offer_changed([&](Input& in) { translate(in, -offset); });
    }
  }

  void change_units() {
    for (const double f : {0x1p8, 0x1p-8, 2.0, 0.5}) {
      for (const UnitFactors& factors : {UnitFactors{f, 1, 1}, UnitFactors{1, f, 1}, UnitFactors{1, 1, f}}) {
        offer_changed([&](Input& in) { rescale(in, factors); });
      }
    }
  }

  // Points go to a grid, which keeps their differences round too. Other numbers keep a few bits.
  void round_everything() {
    for (const int bits : {1, 2, 3, 5, 8, 12, 24}) {
      for (const bool points : {true, false}) {
        offer_changed([&](Input& in) {
          for_each_number(in, [&](double& x, Role role, const Path&) {
            if (role != Role::coordinate) x = round_to_bits(x, bits);
            if (role == Role::coordinate && points) x = round_to_step(x, power_of_two(1 - bits));
          });
        });
      }
    }
  }

  // Offers `scratch` with these values in the leaf, then puts the old ones back.
  void offer_values(const Input& scratch, const Leaf& leaf, std::vector<double> values) {
    const auto exchange = [&] {
      for (std::size_t i = 0; i < values.size(); ++i) std::swap(*leaf.numbers[i], values[i]);
    };
    exchange();
    offer(scratch);
    exchange();
  }

  static std::vector<double> values_of(const Leaf& leaf) {
    std::vector<double> values;
    values.reserve(leaf.numbers.size());
    for (const double* number : leaf.numbers) values.push_back(*number);
    return values;
  }

  // Zeros, an axis or the identity, or every component rounded.
  void replace_whole(const Input& scratch, const Leaf& leaf) {
    const std::vector<double> old = values_of(leaf);
    if (old.size() == 1) return;
    if (old.size() == 9) {
      offer_values(scratch, leaf, {1, 0, 0, 0, 1, 0, 0, 0, 1});
      offer_values(scratch, leaf, {old[0], 0, 0, 0, old[4], 0, 0, 0, old[8]});
    }
    if (leaf.role != Role::non_negative) offer_values(scratch, leaf, std::vector<double>(old.size(), 0));
    for (const double step : {1.0, 0.25}) {
      std::vector<double> values = old;
      for (double& x : values) x = round_to_step(x, step);
      offer_values(scratch, leaf, values);
    }
  }

  void replace_number(const Input& scratch, const Leaf& leaf, std::size_t i) {
    std::vector<double> values = values_of(leaf);
    const double x = values[i];
    const double whole = std::trunc(x);
    const bool is_size = leaf.role == Role::non_negative;
    for (const double y :
         {is_size ? 1.0 : 0.0, is_size ? 0.0 : 1.0, -1.0, 2.0, 0.5, whole, whole + (x < 0 ? -1 : 1),
          round_to_bits(x, 1), round_to_bits(x, 2), round_to_bits(x, 4), round_to_bits(x, 8),
          round_to_bits(x, 16), x / 2, x * 2, -x}) {
      if (cost_of(y) >= cost_of(x) && !(is_size && y == 1)) continue;
      values[i] = y + 0.0;
      if (values.size() == 9) values[i % 3 * 3 + i / 3] = values[i];  // a tensor stays symmetric
      offer_values(scratch, leaf, values);
    }
  }

  const Input& in_;
  std::size_t limit_;
  bool binary32_;
  std::vector<Input> found_;
};

// The first valid candidate that fails. Candidates are validated only as they are needed.
std::optional<Input> step(const Input& in, const FirstFailing& first_failing, std::size_t batch_size) {
  std::vector<Input> candidates = Candidates(in).take();
  for (auto next = candidates.begin(); next != candidates.end();) {
    std::vector<Input> batch;
    for (; next != candidates.end() && batch.size() < batch_size; ++next) {
      if (has_answer(*next)) batch.push_back(std::move(*next));
    }
    if (batch.empty()) break;
    if (const auto failing = first_failing(batch)) return std::move(batch[*failing]);
  }
  return std::nullopt;
}

Input descend(Input in, const FirstFailing& first_failing, std::size_t max_steps, std::size_t batch_size) {
  for (std::size_t steps = 0; steps < max_steps; ++steps) {
    std::optional<Input> next = step(in, first_failing, batch_size);
    if (!next) break;
    in = std::move(*next);
  }
  return in;
}

}  // namespace

std::size_t complexity(const Input& in) {
  std::size_t cost = hooks_of(op_of(in)).structure_cost(in) + 4 * vanishing_sizes(in);
  for_each_number(in, [&](double number, Role, const Path&) { cost += 4 + cost_of(number); });
  return cost;
}

std::vector<Input> simpler(const Input& in) {
  std::vector<Input> candidates = Candidates(in).take();
  std::erase_if(candidates, [](const Input& candidate) { return !has_answer(candidate); });
  return candidates;
}

Input shrink_in_batches(Input in, const FirstFailing& first_failing, std::size_t max_steps) {
  return descend(std::move(in), first_failing, max_steps, 128);
}

Input shrink(Input in, const std::function<bool(const Input&)>& fails, std::size_t max_steps) {
  const auto first_failing = [&](std::span<const Input> one) {
    return fails(one.front()) ? std::optional<std::size_t>(0) : std::nullopt;
  };
  return descend(std::move(in), first_failing, max_steps, 1);
}

}  // namespace impulseref::golden
