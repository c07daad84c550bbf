#pragma once

#include "core/export/export.h"
#include "core/project/file/output_guard.h"

namespace earshot {

enum class FileChange : uint8_t { same, added, changed, removed };
inline constexpr Names<FileChange, 4> file_change_names{{"same", "added", "changed", "removed"}};

using FileChanges = std::map<std::string, FileChange>;

/// Returns whether `file` has the contents `wanted`. Carriage returns are ignored, if the file is text.
bool file_has_contents(const std::filesystem::path& file, std::string wanted);

/// Returns the change that writing the export to `folder` would make to each file. Differences in line endings, which
/// version control may introduce, are ignored.
FileChanges compare_with_folder(const Export& made, const std::filesystem::path& folder);

/// Writes the export to `folder`, removes obsolete files of earlier exports, and returns the changes. No file is
/// replaced until all new files have been written, and unchanged files are not touched. Nothing is written if `guard`
/// refuses one of the files.
FileChanges write_export(const Export& made, const std::filesystem::path& folder, const OutputGuard& guard);

}  // namespace earshot
