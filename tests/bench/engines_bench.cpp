// Compares the hybrid engine with whole wave runs, on the same probes in the same run.
#include <numeric>

#include "core/bake/layout/probe_placement.h"
#include "tests/bench/timing.h"
#include "tests/support/scenes.h"

namespace earshot {
namespace {

using SceneMaker = std::function<Scene(BakeEngine)>;

/// Simulates the probes one after another with each engine, and reports the means for one probe. The time includes a
/// share of what the engine prepares once for a level.
void compare_engines(benchmark::State& state, const SceneMaker& make_scene, std::span<const Vec3> probes,
                     Quality quality) {
  const auto count = static_cast<double>(probes.size());
  for ([[maybe_unused]] const auto round : state) {
    for (const BakeEngine engine : {BakeEngine::hybrid, BakeEngine::waves}) {
      const Scene scene = make_scene(engine);
      const std::string name(bake_engine_names.of(engine));
      std::vector<double> sizes_kb;
      peak_memory_mb();
      const double took_ms = milliseconds_for([&] {
        for (const Vec3 probe : probes)
          sizes_kb.push_back(static_cast<double>(simulate_probe(scene, probe, quality)->packed_size()) / 1000);
      });
      state.counters[name + "_s"] = took_ms / 1000 / count;
      state.counters[name + "_mean_KB"] = std::reduce(sizes_kb.begin(), sizes_kb.end()) / count;
      state.counters[name + "_largest_KB"] = std::ranges::max(sizes_kb);
      state.counters[name + "_peak_MB"] = peak_memory_mb();
      double most_bytes = 0;
      for (const Vec3 probe : probes)
        most_bytes = std::max(most_bytes, scene.engine->demand_of(scene.around(probe).emitters, quality).memory_bytes);
      state.counters[name + "_estimated_MB"] = most_bytes / 1e6;
    }
    state.counters["times_faster"] = state.counters["waves_s"] / state.counters["hybrid_s"];
  }
}

void compare_engines(benchmark::State& state, Project project, size_t probe_count, Quality quality) {
  const auto level = import_level(project);
  const auto make_scene = [&](BakeEngine engine) {
    project.bake.engine = engine;
    return scene_of(level, project);
  };
  compare_engines(state, make_scene, evenly_spaced_probes(place_probes(*level, project), probe_count), quality);
}

void engines_arena(benchmark::State& state, Quality quality, size_t probe_count) {
  if (has_large_level(state)) compare_engines(state, large_project(), probe_count, quality);
}
BENCHMARK_CAPTURE(engines_arena, draft, Quality::draft, 8)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(engines_arena, standard, Quality::standard, 4)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(engines_arena, fine, Quality::fine, 1)->Iterations(1)->Unit(benchmark::kSecond);

void engines_demo(benchmark::State& state, Quality quality, size_t probe_count) {
  Warnings warnings;
  compare_engines(state, load_project(demo_project_file(), warnings), probe_count, quality);
}
BENCHMARK_CAPTURE(engines_demo, draft, Quality::draft, 8)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(engines_demo, standard, Quality::standard, 4)->Iterations(1)->Unit(benchmark::kSecond);

/// Simulates a probe's full region, in a town that is wider than the region and has towers that are taller.
void engines_town(benchmark::State& state) {
  const auto make_scene = [](BakeEngine engine) { return town(8, 35).scene(0.1F, {.engine = engine}); };
  compare_engines(state, make_scene, std::array{Vec3(1, 1.6F, 1)}, Quality::standard);
}
BENCHMARK(engines_town)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace earshot
