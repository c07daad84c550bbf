#include "widgets/panels/design/category_panel.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/project/edits/tuning_edits.h"
#include "core/project/file/library_file.h"
#include "widgets/controls/entry_form.h"
#include "widgets/controls/prompts.h"

namespace earshot {

CategoryPanel::CategoryPanel(const Models& models) : models_(models), form_(this, models.document) {
  add_head_rows();
  for (const Setting setting : setting_names.all()) add_setting_row(setting);
  for (const Gap gap : gap_names.all()) add_fallback_row(gap);
  add_echo_row();
  connect(&models.design, &DesignModel::shown_changed, this, [this] { form_.refresh(); });
  connect(&models.document, &Document::settled, this, [this] { form_.refresh(); });
  form_.refresh();
}

Category CategoryPanel::stored() const {
  const Category* category = find_entry(models_.document.shown(), &Tuning::categories, name());
  return category != nullptr ? *category : Category();
}

void CategoryPanel::edit(const QString& step_name, const std::function<void(Category&)>& change) {
  models_.document.edit(step_name, [&](Project& project) { change(own_entry(project, &Tuning::categories, name())); });
}

void CategoryPanel::add_head_rows() {
  DesignModel& design = models_.design;
  auto* category = new NameChoice("", "The category that is shown here and in the Curves panel",
                                  [&design](const std::string& chosen) { design.show_category(chosen); });
  QPushButton* menu = make_menu_button("Edit", "Add, rename or remove a category, or load a preset's categories",
                                       [this](QMenu& items) { fill_menu(items); });
  menu->setObjectName("category menu");
  form_.add_row("", make_row({category, menu}), [this, category, &design] {
    category->show_names(category_names_of(design.current()), name());
    return true;
  });

  QLabel* origin = make_label("", "warning");
  form_.add_row("", origin, [this, origin] {
    const Ownership ownership = ownership_of(models_.document.shown(), &Tuning::categories, name());
    origin->setText(ownership == Ownership::shared
                        ? "This category is from a library. Editing it creates an override."
                        : "This category overrides a library's. Edit > Revert removes the override.");
    return ownership != Ownership::own;
  });

  auto* parent = new NameChoice(
      "None", "This category inherits the parent's curves and settings, except those that it overrides",
      [this](const std::string& chosen) { edit("Set inheritance", [&](Category& own) { own.inherits = chosen; }); });
  parent->setObjectName("inherits");
  form_.add_row("Parent", parent, [this, parent, &design] {
    std::vector<std::string> names;
    for (const FullCategory& other : design.current().categories()) {
      if (std::ranges::count(other.lineage, name()) == 0) names.push_back(other.name());
    }
    parent->show_names(names, stored().inherits);
    return name() != physical_category;
  });
}

void CategoryPanel::add_setting_row(Setting setting) {
  const SettingInfo& info = info_of(setting);
  const bool is_share = info.unit.empty();
  auto* field = new NumberField(
      {to_qt(info.unit), info.allowed.low, info.allowed.high, is_share ? 2 : 1, is_share ? 0.005 : 0.1, info.shipped},
      to_qt(info.meaning));
  field->setObjectName(to_qt(setting_names.of(setting)));
  field->edit_with(models_.document, "Set " + to_qt(info.title).toLower(),
                   [this, setting](Project& project, float value) {
                     own_entry(project, &Tuning::categories, name()).settings[setting] = value;
                   });
  QCheckBox* is_own =
      make_switch("Override", "Use this value instead of the inherited value", [this, setting](bool on) {
        const float value = models_.design.shown_category().settings[setting];
        edit("Set inheritance",
             [&](Category& own) { own.settings[setting] = on ? std::optional(value) : std::nullopt; });
      });
  is_own->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
  form_.add_row(to_qt(info.title), make_row({field, is_own}), [this, field, is_own, setting] {
    const FullCategory& full = models_.design.shown_category();
    field->show_value(full.settings[setting]);
    is_own->setChecked(stored().settings[setting].has_value());
    return name() != physical_category &&
           (setting != Setting::wall_loss_db || std::ranges::count(full.fallbacks.values, Fallback::through_walls) > 0);
  });
}

void CategoryPanel::add_fallback_row(Gap gap) {
  constexpr Names<Gap, 3> titles{{"Unreachable", "No probe", "Not baked"}};
  constexpr Names<Fallback, 4> labels{{"Silent", "Only in sight", "Through walls", "By its path"}};
  QComboBox* choice = make_choice(
      capitalized(labels) << "Inherit",
      "The fallback, which decides how a source is heard when the bake has no result for this reason",
      [this, gap](int index) {
        edit("Set fallback", [&](Category& own) {
          own.fallbacks[gap] =
              index < std::ssize(fallback_names.names) ? std::optional(static_cast<Fallback>(index)) : std::nullopt;
        });
      });
  choice->setObjectName(to_qt(gap_names.of(gap)));
  form_.add_row(to_qt(titles.of(gap)), choice, [this, choice, gap] {
    choice->setCurrentIndex(static_cast<int>(models_.design.shown_category().fallbacks[gap]));
    return name() != physical_category;
  });
}

void CategoryPanel::add_echo_row() {
  QComboBox* choice = make_choice(capitalized(echo_kind_names) << "Inherit",
                                  "The wall echo effect that this category's Echo send curves feed", [this](int index) {
                                    edit("Set echoes", [&](Category& own) {
                                      own.echo = index < std::ssize(echo_kind_names.names)
                                                     ? std::optional(static_cast<EchoKind>(index))
                                                     : std::nullopt;
                                    });
                                  });
  choice->setObjectName("echo kind");
  form_.add_row("Wall echoes", choice, [this, choice] {
    const FullCategory& full = models_.design.shown_category();
    choice->setCurrentIndex(static_cast<int>(full.echo));
    return full.sends_echoes();
  });
}

void CategoryPanel::fill_menu(QMenu& menu) {
  const Project& project = models_.document.shown();
  const Ownership ownership = ownership_of(project, &Tuning::categories, name());
  const bool is_stored = project.tuning.categories.contains(name());
  menu.addAction("New…", [this] { add(); });
  menu.addAction("Rename…", [this] { rename(); })
      ->setEnabled(is_stored && ownership == Ownership::own && name() != default_category);
  QString removal = name() == default_category ? "Reset" : "Remove";
  if (ownership != Ownership::own) removal = "Revert to Library";
  menu.addAction(removal, [this] { remove(); })->setEnabled(is_stored);
  menu.addSection("Load a preset's categories");
  for (const std::string_view preset : preset_names) {
    menu.addAction(capitalized(preset), [this, preset] {
      models_.document.edit("Load preset", [&](Project& edited) { apply_preset(edited, preset); });
    });
  }
}

void CategoryPanel::add() {
  const auto wanted = ask_for_name(this, "New category");
  if (!wanted) return;
  std::string added;
  models_.document.edit("Add category", [&](Project& project) { added = add_category(project, *wanted); });
  if (!models_.design.current().find_category(added)) return;
  models_.design.show_category(added);
  offer_to_selected_sources(added);
}

void CategoryPanel::offer_to_selected_sources(const std::string& category) {
  const auto is_selected = [this](const Source& source) { return models_.document.chosen().has_whole(source.id); };
  const auto count = static_cast<size_t>(std::ranges::count_if(models_.document.shown().sources, is_selected));
  if (count == 0) return;
  const QString question = to_qt(fmt::format("Give the category \"{}\" to the {}?", category,
                                             count == 1 ? "selected source" : counted(count, "selected source")));
  if (ask(this, question, "You can also choose a source's category in the Inspector.", {"Give Category", "Not Now"}) !=
      0)
    return;
  models_.document.edit("Set category", [&](Project& project) {
    for (Source& source : project.sources) {
      if (is_selected(source)) source.category = category;
    }
  });
}

void CategoryPanel::rename() {
  const auto wanted = ask_for_name(this, "Rename category", name());
  if (!wanted) return;
  if (try_edit(models_.document, models_.messages, "Rename category",
               [&](Project& project) { rename_category(project, name(), *wanted); })) {
    models_.design.show_category(*wanted);
  }
}

void CategoryPanel::remove() {
  const Project& project = models_.document.shown();
  const bool stays = name() == default_category || ownership_of(project, &Tuning::categories, name()) != Ownership::own;
  if (const std::string user = user_of_category(project, name()); !stays && !user.empty()) {
    Q_EMIT models_.messages.said(to_qt(fmt::format("The category cannot be removed while {} uses it", user)));
    return;
  }
  models_.document.edit(stays ? "Revert category" : "Remove category",
                        [&](Project& edited) { edited.tuning.categories.erase(name()); });
}

}  // namespace earshot
