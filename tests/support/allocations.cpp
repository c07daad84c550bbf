#include "tests/support/allocations.h"

#ifndef _WIN32
#include <dlfcn.h>
#include <pthread.h>
#endif

#include <atomic>
#include <cstdlib>
#include <new>

namespace {
thread_local size_t allocation_count = 0;
thread_local size_t free_or_lock_count = 0;
}  // namespace

#ifdef EARSHOT_SANITIZED

#include <sanitizer/allocator_interface.h>

// The sanitizers replace operator new and delete and intercept locks themselves, so their allocation hooks do the
// counting.
[[maybe_unused]] static const int installed_hooks = __sanitizer_install_malloc_and_free_hooks(
    [](const volatile void*, size_t) { ++allocation_count; }, [](const volatile void*) { ++free_or_lock_count; });

#else

// These are not inlined, because the compiler would then warn of a mismatch between malloc and delete.
[[gnu::noinline]] void* operator new(size_t size) {
  ++allocation_count;
  if (void* memory = std::malloc(size > 0 ? size : 1)) return memory;
  throw std::bad_alloc();
}

[[gnu::noinline]] void* operator new(size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++allocation_count;
  return std::malloc(size > 0 ? size : 1);
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
  ++free_or_lock_count;
  std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, size_t /*size*/) noexcept {
  ++free_or_lock_count;
  std::free(memory);
}

// Windows does not let a program replace the functions of a library, so locks are not counted there.
#ifndef _WIN32
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the C library's own name is reserved.
extern "C" int pthread_mutex_lock(pthread_mutex_t* mutex) noexcept {
  using Lock = int (*)(pthread_mutex_t*);
  // The pointer is not initialised by a call, because the guard of such a static would itself take a lock.
  static std::atomic<Lock> real_lock = nullptr;
  if (real_lock == nullptr) real_lock = reinterpret_cast<Lock>(dlsym(RTLD_NEXT, "pthread_mutex_lock"));
  ++free_or_lock_count;
  return real_lock.load()(mutex);
}
#endif

#endif

size_t earshot::slow_calls_during(const std::function<void()>& work) {
  const size_t before = free_or_lock_count;
  const size_t allocations = allocations_during(work);
  return allocations + free_or_lock_count - before;
}

size_t earshot::allocations_during(const std::function<void()>& work) {
  const size_t before = allocation_count;
  work();
  return allocation_count - before;
}
