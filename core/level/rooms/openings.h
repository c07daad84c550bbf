#pragma once

#include "core/level/rooms/segments.h"
#include "core/runtime/rooms/room_map.h"

namespace earshot {

/// Finds the places at which two rooms meet, and fits a rectangle to each. Cracks are left out.
std::vector<Opening> find_openings(const AirColumns& air, const AirParts& rooms, const Geometry& geometry);

}  // namespace earshot
