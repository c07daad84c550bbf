// The shared library has its own operator new, which it does not export. The C++ standard library is linked into it,
// and so uses that operator too.
#include <cstdlib>
#include <new>

#include "core/runtime/api/c_api.h"

namespace {

constexpr size_t base_alignment = 16;
constexpr EarshotAllocator through_malloc{nullptr, [](void* /*user*/, size_t size) { return std::malloc(size); },
                                          [](void* /*user*/, void* memory) { std::free(memory); }};
constinit EarshotAllocator current_allocator = through_malloc;

/// This stands before each allocation, so that the memory returns to where it came from.
struct alignas(base_alignment) BlockHeader {
  void* start;
  void* user;
  void (*release)(void* user, void* memory);
};

void* allocate_block(size_t size, size_t alignment) {
  const size_t extra = sizeof(BlockHeader) + alignment - base_alignment;
  void* start = size < SIZE_MAX - extra ? current_allocator.allocate(current_allocator.user, size + extra) : nullptr;
  if (start == nullptr) throw std::bad_alloc();
  void* memory = static_cast<BlockHeader*>(start) + 1;
  size_t room = size + extra - sizeof(BlockHeader);
  std::align(alignment, size, memory, room);
  new (static_cast<BlockHeader*>(memory) - 1) BlockHeader{start, current_allocator.user, current_allocator.release};
  return memory;
}

void release_block(void* memory) {
  if (memory == nullptr) return;
  const BlockHeader header = *(static_cast<BlockHeader*>(memory) - 1);
  header.release(header.user, header.start);
}

}  // namespace

// The standard library's other forms of these operators call the ones below.

void* operator new(size_t size) {
  return allocate_block(size, base_alignment);
}

void* operator new(size_t size, std::align_val_t alignment) {
  return allocate_block(size, std::max(static_cast<size_t>(alignment), base_alignment));
}

void operator delete(void* memory) noexcept {
  release_block(memory);
}

void operator delete(void* memory, size_t /*size*/) noexcept {
  release_block(memory);
}

void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
  release_block(memory);
}

void operator delete(void* memory, size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
  release_block(memory);
}

extern "C" EarshotCode earshot_set_allocator(const EarshotAllocator* allocator, EarshotMessage* message) {
  using earshot::c_api::required;
  return earshot::c_api::guarded(EARSHOT_BAD_ARGUMENT, message, [&] {
    const EarshotAllocator& wanted = allocator != nullptr ? *allocator : through_malloc;
    current_allocator = {wanted.user, required(wanted.allocate, "allocate"), required(wanted.release, "release")};
  });
}
