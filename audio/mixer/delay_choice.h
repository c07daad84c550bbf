#pragma once

#include <utility>

#include "audio/dsp/glide.h"

namespace earshot {

/// A delay time that crossfades to each new value, because sliding to it would bend the pitch. Small changes are
/// ignored.
class DelayChoice {
 public:
  void set_target(float delay_s) { wanted_frames_ = static_cast<size_t>(delay_s * sample_rate_hz); }
  void arrive() {
    frames_ = previous_frames_ = wanted_frames_;
    fade_ = fade_blocks + 1;
  }

  /// Advances by one block.
  void step() {
    constexpr size_t least_change_frames = 4 * sample_rate_hz / 1000;
    if (is_fading()) ++fade_;
    if (is_fading() || std::max(wanted_frames_, frames_) - std::min(wanted_frames_, frames_) <= least_change_frames)
      return;
    previous_frames_ = std::exchange(frames_, wanted_frames_);
    fade_ = 1;
  }

  [[nodiscard]] size_t frames() const { return frames_; }
  [[nodiscard]] bool is_fading() const { return fade_ <= fade_blocks; }
  /// While the delay is fading, these two functions return the previous delay, and its share at a frame of this block.
  [[nodiscard]] size_t previous_frames() const { return previous_frames_; }
  [[nodiscard]] float previous_share(size_t frame) const { return 1 - fade_at(frame, fade_ - 1, fade_, fade_blocks); }

 private:
  static constexpr int fade_blocks = 8;

  size_t wanted_frames_ = 0;
  size_t frames_ = 0;
  size_t previous_frames_ = 0;
  int fade_ = fade_blocks + 1;
};

}  // namespace earshot
