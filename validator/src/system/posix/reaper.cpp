#include "reaper.hpp"

#include <fcntl.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <array>
#include <cerrno>
#include <charconv>
#include <csignal>

namespace impulseref::validator {
namespace {

// Reaps orphans that have ended, but not the adapter: while it is unreaped, its group's id cannot be reused.
bool has_ended(pid_t adapter) {
  for (;;) {
    siginfo_t child{};
    if (waitid(P_ALL, 0, &child, WEXITED | WNOHANG | WNOWAIT) != 0 || child.si_pid == adapter) return true;
    if (child.si_pid == 0) return false;
    waitpid(child.si_pid, nullptr, 0);
  }
}

// Until the adapter ends, or the other end of the control socket closes.
void wait_for_either(pid_t adapter, int control) {
  sigset_t blocked;
  sigfillset(&blocked);
  sigdelset(&blocked, SIGCHLD);
  while (!has_ended(adapter)) {
    fd_set closed{};
    FD_SET(control, &closed);
    if (pselect(control + 1, &closed, nullptr, nullptr, nullptr, &blocked) >= 0) return;
  }
}

#ifdef __linux__
void adopt_orphans() { prctl(PR_SET_CHILD_SUBREAPER, 1); }

void close_from(int first) { closefrom(first); }

// Whether there were any that it could kill.
bool kill_children() {
  std::array<char, 4096> list{};
  const int file = open("/proc/thread-self/children", O_RDONLY);
  const ssize_t size = file < 0 ? 0 : read(file, list.data(), list.size());
  if (file >= 0) close(file);
  bool any = false;
  const char* const end = list.data() + (size > 0 ? size : 0);
  for (const char* next = list.data(); next < end;) {
    pid_t child = 0;
    next = std::from_chars(next, end, child).ptr;
    // A number with no space after it may have been cut short.
    if (next++ == end || child <= 0 || kill(child, SIGKILL) != 0) continue;
    waitpid(child, nullptr, 0);
    any = true;
  }
  return any;
}
#else
// Other systems give orphans to init, so only those that stay in the adapter's group are killed.
void adopt_orphans() {}
bool kill_children() { return false; }

void close_from(int first) {
  constexpr int most_descriptors = 16384;
  for (int descriptor = first; descriptor < most_descriptors; ++descriptor) close(descriptor);
}
#endif

// SIGPIPE is blocked.
void send_int(int control, int value) { send(control, &value, sizeof value, 0); }

[[noreturn]] void reap(pid_t adapter, int control) {
  // Holding a pipe open, of this adapter or of another, would keep its reader from seeing the end.
  control = dup2(control, 0);
  close_from(1);
  wait_for_either(adapter, control);
  kill(-adapter, SIGKILL);
  kill(adapter, SIGKILL);
  int status = 0;
  waitpid(adapter, &status, 0);
  // Each child's own children become ours as it dies.
  while (kill_children()) continue;
  send_int(control, status);
  _exit(0);
}

}  // namespace

void fork_under_reaper(int control) {
  sigset_t blocked;
  sigfillset(&blocked);
  sigprocmask(SIG_SETMASK, &blocked, nullptr);
  std::signal(SIGCHLD, [](int) {});  // so that it interrupts pselect
  setpgid(0, 0);                     // so that a signal to our whole group spares the reaper
  adopt_orphans();
  const pid_t adapter = fork();
  if (adapter != 0) send_int(control, adapter < 0 ? errno : 0);
  if (adapter < 0) _exit(1);
  if (adapter > 0) reap(adapter, control);
  setpgid(0, 0);
  sigemptyset(&blocked);
  sigprocmask(SIG_SETMASK, &blocked, nullptr);
}

}  // namespace impulseref::validator
