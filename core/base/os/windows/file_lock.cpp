// The lock is the open file itself: nobody else can open it, and Windows deletes it when its holder ends in any way.
// That also holds between the machines that use a share.
#include "core/base/os/file_lock.h"

#include <chrono>
#include <thread>
#include <utility>

#include "core/base/os/file_access.h"
#include "core/base/os/windows/win32.h"

namespace earshot {
namespace {

win32::Handle open_alone(const std::filesystem::path& file, DWORD disposition, DWORD flags) {
  return win32::open(file, GENERIC_READ | GENERIC_WRITE | DELETE, 0, disposition, flags);
}

}  // namespace

FileLock::FileLock(std::filesystem::path file, const std::function<void()>& on_wait) : file_(std::move(file)) {
  // Access is also denied for a moment while the previous holder's file is being deleted.
  int denials_left = 100;
  for (bool has_waited = false;; std::this_thread::sleep_for(std::chrono::milliseconds(5))) {
    if (win32::Handle held = open_alone(file_, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE)) {
      // Linux reads the holder's machine here. It leaves the file of another machine alone for a day.
      constexpr std::string_view holder = "Windows\n";
      DWORD written = 0;
      WriteFile(held.get(), holder.data(), holder.size(), &written, nullptr);
      handle_ = reinterpret_cast<intptr_t>(held.release());
      return;
    }
    if (const DWORD problem = GetLastError(); problem == ERROR_SHARING_VIOLATION) {
      if (!std::exchange(has_waited, true) && on_wait) on_wait();
    } else if (problem != ERROR_ACCESS_DENIED || --denials_left == 0 || !may_write(file_.parent_path())) {
      return;
    }
  }
}

FileLock::~FileLock() {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the header keeps the handle as a number, so that it needs no windows.h.
  if (handle_ != -1) CloseHandle(reinterpret_cast<HANDLE>(handle_));
}

bool FileLock::remove_if_abandoned(const std::filesystem::path& file) {
  const win32::Handle held = open_alone(file, OPEN_EXISTING, 0);
  if (!held) return GetLastError() == ERROR_FILE_NOT_FOUND;
  // A file that outlived its holder comes from a power cut or from Linux, whose locks Windows may not see.
  constexpr int64_t ticks_per_day = int64_t{24} * 3600 * 10'000'000;
  FILETIME written{};
  FILETIME now{};
  GetSystemTimeAsFileTime(&now);
  FILE_DISPOSITION_INFO when_closed{TRUE};
  return GetFileTime(held.get(), nullptr, nullptr, &written) != FALSE &&
         win32::ticks_of(now) - win32::ticks_of(written) > ticks_per_day &&
         SetFileInformationByHandle(held.get(), FileDispositionInfo, &when_closed, sizeof when_closed) != FALSE;
}

}  // namespace earshot
