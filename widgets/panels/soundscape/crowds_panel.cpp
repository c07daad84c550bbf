#include "widgets/panels/soundscape/crowds_panel.h"

#include <QHBoxLayout>

#include "widgets/commands/table_import_dialog.h"
#include "widgets/controls/prompts.h"

namespace earshot {

CrowdsPanel::CrowdsPanel(const Models& models, QAction* paint)
    : LazyPanel(std::chrono::milliseconds(200)),
      models_(models),
      activity_(make_choice({"While talking", "While queueing"},
                            "Whether the grid shows the talking loops or the queueing loops",
                            [this](int) { show_loops(); })),
      grid_(new CueGrid({models.document, models.messages}, "crowd loops",
                        {[this](Project& project, int row, int column, const std::string& text) {
                           CrowdRules& rules = project.soundscape.crowd_rules;
                           (shows_queueing() ? rules.queueing : rules.talking).values.at(row).values.at(column) = text;
                         },
                         [this](int row, int column) {
                           const std::string& cue =
                               crowd_cue_for(models_.document.shown().soundscape.crowd_rules,
                                             static_cast<Magnitude>(column), static_cast<Group>(row), shows_queueing());
                           if (!cue.empty()) models_.voices.fire(cue);
                         }})),
      emitters_(make_table("crowd emitters", {"Emitter", "People", "Arc", "Loop"}, 3)) {
  auto* left = new QWidget;
  QPushButton* import =
      make_button("Import…", "Import people's positions from a table with x, y and z columns", [this] {
        import_tables_into(models_.document, this,
                           ask_for_files(this, "Choose a table of people", {FileKind::table}, true));
      });
  lay_out_column(
      left,
      {make_row({activity_, make_button("Paint", paint->toolTip(), [paint] { paint->trigger(); }), import}), grid_}, 1);
  auto* columns = new QHBoxLayout(this);
  columns->setContentsMargins({});
  columns->addWidget(left, 4);
  columns->addWidget(emitters_, 3);
  set_row_count(*emitters_, crowd_side_names.names.size());
  connect(&models.document, &Document::changed, this, &CrowdsPanel::show_loops);
  refresh_on(models.hearing, &HearingModel::changed);
}

void CrowdsPanel::show_loops() {
  const CrowdRules& rules = models_.document.shown().soundscape.crowd_rules;
  grid_->show_cells(capitalized(make_up_names), capitalized(magnitude_names), [&](int row, int column) {
    const std::string& own = (shows_queueing() ? rules.queueing : rules.talking).values.at(row).values.at(column);
    return CueGrid::Cell{
        true,
        own,
        crowd_cue_for(rules, static_cast<Magnitude>(column), static_cast<Group>(row), shows_queueing()),
        {own}};
  });
}

void CrowdsPanel::refresh() {
  const SoundscapeData& stored = models_.document.shown().soundscape;
  const std::optional<SoundscapeSnapshot>& soundscape = models_.voices.heard().soundscape;
  for (const CrowdSide side : crowd_side_names.all()) {
    const CrowdEmitter emitter = soundscape && !stored.crowds.empty() ? soundscape->emitters[side] : CrowdEmitter();
    const std::string& cue = crowd_cue_for(stored.crowd_rules, emitter.size, emitter.make_up, emitter.is_queueing);
    const QString kind = to_qt(magnitude_names.of(emitter.size)) + ", " + to_qt(make_up_names.of(emitter.make_up)) +
                         (emitter.is_queueing ? ", queueing" : "");
    QTreeWidgetItem& item = *emitters_->topLevelItem(static_cast<int>(side));
    item.setText(0, capitalized(crowd_side_names.of(side)));
    item.setText(1, QString::number(emitter.people));
    item.setText(2, emitter.people > 0 ? QString("%1°").arg(std::lround(emitter.now.arc_deg)) : "");
    item.setText(3, emitter.people > 0 ? to_qt(cue.empty() ? "no loop yet" : cue) : "");
    item.setToolTip(3, kind);
  }
}

}  // namespace earshot
