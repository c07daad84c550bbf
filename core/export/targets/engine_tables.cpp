#include "core/export/targets/engine_tables.h"

#include <fmt/format.h>

#include <set>

#include "core/export/targets/linear_curve.h"
#include "core/rooms/opening_shares.h"
#include "core/runtime/design_json/design_file.h"

namespace earshot {
namespace {

template <typename Enum, size_t Count>
Identifier identifier_for(const Names<Enum, Count>& names, Enum value) {
  return {std::string(names.of(value))};
}

/// Returns the row key for `name`, or an empty key if the name is empty.
Identifier key_of(const std::string& name) {
  return {name.empty() ? "" : to_identifier(name)};
}

class TableMaker {
 public:
  TableMaker(const ExportJob& job, float units_per_m)
      : job_(job), design_(job.design), axes_(parse_axes(job.axes).value_or(glm::mat3(1))), units_per_m_(units_per_m) {}

  [[nodiscard]] EngineTable categories() const {
    return table_of(
        "categories", "Category", design_.categories(), design_.categories().front(),
        [&](const FullCategory& category) {
          EngineRow row{{"key", key_of(category.name())}, {"name", category.name()}};
          for (const Setting setting : setting_names.all()) {
            if (setting != Setting::max_distance_m)
              row.push_back({std::string(setting_names.of(setting)), category.settings[setting]});
          }
          for (const Gap gap : gap_names.all())
            row.push_back({std::string(gap_names.of(gap)), identifier_for(fallback_names, category.fallbacks[gap])});
          row.push_back({"echo", identifier_for(echo_kind_names, category.echo)});
          row.push_back({"max_distance", units_per_m_ * category.settings[Setting::max_distance_m]});
          return row;
        });
  }

  [[nodiscard]] EngineTable curves() const {
    EngineTable table{"curves", "Curve", curve_row({}, {.points = {{}}})};
    for (const FullCategory& category : design_.categories()) {
      for (const FullCategory::OwnedCurve& owned : category.curves) {
        if (!owned.curve.off) table.rows.push_back(curve_row(key_of(category.name()), owned.curve));
      }
    }
    return with_unique_keys(table);
  }

  [[nodiscard]] EngineTable echo_curves() const {
    EngineTable table{"echo_curves", "EchoCurve"};
    for (const EchoKind kind : echo_kind_names.all()) {
      const auto own = design_.echoes().find(std::string(echo_kind_names.of(kind)));
      const EchoTuning tuning = own != design_.echoes().end() ? own->second : EchoTuning();
      for (const EchoCurve curve : echo_curve_names.all()) {
        EngineRow row{{"key", Identifier{fmt::format("{}_{}", echo_kind_names.of(kind), echo_curve_names.of(curve))}},
                      {"echo", identifier_for(echo_kind_names, kind)},
                      {"output", identifier_for(echo_curve_names, curve)}};
        add_points(linear_points(tuning.points_of(curve, kind), scale_in_own_unit(axis_of(curve))), units_per_m_, row);
        table.rows.push_back(row);
      }
    }
    table.sample = table.rows.front();
    return table;
  }

  [[nodiscard]] EngineTable volumes() const {
    return table_of("volumes", "Volume", design_.volumes(), Volume(), [&](Volume volume) {
      // A table cannot hold a room's own shape, so it gets the box around the room.
      const std::string room = volume.room_map ? room_id(volume.room) : "";
      if (volume.shape == VolumeShape::room) {
        const TurnedBox box =
            volume.room_map ? volume.room_map->rooms[volume.room].enclosing_box() : TurnedBox{volume.center, Vec3(0)};
        volume.shape = VolumeShape::box;
        volume.center = box.center;
        volume.size = box.size;
        volume.rotation_deg = box.yaw_deg * world_up;
      }
      EngineRow row = volume_row(volume);
      row.push_back({"room", Identifier{room}});
      return row;
    });
  }

