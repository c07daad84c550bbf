#include <sched.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <memory>
#include <optional>
#include <thread>

#include "core/base/os/system.h"

namespace earshot {
namespace {

/// Returns the number that follows the word `key` in the file, or the file's first number if `key` is empty.
std::optional<double> number_in(const std::filesystem::path& file, std::string_view key = {}) {
  std::ifstream stream(file);
  for (std::string word; !key.empty() && stream >> word && word != key;) {
  }
  uint64_t number = 0;
  return stream >> number ? std::optional(static_cast<double>(number)) : std::nullopt;
}

}  // namespace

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

void lower_thread_priority() {
  // On Linux, the nice value belongs to the thread, not to the process.
  setpriority(PRIO_PROCESS, gettid(), 15);
}

void raise_thread_priority() {
  setpriority(PRIO_PROCESS, gettid(), -15);
}

double thread_time_s() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

double process_time_s() {
  return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

unsigned usable_cores() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
  return std::max(std::thread::hardware_concurrency(), 1U);
}

double free_memory_bytes() {
  double bytes = 1024 * number_in("/proc/meminfo", "MemAvailable:").value_or(1e15);
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    if (!line.starts_with("0::/")) continue;
    for (std::filesystem::path group = line.substr(3);; group = group.parent_path()) {
      const std::filesystem::path folder = "/sys/fs/cgroup" / group.relative_path();
      if (const auto limit = number_in(folder / "memory.max")) {
        bytes = std::min(bytes, *limit - number_in(folder / "memory.stat", "anon").value_or(0));
      }
      if (!group.has_relative_path()) break;
    }
  }
  return bytes;
}

void limit_memory_growth(double growth_bytes) {
  rlimit limit{};
  const std::optional<double> now_kb = number_in("/proc/self/status", "VmSize:");
  if (!now_kb || getrlimit(RLIMIT_AS, &limit) != 0) return;
  limit.rlim_cur = std::min(limit.rlim_cur, static_cast<rlim_t>(1024 * *now_kb + std::max(growth_bytes, 0.0)));
  setrlimit(RLIMIT_AS, &limit);
}

void prefer_large_pages(void* start, size_t size_bytes) {
  constexpr size_t large_page_bytes = size_t{2} << 20;
  if (std::align(large_page_bytes, large_page_bytes, start, size_bytes) != nullptr) {
    madvise(start, size_bytes / large_page_bytes * large_page_bytes, MADV_HUGEPAGE);
  }
}

}  // namespace earshot
