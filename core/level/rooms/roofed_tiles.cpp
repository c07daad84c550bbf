#include "core/level/rooms/roofed_tiles.h"

#include <algorithm>
#include <set>

#include "core/level/parallel.h"

namespace earshot {
namespace {

constexpr size_t most_roofed_tiles = 3000;
constexpr size_t most_searched_tiles = 300'000;
constexpr float lowest_roof_m = 1.2F;
/// Roofs are looked for on every fourth line, and a tile is kept if it is within this many lines of one.
constexpr int search_step = 4;
constexpr int roof_margin = 2 * search_step;

/// Returns whether the tile has two surfaces that are far enough apart in height to be a floor and a roof.
bool has_two_layers(const Geometry& geometry, const Box& bounds) {
  Vec2 heights_y(infinity, -infinity);
  return geometry.search([&](const Box& box) { return box.overlaps(bounds); },
                         [&](const Triangle& triangle) {
                           const Box box = bounds_of(triangle);
                           if (!box.overlaps(bounds)) return false;
                           heights_y = {std::min(heights_y.x, box.min.y), std::max(heights_y.y, box.max.y)};
                           return heights_y.y - heights_y.x >= lowest_roof_m;
                         });
}

/// Returns the range of the tile's columns that have a roof over a floor. Y is unused.
Box roofed_columns_of(const Geometry& geometry, const ColumnGrid& grid, Int2 first) {
  const Box level = geometry.bounds().grown(1);
  Box roofed;
  if (!has_two_layers(
          geometry, {grid.point_on(first, level.min.y), grid.point_on(first + ColumnGrid::tile_columns, level.max.y)}))
    return roofed;
  constexpr int samples = ColumnGrid::tile_columns / search_step;
  IndexBox{Int3(0), {samples, 1, samples}}.for_each([&](Int3 sample) {
    const Int2 column = first + search_step * Int2(sample.x, sample.z);
    const Vec3 bottom = grid.point_on(column, level.min.y);
    const auto roof = geometry.first_hit(grid.point_on(column, level.max.y), bottom);
    const Vec3 below = grid.point_on(column, roof ? roof->position.y - lowest_roof_m : -infinity);
    if (below.y > bottom.y && !geometry.is_clear(below, bottom))
      roofed.include(Box::around(Vec3(column.x, 0, column.y), 0));
  });
  return roofed;
}

IndexBox tiles_between(Int2 first_column, Int2 last_column) {
  const auto [first_x, first_z] = ColumnGrid::tile_of(first_column);
  const auto [last_x, last_z] = ColumnGrid::tile_of(last_column);
  return IndexBox::spanning({first_x, 0, first_z}, {last_x, 0, last_z});
}

}  // namespace

std::pair<ColumnGrid, std::vector<ColumnGrid::TileKey>> find_roofed_tiles(const Geometry& geometry) {
  const Box bounds = geometry.bounds();
  if (bounds.empty()) return {};
  for (ColumnGrid grid;; grid.cell_m *= 2) {
    const IndexBox all = tiles_between(glm::floor(grid.coordinates_of({bounds.min.x, bounds.min.z})),
                                       glm::floor(grid.coordinates_of({bounds.max.x, bounds.max.z})));
    if (all.count() > most_searched_tiles) continue;
    std::vector<Box> roofed(all.count());
    for_each_in_parallel(all.count(), [&](size_t tile) {
      roofed[tile] =
          roofed_columns_of(geometry, grid, ColumnGrid::first_column_of({all.point_at(tile).x, all.point_at(tile).z}));
    });
    std::set<ColumnGrid::TileKey> kept;
    for (const Box& columns : roofed) {
      if (columns.empty()) continue;
      tiles_between(Int2(columns.min.x, columns.min.z) - roof_margin, Int2(columns.max.x, columns.max.z) + roof_margin)
          .for_each([&](Int3 tile) { kept.emplace(tile.x, tile.z); });
    }
    if (kept.size() <= most_roofed_tiles) return {grid, {kept.begin(), kept.end()}};
  }
}

}  // namespace earshot
