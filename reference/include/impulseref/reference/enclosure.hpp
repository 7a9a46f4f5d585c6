// The cheap tier: the same derivations as certify(), in pairs of doubles. Tens of times quicker, and as
// rigorous, but it gives up where a branch is close.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "impulseref/reference/ball.hpp"
#include "impulseref/reference/instances.hpp"

namespace impulseref::reference {

class Derivatives;

struct Enclosure {
  std::vector<Ball> values;
  // For each quantity: N, and bounds on S. Until a scale is asked for, its upper bound may be infinite.
  std::vector<Magnitude> natural, scale_low, scale_high;
  std::shared_ptr<Derivatives> derivatives{};  // what narrow_scale() has worked out so far
};

// The cheap tier's answer in its own numbers, with which a result is compared more quickly than with Balls.
class CheapAnswer {
 public:
  // Of one quantity, by its largest component. `off` is NaN if doubles cannot tell.
  struct Comparison {
    double off, doubt, size, natural;
    double least_scale;  // a lower bound on S
  };

  // As enclose().
  explicit CheapAnswer(const Input& in);
  CheapAnswer(CheapAnswer&&) noexcept;
  ~CheapAnswer();

  // If not, nothing else may be asked.
  bool is_found() const { return numbers_ != nullptr; }

  // `got` is in the order of the layout.
  Comparison compare(std::size_t quantity, std::span<const double> got) const;
  // 0 for a number that may be.
  std::vector<Magnitude> middles() const;
  Enclosure enclosure() const;

 private:
  struct Numbers;
  std::unique_ptr<const Numbers> numbers_;
};

// The input must be valid. Throws Refusal as certify() does.
std::optional<Enclosure> enclose(const Input& in, bool scale);

// Narrows the bounds on one quantity's scale, in an enclosure of this input; false if there is no more to be
// done. At a kink the upper bound stays infinite unless `across_kinks`, which costs several times as much.
bool narrow_scale(const Input& in, Enclosure& enclosure, std::size_t quantity, bool across_kinks);

// For a contact whose bounds do not close, which makes enclose() throw Undecided. Only its distance is
// enclosed.
std::optional<Enclosure> enclose_roughly(const Input& in);

}  // namespace impulseref::reference
