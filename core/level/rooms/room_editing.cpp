#include "core/level/rooms/room_editing.h"

#include "core/level/rooms/disjoint_sets.h"

namespace earshot {
namespace {

/// Divides a room along the cut nearest to the edit's point. The plane may also pass through other wings of the room,
/// and those stay whole.
void split_room(const AirColumns& air, uint32_t room, const RoomEdit& edit, AirParts& rooms) {
  const auto is_ahead = [&](uint32_t span) {
    return glm::dot(air.grid.point_on(air.spans[span].column, 0) - edit.at, facing(edit.yaw_deg)) > 0;
  };
  DisjointSets pieces(air.spans.size());
  std::vector<const AirLink*> cut;
  for (const AirLink& link : air.links) {
    if (rooms.of_span[link.from] != room || rooms.of_span[link.to] != room) continue;
    if (is_ahead(link.from) == is_ahead(link.to)) {
      pieces.join(link.from, link.to);
    } else {
      cut.push_back(&link);
    }
  }
  if (cut.empty()) return;
  const AirLink& nearest = *std::ranges::min(cut, {}, [&](const AirLink* link) {
    const Vec3 middle = air.middle_of(*link);
    return glm::distance(edit.at, {middle.x, std::clamp(edit.at.y, link->bottom_y, link->top_y), middle.z});
  });
  for (const AirLink* link : cut) {
    if (std::minmax({pieces.root_of(link->from), pieces.root_of(link->to)}) !=
        std::minmax({pieces.root_of(nearest.from), pieces.root_of(nearest.to)}))
      pieces.join(link->from, link->to);
  }
  for (uint32_t span = 0; span < air.spans.size(); ++span) {
    if (pieces.root_of(span) == pieces.root_of(nearest.to)) rooms.of_span[span] = rooms.count;
  }
  ++rooms.count;
}

}  // namespace

RoomColumns columns_of(const AirColumns& air, const AirParts& rooms) {
  std::map<ColumnGrid::TileKey, std::vector<uint32_t>> spans_by_tile;
  for (uint32_t span = 0; span < air.spans.size(); ++span)
    spans_by_tile[ColumnGrid::tile_of(air.spans[span].column)].push_back(span);
  RoomColumns columns{air.grid};
  for (auto& [key, spans] : spans_by_tile) {
    const auto place_of = [&](uint32_t span) { return ColumnGrid::place_in_tile(air.spans[span].column); };
    std::ranges::stable_sort(spans, {},
                             [&](uint32_t span) { return std::pair(place_of(span), air.spans[span].top_y); });
    RoomColumns::Tile tile;
    for (const uint32_t span : spans) {
      const uint32_t room = rooms.of_span[span];
      if (tile.stretches.size() > tile.starts.back() && tile.stretches.back().room == room) tile.stretches.pop_back();
      if (air.spans[span].has_sky()) {
        tile.starts.push_back(static_cast<uint32_t>(tile.stretches.size()));
      } else {
        tile.stretches.push_back({air.spans[span].top_y, room});
      }
    }
    if (!tile.stretches.empty()) columns.tiles[key] = std::move(tile);
  }
  return columns;
}

void merge_and_split_rooms(const AirColumns& air, const Geometry& geometry, std::span<const RoomEdit> edits,
                           AirParts& rooms) {
  for (const RoomEdit& edit : edits) {
    if (edit.kind == RoomEditKind::name) continue;
    const RoomColumns columns = columns_of(air, rooms);
    const uint32_t room = columns.room_at(edit.at, geometry);
    if (edit.kind == RoomEditKind::split && is_indoors(room)) split_room(air, room, edit, rooms);
    if (edit.kind != RoomEditKind::merge) continue;
    const auto [kept, gone] = std::minmax({room, columns.room_at(edit.other, geometry)});
    if (gone != no_room) std::ranges::replace(rooms.of_span, gone, kept);
  }
}

}  // namespace earshot
