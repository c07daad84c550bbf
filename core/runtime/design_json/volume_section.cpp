#include "core/runtime/design_json/design_sections.h"

namespace earshot {
namespace {

constexpr std::array rotation_keys{"pitch_deg", "yaw_deg", "roll_deg"};

float read_length(const JsonField& field) {
  const float length_m = field.number(-max_coordinate_m, max_coordinate_m);
  if (length_m <= 0) field.fail_expecting("a length above 0");
  return length_m;
}

Vec2 read_corner(const JsonField& field) {
  if (!field.json().is_array() || field.json().size() != 2) field.fail_expecting("a corner, [x, z]");
  const std::vector<JsonField> parts = field.items();
  return {parts[0].number(-max_coordinate_m, max_coordinate_m), parts[1].number(-max_coordinate_m, max_coordinate_m)};
}

void read_volume_shape(JsonField& object, Volume& volume) {
  if (const auto shape = object.find("shape")) volume.shape = shape->one_of(volume_shape_names);
  volume.center = object.at("center").point();
  if (volume.shape == VolumeShape::box) {
    volume.size = object.at("size").point();
    if (glm::any(glm::lessThanEqual(volume.size, Vec3(0)))) object.at("size").fail_expecting("three lengths above 0");
  } else if (volume.shape == VolumeShape::sphere) {
    volume.radius_m = read_length(object.at("radius_m"));
  } else if (volume.shape == VolumeShape::polygon) {
    volume.size.y = read_length(object.at("height_m"));
    volume.outline = object.list("points", read_corner);
    if (volume.outline.size() < 3) object.at("points").fail("a polygon needs at least three corners");
  }
  for (int axis = 0; axis < 3; ++axis) {
    volume.rotation_deg[axis] = object.number_or(rotation_keys.at(axis), 0, -max_angle_deg, max_angle_deg);
  }
}

void write_volume_shape(const Volume& volume, Json& object) {
  object["shape"] = volume_shape_names.of(volume.shape);
  object["center"] = to_json(volume.center);
  if (volume.shape == VolumeShape::box) object["size"] = to_json(volume.size);
  if (volume.shape == VolumeShape::sphere) object["radius_m"] = to_json(volume.radius_m);
  if (volume.shape == VolumeShape::polygon) {
    object["height_m"] = to_json(volume.size.y);
    object["points"] = write_list(volume.outline, [](Vec2 corner) {
      return list_to_json(std::array{corner.x, corner.y});
    });
  }
  for (int axis = 0; axis < 3; ++axis) {
    if (volume.rotation_deg[axis] != 0) object[rotation_keys.at(axis)] = to_json(volume.rotation_deg[axis]);
  }
}

}  // namespace

Volume read_volume(JsonField& object, const ReadContext& context) {
  Volume volume{.name = object.text_or_empty("name"), .id = object.text_or_empty("id")};
  read_volume_shape(object, volume);
  volume.fade_m = object.number_or("fade_m", volume.fade_m, 0, max_coordinate_m);
  volume.priority = object.number_or("priority", 0, -1e6, 1e6);
  if (const auto who = object.find("applies_to")) volume.applies_to = who->one_of(applies_to_names);
  volume.categories = object.list("categories", &JsonField::text);
  volume.state = object.text_or_empty("state");
  if (const auto when = object.find("when")) volume.while_off = when->one_of(when_names);
  for (const VolumeEffect& effect : volume_effects) {
    if (const auto value = object.find(std::string(effect.key))) {
      volume.*effect.value = value->number(effect.lowest, effect.highest);
    }
  }
  volume.reverb_set = object.text_or_empty("reverb_set");
  volume.unknown = object.unknown_keys(context.warnings);
  return volume;
}

Json write_volume(const Volume& volume) {
  Json object{{"id", volume.id}, {"name", volume.name}};
  write_volume_shape(volume, object);
  object["fade_m"] = to_json(volume.fade_m);
  object["priority"] = to_json(volume.priority);
  object["applies_to"] = applies_to_names.of(volume.applies_to);
  if (!volume.categories.empty()) object["categories"] = volume.categories;
  if (!volume.state.empty()) object["state"] = volume.state;
  if (volume.while_off) object["when"] = when_names.of(true);
  for (const VolumeEffect& effect : volume_effects) {
    if (const auto value = volume.*effect.value) object[std::string(effect.key)] = to_json(*value);
  }
  if (!volume.reverb_set.empty()) object["reverb_set"] = volume.reverb_set;
  return with_unknown(object, volume.unknown);
}

}  // namespace earshot
