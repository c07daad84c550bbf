#include "core/bake/estimate.h"

#include <thread>

#include "core/bake/grid.h"
#include "core/bake/region.h"

namespace earshot {
namespace {

/// A coarse grid spends more, for each cell, on its layer and its emitters.
constexpr std::array typical_seconds_per_update{0.85e-9, 0.5e-9, 0.42e-9};
/// Two fields, the grid and the plan; the layer's memory; each emitter's energy bins.
constexpr double bytes_per_cell = 20;
constexpr double bytes_per_emitter = 700;
constexpr double typical_file_bytes_per_emitter = 1.6;
constexpr double file_bytes_per_triangle = 9;

double cell_count(const IndexBox& emitters, const Preset& preset) {
  IndexBox cells = cells_around(emitters, preset).grown(Grid::layer_cells);
  cells.size.x = (cells.size.x + Grid::row_multiple - 1) / Grid::row_multiple * Grid::row_multiple;
  return static_cast<double>(cells.count());
}

double update_count(const IndexBox& emitters, Quality quality) {
  const Preset preset = preset_for(quality);
  return cell_count(emitters, preset) * preset.frames() * steps_per_frame;
}

}  // namespace

void BakeSpeed::add(const ProbeSummary& probe, std::chrono::duration<double> took) {
  if (probe.is_buried()) return;
  Timing& timing = by_quality_.at(static_cast<size_t>(probe.quality));
  timing.seconds += took.count();
  timing.updates += update_count(probe.emitters, probe.quality);
}

void BakeSpeed::add(const BakeSpeed& other) {
  for (size_t quality = 0; quality < by_quality_.size(); ++quality) {
    by_quality_[quality].seconds += other.by_quality_[quality].seconds;
    by_quality_[quality].updates += other.by_quality_[quality].updates;
  }
}

double BakeSpeed::seconds_per_update(Quality quality) const {
  const auto wanted = static_cast<size_t>(quality);
  for (const size_t timed : {wanted, size_t{1}, size_t{2}, size_t{0}}) {
    const auto [seconds, updates] = by_quality_.at(timed);
    if (updates > 0) {
      return seconds / updates * typical_seconds_per_update.at(wanted) / typical_seconds_per_update.at(timed);
    }
  }
  return typical_seconds_per_update.at(wanted);
}

BakeEstimate estimate_bake(const Scene& scene, const Bake& bake, const BakeRequest& request, const BakeSpeed& speed) {
  const Quality quality = request.quality;
  const uint64_t inputs_hash = scene.probe_inputs_hash();
  BakeEstimate estimate;
  double updates = 0;
  double emitters = 0;
  // The probes so far show how well this level compresses. Until there are any, a typical figure stands in.
  double packed_emitters = 1;
  double packed_bytes = typical_file_bytes_per_emitter;
  for (size_t index = 0; index < bake.probes.size(); ++index) {
    const ProbePointer& probe = bake.probes[index];
    const bool fits = probe && probe->summary().inputs_hash == inputs_hash;
    const IndexBox region =
        fits ? probe->summary().emitters : emitter_region(*bake.geometry, bake.layout->positions()[index]);
    const auto count = static_cast<double>(region.count());
    emitters += count;
    if (fits) {
      packed_emitters += count;
      packed_bytes += static_cast<double>(probe->packed_size());
    }
    if ((fits && probe->summary().quality == quality) || !request.includes(bake.layout->positions()[index])) continue;
    ++estimate.probes_left;
    updates += update_count(region, quality);
    estimate.memory_bytes = std::max(
        estimate.memory_bytes, bytes_per_cell * cell_count(region, preset_for(quality)) + bytes_per_emitter * count);
  }
  const auto jobs = static_cast<double>(std::max<size_t>(
      std::min<size_t>(request.jobs > 0 ? request.jobs : std::thread::hardware_concurrency(), estimate.probes_left),
      1));
  estimate.seconds_left = updates * speed.seconds_per_update(quality) / jobs;
  estimate.memory_bytes *= jobs;
  estimate.file_bytes = emitters * packed_bytes / packed_emitters +
                        file_bytes_per_triangle * static_cast<double>(scene.level->mesh.triangles.size());
  return estimate;
}

}  // namespace earshot
