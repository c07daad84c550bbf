#include "widgets/window/view_actions.h"

#include "widgets/commands/object_commands.h"

namespace earshot {

ActionSpec tool_action(Session& session, Tool tool, ActionSpec spec) {
  spec.is_checked = [&session, tool] { return session.view.options().tool == tool; };
  spec.run = [&session, tool] { session.view.set_tool(session.view.options().tool == tool ? Tool::select : tool); };
  return spec;
}

std::vector<ActionSpec> view_actions(Session& session) {
  const auto has_place = [&] { return session.view.place() != nullptr; };
  const auto is_free = [&] { return session.view.place() != nullptr && session.view.options().tool != Tool::walk; };
  const auto option = [&](bool ViewOptions::*flag, ActionSpec spec) {
    spec.run = [&session, flag] {
      session.view.change_options([&](ViewOptions& view) { view.*flag = !(view.*flag); });
    };
    spec.is_checked = [&session, flag] { return session.view.options().*flag; };
    if (!spec.is_enabled) spec.is_enabled = has_place;
    return spec;
  };
  const auto has_materials = [&] { return session.level.loaded() && !session.baker.other(); };
  const auto switch_top_view = [&] {
    Camera camera = session.view.camera();
    if (std::exchange(camera.side_view, false)) camera.orbit({0, 160});
    camera.top_view = !session.view.camera().top_view;
    session.view.set_camera(camera);
  };
  const auto side_view = [&](const char* name, const QString& text, const QString& key, const QString& tip, int axis) {
    const auto switch_view = [&session, axis] {
      Camera camera = session.view.camera();
      if (camera.side_axis() == axis) {
        camera.orbit({0, 160});
      } else {
        camera.look_from(glm::mat3(1)[axis]);
      }
      session.view.set_camera(camera);
    };
    return ActionSpec{
        name, text,        key,     name,
        tip,  switch_view, is_free, [&session, axis] { return session.view.camera().side_axis() == axis; }};
  };
  const auto has_storeys = [&session, is_free] { return is_free() && session.view.storey(); };
  const auto step_field = [&](size_t steps) {
    session.heatmap.change([&](HeatmapSettings& settings) {
      settings.field = static_cast<Field>((static_cast<size_t>(settings.field) + steps) % field_names.names.size());
      settings.shown = true;
    });
  };
  return {
      {"frame", "&Frame Selection", "F", nullptr, "Move the camera to show the selection",
       [&] { frame_selection(session); }, is_free},
      {"frame_level", "Frame &Level", "Home", nullptr, "Move the camera to show the whole level",
       [&] { frame_level(session); }, is_free},
      {"top", "&Top View", "T", "top", "Look straight down", switch_top_view, is_free,
       [&] { return session.view.camera().top_view; }},
      side_view("front", "Fr&ont View", "Shift+F", "Look along -Z at a section through the listener", 2),
      side_view("side", "S&ide View", "Shift+T", "Look along -X at a section through the listener", 0),
      {"storey_up", "Storey &Up", "PgUp", nullptr, "Show the next storey up", [&] { session.view.step_storey(1); },
       has_storeys},
      {"storey_down", "Storey Down", "PgDown", nullptr, "Show the next storey down",
       [&] { session.view.step_storey(-1); }, has_storeys},
      tool_action(session, Tool::walk,
                  {"walk", "&Walk", "G", "walk", "Walk through the level as the listener", {}, has_place}),
      {},
      {"heatmap", "&Heatmap", "H", "heatmap", "Show the heatmap",
       [&] { session.heatmap.change([](HeatmapSettings& settings) { settings.shown = !settings.shown; }); }, has_place,
       [&] { return session.heatmap.settings().shown; }},
      {"watch_wave", "Watch the Wave", "Shift+W", nullptr,
       "Simulate a pulse from the listener, and watch it spread across the slice",
       [&] {
         session.view.show_panel(PanelId::wave);
         session.wave.set_playing(true);
       },
       has_materials},
      {"next_field", "&Next Field", "]", nullptr, "Show the heatmap's next field", [step_field] { step_field(1); },
       has_place},
      {"previous_field", "Pre&vious Field", "[", nullptr, "Show the heatmap's previous field",
       [step_field] { step_field(field_names.names.size() - 1); }, has_place},
      {},
      option(&ViewOptions::cutaway, {"cutaway",
                                     "&Cutaway",
                                     "1",
                                     "cutaway",
                                     "Cut the level open above the floor, or at a vertical slice",
                                     {},
                                     is_free}),
      option(&ViewOptions::outlines,
             {"outlines", "Outlines and Shading", "", nullptr,
              "Outline the edges, shade the corners and draw the cut walls. Drawing is faster without them"}),
      option(&ViewOptions::probes, {"probes", "&Probes", "2", "probes", "Show the probes, coloured by state"}),
      option(&ViewOptions::materials, {"materials",
                                       "&Materials by Absorption",
                                       "3",
                                       nullptr,
                                       "Colour surfaces by their absorption",
                                       {},
                                       has_materials}),
      option(&ViewOptions::grid, {"grid",
                                  "Solver's &Grid",
                                  "4",
                                  nullptr,
                                  "Show the walls near the listener as the solver sees them",
                                  {},
                                  has_materials}),
      option(&ViewOptions::walkable, {"walkable", "Walkable &Surface", "5", nullptr, "Show where a player can stand"}),
      option(&ViewOptions::weights, {"weights", "Probe W&eights", "6", nullptr,
                                     "Show the probes that are blended for the listener, and their weights"}),
      option(&ViewOptions::directions,
             {"directions", "Arrival &Directions", "7", nullptr, "Show the direction from which each source is heard"}),
      option(&ViewOptions::air_path,
             {"air_path", "Path through the A&ir", "0", nullptr, "Show the selected source's shortest path"}),
      option(&ViewOptions::echo_rays,
             {"echo_rays", "Echo &Rays", "Shift+E", nullptr, "Show the walls that the echoes come from"}),
      option(&ViewOptions::soundscape,
             {"soundscape", "Props and Crowds", "", nullptr, "Show props, zones, the crowd and its emitters"}),
      option(&ViewOptions::rooms, {"rooms", "Rooms and Openings", "", nullptr,
                                   "Show the names of the rooms, and the openings between them"}),
      option(&ViewOptions::volumes,
             {"volumes", "&Override Volumes", "8", nullptr, "Show the override volumes and their fades"}),
      option(&ViewOptions::coverage, {"coverage",
                                      "Probe Cover&age",
                                      "9",
                                      nullptr,
                                      "Colour the floors by probe coverage: covered, thin or uncovered",
                                      {},
                                      has_materials})};
}

}  // namespace earshot
