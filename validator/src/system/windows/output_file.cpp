#include "impulseref/validator/output_file.hpp"

#include <io.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <stdexcept>

#include "handle.hpp"

namespace impulseref::validator {
namespace {

namespace fs = std::filesystem;

bool is_standard_output(const std::string& path) { return path.empty() || path == "-"; }

[[noreturn]] void refuse(const std::string& path, const std::string& cause) {
  throw std::runtime_error("cannot write " + (is_standard_output(path) ? "to standard output" : path) + ": " +
                           cause);
}

// The file that a path leads to; empty for standard output, a pipe or a device, which Windows puts under
// "\\.\".
fs::path file_of(const std::string& path) {
  if (is_standard_output(path) || fs::absolute(path).native().starts_with(LR"(\\.\)")) return {};
  std::error_code error;
  const fs::path file = fs::weakly_canonical(fs::absolute(path), error);
  return error ? fs::absolute(path) : file;
}

// These return 0 or an errno.
int write_all(std::FILE* stream, std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0 ? 0
                                                                                                     : errno;
}

int write_in_place(const fs::path& file, std::string_view text) {
  std::FILE* const stream = _wfopen(file.c_str(), L"wb");
  if (stream == nullptr) return errno;
  const int error = write_all(stream, text);
  return std::fclose(stream) != 0 && error == 0 ? errno : error;
}

}  // namespace

void write_whole(const std::string& path, std::string_view text) {
  require_writable(path);
  const fs::path file = file_of(path);
  if (file.empty()) {
    const int error = is_standard_output(path) ? write_all(stdout, text) : write_in_place(path, text);
    if (error != 0) refuse(path, std::strerror(error));
    return;
  }
  const fs::path draft = file.parent_path() / (".impulseref-" + std::to_string(GetCurrentThreadId()));
  const int error = write_in_place(draft, text);
  if (error == 0 && MoveFileExW(draft.c_str(), file.c_str(), MOVEFILE_REPLACE_EXISTING) != 0) return;
  const std::string cause = error != 0 ? std::strerror(error) : last_error();
  DeleteFileW(draft.c_str());
  refuse(path, cause);
}

void require_writable(const std::string& path) {
  constexpr int may_write = 2;
  const fs::path file = file_of(path);
  if (file.empty()) return;
  if (fs::is_directory(file)) refuse(path, std::strerror(EISDIR));
  if (!fs::is_directory(file.parent_path())) refuse(path, std::strerror(ENOENT));
  if (fs::exists(file) && _waccess(file.c_str(), may_write) != 0) refuse(path, std::strerror(errno));
}

void require_apart(const std::string& path, const std::vector<std::string>& others) {
  const fs::path written = file_of(path);
  for (const std::string& other : others) {
    if (!written.empty() && lstrcmpiW(written.c_str(), file_of(other).c_str()) == 0)
      throw std::runtime_error("writing " + path + " would replace " + other +
                               ", which this command also uses");
  }
}

}  // namespace impulseref::validator
