#include "core/rooms/room_table.h"

#include <fmt/format.h>

namespace earshot {
namespace {

std::string describe_materials(std::span<const MaterialShare> materials) {
  std::vector<std::string> parts;
  for (const auto& [name, share] : materials) {
    if (parts.size() < 3 && share >= 0.05F) parts.push_back(fmt::format("{} {:.0f}%", name, 100 * share));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string describe_decays(const BandValues& decays_s) {
  return fmt::format("{:.2f} s", fmt::join(decays_s.values, " / "));
}

}  // namespace

std::string RoomTable::text(uint32_t room, RoomColumn column) const {
  const Room& own = map->rooms[room];
  const std::optional<RoomAcoustics>& heard = acoustics[room];
  const auto if_indoors = [&](const std::string& text) { return room != open_air ? text : std::string(); };
  switch (column) {
    case RoomColumn::name:
      return own.name;
    case RoomColumn::storey:
      return if_indoors(std::to_string(own.storey + 1));
    case RoomColumn::volume:
      return if_indoors(fmt::format("{:.0f} m³", own.volume_m3));
    case RoomColumn::floor:
      return if_indoors(fmt::format("{:.0f} m²", own.floor_m2));
    case RoomColumn::materials:
      return describe_materials(materials[room]);
    case RoomColumn::decay:
      return heard ? describe_decays(heard->decay_s) : "";
    case RoomColumn::designed_decay:
      return heard ? describe_decays(heard->designed.decays_s()) : "";
    case RoomColumn::clarity:
      return heard ? fmt::format("{:.1f} dB", heard->clarity_db) : "";
    case RoomColumn::outdoorness:
      return heard ? fmt::format("{:.2f}", heard->outdoorness) : "";
  }
  return {};
}

std::string storey_title(const RoomMap& map, uint32_t storey) {
  return fmt::format("Storey {}, at y = {} m", storey + 1, map.storeys_y[storey]);
}

}  // namespace earshot
