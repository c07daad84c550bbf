#include "widgets/panels/design/echoes_panel.h"

#include <QToolButton>

#include "core/audition/explain.h"
#include "core/project/library.h"

namespace earshot {

EchoesPanel::EchoesPanel(const Models& models, QAction* show_rays, QAction* solo)
    : LazyPanel(std::chrono::milliseconds(0)),
      models_(models),
      kind_(make_choice({"For loud sounds", "For quiet sounds"},
                        "The wall echo effect to edit. Each category chooses its effect in the Category panel",
                        [this](int) { refresh(); })),
      list_(make_table("echo curves", {"Curve", "Nearest wall"})),
      reset_(make_button("Reset", "Restore the library's curve, or the default curve if no library has one",
                         [this] { reset_shown(); })),
      editor_(new CurveEditor(models.document, "echo ", reset_, std::bind_front(&EchoesPanel::change_shown, this))) {
  kind_->setObjectName("echo instance");
  reset_->setObjectName("reset echo curve");
  list_->setHeaderHidden(true);
  list_->setToolTip("Each curve, and its value for the nearest wall. Grey curves are the defaults.");
  set_row_count(*list_, echo_curve_names.names.size());
  list_->setCurrentItem(list_->topLevelItem(0));
  auto* left = new QWidget;
  lay_out_column(
      left, {make_row({kind_, make_action_button(show_rays, "Rays"), make_action_button(solo, "Solo")}), list_}, 1);
  lay_out_beside(this, left, editor_);
  connect(list_, &QTreeWidget::currentItemChanged, this, [this] { refresh(); });
  refresh_on(models.hearing, &HearingModel::changed);
}

void EchoesPanel::change_shown(Project& project, const std::function<void(Curve&)>& change) const {
  EchoTuning& tuning = own_entry(project, &Tuning::echoes, name());
  Curve curve{.points = tuning.points_of(shown_curve(), kind())};
  change(curve);
  tuning.curves[shown_curve()] = curve.points;
}

void EchoesPanel::reset_shown() {
  models_.document.edit("Reset echo curve", [&](Project& project) {
    const Library* library = library_with(project, &Tuning::echoes, name());
    const EchoTuning beneath = library != nullptr ? library->tuning.echoes.at(name()) : EchoTuning();
    EchoTuning& own = own_entry(project, &Tuning::echoes, name());
    own.curves[shown_curve()] = beneath.curves[shown_curve()];
    if (own == beneath) project.tuning.echoes.erase(name());
  });
}

QString EchoesPanel::describe_senders() const {
  QStringList senders;
  for (const FullCategory& category : models_.design.current().categories()) {
    if (category.sends_echoes() && category.echo == kind()) senders.append(to_qt(category.name()));
  }
  return senders.isEmpty() ? "No category sends here. Give one an Echo send curve and set its Wall echoes."
                           : "Categories that send here: " + senders.join(", ") + ".";
}

void EchoesPanel::refresh() {
  const Project& project = models_.document.shown();
  const EchoTuning* stored = find_entry(project, &Tuning::echoes, name());
  const EchoTuning tuning = stored != nullptr ? *stored : EchoTuning();
  CurvePlot::Content content{.curve = Curve{.points = tuning.points_of(shown_curve(), kind())},
                             .axes = {&wall_distance_axis(), &axis_of(shown_curve())},
                             .has_clipboard = false,
                             .cursor_name = "nearest wall"};
  for (const std::optional<EchoWall>& wall : models_.hearing.echo_walls()) {
    if (wall) content.cursors.push_back(wall->distance_m);
  }
  std::ranges::sort(content.cursors);
  for (const EchoCurve curve : echo_curve_names.all()) {
    QTreeWidgetItem* item = list_->topLevelItem(static_cast<int>(curve));
    item->setText(0, to_qt(axis_of(curve).title));
    item->setToolTip(0, to_qt(axis_of(curve).meaning));
    item->setForeground(0, tuning.curves[curve].empty() ? palette().placeholderText() : palette().text());
    item->setText(
        1, content.cursors.empty()
               ? ""
               : to_qt(format_on(axis_of(curve), value_at(tuning.points_of(curve, kind()), content.cursors.front()))));
    item->setForeground(1, plot_blue);
  }
  reset_->setEnabled(project.tuning.echoes.contains(name()) && !tuning.curves[shown_curve()].empty());
  editor_->show_content(std::move(content), describe_senders());
}

}  // namespace earshot
