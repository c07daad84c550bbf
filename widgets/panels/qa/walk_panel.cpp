#include "widgets/panels/qa/walk_panel.h"

#include <fmt/format.h>

namespace earshot {

WalkPanel::WalkPanel(const Models& models)
    : LazyPanel(std::chrono::milliseconds(100)),
      models_(models),
      field_(
          make_choice(field_titles(), "The acoustic value that is plotted along the path", [this](int) { refresh(); })),
      band_(make_choice(band_titles(), "The frequency band of the physical value", [this](int) { refresh(); })),
      subject_(make_label("", "hint")),
      plot_(new WalkPlot([this](float along_m) {
        if (walk_.path() == nullptr) return;
        const double time_s = walk_.path()->time_at(along_m);
        models_.visits.end();
        models_.transport.seek(time_s);
      })),
      worker_(models.messages.warner()) {
  field_->setObjectName("walk field");
  field_->setCurrentIndex(static_cast<int>(Field::loudness));
  field_->setMinimumContentsLength(12);
  band_->setCurrentIndex(static_cast<int>(Band::mid));
  band_->setMinimumContentsLength(12);
  subject_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
  lay_out_column(this, {make_row({field_, band_, subject_}), plot_}, 1);
  refresh_on(models.hearing, &HearingModel::changed);
  connect(&models.transport, &Transport::ticked, this, &WalkPanel::follow_transport);
}

void WalkPanel::refresh() {
  const Bake* bake = models_.baker.shown();
  Walk walk{{}, own_footsteps(), static_cast<Field>(field_->currentIndex()), models_.design.listening()};
  walk.listening.mode = ListeningMode::designed;
  walk.band = static_cast<Band>(band_->currentIndex());
  band_->setVisible(has_bands(walk.field) && bake != nullptr && bake->has_three_bands());
  if (bake != nullptr && models_.poses.listener() != nullptr) {
    walk.listener = *models_.poses.listener();
    if (const auto focused = models_.poses.focused_source()) walk.source = models_.document.shown().sources[*focused];
    walk.layout = bake->layout;
    walk.probes = bake->probes;
  }
  if (walk == walk_ && !subject_->text().isEmpty()) return;
  walk_ = walk;
  if (walk.path() == nullptr) {
    worker_.cancel();
    subject_->setText("The plot needs a movement path. Select the listener or a source, press P and click floors.");
    plot_->show_walk({}, walk.field);
    return;
  }
  const bool is_listeners = walk.path() == path_in_use(walk.listener);
  subject_->setText(to_qt(fmt::format("{} as heard by {}, along the path of {}", walk.source.name, walk.listener.name,
                                      is_listeners ? walk.listener.name : walk.source.name)));
  worker_.submit([this, walk, snapshot = *bake](const auto&) {
    Query query(snapshot);
    return [this, field = walk.field,
            samples =
                sample_walk(*walk.path(), walk.listener, walk.source, walk.field, query, walk.listening, walk.band)] {
      plot_->show_walk(samples, field);
      follow_transport();
    };
  });
}

void WalkPanel::follow_transport() {
  if (const Path* path = walk_.path())
    plot_->show_cursor(static_cast<float>(path->along_m_at(models_.transport.time_s())));
}

}  // namespace earshot
