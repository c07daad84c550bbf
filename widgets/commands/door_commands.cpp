#include "widgets/commands/door_commands.h"

#include <QApplication>

#include "core/level/fitting/door_fit.h"
#include "widgets/controls/prompts.h"
#include "widgets/scene/picking.h"

namespace earshot {

void add_door_at(Session& session, Vec2 pixel) {
  const auto place = session.view.place();
  const std::optional<Ray> ray = visible_ray(session, pixel);
  if (!place || !ray) return;
  const Geometry& geometry = *place->level->geometry;
  const std::optional<Hit> hit = surface_at(session, pixel);
  constexpr float reach_m = 30;
  const std::optional<Doorway> doorway = doorway_along(geometry, ray->origin, hit ? hit->position : ray->at(reach_m));
  if (!doorway && !hit) return;
  if (session.document.shown().doors.size() >= max_doors) {
    Q_EMIT session.messages.said(QString("A project may have at most %1 doors").arg(max_doors));
    return;
  }
  session.view.set_tool(Tool::select);
  Door door{.name = "door", .material = "wood_door"};
  door.doorway = doorway.value_or(Doorway{place_at(session, pixel, door.doorway.size.y / 2)});
  if (const auto leaf = doorway && session.document.has_level() ? leaf_in(geometry, door.doorway) : std::nullopt) {
    const int answer =
        ask(QApplication::activeWindow(), "A door mesh blocks this opening. Exclude the door mesh from the bake?",
            "A level is baked with its doors open, and closed doors are applied during playback. Excluding the door "
            "mesh does not change the mesh file, but the nearby probes must be baked again.",
            {"Exclude Door Mesh", "Keep Door Mesh", "Cancel"});
    if (answer == 2) return;
    if (answer == 0) door.leaf = leaf;
  }
  session.document.add("Add door", [&](Project& project) { return Selection{{add_door(project, door)}}; });
  if (!doorway) Q_EMIT session.messages.said("No opening was found there, so the door was placed at its default size");
  session.view.show_panel(PanelId::inspector);
}

}  // namespace earshot
