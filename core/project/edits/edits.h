// Edits to a project's objects, as plain functions on the Project value.
#pragma once

#include <functional>

#include "core/project/project.h"
#include "core/project/selection.h"

namespace earshot {

/// Returns the path that a listener or source moves along, or null if there is none. A source that follows the listener
/// ignores its own path.
template <typename Object>
auto* path_in_use(Object& object) {
  bool is_used = object.path.has_value();
  if constexpr (requires { object.follow; }) is_used = is_used && !object.follow;
  return is_used && object.path ? &*object.path : nullptr;
}

/// Calls `visit` with each listener and each source.
template <typename AnyProject, typename Visit>
void for_each_placed(AnyProject& project, const Visit& visit) {
  for (auto& listener : project.listeners) visit(listener);
  for (auto& source : project.sources) visit(source);
}

/// Calls `visit` with each object that can be selected.
template <typename AnyProject, typename Visit>
void for_each_object(AnyProject& project, const Visit& visit) {
  for (auto& mesh : project.meshes) visit(mesh);
  for (auto& rule : project.part_rules) visit(rule);
  for (auto& volume : project.bake.volumes) visit(volume);
  for (auto& volume : project.volumes) visit(volume);
  for (auto& door : project.doors) visit(door);
  for_each_soundscape_list(project.soundscape, [&](auto& objects) {
    for (auto& object : objects) visit(object);
  });
  for_each_placed(project, visit);
}

/// Returns the selection item for a pinned probe. Pinned probes have no ids, so the index in their list identifies
/// them.
inline Selected pinned_probe(size_t number) {
  return {"pinned probes", number};
}

/// Returns whether the viewport shows the object as a marker. Meshes, part rules and ambience beds have none.
inline bool has_marker(const Project& project, const ObjectId& id) {
  return find_object(project.meshes, id) == nullptr && find_object(project.part_rules, id) == nullptr &&
         find_object(project.soundscape.beds, id) == nullptr;
}

/// A transform that scales around `pivot`, rotates about the vertical axis through `pivot`, and then moves by `offset`.
struct Transform {
  Vec3 offset{0};
  Vec3 pivot{0};
  Vec3 scale{1};
  float yaw_deg = 0;

  [[nodiscard]] Vec3 apply(Vec3 point) const {
    return pivot + yaw_rotation(yaw_deg) * (scale * (point - pivot)) + offset;
  }
};

/// Returns every point that transform_selection() would move.
std::vector<Vec3> selected_points(const Project& project, const Selection& selection);

/// Returns the first movable point of each selected item. Items that have no points are omitted.
std::map<Selected, Vec3> first_selected_points(const Project& project, const Selection& selection);

/// A function that returns a point's new position, given the selected item that the point belongs to and the old
/// position.
using MovePoint = std::function<Vec3(const Selected&, Vec3)>;

/// Moves each selected point to the position that `move` returns, rounded to millimetres. Selecting a whole object
/// moves all points of its path.
void move_selected_points(Project& project, const Selection& selection, const MovePoint& move);
/// Moves the selected points as move_selected_points() does, and also rotates and resizes the selected objects that
/// have a yaw or a size to change.
void transform_selection(Project& project, const Selection& selection, const Transform& transform);

/// Deletes the selected objects and points, but always keeps at least one mesh and one listener.
void delete_selection(Project& project, const Selection& selection);

/// Returns the selected objects, except meshes and part rules, as project text for paste_objects() to read.
std::string copy_objects(const Project& project, const Selection& selection);

/// Adds the objects in `text` with new ids and unused names, moves them by `offset`, and returns them as a selection.
Selection paste_objects(Project& project, std::string_view text, Vec3 offset);

/// Each add function adds an object and returns its new id. If the object's name is taken, a number is appended.
ObjectId add_listener(Project& project, Listener listener);
ObjectId add_source(Project& project, Source source);
ObjectId add_bookmark(Project& project, Bookmark bookmark);
ObjectId add_bake_volume(Project& project, BakeVolume volume);
ObjectId add_volume(Project& project, Volume volume);
ObjectId add_door(Project& project, Door door);
ObjectId add_to_soundscape(Project& project, Prop prop);
ObjectId add_to_soundscape(Project& project, Crowd crowd);
ObjectId add_to_soundscape(Project& project, Scatter scatter);
ObjectId add_to_soundscape(Project& project, Bed bed);

ObjectId add_expectation(Project& project, Expectation expectation);

/// Returns `selection` without the objects and points that no longer exist in the project.
Selection existing_part(const Project& project, Selection selection);

}  // namespace earshot
