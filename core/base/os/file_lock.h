#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>

namespace earshot {

/// Creates a file, and holds an exclusive advisory lock on it against other threads and processes. The destructor
/// deletes the file. The system releases the lock of a process that is killed, which shows that its file has been
/// abandoned.
class FileLock {
 public:
  /// Waits for the lock, and calls `on_wait` once if it is not free. If the file cannot be created, or its file system
  /// has no locks, this object holds no lock.
  explicit FileLock(std::filesystem::path file, const std::function<void()>& on_wait = {});
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

  /// Deletes the file unless a FileLock holds it, and returns whether the file is gone. Locks may not reach across
  /// machines, so a file that another machine made is deleted only after a day.
  static bool remove_if_abandoned(const std::filesystem::path& file);

 private:
  std::filesystem::path file_;
  intptr_t handle_ = -1;  ///< The file descriptor or the Windows handle.
};

}  // namespace earshot
