#include "core/base/os/paths.h"

namespace earshot {

std::filesystem::path real_path(const std::filesystem::path& path) {
  const std::filesystem::path absolute = std::filesystem::absolute(path);
  std::error_code problem;
  const std::filesystem::path real = std::filesystem::weakly_canonical(absolute, problem);
  return problem ? absolute : real;
}

std::optional<std::filesystem::path> link_target(const std::filesystem::path& file) {
  std::error_code is_no_link;
  const std::filesystem::path target = std::filesystem::read_symlink(file, is_no_link);
  return is_no_link ? std::nullopt : std::optional(target);
}

std::vector<std::filesystem::path> entries_of(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> entries;
  std::error_code ignored;
  for (std::filesystem::directory_iterator entry(folder, ignored), end; entry != end; entry.increment(ignored))
    entries.push_back(entry->path());
  return entries;
}

WriteTime write_time_of(const std::filesystem::path& file) {
  std::error_code missing;
  const std::filesystem::file_time_type time = std::filesystem::last_write_time(file, missing);
  return missing ? WriteTime::min() : std::chrono::duration_cast<WriteTime>(time.time_since_epoch());
}

bool is_too_long(const std::filesystem::path& /*path*/) {
  return false;
}

}  // namespace earshot
