#include "core/level/cache.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/hash.h"
#include "core/base/os/files.h"
#include "core/base/os/system.h"
#include "core/base/os/trim_folder.h"

namespace earshot {
namespace {

constexpr std::string_view result_extension = ".result";
constexpr uintmax_t results_budget_bytes = uintmax_t{2} << 30;

/// Returns a number that changes when Earshot is built or installed again. The command line is installed beside every
/// other program, and holds all the code that works on a level. The time is taken once, so that a program which is
/// replaced while it runs keeps its own results.
int64_t build_stamp() {
  static const WriteTime stamp =
      std::max(write_time_of(program_folder() / "earshot-cli"), write_time_of(program_folder() / "earshot-cli.exe"));
  return stamp.count();
}

}  // namespace

CachedResult::CachedResult(std::string_view kind, uint64_t inputs_hash)
    : file_(user_cache_folder() / "levels" /
            fmt::format("{}-{:016x}-{:x}{}", kind, inputs_hash, static_cast<uint64_t>(build_stamp()),
                        result_extension)) {}

std::optional<ByteReader> CachedResult::find() {
  try {
    bytes_ = read_file(file_, results_budget_bytes);
    ByteReader reader(bytes_, file_);
    if (const auto checksum = reader.get<uint64_t>(); checksum != hash_bytes(reader.rest())) return std::nullopt;
    std::error_code ignored;
    last_write_time(file_, std::filesystem::file_time_type::clock::now(), ignored);
    return reader;
  } catch (const Error&) {
    return std::nullopt;
  }
}

void CachedResult::keep(std::string_view bytes) const {
  std::error_code reported_by_the_write;
  create_directories(file_.parent_path(), reported_by_the_write);
  try {
    AtomicFile output(file_);
    output.write(bytes_of(std::array{hash_bytes(bytes)}));
    output.write(bytes);
    output.commit();
  } catch (const Error&) {
    return;
  }
  trim_folder(file_.parent_path(), result_extension, results_budget_bytes);
}

}  // namespace earshot
