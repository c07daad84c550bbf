#pragma once

#include "core/export/export.h"

namespace earshot {

enum class FileChange : uint8_t { same, added, changed, removed };
inline constexpr Names<FileChange, 4> file_change_names{{"same", "added", "changed", "removed"}};

using FileChanges = std::map<std::string, FileChange>;

/// What writing the export there would do to each file. Line ends that version control has changed are no change.
FileChanges compare_with_folder(const Export& made, const std::filesystem::path& folder);

/// No file is replaced until all have been written, and those that are the same are not touched.
FileChanges write_export(const Export& made, const std::filesystem::path& folder);

}  // namespace earshot
