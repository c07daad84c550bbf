#include <fmt/format.h>

#include "app/cli/inputs.h"
#include "core/base/formats/json_text.h"
#include "core/checks/finding.h"
#include "core/rooms/opening_shares.h"
#include "core/rooms/room_changes.h"
#include "core/rooms/room_table.h"

namespace earshot {
namespace {

Json room_as_json(const RoomTable& table, uint32_t number) {
  const Room& room = table.map->rooms[number];
  const std::optional<RoomAcoustics>& heard = table.acoustics[number];
  const auto rounded = [](float value) { return to_json(std::round(value * 1000) / 1000 + 0.0F); };
  const auto bands = [&](const BandValues& values) {
    return Json::array({rounded(values[Band::low]), rounded(values[Band::mid]), rounded(values[Band::high])});
  };
  Json materials = Json::array();
  for (const auto& [name, share] : table.materials[number])
    materials.push_back({{"name", name}, {"share", rounded(share)}});
  return {{"id", room_id(number)},
          {"name", room.name},
          {"storey", room.storey},
          {"outdoor", number == open_air},
          {"center", to_json(room.center)},
          {"volume_m3", to_json(room.volume_m3)},
          {"floor_m2", to_json(room.floor_m2)},
          {"decay_bands_s", heard ? bands(heard->decay_s) : Json()},
          {"designed_decay_bands_s", heard ? bands(heard->designed.decays_s()) : Json()},
          {"clarity_db", heard ? rounded(heard->clarity_db) : Json()},
          {"outdoorness", heard ? rounded(heard->outdoorness) : Json()},
          {"materials", materials}};
}

void print_rooms_json(const RoomTable& table, std::span<const Door> doors, std::span<const float> shares) {
  const RoomMap& map = *table.map;
  Json root{{"storeys", Json::array()}, {"rooms", Json::array()}, {"openings", Json::array()}};
  for (const float floor_y : map.storeys_y) root["storeys"].push_back({{"floor_y", to_json(floor_y)}});
  for (uint32_t room = 0; room < map.rooms.size(); ++room) root["rooms"].push_back(room_as_json(table, room));
  for (size_t number = 0; number < map.openings.size(); ++number) {
    const Opening& opening = map.openings[number];
    const std::optional<size_t> door = door_in(opening, doors);
    root["openings"].push_back({{"id", opening_id(number)},
                                {"kind", opening_kind_names.of(opening.kind)},
                                {"center", to_json(opening.frame.center)},
                                {"size", list_to_json(std::array{opening.frame.size.x, opening.frame.size.y})},
                                {"yaw_deg", to_json(opening.frame.yaw_deg)},
                                {"rooms", Json::array({room_id(opening.rooms[0]), room_id(opening.rooms[1])})},
                                {"horizontal", opening.is_horizontal},
                                {"door", door ? Json(doors[*door].name) : Json()}});
    if (!shares.empty()) root["openings"].back()["share"] = to_json(std::round(shares[number] * 1000) / 1000);
  }
  fmt::print("{}", format_json(root));
}

void print_room(const RoomTable& table, uint32_t room) {
  using enum RoomColumn;
  const auto text = [&](RoomColumn column) { return printable(table.text(room, column)); };
  const std::string size =
      room != open_air ? fmt::format(": {}, {} of floor; {}", text(volume), text(floor), text(materials)) : "";
  fmt::print("  {:4} {}{}\n", room_id(room), text(name), size);
  if (table.acoustics[room]) {
    fmt::print("       decay {}, designed {}; clarity {}; outdoorness {}\n", text(decay), text(designed_decay),
               text(clarity), text(outdoorness));
  }
}

void print_rooms_text(const RoomTable& table, std::span<const Door> doors, std::span<const float> shares) {
  const RoomMap& map = *table.map;
  fmt::print("Outdoors\n");
  print_room(table, open_air);
  for (uint32_t storey = 0; storey < map.storeys_y.size(); ++storey) {
    fmt::print("{}\n", storey_title(map, storey));
    for (uint32_t room = 1; room < map.rooms.size(); ++room) {
      if (map.rooms[room].storey == storey) print_room(table, room);
    }
  }
  if (!map.openings.empty()) fmt::print("Openings\n");
  for (size_t number = 0; number < map.openings.size(); ++number) {
    const Opening& opening = map.openings[number];
    std::string remarks = opening.is_horizontal ? ", horizontal" : "";
    if (const auto door = door_in(opening, doors)) remarks += fmt::format("; has the door \"{}\"", doors[*door].name);
    if (!shares.empty() && shares[number] >= 0.005F)
      remarks += fmt::format("; carries {:.0f}% of the sound", 100 * shares[number]);
    fmt::print("  {:4} {:6} {}: {:.2f} × {:.2f} m at {}{}\n", opening_id(number), opening_kind_names.of(opening.kind),
               printable(map.name_of(opening)), opening.frame.size.x, opening.frame.size.y,
               format_position(opening.frame.center), printable(remarks));
  }
}

}  // namespace

void run_rooms(const ProjectOptions& inputs, const RoomsOptions& options) {
  const Project project = open_project(inputs);
  const Scene scene = open_scene(inputs, project);
  const std::optional<Bake> bake = open_bake(inputs);
  if (bake && count_stale_probes(*bake, scene) > 0)
    warn(fmt::format("{}: the bake is stale. {}", path_to_utf8(bake_file_for(inputs)),
                     describe_staleness(*bake, scene)));
  const std::shared_ptr<const RoomMap> map = current_rooms(scene, bake);
  warn(lost_room_edits(project, *map));
  const Listening listening = open_listening(inputs, project, map).at_time(0);
  RoomTable table{map, find_room_materials(*map, *scene.level, project)};
  table.acoustics = bake ? measure_rooms(*map, *bake, listening) : decltype(table.acoustics)(map->rooms.size());
  std::vector<float> shares;
  if (options.source && options.listener)
    shares = opening_shares(*map, empty_bake(scene, {}), listening, *options.source, *options.listener);
  (options.json ? print_rooms_json : print_rooms_text)(table, project.doors, shares);
}

}  // namespace earshot
