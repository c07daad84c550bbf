#include <numeric>

#include "core/bake/job/bake_job.h"
#include "core/bake/job/engines.h"
#include "core/bake/layout/probe_placement.h"
#include "tests/bench/timing.h"
#include "tests/support/scenes.h"

namespace earshot {
namespace {

double seconds_to_bake(const Scene& scene, const std::vector<Vec3>& probes, const BakeRequest& request,
                       Bake* baked = nullptr) {
  const ScratchFolder folder;
  return milliseconds_for([&] {
           const BakeJob job(scene, empty_bake(scene, probes), request, ProbeStore(folder.path()));
           job.wait(std::chrono::hours(1));
           if (baked != nullptr) *baked = job.snapshot();
         }) /
         1000;
}

void two_cores_against_one(benchmark::State& state) {
  const Scene scene = demo_scene();
  const std::vector<Vec3> probes = evenly_spaced_probes(place_probes(*scene.level, {}), 12);
  for ([[maybe_unused]] const auto round : state) {
    const double one_s = seconds_to_bake(scene, probes, {.jobs = 1});
    const double two_s = seconds_to_bake(scene, probes, {.jobs = 2});
    state.counters = {{"one_s", one_s}, {"two_s", two_s}, {"times_faster", one_s / two_s}};
  }
}
BENCHMARK(two_cores_against_one)->Iterations(1)->Unit(benchmark::kSecond);

/// Estimates a whole bake's cost as its probe count times the mean time of a sample of probes, at draft quality.
void cost_at_ten_times_the_area(benchmark::State& state) {
  const auto measure = [&](const std::string& name, int plots_per_side) {
    const Scene scene = town(plots_per_side, 12).scene(0.1F);
    std::vector<Vec3> probes;
    state.counters[name + "_layout_s"] = milliseconds_for([&] { probes = place_probes(*scene.level, {}); }) / 1000;
    const double probe_s =
        seconds_to_bake(scene, evenly_spaced_probes(probes, 11), {.quality = Quality::draft, .jobs = 1}) / 11;
    state.counters[name + "_probes"] = static_cast<double>(probes.size());
    state.counters[name + "_probe_s"] = probe_s;
    return probe_s * static_cast<double>(probes.size());
  };
  for ([[maybe_unused]] const auto round : state) {
    state.counters["times_the_cost"] = measure("large", 44) / measure("small", 14);
  }
}
BENCHMARK(cost_at_ten_times_the_area)->Iterations(1)->Unit(benchmark::kSecond);

void layout_of_a_town_on_two_kilometres(benchmark::State& state) {
  const auto level = TestMesh().ground(1000).add(town(20, 12)).level();
  for ([[maybe_unused]] const auto round : state) {
    state.counters["probes"] = static_cast<double>(place_probes(*level, {}).size());
  }
}
BENCHMARK(layout_of_a_town_on_two_kilometres)->Iterations(1)->Unit(benchmark::kSecond)->UseRealTime();

/// Compares the command line's initial time estimate with a real bake of the same probes, and reports their sizes.
void measure_estimate(benchmark::State& state, const Project& project, size_t probe_count) {
  const Scene scene = scene_of(import_level(project), project);
  const std::vector<Vec3> layout = place_probes(*scene.level, project);
  const std::vector<Vec3> probes = evenly_spaced_probes(layout, probe_count);
  for ([[maybe_unused]] const auto round : state) {
    const BakeSpeed speed = sample_speed(scene, empty_bake(scene, layout), {});
    Bake baked;
    state.counters["estimate_s"] = estimate_bake(scene, empty_bake(scene, probes), {}, speed).seconds_left;
    state.counters["took_s"] = seconds_to_bake(scene, probes, {}, &baked);
    std::vector<double> sizes_kb;
    sizes_kb.reserve(probe_count);
    for (const ProbePointer& probe : baked.probes) sizes_kb.push_back(static_cast<double>(probe->packed_size()) / 1000);
    state.counters["mean_KB"] = std::reduce(sizes_kb.begin(), sizes_kb.end()) / static_cast<double>(probe_count);
    state.counters["largest_KB"] = std::ranges::max(sizes_kb);
  }
}

void estimate_and_size_demo(benchmark::State& state) {
  Warnings warnings;
  measure_estimate(state, load_project(demo_project_file(), warnings), 14);
}
BENCHMARK(estimate_and_size_demo)->Iterations(1)->Unit(benchmark::kSecond);

void estimate_and_size_arena(benchmark::State& state) {
  if (has_large_level(state)) measure_estimate(state, large_project(), 12);
}
BENCHMARK(estimate_and_size_arena)->Iterations(1)->Unit(benchmark::kSecond);

/// The engine's typical costs were not fitted to this level.
void estimate_and_size_dungeon(benchmark::State& state) {
  const std::filesystem::path file = outside_data("levels/dungeon/dungeon.obj");
  if (exists(file)) {
    measure_estimate(state, {.meshes = {{file}}}, 12);
  } else {
    state.SkipWithError("skipped: dungeon.obj is not beside the checkout");
  }
}
BENCHMARK(estimate_and_size_dungeon)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace

}  // namespace earshot
