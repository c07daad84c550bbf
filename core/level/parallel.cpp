#include "core/level/parallel.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace earshot {

void for_each_in_parallel(size_t count, const std::function<void(size_t)>& work, unsigned most_threads) {
  const auto run = [&] { tbb::parallel_for(size_t{0}, count, work); };
  if (most_threads == 0) {
    run();
  } else {
    tbb::task_arena(static_cast<int>(most_threads)).execute(run);
  }
}

}  // namespace earshot
