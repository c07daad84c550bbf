#include "core/level/rooms/find_rooms.h"

#include <fmt/format.h>

#include <numeric>

#include "core/base/hash.h"
#include "core/level/cache.h"
#include "core/level/floors/reachable.h"
#include "core/level/parallel.h"
#include "core/level/rooms/lids.h"
#include "core/level/rooms/merging.h"
#include "core/level/rooms/openings.h"
#include "core/level/rooms/room_editing.h"
#include "core/level/rooms/room_measures.h"

namespace earshot {
namespace {

constexpr double least_reachable_m2 = 1;
constexpr float least_storey_height_m = 2;

uint32_t room_above(const FloorSquare& square, const RoomColumns& columns) {
  const Int2 column = glm::round(columns.grid.coordinates_of({square.middle.x, square.middle.z}));
  return columns.room_on(column, square.middle.y + 0.8F);
}

void drop_unreachable_rooms(const AirColumns& air, std::span<const FloorSquare> reachable, AirParts& rooms) {
  const RoomColumns columns = columns_of(air, rooms);
  std::vector<double> areas_m2(rooms.count);
  for (const FloorSquare& square : reachable) {
    if (const uint32_t room = room_above(square, columns); room != no_room) areas_m2[room] += square.area_m2();
  }
  for (uint32_t& room : rooms.of_span) {
    if (is_indoors(room) && areas_m2[room] < least_reachable_m2) room = no_room;
  }
}

/// The open air's centre is the reachable outdoor place nearest to the middle of the level, or else lies above the
/// level.
Room open_air_of(const Geometry& geometry, std::span<const FloorSquare> reachable, const RoomColumns& columns) {
  const Box level = geometry.bounds().empty() ? Box::around(Vec3(0), 0) : geometry.bounds();
  Room room{.name = "Open air", .floor_y = level.min.y, .bounds = Box::around(Vec3(0), max_coordinate_m)};
  room.center = {level.center().x, level.max.y + head_height_m, level.center().z};
  float nearest_m = infinity;
  for (const FloorSquare& square : reachable) {
    const float away_m = glm::distance(square.middle, {level.center().x, level.min.y, level.center().z});
    const auto is_open_beside = [&](Vec3 step) {
      const Vec3 ear = square.middle + head_height_m * world_up;
      return room_above({square.middle + step}, columns) == open_air && geometry.is_clear(ear, ear + step);
    };
    if (away_m >= nearest_m ||
        !std::ranges::all_of(std::array{Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, 0, 1), Vec3(0, 0, -1)}, is_open_beside))
      continue;
    nearest_m = away_m;
    room.floor_y = square.middle.y;
    room.center = square.middle + head_height_m * world_up;
  }
  room.center = round_to(room.center, 100);
  return room;
}

/// Picks the storeys from the rooms' main floors, the one with the most area first. Then it adds the heights at which
/// much other floor lies, such as galleries, terraces and the ground outside.
std::vector<float> find_storeys(std::span<const Room> rooms, std::span<const FloorSquare> reachable) {
  std::vector<float> storeys_y;
  const auto add_from = [&](const std::map<float, double>& areas_m2, double least_m2) {
    std::vector<std::pair<float, double>> heights(areas_m2.begin(), areas_m2.end());
    std::ranges::stable_sort(heights, std::greater(), &std::pair<float, double>::second);
    for (const auto& [floor_y, area_m2] : heights) {
      const auto is_near = [own_y = floor_y](float other_y) {
        return std::abs(other_y - own_y) < least_storey_height_m;
      };
      if (storeys_y.empty() || (area_m2 >= least_m2 && std::ranges::none_of(storeys_y, is_near)))
        storeys_y.push_back(floor_y);
    }
  };
  std::map<float, double> of_rooms_m2;
  for (const Room& room : rooms) of_rooms_m2[room.floor_y] += room.floor_m2;
  add_from(of_rooms_m2, 0);
  std::map<float, double> of_floors_m2;
  double total_m2 = 0;
  for (const FloorSquare& square : reachable) {
    of_floors_m2[std::round(square.middle.y * 10) / 10 + 0.0F] += square.area_m2();
    total_m2 += square.area_m2();
  }
  add_from(of_floors_m2, std::max(20.0, 0.03 * total_m2));
  if (storeys_y.empty()) storeys_y.push_back(0);
  std::ranges::sort(storeys_y);
  return storeys_y;
}

/// Measures the rooms and finds the storeys. Renumbers the rooms by storey, and then in reading order on the plan.
void list_rooms(const AirColumns& air, std::span<const float> clearances_m, std::span<const FloorSquare> reachable,
                AirParts& parts, RoomMap& map) {
  std::vector<std::vector<uint32_t>> spans(parts.count);
  for (uint32_t span = 0; span < air.spans.size(); ++span) {
    if (is_indoors(parts.of_span[span])) spans[parts.of_span[span]].push_back(span);
  }
  std::erase_if(spans, [](const auto& of_room) { return of_room.empty(); });
  std::vector<Room> rooms(spans.size());
  for_each_in_parallel(rooms.size(), [&](size_t room) { rooms[room] = measure_room(air, spans[room], clearances_m); });
  map.storeys_y = find_storeys(rooms, reachable);
  for (Room& room : rooms) room.storey = map.storey_at(room.floor_y);

  std::vector<size_t> order(rooms.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](size_t room) {
    return std::tuple(rooms[room].storey, std::round(rooms[room].center.z / 2), rooms[room].center.x);
  });
  map.rooms.resize(1);
  for (const size_t room : order) {
    for (const uint32_t span : spans[room]) parts.of_span[span] = static_cast<uint32_t>(map.rooms.size());
    rooms[room].name = fmt::format("Room {}", map.rooms.size());
    map.rooms.push_back(std::move(rooms[room]));
  }
  parts.count = static_cast<uint32_t>(map.rooms.size());
}

