#include "core/runtime/design_json/design_sections.h"

namespace earshot {
namespace {

TurnedBox read_leaf(JsonField object, const ReadContext& context, UnknownKeys& unknown) {
  const TurnedBox leaf{object.at("center").point(), object.at("size").point(),
                       object.number_or("yaw_deg", 0, -max_angle_deg, max_angle_deg)};
  if (glm::any(glm::lessThanEqual(leaf.size, Vec3(0)))) object.at("size").fail_expecting("three lengths above 0");
  unknown = object.unknown_keys(context.warnings);
  return leaf;
}

}  // namespace

Door read_door(JsonField& object, const ReadContext& context) {
  Door door{
      .name = object.text_or_empty("name"), .state = object.text_or_empty("state"), .id = object.text_or_empty("id")};
  const JsonField size = object.at("size");
  if (!size.json().is_array() || size.json().size() != 2) size.fail_expecting("a width and a height");
  const std::vector<JsonField> lengths = size.items();
  door.doorway = {
      object.at("center").point(),
      {lengths[0].number(min_door_size_m, max_door_size_m), lengths[1].number(min_door_size_m, max_door_size_m)},
      object.number_or("yaw_deg", 0, -max_angle_deg, max_angle_deg)};
  door.open = object.number_or("open", door.open, 0, 1);
  door.closed_db = object.number_or("closed_db", door.closed_db, silence_db, 0);
  door.closed_lowpass_hz =
      object.number_or("closed_lowpass_hz", door.closed_lowpass_hz, open_highpass_hz, open_lowpass_hz);
  door.material = object.text_or_empty("material");
  if (const auto loss = object.find("loss_bands_db")) {
    if (!loss->json().is_array() || loss->json().size() != band_names.names.size())
      loss->fail_expecting("three losses, for the low, the mid and the high band");
    std::ranges::transform(loss->items(), door.loss_bands_db.emplace().values.begin(),
                           [](const JsonField& band) { return band.number(0, -silence_db); });
  }
  door.open_in_state = object.number_or("open_in_state", door.open_in_state, 0, 1);
  door.cycle_s = object.number_or("cycle_s", door.cycle_s, 0, 3600);
  if (const auto leaf = object.find("leaf")) door.leaf = read_leaf(*leaf, context, door.unknown_in_leaf);
  door.unknown = object.unknown_keys(context.warnings);
  return door;
}

Json write_door(const Door& door) {
  const Doorway& doorway = door.doorway;
  Json object{{"id", door.id},
              {"name", door.name},
              {"center", to_json(doorway.center)},
              {"size", list_to_json(std::array{doorway.size.x, doorway.size.y})},
              {"yaw_deg", to_json(doorway.yaw_deg)},
              {"open", to_json(door.open)},
              {"closed_db", to_json(door.closed_db)},
              {"closed_lowpass_hz", to_json(door.closed_lowpass_hz)}};
  if (!door.material.empty()) object["material"] = door.material;
  if (door.loss_bands_db) object["loss_bands_db"] = list_to_json(door.loss_bands_db->values);
  if (!door.state.empty()) object["state"] = door.state;
  if (!door.state.empty() || door.open_in_state != 0) object["open_in_state"] = to_json(door.open_in_state);
  if (door.cycle_s > 0) object["cycle_s"] = to_json(door.cycle_s);
  if (const std::optional<TurnedBox>& leaf = door.leaf) {
    object["leaf"] = with_unknown(
        {{"center", to_json(leaf->center)}, {"size", to_json(leaf->size)}, {"yaw_deg", to_json(leaf->yaw_deg)}},
        door.unknown_in_leaf);
  }
  return with_unknown(object, door.unknown);
}

}  // namespace earshot
