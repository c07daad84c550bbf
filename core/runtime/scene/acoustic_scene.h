#pragma once

#include <mutex>

#include "core/runtime/scene/scene_updater.h"

namespace earshot {

/// Something that follows a scene from frame to frame, such as a renderer.
class SceneObserver {
 public:
  SceneObserver() = default;
  SceneObserver(const SceneObserver&) = delete;
  SceneObserver& operator=(const SceneObserver&) = delete;
  virtual ~SceneObserver() = default;

  /// Is called at the end of each update, on its thread. The time that this takes comes out of the next update's
  /// budget.
  virtual void after_update(const SceneFrame& frame, const SceneLevels& levels, const SceneResults& results) = 0;
};

/// The levels, listeners and emitters of a running game, as earshot_scene.h describes them. Any thread may call any
/// function. A function that takes a handle and returns a bool returns whether the scene has that handle.
class AcousticScene {
 public:
  AcousticScene(size_t max_listeners, size_t max_emitters);

  [[nodiscard]] const SceneResults& results() const { return results_; }

  SceneHandle add_level(std::shared_ptr<World> world, const Placement& place);
  bool move_level(SceneHandle level, const Placement& place);
  bool remove_level(SceneHandle level);

  /// These two functions return whether any level has the name.
  bool set_door(const std::string& name, float open);
  bool set_state(const std::string& name, bool on, bool at_once);

  /// Calls `change` with the lists of listeners and of emitters, and returns its result. It never waits for an update.
  template <typename Change>
  auto change_inputs(const Change& change) {
    const std::scoped_lock lock(input_mutex_);
    return change(listeners_, emitters_);
  }

  UpdateProblems update(float step_s, float budget_ms);
  void prefetch(Vec3 listener, float radius_m);
  /// Returns the reverbs of the designs that the levels' worlds have now. The pointer changes only when the reverbs do.
  std::shared_ptr<const SceneReverbs> reverbs();

  /// An observer must be removed before it is destroyed.
  void add_observer(SceneObserver& observer);
  void remove_observer(SceneObserver& observer);

 private:
  struct LevelInput {
    std::shared_ptr<World> world;
    Placement place;
  };

  /// The caller must hold the update mutex.
  void follow_worlds();

  /// Guards what the game sets, and is only ever held briefly. A thread that needs both mutexes takes this one second.
  std::mutex input_mutex_;
  SlotList<ListenerInput> listeners_;
  SlotList<EmitterInput> emitters_;
  std::map<SceneHandle, LevelInput> level_inputs_;
  SceneSwitches switches_;

  /// Guards the rest.
  std::mutex update_mutex_;
  SceneFrame frame_;
  SceneLevels levels_;
  SceneResults results_;
  SceneUpdater updater_{levels_, results_};
  std::vector<SceneObserver*> observers_;
  TimeLimit::Clock::duration observers_time_{};
};

}  // namespace earshot