/// A place counts as a room only if it has some of the `reachable` floor, which tells a sealed room from the inside of
/// a solid.
RoomMap find_rooms(const std::shared_ptr<const Geometry>& geometry, std::span<const FloorSquare> reachable,
                   std::span<const RoomEdit> edits) {
  AirColumns air(*geometry);
  add_lids(air);
  const std::vector<float> clearances_m = measure_clearances(air);
  AirParts parts = merge_segments(air, find_segments(air, clearances_m), clearances_m);
  drop_unreachable_rooms(air, reachable, parts);
  merge_and_split_rooms(air, *geometry, edits, parts);

  RoomMap map{.geometry = geometry};
  list_rooms(air, clearances_m, reachable, parts, map);
  map.columns = columns_of(air, parts);
  map.rooms[open_air] = open_air_of(*geometry, reachable, map.columns);
  map.rooms[open_air].storey = map.storey_at(map.rooms[open_air].floor_y);
  map.openings = find_openings(air, parts, *geometry);
  map.link_openings();
  return map;
}

RoomMap find_or_recall_rooms(const Level& level, const std::vector<RoomEdit>& edits) {
  const auto find = [&] {
    const LevelFloors& floors = floors_of(level);
    std::vector<FloorSquare> reachable;
    for (size_t island = 0; island < floors.is_reachable.size(); ++island) {
      if (floors.is_reachable[island]) std::ranges::copy(floors.surface.islands[island], std::back_inserter(reachable));
    }
    return find_rooms(level.geometry, reachable, edits);
  };
  const uint64_t inputs_hash = hash_bytes(bytes_of(std::array{hash_of_room_edits(edits)}), level.hash_with_footing());
  return cached("rooms", inputs_hash, level.mesh.triangles.size(), find, level.geometry);
}

}  // namespace

uint64_t hash_of_room_edits(std::span<const RoomEdit> edits) {
  ByteWriter writer;
  for (const RoomEdit& edit : edits) {
    writer.put(edit.kind);
    writer.put(std::array{edit.at, edit.other});
    writer.put(edit.yaw_deg);
    writer.put_list(edit.name);
  }
  return edits.empty() ? 0 : hash_bytes(writer.bytes());
}

std::shared_ptr<const RoomMap> rooms_of(const Level& level, std::span<const RoomEdit> edits) {
  const auto is_name = [](const RoomEdit& edit) { return edit.kind == RoomEditKind::name; };
  std::vector<RoomEdit> reshaping;
  std::ranges::remove_copy_if(edits, std::back_inserter(reshaping), is_name);
  Level::Rooms& cached = *level.rooms;
  const std::scoped_lock lock(cached.mutex);
  if (!cached.map || cached.edits != reshaping) {
    cached.map = std::make_shared<RoomMap>(find_or_recall_rooms(level, reshaping));
    cached.edits = reshaping;
  }
  if (reshaping.size() == edits.size()) return cached.map;
  const auto named = std::make_shared<RoomMap>(*cached.map);
  for (const RoomEdit& edit : edits) {
    const uint32_t room = is_name(edit) ? named->room_at(edit.at) : no_room;
    if (is_indoors(room)) named->rooms[room].name = edit.name;
  }
  return named;
}

}  // namespace earshot
