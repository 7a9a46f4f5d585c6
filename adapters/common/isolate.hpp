// For engines that abort on a failed assertion: runs one case in a child process, so that the assertion's
// text becomes that case's `error` and the next case is unharmed.
#pragma once

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <string>
#include <system_error>

#include "common/adapter.hpp"

namespace adapter {

// Of processor time, after which an engine is taken to be in an endless loop.
constexpr rlim_t kSecondsPerCase = 2;

// The child's whole output goes down one pipe: whatever the engine says, then a line with the result.
[[noreturn]] inline void answer_in_child(const Operation& operation, const Json& in, int pipe_end) {
  const rlimit no_core_file{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_file);
  const rlimit cpu_time{kSecondsPerCase, kSecondsPerCase};
  setrlimit(RLIMIT_CPU, &cpu_time);
  dup2(pipe_end, STDOUT_FILENO);
  dup2(pipe_end, STDERR_FILENO);
  const Json result = attempt([&] { return operation(in); });
  std::cout << '\n';
  send(result);
  _exit(0);
}

inline std::string read_to_end(int descriptor) {
  std::string text;
  std::array<char, 4096> buffer;
  for (ssize_t count = 0; (count = read(descriptor, buffer.data(), buffer.size())) > 0;) {
    text.append(buffer.data(), static_cast<std::size_t>(count));
  }
  text.erase(text.find_last_not_of('\n') + 1);
  return text;
}

inline Json answer_in_isolation(const Operation& operation, const Json& in) {
  std::array<int, 2> ends;
  if (pipe(ends.data()) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
  const pid_t child = fork();
  if (child == 0) answer_in_child(operation, in, ends[1]);
  close(ends[1]);
  const std::string text = read_to_end(ends[0]);
  close(ends[0]);
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) < 0) throw std::runtime_error("cannot start a child process");
  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL)
    throw std::runtime_error("the engine did not return");
  if (status != 0) throw std::runtime_error("the engine aborted: " + text);

  const Json result = Json::parse(text.substr(text.rfind('\n') + 1));
  if (result.contains("skip")) throw Skip(result["skip"].get<std::string>());
  if (result.contains("error")) throw std::runtime_error(result["error"].get<std::string>());
  return result.at("out");
}

inline Operation isolated(const Operation& operation) {
  return [operation](const Json& in) { return answer_in_isolation(operation, in); };
}

}  // namespace adapter