  [[nodiscard]] EngineTable doors() const {
    return table_of("doors", "Door", design_.doors(), Door(), [&](const Door& door) {
      const BandValues loss_db = door.loss_bands_db.value_or(BandValues());
      return EngineRow{{"key", Identifier{to_identifier(door.name)}},
                       {"name", door.name},
                       {"center", to_engine_point(door.doorway.center)},
                       {"rotation", to_engine_rotation(yaw_rotation(door.doorway.yaw_deg))},
                       {"half_extents", glm::abs(to_engine_point({door.doorway.size / 2.0F, 0}))},
                       {"open", door.open},
                       {"closed_db", door.closed_db},
                       {"closed_lowpass_hz", door.closed_lowpass_hz},
                       {"state", key_of(door.state)},
                       {"open_in_state", door.open_in_state},
                       {"has_material", door.loss_bands_db.has_value()},
                       {"loss_low_db", loss_db[Band::low]},
                       {"loss_mid_db", loss_db[Band::mid]},
                       {"loss_high_db", loss_db[Band::high]}};
    });
  }

  [[nodiscard]] EngineTable states() const {
    return table_of(
        "states", "State", design_.states(), GameStates::value_type(), [](const GameStates::value_type& state) {
          return EngineRow{
              {"key", Identifier{to_identifier(state.first)}}, {"name", state.first}, {"fade_s", state.second.fade_s}};
        });
  }

  [[nodiscard]] EngineTable reverbs() const {
    const std::vector<ReverbBus>& buses = design_.reverb().buses();
    return table_of("reverbs", "Reverb", buses, buses.front(), [&](const ReverbBus& bus) {
      constexpr Names<ReverbPart, 3> part_names{{"whole", "early", "late"}};
      return EngineRow{{"key", Identifier{design_.name_of(bus)}},
                       {"reverb_set", key_of(design_.reverb_sets()[bus.set])},
                       {"is_default", bus.set == 0},
                       {"outdoor", bus.outdoor},
                       {"part", identifier_for(part_names, bus.part)},
                       {"decay_s", design_.reverb().slot_of(bus).decay_s}};
    });
  }

  [[nodiscard]] EngineTable rooms() const {
    EngineTable table{"rooms", "Room", room_row(open_air, {}, {}, {})};
    for (uint32_t room = 0; job_.rooms && room < job_.rooms->rooms.size(); ++room)
      table.rows.push_back(room_row(room, job_.rooms->rooms[room], job_.room_acoustics[room], job_.nearest_bus(room)));
    return table;
  }

  [[nodiscard]] EngineTable room_boxes() const {
    const auto row_of = [&](uint32_t room, size_t number, const TurnedBox& box) {
      EngineRow row{{"key", Identifier{fmt::format("{}_{}", room_id(room), number + 1)}},
                    {"room", Identifier{room_id(room)}}};
      add_box(box, row);
      return row;
    };
    EngineTable table{"room_boxes", "RoomBox", row_of(open_air, 0, {})};
    for (uint32_t room = 0; job_.rooms && room < job_.rooms->rooms.size(); ++room) {
      const std::vector<TurnedBox>& boxes = job_.rooms->rooms[room].boxes;
      for (size_t number = 0; number < boxes.size(); ++number)
        table.rows.push_back(row_of(room, number, boxes[number]));
    }
    return table;
  }

  [[nodiscard]] EngineTable portals() const {
    EngineTable table{"portals", "Portal", portal_row(0, {})};
    for (size_t number = 0; job_.rooms && number < job_.rooms->openings.size(); ++number)
      table.rows.push_back(portal_row(number, job_.rooms->openings[number]));
    return table;
  }

 private:
  void add_box(const TurnedBox& box, EngineRow& row) const {
    row.push_back({"center", to_engine_point(box.center)});
    row.push_back({"rotation", to_engine_rotation(yaw_rotation(box.yaw_deg))});
    row.push_back({"half_extents", glm::abs(to_engine_point(box.size / 2.0F))});
  }

