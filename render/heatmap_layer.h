#pragma once

#include "core/level/mesh_file.h"
#include "core/maps/paint.h"
#include "render/camera.h"

namespace earshot {

/// A heatmap that is ready to be shown in the world. Immutable, so a worker can make it.
struct HeatmapLayer {
  HeatmapLayer(Heatmap heatmap, const MapStyle& map_style);

  Heatmap map;
  MapStyle style;
  Image image;
  Mesh surface;  ///< One rectangle, or strips if the slice is draped.
  std::vector<CellState> states;

  /// The first cell that the ray meets, or null.
  [[nodiscard]] const HeatmapCell* cell_along(const Ray& ray) const;
};

}  // namespace earshot
