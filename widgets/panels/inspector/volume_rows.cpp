#include "widgets/panels/inspector/volume_rows.h"

#include <fmt/format.h>

#include "core/project/edits/volume_edits.h"
#include "widgets/controls/entry_form.h"

namespace earshot {
namespace {

std::vector<Volume> selected_volumes(const PropertyForm& form) {
  return form.values<Volume>([](Volume& volume) { return &volume; });
}

void edit_volumes(const PropertyForm& form, const QString& step_name, const std::function<void(Volume&)>& change) {
  form.document.edit(step_name, [&](Project& project) {
    for (Volume& volume : project.volumes) {
      if (form.document.chosen().has_any_of(volume.id)) change(volume);
    }
  });
}

void add_shape_rows(PropertyForm& form, const DesignModel& design) {
  QComboBox* shape = make_choice(capitalized(volume_shape_names),
                                 "The volume's shape. Drag the handles in the viewport to resize the volume",
                                 [&form, &design](int index) {
                                   edit_volumes(form, "Set shape", [&](Volume& volume) {
                                     change_shape(volume, static_cast<VolumeShape>(index), design.rooms().get());
                                   });
                                 });
  shape->setObjectName("shape");
  shape->setPlaceholderText("mixed");
  QPushButton* corner =
      make_button("Add Corner",
                  "Add a corner after the selected corner, or on the longest edge if none is selected. Del removes the "
                  "selected corner",
                  [&form] {
                    const Selected selected = form.document.selection().front();
                    form.document.add("Add corner", [&](Project& project) {
                      return Selection{Selected{
                          selected.id, add_corner(*find_object(project.volumes, selected.id), selected.point)}};
                    });
                  });
  form.add_row("Shape", make_row({shape, corner}), [&form, shape, corner] {
    const auto shapes = form.values<VolumeShape>([](Volume& volume) { return &volume.shape; });
    const auto shared = shared_value(shapes);
    shape->setCurrentIndex(shared ? static_cast<int>(*shared) : -1);
    corner->setVisible(shared == VolumeShape::polygon && form.document.selection().size() == 1);
    return !shapes.empty();
  });

  const NumberRange length{"m", 0.01, max_coordinate_m, 2, 0.05, {}};
  form.add_numbers("Box size", length, "the box's size along its local axes",
                   [](Volume& volume) { return volume.shape == VolumeShape::box ? &volume.size : nullptr; });
  form.add_number("Radius", length, "The sphere's radius",
                  [](Volume& volume) { return volume.shape == VolumeShape::sphere ? &volume.radius_m : nullptr; });
  form.add_number("Height", length, "The volume's height, half above its position and half below",
                  [](Volume& volume) { return volume.shape == VolumeShape::polygon ? &volume.size.y : nullptr; });
  form.add_numbers(
      "Orientation", {"°", -360, 360, 1, 0.5, 0}, "the volume is rotated about Z, then X, then Y", [](Volume& volume) {
        return volume.shape == VolumeShape::box || volume.shape == VolumeShape::polygon ? &volume.rotation_deg
                                                                                        : nullptr;
      });
  form.add_number("Fade distance", {"m", 0, max_coordinate_m, 2, 0.02, 1},
                  "The distance outside the volume over which the volume's effect fades out. A room's effect fades "
                  "only through its openings",
                  [](Volume& volume) { return &volume.fade_m; });
}

void add_condition_rows(PropertyForm& form, const DesignModel& design) {
  form.add_number("Priority", {"", -1e6, 1e6, 0, 0.1, 0},
                  "Where overlapping volumes override the same value, the higher priority wins",
                  [](Volume& volume) { return &volume.priority; });
  form.add_choice<AppliesTo>("Triggered by", {"The listener", "The source", "Either", "Both"},
                             {AppliesTo::listener, AppliesTo::source, AppliesTo::either, AppliesTo::both},
                             "Who must be inside the volume for the overrides to apply",
                             [](Volume& volume) { return &volume.applies_to; })
      ->setObjectName("applies to");

  const auto categories_in = [](Volume& volume) { return &volume.categories; };
  const auto shared_categories = [&form, categories_in] {
    return shared_value(form.values<std::vector<std::string>>(categories_in));
  };
  QPushButton* categories = make_menu_button(
      "", "The volume affects these categories, and the categories that inherit from them",
      [&form, &design, categories_in, shared_categories](QMenu& menu) {
        const std::vector<std::string> chosen = shared_categories().value_or(std::vector<std::string>());
        menu.addAction("All Categories", [&form, categories_in] {
          form.set("Set categories", categories_in, std::vector<std::string>());
        });
        for (const std::string& name : category_names_of(design.current())) {
          std::vector<std::string> toggled = chosen;
          const bool is_chosen = std::erase(toggled, name) > 0;
          if (!is_chosen) toggled.push_back(name);
          QAction* action = menu.addAction(as_menu_text(name), [&form, categories_in, toggled] {
            form.set("Set categories", categories_in, toggled);
          });
          action->setCheckable(true);
          action->setChecked(is_chosen);
        }
      });
  categories->setObjectName("volume categories");
  categories->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  form.add_row("Categories", categories, [&form, categories, shared_categories] {
    const auto names = shared_categories().value_or(std::vector<std::string>{"mixed"});
    categories->setText(names.empty() ? "All categories" : as_menu_text(fmt::format("{}", fmt::join(names, ", "))));
    return !selected_volumes(form).empty();
  });

  form.add_name_choice(
          "Game state", "None",
          "The game state that switches the volume on or off. Create game states in the States panel",
          [&design] { return names_in(design.current().states()); }, [](Volume& volume) { return &volume.state; })
      ->setObjectName("volume state");
  form.add_choice<bool>("Active while", {"State is on", "State is off"}, {false, true},
                        "Whether the volume applies while its game state is on or off",
                        [](Volume& volume) { return volume.state.empty() ? nullptr : &volume.while_off; })
      ->setObjectName("while");
}

void add_effect_rows(PropertyForm& form) {
  QPushButton* effects = make_menu_button(
      "Choose", "Choose the values that this volume overrides. Other values come from volumes of lower priority",
      [&form](QMenu& menu) {
        for (const VolumeEffect& effect : volume_effects) {
          const bool is_on = std::ranges::all_of(
              selected_volumes(form), [&](const Volume& volume) { return (volume.*effect.value).has_value(); });
          QAction* action = menu.addAction(to_qt(effect.title), [&form, &effect, is_on] {
            edit_volumes(form, "Set overrides", [&](Volume& volume) {
              volume.*effect.value =
                  is_on ? std::nullopt : std::optional((volume.*effect.value).value_or(effect.neutral));
            });
          });
          action->setToolTip(to_qt(effect.meaning));
          action->setCheckable(true);
          action->setChecked(is_on);
        }
      });
  effects->setObjectName("volume effects");
  form.add_row("Overrides", effects, [&form] { return !selected_volumes(form).empty(); });
  for (const VolumeEffect& effect : volume_effects) {
    const bool is_level = effect.unit == "dB";
    const NumberRange range{to_qt(effect.unit), effect.lowest,         effect.highest,
                            is_level ? 1 : 2,   is_level ? 0.1 : 0.01, effect.neutral};
    form.add_number(to_qt(effect.title), range, to_qt(effect.meaning),
                    [&effect](Volume& volume) {
                      std::optional<float>& value = volume.*effect.value;
                      return value ? &*value : nullptr;
                    })
        ->setObjectName(to_qt(effect.key));
  }
}

}  // namespace

void add_volume_rows(PropertyForm& form, const InspectorModels& models) {
  add_shape_rows(form, models.design);
  add_effect_rows(form);
  form.add_name_choice(
      "Reverb set", "Unchanged", "The reverb set that is used while the volume applies",
      [&form] { return reverb_set_names(form.document.shown()); }, [](Volume& volume) { return &volume.reverb_set; });
  add_condition_rows(form, models.design);
}

}  // namespace earshot
