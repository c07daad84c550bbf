// The operations on files that each system does in its own way. On Windows, they wait a few seconds for a program that
// holds a file and shuts others out, as virus scanners do. After that they fail with std::errc::text_file_busy.
#pragma once

#include <cstdio>
#include <filesystem>
#include <system_error>

namespace earshot {

/// Opens a file for reading bytes, such that others may still replace or delete it. Returns null after a failure.
std::FILE* open_to_read(const std::filesystem::path& file, std::error_code& problem);

/// Acts like std::fseek, also beyond 2 GB. Returns the new position, or -1 after a failure.
int64_t seek_in(std::FILE* stream, int64_t offset, int origin);

/// Returns whether this user may change a file, or create files in a folder. A missing write permission is respected
/// even when running as root.
bool may_write(const std::filesystem::path& path);

std::error_code flush_to_disk(const std::filesystem::path& file);

/// Renames `replacement` to `target`. Whoever has the old target open goes on reading its content.
std::error_code replace_file(const std::filesystem::path& replacement, const std::filesystem::path& target);

}  // namespace earshot
