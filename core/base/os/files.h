#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/base/os/file_lock.h"
#include "core/base/os/paths.h"

namespace earshot {

/// Throws an Error that names the file if it is missing, empty, a folder, unreadable or too large.
std::string read_file(const std::filesystem::path& file, uint64_t most_bytes = max_text_file_bytes);

/// Reads a text file as UTF-8, in whichever encoding decode_stored_text() finds it.
std::string read_text_file(const std::filesystem::path& file);

/// Returns whether the folder exists and this user cannot create files in it.
bool is_read_only_folder(const std::filesystem::path& folder);

/// Returns the path of a file from resources/, which is located relative to the running executable.
std::filesystem::path resource_file(std::string_view name);

/// Returns the hidden file that Earshot's processes lock in order to take turns at writing `file`.
std::filesystem::path lock_file_of(const std::filesystem::path& file);

/// Waits until no other writer holds the lock for `file`. Hold it while reading a file in order to replace it.
[[nodiscard]] inline FileLock lock_for_writing(const std::filesystem::path& file) {
  return FileLock(lock_file_of(file));
}

/// Writes to a temporary file next to `file`, and replaces `file` only on commit(), so that a failure leaves the old
/// file intact. A read-only file is never replaced.
class AtomicFile {
 public:
  explicit AtomicFile(std::filesystem::path file);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  void write(std::string_view bytes);
  /// Closes the temporary file and flushes it to disk, after which only the rename can fail. commit() also calls this.
  void finish();
  void commit();

  /// Returns the temporary file's path, for libraries that open their output themselves.
  [[nodiscard]] const std::filesystem::path& temporary_file() const { return temporary_; }

 private:
  void check_stream() const;
  [[nodiscard]] Error write_error(std::error_code problem) const;

  std::filesystem::path file_;
  std::filesystem::path target_;  ///< `file_`, or its target if it is a symbolic link.
  std::filesystem::path temporary_;
  /// Marks the temporary file as in use. It locks a file of its own, because on an SMB share a lock forbids other
  /// access.
  FileLock lock_;
  std::ofstream stream_;
};

void write_file(const std::filesystem::path& file, std::string_view bytes);

/// Deletes the temporary files and lock files that killed processes left in the folder. Files in use are kept. An
/// AtomicFile also does this in its own folder.
void remove_abandoned_writes(const std::filesystem::path& folder);

}  // namespace earshot
