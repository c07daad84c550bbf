#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace earshot {

/// Compresses bytes into a block, which is the 64-bit hash of a zstd frame followed by that frame.
std::string pack_block(std::string_view bytes, int compression_level = 12);

/// Decompresses a block. Reports `file` as damaged if the hash does not match or the result would exceed `max_size`.
std::string unpack_block(std::string_view block, size_t max_size, const std::filesystem::path& file);

/// Returns the compressed part of a block. Throws if its checksum does not match.
std::string_view checked_frame_of(std::string_view block, const std::filesystem::path& file);

}  // namespace earshot
