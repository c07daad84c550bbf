// The thread sanitizer does not understand fences. readerwriterqueue tells it about its own only under Clang, so this
// header does the same for GCC.
#pragma once

#include <sanitizer/tsan_interface.h>

inline int queue_fence_marker = 0;
#define AE_TSAN_ANNOTATE_RELEASE() __tsan_release(&queue_fence_marker)
#define AE_TSAN_ANNOTATE_ACQUIRE() __tsan_acquire(&queue_fence_marker)
