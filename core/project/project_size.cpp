#include "core/project/project_size.h"

namespace earshot {
namespace {

/// An allowance for an object's name, id and other short strings and lists, and for the allocator's overhead.
constexpr size_t small_parts_bytes = 96;

template <typename Item>
size_t list_bytes(const std::vector<Item>& items) {
  return items.size() * sizeof(Item);
}

/// A path also holds each of its components as a path.
size_t path_bytes(const std::filesystem::path& file) {
  return 2 * file.native().size() + std::distance(file.begin(), file.end()) * (sizeof(file) + sizeof(size_t));
}

template <typename Object>
size_t object_bytes(const Object& object) {
  size_t bytes = sizeof object + small_parts_bytes;
  if constexpr (requires { object.unknown; }) bytes += object.unknown.size();
  if constexpr (requires { object.note; }) bytes += object.note.size();
  if constexpr (requires { object.sound; }) bytes += path_bytes(object.sound);
  if constexpr (requires { object.file; }) bytes += path_bytes(object.file);
  if constexpr (requires { object.path; }) bytes += object.path ? list_bytes(object.path->points) : 0;
  if constexpr (requires { object.outline; }) bytes += list_bytes(object.outline);
  if constexpr (requires { object.people; }) bytes += list_bytes(object.people);
  if constexpr (requires { object.zone; }) bytes += list_bytes(object.zone.patches);
  return bytes;
}

}  // namespace

size_t approximate_bytes(const Project& project) {
  size_t bytes = object_bytes(project) + list_bytes(project.bake.pinned_probes);
  const auto add_objects = [&](const auto&... lists) {
    (std::ranges::for_each(lists, [&](const auto& object) { bytes += object_bytes(object); }), ...);
  };
  add_objects(project.meshes, project.part_rules, project.bake.volumes, project.listeners, project.sources,
              project.volumes, project.doors, project.soundscape.events, project.bookmarks, project.expectations,
              project.accepted, project.exports, project.room_edits);
  for_each_soundscape_list(project.soundscape, add_objects);
  for_each_table([&](std::string_view /*kind*/, auto table) {
    for (const auto& [name, entry] : project.tuning.*table) bytes += sizeof name + object_bytes(entry);
  });
  for (const auto& [name, category] : project.tuning.categories) {
    for (const Curve& curve : category.curves) bytes += sizeof curve + list_bytes(curve.points);
  }
  for (const auto& [name, material] : project.tuning.sound_materials) bytes += list_bytes(material.cells);
  for_each_sound_file(project.tuning, [&](const auto& file) { bytes += path_bytes(file); });
  return bytes;
}

}  // namespace earshot
