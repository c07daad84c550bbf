#include "core/bake/job/estimate.h"

#include <mutex>

#include "core/base/os/system.h"
#include "core/level/parallel.h"

namespace earshot {
namespace {

constexpr double typical_file_bytes_per_emitter = 1.1;
constexpr double file_bytes_per_triangle = 9;

}  // namespace

void BakeSpeed::add(const ProbeEngine& engine, const ProbeSummary& probe, const ProbeCost& cost) {
  if (cost.simulated_s <= 0) return;
  for (const Quality quality : quality_names.all()) {
    Timing& timing = by_quality_[static_cast<size_t>(probe.quality)][static_cast<size_t>(quality)];
    timing.work += engine.demand_of(probe.emitters, quality).work;
    timing.seconds += engine.predict_seconds(probe, cost, quality);
  }
}

void BakeSpeed::add(const BakeSpeed& other) {
  for (size_t timed = 0; timed < by_quality_.size(); ++timed) {
    for (size_t quality = 0; quality < by_quality_.size(); ++quality) {
      by_quality_[timed][quality].seconds += other.by_quality_[timed][quality].seconds;
      by_quality_[timed][quality].work += other.by_quality_[timed][quality].work;
    }
  }
}

double BakeSpeed::seconds_for(const ProbeDemand& demand, Quality quality) const {
  const auto wanted = static_cast<size_t>(quality);
  for (const size_t timed : {wanted, size_t{1}, size_t{2}, size_t{0}}) {
    if (const auto [seconds, work] = by_quality_.at(timed).at(wanted); work > 0) return demand.work * seconds / work;
  }
  return demand.typical_s;
}

unsigned jobs_that_fit(unsigned cores, double free_bytes, double bytes_per_job) {
  return static_cast<unsigned>(std::clamp<double>(0.8 * free_bytes / std::max(bytes_per_job, 1.0), 1, cores));
}

BakeEstimate estimate_bake(const Scene& scene, const Bake& bake, const BakeRequest& request, const BakeSpeed& speed) {
  BakeEstimate estimate;
  double emitters = 0;
  // The reusable probes show how well this level compresses. Until there are any, a typical ratio is used.
  double packed_emitters = 1;
  double packed_bytes = typical_file_bytes_per_emitter;
  for (size_t index = 0; index < bake.probes.size(); ++index) {
    const ProbePointer& probe = bake.probes[index];
    const Vec3 position = bake.layout->positions()[index];
    const Quality quality = request.quality_at(position);
    const IndexBox region = scene.around(position).emitters;
    const bool is_reusable = scene.can_reuse(probe);
    const auto count = static_cast<double>(region.count());
    if (probe || request.includes(index, position)) emitters += count;
    if (is_reusable) {
      packed_emitters += count;
      packed_bytes += static_cast<double>(probe->packed_size());
    }
    if ((is_reusable && probe->summary().quality == quality) || !request.includes(index, position)) continue;
    ++estimate.probes_left;
    const ProbeDemand demand = scene.engine->demand_of(region, quality);
    estimate.seconds_left += speed.seconds_for(demand, quality);
    estimate.memory_bytes = std::max(estimate.memory_bytes, demand.memory_bytes);
  }
  estimate.jobs =
      request.jobs > 0 ? request.jobs : jobs_that_fit(usable_cores(), free_memory_bytes(), estimate.memory_bytes);
  estimate.jobs = static_cast<unsigned>(std::clamp<size_t>(estimate.probes_left, 1, estimate.jobs));
  estimate.seconds_left /= estimate.jobs;
  estimate.memory_bytes *= estimate.jobs;
  estimate.file_bytes = emitters * packed_bytes / packed_emitters +
                        file_bytes_per_triangle * static_cast<double>(scene.level->mesh.triangles.size());
  return estimate;
}

BakeSpeed sample_speed(const Scene& scene, const Bake& bake, const BakeRequest& request) {
  constexpr size_t sample_count = 10;
  std::vector<Vec3> left;
  for (size_t index = 0; index < bake.probes.size(); ++index) {
    const Vec3 position = bake.layout->positions()[index];
    if (request.includes(index, position) && !scene.can_reuse(bake.probes[index])) left.push_back(position);
  }
  // The samples are drafts, and are taken only if they add a small share to the bake's time.
  if (left.size() < sample_count * (request.quality == Quality::draft ? 24 : 2)) return {};
  BakeSpeed speed;
  std::mutex mutex;
  const auto take_sample = [&](size_t sample) {
    ProbeCost cost;
    const Vec3 position = left[(2 * sample + 1) * left.size() / (2 * sample_count)];
    const ProbePointer probe = simulate_probe(scene, position, Quality::draft, {}, &cost);
    const std::scoped_lock lock(mutex);
    speed.add(*scene.engine, probe->summary(), cost);
  };
  for_each_in_parallel(sample_count, take_sample, estimate_bake(scene, bake, request, {}).jobs);
  return speed;
}

}  // namespace earshot
