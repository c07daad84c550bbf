#include "audio/lane_filters.h"

namespace earshot {

void LaneFilters::aim(const Mix& mix) {
  const auto octaves_between = [](float low_hz, float high_hz) {
    return std::clamp(std::log2(high_hz / low_hz), 0.0F, 9.96F);
  };
  octaves_[0].target = octaves_between(open_highpass_hz, mix.highpass_hz);
  octaves_[1].target = octaves_between(mix.lowpass_hz, open_lowpass_hz);
  octaves_[2].target = octaves_between(mix.wet_lowpass_hz, open_lowpass_hz);
}

void LaneFilters::arrive() {
  for (Glide& octaves : octaves_) octaves.arrive();
}

void LaneFilters::process(Block& dry, Block& wet) {
  if (std::ranges::all_of(octaves_, &Glide::is_zero)) {
    wet = dry;
    return;
  }
  std::array<Glide::Ramp, 3> tunings;
  std::array<Glide::Ramp, 3> shares;
  for (size_t filter = 0; filter < 3; ++filter) {
    const auto tuning_at = [&](float octaves) {
      return StateVariableFilter::tuning_for(filter == 0 ? open_highpass_hz * std::exp2(octaves)
                                                         : open_lowpass_hz * std::exp2(-octaves));
    };
    // Each fades in over its first quarter octave.
    const Glide::Ramp octaves = octaves_[filter].step();
    tunings[filter] = {tuning_at(octaves.from), tuning_at(octaves.to)};
    shares[filter] = {std::min(4 * octaves.from, 1.0F), std::min(4 * octaves.to, 1.0F)};
  }
  // One loop for all three, so that the processor works on them side by side.
  auto [highpass, dry_lowpass, wet_lowpass] = filters_;
  for (size_t frame = 0; frame < block_frames; ++frame) {
    highpass.set_tuning(tunings[0].at(frame));
    dry_lowpass.set_tuning(tunings[1].at(frame));
    wet_lowpass.set_tuning(tunings[2].at(frame));
    const float thinned = glm::mix(dry[frame], highpass.process(dry[frame]).high, shares[0].at(frame));
    dry[frame] = glm::mix(thinned, dry_lowpass.process(thinned).low, shares[1].at(frame));
    wet[frame] = glm::mix(thinned, wet_lowpass.process(thinned).low, shares[2].at(frame));
  }
  filters_ = {highpass, dry_lowpass, wet_lowpass};
}

}  // namespace earshot
