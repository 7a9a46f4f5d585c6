// Windows' own header, and an owner for its handles.
#pragma once

#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

#include <memory>
#include <string>
#include <system_error>

namespace impulseref::validator {

struct HandleCloser {
  void operator()(HANDLE handle) const {
    if (handle != INVALID_HANDLE_VALUE) CloseHandle(handle);
  }
};
using Handle = std::unique_ptr<void, HandleCloser>;

inline std::string last_error() { return std::system_category().message(static_cast<int>(GetLastError())); }

}  // namespace impulseref::validator
