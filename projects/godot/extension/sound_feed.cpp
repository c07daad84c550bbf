#include "projects/godot/extension/sound_feed.h"

#include <algorithm>
#include <array>
#include <utility>

namespace earshot::godot {

SoundFeed::SoundFeed(Object playback, bool is_stereo) : playback_(std::move(playback)), is_stereo_(is_stereo) {
  // Godot identifies a version of a method by the hash of its signature.
  constexpr int64_t mix_audio_hash = 3341291446;
  constexpr int64_t size_hash = 3173160232;
  const Name playback_class("AudioStreamPlayback");
  const Name mix_audio("mix_audio");
  const Name size("size");
  mix_audio_ = api.classdb_get_method_bind(&playback_class, &mix_audio, mix_audio_hash);
  array_size_ = api.variant_get_ptr_builtin_method(Type::packed_vector2s, &size, size_hash);
}

void SoundFeed::steer(float pitch_scale, bool is_paused) {
  pitch_scale_ = pitch_scale;
  is_paused_ = is_paused;
}

size_t SoundFeed::read(float* samples, size_t frames) {
  constexpr float fade_frames = 512;
  const bool is_paused = is_paused_;
  if (is_paused && gain_ == 0) {
    std::fill_n(samples, frames * channels(), 0.0F);
    return frames;
  }
  // Godot has no way to mix a playback into a given buffer, so it allocates this PackedVector2Array.
  std::array<void*, 2> mixed{};
  const double pitch_scale = pitch_scale_;
  const auto wanted = static_cast<int64_t>(frames);
  const std::array<const void*, 2> arguments{&pitch_scale, &wanted};
  api.object_method_bind_ptrcall(mix_audio_, playback_.pointer(), arguments.data(), &mixed);
  int64_t count = 0;
  array_size_(&mixed, nullptr, &count, 0);
  count = std::min(count, wanted);
  const float* pairs = count > 0 ? api.packed_vector2_array_operator_index_const(&mixed, 0) : nullptr;
  for (int64_t frame = 0; frame < count; ++frame) {
    gain_ = std::clamp(gain_ + (is_paused ? -1 : 1) / fade_frames, 0.0F, 1.0F);
    const float left = gain_ * pairs[2 * frame];
    const float right = gain_ * pairs[2 * frame + 1];
    if (is_stereo_) {
      samples[2 * frame] = left;
      samples[2 * frame + 1] = right;
    } else {
      samples[frame] = (left + right) / 2;
    }
  }
  free_array_(&mixed);
  return count;
}

}  // namespace earshot::godot
