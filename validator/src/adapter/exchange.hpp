// One attempt to have an adapter answer some questions.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "../system/process.hpp"
#include "reply_reader.hpp"

namespace impulseref::validator {

// How an attempt ended.
struct Ending {
  enum class Kind : std::uint8_t { running, exited, crashed, hung };

  Kind kind = Kind::running;
  std::string how;  // "was killed by signal 11 (Segmentation fault)", and the end of its standard error
  Part unanswered;  // in the order asked
  double seconds = 0;
  double silence = 0;         // the seconds at the end without progress
  std::size_t unmatched = 0;  // results that answered no question
  std::string first_ignored;  // the first line of output that was no record
  bool ignored_input = false;
};

class Exchange {
 public:
  Exchange(std::vector<std::string> command, double timeout)
      : command_(std::move(command)), timeout_(timeout) {}

  // Closing the adapter's input makes it flush, but ends it. So its input is kept open, for a later attempt,
  // until it has gone `keep_open` seconds without answering.
  Ending attempt(Batch& batch, const Part& part, double keep_open, bool show_stderr);

  // Ends the adapter, if it was kept running.
  void stop();

  double timeout() const { return timeout_; }

  AdapterFacts facts;

 private:
  std::vector<std::string> command_;
  double timeout_;
  std::unique_ptr<Process> process_;
  std::string unfinished_line_;
};

}  // namespace impulseref::validator
