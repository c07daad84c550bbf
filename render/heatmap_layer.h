#pragma once

#include "core/level/floors/floor_map.h"
#include "core/level/mesh_file.h"
#include "core/maps/paint.h"
#include "render/camera.h"

namespace earshot {

/// A heatmap with the image and the mesh that show it in the 3D view. Immutable, so a worker thread can build it.
struct HeatmapLayer {
  /// Cells that have no value, or that sound reaches only through walls, are drawn only if they are in `expected`. If
  /// that list is empty, all are drawn.
  HeatmapLayer(Heatmap heatmap, const MapStyle& map_style, const std::vector<bool>& expected = {});

  Heatmap map;
  MapStyle style;
  Image image;
  Mesh surface;  ///< The mesh that the image is drawn on: one rectangle, or strips if the slice follows the floor.
  std::vector<CellState> states;

  /// Returns the first cell that the ray hits, or null if it hits none.
  [[nodiscard]] const HeatmapCell* cell_along(const Ray& ray) const;
};

/// Returns, for each cell of the slice, whether a user would expect a value there: whether it is in the air over a
/// floor that can be walked on. That leaves out solids, and the void around the level.
std::vector<bool> cells_over_floors(const Slice& slice, const Geometry& geometry, const FloorMap& floors);

}  // namespace earshot
