#include "audio/dsp/limiter.h"

#include <utility>

#include "audio/dsp/glide.h"
#include "audio/dsp/sinc.h"

namespace earshot {

Limiter::Limiter() {
  const SincTable table(taps, 8, 1);
  for (size_t tap = 0; tap < taps; ++tap) {
    const auto weight = [&](size_t phase) { return table.weights[phase * taps + tap]; };
    weights_[tap] = {Float4(weight(0), weight(1), weight(2), weight(3)),
                     Float4(weight(4), weight(5), weight(6), weight(7))};
  }
}

float Limiter::peak_between_samples(const Block& previous, const Block& block) const {
  std::array<float, taps + block_frames> window{};
  std::ranges::copy(std::span(previous).last(taps), window.begin());
  std::ranges::copy(block, window.begin() + taps);
  Float4 peaks;
  for (size_t frame = 1; frame <= block_frames; ++frame) {
    std::array<Float4, 2> sums;
    for (size_t tap = 0; tap < taps; ++tap) {
      for (size_t half = 0; half < 2; ++half) sums[half] += weights_[tap][half] * window[frame + tap];
    }
    for (const Float4 sum : sums) peaks = larger(peaks, larger(sum, -sum));
  }
  return largest(peaks);
}

float Limiter::process(std::span<const Block> channels, float ceiling, std::span<float> interleaved) {
  // The release time is about 150 ms.
  constexpr float release_per_block = 0.035F;
  float peak = 0;
  for (size_t channel = 0; channel < channels.size(); ++channel) {
    // The interpolation cannot exceed the samples by more than this factor.
    constexpr float most_overshoot = 2.5F;
    const float sample_peak = peak_of(channels[channel]);
    peak = std::max(peak, sample_peak);
    if (most_overshoot * std::max(sample_peak, peak_of(waiting_[channel])) > ceiling)
      peak = std::max(peak, peak_between_samples(waiting_[channel], channels[channel]));
  }
  const float limit = peak > ceiling ? ceiling / peak : 1;
  const float released = gain_ > 0.9999F ? 1 : std::lerp(gain_, 1.0F, release_per_block);
  const float from = std::exchange(gain_, std::min({released, limit, waiting_limit_}));
  waiting_limit_ = limit;
  for (size_t channel = 0; channel < channels.size(); ++channel) {
    for (size_t frame = 0; frame < block_frames; ++frame) {
      // The gain arrives early, because the peaks of the waiting block's last frames have only just been found.
      const float along = std::min(share_of_block(frame) * block_frames / (block_frames - taps / 2.0F), 1.0F);
      const float gain = from + (gain_ - from) * eased(along);
      interleaved[frame * channels.size() + channel] = waiting_[channel][frame] * gain;
    }
    waiting_[channel] = channels[channel];
  }
  return std::min(from, gain_);
}

}  // namespace earshot
