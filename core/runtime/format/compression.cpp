#include "core/runtime/format/compression.h"

// This declares the functions that take an allocator.
#define ZSTD_STATIC_LINKING_ONLY
#include <zstd.h>

#include <memory>
#include <new>

#include "core/base/bytes.h"
#include "core/base/hash.h"

namespace earshot {
namespace {

/// A game that hooks operator new then sees zstd's memory too.
constexpr ZSTD_customMem through_operator_new{
    [](void* /*user*/, size_t size) { return operator new(size, std::nothrow); },
    [](void* /*user*/, void* memory) { operator delete(memory); }, nullptr};

}  // namespace

std::string pack_block(std::string_view bytes, int compression_level) {
  std::string frame(ZSTD_compressBound(bytes.size()), '\0');
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx_advanced(through_operator_new),
                                                                     ZSTD_freeCCtx);
  if (!context) throw std::bad_alloc();
  const size_t size =
      ZSTD_compressCCtx(context.get(), frame.data(), frame.size(), bytes.data(), bytes.size(), compression_level);
  // The buffer fits the worst case, so the only possible error is running out of memory.
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();
  frame.resize(size);
  ByteWriter block;
  block.put(hash_bytes(frame));
  block.put_bytes(frame);
  return block.bytes();
}

std::string_view checked_frame_of(std::string_view block, const std::filesystem::path& file) {
  ByteReader reader(block, file);
  const auto stored_hash = reader.get<uint64_t>();
  reader.require(stored_hash == hash_bytes(reader.rest()), "a checksum does not match");
  return reader.rest();
}

std::string unpack_block(std::string_view block, size_t max_size, const std::filesystem::path& file) {
  const std::string_view frame = checked_frame_of(block, file);
  // This check also catches zstd's return values for an unknown size and an invalid frame, which exceed any limit.
  const auto size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (size > max_size) fail_damaged(file, "a block has an impossible size");
  std::string bytes(size, '\0');
  const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx_advanced(through_operator_new),
                                                                     ZSTD_freeDCtx);
  if (!context) throw std::bad_alloc();
  if (ZSTD_decompressDCtx(context.get(), bytes.data(), bytes.size(), frame.data(), frame.size()) != size) {
    fail_damaged(file, "a block cannot be decompressed");
  }
  return bytes;
}

}  // namespace earshot
