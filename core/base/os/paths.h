// Operations on paths that std::filesystem gets wrong or lacks on Windows. MinGW's version takes a share, such as
// \\server\art, for a folder on the current drive, knows no links, and lists only folders with short paths.
#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <vector>

namespace earshot {

/// Returns the path that `name` means in `folder`, without "." and "..". A name that starts at a root, a drive or a
/// share does not depend on the folder. The disk is not consulted.
std::filesystem::path path_in(const std::filesystem::path& folder, const std::filesystem::path& name);

/// Returns the name that `file` has as seen from `folder`, or `file` itself if it is on another drive or share.
std::filesystem::path name_in(const std::filesystem::path& folder, const std::filesystem::path& file);

/// Returns whether two absolute paths lie in different top folders, so that they are unlikely to be moved together.
bool are_apart(const std::filesystem::path& folder, const std::filesystem::path& file);

/// Returns a file's path in the form that a Project holds in memory: absolute, and with the links in its folder
/// resolved, so that ".." means the same to Earshot as to the operating system. The file itself may be a link.
std::filesystem::path absolute_file(const std::filesystem::path& file);

/// Returns the absolute path at which a write to `file` ends up. It follows every symbolic link, even to a file that
/// does not exist yet.
std::filesystem::path resolve_links(const std::filesystem::path& file);

// Each system has its own version of the functions below.

/// Returns the absolute path with all links resolved, as far as it exists.
std::filesystem::path real_path(const std::filesystem::path& path);

/// Returns what a symbolic link points to, or nothing if the file is no link.
std::optional<std::filesystem::path> link_target(const std::filesystem::path& file);

/// Returns the paths of the files and folders in a folder, in no particular order. It has none if it cannot be read.
std::vector<std::filesystem::path> entries_of(const std::filesystem::path& folder);

/// The time at which a file was last written, counted from a moment that depends on the system.
using WriteTime = std::chrono::duration<int64_t, std::ratio<1, 10'000'000>>;

/// Returns WriteTime::min() for a missing file.
WriteTime write_time_of(const std::filesystem::path& file);

/// Returns whether Windows refuses the path because long paths are turned off.
bool is_too_long(const std::filesystem::path& path);

}  // namespace earshot
