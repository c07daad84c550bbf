#pragma once

#include <memory>
#include <string>

#include "core/base/names.h"
#include "core/runtime/door.h"
#include "core/runtime/rooms/room_columns.h"

namespace earshot {

struct Room {
  std::string name;
  uint32_t storey = 0;
  Vec3 center{0};  ///< A roomy place at head height, near the middle of the main floor.
  float floor_y = 0;
  float volume_m3 = 0;  ///< The volume and the floor area are 0 for the open air.
  float floor_m2 = 0;
  Box bounds;
  std::vector<TurnedBox> boxes;  ///< A few boxes that together come close to the room's shape, largest first.
  std::vector<uint32_t> openings;

  /// Returns the smallest box around `boxes` that is turned as they are.
  [[nodiscard]] TurnedBox enclosing_box() const;
};

enum class OpeningKind : uint8_t { door, window, other };
inline constexpr Names<OpeningKind, 3> opening_kind_names{{"door", "window", "other"}};

struct Opening {
  OpeningKind kind = OpeningKind::other;
  /// A hole in a floor or a roof is horizontal. The height of its `frame` is then its length along the frame's yaw.
  bool is_horizontal = false;
  Doorway frame;
  /// The room toward which the frame's yaw faces, and then the room behind. For a horizontal opening, the upper room is
  /// first.
  std::array<uint32_t, 2> rooms{};
  TurnedBox passage;  ///< A box around every place at which the two rooms meet.

  /// Returns the frame as a box of no thickness.
  [[nodiscard]] TurnedBox flat_box() const {
    return is_horizontal ? TurnedBox{frame.center, {frame.size.x, 0, frame.size.y}, frame.yaw_deg} : frame.as_box(0);
  }
  /// Returns the frame as a box that reaches through the wall into both rooms.
  [[nodiscard]] TurnedBox portal_box() const {
    const int axis = is_horizontal ? 1 : 2;
    TurnedBox box = flat_box();
    const float offset_m = std::abs(glm::dot(passage.center - box.center, front()));
    box.size[axis] = std::round(100 * std::max(passage.size[axis] + 2 * offset_m, 1.0F)) / 100;
    return box;
  }
  /// Returns the unit vector that points into the first of `rooms`.
  [[nodiscard]] Vec3 front() const { return is_horizontal ? world_up : round_to(facing(frame.yaw_deg), 1e6); }
  [[nodiscard]] uint32_t room_beyond(uint32_t room) const { return rooms[rooms[0] == room ? 1 : 0]; }
};

/// A level's storeys, rooms and openings. Immutable once it is shared.
struct RoomMap {
  std::vector<float> storeys_y;  ///< The height of each storey's floor, lowest first. There is at least one storey.
  std::vector<Room> rooms;       ///< The open air comes first.
  std::vector<Opening> openings;
  RoomColumns columns;
  std::shared_ptr<const Geometry> geometry;

  /// Returns the number of the room that holds the point, or no_room. Does not allocate.
  [[nodiscard]] uint32_t room_at(Vec3 point) const { return columns.room_at(point, *geometry); }
  /// Returns how far a point is from `room` by way of openings: 0 in the room, and infinity if it is further than
  /// `reach_m`. The way runs straight from one opening to the next, through at most three. Does not allocate.
  [[nodiscard]] float distance_from(uint32_t room, Vec3 point, float reach_m) const;
  /// Returns the storey that a floor at this height belongs to.
  [[nodiscard]] uint32_t storey_at(float floor_y) const;

  /// Returns a name such as "Nave to Vestry", in which the open air comes last.
  [[nodiscard]] std::string name_of(const Opening& opening) const;

  /// Fills each room's list of openings.
  void link_openings();
  void write(ByteWriter& writer) const;
  static RoomMap read(ByteReader& reader, std::shared_ptr<const Geometry> geometry);
};

/// These return the ids by which the command line and the exports know a room or an opening, such as "r2" and "o1".
std::string room_id(uint32_t room);
std::string opening_id(size_t opening);

}  // namespace earshot
