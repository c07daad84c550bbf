#include "widgets/panels/soundscape/impacts_panel.h"

#include "core/project/edits/soundscape_edits.h"
#include "core/soundscape/impact_matrix.h"
#include "widgets/commands/table_import_dialog.h"
#include "widgets/controls/entry_form.h"

namespace earshot {

ImpactsPanel::ImpactsPanel(const Models& models)
    : LazyPanel(std::chrono::milliseconds(0)),
      models_(models),
      trials_{models.document, models.level, models.transport, models.poses, models.voices},
      event_(make_choice(capitalized(impact_event_names).replaceInStrings("_", " "),
                         "The physics event whose cues the matrix shows", [this](int) { refresh(); })),
      shape_(make_choice({"Any shape", "Sheet", "Pole", "Solid"}, "The object shape whose cues the matrix shows",
                         [this](int) { refresh(); })),
      quantity_(make_choice(capitalized(quantity_names), "The number of hits in a burst whose cues the matrix shows",
                            [this](int) { refresh(); })),
      size_(make_choice({"Play small", "Play medium", "Play large"}, "The size of hit that plays when you click a cell",
                        [](int) {})),
      grid_(new CueGrid({models.document, models.messages}, "impact matrix",
                        {[this](Project& project, int row, int column, const std::string& text) {
                           if (row + column > 0) set_impact_cell(project, key_at(row, column), parse_sized_cues(text));
                         },
                         std::bind_front(&ImpactsPanel::play, this)})),
      summary_(make_label("", "hint")) {
  event_->setObjectName("impact event");
  summary_->setObjectName("impact summary");
  size_->setCurrentIndex(1);
  QPushButton* materials =
      make_menu_button("Materials", "Add, rename or remove sound materials, and assign the level's materials to them",
                       [this](QMenu& menu) { fill_materials_menu(menu); });
  QPushButton* trial =
      make_menu_button("Try", "Play a test event in front of the listener, using the selected cell's materials",
                       [this](QMenu& menu) { fill_try_menu(menu); });
  materials->setObjectName("sound materials");
  trial->setObjectName("try impact");
  lay_out_column(this, {make_row({event_, shape_, quantity_, size_, materials, trial}), grid_, summary_}, 1);
  refresh_on(models.document, &Document::changed);
}

ImpactKey ImpactsPanel::key_at(int row, int column) const {
  return {materials_.at(row), materials_.at(column), static_cast<ImpactEvent>(event_->currentIndex()),
          static_cast<PieceShape>(shape_->currentIndex()), static_cast<Quantity>(quantity_->currentIndex())};
}

ImpactKey ImpactsPanel::tried_key() const {
  const int first = materials_.size() > 1 ? 1 : 0;
  return key_at(std::max(grid_->currentRow(), first), std::max(grid_->currentColumn(), first));
}

void ImpactsPanel::play(int row, int column) {
  const ImpactMatrix matrix(all_entries(models_.document.shown(), &Tuning::sound_materials));
  for (const std::string& cue : matrix.cues_for(key_at(row, column), static_cast<Magnitude>(size_->currentIndex())))
    models_.voices.fire(cue);
}

void ImpactsPanel::fill_materials_menu(QMenu& menu) {
  const std::string chosen = key_at(std::max(grid_->currentRow(), 0), std::max(grid_->currentColumn(), 0)).owner();
  const auto add = [](Project& project, const std::string& name) {
    return add_entry(project, &Tuning::sound_materials, name, {});
  };
  fill_entry_menu(
      menu, models_.document, models_.messages, &Tuning::sound_materials, chosen,
      {"sound material", add, rename_sound_material, remove_sound_material, [this](const std::string&) { refresh(); }});
  if (!models_.level.loaded() || materials_.size() == 1) return;
  menu.addSection("The level's materials");
  const Project& project = models_.document.shown();
  const SoundMaterials materials = all_entries(project, &Tuning::sound_materials);
  for (const std::string& in_level : models_.level.loaded()->scene.level->mesh.material_names) {
    const std::string now = sound_material_of(materials, in_level, project.soundscape.impact_rules.default_surface);
    QMenu* choices = menu.addMenu(as_menu_text(in_level + ": " + (now.empty() ? "none" : now)));
    for (const std::string& name : materials_) {
      choices->addAction(name.empty() ? "By pattern or default" : as_menu_text(name), [this, in_level, name] {
        models_.document.edit("Set sound material",
                              [&](Project& edited) { map_level_material(edited, in_level, name); });
      });
    }
  }
}

void ImpactsPanel::fill_try_menu(QMenu& menu) {
  menu.addAction("Throw a Barrel", [this] { trials_.throw_barrel(tried_key().object); });
  menu.addAction("Collapse a Stack", [this] { trials_.collapse_stack(tried_key().object); });
  for (const auto& [title, event] : {std::pair("Fracture", ImpactEvent::fracture),
                                     {"Bend", ImpactEvent::bend},
                                     {"Body Fall", ImpactEvent::body_fall}}) {
    menu.addAction(title, [this, chosen = event] {
      ImpactKey key = tried_key();
      key.event = chosen;
      trials_.trigger_impact(key, static_cast<Magnitude>(size_->currentIndex()));
    });
  }
  menu.addSeparator();
  menu.addAction("Import a Matrix or Logged Events…", [this] {
    import_tables_into(models_.document, this, ask_for_files(this, "Choose tables", {FileKind::table}, true));
  });
  const size_t logged = models_.document.shown().soundscape.events.size();
  menu.addAction(QString("Remove the %1 Logged Events").arg(logged),
                 [this] {
                   models_.document.edit("Remove logged events",
                                         [](Project& project) { project.soundscape.events.clear(); });
                 })
      ->setVisible(logged > 0);
}

void ImpactsPanel::refresh() {
  const SoundMaterials materials = all_entries(models_.document.shown(), &Tuning::sound_materials);
  const ImpactMatrix matrix(materials);
  materials_ = names_in(materials);
  materials_.insert(materials_.begin(), "");
  QStringList rows{"Surface layer"};
  QStringList columns{"Object layer"};
  for (const auto& [name, material] : materials) {
    rows.append(to_qt(name));
    columns.append("on " + to_qt(name));
  }
  const auto size = static_cast<Magnitude>(size_->currentIndex());
  const int gaps = grid_->show_cells(rows, columns, [&](int row, int column) {
    CueGrid::Cell shown{row + column > 0};
    const ImpactKey key = key_at(row, column);
    if (const ImpactCell* cell = matrix.cell_for(key)) {
      (cell->key == key ? shown.own : shown.stand_in) = format_sized_cues(cell->cues);
      shown.cues.assign(cell->cues.values.begin(), cell->cues.values.end());
    } else if (!matrix.cues_for(key, size).empty()) {
      shown.stand_in = "no pair layer";
    }
    return shown;
  });
  summary_->setText(materials.empty() ? "Use Materials > New to create sound materials, such as wood, metal and stone."
                                      : QString("%1 %2. Click a cell to play it. Double-click to type one cue, or "
                                                "three as small | medium | large. Ctrl+V pastes cells.")
                                            .arg(gaps)
                                            .arg(gaps == 1 ? "gap" : "gaps"));
}

}  // namespace earshot
