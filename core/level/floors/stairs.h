#pragma once

#include "core/level/floors/floor_map.h"

namespace earshot {

/// Returns the first solid or walkable surface within `range_m` below `point`.
std::optional<Hit> surface_below(const Level& level, Vec3 point, float range_m);

/// Returns whether a person can get from `island` to one of the `reached` floors. The search feels its way from the
/// island's edges with rays, so it follows stairs that are too narrow or too steep for the cells of the walkable
/// surface.
bool has_stair_to(const WalkableSurface::Island& island, const FloorMap& reached, const Level& level);

}  // namespace earshot
