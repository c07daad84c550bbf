#include "tests/support/allocations.h"

#include <cstdlib>
#include <new>

namespace {
thread_local size_t allocation_count = 0;
}

// Not inlined, as the compiler would then take these for a mismatch of malloc and delete.
[[gnu::noinline]] void* operator new(size_t size) {
  ++allocation_count;
  if (void* memory = std::malloc(size > 0 ? size : 1)) return memory;
  throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
  std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, size_t /*size*/) noexcept {
  std::free(memory);
}

size_t earshot::allocations_during(const std::function<void()>& work) {
  const size_t before = allocation_count;
  work();
  return allocation_count - before;
}
