#include "core/runtime/rooms/room_columns.h"

#include <algorithm>

namespace earshot {

std::span<const RoomColumns::Stretch> RoomColumns::stretches_of(Int2 column) const {
  const auto found = tiles.find(ColumnGrid::tile_of(column));
  if (found == tiles.end()) return {};
  const Tile& tile = found->second;
  const size_t place = ColumnGrid::place_in_tile(column);
  return std::span(tile.stretches).subspan(tile.starts[place], tile.starts[place + 1] - tile.starts[place]);
}

uint32_t RoomColumns::room_on(Int2 column, float y) const {
  for (const Stretch& stretch : stretches_of(column)) {
    if (y < stretch.top_y) return stretch.room;
  }
  return open_air;
}

uint32_t RoomColumns::room_at(Vec3 point, const Geometry& geometry) const {
  // A point on a floor belongs to the room above it.
  point.y += 0.002F;
  const Vec2 place = grid.coordinates_of({point.x, point.z});
  std::array<Int2, 16> columns{};
  for (int number = 0; number < std::ssize(columns); ++number)
    columns[number] = Int2(glm::floor(place)) + Int2(number % 4 - 1, number / 4 - 1);
  const auto distance_squared = [&](Int2 column) { return glm::dot(Vec2(column) - place, Vec2(column) - place); };
  for (auto* next = columns.begin(); next != columns.end(); ++next) {
    std::iter_swap(next, std::ranges::min_element(next, columns.end(), {}, distance_squared));
    if (geometry.is_clear(point, grid.point_on(*next, point.y))) return room_on(*next, point.y);
  }
  return no_room;
}

void RoomColumns::write(ByteWriter& writer) const {
  writer.put(grid.cell_m);
  writer.put(static_cast<uint32_t>(tiles.size()));
  for (const auto& [key, tile] : tiles) {
    writer.put(Int2(key.first, key.second));
    for (size_t place = 0; place < ColumnGrid::columns_per_tile; ++place)
      writer.put(tile.starts[place + 1] - tile.starts[place]);
    writer.put_list(tile.stretches);
  }
}

RoomColumns RoomColumns::read(ByteReader& reader, size_t room_count) {
  RoomColumns columns{{reader.get<float>()}};
  reader.require(columns.grid.cell_m >= 0.01F && columns.grid.cell_m <= max_coordinate_m,
                 "the rooms' grid is out of range");
  for (auto count = reader.get<uint32_t>(); count > 0; --count) {
    const auto key = reader.get<Int2>();
    Tile tile;
    uint64_t total = 0;
    for (size_t place = 0; place < ColumnGrid::columns_per_tile; ++place)
      tile.starts.push_back(static_cast<uint32_t>(total += reader.get<uint32_t>()));
    tile.stretches = reader.get_list<Stretch>();
    const auto is_listed = [&](const Stretch& stretch) { return stretch.room < room_count || stretch.room == no_room; };
    reader.require(total == tile.stretches.size() && std::ranges::all_of(tile.stretches, is_listed),
                   "a place is in a room that is not listed");
    columns.tiles[{key.x, key.y}] = std::move(tile);
  }
  return columns;
}

}  // namespace earshot
