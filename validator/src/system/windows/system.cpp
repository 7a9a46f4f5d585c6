#include "../system.hpp"

#include <fcntl.h>
#include <io.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>

#include "handle.hpp"

namespace impulseref::validator {

void use_binary_streams() {
  for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
}

bool stderr_is_terminal() {
  DWORD mode = 0;
  HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
  return GetConsoleMode(console, &mode) != 0 &&
         SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

int why_unreadable(const std::string& path) {
  constexpr int may_read = 4;
  return _access(path.c_str(), may_read) == 0 ? 0 : errno;
}

int open_for_reading(const std::string& path) {
  return path == "-" ? _dup(_fileno(stdin)) : _open(path.c_str(), _O_RDONLY | _O_BINARY | _O_NOINHERIT);
}

// A folder cannot be locked here, so the lock is a file in it that only one process can have open.
FolderLock::FolderLock(const std::string& file) {
  const std::filesystem::path lock = std::filesystem::absolute(file).parent_path() / ".impulseref-lock";
  // While the last holder's file is being deleted, access is denied as if the folder could not be written.
  for (int denials = 0; denials < 20; Sleep(10)) {
    HANDLE held =
        CreateFileW(lock.c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, nullptr);
    handle_ = reinterpret_cast<std::intptr_t>(held);
    if (held != INVALID_HANDLE_VALUE) return;
    if (GetLastError() != ERROR_SHARING_VIOLATION) ++denials;
  }
}

FolderLock::~FolderLock() { HandleCloser()(reinterpret_cast<HANDLE>(handle_)); }

}  // namespace impulseref::validator
