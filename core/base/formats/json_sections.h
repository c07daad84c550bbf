// Helpers shared by the code that reads and writes the sections of JSON files.

#pragma once

#include <fmt/format.h>
#include <algorithm>
#include <map>

#include "core/base/formats/json_field.h"
#include "core/base/os/paths.h"
#include "core/base/stored.h"

namespace earshot {

/// The context that is passed to the reader of each section.
struct ReadContext {
  std::filesystem::path folder;  ///< The folder that relative paths in the file start from.
  Warnings& warnings;

  [[nodiscard]] std::filesystem::path file_named(const JsonField& field) const {
    std::string name = field.text();
    std::ranges::replace(name, '\\', '/');
    return name.empty() ? std::filesystem::path() : path_in(folder, utf8_to_path(name));
  }
};

inline std::string name_from(const std::filesystem::path& folder, const std::filesystem::path& file) {
  // A file that shares only the root with the folder, such as an installed sound, does not move with the folder, so its
  // path stays absolute.
  return path_to_utf8(are_apart(folder, file) ? file : name_in(folder, file));
}

inline Json with_unknown(Json object, const UnknownKeys& unknown) {
  if (unknown.empty()) return object;
  // An edit can turn an unknown key into a known one, such as "size" when a sphere becomes a box. The edited value then
  // takes precedence.
  const Json kept = Json::parse(unknown);
  for (const auto& [key, value] : kept.items()) {
    if (!object.contains(key)) object[key] = value;
  }
  return object;
}

template <typename Item, typename Write>
Json write_list(const std::vector<Item>& items, const Write& write) {
  Json list = Json::array();
  for (const Item& item : items) list.push_back(write(item));
  return list;
}

/// Returns `read(member)` for each member of the object under `key`, by name. An absent object counts as empty.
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

/// Throws unless `format` equals `version`. For a higher format, the message says that a newer Earshot wrote the file.
void check_format(const JsonField& format, int version);

/// Throws if `file` is JSON with a later format than `version`.
void refuse_to_replace_newer(const std::filesystem::path& file, int version);

}  // namespace earshot
