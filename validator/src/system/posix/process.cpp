#include "../process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <cmath>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <mutex>
#include <system_error>
#include <utility>

#include "reaper.hpp"

namespace impulseref::validator {
namespace {

// The control sockets of running reapers; 0 is a free slot. Reapers clean up after our death in any case.
// This list only lets us wait for that, so that nothing is still running when our caller sees us end.
std::array<std::atomic<int>, 256> control_sockets{};
std::atomic<bool> dying = false;

void replace_control_socket(int from, int to) {
  for (std::atomic<int>& slot : control_sockets) {
    int expected = from;
    if (slot.compare_exchange_strong(expected, to)) return;
  }
}

void stop_adapters_and_die(int signal) {
  constexpr int most_milliseconds = 2000;
  dying = true;
  for (const std::atomic<int>& slot : control_sockets) {
    pollfd closed{slot, 0, 0};
    if (closed.fd != 0 && shutdown(closed.fd, SHUT_WR) == 0) poll(&closed, 1, most_milliseconds);
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void prepare_for_adapters() {
  // A signal that is ignored, as under nohup, or that already has a handler, is left so.
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
    struct sigaction action {};
    if (sigaction(signal, nullptr, &action) != 0 || action.sa_handler != SIG_DFL) continue;
    action.sa_handler = stop_adapters_and_die;
    sigaction(signal, &action, nullptr);
  }
  // If one of our standard streams is closed, no pipe may take its number. Writing to it still fails.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
}

// Another thread is handling a fatal signal. This one must not take that for the adapter's crash.
void pause_if_dying() {
  while (dying) pause();
}

// A descriptor that closes itself, and that no adapter inherits.
class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) { fcntl(number_, F_SETFD, FD_CLOEXEC); }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { close(); }

  operator int() const { return number_; }
  void close() {
    if (number_ >= 0) ::close(std::exchange(number_, -1));
  }

 private:
  int number_;
};

struct Pipe {
  Descriptor source, sink;
};

Pipe private_pipe(bool both_ways = false) {
  std::array<int, 2> ends{};
  const int result = both_ways ? socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) : pipe(ends.data());
  if (result != 0) throw std::system_error(errno, std::generic_category(), "cannot start the adapter");
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

std::optional<int> receive_int(int socket) {
  int value = 0;
  ssize_t size = 0;
  while ((size = recv(socket, &value, sizeof value, MSG_WAITALL)) < 0 && errno == EINTR) continue;
  return size == sizeof value ? std::optional(value) : std::nullopt;
}

void wait_for(pid_t child) {
  while (waitpid(child, nullptr, 0) < 0 && errno == EINTR) continue;
}

// Whether there was anything. Closes the pipe at its end.
bool read_some(Descriptor& source, std::string& text) {
  std::array<char, 65536> buffer;
  const ssize_t size = source >= 0 ? read(source, buffer.data(), buffer.size()) : -1;
  if (size == 0) source.close();
  if (size > 0) text.append(buffer.data(), size);
  return size > 0;
}

// As a shell finds it; empty if there is none. execvp would hand a file that is no program to the shell.
std::string file_of(const std::string& program) {
  if (program.empty() || program.find('/') != std::string::npos) return program;
  const char* const variable = std::getenv("PATH");
  const std::string path = variable != nullptr ? variable : "/bin:/usr/bin";
  // Trying to run a file that is not executable gives the user the right reason.
  for (const int mode : {X_OK, F_OK}) {
    for (std::size_t start = 0, end = 0; start <= path.size(); start = end + 1) {
      end = std::min(path.find(':', start), path.size());
      const std::filesystem::path file = std::filesystem::path(path.substr(start, end - start)) / program;
      std::error_code error;
      if (access(file.c_str(), mode) == 0 && (mode == F_OK || is_regular_file(file, error))) return file;
    }
  }
  return {};
}

std::string why_not_started(const std::string& program, int error) {
  std::string cause = std::strerror(error);
  const bool is_here = access(program.c_str(), F_OK) == 0;
  if (error == ENOENT && is_here && program.find('/') == std::string::npos) {
    return "it is not on the PATH. Write ./" + program;
  }
  if (error == ENOENT && is_here)
    return "the interpreter on its #! line was not found. Does the script have CRLF line ends?";
  if (error == ENOENT && program.find(' ') != std::string::npos) {
    return cause + ". Give the program and its arguments as separate words, without quotes around them all";
  }
  if (error == EACCES || error == ENOEXEC) {
    return cause + ". A script needs a #! line and chmod +x, or its interpreter's name before it";
  }
  return cause;
}

}  // namespace

