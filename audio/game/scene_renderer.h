#pragma once

#include "audio/game/game_sound.h"
#include "audio/game/output_pacer.h"
#include "core/audition/render_data.h"
#include "core/runtime/scene/acoustic_scene.h"

namespace earshot {

/// Plays a game's sounds as one of a scene's listeners hears them, as earshot_renderer.h describes. Any thread may call
/// any function, but only one may call render().
class SceneRenderer final : public SceneObserver {
 public:
  SceneRenderer(std::shared_ptr<AcousticScene> scene, SceneHandle listener, const MixerFormat& format, uint32_t rate_hz,
                bool has_limiter);
  ~SceneRenderer() override;

  [[nodiscard]] AcousticScene& scene() const { return *scene_; }
  [[nodiscard]] size_t channels() const { return mixer_.channels(); }

  /// Adds to the known recordings, and makes the scene's reverbs unless they are already loaded.
  Warnings load_reverbs(const BusRecordings& recordings);
  [[nodiscard]] bool needs_reverbs() const;

  /// Returns the voice's handle, or 0 if the mixer has too few lanes left. `owner` is kept until the voice has ended.
  uint64_t play(SceneHandle emitter, const EarshotSound& sound, std::shared_ptr<void> owner);
  void stop(uint64_t voice);
  [[nodiscard]] bool is_playing(uint64_t voice) const;

  void render(std::span<float> output) { pacer_.render(output); }

  void after_update(const SceneFrame& frame, const SceneLevels& levels, const SceneResults& results) override;

 private:
  struct Playback {
    SceneHandle emitter = 0;
    ClipPointer clip;  ///< A clip without frames of its own, which stands for the sound's channels.
    std::shared_ptr<GameSound> sound;
    std::shared_ptr<void> owner;
    float rate_ratio = 1;
    bool has_travel_delay = false;
    bool is_stopped = false;
    bool is_fading_out = false;
    std::vector<std::pair<LaneHandle, LaneTarget>> lanes;
  };

  void follow(Playback& playback, const SceneHearing& hearing);

  std::shared_ptr<AcousticScene> scene_;
  SceneHandle listener_;

  /// Guards the recordings, and is held while reverbs are made.
  std::mutex loading_mutex_;
  BusRecordings recordings_;

  /// Guards the rest, and the controlling side of the mixer.
  mutable std::mutex mutex_;
  std::map<uint64_t, Playback> playbacks_;
  size_t lanes_in_use_ = 0;
  uint64_t last_voice_ = 0;
  std::shared_ptr<const SceneReverbs> loaded_reverbs_;
  int64_t frames_at_update_ = -1;
  size_t unrendered_updates_ = 0;
  Mixer mixer_;
  OutputPacer pacer_;
};

}  // namespace earshot
