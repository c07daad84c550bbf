#include "core/base/os/file_access.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <io.h>

#include <chrono>
#include <cstddef>
#include <cstring>
#include <random>
#include <thread>
#include <tuple>
#include <vector>

#include "core/base/os/windows/win32.h"

namespace earshot {
namespace {

/// Repeats an operation for a few seconds while it fails because another program holds a file.
template <typename Operation>
std::error_code outwait_holders(const Operation& operation) {
  constexpr std::chrono::seconds patience(4);
  const auto start = std::chrono::steady_clock::now();
  for (;;) {
    const std::error_code problem = operation();
    const auto waited = std::chrono::steady_clock::now() - start;
    if (problem.value() != ERROR_SHARING_VIOLATION) return problem;
    if (waited > patience) return std::make_error_code(std::errc::text_file_busy);
    std::this_thread::sleep_for(std::chrono::milliseconds(2) + waited / 8);
  }
}

/// Renames an open file. With `replaces`, it takes the place of a file of that name in one step, even of an open one.
/// Only NTFS can do that.
bool rename_open_file(HANDLE file, const std::filesystem::path& name, bool replaces) {
  // MinGW's headers lack the names of these.
  constexpr auto rename_info_ex = static_cast<FILE_INFO_BY_HANDLE_CLASS>(22);
  constexpr DWORD replace_with_posix_semantics = 3;
  const std::wstring& text = name.native();
  std::vector<std::byte> request(sizeof(FILE_RENAME_INFO) + sizeof(wchar_t) * text.size());
  auto* info = reinterpret_cast<FILE_RENAME_INFO*>(request.data());
  if (replaces) std::memcpy(info, &replace_with_posix_semantics, sizeof(DWORD));
  info->FileNameLength = static_cast<DWORD>(sizeof(wchar_t) * text.size());
  std::memcpy(request.data() + offsetof(FILE_RENAME_INFO, FileName), text.data(), info->FileNameLength);
  return SetFileInformationByHandle(file, replaces ? rename_info_ex : FileRenameInfo, info,
                                    static_cast<DWORD>(request.size())) != FALSE;
}

std::error_code replace_open_file(const std::filesystem::path& replacement, const std::filesystem::path& target) {
  const win32::Handle fresh = win32::open(replacement, DELETE);
  if (!fresh) return win32::last_error();
  if (rename_open_file(fresh.get(), target, true)) return {};

  // On a share or a FAT drive, an open file can only be moved out of the way. If the process is killed between the two
  // steps, the old file remains under a name that shows what it is.
  const win32::Handle old = win32::open(target, DELETE);
  const auto aside = std::filesystem::path(target) += fmt::format(".{:08x}.old", std::random_device()());
  if (!old || !rename_open_file(old.get(), aside, false)) return win32::last_error();
  if (!rename_open_file(fresh.get(), target, false)) {
    const std::error_code problem = win32::last_error();
    rename_open_file(old.get(), target, false);
    return problem;
  }
  FILE_DISPOSITION_INFO when_closed{TRUE};
  SetFileInformationByHandle(old.get(), FileDispositionInfo, &when_closed, sizeof when_closed);
  return {};
}

}  // namespace

std::FILE* open_to_read(const std::filesystem::path& file, std::error_code& problem) {
  win32::Handle opened;
  problem = outwait_holders([&] {
    opened = win32::open(file, GENERIC_READ);
    return opened ? std::error_code() : win32::last_error();
  });
  if (!opened) return nullptr;
  const int descriptor = _open_osfhandle(reinterpret_cast<intptr_t>(opened.get()), _O_RDONLY | _O_NOINHERIT);
  if (descriptor >= 0) std::ignore = opened.release();
  std::FILE* stream = descriptor >= 0 ? _fdopen(descriptor, "rb") : nullptr;
  if (stream == nullptr) problem = std::make_error_code(std::errc::too_many_files_open);
  if (stream == nullptr && descriptor >= 0) _close(descriptor);
  return stream;
}

int64_t seek_in(std::FILE* stream, int64_t offset, int origin) {
  return _fseeki64(stream, offset, origin) == 0 ? _ftelli64(stream) : -1;
}

bool may_write(const std::filesystem::path& path) {
  // The read-only attribute of a folder does not protect it. Explorer sets it on folders that have an icon.
  const DWORD attributes = GetFileAttributesW(path.c_str());
  if ((attributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_READONLY)) == FILE_ATTRIBUTE_READONLY) return false;
  // For a folder, this right is the right to add a file.
  return win32::open(path, FILE_WRITE_DATA) ||
         (GetLastError() != ERROR_ACCESS_DENIED && GetLastError() != ERROR_WRITE_PROTECT);
}

std::error_code flush_to_disk(const std::filesystem::path& file) {
  return outwait_holders([&] {
    const win32::Handle opened = win32::open(file, GENERIC_WRITE);
    return opened && FlushFileBuffers(opened.get()) != FALSE ? std::error_code() : win32::last_error();
  });
}

std::error_code replace_file(const std::filesystem::path& replacement, const std::filesystem::path& target) {
  return outwait_holders([&] {
    if (MoveFileExW(replacement.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING) != FALSE) return std::error_code();
    return GetLastError() == ERROR_ACCESS_DENIED ? replace_open_file(replacement, target) : win32::last_error();
  });
}

}  // namespace earshot
