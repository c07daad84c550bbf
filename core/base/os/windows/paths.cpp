#include "core/base/os/paths.h"

#include "core/base/os/windows/win32.h"

namespace earshot {
namespace {

/// Removes the prefix with which Windows marks a path that is to be taken literally.
std::filesystem::path without_literal_prefix(std::wstring_view path) {
  if (path.starts_with(LR"(\\?\UNC\)")) return std::wstring(L"\\").append(path.substr(7));
  return path.substr(path.starts_with(LR"(\\?\)") ? 4 : 0);
}

std::filesystem::path full_path(const std::filesystem::path& path) {
  return without_literal_prefix(win32::text_from(
      [&](wchar_t* buffer, DWORD size) { return GetFullPathNameW(path.c_str(), size, buffer, nullptr); }));
}

/// Returns the path that Windows reaches when it opens `path`, or an empty path if it cannot open it.
std::filesystem::path final_path(const std::filesystem::path& path) {
  const win32::Handle opened = win32::open(path, 0);
  if (!opened) return {};
  return without_literal_prefix(win32::text_from(
      [&](wchar_t* buffer, DWORD size) { return GetFinalPathNameByHandleW(opened.get(), buffer, size, 0); }));
}

}  // namespace

std::filesystem::path real_path(const std::filesystem::path& path) {
  const std::filesystem::path full = full_path(path);
  std::filesystem::path missing_part;
  for (std::filesystem::path start = full; start.has_relative_path(); start = start.parent_path()) {
    if (const std::filesystem::path real = final_path(start); !real.empty())
      return missing_part.empty() ? real : real / missing_part;
    missing_part = missing_part.empty() ? start.filename() : start.filename() / missing_part;
  }
  return full.empty() ? path : full;
}

std::optional<std::filesystem::path> link_target(const std::filesystem::path& file) {
  const win32::Handle link =
      win32::open(file, 0, win32::share_all, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OPEN_REPARSE_POINT);
  FILE_ATTRIBUTE_TAG_INFO kind{};
  if (!link || GetFileInformationByHandleEx(link.get(), FileAttributeTagInfo, &kind, sizeof kind) == FALSE ||
      (kind.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0 || kind.ReparseTag != IO_REPARSE_TAG_SYMLINK)
    return std::nullopt;
  // A link whose target is missing counts as a link to itself, so that nothing is written through it.
  const std::filesystem::path target = final_path(file);
  return target.empty() ? full_path(file) : target;
}

std::vector<std::filesystem::path> entries_of(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> entries;
  WIN32_FIND_DATAW entry{};
  HANDLE search = folder.empty() ? INVALID_HANDLE_VALUE : FindFirstFileW((folder / "*").c_str(), &entry);
  if (search == INVALID_HANDLE_VALUE) return entries;
  const std::unique_ptr<void, decltype(&FindClose)> closer(search, FindClose);
  for (bool is_found = true; is_found; is_found = FindNextFileW(search, &entry) != FALSE) {
    if (const std::wstring_view name = entry.cFileName; name != L"." && name != L"..") entries.push_back(folder / name);
  }
  return entries;
}

WriteTime write_time_of(const std::filesystem::path& file) {
  const win32::Handle opened = win32::open(file, FILE_READ_ATTRIBUTES);
  FILETIME written{};
  if (!opened || GetFileTime(opened.get(), nullptr, nullptr, &written) == FALSE) return WriteTime::min();
  return WriteTime(win32::ticks_of(written));
}

bool is_too_long(const std::filesystem::path& path) {
  DWORD are_allowed = 0;
  DWORD size = sizeof are_allowed;
  RegGetValueW(HKEY_LOCAL_MACHINE, LR"(SYSTEM\CurrentControlSet\Control\FileSystem)", L"LongPathsEnabled",
               RRF_RT_REG_DWORD, nullptr, &are_allowed, &size);
  return are_allowed == 0 && full_path(path).native().size() >= MAX_PATH;
}

}  // namespace earshot
