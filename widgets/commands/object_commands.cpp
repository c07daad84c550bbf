#include "widgets/commands/object_commands.h"

#include <QClipboard>
#include <QGuiApplication>

#include <QInputDialog>
#include "core/base/text_encoding.h"
#include "core/project/file/project_file.h"
#include "widgets/qt_text.h"
#include "widgets/scene/picking.h"

namespace earshot {
namespace {

constexpr float dropped_sound_height_m = 1.2F;
constexpr float resting_height_m = 0.05F;
/// A copy is offset by this much, so that its original does not hide it.
constexpr Vec3 copy_offset{1, 0, 0};

/// Returns the height above the floor at which Drop onto Surface puts the selected item. Returns nothing for meshes and
/// for an override volume's handles, which are not dropped.
std::optional<float> height_above_floor_m(const Project& project, const Selected& selected) {
  if (find_object(project.meshes, selected.id) != nullptr) return std::nullopt;
  if (find_object(project.sources, selected.id) != nullptr) return resting_height_m;
  if (const BakeVolume* volume = find_object(project.bake.volumes, selected.id)) return volume->box.size.y / 2;
  if (const Door* door = find_object(project.doors, selected.id)) return door->doorway.size.y / 2;
  if (const Volume* volume = find_object(project.volumes, selected.id)) {
    return selected.point ? std::nullopt : std::optional(volume->own_bounds().max.y);
  }
  bool lies_on_floor = false;
  for_each_soundscape_place(project.soundscape,
                            [&](const auto& object, Vec3 /*point*/) { lies_on_floor |= object.id == selected.id; });
  return lies_on_floor ? 0 : head_height_m;
}

}  // namespace

void add_sources_at(Session& session, const std::vector<std::filesystem::path>& sounds, Vec2 pixel) {
  if (sounds.empty()) return;
  session.document.add("Add source", [&](Project& project) {
    Selection added;
    Vec3 position = place_at(session, pixel, dropped_sound_height_m);
    for (const std::filesystem::path& sound : sounds) {
      added.push_back({add_source(project, {valid_utf8(path_to_utf8(sound.stem())), position, absolute_file(sound)})});
      position += copy_offset / 2.0F;
    }
    return added;
  });
}

void add_listener_at(Session& session, Vec2 pixel) {
  session.document.add("Add listener", [&](Project& project) {
    return Selection{{add_listener(project, {"listener", place_at(session, pixel, head_height_m)})}};
  });
}

void add_pinned_probe_at(Session& session, Vec2 pixel) {
  session.document.add("Pin probe", [&](Project& project) {
    project.bake.pinned_probes.push_back(place_at(session, pixel, head_height_m));
    return Selection{pinned_probe(project.bake.pinned_probes.size() - 1)};
  });
}

void add_bake_volume_at(Session& session, Vec2 pixel) {
  session.document.add("Add bake volume", [&](Project& project) {
    // The volume starts as a spacing volume with the project's spacing, so that no probes are discarded before the user
    // has chosen its effect.
    const BakeVolume volume{"bake volume",
                            BakeVolumeKind::spacing,
                            {place_at(session, pixel, 1.75F), {6, 4, 6}},
                            project.bake.probe_spacing_m};
    return Selection{{add_bake_volume(project, volume)}};
  });
}

void add_override_volume(Session& session, Volume volume) {
  volume.decay_scale = 1;
  volume.wet_db = 0;
  session.document.add("Add volume", [&](Project& project) { return Selection{{add_volume(project, volume)}}; });
  session.view.show_panel(PanelId::inspector);
}

void add_meshes(Session& session, const std::vector<std::filesystem::path>& files) {
  if (files.empty()) return;
  session.document.add("Add mesh", [&](Project& project) {
    Selection added;
    for (const std::filesystem::path& file : files) {
      added.push_back(
          {project.meshes.emplace_back(MeshReference{.file = absolute_file(file), .id = new_object_id()}).id});
    }
    return added;
  });
}

bool has_selected_objects(const Session& session) {
  const Project& project = session.document.shown();
  const auto is_chosen = [&](const auto& object) { return session.document.chosen().has_whole(object.id); };
  bool is_in_soundscape = false;
  for_each_soundscape_list(project.soundscape,
                           [&](const auto& objects) { is_in_soundscape |= std::ranges::any_of(objects, is_chosen); });
  return is_in_soundscape || std::ranges::any_of(project.listeners, is_chosen) ||
         std::ranges::any_of(project.sources, is_chosen) || std::ranges::any_of(project.bake.volumes, is_chosen) ||
         std::ranges::any_of(project.volumes, is_chosen) || std::ranges::any_of(project.doors, is_chosen);
}

void select_all(Session& session) {
  Selection all;
  for_each_placed(session.document.shown(), [&](const auto& object) { all.push_back({object.id}); });
  session.document.select(all);
}

void copy_selection(const Session& session) {
  QGuiApplication::clipboard()->setText(to_qt(copy_objects(session.document.shown(), session.document.selection())));
}

void paste(Session& session) {
  const std::string text = QGuiApplication::clipboard()->text().toStdString();
  try {
    session.document.add("Paste", [&](Project& project) { return paste_objects(project, text, Vec3(0)); });
  } catch (const Error&) {
    if (text.find("\"meshes\"") != std::string::npos) throw;
    Q_EMIT session.messages.said("The clipboard contains no Earshot objects");
  }
}

void duplicate_selection(Session& session) {
  session.document.add("Duplicate", [&](Project& project) {
    return paste_objects(project, copy_objects(project, session.document.selection()), copy_offset);
  });
}

void drop_selection(Session& session) {
  const auto place = session.view.place();
  if (!place) return;
  const Geometry& geometry = *place->level->geometry;
  session.document.edit("Drop onto surface", [&](Project& project) {
    move_selected_points(project, session.document.selection(), [&](const Selected& owner, Vec3 point) {
      const std::optional<float> height_m = height_above_floor_m(project, owner);
      if (!height_m) return point;
      const auto floor =
          geometry.first_hit(ray_origin(point), {point.x, std::min(geometry.bounds().min.y, point.y) - 1, point.z});
      return floor ? Vec3(point.x, floor->position.y + *height_m, point.z) : point;
    });
  });
}

void select_surface_at(Session& session, Vec2 pixel, SurfacePick pick) {
  const std::optional<SurfaceNames> names =
      pick != SurfacePick::nothing ? surface_names_at(session, pixel) : std::nullopt;
  if (!names) return;
  const bool is_part = pick == SurfacePick::part;
  if (is_part && names->part.empty()) {
    Q_EMIT session.messages.said("That surface is in no named part");
    return;
  }
  const std::string& name = is_part ? names->part : names->material;
  session.view.change_options([&](ViewOptions& view) {
    std::set<std::string>& chosen = is_part ? view.highlighted_parts : view.highlighted_materials;
    if (chosen.erase(name) == 0) chosen.insert(name);
  });
}

void toggle_selection_in(Session& session, std::set<ObjectId> ViewOptions::*set) {
  const Project& project = session.document.shown();
  std::set<ObjectId> ids;
  for (const Selected& what : session.document.selection()) {
    if (has_marker(project, what.id)) ids.insert(what.id);
  }
  session.view.toggle_in(set, ids);
}

void move_selection_to_folder(Session& session, QWidget& parent) {
  QStringList folders{""};
  for (const auto& [id, folder] : session.document.project().folders) folders.append(to_qt(folder));
  folders.removeDuplicates();
  folders.sort();
  bool is_accepted = false;
  const std::string name = QInputDialog::getItem(&parent, "Move to folder",
                                                 "Choose a folder or type a new name. An empty name means no folder.",
                                                 folders, 0, true, &is_accepted)
                               .trimmed()
                               .toStdString();
  if (!is_accepted) return;
  session.document.edit("Move to folder", [&](Project& project) {
    for (const Selected& what : session.document.selection()) {
      project.folders.erase(what.id);
      if (!name.empty()) project.folders[what.id] = name;
    }
  });
}

void frame_selection(Session& session) {
  const Selection& selection = session.document.selection();
  Box box;
  for (const Vec3 point : selected_points(session.document.shown(), selection)) box.include(Box::around(point, 3));
  const std::vector<Source>& sources = session.document.shown().sources;
  for (size_t index = 0; index < sources.size(); ++index) {
    if (session.document.chosen().has_whole(sources[index].id)) {
      box.include(Box::around(session.hearing.hearings().at(index).position, 3));
    }
  }
  for (const BakeVolume& volume : session.document.shown().bake.volumes) {
    if (session.document.chosen().has_whole(volume.id)) box.include(volume.box.bounds());
  }
  for (const Volume& volume : session.design.current().volumes()) {
    if (session.document.chosen().has_whole(volume.id) && (!volume.room_map || volume.room != open_air))
      box.include(volume.reach());
  }
  if (box.empty() || (!selection.empty() && find_object(session.document.shown().meshes, selection[0].id) != nullptr)) {
    frame_level(session);
  } else {
    session.view.frame(box);
  }
}

void frame_level(Session& session) {
  const auto place = session.view.place();
  if (!place) return;
  // The framed box leaves out whatever the cutaway hides. In a very large level, it covers only the listener's
  // surroundings.
  const Vec3 listener = session.poses.listener_pose().position;
  const Box level = place->level->bounds();
  Box box = level.clipped_to(Box::around(glm::clamp(listener, level.min, level.max), 100));
  const Cutaway cutaway = session.view.cutaway();
  for (const CutPlane& plane : cutaway.planes) {
    if (plane.normal == world_up) box.max.y = std::clamp(plane.distance_m, box.min.y, box.max.y);
  }
  if (const std::optional<TurnedBox>& section = session.view.options().section) box = section->bounds();
  session.view.frame(box);
}

}  // namespace earshot
