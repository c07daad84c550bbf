#include "core/bake/hybrid/hybrid_engine.h"

#include <chrono>

#include "core/bake/air/air_graph_builder.h"
#include "core/bake/hybrid/hybrid_fields.h"
#include "core/bake/rays/early_tracer.h"
#include "core/bake/rays/particle_tracer.h"
#include "core/runtime/geometry/sight.h"

namespace earshot {
namespace {

/// The number of particles grows with the number of sample points, within limits.
struct ParticleBudget {
  size_t per_point;
  size_t fewest;
  size_t most;

  [[nodiscard]] size_t for_points(size_t points) const { return std::clamp(per_point * points, fewest, most); }
};
constexpr ByEnum<Quality, ParticleBudget, 3> particle_budgets{
    {{{2, 12'000, 25'000}, {10, 20'000, 100'000}, {40, 80'000, 400'000}}}};
constexpr ParticleBudget early_ray_budget{4, 20'000, 100'000};

/// The energy of the waves' pulse is centred on this share of its highest frequency.
constexpr float pulse_centre_share = 0.47F;

/// The typical costs on one core, fitted to the benchmarks `engines_demo` and `engines_arena`. Their ratios also
/// predict one quality's time from another's.
constexpr double typical_s_per_cell = 3e-8;
constexpr double typical_s_per_shell_update = 0.8e-9;
constexpr double typical_shell_s = 0.12;
constexpr double typical_s_per_particle = 1.6e-5;
constexpr double typical_s_per_point = 2.2e-5;

/// What all the probes of a scene share.
struct HybridLevel {
  explicit HybridLevel(const Level& level)
      : caster(level.mesh),
        cells(*level.geometry, caster),
        airways(std::make_shared<Airways>(level.geometry, air_graph_of(level))) {}

