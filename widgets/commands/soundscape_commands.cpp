#include "widgets/commands/soundscape_commands.h"

#include "core/project/library.h"
#include "widgets/scene/picking.h"

namespace earshot {

void add_prop_at(Session& session, Vec2 pixel) {
  const SoundMaterials materials = all_entries(session.document.shown(), &Tuning::sound_materials);
  const Prop prop{.name = "prop",
                  .position = place_at(session, pixel, 2),
                  .material = materials.empty() ? "" : materials.begin()->first,
                  .start_s = 0.5F};
  session.document.add("Add prop", [&](Project& project) { return Selection{{add_to_soundscape(project, prop)}}; });
  session.view.show_panel(PanelId::inspector);
}

void add_bed(Session& session) {
  session.document.add("Add bed", [](Project& project) { return Selection{{add_to_soundscape(project, Bed{"bed"})}}; });
  session.view.show_panel(PanelId::inspector);
}

}  // namespace earshot
