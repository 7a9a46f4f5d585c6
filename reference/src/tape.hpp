// The record of how traced numbers were computed.
#pragma once

#include <cstdint>
#include <list>
#include <utility>
#include <vector>

#include "impulseref/reference/budget.hpp"
#include "quick.hpp"

namespace impulseref::reference {

enum class Step : std::uint8_t { leaf, add, subtract, multiply, divide, root, angle };

// A list whose memory counts towards the budget.
template <class T>
class Counted : public std::vector<T> {
 public:
  Counted() = default;
  ~Counted() { Budget::give_back(bytes_); }
  Counted(const Counted&) = delete;
  Counted& operator=(const Counted&) = delete;

  // Returns its index.
  [[gnu::always_inline]] int add(T item) {
    if (this->size() == this->capacity()) make_room(std::max<std::size_t>(512, this->size() / 2));
    this->push_back(std::move(item));
    return static_cast<int>(this->size()) - 1;
  }

  [[gnu::noinline]] void make_room(std::size_t more) {
    if (this->size() + more <= this->capacity()) return;
    const auto bytes = static_cast<std::int64_t>((this->size() + more) * sizeof(T));
    Budget::take(bytes - std::exchange(bytes_, bytes));
    this->reserve(this->size() + more);
  }

 private:
  std::int64_t bytes_ = 0;
};

// A step whose operands are -1 where they are constants. Their values are kept only where the derivative
// needs them.
template <class V>
struct Node {
  Step step;
  int a, b;
  V x, y;

  static Node of(Step step, int a, int b, const V& x, const V& y) {
    return step >= Step::multiply ? Node{step, a, b, x, y} : Node{step, a, b, {}, {}};
  }
};

// The cheap tier keeps each step's two slopes instead, as doubles with a bound on their error.
struct Slope {
  double mid = 0, rad = 0;

  friend Slope operator*(const Slope& a, const Slope& b) {
    return rounded(a.mid * b.mid, std::abs(a.mid) * b.rad + a.rad * (std::abs(b.mid) + b.rad));
  }
  friend Slope inverse(const Slope& x) {
    if (!(std::abs(x.mid) > 2 * x.rad)) throw Undecided();
    const double mid = 1 / x.mid;
    return rounded(mid, 2 * std::abs(mid) * (x.rad * std::abs(mid)));
  }
  friend Slope sqrt(const Slope& x) {
    const double mid = std::sqrt(x.mid);
    return rounded(mid, x.rad / mid);
  }

 private:
  static Slope rounded(double mid, double carried) {
    return {mid, (carried + 0x1p-53 * std::abs(mid) + 0x1p-900) * (1 + 0x1p-48)};
  }
};

template <>
struct Node<Quick> {
  int a, b;
  Slope by_a, by_b;

  [[gnu::always_inline]] static Node of(Step step, int a, int b, const Quick& x, const Quick& y) {
    const auto slope = [](const Quick& s) { return Slope{s.leading(), s.spread()}; };
    if (step < Step::multiply) return {a, b, {1}, {step == Step::subtract ? -1.0 : 1.0}};
    if (step == Step::multiply) return {a, b, slope(y), slope(x)};
    if (step == Step::root) return {a, b, inverse(Slope{2} * sqrt(slope(x))), {}};
    const Slope share = inverse(slope(step == Step::divide ? y : x * x + y * y));
    if (step == Step::divide) return {a, b, share, slope(-x) * share * share};
    return {a, b, slope(y) * share, slope(-x) * share};
  }
};

// Sums of very many terms, which the cheap tier holds as one node each, with a slope by each input.
struct Fold {
  int first_node = 0;          // the sums' nodes follow one another
  std::vector<int> inputs;     // their nodes
  Counted<double> slopes;      // of each sum in turn
  std::vector<double> errors;  // for each sum, the most that any of its slopes is off
};

template <class V>
struct Tape {
  struct Leaf {
    Magnitude size;
    int node;
    bool intermediate;  // not an input, but a coordinate that every engine has to round
  };

  Counted<Node<V>> nodes;
  std::vector<Leaf> leaves;
  std::list<Fold> folds;
  Magnitude largest_coordinate = 0;

  static inline thread_local Tape* current = nullptr;

  // A sweep then has no memory to spare for lanes.
  bool is_long() const { return nodes.size() > 100'000; }

  [[gnu::always_inline]] int record(Step step, int a = -1, int b = -1, const V& x = {}, const V& y = {}) {
    return nodes.add(Node<V>::of(step, a, b, x, y));
  }
};

// Makes a tape the one that this thread's traced numbers write to, for as long as it lives.
template <class V>
class Recording {
 public:
  explicit Recording(Tape<V>& tape) : outer_(std::exchange(Tape<V>::current, &tape)) {}
  ~Recording() { Tape<V>::current = outer_; }
  Recording(const Recording&) = delete;
  Recording& operator=(const Recording&) = delete;

 private:
  Tape<V>* outer_;
};

}  // namespace impulseref::reference
