// Changes to a project that start from its rooms and openings.
#pragma once

#include "core/base/error.h"
#include "core/project/project.h"
#include "core/runtime/rooms/room_map.h"

namespace earshot {

/// These three functions throw an Error if the change cannot be made. An empty name restores the room's numbered name.
void rename_room(Project& project, const RoomMap& map, uint32_t room, const std::string& name);
void merge_rooms(Project& project, const RoomMap& map, uint32_t room, uint32_t other);
/// Splits the room that holds the point along whichever of the room's two axes gives the shorter cut.
void split_room_at(Project& project, const RoomMap& map, Vec3 point);

/// Removes the room's name, and the merges and splits that made it.
void forget_room_edits(Project& project, const RoomMap& map, uint32_t room);

/// Returns a warning for each edit whose room no longer exists.
Warnings lost_room_edits(const Project& project, const RoomMap& map);

/// Returns an override volume that covers the room, and sets no value.
Volume volume_of_room(const RoomMap& map, uint32_t room);

/// Returns the first volume that covers the room for every category and in every game state, or null if there is none.
const Volume* own_volume_of(const Project& project, const RoomMap& map, uint32_t room);

inline constexpr double shortest_target_decay_s = 0.25;
/// Makes the room's designed decay in the mid band `decay_s`, with a volume that covers the room. An earlier such
/// volume is reused. Returns the volume's id.
ObjectId set_target_decay(Project& project, const std::shared_ptr<const RoomMap>& map, uint32_t room, float decay_s);

/// Puts an open wooden door in each of these openings, or shut glass if it is a window. Holes in floors and roofs, and
/// openings that have a door, are skipped. Returns the new doors' ids.
std::vector<ObjectId> add_doors_in(Project& project, const RoomMap& map, std::span<const size_t> openings);

std::vector<size_t> openings_of_kind(const RoomMap& map, OpeningKind kind);

}  // namespace earshot
