#include <fmt/format.h>

#include <chrono>
#include <utility>

#include "app/cli/inputs.h"
#include "core/bake/job/bake_warnings.h"
#include "core/bake/job/probe_reuse.h"
#include "core/bake/layout/probe_placement.h"
#include "core/base/os/files.h"
#include "core/base/os/system.h"
#include "core/workflow/bake_workflow.h"

namespace earshot {
namespace {

void require_work(const ProjectOptions& inputs, const Project& project, const std::vector<Vec3>& layout,
                  const BakeRequest& request) {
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

BakeRequest request_for(const BakeOptions& options, const Project& project) {
  BakeRequest request = options.quality ? BakeRequest{*options.quality} : BakeRequest::of(project.bake);
  request.focus = options.near.value_or(Vec3(0));
  request.radius_m = options.radius_m;
  request.jobs = options.jobs;
  request.shard = options.shard.value_or(Shard());
  request.must_store = true;
  return request;
}

void print_estimate(const Scene& scene, const Bake& bake, const BakeRequest& request, const BakeOptions& options) {
  const BakeEstimate estimate = estimate_bake(scene, bake, request, sample_speed(scene, bake, request));
  if (const auto warning = long_bake_warning(estimate, request.quality, scene.level->bounds())) warn(*warning);
  fmt::print(options.dry_run ? stdout : stderr,
             "{} probes to bake at {} quality{}: about {}, {} at once in {:.0f} MB\n", estimate.probes_left,
             quality_names.of(request.quality), request.finer_areas.empty() ? "" : " or higher",
             format_duration(estimate.seconds_left), estimate.jobs, estimate.memory_bytes / 1e6);
}

/// Prints the job's progress until it has finished, and returns its last progress.
BakeProgress wait_for(const BakeJob& job) {
  BakeProgress progress = job.progress();
  for (size_t shown = progress.done; !progress.finished;) {
    progress = job.wait(std::chrono::seconds(5));
    if (std::exchange(shown, progress.done) != progress.done) {
      fmt::print(stderr, "{}/{}\n", progress.done, progress.total);
    }
  }
  if (!progress.failure.empty())
    throw Error(progress.failure + ". Finished probes are kept; run the same command to resume");
  return progress;
}

FarmRequest farm_request_for(const BakeOptions& options, const BakeWorkflow& workflow) {
  FarmRequest farm{workflow.request(),
                   workflow.scene().engine->id(),
                   options.slurm_tasks.value_or(1),
                   {path_to_utf8(program_folder() / "earshot-cli"), "bake"}};
  if (options.quality) farm.command.push_back(fmt::format("--quality={}", quality_names.of(*options.quality)));
  if (const auto& near = options.near) {
    farm.command.push_back(fmt::format("--near={},{},{}", near->x, near->y, near->z));
    farm.command.push_back(fmt::format("--radius={}", options.radius_m));
  }
  if (options.jobs > 0) farm.sbatch_options.push_back(fmt::format("--cpus-per-task={}", options.jobs));
  std::ranges::copy(options.sbatch_options, std::back_inserter(farm.sbatch_options));
  farm.throttle = options.slurm_throttle;
  return farm;
}

/// Waits while another command uses the same farm folder.
std::unique_ptr<const FileLock> wait_for_farm(const std::filesystem::path& bake_file) {
  const auto say = [] { fmt::print(stderr, "waiting for another command, which is baking this file on Slurm\n"); };
  return std::make_unique<const FileLock>(lock_file_of(farm_folder_of(bake_file)), say);
}

/// What the steps of the bake command share.
struct BakeRun {
  const ProjectOptions& inputs;
  const BakeOptions& options;
  const Project& project;
  const MeshFiles& files;
  const BakeWorkflow& workflow;
  size_t simulated = 0;
  Scene latest = workflow.scene();  ///< The project's scene as it was when the simulation ended.
};

BakeWorkflow::Saved simulate_and_save(BakeRun& run, const BakeWorkflow::Start& start) {
  const BakeWorkflow& workflow = run.workflow;
  size_t simulated =
      run.options.slurm_tasks ? estimate_bake(workflow.scene(), start.bake, workflow.request(), {}).probes_left : 0;
  std::optional<Farm> farm;
  Bake baked;
  if (run.options.slurm_tasks && (simulated > 0 || exists(farm_folder_of(workflow.output_file())))) {
    farm.emplace(workflow.output_file(), start.bake, farm_request_for(run.options, workflow),
                 [](const std::string& line) { fmt::print(stderr, "{}\n", line); });
    baked = farm->run(run.project, run.files);
    adopt_probes(start.bake, baked);
  } else {
    const std::unique_ptr<BakeJob> job = workflow.start_job(start.bake, workflow.parts());
    simulated = wait_for(*job).simulated;
    baked = job->snapshot();
  }
  run.simulated += simulated;
  const LoadedScene earlier{workflow.scene(), hash_of_scene_settings(run.project)};
  if (const std::optional<Scene> latest = reload_scene(run.inputs, run.options.engine, earlier)) {
    run.latest = *latest;
  } else {
    warn("the project or one of its meshes can no longer be loaded, so the bake may already be stale");
  }
  BakeWorkflow::Saved saved = workflow.save(baked, start.in_files, run.latest);
  if (farm && !saved.is_superseded && saved.lost_probes == 0) farm->delete_folder();
  warn(saved.warnings);
  return saved;
}

void warn_if_still_stale(const BakeRun& run, const Bake& bake) {
  if (bake.inputs != run.latest.inputs) {
    warn("the level changed during the bake, so the bake is already stale. " + describe_staleness(bake, run.latest));
  } else if (const size_t stale = count_stale_probes(bake, run.latest); stale > 0) {
    warn(fmt::format("{} outside that area {} still stale", counted(stale, "probe"), stale == 1 ? "is" : "are"));
  }
}

}  // namespace

void run_bake(const ProjectOptions& inputs, const BakeOptions& options) {
  const auto start = std::chrono::steady_clock::now();
  Project project = open_project(inputs);
  if (options.engine) project.bake.engine = options.engine;
  const MeshFiles files = import_mesh_files(project);
  const Scene scene = open_scene(inputs, project, files);
  if (const auto doubt = implausible_size(scene.level->bounds())) warn(*doubt);
  const std::vector<Vec3> layout = place_probes(*scene.level, project);
  const BakeRequest request = request_for(options, project);
  require_work(inputs, project, layout, request);
  scene.survey(layout);

  const BakeWorkflow workflow(scene, request, bake_target_for(inputs, project), options.shard.has_value());
  std::unique_ptr<const FileLock> farm_lock;
  if (options.slurm_tasks && !options.dry_run) farm_lock = wait_for_farm(workflow.output_file());
  const BakeWorkflow::Start first = options.dry_run ? workflow.prepare_dry_run(layout) : workflow.prepare(layout);
  warn(first.warnings);
  if (first.lowered_probes > 0) {
    warn(fmt::format("{} probes will be lowered to {} quality", first.lowered_probes,
                     quality_names.of(request.quality)));
  }
  if (options.dry_run || (!options.shard && !options.slurm_tasks)) print_estimate(scene, first.bake, request, options);
  if (options.dry_run) return;

  BakeRun run{inputs, options, project, files, workflow};
  const std::filesystem::path file = workflow.output_file();
  BakeWorkflow::Saved saved = simulate_and_save(run, first);
  while (saved.lost_probes > 0) {
    warn(fmt::format("{}: was overwritten during the bake, so {} that it held must be simulated again",
                     path_to_utf8(file), counted(saved.lost_probes, "probe")));
    saved = simulate_and_save(run, workflow.prepare(layout));
  }
  const Bake& bake = saved.bake;
  warn(grid_warnings(bake));
  warn_if_still_stale(run, bake);
  // The next query then has no need to import the level.
  if (!options.shard) remember_verdict(judge_bake(bake, scene), bake, *scene.level, project);
  // A merge may already have deleted a shard.
  std::error_code gone;
  const uintmax_t bytes = std::filesystem::file_size(file, gone);
  fmt::print("{}: {} of {} probes, {} simulated now, {} bytes, {:.1f} s\n", path_to_utf8(file), bake.probes_done(),
             bake.probes.size(), run.simulated, gone ? 0 : bytes,
             std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
}

}  // namespace earshot
