// Joins the operations' mistakes into one catalogue.
#include <algorithm>
#include <limits>
#include <map>

#include "hooks.hpp"
#include "impulseref/judge/diagnosis.hpp"
#include "mistakes/catalogue.hpp"

namespace impulseref::judge {

namespace {

// Volatile, since GCC 12 can drop a round trip through float when it vectorises one.
double through_float(double value) {
  const volatile auto narrow = static_cast<float>(value);
  return narrow;
}

// Every number is a float, and within what a float engine is allowed.
bool marks_of_float(const Input& in, const Output& got, const Judgement& judgement, const Rule& rule) {
  return rule.bits > 24 && is_all_floats(in, got) &&
         std::all_of(judgement.scores.begin(), judgement.scores.end(), [](const Score& score) {
           return !fails(score.verdict) ||
                  score.off <= std::min(allowed_error * 0x1p-24L * score.scale, score.natural / 1000);
         });
}

// The one mistake that every operation can have, if rounding shows in it.
OperationMistakes::Single float_results(const Solver& right) {
  const auto rounded = [right](const Input& in, std::vector<double>& out) {
    right(in, out);
    for (double& value : out) value = through_float(value);
    return true;
  };
  return {{.name = "through-float",
           .cause = "The results went through single precision, but are judged as double.",
           .fix = "Find the float variable or cast; for an engine that works in float, pass --precision f32.",
           .forms = {rounded},
           .has_marks = marks_of_float},
          std::numeric_limits<int>::max()};
}

struct Catalogue {
  std::vector<Mistake> mistakes;
  std::vector<Suspects> suspects;  // for each operation

  Catalogue() {
    std::vector<OperationMistakes> lists;
    std::map<int, Mistake> in_order;
    for (const Op op : all_ops) {
      OperationMistakes& list = lists.emplace_back(hooks_of(op).mistakes());
      if (is_judged_by_rounding(op)) list.singles.push_back(float_results(list.right));
      for (const auto& [e, order] : list.singles) {
        if (!order) continue;
        const Mistake& mistake =
            in_order.try_emplace(*order, Mistake{e.name, e.cause, e.fix, e.seen_in}).first->second;
        if (mistake.name != e.name) throw std::logic_error("two groups of mistakes have one rank");
      }
    }
    for (const auto& entry : in_order) mistakes.push_back(entry.second);
    if (mistakes.size() > MistakeSet::capacity) throw std::logic_error("MistakeSet::capacity is too small");
    for (std::size_t op = 0; op < lists.size(); ++op) {
      for (const Suspect& suspect : suspects.emplace_back(indexed(lists[op])).singles)
        mistakes.at(suspect.mistake).ops |= 1U << op;
    }
  }

  std::size_t index_of(std::string_view name) const {
    return std::find_if(mistakes.begin(), mistakes.end(), [&](const Mistake& m) { return m.name == name; }) -
           mistakes.begin();
  }

  Suspects indexed(const OperationMistakes& list) const {
    Suspects found{list.right, {}, {}, list.lost_outputs, list.both};
    for (const OperationMistakes::Single& single : list.singles)
      found.singles.push_back({index_of(single.entry.name), single.entry});
    for (const OperationMistakes::Combination& together : list.combinations) {
      CombinedSuspect& suspect = found.combinations.emplace_back(CombinedSuspect{{}, together.solve});
      for (const std::string_view name : together.names) suspect.mistakes.push_back(index_of(name));
    }
    return found;
  }
};

static_assert(all_ops.size() <= 32, "Mistake::ops has a bit for each operation");

const Catalogue& catalogue() {
  static const Catalogue all;
  return all;
}

}  // namespace

bool is_all_floats(const Input& in, const Output& got) {
  const std::vector<Quantity>& quantities = layout_of(in).quantities;
  for (std::size_t q = 0; q < got.given.size(); ++q) {
    for (std::size_t i = 0; i < quantities[q].count && got.given[q] != 0; ++i) {
      const double value = got.values[quantities[q].offset + i];
      if (through_float(value) != value) return false;
    }
  }
  return true;
}

const Suspects& suspects_of(Op op) { return catalogue().suspects[static_cast<std::size_t>(op)]; }

std::span<const Mistake> mistakes() { return catalogue().mistakes; }

const Mistake* find_mistake(std::string_view name) {
  const std::size_t index = catalogue().index_of(name);
  return index < mistakes().size() ? &mistakes()[index] : nullptr;
}

Output solve_mistaken(const Mistake& mistake, const Input& in) {
  const Suspects& suspects = suspects_of(op_of(in));
  const auto own = std::find_if(suspects.singles.begin(), suspects.singles.end(),
                                [&](const Suspect& s) { return &mistakes()[s.mistake] == &mistake; });
  std::vector<double> values;
  if (own == suspects.singles.end() || !own->entry.forms.front()(in, values)) suspects.right(in, values);
  return Output::of(in, std::move(values));
}

}  // namespace impulseref::judge
