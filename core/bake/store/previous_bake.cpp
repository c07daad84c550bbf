#include "core/bake/store/previous_bake.h"

#include <fmt/format.h>

#include "core/bake/store/bake_file.h"
#include "core/base/hash.h"
#include "core/base/os/files.h"
#include "core/base/os/system.h"
#include "core/base/text.h"
#include "core/project/file/project_file.h"
#include "core/runtime/format/bake_format.h"

namespace earshot {
namespace {

constexpr uintmax_t previous_bakes_budget_bytes = uintmax_t{2} << 30;

bool have_same_bytes(const std::filesystem::path& one, const std::filesystem::path& other) {
  std::ifstream first(one, std::ios::binary);
  std::ifstream second(other, std::ios::binary);
  using Bytes = std::istreambuf_iterator<char>;
  return std::equal(Bytes(first), Bytes(), Bytes(second), Bytes());
}

/// Deletes the oldest previous bakes until the rest fit the budget. Never deletes `kept`.
void trim_previous_bakes(const std::filesystem::path& kept) {
  // Other processes may delete files meanwhile, so errors are ignored.
  std::error_code gone;
  std::vector<std::pair<WriteTime, std::filesystem::path>> files;
  for (const std::filesystem::path& entry : entries_of(kept.parent_path())) {
    if (entry.extension() == kept.extension()) files.emplace_back(write_time_of(entry), entry);
  }
  std::ranges::sort(files, std::greater());
  uintmax_t bytes = 0;
  for (const auto& [written, file] : files) {
    const uintmax_t size = std::filesystem::file_size(file, gone);
    if (!gone) bytes += size;
    if (bytes > previous_bakes_budget_bytes && file != kept) std::filesystem::remove(file, gone);
  }
}

void keep_as_previous(const std::filesystem::path& file) {
  if (!read_bake_to_reuse(file)) return;
  const std::filesystem::path kept = previous_bake_file(file);
  std::error_code reported_by_the_write;
  std::filesystem::create_directories(kept.parent_path(), reported_by_the_write);
  AtomicFile copy(kept);
  const auto source = ByteSource::open(file);
  constexpr uint64_t chunk_bytes = 1 << 20;
  for (uint64_t offset = 0; offset < source->size(); offset += chunk_bytes) {
    copy.write(source->read(offset, std::min(chunk_bytes, source->size() - offset)));
  }
  copy.commit();
  trim_previous_bakes(kept);
}

}  // namespace

std::filesystem::path previous_bake_file(const std::filesystem::path& file) {
  return user_cache_folder() / "previous" / fmt::format("{:016x}.bake", hash_bytes(path_to_utf8(absolute_file(file))));
}

uint64_t replace_bake(const Bake& bake, const std::filesystem::path& file, Warnings& warnings) {
  return save_bake(bake, file, [&](const std::filesystem::path& new_file) {
    try {
      if (!have_same_bytes(file, new_file)) keep_as_previous(file);
    } catch (const Error& problem) {
      warnings.push_back(fmt::format(
          "the replaced bake could not be kept for comparison, so the previous bake is an older one or none: {}",
          problem.what()));
    }
  });
}

}  // namespace earshot
