#include "core/level/triangle_index.h"

#include "core/level/cache.h"
#include "core/level/parallel.h"

namespace earshot {

TriangleIndex::TriangleIndex(std::span<const Triangle> triangles, uint64_t hash) {
  const ForEach on_every_core = [](size_t count, const auto& work) { for_each_in_parallel(count, work); };
  TrianglePlan plan =
      cached("tree", hash, triangles.size(), [&] { return TrianglePlan::of(triangles, on_every_core); });
  geometry_ = std::make_shared<Geometry>(triangles, plan, on_every_core);
  order_ = std::move(plan.order);
}

}  // namespace earshot
