#pragma once

#include "core/checks/report/report.h"
#include "widgets/model/level/baker.h"
#include "widgets/model/sound/design_model.h"

namespace earshot {

/// Runs the checks in the background on the current project, including its preview probes, and holds the findings.
class CheckModel : public QObject {
  Q_OBJECT
 public:
  CheckModel(const Document& document, const LevelModel& level, const Baker& baker, Messages& messages);

  /// Returns the latest report, or null until the checks have run.
  [[nodiscard]] const std::shared_ptr<const Report>& report() const { return report_; }
  [[nodiscard]] bool is_up_to_date() const { return report_ && !is_running() && current_inputs() == checked_; }

  /// While `watched` is set, the checks run again after each edit and whenever the simulation ends.
  void set_watched(bool watched);
  [[nodiscard]] bool is_watched() const { return is_watched_; }
  /// Sets the play sessions whose routes are checked too.
  void set_captures(CaptureReplays captures);
  [[nodiscard]] bool can_run() const { return baker_.working() && level_.loaded() && !level_.is_loading(); }
  void run();

  [[nodiscard]] bool is_running() const { return worker_.is_busy(); }
  [[nodiscard]] const std::string& running_title() const { return running_title_; }
  [[nodiscard]] int running_percent() const { return running_percent_; }

  /// Saves the report as JUnit XML, JSON or text if the extension is .xml, .json or .txt, and otherwise as HTML.
  void save_report(const std::filesystem::path& file);

 Q_SIGNALS:
  void report_changed();
  void status_changed();

 private:
  struct Inputs {
    /// The project without its acceptances, bookmarks and listeners, whose edits do not rerun the checks.
    Project project;
    std::shared_ptr<const LoadedLevel> level;
    std::vector<ProbePointer> probes;
    std::vector<ProbePointer> saved_probes;
    CaptureReplays captures;

    bool operator==(const Inputs&) const = default;
  };

  [[nodiscard]] Inputs current_inputs() const;
  void run_if_needed();
  void follow_document();
  void take(Report report);

  const Document& document_;
  const LevelModel& level_;
  const Baker& baker_;
  Messages& messages_;
  bool is_watched_ = false;
  CaptureReplays captures_;
  Inputs checked_;
  std::vector<Acceptance> accepted_;
  std::shared_ptr<const Report> report_;
  std::string running_title_;
  int running_percent_ = 0;
  QTimer rerun_timer_;
  Worker writer_;
  Worker worker_;
};

}  // namespace earshot
