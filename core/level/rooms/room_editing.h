#pragma once

#include "core/level/rooms/segments.h"
#include "core/project/room_edit.h"

namespace earshot {

/// Returns the lookup structure for these rooms.
RoomColumns columns_of(const AirColumns& air, const AirParts& rooms);

/// Applies the merges and splits among `edits`. One whose point lies in no room does nothing. Afterwards some numbers
/// of rooms may be unused.
void merge_and_split_rooms(const AirColumns& air, const Geometry& geometry, std::span<const RoomEdit> edits,
                           AirParts& rooms);

}  // namespace earshot
