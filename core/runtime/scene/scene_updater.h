#pragma once

#include <set>

#include "core/base/error.h"
#include "core/runtime/scene/query_order.h"
#include "core/runtime/scene/scene_levels.h"
#include "core/runtime/time_limit.h"

namespace earshot {

/// The listeners and emitters as they were when an update began, by slot.
struct SceneFrame {
  std::vector<ListenerInput> listeners;
  std::vector<EmitterInput> emitters;
  uint32_t emitters_added = 0;

  /// Returns whether an emitter had been removed. One that has been added since is missing too, but does not count.
  [[nodiscard]] bool has_removed(SceneHandle emitter) const {
    return static_cast<int32_t>(emitters_added - (emitter >> 32)) >= 0 && emitters[slot_of(emitter)].handle != emitter;
  }
};

/// What went wrong in an update. The strings are empty if nothing did.
struct UpdateProblems {
  std::string damage;  ///< The error from the first damaged part of a bake.
  std::string warning;
};

/// Renews a scene's results within a time limit. Not thread-safe.
class SceneUpdater {
 public:
  /// Both arguments must outlive the updater.
  SceneUpdater(SceneLevels& levels, SceneResults& results)
      : levels_(levels), results_(results), listeners_(results.listeners.size()), pairs_(results.pairs.size()) {}

  /// Advances the clock, and queries until `end`. Without an end, no query takes a shortcut. Fills `stats`, apart from
  /// the update's time.
  UpdateProblems update(const SceneFrame& frame, float step_s, std::optional<TimeLimit::Clock::time_point> end,
                        SceneStats& stats);

 private:
  struct Tracked {
    ListenerInput input;
    uint64_t levels_revision = 0;
    uint64_t revision = 0;  ///< Changes with anything that makes all of the listener's results out of date.
    /// Until this time, results move slowly, because the listener's blend of levels has jumped.
    double slow_until_s = 0;
  };
  /// What a pair's result was computed from.
  struct Queried {
    EmitterInput emitter;
    SceneHandle listener = 0;
    uint64_t listener_revision = 0;
    double matched_s = 0;
    bool has_result = false;
    float level_db = 0;  ///< The level of all paths together, without the emitter's gain.
    float loss_db = 0;   ///< The free-field level at the emitter's distance, minus that level.
    Vec3 ears{0};
    double searched_s = 0;  ///< The time of the latest query that was at least thrifty.
    bool has_taken_shortcut = false;
    float left_out_share = 0;
    bool is_stuck = false;
  };

  void follow_listener(size_t slot, const ListenerInput& input);
  void add_candidate(const EmitterInput& emitter, size_t listener_slot);
  void renew_candidates(const SceneFrame& frame, std::optional<TimeLimit::Clock::time_point> end, SceneStats& stats);
  /// Spends the time that is still left on exact queries for the results that left out probes.
  void add_left_out_probes(const SceneFrame& frame, TimeLimit& limit, SceneStats& stats);
  void count_late_results(SceneStats& stats) const;
  /// Returns false if the limit has stopped the query.
  bool try_to_renew(QueryCandidate& candidate, const SceneFrame& frame, QueryEffort effort, TimeLimit& limit);
  void publish(MovingResult result, size_t pair, const EmitterInput& emitter, const Tracked& listener);
  void warn_of_category(const std::string& category);

  SceneLevels& levels_;
  SceneResults& results_;
  double time_s_ = 0;
  float step_s_ = 0;
  std::vector<Tracked> listeners_;
  std::vector<Queried> pairs_;
  std::vector<QueryCandidate> candidates_;
  std::set<std::string> unknown_categories_;
  UpdateProblems problems_;
};

}  // namespace earshot
