#pragma once

#include "core/maps/heatmap.h"
#include "core/maps/image.h"

namespace earshot {

struct MapStyle {
  ColorScale scale;
  bool contours = false;  ///< At the scale's ticks.

  bool operator==(const MapStyle&) const = default;
};

/// The map alone, as both the viewport and the saved picture show it.
Image paint_heatmap(const Heatmap& map, const MapStyle& style, int pixels_per_cell);

/// The pattern of a cell that has no value. Each state has its own, so that none rests on colour alone.
Color state_pattern(CellState state, glm::ivec2 pixel);

/// The states, other than having a value or no floor, that a legend for this map must explain.
std::vector<CellState> states_in(const Heatmap& map);

}  // namespace earshot
