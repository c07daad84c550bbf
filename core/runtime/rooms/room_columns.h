#pragma once

#include <map>
#include <optional>
#include <span>

#include "core/runtime/geometry/geometry.h"

namespace earshot {

/// The number of the open air among a level's rooms.
inline constexpr uint32_t open_air = 0;
/// Marks space that is in no room: the inside of a solid, a duct or a cavity.
inline constexpr uint32_t no_room = UINT32_MAX;
constexpr bool is_indoors(uint32_t room) {
  return room != open_air && room != no_room;
}
/// The height at which air that has no ceiling ends. Air with no floor starts as far below 0.
inline constexpr float sky_height_m = 10 * max_coordinate_m;

/// A square grid of vertical lines through a level.
struct ColumnGrid {
  /// The lines are stored in square tiles, with this many along a side.
  static constexpr int tile_columns = 32;
  static constexpr size_t columns_per_tile = size_t{tile_columns} * tile_columns;
  using TileKey = std::pair<int, int>;

  float cell_m = 0.25F;

  /// These two functions convert X and Z. The grid is offset, so that no line lies in a wall at a round coordinate.
  [[nodiscard]] Vec2 position_of(Vec2 column) const { return cell_m * (column + Vec2(0.4673F, 0.5419F)); }
  [[nodiscard]] Vec2 coordinates_of(Vec2 position) const { return (position - position_of(Vec2(0))) / cell_m; }
  [[nodiscard]] Vec3 point_on(Vec2 column, float y) const { return {position_of(column).x, y, position_of(column).y}; }

  static TileKey tile_of(Int2 column) { return {column.x >> 5, column.y >> 5}; }
  static Int2 first_column_of(TileKey tile) { return tile_columns * Int2(tile.first, tile.second); }
  static size_t place_in_tile(Int2 column) { return (column.y & 31) * tile_columns + (column.x & 31); }
};

/// Says which room each stretch of each line of a grid is in. Only the tiles near a roof are stored, and everywhere
/// else is open air.
struct RoomColumns {
  /// A stretch that reaches from the top of the one below up to `top_y`. Above a line's last stretch is open air.
  struct Stretch {
    float top_y = 0;
    uint32_t room = no_room;
  };
  struct Tile {
    std::vector<uint32_t> starts{0};  ///< The index of each line's first stretch, and then the total.
    std::vector<Stretch> stretches;
  };

  ColumnGrid grid;
  std::map<ColumnGrid::TileKey, Tile> tiles;

  [[nodiscard]] std::span<const Stretch> stretches_of(Int2 column) const;
  [[nodiscard]] uint32_t room_on(Int2 column, float y) const;
  /// Returns the room of the nearest line that can be seen from the point, so the answer changes exactly at a wall.
  [[nodiscard]] uint32_t room_at(Vec3 point, const Geometry& geometry) const;

  void write(ByteWriter& writer) const;
  static RoomColumns read(ByteReader& reader, size_t room_count);
};

}  // namespace earshot
