#include "core/project/file/project_sections.h"

namespace earshot {

RoomEdit read_room_edit(JsonField& object, const ReadContext& context) {
  RoomEdit edit{.kind = object.at("kind").one_of(room_edit_kind_names),
                .at = object.at("at").point(),
                .id = object.text_or_empty("id")};
  if (edit.kind == RoomEditKind::name) edit.name = object.at("name").text();
  if (edit.kind == RoomEditKind::merge) edit.other = object.at("other").point();
  if (edit.kind == RoomEditKind::split) edit.yaw_deg = object.number_or("yaw_deg", 0, -max_angle_deg, max_angle_deg);
  edit.unknown = object.unknown_keys(context.warnings);
  return edit;
}

Json write_room_edit(const RoomEdit& edit) {
  Json object{{"id", edit.id}, {"kind", room_edit_kind_names.of(edit.kind)}, {"at", to_json(edit.at)}};
  if (edit.kind == RoomEditKind::name) object["name"] = edit.name;
  if (edit.kind == RoomEditKind::merge) object["other"] = to_json(edit.other);
  if (edit.kind == RoomEditKind::split) object["yaw_deg"] = to_json(edit.yaw_deg);
  return with_unknown(object, edit.unknown);
}

}  // namespace earshot
