#include <numeric>

#include "core/bake/air/air_graph_builder.h"
#include "core/runtime/api/c_api.h"
#include "core/runtime/design/design.h"
#include "core/runtime/query/query.h"
#include "tests/bench/running_level.h"

namespace earshot {
namespace {

/// Times all of a game's queries for one frame, with every character running and every door swinging. The baselines are
/// the same frame without paths and doors, and one ray for each source. Only the probes that the listener uses are
/// baked.
void frame_with_paths_and_doors(benchmark::State& state) {
  if (!has_large_level(state)) return;
  RunningLevel running(64);
  if (state.range(0) != 0) running.bake_listeners_probes();
  const Bake& bake = running.bake;
  const std::vector<Door>& doors = running.doors;
  const Geometry& geometry = *bake.geometry;
  state.counters["graph_build_s"] =
      milliseconds_for([level = import_level(running.project)] { air_graph_of(*level); }) / 1000;
  const Design design;
  for ([[maybe_unused]] const auto round : state) {
    Query query(bake);
    Query baked_only(bake);
    std::array<std::vector<double>, 3> times_ms;
    std::vector<float> lengths_m(running.frames[0].size());
    std::vector<double> steps;
    std::vector<float> openness(doors.size());
    for (const std::vector<Runner>& now : running.frames) {
      const Vec3 listener = now.front().position;
      const auto time_each = [&](size_t column, const auto& ask) {
        times_ms.at(column).push_back(milliseconds_for([&] {
          for (size_t source = 1; source < now.size(); ++source)
            benchmark::DoNotOptimize(ask(source, now[source].position));
        }));
      };
      for (size_t door = 0; door < doors.size(); ++door) openness[door] = swing_of(door, times_ms[0].size());
      query.set_doors(doors, openness);
      const std::vector<float> before_m = lengths_m;
      time_each(0, [&](size_t number, Vec3 source) {
        const Answer answer = query.answer_with_doors(source, listener);
        lengths_m[number] = answer.path_m();
        return design.mix(answer, {source, listener});
      });
      time_each(1, [&](size_t /*number*/, Vec3 source) {
        return design.mix(baked_only.baked_answer(source, listener), {source, listener});
      });
      time_each(2, [&](size_t /*number*/, Vec3 source) { return geometry.is_clear(listener, source); });
      for (size_t source = 1; source < now.size() && times_ms[0].size() > 1; ++source) {
        steps.push_back(100 * std::abs(lengths_m[source] - before_m[source]) / lengths_m[source]);
      }
    }
    const auto mean = [](const std::vector<double>& values) {
      return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
    };
    state.counters.insert(
        {{"doors", doors.size()},
         {"nodes", bake.air->node_count()},
         {"mean_ms", mean(times_ms[0])},
         {"median_ms", median(times_ms[0])},
         {"p99_ms", percentile(times_ms[0], 99)},
         {"first_ms", times_ms[0].front()},
         {"without_paths_ms", mean(times_ms[1])},
         {"rays_ms", mean(times_ms[2])},
         {"p99_step_percent", percentile(steps, 99)},
         {"percent_of_steps_over_5",
          100.0 * static_cast<double>(std::ranges::count_if(steps, [](double step) { return step > 5; })) /
              static_cast<double>(steps.size())}});
  }
}
BENCHMARK(frame_with_paths_and_doors)->ArgName("baked")->Arg(0)->Arg(1)->Iterations(1)->Unit(benchmark::kSecond);

/// Times the same frames through the C API, with and without a call of earshot_prefetch() while the level loads.
void frame_by_query_batch(benchmark::State& state) {
  if (!has_large_level(state)) return;
  RunningLevel running(64);
  running.bake_listeners_probes();
  const auto play = [&](bool prefetches) {
    EarshotWorld world{std::make_shared<World>(running.bake)};
    world.shared->set_design(DesignData{.doors = running.doors});
    EarshotQuerier* querier = nullptr;
    earshot_querier_open(&world, &querier, nullptr);
    if (prefetches) {
      const EarshotVector start = c_api::vector_of(running.frames[0][0].position);
      state.counters["prefetch_ms"] = milliseconds_for([&] { earshot_prefetch(querier, start, 100, nullptr); });
    }
    std::vector<double> times_ms;
    std::array<EarshotSource, 64> sources{};
    std::vector<EarshotResult> results(sources.size());
    for (const std::vector<Runner>& now : running.frames) {
      for (size_t door = 0; door < running.doors.size(); ++door)
        earshot_world_set_door(&world, running.doors[door].name.c_str(), swing_of(door, times_ms.size()), nullptr);
      for (size_t source = 0; source < sources.size(); ++source)
        sources[source].position = c_api::vector_of(now[source + 1].position);
      times_ms.push_back(milliseconds_for([&] {
        earshot_query_batch(querier, c_api::vector_of(now[0].position), sources.data(), sources.size(), results.data(),
                            nullptr);
      }));
    }
    earshot_querier_close(querier);
    return times_ms;
  };
  for ([[maybe_unused]] const auto round : state) {
    state.counters["first_without_prefetch_ms"] = play(false).front();
    const std::vector<double> times_ms = play(true);
    state.counters.insert({{"first_ms", times_ms.front()},
                           {"median_ms", median(times_ms)},
                           {"p95_ms", percentile(times_ms, 95)},
                           {"p99_ms", percentile(times_ms, 99)}});
  }
}
BENCHMARK(frame_by_query_batch)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace earshot
