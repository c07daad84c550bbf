#include "core/bake/bake_job.h"

#include "core/bake/probe_simulation.h"
#include "core/base/error.h"
#include "core/base/system.h"

namespace earshot {

BakeJob::BakeJob(Scene scene, Bake start, const BakeRequest& request, ProbeStore store,
                 std::function<void()> on_progress)
    : scene_(std::move(scene)),
      inputs_hash_(scene_.probe_inputs_hash()),
      request_(request),
      passes_{request.quality},
      store_(std::move(store)),
      on_progress_(std::move(on_progress)),
      bake_(std::move(start)),
      busy_(bake_.probes.size()) {
  if (request.is_preview && request.quality != Quality::draft) passes_.insert(passes_.begin(), Quality::draft);
  for (size_t probe = 0; probe < bake_.probes.size(); ++probe) {
    if (request.includes(bake_.layout->positions()[probe])) wanted_.push_back(probe);
  }
  const size_t jobs = request.jobs > 0 ? request.jobs : std::thread::hardware_concurrency();
  const size_t worker_count = std::max<size_t>(std::min(jobs, wanted_.size()), 1);
  working_ = worker_count;
  while (workers_.size() < worker_count) workers_.emplace_back([this] { work(); });
}

BakeJob::~BakeJob() {
  stop_.request_stop();
}

void BakeJob::set_focus(Vec3 focus) {
  const std::scoped_lock lock(mutex_);
  request_.focus = focus;
}

Bake BakeJob::snapshot() const {
  const std::scoped_lock lock(mutex_);
  return bake_;
}

BakeProgress BakeJob::progress() const {
  const std::scoped_lock lock(mutex_);
  return current_progress();
}

BakeProgress BakeJob::wait(std::chrono::milliseconds patience) const {
  std::unique_lock lock(mutex_);
  finished_.wait_for(lock, patience, [&] { return working_ == 0; });
  return current_progress();
}

bool BakeJob::satisfies(size_t probe, Quality quality) const {
  if (!bake_.probes[probe]) return false;
  const ProbeSummary& summary = bake_.probes[probe]->summary();
  return summary.inputs_hash == inputs_hash_ &&
         (request_.is_preview ? summary.quality >= quality : summary.quality == quality);
}

std::optional<BakeJob::Task> BakeJob::next_task() const {
  for (const Quality quality : passes_) {
    std::optional<Task> nearest;
    float nearest_m = infinity;
    for (const size_t probe : wanted_) {
      const float distance_m = glm::distance(bake_.layout->positions()[probe], request_.focus);
      if (distance_m >= nearest_m || busy_[probe] || satisfies(probe, quality)) continue;
      nearest = {probe, quality};
      nearest_m = distance_m;
    }
    if (nearest) return nearest;
  }
  return std::nullopt;
}

BakeProgress BakeJob::current_progress() const {
  BakeProgress progress = progress_;
  progress.total = wanted_.size();
  progress.finished = working_ == 0;
  for (const Quality quality : passes_) {
    progress.quality = quality;
    progress.done = std::ranges::count_if(wanted_, [&](size_t probe) { return satisfies(probe, quality); });
    if (progress.done < progress.total) break;
  }
  return progress;
}

ProbePointer BakeJob::obtain(const Task& task) {
  const Vec3 position = bake_.layout->positions()[task.probe];
  if (ProbePointer stored = store_.find(inputs_hash_, position, request_.quality)) return stored;
  if (ProbePointer stored = store_.find(inputs_hash_, position, task.quality)) return stored;
  const auto start = std::chrono::steady_clock::now();
  ProbePointer probe = simulate_probe(scene_, position, task.quality, stop_.get_token());
  if (!probe) return nullptr;
  std::string store_failure;
  try {
    store_.save(*probe);
  } catch (const Error& problem) {
    store_failure = problem.what();
  }
  const std::scoped_lock lock(mutex_);
  ++progress_.simulated;
  progress_.speed.add(probe->summary(), std::chrono::steady_clock::now() - start);
  if (progress_.store_failure.empty()) progress_.store_failure = store_failure;
  return probe;
}

void BakeJob::work() {
  lower_thread_priority();
  std::unique_lock lock(mutex_);
  while (const auto task = stop_.stop_requested() ? std::nullopt : next_task()) {
    busy_[task->probe] = true;
    lock.unlock();
    ProbePointer probe;
    std::string failure;
    try {
      probe = obtain(*task);
    } catch (const std::bad_alloc&) {
      failure = "there is not enough memory for a probe; use fewer jobs or a lower quality";
    } catch (const std::exception& problem) {
      failure = problem.what();
    }
    lock.lock();
    busy_[task->probe] = false;
    if (probe) bake_.probes[task->probe] = probe;
    if (!failure.empty()) {
      progress_.failure = failure;
      stop_.request_stop();
    }
    lock.unlock();
    if (on_progress_) on_progress_();
    lock.lock();
  }
  --working_;
  lock.unlock();
  finished_.notify_all();
  if (on_progress_) on_progress_();
}

void adopt_probes(const Bake& earlier, Bake& bake) {
  for (size_t probe = 0; probe < bake.probes.size(); ++probe) {
    if (!bake.probes[probe]) bake.probes[probe] = earlier.probe_at(bake.layout->positions()[probe]);
  }
}

size_t count_lowered_probes(const Bake& bake, const BakeRequest& request) {
  return std::ranges::count_if(bake.probes, [&](const ProbePointer& probe) {
    return probe && probe->summary().quality > request.quality && request.includes(probe->summary().position);
  });
}

}  // namespace earshot
