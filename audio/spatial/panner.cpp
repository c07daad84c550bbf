#include "audio/spatial/panner.h"

#include <utility>

namespace earshot {

void Panner::set_target(float gain, Layout layout, Vec3 direction, float width) {
  if (layout == Layout::binaural) {
    for (int axis = 0; axis < 3; ++axis) direction_[axis].target = direction[axis] * (1 - width);
    return;
  }
  const SpeakerShares shares = gain > 0 ? pan(layout, direction, width) : SpeakerShares();
  for (size_t channel = 0; channel < max_channels; ++channel)
    speaker_gains_[channel].target = gain * std::sqrt(shares[channel]);
}

void Panner::arrive() {
  std::ranges::for_each(speaker_gains_, &Glide::arrive);
  std::ranges::for_each(direction_, &Glide::arrive);
}

void Panner::add_to_speakers(const Block& samples, std::span<Block> speakers) {
  for (size_t channel = 0; channel < speakers.size(); ++channel) {
    if (!speaker_gains_[channel].is_zero())
      add_ramped(samples, speaker_gains_[channel].step(), speakers[channel].data());
  }
}

void Panner::add_to_headphones(const Block& samples, Glide::Ramp gain, BinauralMixer& binaural, size_t lane) {
  const bool was_resting = std::exchange(is_resting_, gain.is_zero());
  if (is_resting_) return;
  if (was_resting) {
    arrive();
    binaural.restart(lane);
  }
  Block scaled{};
  add_ramped(samples, gain, scaled.data());
  binaural.add(lane, scaled, {direction_[0].step().to, direction_[1].step().to, direction_[2].step().to});
}

}  // namespace earshot
