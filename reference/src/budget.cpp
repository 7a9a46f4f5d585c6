#include "impulseref/reference/budget.hpp"

namespace impulseref::reference {
namespace {

struct Left {
  bool counts = false;
  std::int64_t steps = 0, bytes = 0;
};

thread_local Left left;

}  // namespace

Budget::Budget(std::int64_t steps, std::int64_t bytes) : outermost_(!left.counts) {
  if (outermost_) left = {true, steps, bytes};
}

Budget::~Budget() {
  if (outermost_) left = {};
}

void Budget::spend(std::int64_t steps) {
  if (!left.counts) return;
  left.steps -= steps;
  if (left.steps < 0) throw OverBudget();
}

void Budget::take(std::int64_t bytes) {
  if (!left.counts) return;
  left.bytes -= bytes;
  if (left.bytes < 0) throw OverBudget();
}

void Budget::give_back(std::int64_t bytes) noexcept {
  if (left.counts) left.bytes += bytes;
}

}  // namespace impulseref::reference