  [[nodiscard]] EngineRow room_row(uint32_t number, const Room& room, const std::optional<RoomAcoustics>& heard,
                                   const std::optional<ReverbBus>& bus) const {
    const Mix mix = heard ? heard->designed : Mix();
    const auto rounded = [](float value) { return std::round(value * 1000) / 1000 + 0.0F; };
    return {{"key", Identifier{room_id(number)}},
            {"name", room.name},
            {"storey", static_cast<float>(room.storey)},
            {"outdoor", number == open_air},
            {"center", to_engine_point(room.center)},
            {"volume_m3", room.volume_m3},
            {"floor_m2", room.floor_m2},
            {"is_baked", heard.has_value()},
            {"decay_low_s", rounded(mix.decays_s()[Band::low])},
            {"decay_mid_s", rounded(mix.decay_s)},
            {"decay_high_s", rounded(mix.decays_s()[Band::high])},
            {"early_decay_s", rounded(mix.early_decay_s)},
            {"predelay_s", rounded(mix.predelay_s)},
            {"wet_db", rounded(mix.wet_db)},
            {"outdoorness", rounded(mix.outdoorness)},
            {"reverb", Identifier{bus ? design_.name_of(*bus) : ""}}};
  }

  [[nodiscard]] EngineRow portal_row(size_t number, const Opening& opening) const {
    const std::optional<size_t> door = door_in(opening, design_.doors());
    EngineRow row{{"key", Identifier{opening_id(number)}},
                  {"kind", identifier_for(opening_kind_names, opening.kind)},
                  {"front_room", Identifier{room_id(opening.rooms[0])}},
                  {"back_room", Identifier{room_id(opening.rooms[1])}},
                  {"front", axes_ * opening.front() + 0.0F},
                  {"door", door ? doors_.rows[*door].front().value : Identifier()}};
    add_box(opening.portal_box(), row);
    return row;
  }

  static EngineTable with_unique_keys(EngineTable table) {
    std::set<std::string> taken;
    for (EngineRow& row : table.rows) {
      std::string& key = std::get<Identifier>(row.front().value).text;
      const std::string wanted = key;
      for (size_t number = 2; !taken.insert(key).second; number = std::max(number + 1, taken.size()))
        key = fmt::format("{}_{}", wanted, number);
    }
    return table;
  }

  template <typename Items, typename MakeRow>
  static EngineTable table_of(const char* name, const char* row_type, const Items& items,
                              const typename Items::value_type& sample, const MakeRow& make_row) {
    EngineTable table{name, row_type, make_row(sample)};
    std::ranges::transform(items, std::back_inserter(table.rows), make_row);
    return with_unique_keys(std::move(table));
  }

  static void add_points(const std::vector<CurvePoint>& points, float x_scale, EngineRow& row) {
    std::vector<float> xs(points.size());
    std::vector<float> ys(points.size());
    std::ranges::transform(points, xs.begin(), [&](CurvePoint point) { return x_scale * point.x; });
    std::ranges::transform(points, ys.begin(), &CurvePoint::y);
    row.push_back({"xs", xs});
    row.push_back({"ys", ys});
  }

  /// Converts a point to the engine's axes and units. Adding zero turns -0 into 0.
  [[nodiscard]] Vec3 to_engine_point(Vec3 point) const { return axes_ * point * units_per_m_ + 0.0F; }
  /// Converts a rotation to the engine's axes. The object's local axes are converted like the world's, so the result is
  /// still a rotation if the conversion mirrors.
  [[nodiscard]] glm::quat to_engine_rotation(const glm::mat3& rotation) const {
    return glm::quat_cast(axes_ * rotation * glm::transpose(axes_));
  }

  [[nodiscard]] EngineRow curve_row(const Identifier& category, const Curve& curve) const {
    EngineRow row{{"key", Identifier{fmt::format("{}_{}_{}", category.text, curve_input_names.of(curve.input),
                                                 curve_output_names.of(curve.output))}},
                  {"category", category},
                  {"input", identifier_for(curve_input_names, curve.input)},
                  {"output", identifier_for(curve_output_names, curve.output)}};
    add_points(linear_points(curve.points, scale_in_own_unit(axis_of(curve.output))),
               curve.input == CurveInput::distance ? units_per_m_ : 1, row);
    return row;
  }

