#pragma once

#include "core/base/error.h"
#include "core/base/os/paths.h"
#include "core/project/project.h"

namespace earshot {

inline constexpr int project_format_version = 1;
inline constexpr std::string_view project_extension = ".earshot";

/// Loads a project and the libraries that it includes.
Project load_project(const std::filesystem::path& file, Warnings& warnings);
/// Saves a project and returns the bytes written. Refuses to overwrite a file from a newer version of Earshot.
std::string save_project(const Project& project, const std::filesystem::path& file);

/// Saves the changes from `before` to `after`. If another program has saved the file since `before` was loaded, the two
/// sets of changes are merged. Throws, and saves nothing, if both changed the same value.
void save_project_changes(const Project& before, const Project& after, const std::filesystem::path& file);

/// Returns the path that a project's relative paths start from and that its bake is named after. For a symbolic link,
/// that is normally the link's target. load_project() and save_project() call this themselves.
std::filesystem::path follow_project_link(const std::filesystem::path& file);

/// These two functions convert between a project and its text in memory. `file` is not accessed: it only gives the
/// folder that paths are relative to. Libraries are not loaded.
Project parse_project(std::string_view bytes, const std::filesystem::path& file, Warnings& warnings);
std::string format_project(const Project& project, const std::filesystem::path& file);

/// These two functions convert project text that belongs to no folder, as on the clipboard or in a merge, so paths stay
/// as they are written. `name` identifies the text in error messages.
Project parse_loose_project(std::string_view bytes, const std::filesystem::path& name);
std::string format_loose_project(const Project& project);

/// Returns the path of the bake beside a project file: NAME.bake for NAME.earshot.
std::filesystem::path bake_file_of(const std::filesystem::path& project_file);

/// Returns the path in the user's cache that stands in for NAME.bake while the project's folder is read-only.
std::filesystem::path cached_bake_file_of(const std::filesystem::path& project_file);

}  // namespace earshot
