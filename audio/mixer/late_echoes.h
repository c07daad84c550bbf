#pragma once

#include "audio/mixer/delay_choice.h"
#include "audio/spatial/sound_field.h"
#include "core/runtime/design/mix.h"

namespace earshot {

/// Plays the late echoes of all lanes. Each lane writes its echo ahead into one shared sound field. After construction,
/// only the audio thread may use it.
class LateEchoes {
 public:
  explicit LateEchoes(Layout layout) : field(layout) {}

  /// Returns the block of frames that plays `delay_frames` from now, for the caller to add to.
  Float4* frames_after(size_t delay_frames);
  /// Advances by one block, and adds the echoes to the speakers unless there are none.
  void add_block(std::span<Block> speakers);

  SoundField field;

 private:
  static constexpr size_t ring_frames = 512 * block_frames;
  static_assert(ring_frames > max_late_echo_delay_s * sample_rate_hz + block_frames);

  /// The ring buffer has one extra block, so that no lane's block has to wrap around.
  std::vector<Float4> ring_ = std::vector<Float4>(ring_frames + block_frames);
  size_t now_ = 0;
  size_t blocks_waiting_ = 0;
};

/// One lane's send to the late echoes.
class LateEchoSend {
 public:
  void set_target(const Mix& mix, const SoundField& field);
  void add_block(const Block& samples, Glide::Ramp gain, LateEchoes& echoes);

 private:
  DelayChoice delay_;
  QuadGlide direction_;
  bool is_resting_ = true;
};

}  // namespace earshot
