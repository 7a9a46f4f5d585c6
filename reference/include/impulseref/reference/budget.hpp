// A limit on the work and the memory of one case, so that no case costs the run.
//
// Work is counted and not timed, so a case meets the limit on every machine or on none.
#pragma once

#include <cstdint>
#include <stdexcept>

namespace impulseref::reference {

inline constexpr const char* over_budget =
    "certifying this case would pass the budget for one record, which is about a minute or 600 MB. That is "
    "no "
    "fault of the engine's: split the case into smaller ones";

struct OverBudget : std::runtime_error {
  OverBudget() : std::runtime_error(over_budget) {}
};

// While it lives, the reference throws OverBudget on this thread sooner than pass these limits. Within
// another, it does nothing.
class Budget {
 public:
  // A step of work takes about a nanosecond.
  explicit Budget(std::int64_t steps = 60'000'000'000, std::int64_t bytes = 600'000'000);
  ~Budget();
  Budget(const Budget&) = delete;
  Budget& operator=(const Budget&) = delete;

  static void spend(std::int64_t steps);
  // Counts memory as taken, which may throw, and as given back.
  static void take(std::int64_t bytes);
  static void give_back(std::int64_t bytes) noexcept;

 private:
  bool outermost_;
};

}  // namespace impulseref::reference
