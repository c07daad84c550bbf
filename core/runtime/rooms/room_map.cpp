#include "core/runtime/rooms/room_map.h"

#include <algorithm>

namespace earshot {
namespace {

Vec3 nearest_point_in(const TurnedBox& box, Vec3 point) {
  const glm::mat3 axes = yaw_rotation(box.yaw_deg);
  return box.center + axes * glm::clamp((point - box.center) * axes, -box.size / 2.0F, box.size / 2.0F);
}

/// Searches for the shortest way from a point to a room.
struct WayToRoom {
  const RoomMap& map;
  uint32_t goal;
  float shortest_m;

  void search(uint32_t room, Vec3 point, float gone_m, int openings_left, const Opening* entered_by) {
    // The last opening must be one of the goal's, which may be far fewer than those of the open air.
    const bool is_last = openings_left == 1;
    for (const uint32_t number : map.rooms[is_last ? goal : room].openings) {
      const Opening& opening = map.openings[number];
      if (&opening == entered_by || (is_last && opening.room_beyond(goal) != room)) continue;
      const float left_m = shortest_m - gone_m + glm::length(opening.passage.size);
      if (glm::dot(point - opening.passage.center, point - opening.passage.center) > left_m * left_m) continue;
      const Vec3 nearest = nearest_point_in(opening.passage, point);
      const float way_m = gone_m + glm::distance(point, nearest);
      if (way_m >= shortest_m) continue;
      if (opening.room_beyond(room) == goal) {
        shortest_m = way_m;
      } else {
        search(opening.room_beyond(room), nearest, way_m, openings_left - 1, &opening);
      }
    }
  }
};

bool is_box_in_world(const TurnedBox& box) {
  return is_in_world(box.center / 2.0F) && is_in_world(box.size / 4.0F) &&
         glm::all(glm::greaterThanEqual(box.size, Vec3(0))) && std::abs(box.yaw_deg) <= 360;
}

Room read_room(ByteReader& reader, size_t storey_count) {
  Room room{reader.get_text(),   reader.get<uint32_t>(), reader.get<Vec3>(), reader.get<float>(),
            reader.get<float>(), reader.get<float>(),    reader.get<Box>(),  reader.get_list<TurnedBox>()};
  reader.require(room.storey < storey_count && is_in_world(room.center / 2.0F) && is_in_world(room.bounds.min / 2.0F) &&
                     is_in_world(room.bounds.max / 2.0F) &&
                     std::isfinite(room.floor_y + room.volume_m3 + room.floor_m2) &&
                     std::ranges::all_of(room.boxes, is_box_in_world),
                 "a room is out of range");
  return room;
}

Opening read_opening(ByteReader& reader, size_t room_count) {
  const Opening opening{reader.get<OpeningKind>(), reader.get<uint8_t>() != 0, reader.get<Doorway>(),
                        reader.get<std::array<uint32_t, 2>>(), reader.get<TurnedBox>()};
  reader.require(opening.kind <= OpeningKind::other && std::ranges::max(opening.rooms) < room_count &&
                     is_box_in_world(opening.flat_box()) && is_box_in_world(opening.passage),
                 "an opening is out of range");
  return opening;
}

}  // namespace

TurnedBox Room::enclosing_box() const {
  if (boxes.empty()) return {bounds.center(), bounds.size()};
  const glm::mat3 axes = yaw_rotation(boxes.front().yaw_deg);
  Box own;
  for (const TurnedBox& box : boxes)
    own.include({box.center * axes - box.size / 2.0F, box.center * axes + box.size / 2.0F});
  return {round_to(axes * own.center(), 1000), round_to(own.size(), 1000), boxes.front().yaw_deg};
}

std::string RoomMap::name_of(const Opening& opening) const {
  const auto [low, high] = std::ranges::minmax(opening.rooms);
  return low == open_air ? rooms[high].name + " to open air" : rooms[low].name + " to " + rooms[high].name;
}

float RoomMap::distance_from(uint32_t room, Vec3 point, float reach_m) const {
  const uint32_t here = room_at(point);
  if (here == room) return 0;
  if (here == no_room) return infinity;
  WayToRoom way{*this, room, reach_m};
  way.search(here, point, 0, 3, nullptr);
  return way.shortest_m < reach_m ? way.shortest_m : infinity;
}

uint32_t RoomMap::storey_at(float floor_y) const {
  const auto away_m = [&](float storey_y) { return std::abs(storey_y - floor_y); };
  return static_cast<uint32_t>(std::ranges::min_element(storeys_y, {}, away_m) - storeys_y.begin());
}

void RoomMap::link_openings() {
  for (uint32_t number = 0; number < openings.size(); ++number) {
    for (const uint32_t room : openings[number].rooms) rooms[room].openings.push_back(number);
  }
}

void RoomMap::write(ByteWriter& writer) const {
  writer.put_list(storeys_y);
  writer.put(static_cast<uint32_t>(rooms.size()));
  for (const Room& room : rooms) {
    writer.put_list(room.name);
    writer.put(room.storey);
    writer.put(room.center);
    writer.put(std::array{room.floor_y, room.volume_m3, room.floor_m2});
    writer.put(room.bounds);
    writer.put_list(room.boxes);
  }
  writer.put(static_cast<uint32_t>(openings.size()));
  for (const Opening& opening : openings) {
    writer.put(opening.kind);
    writer.put(opening.is_horizontal);
    writer.put(opening.frame);
    writer.put(opening.rooms);
    writer.put(opening.passage);
  }
  columns.write(writer);
}

RoomMap RoomMap::read(ByteReader& reader, std::shared_ptr<const Geometry> geometry) {
  RoomMap map{.storeys_y = reader.get_list<float>(), .geometry = std::move(geometry)};
  for (auto count = reader.get<uint32_t>(); count > 0; --count)
    map.rooms.push_back(read_room(reader, map.storeys_y.size()));
  reader.require(!map.rooms.empty() && std::ranges::all_of(map.storeys_y, [](float y) { return std::isfinite(y); }),
                 "it has no open air, or a storey is out of range");
  for (auto count = reader.get<uint32_t>(); count > 0; --count)
    map.openings.push_back(read_opening(reader, map.rooms.size()));
  map.columns = RoomColumns::read(reader, map.rooms.size());
  map.link_openings();
  return map;
}

std::string room_id(uint32_t room) {
  return 'r' + std::to_string(room);
}

std::string opening_id(size_t opening) {
  return 'o' + std::to_string(opening + 1);
}

}  // namespace earshot
