// Disables checksums and compression for the fuzzers of binary formats, so that their mutations reach the parser behind
// them.
#include "core/base/hash.h"
#include "core/runtime/format/compression.h"

namespace earshot {

uint64_t hash_bytes(std::string_view /*bytes*/, uint64_t /*seed*/) {
  return 0;
}

std::string pack_block(std::string_view bytes, int /*compression_level*/) {
  return std::string(bytes);
}

std::string unpack_block(std::string_view block, size_t /*max_size*/, const std::filesystem::path& /*file*/) {
  return std::string(block);
}

std::string_view checked_frame_of(std::string_view block, const std::filesystem::path& /*file*/) {
  return block;
}

}  // namespace earshot
