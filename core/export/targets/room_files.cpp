#include <fmt/format.h>

#include "core/base/formats/json_text.h"
#include "core/base/text.h"
#include "core/export/targets/targets.h"
#include "core/rooms/opening_shares.h"

namespace earshot {
namespace {

glm::mat3 axes_of(const ExportJob& job) {
  return parse_axes(job.axes).value_or(glm::mat3(1));
}

/// Returns the linear send level that gives a room's wet level through a bus of unit energy.
float send_level_of(const RoomAcoustics& heard) {
  return std::round(1000 * std::min(std::pow(10.0F, heard.designed.wet_db / 20), 1.0F)) / 1000;
}

/// Returns a box in the form of Wwise's AkWorldTransform and AkExtent. `size` is along its right, top and front.
Json wwise_box(const glm::mat3& axes, Vec3 center, Vec3 front, Vec3 top, Vec3 size) {
  const auto converted = [&](Vec3 vector) { return to_json(round_to(axes * vector, 1e4)); };
  return {
      {"position", converted(center)},     {"front", converted(front)},          {"top", converted(top)},
      {"half_width", to_json(size.x / 2)}, {"half_height", to_json(size.y / 2)}, {"half_depth", to_json(size.z / 2)}};
}

Json wwise_room(const ExportJob& job, uint32_t number) {
  const Room& room = job.rooms->rooms[number];
  Json object{{"id", room_id(number)}, {"name", room.name}, {"outdoor", number == open_air}};
  const std::optional<RoomAcoustics>& heard = job.room_acoustics[number];
  if (const std::optional<ReverbBus> bus = job.nearest_bus(number); bus && heard) {
    object["reverb_aux_bus"] = job.design.name_of(*bus);
    object["reverb_level"] = to_json(send_level_of(*heard));
    object["decay_bands_s"] = list_to_json(heard->designed.decays_s().values);
    object["predelay_s"] = to_json(heard->designed.predelay_s);
  }
  Json& boxes = object["boxes"] = Json::array();
  for (const TurnedBox& box : room.boxes)
    boxes.push_back(wwise_box(axes_of(job), box.center, facing(box.yaw_deg), world_up, box.size));
  return object;
}

Json wwise_portal(const ExportJob& job, size_t number) {
  const Opening& opening = job.rooms->openings[number];
  const std::optional<size_t> door = door_in(opening, job.design.doors());
  Json object{{"id", opening_id(number)},
              {"name", job.rooms->name_of(opening)},
              {"kind", opening_kind_names.of(opening.kind)},
              {"front_room", room_id(opening.rooms[0])},
              {"back_room", room_id(opening.rooms[1])},
              {"enabled", !door || job.design.doors()[*door].open > 0}};
  if (door) object["door"] = job.design.doors()[*door].name;
  const TurnedBox box = opening.portal_box();
  object.update(opening.is_horizontal ? wwise_box(axes_of(job), box.center, world_up, facing(box.yaw_deg),
                                                  {box.size.x, box.size.z, box.size.y})
                                      : wwise_box(axes_of(job), box.center, opening.front(), world_up, box.size));
  return object;
}

/// Returns a string literal of Godot's text resources.
std::string godot_text(std::string_view text) {
  return format_json_line(printable(text));
}

/// Writes a scene in Godot's text format, in which all resources come before all nodes.
class GodotRoomScene {
 public:
  explicit GodotRoomScene(const ExportJob& job) : job_(job), axes_(axes_of(job)) {}

  void add_room(uint32_t number) {
    const Room& room = job_.rooms->rooms[number];
    const std::string name = room_id(number);
    nodes_ += fmt::format("\n[node name=\"{}\" type=\"Area3D\" parent=\".\"]\n", name);
    const std::optional<RoomAcoustics>& heard = job_.room_acoustics[number];
    if (const std::optional<ReverbBus> bus = job_.nearest_bus(number); bus && heard) {
      nodes_ += fmt::format(
          "reverb_bus_enabled = true\nreverb_bus_name = &\"{}\"\nreverb_bus_amount = {:.3f}\nreverb_bus_uniformity = "
          "1.0\nmetadata/decay_s = {:.3f}\n",
          job_.design.name_of(*bus), send_level_of(*heard), heard->designed.decay_s);
    }
    nodes_ += fmt::format("metadata/room_name = {}\n", godot_text(room.name));
    for (size_t box = 0; box < room.boxes.size(); ++box) {
      const Vec3 size = glm::abs(axes_ * room.boxes[box].size);
      shapes_ +=
          fmt::format("\n[sub_resource type=\"BoxShape3D\" id=\"{}_{}\"]\nsize = Vector3({:.3f}, {:.3f}, {:.3f})\n",
                      name, box + 1, size.x, size.y, size.z);
      nodes_ += fmt::format(
          "\n[node name=\"Box{1}\" type=\"CollisionShape3D\" parent=\"{0}\"]\n{2}shape = SubResource(\"{0}_{1}\")\n",
          name, box + 1, transform_of(room.boxes[box]));
    }
  }

