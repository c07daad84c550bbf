#pragma once

#include "core/level/floors/floor_map.h"
#include "core/level/mesh_file.h"
#include "core/maps/paint.h"
#include "render/camera.h"

namespace earshot {

/// What lies below a cell of a slice.
enum class Footing : uint8_t {
  floor,    ///< A floor that can be walked on, so that a user expects a value there.
  surface,  ///< Another surface, such as furniture or the inside of a solid.
  drop,     ///< Nothing within a storey's height: a lower storey, or the void around the level.
};

/// A heatmap with the image and the mesh that show it in the 3D view. Immutable, so a worker thread can build it.
struct HeatmapLayer {
  /// Cells that have no value, or that sound reaches only through walls, are drawn only over floors. Cells over a drop
  /// are dimmed, if the slice also passes over floors. Without `footings`, all cells are drawn alike.
  HeatmapLayer(Heatmap heatmap, const MapStyle& map_style, std::span<const Footing> footings = {});

  Heatmap map;
  MapStyle style;
  Image image;
  Mesh surface;  ///< The mesh that the image is drawn on: one rectangle, or strips if the slice follows the floor.
  std::vector<CellState> states;
  bool has_dimmed_cells = false;

  /// Returns the first cell that the ray hits, or null if it hits none.
  [[nodiscard]] const HeatmapCell* cell_along(const Ray& ray) const;
};

std::vector<Footing> footings_below(const Slice& slice, const Geometry& geometry, const FloorMap& floors);

}  // namespace earshot
