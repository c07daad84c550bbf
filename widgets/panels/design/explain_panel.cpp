#include "widgets/panels/design/explain_panel.h"

#include <QHeaderView>
#include "widgets/controls/plot_frame.h"

namespace earshot {
namespace {

/// Returns rich text that holds no user's text.
QString describe_result(const Mix& mix) {
  QStringList levels;
  const PathLevels levels_db{mix.dry_db, mix.through_db, mix.wet_db};
  constexpr std::array names{"Dry", "Through&nbsp;walls", "Wet"};
  for (size_t path = 0; path < names.size(); ++path) {
    if (path == 1 && mix.through_db <= silence_db) continue;
    levels << QString("<b style='color:%1'>%2&nbsp;%3</b>")
                  .arg(path_colors.at(path).name(), names.at(path),
                       to_qt(format_level(levels_db.at(path))).replace(' ', "&nbsp;"));
  }
  QString text = levels.join(" &nbsp; ");
  if (mix.wet_db > silence_db) {
    const auto [low, mid, high] = mix.decays_s().values;
    text += QString::asprintf("<br>Decay %.1f / %.1f / %.1f s, focus %.2f", low, mid, high,
                              glm::length(mix.reverb_direction));
  }
  if (mix.late_echo_db > silence_db)
    text += QString::asprintf("<br>Late echo %.1f dB after %.0f ms", mix.late_echo_db, 1000 * mix.late_echo_delay_s);
  return text;
}

}  // namespace

ExplainPanel::ExplainPanel(const Models& models)
    : models_(models),
      subject_(make_label("", "heading")),
      details_(new QCheckBox("Details")),
      result_(make_label()),
      list_(make_table("explain", {"Step", "Effect"}, 1)) {
  list_->setHeaderHidden(true);
  list_->setWordWrap(true);
  list_->setToolTip("Click a row to open the setting, object or heatmap behind that step");
  list_->setItemDelegateForColumn(1, waterfall_);
  details_->setObjectName("explain details");
  details_->setToolTip("List every step in words, with the probes, the baked values and the reverb sends");
  details_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
  result_->setObjectName("explain result");
  result_->setTextFormat(Qt::RichText);
  result_->setToolTip("The final levels in the mid band, and the decay time in the low, the mid and the high band");
  lay_out_column(this, {make_row({subject_, details_}), result_, spectrum_, list_}, 3);
  connect(details_, &QCheckBox::toggled, this, &ExplainPanel::refresh);
  // The timer limits the refresh rate, so that the rows stay readable while the values change.
  soon_.setSingleShot(true);
  soon_.setInterval(std::chrono::milliseconds(100));
  connect(&soon_, &QTimer::timeout, this, &ExplainPanel::refresh);
  connect(&models.hearing, &HearingModel::changed, this, [this] {
    if (isVisible() && !soon_.isActive()) soon_.start();
  });
  connect(list_->header(), &QHeaderView::sectionResized, &soon_, qOverload<>(&QTimer::start));
  connect(list_, &QTreeWidget::clicked, this,
          [this](const QModelIndex& index) { go_to(ExplainRow(rows_.at(index.row()))); });
}

void ExplainPanel::refresh() {
  const auto source = models_.poses.focused_source();
  const Bake* bake = models_.baker.shown();
  subject_->setText(source ? to_qt(models_.document.shown().sources[*source].name)
                           : "Add a source to see why it sounds as it does.");
  const bool is_heard = source && bake != nullptr;
  result_->setVisible(is_heard);
  spectrum_->setVisible(is_heard);
  rows_.clear();
  if (is_heard) {
    const Hearing& hearing = models_.hearing.hearings()[*source];
    result_->setText(describe_result(hearing.mix));
    spectrum_->show_mix(hearing.mix);
    rows_ = explain(*bake, hearing.answer, models_.hearing.emission_of(*source), models_.design.listening(),
                    models_.hearing.focused_other_route(), models_.poses.listener_pose().yaw_deg);
  }
  show_rows();
}

void ExplainPanel::show_rows() {
  if (!details_->isChecked())
    std::erase_if(rows_, [](const ExplainRow& row) { return !row.levels_db || row.cause == Cause::result; });
  waterfall_->set_rows(details_->isChecked() ? std::span<const ExplainRow>() : rows_);
  set_row_count(*list_, rows_.size());
  list_->viewport()->update();
  for (int index = 0; index < std::ssize(rows_); ++index) {
    const ExplainRow& row = rows_[index];
    QTreeWidgetItem* item = list_->topLevelItem(index);
    item->setText(0, to_qt(row.step));
    set_wrapped_text(*item, 1, to_qt(row.effect));
    if (waterfall_->has_bars(index)) item->setSizeHint(1, {0, fontMetrics().height() + 6});
    QColor color = row.cause == Cause::probe || row.cause == Cause::bake ? plot_blue : plot_orange;
    if (row.cause == Cause::result || row.cause == Cause::reverb) color = palette().text().color();
    item->setForeground(0, color);
  }
}

void ExplainPanel::go_to(const ExplainRow& row) {
  const auto source = models_.poses.focused_source();
  if (!source) return;
  switch (row.cause) {
    case Cause::probe:
    case Cause::bake:
    case Cause::result:
      models_.heatmap.change([&](HeatmapSettings& settings) {
        settings.shown = true;
        settings.viewpoint = row.cause == Cause::probe ? Viewpoint::Kind::probe : Viewpoint::Kind::listener;
        settings.probe = static_cast<uint32_t>(row.number);
        settings.wanted_version = row.cause == Cause::result ? MapVersion::designed : MapVersion::physical;
      });
      break;
    case Cause::reverb:
      models_.view.show_panel(PanelId::reverb);
      break;
    case Cause::echo:
      models_.view.show_panel(PanelId::echoes);
      break;
    case Cause::door:
    case Cause::volume:
    case Cause::source:
      models_.document.select({{row.cause != Cause::source ? row.name : models_.document.shown().sources[*source].id}});
      models_.view.show_panel(PanelId::inspector);
      break;
    case Cause::category:
    case Cause::curve:
      models_.design.show_category(row.name, row.number);
      models_.view.show_panel(row.cause == Cause::curve ? PanelId::curves : PanelId::category);
      break;
  }
}

}  // namespace earshot
