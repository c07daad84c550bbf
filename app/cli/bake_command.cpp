#include <fmt/format.h>

#include <chrono>
#include <utility>

#include "app/cli/inputs.h"
#include "core/bake/bake_file.h"
#include "core/bake/bake_job.h"
#include "core/bake/bake_warnings.h"
#include "core/bake/probe_placement.h"

namespace earshot {
namespace {

void require_work(const ProjectOptions& inputs, const Project& project, const Bake& bake, const BakeRequest& request) {
  const std::vector<Vec3>& layout = bake.layout->positions();
  if (layout.empty()) {
    throw Error(inputs.project, project.bake.auto_probes
                                    ? "the level has no floor to stand on, so there are no probes; check its unit_m "
                                      "and up axis and bake.volumes, or add bake.pinned_probes"
                                    : "there are no probes: bake.auto_probes is off and none is pinned");
  }
  const auto distance_m = [&](Vec3 probe) { return glm::distance(probe, request.focus); };
  if (const Vec3 nearest = std::ranges::min(layout, {}, distance_m); distance_m(nearest) > request.radius_m) {
    throw Error(fmt::format("no probe is within {} m of that point; the nearest is {:.2f} m away, at {},{},{}",
                            request.radius_m, distance_m(nearest), nearest.x, nearest.y, nearest.z));
  }
}

BakeProgress follow_job(const BakeJob& job) {
  BakeProgress progress = job.progress();
  for (size_t shown = progress.done; !progress.finished;) {
    progress = job.wait(std::chrono::seconds(5));
    if (std::exchange(shown, progress.done) != progress.done) {
      fmt::print(stderr, "{}/{}\n", progress.done, progress.total);
    }
  }
  return progress;
}

}  // namespace

void run_bake(const ProjectOptions& inputs, const BakeOptions& options) {
  const auto start = std::chrono::steady_clock::now();
  const Project project = open_project(inputs);
  const Scene scene = open_scene(inputs, project);
  if (const auto doubt = implausible_size(scene.level->bounds())) warn(*doubt);
  Bake bake = empty_bake(scene, place_probes(*scene.level, project));
  const BakeRequest request{.quality = options.quality.value_or(project.bake.quality),
                            .focus = options.near.value_or(Vec3(0)),
                            .radius_m = options.radius_m,
                            .jobs = options.jobs};
  require_work(inputs, project, bake, request);

  const std::filesystem::path file = bake_file_for(inputs);
  Warnings warnings;
  if (const auto earlier = read_bake_to_replace(file, warnings)) adopt_probes(*earlier, bake);
  warn(warnings);
  if (const size_t lowered = count_lowered_probes(bake, request); lowered > 0) {
    warn(fmt::format("{} probes will be lowered to {} quality", lowered, quality_names.of(request.quality)));
  }

  const BakeEstimate estimate = estimate_bake(scene, bake, request, {});
  if (const auto warning = long_bake_warning(estimate, request.quality, scene.level->bounds())) warn(*warning);
  fmt::print(options.dry_run ? stdout : stderr, "{} probes to bake at {} quality: about {}, with {:.0f} MB of memory\n",
             estimate.probes_left, quality_names.of(request.quality), format_duration(estimate.seconds_left),
             estimate.memory_bytes / 1e6);
  if (options.dry_run) return;

  // Finished probes wait here until the bake is written, so that the same command resumes after an interruption.
  const ProbeStore parts(std::filesystem::path(file) += ".parts");
  const BakeJob job(scene, bake, request, parts);
  const BakeProgress progress = follow_job(job);
  if (!progress.failure.empty()) throw Error(progress.failure);
  bake = job.snapshot();
  save_bake(bake, file);
  parts.remove(bake.probes);

  warn(grid_warnings(bake));
  fmt::print("{}: {} of {} probes, {} simulated now, {} bytes, {:.1f} s\n", path_to_utf8(file), bake.probes_done(),
             bake.probes.size(), progress.simulated, std::filesystem::file_size(file),
             std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
}

}  // namespace earshot
