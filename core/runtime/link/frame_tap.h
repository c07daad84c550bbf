#pragma once

#include <readerwriterqueue/readerwriterqueue.h>

#include "core/runtime/link/game_frame.h"
#include "core/runtime/scene/acoustic_scene.h"

namespace earshot {

/// Copies a scene after its updates, at most 30 times a second, for one other thread to take. An update never waits for
/// that thread: if the thread falls behind, frames are dropped.
class FrameTap final : public SceneObserver {
 public:
  FrameTap(std::shared_ptr<AcousticScene> scene, bool is_on);
  ~FrameTap() override;

  void set_on(bool is_on) { is_on_ = is_on; }
  void after_update(const SceneFrame& frame, const SceneLevels& levels, const SceneResults& results) override;

  /// Returns the oldest frame that has not been taken. This function and the next are for the other thread.
  std::optional<GameFrame> take();
  /// Returns the world of a level in the frame that was taken last, or null if the level is gone.
  [[nodiscard]] std::shared_ptr<World> world_of(SceneHandle level) const;

 private:
  /// What is needed to fill in a level's names and its design's hash, which is too slow to do in an update.
  struct LevelCopy {
    SceneHandle handle = 0;
    std::weak_ptr<World> world;
    std::shared_ptr<const Design> design;
    std::vector<float> state_levels;
    std::vector<float> door_openness;
    uint64_t design_hash = 0;
  };
  struct Copy {
    GameFrame frame;
    std::vector<LevelCopy> levels;
  };

  void complete(LevelCopy& copy, FrameLevel& level) const;

  std::shared_ptr<AcousticScene> scene_;
  std::atomic<bool> is_on_;
  double next_time_s_ = 0;
  moodycamel::ReaderWriterQueue<Copy> copies_{255};
  std::vector<LevelCopy> taken_levels_;
};

}  // namespace earshot
