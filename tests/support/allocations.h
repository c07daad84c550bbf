#pragma once

#include <cstddef>
#include <functional>

namespace earshot {

/// How often `work` calls operator new on this thread.
size_t allocations_during(const std::function<void()>& work);

}  // namespace earshot
