#include "impulseref/validator/output_file.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <stdexcept>

namespace impulseref::validator {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse(const std::string& path, int error) {
  const std::string name = path.empty() || path == "-" ? "to standard output" : path;
  throw std::runtime_error("cannot write " + name + ": " + std::strerror(error));
}

// Where a path leads: to one of our own descriptors, as /dev/stdout does, or else to a file.
struct Target {
  int descriptor = -1;
  fs::path file;
  bool exists = false;
  struct stat status {};

  fs::path folder() const { return file.has_parent_path() ? file.parent_path() : "."; }
  bool replaceable() const { return !exists || S_ISREG(status.st_mode); }
};

int own_descriptor(const Target& target) {
  std::error_code error;
  if (!fs::equivalent(target.folder(), "/dev/fd", error)) return -1;
  const std::string name = target.file.filename();
  int descriptor = -1;
  std::from_chars(name.data(), name.data() + name.size(), descriptor);
  return descriptor;
}

// Links are followed by hand, since the last may dangle.
Target target_of(const std::string& path) {
  constexpr int most_links = 40;
  if (path.empty() || path == "-") return {STDOUT_FILENO, {}};
  Target target{-1, path};
  for (int links = 0; links < most_links; ++links) {
    target.descriptor = own_descriptor(target);
    if (target.descriptor >= 0) return target;
    target.exists = lstat(target.file.c_str(), &target.status) == 0;
    if (!target.exists || !S_ISLNK(target.status.st_mode)) return target;
    target.file = target.folder() / fs::read_symlink(target.file);
  }
  refuse(path, ELOOP);
}

// These return 0 or an errno.
int write_all(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = write(descriptor, text.data(), text.size());
    if (written < 0 && errno == EAGAIN) {  // whoever started us left the pipe non-blocking
      pollfd room{descriptor, POLLOUT, 0};
      poll(&room, 1, -1);
    } else if (written < 0 && errno != EINTR) {
      return errno;
    }
    if (written > 0) text.remove_prefix(written);
  }
  return 0;
}

int write_in_place(const Target& target, std::string_view text) {
  const int descriptor = open(target.file.c_str(), O_WRONLY | O_TRUNC | O_CLOEXEC);
  if (descriptor < 0) return errno;
  const int error = write_all(descriptor, text);
  return close(descriptor) != 0 && error == 0 ? errno : error;
}

int replace(const Target& target, std::string_view text) {
  fs::path draft;
  int descriptor = -1;
  for (int attempt = 0; descriptor < 0; ++attempt) {
    draft = target.folder() / (".impulseref-" + std::to_string(getpid()) + '-' + std::to_string(attempt));
    descriptor = open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0 && errno != EEXIST) return errno;
  }
  if (target.exists) fchmod(descriptor, target.status.st_mode & 0777U);
  int error = write_all(descriptor, text);
  if (close(descriptor) != 0 && error == 0) error = errno;
  if (error == 0 && rename(draft.c_str(), target.file.c_str()) != 0) error = errno;
  if (error != 0) unlink(draft.c_str());
  return error;
}

// Holds back the signals that end a run, so that they leave no draft behind.
class SignalsHeld {
 public:
  SignalsHeld() {
    sigset_t held;
    sigemptyset(&held);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGXFSZ}) sigaddset(&held, signal);
    pthread_sigmask(SIG_BLOCK, &held, &before_);
  }
  SignalsHeld(const SignalsHeld&) = delete;
  SignalsHeld& operator=(const SignalsHeld&) = delete;
  ~SignalsHeld() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

 private:
  sigset_t before_{};
};

}  // namespace

void write_whole(const std::string& path, std::string_view text) {
  require_writable(path);
  const Target target = target_of(path);
  int error = 0;
  if (target.descriptor >= 0) {
    std::fflush(stdout);
    error = write_all(target.descriptor, text);
  } else if (target.replaceable()) {
    const SignalsHeld held;
    error = replace(target, text);
    // A file that is mounted by itself, as into a container, cannot be replaced.
    if (error == EBUSY) error = write_in_place(target, text);
  } else {
    error = write_in_place(target, text);
  }
  if (error != 0) refuse(path, error);
}

void require_writable(const std::string& path) {
  const Target target = target_of(path);
  if (target.descriptor >= 0) return;
  if (target.exists && S_ISDIR(target.status.st_mode)) refuse(path, EISDIR);
  if (target.exists && access(target.file.c_str(), W_OK) != 0) refuse(path, errno);
  if (target.replaceable() && access((target.folder() / ".").c_str(), W_OK) != 0) refuse(path, errno);
}

void require_apart(const std::string& path, const std::vector<std::string>& others) {
  const auto place = [](const std::string& name) {
    const Target target = target_of(name);
    std::error_code error;
    return target.descriptor < 0 && target.replaceable()
               ? fs::weakly_canonical(fs::absolute(target.file), error)
               : fs::path();
  };
  const fs::path written = place(path);
  const auto same = std::find_if(others.begin(), others.end(),
                                 [&](const std::string& other) { return place(other) == written; });
  if (written.empty() || same == others.end()) return;
  throw std::runtime_error("writing " + path + " would replace " + *same + ", which this command also uses");
}

}  // namespace impulseref::validator
