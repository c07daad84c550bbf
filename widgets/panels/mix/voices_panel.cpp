#include "widgets/panels/mix/voices_panel.h"

#include <fmt/format.h>

#include <QHeaderView>

#include "widgets/controls/plot_frame.h"

namespace earshot {
namespace {

/// Describes a game's emitters like voices, loudest first.
std::vector<VoiceReport> reports_on(const GameMoment& game) {
  constexpr float noticeable_age_s = 0.2F;
  std::vector<VoiceReport> reports;
  for (const GameSource& one : game.sources) {
    const float level_db = sum_db(one.dry_db, one.wet_db);
    const std::string age = one.age_s > noticeable_age_s ? fmt::format(", {:.1f} s out of date", one.age_s) : "";
    reports.push_back(
        {.name = one.source.name,
         .state = level_db > silence_db ? VoiceState::playing : VoiceState::silent,
         .reason = (one.source.category.empty() ? std::string(default_category) : one.source.category) + age,
         .level_db = level_db});
  }
  std::ranges::stable_sort(reports, std::greater(), &VoiceReport::level_db);
  return reports;
}

}  // namespace

VoicesPanel::VoicesPanel(const Models& models)
    : models_(models),
      counts_(make_label("", "hint")),
      list_(make_table("voices", {"Voice", "State", "dB", "Reason"}, 3)) {
  counts_->setObjectName("voice counts");
  list_->setWordWrap(true);

  list_->setSelectionMode(QAbstractItemView::NoSelection);
  // The columns have preset widths. Fitting them to rows that change constantly would be slow, and would make the
  // columns jump.
  for (const auto& [column, widest] : {std::pair(0, "helicopter 2"), {1, "playing"}, {2, "-120"}}) {
    list_->header()->setSectionResizeMode(column, QHeaderView::Interactive);
    list_->setColumnWidth(column, fontMetrics().horizontalAdvance(widest) + 10);
  }
  lay_out_column(this, {counts_, list_}, 1);
  since_refresh_.start();
  const auto refresh_if_due = [this] {
    if (since_refresh_.hasExpired(150) && !visibleRegion().isEmpty()) refresh();
  };
  connect(&models.mix, &MixModel::metered, this, refresh_if_due);
  connect(&models.link, &LinkModel::changed, this, refresh_if_due);
  connect(&models.link.client(), &LinkClient::state_changed, this, &VoicesPanel::refresh);
}

void VoicesPanel::refresh() {
  constexpr size_t most_rows = 1000;
  since_refresh_.start();
  const GameMoment* game = models_.link.moment().get();
  const std::vector<VoiceReport> reports = game != nullptr ? reports_on(*game) : models_.voices.reports();
  QStringList counts;
  for (const VoiceState state : voice_state_names.all()) {
    if (const auto count = std::ranges::count(reports, state, &VoiceReport::state); count > 0) {
      counts.append(QString("%1 %2").arg(count).arg(to_qt(voice_state_names.of(state))));
    }
  }
  if (reports.size() > most_rows) counts.append(QString("of which the first %1 are listed").arg(most_rows));
  counts_->setText(counts.empty() ? "Nothing is playing. Press Space." : counts.join(", "));
  list_->headerItem()->setText(3, game != nullptr ? "Category" : "Reason");
  if (game != nullptr)
    counts_->setText(to_qt("The game has " + counted(reports.size(), "emitter") + ". These are its own levels."));

  set_row_count(*list_, std::min(reports.size(), most_rows));
  for (int row = 0; row < list_->topLevelItemCount(); ++row) {
    const VoiceReport& report = reports[row];
    QTreeWidgetItem* item = list_->topLevelItem(row);
    item->setText(0, to_qt(report.name));
    item->setToolTip(
        0, as_tooltip(to_qt(fmt::format("{}{}: bus {}, priority {}, playback position {:.0f} s", report.name,
                                        report.cue_name.empty() ? "" : ", cue " + report.cue_name,
                                        report.bus.empty() ? master_bus : std::string_view(report.bus), report.priority,
                                        report.time_s))));
    if (game != nullptr) item->setToolTip(0, as_tooltip(to_qt(report.name)));
    item->setText(1, to_qt(voice_state_names.of(report.state)));
    item->setForeground(
        1, std::array{QColor(84, 196, 112), plot_blue, plot_orange, palette().placeholderText().color()}.at(
               static_cast<size_t>(report.state)));
    item->setText(2, report.level_db > silence_db ? QString::number(std::lround(report.level_db)) : "");
    set_wrapped_text(*item, 3, to_qt(report.reason));
  }
}

}  // namespace earshot
