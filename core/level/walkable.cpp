#include "core/level/walkable.h"

#include <Recast.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "core/base/error.h"

namespace earshot {
namespace {

constexpr float finest_cell_m = 0.125F;
constexpr float max_columns = 4e6F;
constexpr float finest_step_m = 0.05F;
constexpr float standing_height_m = 1.7F;
constexpr float body_radius_m = 0.125F;
constexpr float steepest_slope_deg = 50;

void require_memory(bool succeeded) {
  if (!succeeded) throw Error("there is not enough memory to find the level's walkable surface");
}

/// Cells double in size on a very large level, so that memory stays bounded.
float cell_size_m(const Box& bounds) {
  float cell_m = finest_cell_m;
  while ((bounds.size().x / cell_m + 1) * (bounds.size().z / cell_m + 1) > max_columns) cell_m *= 2;
  return cell_m;
}

using Heightfield = std::unique_ptr<rcHeightfield, decltype(&rcFreeHeightField)>;
using CompactHeightfield = std::unique_ptr<rcCompactHeightfield, decltype(&rcFreeCompactHeightfield)>;

CompactHeightfield find_standing_room(std::span<const Triangle> triangles, const Box& bounds) {
  const float cell_m = cell_size_m(bounds);
  const float step_m = std::max(finest_step_m, bounds.size().y / (RC_SPAN_MAX_HEIGHT - 8));
  // Cells are fixed in the world, and no edge falls on the round numbers where walls stand.
  const Vec3 cell(cell_m, step_m, cell_m);
  const Vec3 low = (glm::floor(bounds.min / cell) - 1.5F) * cell;
  const Vec3 high = bounds.max + 2.0F * cell;
  const Int3 size((high - low) / cell);
  const auto height = static_cast<int>(std::ceil(standing_height_m / step_m));
  const auto climb = static_cast<int>(std::ceil(climb_m / step_m));

  rcContext context(false);
  const Heightfield solid(rcAllocHeightfield(), rcFreeHeightField);
  require_memory(solid && rcCreateHeightfield(&context, *solid, size.x, size.z, &low.x, &high.x, cell_m, step_m));
  for (const Triangle& triangle : triangles) {
    const float flatness = std::abs(unit_or(area_vector(triangle), Vec3(0)).y);
    const auto area = flatness > std::cos(glm::radians(steepest_slope_deg)) ? RC_WALKABLE_AREA : RC_NULL_AREA;
    require_memory(rcRasterizeTriangle(&context, &triangle[0].x, &triangle[1].x, &triangle[2].x, area, *solid, climb));
  }
  rcFilterLowHangingWalkableObstacles(&context, climb, *solid);
  rcFilterWalkableLowHeightSpans(&context, height, *solid);

  CompactHeightfield open(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
  require_memory(open && rcBuildCompactHeightfield(&context, height, climb, *solid, *open));
  require_memory(rcErodeWalkableArea(&context, static_cast<int>(std::ceil(body_radius_m / cell_m)), *open));
  return open;
}

struct FloorSpan {
  int x;
  int z;
  unsigned index;
};

/// Takes the spans that can be walked to from `start` out of `open`.
WalkableSurface::Island take_island(rcCompactHeightfield& open, FloorSpan start) {
  WalkableSurface::Island island;
  std::vector<FloorSpan> pending{start};
  open.areas[start.index] = RC_NULL_AREA;
  while (!pending.empty()) {
    const FloorSpan here = pending.back();
    pending.pop_back();
    const rcCompactSpan& span = open.spans[here.index];
    island.push_back(Vec3(open.bmin[0], open.bmin[1], open.bmin[2]) +
                     (Vec3(here.x, span.y, here.z) + Vec3(0.5F, 0, 0.5F)) * Vec3(open.cs, open.ch, open.cs));
    for (int side = 0; side < 4; ++side) {
      if (rcGetCon(span, side) == RC_NOT_CONNECTED) continue;
      FloorSpan next{here.x + rcGetDirOffsetX(side), here.z + rcGetDirOffsetY(side), 0};
      next.index = open.cells[next.x + next.z * open.width].index + rcGetCon(span, side);
      if (open.areas[next.index] == RC_NULL_AREA) continue;
      open.areas[next.index] = RC_NULL_AREA;
      pending.push_back(next);
    }
  }
  return island;
}

}  // namespace

WalkableSurface find_walkable_surface(std::span<const Triangle> triangles, const Box& bounds) {
  const CompactHeightfield open = find_standing_room(triangles, bounds);
  WalkableSurface surface{open->cs, {}};
  for (int z = 0; z < open->height; ++z) {
    for (int x = 0; x < open->width; ++x) {
      const rcCompactCell& column = open->cells[x + z * open->width];
      for (unsigned index = column.index; index < column.index + unsigned{column.count}; ++index) {
        if (open->areas[index] != RC_NULL_AREA) surface.islands.push_back(take_island(*open, {x, z, index}));
      }
    }
  }
  return surface;
}

}  // namespace earshot
