#include "workers.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <mutex>

#include "../report/escape.hpp"
#include "../system/system.hpp"

namespace impulseref::validator::study {

struct Workers::State {
  tbb::global_control limit;
  bool on_terminal = stderr_is_terminal();
  std::mutex turn{};
  std::string stage{};
  std::uint64_t steps = 0, done = 0;
  std::chrono::steady_clock::time_point shown{};
};

Workers::Workers(std::size_t jobs)
    : state_(new State{tbb::global_control(tbb::global_control::max_allowed_parallelism, jobs)}) {}

Workers::~Workers() { clear(); }

void Workers::for_each(std::size_t count, const std::function<void(std::size_t)>& work) const {
  tbb::parallel_for(std::size_t{0}, count, work);
}

void Workers::begin(const std::string& stage, std::uint64_t steps) {
  state_->stage = printable(stage, 50);
  state_->steps = std::max<std::uint64_t>(steps, 1);
  state_->done = 0;
  state_->shown = {};
  advance(0);
}

void Workers::advance(std::uint64_t steps) {
  if (!state_->on_terminal) return;
  const std::lock_guard lock(state_->turn);
  state_->done = std::min(state_->done + steps, state_->steps);
  const auto now = std::chrono::steady_clock::now();
  if (now - state_->shown < std::chrono::milliseconds(100)) return;
  state_->shown = now;
  const std::string line = "\r\033[K" + state_->stage + ": " + std::to_string(state_->done) + " of " +
                           std::to_string(state_->steps);
  std::fputs(line.c_str(), stderr);
}

void Workers::clear() {
  if (state_->on_terminal && !state_->stage.empty()) std::fputs("\r\033[K", stderr);
  state_->stage.clear();
}

}  // namespace impulseref::validator::study
