#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "projects/godot/extension/variant.h"

namespace earshot::godot {

/// Gives Earshot's renderer the samples of one of Godot's AudioStreamPlaybacks, at Godot's mix rate.
class SoundFeed {
 public:
  /// `playback` must be an AudioStreamPlayback that has been started.
  SoundFeed(Object playback, bool is_stereo);

  [[nodiscard]] uint32_t channels() const { return is_stereo_ ? 2 : 1; }
  /// A paused feed fades out, and then gives silence without advancing its playback. Any thread may call this.
  void steer(float pitch_scale, bool is_paused);
  /// Works like EarshotSound::read. Only the audio thread may call this.
  size_t read(float* samples, size_t frames);

 private:
  Object playback_;
  bool is_stereo_;
  const void* mix_audio_;
  Interface::BuiltinMethod array_size_;
  Interface::Destructor free_array_ = api.variant_get_ptr_destructor(Type::packed_vector2s);
  std::atomic<float> pitch_scale_ = 1;
  std::atomic<bool> is_paused_ = false;
  float gain_ = 1;
};

}  // namespace earshot::godot
