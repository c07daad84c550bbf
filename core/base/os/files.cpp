#include "core/base/os/files.h"

#include <fmt/format.h>

#include <cerrno>
#include <random>

#include <chrono>
#include <map>
#include <mutex>
#include "core/base/error.h"
#include "core/base/hash.h"
#include "core/base/os/file_access.h"
#include "core/base/os/input_file.h"
#include "core/base/os/system.h"
#include "core/base/text_encoding.h"

namespace earshot {
namespace fs = std::filesystem;
namespace {

/// Returns where a write to `file` ends up, and throws if an AtomicFile must not replace what is there.
fs::path writable_target_of(const fs::path& file) {
  std::error_code absent;
  const fs::path target = resolve_links(file);
  const fs::file_status status = fs::status(file, absent);
  if (link_target(file) && (link_target(target) || !fs::is_directory(target.parent_path(), absent))) {
    throw Error(file,
                fmt::format("cannot be written: it is a link to {}, which cannot be reached", path_to_utf8(target)));
  }
  if (!fs::exists(status)) return target;
  if (!fs::is_regular_file(status)) throw Error(file, "cannot be written: it is not an ordinary file");
  // This also refuses another user's file that cannot be opened for writing, although a rename could replace it.
  if (!may_write(file)) throw Error(file, "cannot be written: the file is read-only");
  return target;
}

/// Lists each folder at most once a minute, because a bake writes thousands of files into one folder.
void remove_abandoned_writes_now_and_then(const fs::path& folder) {
  using Clock = std::chrono::steady_clock;
  static std::mutex mutex;
  static std::map<fs::path, Clock::time_point> next_due;
  {
    const std::scoped_lock lock(mutex);
    Clock::time_point& due = next_due[folder];
    if (Clock::now() < due) return;
    due = Clock::now() + std::chrono::minutes(1);
  }
  remove_abandoned_writes(folder);
}

}  // namespace

std::string read_file(const fs::path& file, uint64_t most_bytes) {
  const auto require_within_limit = [&](uint64_t size) {
    if (size > most_bytes) throw Error(file, fmt::format("is larger than the limit of {} MB", most_bytes / 1'000'000));
  };
  InputFile input(file);
  require_within_limit(input.size().value_or(0));
  std::string bytes;
  bytes.reserve(input.size().value_or(0));
  std::string chunk(size_t{1} << 16, '\0');
  while (const size_t count = input.read(chunk)) {
    require_within_limit(bytes.size() + count);
    bytes.append(chunk, 0, count);
  }
  return bytes;
}

std::string read_text_file(const fs::path& file) {
  return decode_stored_text(read_file(file));
}

bool is_read_only_folder(const fs::path& folder) {
  std::error_code absent;
  return fs::is_directory(folder, absent) && !may_write(folder);
}

fs::path resource_file(std::string_view name) {
  return program_folder().parent_path() / "share" / "earshot" / utf8_to_path(name);
}

fs::path lock_file_of(const fs::path& file) {
  const fs::path target = resolve_links(file);
  // The name is in lower case, so that two spellings share a lock on a file system that ignores case.
  const auto key = static_cast<uint32_t>(hash_bytes(ascii_lowercase(path_to_utf8(target.filename()))));
  return target.parent_path() / fmt::format(".earshot-{:08x}.lock", key);
}

AtomicFile::AtomicFile(fs::path file)
    : file_(std::move(file)),
      target_(writable_target_of(file_)),
      temporary_(target_.parent_path() / fmt::format(".earshot-{:08x}.tmp", std::random_device()())),
      lock_(fs::path(temporary_).replace_extension(".lock")),
      stream_(temporary_, std::ios::binary) {
  check_stream();
  std::error_code absent;
  if (const fs::file_status old = fs::status(target_, absent); fs::exists(old))
    fs::permissions(temporary_, old.permissions(), absent);
  remove_abandoned_writes_now_and_then(target_.parent_path());
}

AtomicFile::~AtomicFile() {
  stream_.close();
  std::error_code already_renamed;
  fs::remove(temporary_, already_renamed);
}

void AtomicFile::write(std::string_view bytes) {
  stream_ << bytes;
  check_stream();
}

void AtomicFile::finish() {
  if (!stream_.is_open()) return;
  stream_.close();
  check_stream();
  if (const std::error_code problem = flush_to_disk(temporary_)) throw write_error(problem);
}

void AtomicFile::commit() {
  finish();
  if (const std::error_code problem = replace_file(temporary_, target_)) throw write_error(problem);
}

void AtomicFile::check_stream() const {
  if (!stream_) throw write_error({errno, std::generic_category()});
}

Error AtomicFile::write_error(std::error_code problem) const {
  return {file_, "cannot be written: " + cause_of(problem, is_too_long(temporary_) ? temporary_ : target_)};
}

void write_file(const fs::path& file, std::string_view bytes) {
  AtomicFile output(file);
  output.write(bytes);
  output.commit();
}

void remove_abandoned_writes(const fs::path& folder) {
  for (const fs::path& entry : entries_of(folder)) {
    const std::string name = path_to_utf8(entry.filename());
    if (!matches_pattern(name, ".earshot-????????.tmp") && !matches_pattern(name, ".earshot-????????.lock")) continue;
    const bool is_abandoned = FileLock::remove_if_abandoned(fs::path(entry).replace_extension(".lock"));
    if (std::error_code gone; is_abandoned && name.ends_with(".tmp")) fs::remove(entry, gone);
  }
}

}  // namespace earshot
