#include <numeric>

#include "core/runtime/api/c_api.h"
#include "core/runtime/api/earshot_scene.h"
#include "tests/bench/running_level.h"

namespace earshot {
namespace {

using c_api::vector_of;

/// A game with one level, one listener and an emitter for each of the other runners.
class RunningGame {
 public:
  explicit RunningGame(const RunningLevel& level) : level_(level), emitters_(level.frames[0].size() - 1) {
    EarshotWorld world{std::make_shared<World>(level.bake)};
    world.shared->set_design(DesignData{.doors = level.doors});
    const EarshotPose start{vector_of(level.frames[0][0].position)};
    EarshotLevel placed = 0;
    earshot_scene_open(nullptr, &scene, nullptr);
    load_ms = milliseconds_for([&] {
      earshot_scene_add_level(scene, &world, nullptr, &placed, nullptr);
      earshot_scene_prefetch(scene, start.position, 100, nullptr);
    });
    earshot_listener_add(scene, &start, &listener_, nullptr);
    for (EarshotEmitter& emitter : emitters_) earshot_emitter_add(scene, &start, nullptr, &emitter, nullptr);
  }
  RunningGame(const RunningGame&) = delete;
  RunningGame& operator=(const RunningGame&) = delete;
  ~RunningGame() { earshot_scene_close(scene); }

  /// Plays a frame, and returns the time of its update.
  double play(size_t frame, float budget_ms) {
    const std::vector<Runner>& runners = level_.frames[frame];
    const EarshotPose ears{vector_of(runners[0].position), vector_of(facing(runners[0].yaw_deg))};
    earshot_listener_set_pose(scene, listener_, &ears, nullptr);
    for (size_t number = 0; number < emitters_.size(); ++number) {
      const EarshotPose pose{vector_of(runners[number + 1].position)};
      earshot_emitter_set_pose(scene, emitters_[number], &pose, nullptr);
    }
    for (size_t door = 0; door < level_.doors.size(); ++door)
      earshot_scene_set_door(scene, level_.doors[door].name.c_str(), swing_of(door, frame), nullptr);
    return milliseconds_for([&] { earshot_scene_update(scene, frame_s, budget_ms, nullptr); });
  }

  struct Heard {
    float level_db;
    float age_s;
  };
  /// An emitter without a result is silent, and as old as the game.
  [[nodiscard]] std::vector<Heard> heard(size_t frame) const {
    std::vector<Heard> all;
    for (const EarshotEmitter emitter : emitters_) {
      EarshotHeard one{sizeof one};
      EarshotBandMix bands{sizeof bands};
      const bool is_ready = earshot_emitter_read(scene, emitter, listener_, &one, &bands) != 0;
      all.push_back({sum_db(sum_db(bands.dry_db.mid, bands.through_db.mid), bands.wet_db.mid),
                     is_ready ? one.age_s : frame_s * static_cast<float>(frame)});
    }
    return all;
  }

  EarshotScene* scene = nullptr;
  double load_ms = 0;

 private:
  const RunningLevel& level_;
  EarshotListener listener_ = 0;
  std::vector<EarshotEmitter> emitters_;
};

std::vector<size_t> loudest_32_of(const std::vector<RunningGame::Heard>& heard) {
  std::vector<size_t> numbers(heard.size());
  std::iota(numbers.begin(), numbers.end(), 0);
  std::ranges::sort(numbers, std::greater(), [&](size_t number) { return heard[number].level_db; });
  numbers.resize(32);
  std::erase_if(numbers, [&](size_t number) { return heard[number].level_db <= silence_db; });
  return numbers;
}

/// Times a scene's updates with 256 running emitters, a running listener and swinging doors, from the first frame on.
/// The baseline is the same game without a budget, whose results also say which emitters are truly the loudest.
void scene_within_a_budget(benchmark::State& state) {
  if (!has_large_level(state)) return;
  RunningLevel level(256);
  level.listen_as_widest_runner();
  level.bake_listeners_probes();
  level.doors.resize(state.range(0));
  for ([[maybe_unused]] const auto round : state) {
    std::vector<double> unlimited_ms;
    std::vector<std::vector<RunningGame::Heard>> exact;
    for (RunningGame game(level); exact.size() < level.frames.size();) {
      unlimited_ms.push_back(game.play(exact.size(), infinity));
      exact.push_back(game.heard(exact.size()));
    }
    RunningGame game(level);
    std::vector<double> times_ms;
    std::vector<double> queries;
    std::array<std::vector<double>, 3> ages_ms;
    std::vector<double> errors_db;
    for (size_t frame = 0; frame < level.frames.size(); ++frame) {
      times_ms.push_back(game.play(frame, 0.5F));
      EarshotSceneStats stats{sizeof stats};
      earshot_scene_stats(game.scene, &stats);
      queries.push_back(stats.queried);
      const std::vector<RunningGame::Heard> heard = game.heard(frame);
      // All 256 start at once, so the ages count from when the loudest have had their first queries.
      const auto has_result = [&](size_t number) { return heard[number].level_db > silence_db; };
      if (ages_ms[2].empty() && !std::ranges::all_of(loudest_32_of(exact[frame]), has_result)) continue;
      ages_ms[2].push_back(1000 * stats.oldest_s);
      for (const size_t number : loudest_32_of(heard)) ages_ms[0].push_back(1000 * heard[number].age_s);
      for (const size_t number : loudest_32_of(exact[frame])) {
        ages_ms[1].push_back(1000 * heard[number].age_s);
        errors_db.push_back(std::abs(heard[number].level_db - exact[frame][number].level_db));
      }
    }
    state.counters.insert(
        {{"load_ms", game.load_ms},
         {"start_ms", 1000 * frame_s * static_cast<double>(times_ms.size() - ages_ms[2].size())},
         {"loudest_percent_over_100_ms",
          100.0 * static_cast<double>(std::ranges::count_if(ages_ms[0], [](double age_ms) { return age_ms > 100.1; })) /
              static_cast<double>(ages_ms[0].size())},
         {"truly_loudest_median_error_db", median(errors_db)},
         {"first_ms", times_ms.front()},
         {"p99_ms", percentile(times_ms, 99)},
         {"worst_ms", std::ranges::max(times_ms)},
         {"median_queries", median(queries)},
         {"loudest_oldest_ms", std::ranges::max(ages_ms[0])},
         {"loudest_p99_age_ms", percentile(ages_ms[0], 99)},
         {"truly_loudest_oldest_ms", std::ranges::max(ages_ms[1])},
         {"truly_loudest_p99_age_ms", percentile(ages_ms[1], 99)},
         {"truly_loudest_p99_error_db", percentile(errors_db, 99)},
         {"oldest_ms", std::ranges::max(ages_ms[2])},
         {"unlimited_first_ms", unlimited_ms.front()},
         {"unlimited_median_ms", median(unlimited_ms)},
         {"unlimited_p99_ms", percentile(unlimited_ms, 99)}});
  }
}
BENCHMARK(scene_within_a_budget)->ArgName("doors")->Arg(0)->Arg(20)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace earshot
