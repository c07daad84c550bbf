#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

#include <array>
#include <ctime>
#include "core/base/os/file_lock.h"

namespace earshot {
namespace {

/// NFS needs a descriptor that is open for writing. Another user's file can only be read, which suffices on a local
/// disk.
int open_to_lock(const std::filesystem::path& file, int flags) {
  const int descriptor = open(file.c_str(), O_RDWR | O_CLOEXEC | O_NOFOLLOW | flags, 0666);
  return descriptor >= 0 || errno != EACCES ? descriptor : open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW);
}

/// Returns false if the file was deleted or replaced after the descriptor was opened.
bool is_still_named(int descriptor, const std::filesystem::path& file) {
  struct stat held {};
  struct stat named {};
  return fstat(descriptor, &held) == 0 && stat(file.c_str(), &named) == 0 && held.st_dev == named.st_dev &&
         held.st_ino == named.st_ino;
}

std::string host_name() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

/// Writes this machine's name into the file, and lets other users open the file for writing, so that they can wait for
/// it.
void claim(int descriptor) {
  fchmod(descriptor, 0666);
  const std::string name = host_name() + '\n';
  [[maybe_unused]] const ssize_t optional = pwrite(descriptor, name.data(), name.size(), 0);
}

bool may_be_in_use_elsewhere(int descriptor) {
  constexpr time_t day_s = time_t{24} * 3600;
  std::array<char, 258> owner{};
  struct stat file {};
  return pread(descriptor, owner.data(), owner.size() - 1, 0) > 0 &&
         !std::string_view(owner.data()).starts_with(host_name() + '\n') && fstat(descriptor, &file) == 0 &&
         time(nullptr) < file.st_mtime + day_s;
}

}  // namespace

FileLock::FileLock(std::filesystem::path file, const std::function<void()>& on_wait) : file_(std::move(file)) {
  bool has_waited = false;
  // The previous holder deletes the file, so a waiter that gets the lock may have to start again with a new file.
  for (int descriptor = open_to_lock(file_, O_CREAT); descriptor >= 0; descriptor = open_to_lock(file_, O_CREAT)) {
    if (flock(descriptor, LOCK_EX | LOCK_NB) != 0) {
      if (errno != EWOULDBLOCK) {
        handle_ = descriptor;
        return;
      }
      if (!std::exchange(has_waited, true) && on_wait) on_wait();
      while (flock(descriptor, LOCK_EX) != 0 && errno == EINTR) {
      }
    }
    if (is_still_named(descriptor, file_)) {
      claim(descriptor);
      handle_ = descriptor;
      return;
    }
    close(descriptor);
  }
}

FileLock::~FileLock() {
  if (handle_ < 0) return;
  unlink(file_.c_str());
  close(static_cast<int>(handle_));
}

bool FileLock::remove_if_abandoned(const std::filesystem::path& file) {
  const int descriptor = open_to_lock(file, 0);
  if (descriptor < 0) return errno == ENOENT;
  const bool is_removed = flock(descriptor, LOCK_EX | LOCK_NB) == 0 && is_still_named(descriptor, file) &&
                          !may_be_in_use_elsewhere(descriptor) && unlink(file.c_str()) == 0;
  close(descriptor);
  return is_removed;
}

}  // namespace earshot
