// A file's bytes, inflated if they are gzip.
#include <zlib.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <utility>

#include "../system/system.hpp"
#include "impulseref/validator/input.hpp"

namespace impulseref::validator {
namespace {

// zlib passes on what is not gzip as it is.
std::size_t read_some(gzFile file, char* buffer, std::size_t size) {
  const int count = gzread(file, buffer, static_cast<unsigned>(size));
  if (count > 0) return static_cast<std::size_t>(count);
  int code = Z_OK;
  gzerror(file, &code);
  if (code == Z_OK) return 0;
  if (code == Z_BUF_ERROR) throw Truncated("the gzip file is truncated");
  throw std::runtime_error(code == Z_ERRNO ? std::strerror(errno) : "the gzip data is corrupt");
}

void refuse_other_formats(std::string_view start) {
  constexpr std::array<std::pair<std::string_view, const char*>, 5> formats{{
      {"PK\3\4", "this is a zip file or a workbook: unpack it, or save it as CSV"},
      {"\x28\xb5\x2f\xfd", "this is compressed with zstd: pipe it through zstdcat"},
      {"\xfd\x37zXZ", "this is compressed with xz: pipe it through xzcat"},
      {"BZh91AY", "this is compressed with bzip2: pipe it through bzcat"},
      {"\xd0\xcf\x11\xe0", "this is a workbook: save it as CSV"},
  }};
  for (const auto& [magic, advice] : formats) {
    if (start.starts_with(magic)) throw std::runtime_error(advice);
  }
}

}  // namespace

ByteSource open_bytes(const std::string& path) {
  const int descriptor = open_for_reading(path);
  if (descriptor < 0) throw std::runtime_error("cannot read " + path + ": " + std::strerror(errno));
  const std::shared_ptr<gzFile_s> file(gzdopen(descriptor, "rb"), gzclose);
  if (!file) throw std::bad_alloc();
  return [file, started = false](char* buffer, std::size_t size) mutable {
    const std::size_t count = read_some(file.get(), buffer, size);
    if (!std::exchange(started, true)) refuse_other_formats({buffer, count});
    return count;
  };
}

}  // namespace impulseref::validator
