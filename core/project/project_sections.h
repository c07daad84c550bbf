// The sections of a project file. Each one's reader and writer stand together, so that they stay in step.
#pragma once

#include "core/project/json_field.h"
#include "core/project/project.h"

namespace earshot {

/// What reading any section needs.
struct ReadContext {
  std::filesystem::path folder;  ///< That paths are relative to.
  Warnings& warnings;

  [[nodiscard]] std::filesystem::path file_named(const JsonField& field) const {
    std::string name = field.text();
    std::ranges::replace(name, '\\', '/');
    return name.empty() ? std::filesystem::path() : (folder / utf8_to_path(name)).lexically_normal();
  }
};

inline std::string name_from(const std::filesystem::path& folder, const std::filesystem::path& file) {
  return path_to_utf8(file.lexically_proximate(folder));
}

inline Json with_unknown(Json object, const UnknownKeys& unknown) {
  if (!unknown.empty()) object.update(Json::parse(unknown));
  return object;
}

template <typename Item, typename Write>
Json write_list(const std::vector<Item>& items, const Write& write) {
  Json list = Json::array();
  for (const Item& item : items) list.push_back(write(item));
  return list;
}

/// `read(member)` for each member of an object that may be absent.
template <typename Read>
auto read_table(JsonField& root, const std::string& key, const Read& read) {
  std::map<std::string, std::invoke_result_t<Read, JsonField&>> table;
  if (const auto object = root.find(key)) {
    for (auto& [name, member] : object->members()) table[name] = read(member);
  }
  return table;
}

template <typename Entry, typename Write>
Json write_table(const std::map<std::string, Entry>& table, const Write& write) {
  Json object = Json::object();
  for (const auto& [name, entry] : table) object[name] = write(entry);
  return object;
}

inline constexpr float max_angle_deg = 3600;

/// Refuses one from a newer Earshot.
void check_format(const JsonField& format);

/// All that a library can hold too.
Tuning read_tuning(JsonField& root, const ReadContext& context);
void write_tuning(const Tuning& tuning, const std::filesystem::path& folder, Json& root);

/// "materials" and "custom_materials".
void read_material_sections(JsonField& root, const ReadContext& context, Tuning& tuning);
void write_material_sections(const Tuning& tuning, Json& root);

/// "cues", "buses", "snapshots" and "reverb_sets".
void read_mixing_sections(JsonField& root, const ReadContext& context, Tuning& tuning);
void write_mixing_sections(const Tuning& tuning, const std::filesystem::path& folder, Json& root);

MixerSettings read_mixer_section(JsonField object, const ReadContext& context);
Json write_mixer_section(const MixerSettings& settings);

Categories read_categories(JsonField& root, const ReadContext& context);
Json write_category(const Category& category);
std::vector<CurvePoint> read_curve_points(const JsonField& list, const CurveAxis& across, const CurveAxis& up);
Json write_curve_points(const std::vector<CurvePoint>& points);
Curve read_curve(JsonField& object, const ReadContext& context);
Json write_curve(const Curve& curve);
/// In words, if the category is in one. Otherwise empty.
std::string inheritance_loop(const Categories& categories, const std::string& name);

Volume read_volume(JsonField& object, const ReadContext& context);
Json write_volume(const Volume& volume);

Door read_door(JsonField& object, const ReadContext& context);
Json write_door(const Door& door);

void read_level_section(JsonField& root, const ReadContext& context, Project& project);
void write_level_section(const Project& project, const std::filesystem::path& folder, Json& root);

BakeSettings read_bake_section(JsonField object, const ReadContext& context);
Json write_bake_section(const BakeSettings& settings);

/// "listeners", "sources", "volumes", "doors" and "bookmarks".
void read_object_sections(JsonField& root, const ReadContext& context, Project& project);
void write_object_sections(const Project& project, const std::filesystem::path& folder, Json& root);

/// "expectations" and "accepted".
void read_review_sections(JsonField& root, const ReadContext& context, Project& project);
void write_review_sections(const Project& project, Json& root);

}  // namespace earshot
