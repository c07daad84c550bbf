#include <fmt/format.h>

#include "app/cli/inputs.h"
#include "core/project/file/project_file.h"
#include "core/rooms/room_changes.h"

namespace earshot {
namespace {

uint32_t room_asked_for(const RoomMap& map, std::string_view option, std::string_view text) {
  for (uint32_t room = 0; room < map.rooms.size(); ++room) {
    if (room_id(room) == text) return room;
  }
  const auto count = std::ranges::count(map.rooms, text, &Room::name);
  if (count == 1) return static_cast<uint32_t>(std::ranges::find(map.rooms, text, &Room::name) - map.rooms.begin());
  throw Error(fmt::format(R"({}: {} "{}"; "earshot-cli rooms" lists the rooms and their ids)", option,
                          count == 0 ? "there is no room" : "several rooms have the name", printable(text)));
}

/// Parses ROOM=VALUE.
std::pair<uint32_t, std::string> room_setting(const RoomMap& map, std::string_view option, const std::string& text) {
  const size_t sign = text.find('=');
  if (sign == std::string::npos)
    throw Error(fmt::format(R"({}: expected a room, "=" and a value, found "{}")", option, printable(text)));
  return {room_asked_for(map, option, text.substr(0, sign)), text.substr(sign + 1)};
}

std::vector<size_t> openings_asked_for(const RoomMap& map, const EditRoomsOptions& options) {
  std::vector<size_t> numbers = options.glazes ? openings_of_kind(map, OpeningKind::window) : std::vector<size_t>();
  for (const std::string& id : options.doors) {
    if (id == "all") {
      std::ranges::copy(openings_of_kind(map, OpeningKind::door), std::back_inserter(numbers));
      continue;
    }
    size_t number = 0;
    while (number < map.openings.size() && opening_id(number) != id) ++number;
    if (number == map.openings.size())
      throw Error(
          fmt::format(R"(--add-doors: there is no opening "{}"; "earshot-cli rooms" lists them)", printable(id)));
    if (map.openings[number].is_horizontal)
      throw Error(fmt::format("--add-doors: {} is a hole in a floor or a roof, and a door must stand upright", id));
    numbers.push_back(number);
  }
  return numbers;
}

}  // namespace

void run_edit_rooms(const ProjectOptions& inputs, const EditRoomsOptions& options) {
  const Project before = open_project(inputs);
  const std::shared_ptr<const RoomMap> map = open_scene(inputs, before).rooms();
  Project project = before;
  RoomMap named = *map;
  for (const std::string& room : options.resets)
    forget_room_edits(project, *map, room_asked_for(*map, "--reset", room));
  for (const std::string& setting : options.names) {
    const auto [room, name] = room_setting(*map, "--rename", setting);
    rename_room(project, *map, room, printable(name));
    if (!name.empty()) named.rooms[room].name = printable(name);
  }
  for (const std::string& setting : options.merges) {
    const auto [room, other] = room_setting(*map, "--merge", setting);
    merge_rooms(project, *map, room, room_asked_for(*map, "--merge", other));
  }
  if (options.split) split_room_at(project, *map, *options.split);
  for (const std::string& setting : options.decays) {
    const auto [room, text] = room_setting(*map, "--decay", setting);
    const double decay_s = parse_number(text).value_or(0);
    if (decay_s < shortest_target_decay_s || decay_s > longest_played_decay_s) {
      throw Error(fmt::format(R"(--decay: expected {} to {} seconds, found "{}")", shortest_target_decay_s,
                              longest_played_decay_s, printable(text)));
    }
    set_target_decay(project, std::make_shared<RoomMap>(named), room, static_cast<float>(decay_s));
  }
  const size_t added = add_doors_in(project, named, openings_asked_for(*map, options)).size();
  if (project == before) {
    fmt::print("Nothing was changed\n");
    return;
  }
  save_project_changes(before, project, inputs.project);
  fmt::print("Saved {}{}\n", path_to_utf8(inputs.project), added > 0 ? " with " + counted(added, "new door") : "");
}

}  // namespace earshot
