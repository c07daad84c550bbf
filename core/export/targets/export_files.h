#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/base/error.h"
#include "core/runtime/format/byte_source.h"

namespace earshot {

/// The output for one export target, which is not yet written to disk.
struct Export {
  /// The contents of each file, keyed by its path in the export folder, with / as the separator.
  std::map<std::string, std::string> files;
  std::vector<std::string> left_out;  ///< Descriptions of the parts of the design that the target cannot express.
  Warnings warnings;
  /// Wildcard patterns for the files whose names depend on the design. A matching file that is not in `files` is left
  /// over from an earlier export.
  std::vector<std::string> varying_files;
  /// The bakes to copy into the folder, keyed like `files`. They stay on disk, because they can be very large.
  std::map<std::string, std::shared_ptr<const ByteSource>> bakes;
  std::string code_file;  ///< The one of `files` that is a game engine's source code, and is the same for every level.
};

/// Returns whether an exported file holds text, whose line endings version control may change.
inline bool is_exported_text(std::string_view name) {
  return !name.ends_with(".wav") && !name.ends_with(".render") && !name.ends_with(".bake");
}

}  // namespace earshot
