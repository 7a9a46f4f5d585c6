// What the program needs of the operating system, beside process.hpp and output_file.hpp. The folders posix/
// and windows/ each implement all three, and nothing else in the project depends on the system.
#pragma once

#include <cstdint>
#include <string>

namespace impulseref::validator {

// So that the standard streams carry bytes as they are, with no translation of line ends.
void use_binary_streams();

bool stderr_is_terminal();

// An errno, or 0 if the file may be read. It is not opened, since that would disturb a named pipe.
int why_unreadable(const std::string& path);

// A descriptor that no adapter inherits, or -1 with errno set. "-" is standard input.
int open_for_reading(const std::string& path);

// Makes other processes wait if they ask for the lock of the same file's folder. Where there are no locks, it
// does nothing.
class FolderLock {
 public:
  explicit FolderLock(const std::string& file);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  std::intptr_t handle_;
};

// A hint that this memory will soon be read.
inline void prefetch_memory([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
#endif
}

}  // namespace impulseref::validator
