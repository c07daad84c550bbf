#include "widgets/panels/inspector/level_rows.h"

#include <fmt/format.h>

#include <QApplication>

#include "widgets/controls/material_picker.h"
#include "widgets/controls/prompts.h"

namespace earshot {
namespace {

void add_mesh_file_rows(PropertyForm& form, const InspectorModels& models) {
  const auto mesh = [&form] { return sole_selected(form.document, form.document.shown().meshes); };
  QPushButton* file = make_file_button([&form] {
    for (const auto& chosen : ask_for_files(QApplication::activeWindow(), "Choose the mesh", {FileKind::mesh}, false)) {
      form.set(
          "Set mesh", [](MeshReference& one) { return &one.file; }, chosen);
    }
  });
  form.add_row("File", file, [mesh, file] {
    if (mesh() != nullptr) show_file(file, mesh()->file);
    return mesh() != nullptr;
  });
  QLabel* size = make_label();
  form.add_row("Level size", size, [&models, mesh, size] {
    if (const auto place = models.view.place()) {
      const Vec3 size_m = place->level->bounds().size();
      size->setText(to_qt(fmt::format("{:.1f} × {:.1f} m, {:.1f} m high\n{} triangles", size_m.x, size_m.z, size_m.y,
                                      place->level->mesh.triangles.size())));
    }
    return mesh() != nullptr && models.view.place();
  });
  QCheckBox* own_unit = make_switch(
      "Use the file's own unit", "Use the unit that the mesh file declares. Untick to enter the unit's length yourself",
      [&form](bool on) {
        form.set(
            "Set unit", [](MeshReference& one) { return &one.unit_m; }, on ? std::nullopt : std::optional(1.0F));
      });
  own_unit->setObjectName("own unit");
  form.add_row("", own_unit,
               [mesh, own_unit] { return mesh() != nullptr && show_switch(own_unit, {!mesh()->unit_m}); });
  form.add_number("Unit length", {"m", 0.0001, max_unit_m, 4, 0.001, 1}, "The length of one of the mesh file's units",
                  [](MeshReference& one) { return one.unit_m ? &*one.unit_m : nullptr; })
      ->setObjectName("mesh unit");
  form.add_choice<std::optional<UpAxis>>("Up axis", {"From the file", "Y", "Z"}, {std::nullopt, UpAxis::y, UpAxis::z},
                                         "Which of the file's axes points up",
                                         [](MeshReference& one) { return &one.up; });
}

void add_mesh_scale_rows(PropertyForm& form) {
  form.add_numbers("Rotation", {"°", -360, 360, 1, 0.5, 0}, "the mesh is rotated about Z, then X, then Y",
                   [](MeshReference& mesh) { return &mesh.rotation_deg; });
  form.add_numbers("Scale", {"", -max_mesh_scale, max_mesh_scale, 3, 0.005, 1}, "a negative factor mirrors the mesh",
                   [](MeshReference& mesh) { return &mesh.scale; });
}

void add_treatment_rows(PropertyForm& form) {
  form.add_text("Name pattern", "Set pattern", [](PartRule& rule) { return &rule.match; })
      ->setToolTip(
          "The name of a part, or of a group that contains the part. * matches any characters, and ? matches one "
          "character");
  form.add_text("Material pattern", "Set pattern", [](PartRule& rule) { return &rule.match_material; })
      ->setToolTip(
          "If this is not empty, the rule applies only to faces whose material in the mesh file has this name");
  form.add_choice("Only parts", {"Any", "Hidden in the file", "Lower levels of detail"},
                  std::vector<std::optional<PartFlag>>{std::nullopt, PartFlag::hidden, PartFlag::lower_detail},
                  "Limits the rule to the parts that their mesh file marks in this way",
                  [](PartRule& rule) { return &rule.match_flag; });
  const std::vector uses{MeshUse::solid, MeshUse::left_out, MeshUse::walkable, MeshUse::navigation};
  form.add_choice("Use", mesh_use_labels(), uses, mesh_use_tip, [](MeshReference& mesh) { return &mesh.use; })
      ->setObjectName("mesh use");
  std::vector<std::optional<MeshUse>> optional_uses(uses.begin(), uses.end());
  optional_uses.emplace_back();
  form.add_choice("Use", mesh_use_labels() << "Unchanged", optional_uses, mesh_use_tip,
                  [](PartRule& rule) { return &rule.use; });

  // This accessor accepts only meshes and part rules. A prop also has a `material`, but that names a sound material.
  const auto material_in = []<typename Object>(
      Object & object) -> std::optional<MaterialChoice>* requires std::is_same_v<Object, MeshReference> ||
      std::is_same_v<Object, PartRule> {
    return &object.material;
  };
  auto* material =
      new MaterialPicker(form.document, "No override",
                         "The acoustic material that replaces all materials of the mesh or of the matching parts",
                         [&form, material_in](const auto& choice) { form.set("Set material", material_in, choice); });
  material->setObjectName("override");
  form.add_row("Material", material, [&form, material, material_in] {
    const auto choices = form.values<MaterialPicker::Choice>(material_in);
    material->show_choice(shared_value(choices).value_or(0.0F));
    return !choices.empty();
  });
}

void add_bake_volume_rows(PropertyForm& form) {
  form.add_numbers("Size", {"m", 0.01, max_coordinate_m, 2, 0.05, {}}, "the bake volume's size along its local axes",
                   [](BakeVolume& volume) { return &volume.box.size; });
  form.add_number("Yaw", {"°", -180, 180, 1, 0.5, 0}, "The bake volume's rotation about the vertical axis",
                  [](BakeVolume& volume) { return &volume.box.yaw_deg; })
      ->setObjectName("bake volume yaw");
  form.add_choice<BakeVolumeKind>(
          "Effect", {"Probes only here", "No probes here", "Probe spacing", "Clutter", "Higher quality"},
          {BakeVolumeKind::include, BakeVolumeKind::exclude, BakeVolumeKind::spacing, BakeVolumeKind::clutter,
           BakeVolumeKind::quality},
          "How the bake changes inside this volume", [](BakeVolume& volume) { return &volume.kind; })
      ->setObjectName("effect");
  form.add_choice<Quality>(
      "Quality", capitalized(quality_names), {Quality::draft, Quality::standard, Quality::fine},
      "The bake quality of the probes inside this volume. It applies only if it is higher than the project's quality",
      [](BakeVolume& volume) { return volume.kind == BakeVolumeKind::quality ? &volume.quality : nullptr; });
  form.add_number("Spacing", {"m", min_probe_spacing_m, max_probe_spacing_m, 1, 0.02, BakeVolume().spacing_m},
                  "The distance between the probes inside this volume", [](BakeVolume& volume) {
                    return volume.kind == BakeVolumeKind::spacing ? &volume.spacing_m : nullptr;
                  });
  form.add_number(
      "Clutter", {"", 0, max_clutter, 2, 0.002, BakeVolume().clutter},
      "Replaces the level's clutter for the surfaces inside this volume. Make the volume large enough to reach the "
      "walls",
      [](BakeVolume& volume) { return volume.kind == BakeVolumeKind::clutter ? &volume.clutter : nullptr; });
}

}  // namespace

void add_level_rows(PropertyForm& form, const InspectorModels& models) {
  add_mesh_scale_rows(form);
  add_mesh_file_rows(form, models);
  add_treatment_rows(form);
  add_bake_volume_rows(form);
}

QStringList mesh_use_labels() {
  return {"Solid", "Excluded", "Walkable only", "Navigation mesh"};
}

}  // namespace earshot
