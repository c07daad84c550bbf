#pragma once

#include <future>

#include <set>
#include "core/workflow/bake_workflow.h"
#include "core/workflow/project_bake.h"
#include "widgets/model/level/level_model.h"

namespace earshot {

/// A sphere in which probes are baked.
struct BakeArea {
  float radius_m = infinity;
  std::optional<Vec3> center;  ///< If it is not set, the centre is the Baker's focus.
};

/// Holds the bake that the editor shows and plays, and runs the simulation jobs. A preview is a job that starts by
/// itself and simulates missing or stale probes in the background, first at draft quality and then at the project's.
/// Its probes are heard at once and saved in the user's probe cache. Only bake() replaces the project's NAME.bake.
///
/// The focus is the point whose nearest probes are simulated first. The editor keeps it at the listener's position.
class Baker : public QObject {
  Q_OBJECT
 public:
  enum class Activity : uint8_t { idle, previewing, baking };

  Baker(const Document& document, const LevelModel& level, Messages& messages);

  /// Returns the separately opened bake that was passed to show_other(), if there is one. Otherwise returns working(),
  /// or null until the level is loaded.
  [[nodiscard]] const Bake* shown() const;
  /// Returns the project's probes that are finished so far, from NAME.bake and from previews.
  [[nodiscard]] const std::optional<Bake>& working() const { return working_; }
  /// Returns the contents of NAME.bake as it is on disk.
  [[nodiscard]] const std::optional<Bake>& saved() const { return saved_; }
  /// Returns the file of saved(), which is in the user's cache if that has the better bake of a read-only project.
  [[nodiscard]] const std::filesystem::path& saved_file() const { return saved_file_; }

  [[nodiscard]] const std::shared_ptr<const OtherBake>& other() const { return other_; }
  /// Shows a bake that is not the project's. Pass null to show the project's own bake again.
  void show_other(std::shared_ptr<const OtherBake> other);

  [[nodiscard]] Activity activity() const { return activity_; }
  [[nodiscard]] const BakeProgress& progress() const { return progress_; }
  /// Estimates the cost of bake(`area`). It covers each probe in the area that working() cannot
  /// supply: one that is unbaked or stale, has another quality, or comes from another version of the simulation engine.
  [[nodiscard]] std::optional<BakeEstimate> estimate(const BakeArea& area = {}) const;

  /// Returns the area of the bake that is running, or the whole level if none is.
  [[nodiscard]] BakeArea running_area() const {
    return activity_ == Activity::baking ? BakeArea{area_radius_m_, area_center_} : BakeArea();
  }

  [[nodiscard]] bool previews() const { return previews_; }
  void set_previews(bool previews);
  void set_focus(Vec3 focus);

  [[nodiscard]] bool can_bake() const;
  /// Bakes the probes in the area at the project's quality, and writes them to NAME.bake together
  /// with the existing probes outside it. The document must have a file. If the bake would lower the quality
  /// of some of the file's probes, `may_lower` is called first with their number, and can return false to cancel.
  void bake(const BakeArea& area, std::function<bool(size_t)> may_lower);
  /// Stops all simulation and turns previews off. Finished probes stay in the cache.
  void cancel();

 Q_SIGNALS:
  /// shown() now returns a different bake, or its probes have changed.
  void bake_changed();
  void status_changed();

 private:
  void forget_document();
  void follow_file();
  void read_saved();
  void follow_level();
  [[nodiscard]] BakeWorkflow workflow(Activity activity) const;
  void start_job(Activity activity);
  void retire_job();
  void poll_job();
  void write_bake();
  void take_written(const BakeWorkflow::Saved& written, const std::filesystem::path& file, const FileStamp& stamp);
  void drop_probes(const std::set<ProbePointer>& unreadable);

  const Document& document_;
  const LevelModel& level_;
  Messages& messages_;
  std::filesystem::path project_file_;
  std::vector<FoundBake> found_;  ///< The project's bake files. There are two only if its folder is read-only.
  std::map<std::filesystem::path, FileStamp> stamps_;  ///< The stamps of the files as they were last read or written.
  std::filesystem::path saved_file_;
  std::optional<Bake> saved_;
  BakeTarget target_;
  Bake in_files_at_start_;
  bool is_reading_saved_ = false;
  std::optional<Bake> working_;
  const ProbeEngine* working_engine_ = nullptr;  ///< The engine that `working_` is being baked with.
  std::shared_ptr<const OtherBake> other_;
  bool previews_ = true;
  Vec3 focus_{0};
  /// The area that the last bake() call asked for. It stays fixed when the focus moves.
  Vec3 area_center_{0};
  float area_radius_m_ = infinity;
  Activity activity_ = Activity::idle;
  BakeProgress progress_;
  BakeSpeed earlier_speed_;
  FileWatch watch_;
  QTimer poll_timer_;
  std::unique_ptr<BakeJob> job_;
  std::vector<std::future<void>> retiring_;
  Worker reader_;
  Worker writer_;
};

/// Returns the level that is shown, which is the other bake's if one is open. Returns null until there is a level.
inline std::shared_ptr<const Place> shown_place(const LevelModel& level, const Baker& baker) {
  if (baker.other()) return baker.other()->place;
  return level.loaded() ? level.loaded()->place : nullptr;
}

}  // namespace earshot