  [[nodiscard]] EngineRow volume_row(const Volume& volume) const {
    std::vector<Vec3> outline(volume.shape == VolumeShape::polygon ? volume.outline.size() : 0);
    for (size_t corner = 0; corner < outline.size(); ++corner)
      outline[corner] = to_engine_point({volume.outline[corner].x, 0, volume.outline[corner].y});
    std::vector<Identifier> applied;
    for (const FullCategory& category : design_.categories()) {
      if (category.is_among(volume.categories)) applied.push_back(key_of(category.name()));
    }
    const ByEnum<VolumeShape, Vec3, 3> sizes{{volume.size, Vec3(0), volume.size * world_up}};
    EngineRow row{{"key", Identifier{to_identifier(volume.name)}},
                  {"name", volume.name},
                  {"shape", identifier_for(volume_shape_names, volume.shape)},
                  {"center", to_engine_point(volume.center)},
                  {"rotation", to_engine_rotation(volume.axes())},
                  {"half_extents", glm::abs(to_engine_point(sizes[volume.shape] / 2.0F))},
                  {"radius", volume.shape == VolumeShape::sphere ? units_per_m_ * volume.radius_m : 0},
                  {"outline", outline},
                  {"fade", units_per_m_ * std::max(volume.fade_m, min_fade_m)},
                  {"priority", volume.priority},
                  {"applies_to", identifier_for(applies_to_names, volume.applies_to)},
                  {"categories", applied},
                  {"state", key_of(volume.state)},
                  {"while_off", volume.while_off}};
    for (const VolumeEffect& effect : volume_effects) {
      row.push_back({fmt::format("sets_{}", effect.key), (volume.*effect.value).has_value()});
      row.push_back({std::string(effect.key), (volume.*effect.value).value_or(0)});
    }
    row.push_back({"reverb_set", key_of(volume.reverb_set)});
    return row;
  }

  const ExportJob& job_;
  const Design& design_;
  glm::mat3 axes_;
  float units_per_m_;
  EngineTable doors_ = doors();
};

struct AsJson {
  Json operator()(const std::string& text) const { return text; }
  Json operator()(const Identifier& identifier) const { return identifier.text; }
  Json operator()(bool flag) const { return flag; }
  Json operator()(float number) const { return to_json(number); }
  Json operator()(Vec3 point) const {
    return {{"x", to_json(point.x)}, {"y", to_json(point.y)}, {"z", to_json(point.z)}};
  }
  Json operator()(glm::quat turn) const {
    return {{"x", to_json(turn.x)}, {"y", to_json(turn.y)}, {"z", to_json(turn.z)}, {"w", to_json(turn.w)}};
  }
  template <typename Item>
  Json operator()(const std::vector<Item>& items) const {
    Json list = Json::array();
    for (const Item& item : items) list.push_back((*this)(item));
    return list;
  }
};

}  // namespace

std::vector<EngineTable> engine_tables(const ExportJob& job, float units_per_m) {
  const TableMaker maker(job, units_per_m);
  return {maker.categories(), maker.curves(),      maker.volumes(), maker.doors(),      maker.states(),
          maker.reverbs(),    maker.echo_curves(), maker.rooms(),   maker.room_boxes(), maker.portals()};
}

std::string engine_json(const ExportJob& job, const std::vector<EngineTable>& tables) {
  Json root{{"format", design_format_version},
            {"bake_hash", job.bake_hash ? format_bake_hash(*job.bake_hash) : ""},
            {"axes", job.axes}};
  for (const EngineTable& table : tables) {
    Json& rows = root[table.name] = Json::array();
    for (const EngineRow& row : table.rows) {
      Json& object = rows.emplace_back();
      for (const EngineCell& cell : row) object[cell.column] = std::visit(AsJson(), cell.value);
    }
  }
  return format_json(root);
}

void leave_engine_extras_out(const ExportJob& job, Export& made) {
  made.left_out.emplace_back("the reverbs' responses: see the wwise or the fmod export");
  leave_out(made, std::ranges::count(job.design.volumes(), VolumeShape::room, &Volume::shape), "volume that is a room",
            "volumes that are rooms", "the volumes table gives the box around the room, and the room's key");
  leave_mixing_out(job, made);
}

}  // namespace earshot
