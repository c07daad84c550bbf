#pragma once

#include <map>

#include "core/runtime/scene/placed_level.h"
#include "core/runtime/scene/scene_results.h"
#include "core/runtime/scene/scene_reverbs.h"

namespace earshot {

/// The values that a game has given to doors and game states, by name.
struct SceneSwitches {
  std::map<std::string, float, std::less<>> doors;
  std::map<std::string, bool, std::less<>> states;

  /// Sets the doors and states of a world at once, except those that the design `known` has.
  void apply_to(World& world, const Design& known) const;
};

/// The levels of a scene, and the blend of them that each listener hears. Not thread-safe.
class SceneLevels {
 public:
  explicit SceneLevels(size_t max_listeners) : weights_(max_listeners) {}

  [[nodiscard]] const std::vector<std::unique_ptr<PlacedLevel>>& all() const { return levels_; }
  /// Returns null if there is no such level.
  [[nodiscard]] PlacedLevel* find(SceneHandle handle) const;
  [[nodiscard]] const std::shared_ptr<const SceneReverbs>& reverbs() const { return reverbs_; }
  /// Returns a counter that changes whenever a level, or anything in its world, changes.
  [[nodiscard]] uint64_t revision() const { return revision_; }

  SceneHandle add(std::unique_ptr<PlacedLevel> level);
  /// Returns the level, so that the caller can free it without holding a lock, or null if there is no such level.
  std::unique_ptr<PlacedLevel> remove(SceneHandle handle);
  void move(SceneHandle handle, const Placement& place);

  /// Advances the worlds' game states.
  void advance(float step_s);
  /// Takes over the changes in the levels' worlds. Returns the designs that were replaced, with their levels.
  std::vector<std::pair<PlacedLevel*, std::shared_ptr<const Design>>> follow_worlds();

  /// Chooses how much a listener hears of each level. Returns the share of the blend that has changed hands.
  float weigh(size_t listener_slot, Vec3 listener);
  /// Returns the level that a listener hears most, or 0 if there is none.
  [[nodiscard]] SceneHandle main_level(size_t listener_slot) const {
    return weights_[listener_slot].empty() ? 0 : weights_[listener_slot].front().level;
  }
  /// These two functions use the weights of the latest weigh(). The result has neither handles nor a fade.
  MovingResult hear(const EmitterInput& emitter, size_t listener_slot, Vec3 listener);
  [[nodiscard]] EchoTaps echoes_at(size_t listener_slot, const Placement& head) const;

 private:
  struct Weight {
    SceneHandle level = 0;
    float share = 0;
  };

  void follow_reverbs();

  std::vector<std::unique_ptr<PlacedLevel>> levels_;
  std::vector<std::vector<Weight>> weights_;  ///< For each listener, the levels that it hears, largest share first.
  std::vector<Weight> earlier_weights_;
  std::shared_ptr<const SceneReverbs> reverbs_ = std::make_shared<SceneReverbs>();
  Design no_design_;
  SceneHandle last_handle_ = 0;
  uint64_t revision_ = 0;
};

}  // namespace earshot
