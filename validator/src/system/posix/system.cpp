#include "../system.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>

namespace impulseref::validator {

void use_binary_streams() {}

bool stderr_is_terminal() { return isatty(STDERR_FILENO) != 0; }

int why_unreadable(const std::string& path) { return access(path.c_str(), R_OK) == 0 ? 0 : errno; }

int open_for_reading(const std::string& path) {
  return path == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) : open(path.c_str(), O_RDONLY | O_CLOEXEC);
}

FolderLock::FolderLock(const std::string& file)
    : handle_(open_for_reading(std::filesystem::absolute(file).parent_path())) {
  if (handle_ >= 0) flock(static_cast<int>(handle_), LOCK_EX);
}

FolderLock::~FolderLock() {
  if (handle_ >= 0) close(static_cast<int>(handle_));
}

}  // namespace impulseref::validator