struct Process::Handles {
  // We keep the source of its input too, so that writing never raises SIGPIPE.
  Pipe input = private_pipe(), output = private_pipe(), errors = private_pipe();
  Pipe control = private_pipe(true);  // the source is our end, and the sink the reaper's
  pid_t reaper = -1;
};

Process::Process(const std::vector<std::string>& command) {
  static std::once_flag prepared;
  std::call_once(prepared, prepare_for_adapters);
  pause_if_dying();
  // One at a time, since a new pipe could leak into another adapter before it is marked.
  static std::mutex starting;
  const std::lock_guard lock(starting);
  handles_ = std::make_unique<Handles>();
  auto& [input, output, errors, control, reaper] = *handles_;
  Pipe failure = private_pipe(true);  // carries the errno of an exec that failed
  const std::string file = file_of(command.front());
  std::vector<std::string> words = command;
  std::vector<char*> arguments(words.size() + 1);
  std::transform(words.begin(), words.end(), arguments.begin(),
                 [](std::string& word) { return word.data(); });
  reaper = fork();
  if (reaper < 0) throw std::system_error(errno, std::generic_category(), "cannot start the adapter");
  if (reaper == 0) {
    dup2(input.source, STDIN_FILENO);
    dup2(output.sink, STDOUT_FILENO);
    dup2(errors.sink, STDERR_FILENO);
    fork_under_reaper(control.sink);
    execv(file.c_str(), arguments.data());
    const int cause = errno;
    ::send(failure.sink, &cause, sizeof cause, 0);
    _exit(1);
  }
  for (Pipe* pipe : {&output, &errors, &control, &failure}) pipe->sink.close();
  const std::optional<int> exec_error = receive_int(failure.source);
  if (const int cause = exec_error ? *exec_error : receive_int(control.source).value_or(ECHILD)) {
    wait_for(reaper);
    throw std::runtime_error("cannot run " + command.front() + ": " +
                             why_not_started(command.front(), cause));
  }
  replace_control_socket(0, control.source);
  for (const Descriptor* end : {&input.sink, &output.source, &errors.source})
    fcntl(*end, F_SETFL, O_NONBLOCK);
}

Process::~Process() {
  if (status_) return;
  shutdown(handles_->control.source, SHUT_WR);
  await_end();
}

void Process::await_end() {
  const int control = handles_->control.source;
  // No word from the reaper means that it was killed itself.
  status_ = receive_int(control).value_or(SIGKILL);
  wait_for(handles_->reaper);
  pause_if_dying();
  replace_control_socket(control, 0);
}

std::size_t Process::send(std::string_view text) {
  const ssize_t size = std::max<ssize_t>(write(handles_->input.sink, text.data(), text.size()), 0);
  sent_ += size;
  return size;
}

void Process::close_input() { handles_->input.sink.close(); }

bool Process::input_is_open() const { return handles_->input.sink >= 0; }

bool Process::ignores_input() const {
  int unread = 0;
  return sent_ > 0 && ioctl(handles_->input.source, FIONREAD, &unread) == 0 &&
         static_cast<std::size_t>(unread) == sent_;
}

void Process::listen(double seconds, bool sending, std::string& out, std::string& err) {
  constexpr double longest_wait = 3600;
  Descriptor &output = handles_->output.source, &errors = handles_->errors.source;
  std::array<pollfd, 4> watched{{{handles_->control.source, POLLIN, 0},
                                 {output, POLLIN, 0},
                                 {errors, POLLIN, 0},
                                 {sending ? handles_->input.sink : -1, POLLOUT, 0}}};
  poll(watched.data(), watched.size(),
       static_cast<int>(std::ceil(1000 * std::clamp(seconds, 0.0, longest_wait))));
  if (watched[1].revents != 0) read_some(output, out);
  if (watched[2].revents != 0) read_some(errors, err);
  if (watched[0].revents == 0) return;
  await_end();
  // A pipe holds at most 1 MiB. The bound is for a writer that the reaper had no right to kill.
  constexpr int most_reads = 32;
  for (int i = 0; i < most_reads && read_some(output, out); ++i) continue;
  for (int i = 0; i < most_reads && read_some(errors, err); ++i) continue;
}

std::string describe_status(int status) {
  if (!WIFSIGNALED(status)) return "exited with status " + std::to_string(WEXITSTATUS(status));
  return "was killed by signal " + std::to_string(WTERMSIG(status)) + " (" + strsignal(WTERMSIG(status)) +
         ')';
}

}  // namespace impulseref::validator
