#include "core/project/edits/edits.h"

#include <fmt/format.h>

#include <set>

#include "core/project/edits/volume_edits.h"
#include "core/project/file/project_file.h"

namespace earshot {
namespace {

/// Appends objects to a list under new ids and unused names.
template <typename Object>
class Adder {
 public:
  explicit Adder(std::vector<Object>& objects) : objects_(objects) {
    for (const Object& other : objects) names_.insert(other.name);
  }

  ObjectId add(Object object) {
    const size_t number_start = object.name.find_last_not_of("0123456789");
    const bool is_numbered = number_start != std::string::npos && object.name[number_start] == ' ';
    const std::string stem = is_numbered ? object.name.substr(0, number_start) : object.name;
    int& number = next_numbers_.try_emplace(stem, 2).first->second;
    while (!names_.insert(object.name).second) object.name = fmt::format("{} {}", stem, number++);
    object.id = new_object_id();
    return objects_.emplace_back(std::move(object)).id;
  }

 private:
  std::vector<Object>& objects_;
  std::set<std::string> names_;
  std::map<std::string, int> next_numbers_;
};

template <typename Object>
ObjectId add_object(std::vector<Object>& objects, Object object) {
  return Adder(objects).add(std::move(object));
}

void require_room(size_t count, size_t most, std::string_view kind) {
  if (count > most) throw Error(fmt::format("a project may have at most {} {}", most, kind));
}

bool follows_listener(const Listener& /*listener*/) {
  return false;
}
bool follows_listener(const Source& source) {
  return source.follow.has_value();
}

/// Visits the volume's centre if the whole volume is selected, and otherwise each of its selected handles.
template <typename AnyVolume, typename Visit>
void for_each_selected_point_of(AnyVolume& volume, const SelectionIndex& chosen, const Visit& visit) {
  if (chosen.has_whole(volume.id)) {
    visit({volume.id}, volume.center);
    return;
  }
  if (!chosen.has_any_of(volume.id)) return;
  std::vector<Vec3> handles = handles_of(volume);
  for (size_t handle = 0; handle < handles.size(); ++handle) {
    if (!chosen.has({volume.id, handle})) continue;
    visit({volume.id, handle}, handles[handle]);
    if constexpr (!std::is_const_v<AnyVolume>) move_handle(volume, handle, handles[handle]);
  }
}

template <typename Placed, typename Visit>
void for_each_selected_waypoint_of(Placed& object, const SelectionIndex& chosen, const Visit& visit) {
  const bool is_whole = chosen.has_whole(object.id);
  if (!object.path) {
    if (is_whole) visit({object.id}, object.position);
    return;
  }
  for (size_t point = 0; point < object.path->points.size(); ++point) {
    const Selected owner{object.id, is_whole ? std::nullopt : std::optional(point)};
    if (chosen.has(owner)) visit(owner, object.path->points[point]);
  }
}

/// Calls `visit(owner, point)`, where `owner` is the member of the selection that the point belongs to.
template <typename AnyProject, typename Visit>
void for_each_selected_point(AnyProject& project, const SelectionIndex& chosen, const Visit& visit) {
  const auto visit_whole = [&](const auto& object, auto& point) {
    if (chosen.has_whole(object.id)) visit({object.id}, point);
  };
  for (auto& mesh : project.meshes) visit_whole(mesh, mesh.position);
  for (auto& volume : project.bake.volumes) visit_whole(volume, volume.box.center);
  for (auto& volume : project.volumes) for_each_selected_point_of(volume, chosen, visit);
  for (auto& door : project.doors) visit_whole(door, door.doorway.center);
  for_each_soundscape_place(project.soundscape, visit_whole);
  for (size_t probe = 0; probe < project.bake.pinned_probes.size(); ++probe) {
    if (chosen.has(pinned_probe(probe))) visit(pinned_probe(probe), project.bake.pinned_probes[probe]);
  }
  for_each_placed(project, [&](auto& object) {
    if (!follows_listener(object)) for_each_selected_waypoint_of(object, chosen, visit);
  });
}

/// Sets the position of each selected object that has a path to the path's first point, so that the object stays at
/// that point if the path is removed.
void keep_positions_on_paths(Project& project, const SelectionIndex& chosen) {
  for_each_placed(project, [&](auto& object) {
    if (object.path && chosen.has_any_of(object.id)) object.position = object.path->points.front();
  });
}

}  // namespace

std::vector<Vec3> selected_points(const Project& project, const Selection& selection) {
  std::vector<Vec3> points;
  for_each_selected_point(project, SelectionIndex(selection),
                          [&](const Selected& /*owner*/, Vec3 point) { points.push_back(point); });
  return points;
}

std::map<Selected, Vec3> first_selected_points(const Project& project, const Selection& selection) {
  std::map<Selected, Vec3> firsts;
  for_each_selected_point(project, SelectionIndex(selection),
                          [&](const Selected& owner, Vec3 point) { firsts.try_emplace(owner, point); });
  return firsts;
}

void move_selected_points(Project& project, const Selection& selection, const MovePoint& move) {
  const SelectionIndex chosen(selection);
  for_each_selected_point(project, chosen, [&](const Selected& owner, Vec3& point) {
    point = round_to(glm::clamp(move(owner, point), -max_coordinate_m, max_coordinate_m), 1000);
  });
  keep_positions_on_paths(project, chosen);
}

void transform_selection(Project& project, const Selection& selection, const Transform& transform) {
  move_selected_points(project, selection,
                       [&](const Selected& /*owner*/, Vec3 point) { return transform.apply(point); });
  const SelectionIndex chosen(selection);
  const auto turn = [&](const ObjectId& id, float& yaw_deg) {
    if (transform.yaw_deg == 0 || !chosen.has_whole(id)) return;
    yaw_deg = std::round(std::remainder(yaw_deg + transform.yaw_deg, 360.0F) * 10) / 10;
  };
  for (Listener& listener : project.listeners) turn(listener.id, listener.yaw_deg);
  for (Prop& prop : project.soundscape.props) turn(prop.id, prop.yaw_deg);
  for (MeshReference& mesh : project.meshes) turn(mesh.id, mesh.rotation_deg.y);
  for (Volume& volume : project.volumes) {
    if (volume.shape != VolumeShape::room) turn(volume.id, volume.rotation_deg.y);
    if (transform.scale != Vec3(1) && chosen.has_whole(volume.id)) stretch(volume, transform.scale);
  }
  for (Door& door : project.doors) {
    Doorway& doorway = door.doorway;
    turn(door.id, doorway.yaw_deg);
    if (transform.scale == Vec3(1) || !chosen.has_whole(door.id)) continue;
    const Vec2 stretch(glm::length(transform.scale * yaw_rotation(doorway.yaw_deg)[0]), transform.scale.y);
    doorway.size = Vec2(round_to({glm::clamp(doorway.size * stretch, min_door_size_m, max_door_size_m), 0}, 1000));
  }
  for (BakeVolume& volume : project.bake.volumes) {
    turn(volume.id, volume.box.yaw_deg);
    if (transform.scale == Vec3(1) || !chosen.has_whole(volume.id)) continue;
    // Each local axis of the box is scaled by the world-space scale along that axis.
    const glm::mat3 edges = yaw_rotation(volume.box.yaw_deg);
    for (int axis = 0; axis < 3; ++axis) volume.box.size[axis] *= glm::length(transform.scale * edges[axis]);
    volume.box.size = round_to(glm::clamp(volume.box.size, 0.01F, max_coordinate_m), 1000);
  }
}

void delete_selection(Project& project, const Selection& selection) {
  const SelectionIndex chosen(selection);
  for_each_placed(project, [&](auto& object) {
    if (!object.path) return;
    std::vector<Vec3>& points = object.path->points;
    for (size_t point = points.size(); point-- > 0;) {
      if (chosen.has({object.id, point})) points.erase(points.begin() + point);
    }
    if (points.empty()) object.path.reset();
  });
  keep_positions_on_paths(project, chosen);
  const auto is_deleted = [&](const auto& object) { return chosen.has_whole(object.id); };
  std::erase_if(project.sources, is_deleted);
  std::erase_if(project.part_rules, is_deleted);
  std::erase_if(project.bake.volumes, is_deleted);
  std::erase_if(project.volumes, is_deleted);
  std::erase_if(project.doors, is_deleted);
  for_each_soundscape_list(project.soundscape, [&](auto& objects) { std::erase_if(objects, is_deleted); });
  for (Volume& volume : project.volumes) {
    for (size_t handle = first_side_handle + volume.outline.size(); handle-- > first_side_handle;) {
      if (chosen.has({volume.id, handle})) remove_corner(volume, handle);
    }
  }
  const auto erase_all_but_one = [&](auto& objects) {
    if (!std::ranges::all_of(objects, is_deleted)) {
      std::erase_if(objects, is_deleted);
    } else if (!objects.empty()) {
      objects.resize(1);
    }
  };
  erase_all_but_one(project.listeners);
  erase_all_but_one(project.meshes);
  std::vector<Vec3>& pinned = project.bake.pinned_probes;
  for (size_t probe = pinned.size(); probe-- > 0;) {
    if (chosen.has(pinned_probe(probe))) pinned.erase(pinned.begin() + probe);
  }
  std::map<ObjectId, std::string> folders;
  for_each_object(project, [&](const auto& object) { folders.insert(project.folders.extract(object.id)); });
  if (!pinned.empty()) folders.insert(project.folders.extract(pinned_probe(0).id));
  project.folders = std::move(folders);
}

std::string copy_objects(const Project& project, const Selection& selection) {
  Project copy{.meshes = {{"none"}}};
  const SelectionIndex chosen(selection);
  const auto is_chosen = [&](const auto& object) { return chosen.has_whole(object.id); };
  std::ranges::copy_if(project.listeners, std::back_inserter(copy.listeners), is_chosen);
  std::ranges::copy_if(project.sources, std::back_inserter(copy.sources), is_chosen);
  std::ranges::copy_if(project.bake.volumes, std::back_inserter(copy.bake.volumes), is_chosen);
  std::ranges::copy_if(project.volumes, std::back_inserter(copy.volumes), is_chosen);
  std::ranges::copy_if(project.doors, std::back_inserter(copy.doors), is_chosen);
  copy.soundscape.props = project.soundscape.props;
  copy.soundscape.crowds = project.soundscape.crowds;
  copy.soundscape.scatters = project.soundscape.scatters;
  copy.soundscape.beds = project.soundscape.beds;
  for_each_soundscape_list(copy.soundscape, [&](auto& objects) { std::erase_if(objects, std::not_fn(is_chosen)); });
  // A door's leaf is tied to the level geometry at the original position, so a copy has no leaf.
  for (Door& door : copy.doors) door.leaf.reset();
  return format_loose_project(copy);
}

Selection paste_objects(Project& project, std::string_view text, Vec3 offset) {
  const Project copy = parse_loose_project(text, "the clipboard");
  Selection pasted;
  const auto paste = [&](auto& objects, const auto& copies) {
    Adder adder(objects);
    for (const auto& object : copies) pasted.push_back({adder.add(object)});
  };
  require_room(project.volumes.size() + copy.volumes.size(), max_volumes, "volumes");
  require_room(project.doors.size() + copy.doors.size(), max_doors, "doors");
  paste(project.listeners, copy.listeners);
  paste(project.sources, copy.sources);
  paste(project.bake.volumes, copy.bake.volumes);
  paste(project.volumes, copy.volumes);
  paste(project.doors, copy.doors);
  paste(project.soundscape.props, copy.soundscape.props);
  paste(project.soundscape.crowds, copy.soundscape.crowds);
  paste(project.soundscape.scatters, copy.soundscape.scatters);
  paste(project.soundscape.beds, copy.soundscape.beds);
  transform_selection(project, pasted, {offset});
  return pasted;
}

ObjectId add_listener(Project& project, Listener listener) {
  return add_object(project.listeners, std::move(listener));
}

ObjectId add_source(Project& project, Source source) {
  return add_object(project.sources, std::move(source));
}

ObjectId add_bookmark(Project& project, Bookmark bookmark) {
  return add_object(project.bookmarks, std::move(bookmark));
}

ObjectId add_bake_volume(Project& project, BakeVolume volume) {
  return add_object(project.bake.volumes, std::move(volume));
}

ObjectId add_volume(Project& project, Volume volume) {
  require_room(project.volumes.size() + 1, max_volumes, "volumes");
  return add_object(project.volumes, std::move(volume));
}

ObjectId add_door(Project& project, Door door) {
  require_room(project.doors.size() + 1, max_doors, "doors");
  return add_object(project.doors, std::move(door));
}

ObjectId add_to_soundscape(Project& project, Prop prop) {
  return add_object(project.soundscape.props, std::move(prop));
}

ObjectId add_to_soundscape(Project& project, Crowd crowd) {
  return add_object(project.soundscape.crowds, std::move(crowd));
}

ObjectId add_to_soundscape(Project& project, Scatter scatter) {
  return add_object(project.soundscape.scatters, std::move(scatter));
}

ObjectId add_to_soundscape(Project& project, Bed bed) {
  return add_object(project.soundscape.beds, std::move(bed));
}

ObjectId add_expectation(Project& project, Expectation expectation) {
  return add_object(project.expectations, std::move(expectation));
}

Selection existing_part(const Project& project, Selection selection) {
  std::map<ObjectId, size_t> point_counts{{pinned_probe(0).id, project.bake.pinned_probes.size()}};
  for_each_object(project, [&](const auto& object) { point_counts[object.id] = 0; });
  for_each_placed(project,
                  [&](const auto& object) { point_counts[object.id] = object.path ? object.path->points.size() : 0; });
  for (const Selected& selected : selection) {
    const Volume* volume = selected.point ? find_object(project.volumes, selected.id) : nullptr;
    if (volume != nullptr) point_counts[volume->id] = handles_of(*volume).size();
  }
  std::erase_if(selection, [&](const Selected& selected) {
    const auto found = point_counts.find(selected.id);
    return found == point_counts.end() || (selected.point && *selected.point >= found->second);
  });
  return selection;
}

}  // namespace earshot
