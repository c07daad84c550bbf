#include "audio/mixer/late_echoes.h"

namespace earshot {

Float4* LateEchoes::frames_after(size_t delay_frames) {
  blocks_waiting_ = std::max(blocks_waiting_, delay_frames / block_frames + 4);
  return &ring_[(now_ + delay_frames) % ring_frames];
}

void LateEchoes::add_block(std::span<Block> speakers) {
  if (blocks_waiting_ == 0) {
    field.add_block(nullptr, speakers);
    return;
  }
  --blocks_waiting_;
  QuadBlock due;
  for (size_t frame = 0; frame < block_frames; ++frame) {
    due[frame] = std::exchange(ring_[now_ + frame], {});
    if (now_ == 0) due[frame] += std::exchange(ring_[ring_frames + frame], {});
  }
  now_ = (now_ + block_frames) % ring_frames;
  field.add_block(&due, speakers);
}

void LateEchoSend::set_target(const Mix& mix, const SoundField& field) {
  if (mix.late_echo_db <= silence_db) return;
  delay_.set_target(std::clamp(mix.late_echo_delay_s, 0.0F, max_late_echo_delay_s));
  const Vec3 toward = mix.late_echo_direction;
  direction_.set_target(field.gains_for(unit_or({toward.x, 0, toward.z}, facing(0))));
}

void LateEchoSend::add_block(const Block& samples, Glide::Ramp gain, LateEchoes& echoes) {
  const bool was_resting = std::exchange(is_resting_, gain.is_zero());
  if (is_resting_) return;
  if (was_resting) {
    delay_.arrive();
    direction_.arrive();
  }
  delay_.step();
  const QuadGlide::Ramp direction = direction_.step();
  Block coming{};
  add_ramped(samples, gain, coming.data());
  if (delay_.is_fading()) {
    Block going{};
    for (size_t frame = 0; frame < block_frames; ++frame) {
      going[frame] = delay_.previous_share(frame) * coming[frame];
      coming[frame] -= going[frame];
    }
    direction.spread(going, echoes.frames_after(delay_.previous_frames()));
  }
  direction.spread(coming, echoes.frames_after(delay_.frames()));
}

}  // namespace earshot
