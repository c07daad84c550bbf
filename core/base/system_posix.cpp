#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

#include "core/base/system.h"

namespace earshot {

std::filesystem::path program_folder() {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path();
}

std::filesystem::path user_cache_folder() {
  const auto folder_in = [](const char* variable) {
    const char* value = std::getenv(variable);
    return std::filesystem::path(value != nullptr ? value : "");
  };
  if (const auto cache = folder_in("XDG_CACHE_HOME"); cache.is_absolute()) return cache / "earshot";
  if (const auto home = folder_in("HOME"); home.is_absolute()) return home / ".cache" / "earshot";
  return std::filesystem::temp_directory_path() / ("earshot-" + std::to_string(getuid()));
}

std::error_code flush_to_disk(const std::filesystem::path& file) {
  const int descriptor = open(file.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return {errno, std::generic_category()};
  const int problem = fsync(descriptor) == 0 ? 0 : errno;
  close(descriptor);
  return {problem, std::generic_category()};
}

void lower_thread_priority() {
  // On Linux this value belongs to the thread, not to the process.
  setpriority(PRIO_PROCESS, gettid(), 15);
}

}  // namespace earshot
