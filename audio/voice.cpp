#include "audio/voice.h"

#include <algorithm>

namespace earshot {
namespace {

/// The share of the way to the target that one block goes: a time constant of about 30 ms.
constexpr float glide_per_block = 0.16F;

float glide(float value, float target) {
  return std::abs(target - value) < 1e-7F ? target : value + glide_per_block * (target - value);
}

float share_of_block(size_t frame) {
  return static_cast<float>(static_cast<int>(frame) + 1) / block_frames;
}

/// Adds `samples` to `output`, while `gain` glides toward `target`.
void add_gliding(const Block& samples, float& gain, float target, Block& output) {
  const float from = gain;
  const float to = gain = glide(gain, target);
  if (from == 0 && to == 0) return;
  for (size_t frame = 0; frame < block_frames; ++frame) {
    output[frame] += samples[frame] * (from + (to - from) * share_of_block(frame));
  }
}

}  // namespace

VoiceTarget VoiceTarget::from(const Mix& mix, Vec3 head_direction) {
  const float rightward = std::clamp(head_direction.x, -1.0F, 1.0F);
  const float dry = db_to_gain(mix.dry_db);
  VoiceTarget target{{dry * std::sqrt((1 - rightward) / 2), dry * std::sqrt((1 + rightward) / 2)},
                     reverb_sends(mix.decay_s, mix.outdoorness),
                     std::max(std::log2(open_lowpass_hz / mix.lowpass_hz), 0.0F)};
  for (float& gain : target.send_gains) gain *= db_to_gain(mix.wet_db);
  return target;
}

Voice::Voice(const Clip& clip, bool loop, size_t first_frame, const VoiceTarget& target)
    : clip_(&clip),
      frame_(loop && !clip.empty() ? first_frame % clip.size() : first_frame),
      loop_(loop && !clip.empty()),
      fades_in_(frame_ > 0),
      target_(target),
      current_(target) {}

Block Voice::next_samples() {
  Block samples{};
  for (float& sample : samples) {
    if (frame_ >= clip_->size()) break;
    sample = (*clip_)[frame_++];
    if (loop_ && frame_ == clip_->size()) frame_ = 0;
  }
  // Starting or stopping in the middle of a sound would click.
  for (size_t frame = 0; frame < block_frames && (fades_in_ || released_); ++frame) {
    const float rising = glm::smoothstep(0.0F, 1.0F, share_of_block(frame));
    samples[frame] *= (fades_in_ ? rising : 1) * (released_ ? 1 - rising : 1);
  }
  fades_in_ = false;
  if (released_) frame_ = clip_->size();
  return samples;
}

void Voice::muffle(Block& samples, float from_octaves, float to_octaves) {
  constexpr size_t frames_per_cutoff = 16;
  for (size_t frame = 0; frame < block_frames; ++frame) {
    const float octaves = glm::mix(from_octaves, to_octaves, share_of_block(frame));
    if (frame == 0 || (from_octaves != to_octaves && frame % frames_per_cutoff == 0)) {
      lowpass_.set_cutoff(open_lowpass_hz * std::exp2(-octaves));
    }
    // The filter fades in over its first quarter octave, so that fully open it changes nothing at all.
    samples[frame] = glm::mix(samples[frame], lowpass_.process(samples[frame]).low, std::min(4 * octaves, 1.0F));
  }
}

void Voice::add_block(StereoBlock& dry, std::array<Block, bus_count>& sends) {
  // A block of silence follows the clip's end, for the filter to ring out in.
  const bool is_last_block = frame_ >= clip_->size();
  Block samples = next_samples();
  for (size_t bus = 0; bus < bus_count; ++bus) {
    add_gliding(samples, current_.send_gains[bus], target_.send_gains[bus], sends[bus]);
  }
  const float from_octaves = current_.muffling_octaves;
  current_.muffling_octaves = glide(from_octaves, target_.muffling_octaves);
  muffle(samples, from_octaves, current_.muffling_octaves);
  for (size_t channel = 0; channel < 2; ++channel) {
    add_gliding(samples, current_.dry_gains[channel], target_.dry_gains[channel], dry[channel]);
  }
  if (is_last_block) clip_ = nullptr;
}

}  // namespace earshot