  RayCaster caster;
  LatticeCells cells;
  std::shared_ptr<const Airways> airways;
};

const HybridLevel& hybrid_level_of(const Scene& scene) {
  return *static_cast<const HybridLevel*>(
      scene.engine_data([&] { return std::make_shared<const HybridLevel>(*scene.level); }));
}

ProbePointer simulate_hybrid(const Scene& scene, ProbeSummary summary, const std::stop_token& stop) {
  const HybridLevel& level = hybrid_level_of(scene);
  const Vec3 probe = summary.position;
  const Preset preset = preset_for(summary.quality);
  const auto [region, inputs_hash] = scene.around(probe);
  summary.inputs_hash = inputs_hash;
  summary.ray_reach = scene.ray_reach_of(probe, {});

  WaveShell shell(scene, region, probe, preset);
  if (shell.is_buried()) return std::make_shared<BakedProbe>(summary, std::span<const FieldSample>());
  summary.emitters = region;
  PathFinder finder(level.airways);
  const auto is_on_air_graph = [&](Vec3 position) {
    return finder.estimate(ray_origin(probe), finder.entry_nodes_of(position), position).has_value();
  };
  const SamplePoints points(region, level.cells,
                            {[&](Vec3 position) { return shell.reaches(position); }, is_on_air_graph},
                            scene.has_transmission);
  summary.enclosed = shell.is_enclosed();
  summary.sealed_gap = shell.sealed_gap(region, points);
  const std::vector<WaveArrival> waves = std::move(shell).run(points, stop);

  const glm::vec4 frequencies_hz(band_centres_hz[Band::low], band_centres_hz[Band::mid], band_centres_hz[Band::high],
                                 pulse_centre_share * preset.top_frequency_hz());
  const PathInputs path_inputs{points, waves, level.caster, probe, frequencies_hz};
  const std::vector<PathArrival> paths = find_path_arrivals(path_inputs, finder, stop);
  std::vector<float> arrivals_m(points.size());
  std::vector<Vec2> compared_s(points.size());
  for (size_t number = 0; number < points.size(); ++number) {
    arrivals_m[number] = glm::distance(probe, points[number].position) + paths[number].detour_m;
    compared_s[number] =
        preset.initial_window_s(arrivals_m[number] / speed_of_sound_m_s) + Vec2(0, shell_reflections_s);
  }

  const size_t air_points = std::ranges::count_if(
      points.all(), [](const SamplePoint& point) { return !point.is_sealed && !point.is_half_step(); });
  std::vector<PathArrival> far_paths;
  FarRecorder far(*scene.level->geometry, level.caster, probe, emitter_lattice.bounds_of(region),
                  [&](Vec3 position) -> std::optional<float> {
                    const std::optional<PathArrival> path = find_path_arrival(path_inputs, finder, position);
                    if (!path) return std::nullopt;
                    return glm::distance(probe, position) + far_paths.emplace_back(*path).detour_m;
                  });
  ReachRecorder reach(probe, scene.engine->influence_of(region));
  const TraceRequest request{scene, level.caster, points, arrivals_m, probe, far, reach};
  EarlyEnergies early = trace_early_reflections(request, early_ray_budget.for_points(region.count()), stop);
  const size_t particles = particle_budgets[summary.quality].for_points(air_points);
  const float oversampling =
      static_cast<float>(particles) / static_cast<float>(particle_budgets[Quality::draft].for_points(air_points));
  TraceResult traced = trace_particles(request, particles, stop);
  if (stop.stop_requested()) return nullptr;
  summary.outdoorness = traced.outdoorness;
  summary.ray_reach = scene.ray_reach_of(probe, reach.columns());
  early.far.resize(far.points().size());
  const std::vector<PointReverb> reverbs =
      measure_reverb({points.all(), compared_s, oversampling}, std::move(traced.echograms));
  return combine_fields(std::move(summary),
                        {points.all(), waves, paths, early.near, reverbs, traced.echoes, frequencies_hz.w},
                        {far.points(), {}, far_paths, early.far, far.measure(), {}});
}

}  // namespace

const EngineId& HybridEngine::id() const {
  static const EngineId hybrid{"hybrid", 2};
  return hybrid;
}

ProbePointer HybridEngine::simulate(const Scene& scene, Vec3 position, Quality quality, const std::stop_token& stop,
                                    ProbeCost& cost) const {
  // The work that all probes share is done before the clock starts, so that it does not distort the estimates.
  hybrid_level_of(scene);
  const auto start = std::chrono::steady_clock::now();
  const SimulationInfo simulation{id(), cell_size_m(quality), band_centres_hz[Band::low], band_centres_hz[Band::high]};
  ProbePointer probe =
      simulate_hybrid(scene, {.position = position, .quality = quality, .simulation = simulation}, stop);
  if (probe && !probe->summary().is_buried()) {
    cost = {Echogram::bin_ends_s.back(),
            std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(), 0};
  }
  return probe;
}

ProbeDemand HybridEngine::demand_of(const IndexBox& emitters, Quality quality) const {
  const Preset preset = preset_for(quality);
  const auto cells = static_cast<double>(preset.cells_around(emitters).grown(Grid::layer_cells).count());
  const auto points = static_cast<double>(emitters.count());
  const auto particles = static_cast<double>(particle_budgets[quality].for_points(emitters.count()));
  const double seconds = cells * (typical_s_per_cell + typical_s_per_shell_update * typical_shell_s / preset.step_s()) +
                         particles * typical_s_per_particle + points * typical_s_per_point;
  // The grid is freed before the particles are traced.
  constexpr double fixed_bytes = 20e6;
  return {seconds, seconds, fixed_bytes + std::max(14 * cells + 1200 * points, 500 * particles + 1600 * points)};
}

double HybridEngine::predict_seconds(const ProbeSummary& timed, const ProbeCost& cost, Quality quality) const {
  return cost.total_s() * demand_of(timed.emitters, quality).work / demand_of(timed.emitters, timed.quality).work;
}

}  // namespace earshot
