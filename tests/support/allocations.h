#pragma once

#include <cstddef>
#include <functional>

namespace earshot {

#if defined(EARSHOT_SANITIZED) || defined(_WIN32)
inline constexpr bool are_locks_counted = false;
#else
inline constexpr bool are_locks_counted = true;
#endif

/// Returns how many times `work` calls operator new on this thread.
size_t allocations_during(const std::function<void()>& work);

/// Returns how many allocations, deallocations and mutex locks `work` performs on this thread.
size_t slow_calls_during(const std::function<void()>& work);

}  // namespace earshot
