#include "core/base/os/trim_folder.h"

#include <algorithm>

#include "core/base/os/files.h"

namespace earshot {

void trim_folder(const std::filesystem::path& folder, std::string_view extension, uintmax_t budget_bytes) {
  std::error_code ignored;
  std::vector<std::pair<WriteTime, std::filesystem::path>> files;
  for (const std::filesystem::path& entry : entries_of(folder)) {
    if (entry.extension() == extension) files.emplace_back(write_time_of(entry), entry);
  }
  std::ranges::sort(files, std::greater());
  uintmax_t total_bytes = 0;
  for (const auto& [used, file] : files) {
    std::error_code gone;
    const uintmax_t size = file_size(file, gone);
    if (!gone) total_bytes += size;
    if (total_bytes > budget_bytes) remove(file, ignored);
  }
}

}  // namespace earshot
