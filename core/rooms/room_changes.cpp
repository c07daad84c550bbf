#include "core/rooms/room_changes.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "core/project/edits/edits.h"
#include "core/rooms/opening_shares.h"

namespace earshot {
namespace {

/// Returns the rooms that an edit refers to. A split has made one on each side of its plane.
std::array<uint32_t, 2> rooms_edited_by(const RoomEdit& edit, const RoomMap& map) {
  if (edit.kind != RoomEditKind::split)
    return {map.room_at(edit.at), map.room_at(edit.kind == RoomEditKind::merge ? edit.other : edit.at)};
  const Vec3 step = 1.5F * map.columns.grid.cell_m * facing(edit.yaw_deg);
  return {map.room_at(edit.at + step), map.room_at(edit.at - step)};
}

bool always_applies(const Volume& volume) {
  return volume.state.empty() && volume.categories.empty();
}

/// Returns a priority for a room's own decay. It is above those of the volumes that always set the decay in the middle
/// of the room. If there are none, it is below those that set the decay in a part of the room, or only at times.
float priority_for_decay(std::span<const Volume> volumes, const std::shared_ptr<const RoomMap>& map,
                         const Volume& own) {
  std::optional<float> above;
  float below = own.priority;
  const Box reach = own.placed_in(map).reach();
  for (const Volume& stored : volumes) {
    if (stored.id == own.id || (!stored.decay_s && !stored.decay_scale)) continue;
    const Volume other = stored.placed_in(map);
    if (always_applies(other) && other.weight_at(own.center) > 0) {
      above = std::max(above.value_or(own.priority), other.priority + 1);
    } else if (other.shape == VolumeShape::room ? other.room == map->room_at(own.center)
                                                : other.reach().overlaps(reach)) {
      below = std::min(below, other.priority - 1);
    }
  }
  return std::clamp(above.value_or(below), -1e6F, 1e6F);
}

}  // namespace

void rename_room(Project& project, const RoomMap& map, uint32_t room, const std::string& name) {
  if (room == open_air) throw Error("the open air cannot be renamed");
  std::erase_if(project.room_edits,
                [&](const RoomEdit& edit) { return edit.kind == RoomEditKind::name && map.room_at(edit.at) == room; });
  if (!name.empty()) project.room_edits.push_back({.at = map.rooms[room].center, .name = name, .id = new_object_id()});
}

void merge_rooms(Project& project, const RoomMap& map, uint32_t room, uint32_t other) {
  if (room == other) throw Error("a room cannot be merged with itself");
  project.room_edits.push_back({.kind = RoomEditKind::merge,
                                .at = map.rooms[room].center,
                                .other = map.rooms[other].center,
                                .id = new_object_id()});
}

void split_room_at(Project& project, const RoomMap& map, Vec3 point) {
  const uint32_t room = map.room_at(point);
  if (!is_indoors(room))
    throw Error(room == open_air ? "the open air cannot be split" : "there is no room to split at that point");
  const auto cut_length_m = [&](float yaw_deg) {
    float length_m = 0;
    for (const float side_deg : {-90.0F, 90.0F}) {
      const Vec3 step = map.columns.grid.cell_m * facing(yaw_deg + side_deg);
      const Box& bounds = map.rooms[room].bounds;
      // A pillar may interrupt the cut, but a longer stretch outside the room ends it.
      Vec3 last = point;
      for (Vec3 next = point; bounds.contains(next) && glm::distance(next, last) < 1.5F; next += step) {
        if (map.room_at(next) == room) last = next;
      }
      length_m += glm::distance(point, last);
    }
    return length_m;
  };
  const float yaw_deg = map.rooms[room].enclosing_box().yaw_deg;
  project.room_edits.push_back({.kind = RoomEditKind::split,
                                .at = round_to(point, 100),
                                .yaw_deg = std::ranges::min({yaw_deg, yaw_deg + 90}, {}, cut_length_m),
                                .id = new_object_id()});
}

void forget_room_edits(Project& project, const RoomMap& map, uint32_t room) {
  std::erase_if(project.room_edits,
                [&](const RoomEdit& edit) { return std::ranges::count(rooms_edited_by(edit, map), room) > 0; });
}

Warnings lost_room_edits(const Project& project, const RoomMap& map) {
  Warnings warnings;
  for (const RoomEdit& edit : project.room_edits) {
    const auto [one, other] = rooms_edited_by(edit, map);
    if (edit.kind == RoomEditKind::merge ? one != no_room && other != no_room : is_indoors(map.room_at(edit.at)))
      continue;
    const std::string what = edit.kind == RoomEditKind::name
                                 ? fmt::format("the room name \"{}\"", edit.name)
                                 : fmt::format("a {} of rooms", room_edit_kind_names.of(edit.kind));
    warnings.push_back(fmt::format("{} at {},{},{} has no effect, because there is no room there now", what, edit.at.x,
                                   edit.at.y, edit.at.z));
  }
  return warnings;
}

Volume volume_of_room(const RoomMap& map, uint32_t room) {
  return {.name = map.rooms[room].name, .shape = VolumeShape::room, .center = map.rooms[room].center};
}

const Volume* own_volume_of(const Project& project, const RoomMap& map, uint32_t room) {
  const auto found = std::ranges::find_if(project.volumes, [&](const Volume& volume) {
    return volume.shape == VolumeShape::room && always_applies(volume) && map.room_at(volume.center) == room;
  });
  return found != project.volumes.end() ? &*found : nullptr;
}

ObjectId set_target_decay(Project& project, const std::shared_ptr<const RoomMap>& map, uint32_t room, float decay_s) {
  const Volume* earlier = own_volume_of(project, *map, room);
  const ObjectId id = earlier != nullptr ? earlier->id : add_volume(project, volume_of_room(*map, room));
  Volume& volume = *find_object(project.volumes, id);
  volume.decay_s = decay_s;
  volume.decay_scale.reset();
  volume.priority = priority_for_decay(project.volumes, map, volume);
  return volume.id;
}

std::vector<ObjectId> add_doors_in(Project& project, const RoomMap& map, std::span<const size_t> openings) {
  std::vector<ObjectId> ids;
  for (const size_t number : openings) {
    const Opening& opening = map.openings[number];
    if (opening.is_horizontal || door_in(opening, project.doors)) continue;
    const bool is_window = opening.kind == OpeningKind::window;
    Door door{.name = fmt::format("{} {}", map.name_of(opening), is_window ? "window" : "door"),
              .doorway = opening.frame,
              .open = is_window ? 0.0F : 1.0F,
              .material = is_window ? "glass" : "wood_door"};
    door.doorway.size = glm::clamp(door.doorway.size, min_door_size_m, max_door_size_m);
    ids.push_back(add_door(project, door));
  }
  return ids;
}

std::vector<size_t> openings_of_kind(const RoomMap& map, OpeningKind kind) {
  std::vector<size_t> numbers;
  for (size_t number = 0; number < map.openings.size(); ++number) {
    if (map.openings[number].kind == kind) numbers.push_back(number);
  }
  return numbers;
}

}  // namespace earshot
