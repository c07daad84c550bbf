#include "widgets/model/analysis/check_model.h"

#include <utility>

#include "core/base/os/files.h"
#include "core/checks/report/report_formats.h"
#include "core/project/library.h"
#include "widgets/qt_text.h"

namespace earshot {

CheckModel::CheckModel(const Document& document, const LevelModel& level, const Baker& baker, Messages& messages)
    : document_(document),
      level_(level),
      baker_(baker),
      messages_(messages),
      writer_(messages.warner()),
      worker_([this](const std::string& problem) {
        messages_.warn("The checks could not run: " + problem);
        Q_EMIT status_changed();
      }) {
  rerun_timer_.setSingleShot(true);
  rerun_timer_.setInterval(std::chrono::milliseconds(400));
  connect(&rerun_timer_, &QTimer::timeout, this, &CheckModel::run_if_needed);
  connect(&document, &Document::replaced, this, [this] {
    worker_.cancel();
    checked_ = {};
    report_.reset();
    Q_EMIT report_changed();
  });
  connect(&document, &Document::changed, this, &CheckModel::follow_document);
  connect(&document, &Document::settled, &rerun_timer_, qOverload<>(&QTimer::start));
  connect(&baker, &Baker::status_changed, this, [this] {
    if (!rerun_timer_.isActive()) rerun_timer_.start();
  });
}

CheckModel::Inputs CheckModel::current_inputs() const {
  Inputs inputs{document_.as_designed(), level_.loaded()};
  inputs.captures = captures_;
  inputs.project.accepted.clear();
  inputs.project.bookmarks.clear();
  // Moving the listener to hear a finding must not restart the checks.
  inputs.project.listeners.clear();
  if (const auto& working = baker_.working()) inputs.probes = working->probes;
  if (const auto& saved = baker_.saved()) inputs.saved_probes = saved->probes;
  return inputs;
}

void CheckModel::set_watched(bool watched) {
  is_watched_ = watched;
  if (watched) rerun_timer_.start();
  Q_EMIT status_changed();
}

void CheckModel::set_captures(CaptureReplays captures) {
  captures_ = std::move(captures);
  rerun_timer_.start();
}

void CheckModel::follow_document() {
  if (report_ && document_.as_designed().accepted != accepted_) take(*report_);
  rerun_timer_.start();
}

void CheckModel::run_if_needed() {
  if (!is_watched_) return;
  Inputs now = current_inputs();
  // New probes do not restart the checks while the simulation runs, because the simulation needs the CPU more.
  if (baker_.activity() != Baker::Activity::idle) now.probes = checked_.probes;
  if (now != checked_ && !document_.is_in_gesture()) run();
  Q_EMIT status_changed();
}

void CheckModel::run() {
  const std::optional<Bake>& working = baker_.working();
  if (!can_run() || !working) return;
  worker_.cancel();
  checked_ = current_inputs();
  running_title_ = "Starting";
  running_percent_ = 0;
  const std::shared_ptr<const Place>& place = checked_.level->place;
  CheckInputs subject{
      document_.as_designed(), checked_.level->scene, {place, &place->floors}, *working, baker_.saved()};
  subject.captures = captures_;
  worker_.submit([this, subject = std::move(subject)](const std::stop_token& stop) mutable {
    subject.listening = {std::make_shared<Design>(design_data_of(subject.project), subject.scene.rooms())};
    std::pair<std::string_view, int> shown;
    const auto show = [&](std::string_view title, float share) {
      const std::pair step(title, static_cast<int>(100 * share));
      if (std::exchange(shown, step) == step) return;
      QMetaObject::invokeMethod(this, [this, step, stop] {
        if (stop.stop_requested()) return;
        std::tie(running_title_, running_percent_) = step;
        Q_EMIT status_changed();
      });
    };
    return [this, report = run_checks(subject, {show, stop})] { take(report); };
  });
  Q_EMIT status_changed();
}

void CheckModel::take(Report report) {
  accepted_ = document_.as_designed().accepted;
  apply_acceptances(accepted_, report.findings);
  report_ = std::make_shared<Report>(std::move(report));
  Q_EMIT report_changed();
  Q_EMIT status_changed();
}

void CheckModel::save_report(const std::filesystem::path& file) {
  if (!report_) return;
  writer_.submit([this, file, report = report_, title = path_to_utf8(document_.file().stem())](const auto&) {
    const std::string kind = ascii_lowercase(path_to_utf8(file.extension()));
    if (kind == ".xml") {
      write_file(file, report_as_junit(*report, title, Severity::error));
    } else if (kind == ".json" || kind == ".txt") {
      write_file(file, kind == ".json" ? report_as_json(*report) : report_as_text(*report));
    } else {
      write_file(file, report_as_html(*report, title));
    }
    return [this, file] { Q_EMIT messages_.said("Saved " + path_to_qt(file)); };
  });
}

}  // namespace earshot
