#pragma once

#include "core/level/level.h"
#include "core/runtime/rooms/room_map.h"

namespace earshot {

struct MaterialShare {
  std::string name;  ///< The acoustic material's name, or the level's name for a material that has none.
  float share = 0;   ///< The share of the room's surface area.
};

/// Returns the materials of each room's surfaces, largest share first. The open air has none.
std::vector<std::vector<MaterialShare>> find_room_materials(const RoomMap& map, const Level& level,
                                                            const Project& project);

}  // namespace earshot
