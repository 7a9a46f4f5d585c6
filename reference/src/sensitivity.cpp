#include "sensitivity.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "real_value.hpp"

namespace impulseref::reference {
namespace {

namespace mp = boost::multiprecision;
using Wide = mp::number<mp::mpfr_float_backend<57, mp::allocate_stack>, mp::et_off>;

Wide as_adjoint(const Real& x) {
  Wide wide;
  Real::Value::round_into(wide.backend().data(), x);
  return wide;
}

// The derivatives of a step that is not a sum, by its two operands.
std::array<Wide, 2> partials(Step step, const Wide& x, const Wide& y) {
  if (step == Step::multiply) return {y, x};
  if (step == Step::divide) return {1 / y, -x / y / y};
  if (step == Step::root) return {1 / (2 * sqrt(x)), Wide()};
  const Wide squared = x * x + y * y;
  return {y / squared, -x / squared};
}

class Sweeper {
 public:
  explicit Sweeper(const Tape<Real>& tape) : tape_(tape) {
    adjoint_.make_room(tape.nodes.size());
    adjoint_.resize(tape.nodes.size());
    for (const Node<Real>& node : tape.nodes) {
      if (node.step >= Step::multiply)
        slopes_.add(partials(node.step, as_adjoint(node.x), as_adjoint(node.y)));
    }
  }

  // Raises each term to what the derivative of this node gives.
  void sweep(int output, Sensitivity::Terms& terms) {
    Budget::spend(100 * std::ssize(adjoint_));
    std::fill(adjoint_.begin(), adjoint_.end(), Wide());
    if (output >= 0) {
      adjoint_[output] = 1;
      propagate();
    }
    std::size_t inputs = 0, intermediates = 0;
    for (const auto& leaf : tape_.leaves) {
      std::vector<Magnitude>& list = leaf.intermediate ? terms.intermediates : terms.inputs;
      const std::size_t at = leaf.intermediate ? intermediates++ : inputs++;
      if (at == list.size()) list.emplace_back();
      const Magnitude slope = std::abs(mpfr_get_ld(adjoint_[leaf.node].backend().data(), MPFR_RNDN));
      list[at] = std::max(list[at], slope * leaf.size);
    }
  }

 private:
  void propagate() {
    std::size_t slope = slopes_.size();
    for (std::size_t i = adjoint_.size(); i-- > 0;) {
      const Node<Real>& node = tape_.nodes[i];
      const bool linear = node.step < Step::multiply;
      if (!linear) --slope;
      const Wide& weight = adjoint_[i];
      if (weight.is_zero()) continue;
      if (node.a >= 0) adjoint_[node.a] += linear ? weight : weight * slopes_[slope][0];
      if (node.b >= 0) {
        adjoint_[node.b] += !linear ? weight * slopes_[slope][1] : node.step == Step::add ? weight : -weight;
      }
    }
  }

  const Tape<Real>& tape_;
  Counted<std::array<Wide, 2>> slopes_;
  Counted<Wide> adjoint_;
};

}  // namespace

Magnitude Sensitivity::total(std::size_t quantity) const {
  const auto sum = [](const std::vector<Magnitude>& terms) {
    return std::accumulate(terms.begin(), terms.end(), Magnitude{0});
  };
  return std::max(sum(quantities[quantity].inputs), sum(quantities[quantity].intermediates));
}

void Sensitivity::widen(const Sensitivity& other) {
  for (std::size_t q = 0; q < quantities.size(); ++q) {
    std::vector<Magnitude>& terms = quantities[q].inputs;
    for (std::size_t i = 0; i < terms.size(); ++i)
      terms[i] = std::max(terms[i], other.quantities[q].inputs[i]);
  }
}

Sensitivity sensitivity_of(const Tape<Real>& tape, const std::vector<Traced<Real>>& values,
                           const Layout& layout) {
  Sweeper sweeper(tape);
  Sensitivity result;
  for (const Quantity& quantity : layout.quantities) {
    Sensitivity::Terms& terms = result.quantities.emplace_back();
    if (!quantity.scaled_as.empty()) {
      terms = result.quantities.at(layout.index_of(quantity.scaled_as));
      continue;
    }
    for (std::size_t c = 0; c < quantity.count; ++c) sweeper.sweep(values[quantity.offset + c].node, terms);
  }
  return result;
}

}  // namespace impulseref::reference