  void add_portal(size_t number) {
    const Opening& opening = job_.rooms->openings[number];
    const Vec3 size = glm::abs(axes_ * opening.portal_box().size);
    nodes_ += fmt::format(
        "\n[node name=\"{}\" type=\"Marker3D\" parent=\".\"]\n{}metadata/kind = \"{}\"\nmetadata/front_room = "
        "\"{}\"\nmetadata/back_room = \"{}\"\nmetadata/size = Vector3({:.3f}, {:.3f}, {:.3f})\n",
        opening_id(number), transform_of(opening.portal_box()), opening_kind_names.of(opening.kind),
        room_id(opening.rooms[0]), room_id(opening.rooms[1]), size.x, size.y, size.z);
  }

  [[nodiscard]] std::string text() const {
    return "[gd_scene format=3]\n" + shapes_ + "\n[node name=\"EarshotRooms\" type=\"Node3D\"]\n" + nodes_;
  }

 private:
  /// Godot writes a transform's basis row by row, and then its origin.
  [[nodiscard]] std::string transform_of(const TurnedBox& box) const {
    const glm::mat3 rows = glm::transpose(axes_ * yaw_rotation(box.yaw_deg) * glm::transpose(axes_));
    std::vector<float> numbers;
    for (const Vec3 three : {rows[0], rows[1], rows[2], axes_ * box.center}) {
      const Vec3 rounded = round_to(three, 1e5);
      numbers.insert(numbers.end(), {rounded.x, rounded.y, rounded.z});
    }
    return fmt::format("transform = Transform3D({:.5f})\n", fmt::join(numbers, ", "));
  }

  const ExportJob& job_;
  glm::mat3 axes_;
  std::string shapes_;
  std::string nodes_;
};

/// Returns a bus layout with one of Godot's own reverbs for each bus that a room uses.
std::string godot_buses(const ExportJob& job) {
  std::map<std::string, float> decays_s;
  for (uint32_t room = 1; room < job.rooms->rooms.size(); ++room) {
    if (const std::optional<ReverbBus> bus = job.nearest_bus(room))
      decays_s[job.design.name_of(*bus)] = job.design.reverb().slot_of(*bus).decay_s;
  }
  std::string effects;
  std::string buses;
  size_t number = 0;
  for (const auto& [name, decay_s] : decays_s) {
    // As measured in Godot 4.6, its reverb decays like a comb filter with a delay of 26.5 ms and a feedback of 0.7 +
    // 0.28 × room_size.
    const float feedback = std::pow(10.0F, -3 * 0.0265F / decay_s);
    effects += fmt::format(
        "\n[sub_resource type=\"AudioEffectReverb\" id=\"reverb_{}\"]\npredelay_msec = 20.0\npredelay_feedback = "
        "0.0\nroom_size = {:.3f}\ndamping = 1.0\ndry = 0.0\n",
        ++number, std::clamp((feedback - 0.7F) / 0.28F, 0.0F, 1.0F));
    buses += fmt::format(
        "bus/{0}/name = &\"{1}\"\nbus/{0}/send = &\"Master\"\nbus/{0}/effect/0/effect = "
        "SubResource(\"reverb_{0}\")\nbus/{0}/effect/0/enabled = true\n",
        number, name);
  }
  return "[gd_resource type=\"AudioBusLayout\" format=3]\n" + effects + "\n[resource]\n" + buses;
}

}  // namespace

std::optional<ReverbBus> ExportJob::nearest_bus(uint32_t room) const {
  const std::optional<RoomAcoustics>& heard = room_acoustics[room];
  if (!heard) return std::nullopt;
  const Mix& mix = heard->designed;
  const auto set = static_cast<size_t>(std::ranges::max_element(mix.set_shares) - mix.set_shares.begin());
  return std::ranges::min(design.reverb().buses(), {}, [&](const ReverbBus& bus) {
    return std::tuple(bus.set != set, bus.outdoor != (mix.outdoorness > 0.5F), bus.part == ReverbPart::early,
                      std::abs(std::log(design.reverb().slot_of(bus).decay_s / std::max(mix.decay_s, 0.01F))));
  });
}

void add_wwise_rooms(const ExportJob& job, Export& made) {
  made.varying_files.emplace_back("wwise-rooms.json");
  if (!job.rooms) return;
  Json root{{"axes", job.axes}, {"rooms", Json::array()}, {"portals", Json::array()}};
  for (uint32_t room = 0; room < job.rooms->rooms.size(); ++room) root["rooms"].push_back(wwise_room(job, room));
  for (size_t opening = 0; opening < job.rooms->openings.size(); ++opening)
    root["portals"].push_back(wwise_portal(job, opening));
  made.files["wwise-rooms.json"] = format_json(root);
}

void add_godot_rooms(const ExportJob& job, Export& made) {
  made.varying_files.insert(made.varying_files.end(), {"earshot_rooms.tscn", "earshot_buses.tres"});
  if (!job.rooms) return;
  GodotRoomScene scene(job);
  for (uint32_t room = 1; room < job.rooms->rooms.size(); ++room) scene.add_room(room);
  for (size_t opening = 0; opening < job.rooms->openings.size(); ++opening) scene.add_portal(opening);
  made.files["earshot_rooms.tscn"] = scene.text();
  made.files["earshot_buses.tres"] = godot_buses(job);
}

}  // namespace earshot
