#include "widgets/panels/inspector/door_rows.h"

#include <fmt/format.h>

#include "core/level/fitting/door_fit.h"
#include "core/project/library.h"
#include "core/project/material_library.h"

namespace earshot {
namespace {

const Door* sole_door(const PropertyForm& form) {
  return sole_selected(form.document, form.document.shown().doors);
}

void snap_door(const InspectorModels& models, const Door& door) {
  const auto place = models.view.place();
  const auto doorway = place ? doorway_near(*place->level->geometry, door.doorway.center) : std::nullopt;
  if (!doorway) {
    Q_EMIT models.messages.said("There is no opening within a metre of the door");
    return;
  }
  models.document.edit("Snap door", [&](Project& project) { find_object(project.doors, door.id)->doorway = *doorway; });
}

void exclude_door_mesh(const InspectorModels& models, const Door& door) {
  const auto place = models.view.place();
  const auto leaf = place ? leaf_in(*place->level->geometry, door.doorway) : std::nullopt;
  if (!leaf) {
    Q_EMIT models.messages.said("No mesh blocks this door's opening, so there is nothing to exclude");
    return;
  }
  models.document.edit("Exclude door mesh from bake",
                       [&](Project& project) { find_object(project.doors, door.id)->leaf = leaf; });
}

/// Returns the project's own materials, and then the built-in materials that sound can pass.
std::vector<std::string> door_materials(const Project& project) {
  std::vector<std::string> names = names_in(all_entries(project, &Tuning::custom_materials));
  for (const LibraryMaterial& material : material_library()) {
    if (material.loss_db && std::ranges::count(names, material.name) == 0) names.push_back(material.name);
  }
  return names;
}

void add_loss_rows(PropertyForm& form, const InspectorModels& models) {
  form.add_name_choice(
      "Door material", "None",
      "The closed door has this material's transmission loss in each band. With no material, you set its attenuation "
      "and low-pass",
      [&form] { return door_materials(form.document.shown()); }, [](Door& door) { return &door.material; });
  QLabel* loss = make_label("", "hint");
  form.add_row("", loss, [&form, &models, loss] {
    const Door* door =
        sole_door(form) != nullptr ? find_object(models.design.current().doors(), sole_door(form)->id) : nullptr;
    if (door == nullptr || !door->loss_bands_db) return false;
    const auto [low, mid, high] = door->loss_bands_db->values;
    loss->setText(to_qt(fmt::format("Loss: low {:.0f} dB, mid {:.0f} dB, high {:.0f} dB", low, mid, high)));
    return true;
  });
  const auto has_no_bands = [](const Door& door) { return door.material.empty() && !door.loss_bands_db; };
  form.add_number("Closed attenuation", {"dB", silence_db, 0, 1, 0.1, Door().closed_db},
                  "The gain through the closed door, before a category's maximum occlusion compresses the loss",
                  [=](Door& door) { return has_no_bands(door) ? &door.closed_db : nullptr; });
  form.add_number("Closed low-pass", {"Hz", open_highpass_hz, open_lowpass_hz, 0, 20, Door().closed_lowpass_hz},
                  "The low-pass cutoff for sound that passes through the closed door",
                  [=](Door& door) { return has_no_bands(door) ? &door.closed_lowpass_hz : nullptr; });
}

void add_fit_rows(PropertyForm& form, const InspectorModels& models) {
  form.add_two_numbers(
      "Size", {"m", min_door_size_m, max_door_size_m, 2, 0.02, {}}, {"The door's width", "The door's height"},
      [](Door& door) { return &door.doorway.size.x; }, [](Door& door) { return &door.doorway.size.y; });
  form.add_number("Yaw", {"°", -180, 180, 1, 0.5, 0},
                  "The door's rotation about the vertical axis. At 0°, the door faces along the Z axis",
                  [](Door& door) { return &door.doorway.yaw_deg; });
  QPushButton* snap = make_button("Snap to Opening", "Move and resize the door to fit the nearest opening",
                                  [&] { snap_door(models, Door(*sole_door(form))); });
  snap->setObjectName("snap door");
  form.add_row("", snap, [&form] { return sole_door(form) != nullptr; });
  QPushButton* leaf = make_button(
      "",
      "Choose whether the mesh that fills the opening is cut out of the level. No other door setting needs a rebake",
      [&] {
        if (!sole_door(form)->leaf) {
          exclude_door_mesh(models, Door(*sole_door(form)));
        } else {
          form.set(
              "Include door mesh in bake", [](Door& door) { return &door.leaf; }, std::optional<TurnedBox>());
        }
      });
  leaf->setObjectName("door leaf");
  form.add_row("", leaf, [&form, leaf] {
    if (sole_door(form) == nullptr) return false;
    leaf->setText(sole_door(form)->leaf ? "Include Door Mesh in Bake" : "Exclude Door Mesh from Bake");
    return true;
  });
}

}  // namespace

void add_door_rows(PropertyForm& form, const InspectorModels& models) {
  const NumberRange share{"", 0, 1, 2, 0.005, 1};
  QLabel* now = make_label("", "hint");
  form.add_number("Openness", share, "How far the door is open, from 0 (closed) to 1 (fully open)",
                  [](Door& door) { return &door.open; });
  form.add_row("", now, [&form, &models, now] {
    const Listening listening = models.hearing.listening();
    const std::vector<Door>& doors = listening.design->doors();
    const Door* door = sole_door(form) != nullptr ? find_object(doors, sole_door(form)->id) : nullptr;
    if (door == nullptr) return false;
    const float openness = listening.heard_openness(door - doors.data());
    now->setText(QString("The door is currently heard as %1% open.").arg(std::lround(100 * openness)));
    return true;
  });
  add_loss_rows(form, models);
  form.add_name_choice(
          "Game state", "None", "The door moves as this game state fades in. Create game states in the States panel",
          [&models] { return names_in(models.design.current().states()); }, [](Door& door) { return &door.state; })
      ->setObjectName("door state");
  form.add_number("Openness in state", {"", 0, 1, 2, 0.005, 0}, "How far the door is open while its game state is on",
                  [](Door& door) { return door.state.empty() ? nullptr : &door.open_in_state; });
  form.add_number("Cycle period", {"s", 0, 3600, 1, 0.05, 0},
                  "During playback, the door closes and reopens with this period. At 0, the door does not cycle",
                  [](Door& door) { return &door.cycle_s; });
  add_fit_rows(form, models);
}

}  // namespace earshot
