#pragma once

#include "core/level/rooms/air_columns.h"
#include "core/runtime/rooms/room_map.h"

namespace earshot {

/// Returns the room that these spans make up, without its name, storey and openings.
Room measure_room(const AirColumns& air, std::span<const uint32_t> spans, std::span<const float> clearances_m);

}  // namespace earshot
