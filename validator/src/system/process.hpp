// One running adapter, with pipes that never block us.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace impulseref::validator {

class Process {
 public:
  // Throws std::runtime_error if the program cannot be started.
  explicit Process(const std::vector<std::string>& command);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  // Kills it and all that it started, and waits until they are gone.
  ~Process();

  // As much as the pipe takes now; returns how much that was.
  std::size_t send(std::string_view text);
  void close_input();
  bool input_is_open() const;
  // Whether it was sent something and has read none of it, as far as the system can tell.
  bool ignores_input() const;

  // Waits at most `seconds` for output, for its end or, if `sending`, for room in its input. Appends what it
  // printed. Once status() is set, there is no more.
  void listen(double seconds, bool sending, std::string& out, std::string& err);
  // 0 if it exited with status 0. describe_status() reads any other.
  std::optional<int> status() const { return status_; }

 private:
  void await_end();

  struct Handles;
  std::unique_ptr<Handles> handles_;
  std::size_t sent_ = 0;
  std::optional<int> status_;
};

// "exited with status 3", "was killed by signal 11 (Segmentation fault)".
std::string describe_status(int status);

}  // namespace impulseref::validator
