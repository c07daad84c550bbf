#pragma once

#include <cstddef>
#include <functional>

namespace earshot {

#ifdef EARSHOT_SANITIZED
inline constexpr bool are_locks_counted = false;
#else
inline constexpr bool are_locks_counted = true;
#endif

/// How often `work` calls operator new on this thread.
size_t allocations_during(const std::function<void()>& work);

/// The same, with its calls of operator delete and the mutexes that it locks.
size_t slow_calls_during(const std::function<void()>& work);

}  // namespace earshot
