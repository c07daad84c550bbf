#pragma once

#include "core/runtime/rooms/room_columns.h"

namespace earshot {

/// Returns a grid, and those of its tiles that lie near a place with a roof over it, sorted. The grid's cells are
/// doubled in size as often as is needed to bound the memory on a very large level.
std::pair<ColumnGrid, std::vector<ColumnGrid::TileKey>> find_roofed_tiles(const Geometry& geometry);

}  // namespace earshot
