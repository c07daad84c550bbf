#pragma once

#include <atomic>
#include <vector>

#include "audio/game/earshot_renderer.h"
#include "audio/sounds/frame_source.h"

namespace earshot {

/// One playback of a game's sound, whose frames are pulled from the game as the mixer needs them.
class GameSound final : public FrameSource {
 public:
  /// The description must have been checked. The caller closes the game's sound.
  explicit GameSound(const EarshotSound& sound);

  [[nodiscard]] bool copy(size_t channel, int64_t first_frame, std::span<float> output) override;
  void release_before(int64_t frame) override;

  /// Returns whether the mixer has played the last frame. Any thread may call this.
  [[nodiscard]] bool has_ended() const { return has_ended_; }

 private:
  /// This holds more than a playhead reads in one block at its highest speed.
  static constexpr int64_t ring_frames = 2048;
  static constexpr int64_t chunk_frames = 256;

  void pull_until(int64_t end_frame);
  size_t read_from_memory(float* samples, size_t frames) const;

  EarshotSound sound_;
  std::vector<float> ring_;  ///< The latest frames, with the channels interleaved.
  int64_t pulled_ = 0;
  int64_t end_ = INT64_MAX;  ///< The sound's length, once that is known.
  std::atomic<bool> has_ended_ = false;
};

}  // namespace earshot
