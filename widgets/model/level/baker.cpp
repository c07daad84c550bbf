#include "widgets/model/level/baker.h"

#include <utility>

#include "core/bake/job/bake_warnings.h"
#include "core/bake/job/probe_reuse.h"
#include "core/project/file/project_file.h"
#include "widgets/qt_text.h"

namespace earshot {
namespace {

constexpr uintmax_t cache_budget_bytes = uintmax_t{2} << 30;

/// Returns the probes whose file has been overwritten in place.
std::set<ProbePointer> unreadable_probes(const std::optional<Bake>& bake) {
  std::set<ProbePointer> probes;
  if (!bake) return probes;
  std::ranges::copy_if(bake->probes, std::inserter(probes, probes.end()),
                       [](const ProbePointer& probe) { return probe && !is_readable(*probe); });
  return probes;
}

BakeRequest within(BakeRequest request, Vec3 center, float radius_m) {
  request.focus = center;
  request.radius_m = radius_m;
  return request;
}

}  // namespace

Baker::Baker(const Document& document, const LevelModel& level, Messages& messages)
    : document_(document),
      level_(level),
      messages_(messages),
      reader_([this](const std::string& problem) {
        messages_.warn(problem);
        found_.clear();
        is_reading_saved_ = false;
        follow_level();
      }),
      writer_([this](const std::string& problem) {
        messages_.warn("The bake was not saved: " + problem);
        start_job(Activity::previewing);
      }) {
  connect(&document, &Document::replaced, this, &Baker::forget_document);
  connect(&document, &Document::settled, this, &Baker::follow_file);
  connect(&level, &LevelModel::changed, this, &Baker::follow_level);
  connect(&watch_, &FileWatch::changed, this, [this](const std::filesystem::path& file) {
    if (FileStamp::of(file) != stamps_[file]) read_saved();
  });
  poll_timer_.setSingleShot(true);
  poll_timer_.setInterval(std::chrono::milliseconds(150));
  connect(&poll_timer_, &QTimer::timeout, this, &Baker::poll_job);
  retiring_.push_back(std::async(std::launch::async, [] { ProbeStore::user_cache().trim(cache_budget_bytes); }));
}

const Bake* Baker::shown() const {
  if (other_) return &other_->bake;
  return working_ ? &*working_ : nullptr;
}

void Baker::show_other(std::shared_ptr<const OtherBake> other) {
  other_ = std::move(other);
  Q_EMIT bake_changed();
  Q_EMIT status_changed();
}

std::optional<BakeEstimate> Baker::estimate(const BakeArea& area) const {
  if (!working_ || !level_.loaded()) return std::nullopt;
  BakeSpeed speed = earlier_speed_;
  speed.add(progress_.speed);
  return estimate_bake(level_.loaded()->scene, *working_,
                       within(level_.loaded()->request, area.center.value_or(focus_), area.radius_m), speed);
}

void Baker::set_previews(bool previews) {
  previews_ = previews;
  if (activity_ != Activity::baking) start_job(Activity::previewing);
}

void Baker::set_focus(Vec3 focus) {
  focus_ = focus;
  if (job_) job_->set_focus(focus);
}

bool Baker::can_bake() const {
  return working_ && !working_->probes.empty() && level_.problem().empty() && activity_ != Activity::baking;
}

void Baker::bake(const BakeArea& area, std::function<bool(size_t)> may_lower) {
  area_center_ = area.center.value_or(focus_);
  area_radius_m_ = area.radius_m;
  target_ = bake_target_of(document_.project(), project_file_);
  watch_.watch(bake_files_of(project_file_));
  // The request comes from the document, because the loaded level may lag behind an edit.
  const BakeWorkflow checked(level_.loaded()->scene,
                             within(BakeRequest::of(document_.project().bake), area_center_, area_radius_m_), target_);
  writer_.submit([this, checked, layout = level_.loaded()->layout, may_lower = std::move(may_lower)](const auto&) {
    return [this, may_lower, start = checked.prepare(layout)] {
      messages_.warn_of(start.warnings);
      if (start.lowered_probes > 0 && !may_lower(start.lowered_probes)) return;
      in_files_at_start_ = start.in_files;
      if (working_) take_better_probes(start.bake, level_.loaded()->scene, *working_);
      start_job(Activity::baking);
    };
  });
}

BakeWorkflow Baker::workflow(Activity activity) const {
  const bool is_preview = activity == Activity::previewing;
  BakeRequest request = is_preview ? within(level_.loaded()->request, focus_, infinity)
                                   : within(level_.loaded()->request, area_center_, area_radius_m_);
  request.is_preview = is_preview;
  return {level_.loaded()->scene, request, target_};
}

void Baker::cancel() {
  writer_.cancel();
  previews_ = false;
  start_job(Activity::idle);
}

void Baker::forget_document() {
  retire_job();
  reader_.cancel();
  writer_.cancel();
  activity_ = Activity::idle;
  previews_ = true;
  earlier_speed_ = {};
  working_.reset();
  found_.clear();
  saved_.reset();
  saved_file_.clear();
  is_reading_saved_ = false;
  project_file_.clear();
  watch_.watch({});
  show_other(nullptr);
}

void Baker::follow_file() {
  if (document_.file().empty() || project_file_ == document_.file()) return;
  // The project was saved under a new name. The user did not ask to overwrite that name's bake, so stop baking.
  if (activity_ == Activity::baking) start_job(Activity::previewing);
  project_file_ = document_.file();
  watch_.watch(bake_files_of(project_file_));
  read_saved();
}

void Baker::read_saved() {
  is_reading_saved_ = true;
  const std::vector<std::filesystem::path> files = bake_files_of(project_file_);
  for (const std::filesystem::path& file : files) stamps_[file] = FileStamp::of(file);
  reader_.submit([this, files, in_use = working_](const auto&) {
    Warnings warnings;
    std::vector<FoundBake> found;
    try {
      found = read_bakes(files, warnings);
    } catch (const Error& problem) {
      // The probes in use must be checked even if the file is damaged, so this is no failure of the task.
      warnings.emplace_back(problem.what());
    }
    return [this, found, warnings, unreadable = unreadable_probes(in_use)] {
      messages_.warn_of(warnings);
      found_ = found;
      is_reading_saved_ = false;
      drop_probes(unreadable);
      follow_level();
    };
  });
}

void Baker::drop_probes(const std::set<ProbePointer>& unreadable) {
  if (!working_ || unreadable.empty()) return;
  std::ranges::replace_if(
      working_->probes, [&](const ProbePointer& probe) { return unreadable.contains(probe); }, nullptr);
  start_job(activity_ == Activity::baking ? Activity::baking : Activity::previewing);
  Q_EMIT bake_changed();
}

void Baker::follow_level() {
  const std::shared_ptr<const LoadedLevel>& loaded = level_.loaded();
  const FoundBake* best = found_.empty() ? nullptr : &found_.front();
  if (loaded && found_.size() > 1) best = best_bake(found_, loaded->scene);
  saved_ = best != nullptr ? std::optional(best->bake) : std::nullopt;
  saved_file_ = best != nullptr ? best->file : std::filesystem::path();
  if (loaded && !is_reading_saved_) {
    const Scene& scene = loaded->scene;
    const bool is_same = working_ && working_->inputs == scene.inputs && working_->geometry == scene.level->geometry &&
                         working_->layout->positions() == loaded->layout && working_engine_ == scene.engine;
    working_engine_ = scene.engine;
    Bake bake = is_same ? *working_ : empty_bake(scene, loaded->layout);
    if (working_) take_better_probes(*working_, scene, bake);
    for (const FoundBake& found : found_) take_better_probes(found.bake, scene, bake);
    // A running bake may replace higher-quality probes on purpose, so the saved probes are not restored meanwhile.
    if (!is_same || (activity_ != Activity::baking && bake.probes != working_->probes)) {
      working_ = bake;
      start_job(activity_ == Activity::baking ? Activity::baking : Activity::previewing);
      Q_EMIT bake_changed();
    }
  }
  Q_EMIT status_changed();
}

void Baker::retire_job() {
  earlier_speed_.add(std::exchange(progress_, {}).speed);
  // A job's threads take a moment to stop, so the job is destroyed in the background to avoid blocking the UI.
  std::erase_if(retiring_,
                [](const auto& end) { return end.wait_for(std::chrono::seconds(0)) == std::future_status::ready; });
  if (job_) retiring_.push_back(std::async(std::launch::async, [job = std::move(job_)]() mutable { job.reset(); }));
}

void Baker::start_job(Activity activity) {
  retire_job();
  activity_ = activity;
  if (!working_ || (activity == Activity::previewing && !previews_)) activity_ = Activity::idle;
  if (working_ && activity_ != Activity::idle) {
    job_ = workflow(activity_).start_job(*working_, ProbeStore::user_cache(), [this] {
      QMetaObject::invokeMethod(&poll_timer_, [this] {
        if (!poll_timer_.isActive()) poll_timer_.start();
      });
    });
    progress_ = job_->progress();
  }
  Q_EMIT status_changed();
}

void Baker::poll_job() {
  if (!job_) return;
  const BakeProgress before = std::exchange(progress_, job_->progress());
  working_ = job_->snapshot();
  if (progress_.store_failure != before.store_failure) {
    messages_.warn("Previews cannot be kept: " + progress_.store_failure);
  }
  if (progress_.finished && !before.finished && progress_.simulated > 0) messages_.warn_of(grid_warnings(*working_));
  if (!progress_.failure.empty()) {
    messages_.warn("Baking stopped: " + progress_.failure);
    start_job(Activity::idle);
  } else if (progress_.finished && activity_ == Activity::previewing) {
    start_job(Activity::idle);
  } else if (progress_.finished && level_.is_loading()) {
    poll_timer_.start();  // The level is reloading after an edit, which may leave more probes to bake.
  } else if (progress_.finished) {
    write_bake();
  }
  Q_EMIT bake_changed();
  Q_EMIT status_changed();
}

void Baker::write_bake() {
  job_.reset();
  if (!working_) return;
  writer_.submit(
      [this, steps = workflow(Activity::baking), bake = *working_, in_files = in_files_at_start_](const auto&) {
        const BakeWorkflow::Saved written = steps.save(bake, in_files, steps.scene());
        return [this, written, file = steps.output_file(), stamp = FileStamp::of(steps.output_file()),
                unreadable = written.lost_probes > 0 ? unreadable_probes(bake) : std::set<ProbePointer>()] {
          drop_probes(unreadable);
          if (written.lost_probes == 0) take_written(written, file, stamp);
        };
      });
}

void Baker::take_written(const BakeWorkflow::Saved& written, const std::filesystem::path& file,
                         const FileStamp& stamp) {
  std::erase_if(found_, [&](const FoundBake& found) { return found.file == file; });
  found_.insert(found_.begin(), {file, written.bake});
  stamps_[file] = stamp;
  in_files_at_start_ = written.bake;
  messages_.warn_of(written.warnings);
  // A job is running if the level was edited during the write. That job saves the file again.
  if (!job_) {
    const bool is_beside = file == bake_file_of(project_file_);
    Q_EMIT messages_.said("Saved " + path_to_qt(file.filename()) +
                          (is_beside ? "" : " in your cache, as the project's folder is read-only"));
    start_job(Activity::previewing);
  }
  follow_level();
  // A read that began before the write would bring the older file back.
  if (is_reading_saved_) {
    reader_.cancel();
    read_saved();
  }
}

}  // namespace earshot
