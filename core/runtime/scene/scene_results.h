// The results of a scene's queries, as any thread reads them.
#pragma once

#include "core/runtime/design/reverb_sends.h"
#include "core/runtime/design/wall_echo.h"
#include "core/runtime/scene/published.h"
#include "core/runtime/scene/scene_inputs.h"

namespace earshot {

/// The time over which an ordinary change of a result is smoothed.
inline constexpr float result_smoothing_s = 0.03F;

/// The part of a result that is smoothed. Directions are in the scene's space.
struct SmoothPart {
  Mix mix;
  Vec3 arrival{0, 0, -1};
  Vec3 straight{0, 0, -1};  ///< The direction from the listener to the emitter when it was queried.
  ReverbSends sends;        ///< The sends for a wet level of 0 dB.
  float send_range_db = 0;  ///< The category's setting, which limits how far the emitter's gain changes its reverb.

  [[nodiscard]] SmoothPart blended_with(const SmoothPart& to, float share) const;
};

/// One emitter's result for one listener, on its way to the values of the latest query.
struct MovingResult {
  SceneHandle emitter = 0;
  SceneHandle listener = 0;
  SceneHandle level = 0;  ///< The level that counts most, whose answer this holds.
  Answer answer;
  SmoothPart from;
  SmoothPart to;
  double start_s = 0;
  float fade_s = 0;

  [[nodiscard]] SmoothPart at(double time_s) const;
};

/// How a listener hears an emitter at one moment. Directions are in the scene's space.
struct SceneHearing {
  SceneHandle level = 0;
  Answer answer;
  Mix mix;  ///< The mix, including the emitter's gain.
  ReverbSends sends;
  Vec3 straight{0, 0, -1};
  glm::mat3 head_axes{1};
  float age_s = 0;
};

struct SceneStats {
  uint32_t levels = 0;
  uint32_t listeners = 0;
  uint32_t emitters = 0;
  uint32_t queried = 0;
  uint32_t out_of_date = 0;
  float oldest_s = 0;
  float update_ms = 0;
  uint64_t cache_bytes = 0;
};

/// The scene's update writes the members. Any thread may call the functions, which never lock or allocate.
struct SceneResults {
  struct Listener {
    ListenerInput input;
    EchoTaps echoes;
  };
  struct Emitter {
    SceneHandle handle = 0;
    Vec3 position{0};
    float gain_db = 0;
  };
  /// The levels of a pair's latest query, without the emitter's gain.
  struct Levels {
    SceneHandle emitter = 0;
    float dry_db = silence_db;
    float wet_db = silence_db;
    float send_range_db = 0;
  };
  struct Pair {
    Levels latest;  ///< Only the update and its observers may read this.
    Published<MovingResult> result;
    std::atomic<double> matched_s = 0;  ///< The last time at which the result matched the scene.
  };

  SceneResults(size_t max_listeners, size_t max_emitters)
      : listeners(max_listeners), emitters(max_emitters), pairs(max_listeners * max_emitters) {}

  [[nodiscard]] size_t pair_of(size_t emitter_slot, size_t listener_slot) const {
    return emitter_slot * listeners.size() + listener_slot;
  }
  /// Returns nothing if the latest update did not have this listener.
  [[nodiscard]] std::optional<Listener> listener(SceneHandle handle) const;
  /// Returns nothing if the pair has no result. A caller that smooths by itself can read `ahead_s` into the future.
  [[nodiscard]] std::optional<SceneHearing> hearing(SceneHandle emitter_handle, SceneHandle listener_handle,
                                                    float ahead_s = 0) const;

  std::atomic<double> time_s = 0;
  std::vector<Published<Listener>> listeners;
  std::vector<Published<Emitter>> emitters;
  std::vector<Pair> pairs;
  Published<SceneStats> stats;
};

}  // namespace earshot
