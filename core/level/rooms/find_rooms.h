// docs/rooms.md describes the method.
#pragma once

#include "core/level/level.h"
#include "core/project/room_edit.h"
#include "core/runtime/rooms/room_map.h"

namespace earshot {

/// Returns the level's rooms with `edits` applied. The level keeps the last result, so that only a merge or a split
/// makes it search again. Any thread may call this.
std::shared_ptr<const RoomMap> rooms_of(const Level& level, std::span<const RoomEdit> edits = {});

/// Returns 0 if there are no edits.
uint64_t hash_of_room_edits(std::span<const RoomEdit> edits);

}  // namespace earshot
