#include "widgets/panels/soundscape/ambience_panel.h"

#include <QAction>
#include "core/audition/request_listener.h"

namespace earshot {

AmbiencePanel::AmbiencePanel(const Models& models, QAction* add_bed, QAction* paint_scatter)
    : LazyPanel(std::chrono::milliseconds(0)),
      models_(models),
      beds_(make_table("beds", {"Bed", "Cue"})),
      curve_(make_choice({"Gain", "Low-pass", "Pitch"}, "The bed's curve to edit. Each curve's input is outdoorness",
                         [this](int) { refresh(); })),
      editor_(new CurveEditor(models.document, "bed ", curve_,
                              [this](Project& project, const std::function<void(Curve&)>& change) {
                                Bed* bed = find_object(project.soundscape.beds, bed_id_);
                                if (bed == nullptr) return;
                                Curve curve{.points = bed->curves[shown_curve()]};
                                change(curve);
                                bed->curves[shown_curve()] = curve.points;
                              })) {
  const auto button_of = [](const QString& text, QAction* action) {
    return make_button(text, action->toolTip(), [action] { action->trigger(); });
  };
  auto* left = new QWidget;
  lay_out_column(left, {make_row({button_of("Add Bed", add_bed), button_of("Paint Scatter", paint_scatter)}), beds_},
                 1);
  lay_out_beside(this, left, editor_);
  connect(beds_, &QTreeWidget::itemClicked, this,
          [this] { models_.document.select({{models_.document.shown().soundscape.beds.at(current_row(*beds_)).id}}); });
  refresh_on(models.hearing, &HearingModel::changed);
}

void AmbiencePanel::refresh() {
  const std::vector<Bed>& beds = models_.document.shown().soundscape.beds;
  const Bed* shown = find_object(beds, bed_id_);
  set_row_count(*beds_, beds.size());
  for (size_t row = 0; row < beds.size(); ++row) {
    if (shown == nullptr || models_.document.chosen().has_whole(beds[row].id)) shown = &beds[row];
    beds_->topLevelItem(static_cast<int>(row))->setText(0, to_qt(beds[row].name));
    beds_->topLevelItem(static_cast<int>(row))->setText(1, to_qt(beds[row].cue));
  }
  CurvePlot::Content content{.axes = axes_of(shown_curve()), .has_clipboard = false, .cursor_name = "listener"};
  if (shown != nullptr) {
    bed_id_ = shown->id;
    beds_->setCurrentItem(beds_->topLevelItem(static_cast<int>(shown - beds.data())));
    content.curve = Curve{.points = shown->curves[shown_curve()]};
  }
  if (const Bake* bake = models_.baker.shown(); bake != nullptr && shown != nullptr) {
    content.cursors = {designed_outdoorness(*bake, listener_stencil(*bake, models_.poses.listener_pose().position),
                                            models_.design.listening())};
  }
  editor_->show_content(std::move(content), shown != nullptr
                                                ? "Choose the bed's cue in the Inspector."
                                                : "A bed, such as rain or wind, plays all around the listener.");
}

}  // namespace earshot
