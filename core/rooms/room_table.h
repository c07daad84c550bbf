// The table of rooms, as the editor, the command line and the report show it.
#pragma once

#include "core/rooms/room_acoustics.h"
#include "core/rooms/room_materials.h"

namespace earshot {

enum class RoomColumn : uint8_t { name, storey, volume, floor, materials, decay, designed_decay, clarity, outdoorness };
inline constexpr Names<RoomColumn, 9> room_column_titles{{"Room", "Storey", "Volume", "Floor", "Main materials",
                                                          "Decay: low / mid / high", "Designed decay", "Clarity",
                                                          "Outdoorness"}};

struct RoomTable {
  std::shared_ptr<const RoomMap> map;
  /// These two lists have one entry for each room.
  std::vector<std::vector<MaterialShare>> materials;
  std::vector<std::optional<RoomAcoustics>> acoustics;

  /// Returns a cell's text, which is empty where there is no value.
  [[nodiscard]] std::string text(uint32_t room, RoomColumn column) const;
};

/// Returns a title such as "Storey 1, at y = 0 m". Users count storeys from 1.
std::string storey_title(const RoomMap& map, uint32_t storey);

}  // namespace earshot
