// The commands of the Edit, Add and View menus that create objects or act on the selection.
#pragma once

#include "widgets/model/session.h"

namespace earshot {

/// These functions add objects at the point of the level that is under `pixel` in the viewport.
void add_sources_at(Session& session, const std::vector<std::filesystem::path>& sounds, Vec2 pixel);
void add_listener_at(Session& session, Vec2 pixel);
void add_pinned_probe_at(Session& session, Vec2 pixel);
void add_bake_volume_at(Session& session, Vec2 pixel);
/// Adds `volume` with neutral overrides of the decay scale and the wet level.
void add_override_volume(Session& session, Volume volume);

void add_meshes(Session& session, const std::vector<std::filesystem::path>& files);

/// Returns whether anything that can be copied is selected.
bool has_selected_objects(const Session& session);

void select_all(Session& session);
void copy_selection(const Session& session);
void paste(Session& session);
void duplicate_selection(Session& session);

/// Moves the selected objects down onto the surface below them. Listeners end at head height above that surface.
void drop_selection(Session& session);

/// Adds the material or the part under the pixel to the selected surfaces, or removes it if it is selected already.
void select_surface_at(Session& session, Vec2 pixel, SurfacePick pick);

/// Adds the selected objects to a set such as the hidden ones, or removes them if all are in it already.
void toggle_selection_in(Session& session, std::set<ObjectId> ViewOptions::*set);

/// Asks for a folder's name, and moves the selected objects into that folder of the Outliner.
void move_selection_to_folder(Session& session, QWidget& parent);

/// Moves the camera to show the selection, or the whole level if nothing is selected.
void frame_selection(Session& session);
void frame_level(Session& session);

}  // namespace earshot
