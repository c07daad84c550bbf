#include "widgets/panels/qa/issues_panel.h"

#include <QAction>
#include <QHeaderView>

#include "core/checks/report/plan_picture.h"
#include "widgets/controls/prompts.h"
#include "widgets/controls/property_form.h"

namespace earshot {

IssuesPanel::IssuesPanel(const Models& models, QAction* bake)
    : models_(models),
      bake_(bake),
      summary_(make_label("", "heading")),
      progress_(new QProgressBar),
      shows_accepted_(make_switch("Accepted", "List the accepted findings too", [this](bool) { show_findings(); })),
      run_(make_button("Check Now", "Run the checks again, using the probes that have been simulated so far",
                       [this] { models_.checks.run(); })),
      save_(make_button("Report…",
                        "Save the findings as HTML. For another format, end the file name in .xml, .json or .txt",
                        [this] { save_report(); })),
      list_(make_table("issues", {"#", "Severity", "Check", "Finding", "Room"}, 3)),
      advice_(make_label("", "hint")),
      fix_(make_button("Fix", "Apply the suggested fix, as one undo step", [this] { fix(); })),
      accept_(make_button("Accept…",
                          "Mark the finding as acceptable, with a note. The finding stays accepted after a rebake",
                          [this] { accept(); })),
      reopen_(make_button("Reopen", "Mark the accepted finding as a problem again", [this] {
        const Finding* finding = chosen();
        if (finding == nullptr || !finding->acceptance) return;
        models_.document.edit("Reopen finding", [id = finding->acceptance->id](Project& project) {
          std::erase_if(project.accepted, [&](const Acceptance& acceptance) { return acceptance.id == id; });
        });
      })) {
  for (const auto& [widget, name] : {std::pair<QWidget*, const char*>(summary_, "issues summary"),
                                     {shows_accepted_, "show accepted"},
                                     {save_, "save report"},
                                     {fix_, "fix"},
                                     {accept_, "accept"},
                                     {reopen_, "reopen"}}) {
    widget->setObjectName(name);
  }
  list_->setWordWrap(true);
  progress_->setMaximumWidth(120);
  for (QLabel* label : {summary_, advice_}) label->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
  lay_out_column(this,
                 {make_row({summary_, progress_, shows_accepted_, run_, save_}), list_,
                  make_row({advice_, fix_, accept_, reopen_})},
                 1);
  connect(list_, &QTreeWidget::itemActivated, this, &IssuesPanel::go_there);
  connect(list_, &QTreeWidget::currentItemChanged, this, &IssuesPanel::show_status);
  connect(list_->header(), &QHeaderView::sectionResized, this, &IssuesPanel::show_findings, Qt::QueuedConnection);
  connect(&models.view, &ViewModel::floor_changed, this, &IssuesPanel::show_findings, Qt::QueuedConnection);
  connect(&models.checks, &CheckModel::report_changed, this, &IssuesPanel::show_findings);
  connect(&models.checks, &CheckModel::status_changed, this, &IssuesPanel::show_status);
  connect(bake, &QAction::enabledChanged, this, &IssuesPanel::show_status);
  show_status();
}

const Finding* IssuesPanel::chosen() const {
  const int row = current_row(*list_);
  return shown_ && row >= 0 && row < std::ssize(shown_->findings) && !list_->currentItem()->isHidden()
             ? &shown_->findings[row]
             : nullptr;
}

void IssuesPanel::show_findings() {
  const std::string chosen_id = chosen() != nullptr ? chosen()->id() : "";
  const QSignalBlocker quiet(list_);
  shown_ = models_.checks.report();
  set_row_count(*list_, shown_ ? shown_->findings.size() : 0);
  QTreeWidgetItem* current = nullptr;
  for (int row = 0; row < list_->topLevelItemCount(); ++row) {
    const Finding& finding = shown_->findings[row];
    QTreeWidgetItem* item = list_->topLevelItem(row);
    const Color color = color_of(finding);
    item->setText(0, QString::number(row + 1));
    item->setText(1, to_qt(finding.standing()));
    item->setForeground(1, QColor(color.r, color.g, color.b));
    item->setText(2, to_qt(finding.check));
    item->setToolTip(2, to_qt(find_check(finding.check)->title) + ", at " + to_qt(format_position(finding.position)));
    set_wrapped_text(*item, 3, to_qt(finding.message));
    item->setText(4, to_qt(finding.room));
    // A finding that is in no room is about the whole level.
    const bool is_listed = finding.room.empty() ||
                           models_.view.lists_floor(finding.spot.listener.value_or(finding.position).y - head_height_m);
    item->setHidden(!is_listed || (finding.acceptance && !shows_accepted_->isChecked()));
    if (finding.id() == chosen_id && !item->isHidden()) current = item;
  }
  if (current != list_->currentItem()) list_->setCurrentItem(current);
  show_status();
}

void IssuesPanel::show_status() {
  const CheckModel& checks = models_.checks;
  if (!checks.is_watched()) return;
  const bool is_up_to_date = checks.is_up_to_date();
  QString summary = shown_ ? to_qt(shown_->summary()) : "Not checked yet";
  if (shown_ && !shown_->skipped.empty())
    summary += QString(" · %1 checks are waiting for probes").arg(shown_->skipped.size());
  if (shown_ && !is_up_to_date) summary += " · out of date";
  if (checks.is_running()) summary = "Checking: " + to_qt(checks.running_title());
  summary_->setText(models_.document.has_level() ? summary : "The checks need a project");
  progress_->setVisible(checks.is_running());
  progress_->setValue(checks.running_percent());
  run_->setEnabled(checks.can_run());
  save_->setEnabled(shown_ != nullptr);

  const Finding* finding = chosen();
  advice_->setText(list_->topLevelItemCount() > 0 ? "Double-click a finding to go there and listen." : "");
  if (finding != nullptr)
    advice_->setText(to_qt(finding->acceptance ? "Note: " + finding->acceptance->note : finding->advice));
  const bool is_accepted = finding != nullptr && finding->acceptance;
  accept_->setVisible(finding != nullptr);
  accept_->setText(is_accepted ? "Note…" : "Accept…");
  reopen_->setVisible(is_accepted);
  fix_->setVisible(finding != nullptr && finding->fix);
  if (finding == nullptr || !finding->fix) return;
  fix_->setText(as_menu_text(finding->fix->title));
  fix_->setEnabled(finding->fix->apply || bake_->isEnabled());
}

void IssuesPanel::go_there() {
  const Finding* found = chosen();
  if (found == nullptr) return;
  const Finding finding = *found;
  models_.document.select(existing_part(models_.document.shown(), {{finding.object}}));
  models_.visits.begin(finding.spot, finding.position);
  models_.view.change_options([&](ViewOptions& view) { view.coverage = finding.check == "coverage"; });
}

void IssuesPanel::fix() {
  const Finding* finding = chosen();
  if (finding == nullptr || !finding->fix) return;
  const Fix remedy = *finding->fix;
  if (!remedy.apply) {
    bake_->trigger();
    return;
  }
  // A visit can hold the source at its old position. End the visit, so that a source that the fix moves out of a wall
  // does not stay inside the wall.
  if (models_.poses.is_held({finding->object})) models_.visits.end();
  models_.document.edit(to_qt(remedy.title), remedy.apply);
  list_->setCurrentItem(nullptr);
}

void IssuesPanel::accept() {
  const Finding* found = chosen();
  if (found == nullptr) return;
  const Finding finding = *found;
  if (const auto note = ask_for_text(this, "Accept the finding", "Why is this finding acceptable?",
                                     finding.acceptance ? finding.acceptance->note : "")) {
    models_.document.edit("Accept finding", [&](Project& project) { accept_finding(project, finding, *note); });
  }
}

void IssuesPanel::save_report() {
  std::filesystem::path suggestion = models_.document.file().empty() ? "report" : models_.document.file();
  if (const auto file =
          ask_where_to_save(this, "Save the report", suggestion.replace_extension(".html"), models_.document.guard()))
    models_.checks.save_report(*file);
}

}  // namespace earshot
