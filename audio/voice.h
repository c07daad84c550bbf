#pragma once

#include <memory>

#include "audio/reverb_set.h"
#include "core/runtime/mix.h"
#include "core/signal/filter.h"

namespace earshot {

/// Mono samples at Earshot's sample rate.
using Clip = std::vector<float>;
using ClipPointer = std::shared_ptr<const Clip>;

/// A Mix in the terms that the audio thread works in.
struct VoiceTarget {
  /// `head_direction` is for a head that faces -Z. Panning keeps the power constant.
  static VoiceTarget from(const Mix& mix, Vec3 head_direction);

  std::array<float, 2> dry_gains{};
  std::array<float, bus_count> send_gains{};
  float muffling_octaves = 0;  ///< How far the low-pass is below fully open.
};

/// One playing clip. It starts at its target, and glides to each new one. Used only by the audio thread.
class Voice {
 public:
  Voice() = default;
  Voice(const Clip& clip, bool loop, size_t first_frame, const VoiceTarget& target);

  [[nodiscard]] bool is_playing() const { return clip_ != nullptr; }
  void set_target(const VoiceTarget& target) { target_ = target; }

  /// Fades out and then stops playing.
  void release() { released_ = true; }

  void add_block(StereoBlock& dry, std::array<Block, bus_count>& sends);

 private:
  Block next_samples();
  void muffle(Block& samples, float from_octaves, float to_octaves);

  const Clip* clip_ = nullptr;
  size_t frame_ = 0;
  bool loop_ = false;
  bool released_ = false;
  bool fades_in_ = false;
  VoiceTarget target_;
  VoiceTarget current_;
  StateVariableFilter lowpass_;
};

}  // namespace earshot
