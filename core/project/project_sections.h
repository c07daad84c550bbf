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

inline constexpr float max_angle_deg = 3600;

/// "level", "materials" and "custom_materials".
void read_level_sections(JsonField& root, const ReadContext& context, Project& project);
void write_level_sections(const Project& project, const std::filesystem::path& folder, Json& root);

BakeSettings read_bake_section(JsonField object, const ReadContext& context);
Json write_bake_section(const BakeSettings& settings);

/// "listeners", "sources" and "bookmarks".
void read_object_sections(JsonField& root, const ReadContext& context, Project& project);
void write_object_sections(const Project& project, const std::filesystem::path& folder, Json& root);

}  // namespace earshot
