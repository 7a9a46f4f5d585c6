// The cheap tier's sums of |dy/dx| size(x) for one input, each worked out when it is first asked for.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "impulseref/operations.hpp"
#include "quick_sweep.hpp"

namespace impulseref::reference {

class Derivatives {
 public:
  explicit Derivatives(std::function<Magnitude(std::size_t)> own = {}) : own_(std::move(own)) {}

  // Every call must have the same input. At a kink the upper bound is infinite unless `across_kinks`, and so
  // it is wherever the cheap tier gives up.
  Bounds of(const Input& in, std::size_t quantity, bool across_kinks);

 private:
  // One evaluation, with its tape.
  struct Trace {
    Tape<Quick> tape;
    std::vector<Traced<Quick>> values;
    std::vector<Magnitude> natural;
    bool tie;

    template <class In>
    Trace(const In& in, const std::vector<Magnitude>& sizes);
    std::vector<QuickTerms> terms_of(const Layout& layout, std::span<const std::size_t> quantities) const;
  };

  void sweep_from(std::size_t quantity, const Layout& layout, std::size_t sweeps);
  void sample_kink(const Input& in, const Layout& layout);

  std::function<Magnitude(std::size_t)> own_;  // as in Evaluation
  std::vector<Magnitude> sizes_;
  std::optional<Trace> trace_;
  std::vector<std::optional<Bounds>> sums_;
  bool kink_is_sampled_ = false, gave_up_ = false;
};

}  // namespace impulseref::reference
