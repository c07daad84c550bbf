// Windows' own header, and what every user of it needs. Its macros take common names, such as "near", so only the files
// in this folder include it.
#pragma once

#include <windows.h>

#include <filesystem>
#include <memory>
#include <string>
#include <system_error>

namespace earshot::win32 {

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

inline constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

/// Opens a file or a folder. After a failure, the handle is null and GetLastError() has the cause.
inline Handle open(const std::filesystem::path& path, DWORD access, DWORD sharing = share_all,
                   DWORD disposition = OPEN_EXISTING, DWORD flags = FILE_FLAG_BACKUP_SEMANTICS) {
  HANDLE handle = CreateFileW(path.c_str(), access, sharing, nullptr, disposition, flags, nullptr);
  return Handle(handle != INVALID_HANDLE_VALUE ? handle : nullptr);
}

inline std::error_code last_error() {
  return {static_cast<int>(GetLastError()), std::system_category()};
}

/// Calls a function that takes a buffer and its size, and returns the length of what it wrote there.
template <typename Fill>
std::wstring text_from(const Fill& fill) {
  constexpr DWORD longest_path = 32'768;
  std::wstring buffer(longest_path, L'\0');
  const DWORD length = fill(buffer.data(), longest_path);
  return buffer.substr(0, length < longest_path ? length : 0);
}

/// Returns the time in units of 100 ns.
inline int64_t ticks_of(FILETIME time) {
  return int64_t{time.dwHighDateTime} << 32 | time.dwLowDateTime;
}

}  // namespace earshot::win32
