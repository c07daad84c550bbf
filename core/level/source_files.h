#pragma once

#include <map>
#include <optional>

#include "core/base/bytes.h"

namespace earshot {

/// The files from which a level was imported, each with a hash of what was read. They include files that were looked
/// for in vain, because the level changes if one appears.
class SourceFiles {
 public:
  /// Acts like read_file(), and notes the file.
  std::string read(const std::filesystem::path& file, uint64_t most_bytes);
  /// Like read(), but returns nothing if there is no such file.
  std::optional<std::string> read_if_present(const std::filesystem::path& file, uint64_t most_bytes);
  /// Notes a file that a library reads itself.
  void note(const std::filesystem::path& file);
  void add(const SourceFiles& other) { hashes_.insert(other.hashes_.begin(), other.hashes_.end()); }

  [[nodiscard]] std::vector<std::filesystem::path> files() const;

  /// Reads every file again, and returns whether all have the same content. Their times play no part.
  [[nodiscard]] bool are_unchanged() const;

  void write(ByteWriter& writer) const;
  static SourceFiles read_from(ByteReader& reader);

 private:
  std::map<std::filesystem::path, uint64_t> hashes_;  ///< The hash is 0 for a file that cannot be read.
};

}  // namespace earshot
