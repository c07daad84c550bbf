#include "core/signal/reverb_response.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/signal/filter.h"
#include "core/signal/noise.h"

namespace earshot {
namespace {

constexpr auto window_frames = static_cast<size_t>(reflection_window_s * sample_rate_hz);
constexpr float fade_in_s = 0.004F;

/// A Linkwitz-Riley split: the two outputs add up to a flat spectrum.
class Crossover {
 public:
  explicit Crossover(float cutoff_hz) : first_(cutoff_hz), second_low_(cutoff_hz), second_high_(cutoff_hz) {}

  StateVariableFilter::Output process(float input) {
    const auto [low, high] = first_.process(input);
    return {second_low_.process(low).low, second_high_.process(high).high};
  }

 private:
  StateVariableFilter first_;
  StateVariableFilter second_low_;
  StateVariableFilter second_high_;
};

/// An exponential decay whose first 200 ms hold the same energy whatever the decay time.
class Envelope {
 public:
  explicit Envelope(float decay_s)
      : kept_per_frame_(std::pow(10.0, -3.0 / (decay_s * sample_rate_hz))),
        gain_(std::sqrt((1 - std::pow(kept_per_frame_, 2)) / (1 - std::pow(kept_per_frame_, 2 * window_frames)))) {}

  float next() { return static_cast<float>(gain_ *= kept_per_frame_); }

 private:
  double kept_per_frame_;
  double gain_;
};

std::vector<float> generate_channel(float decay_s, Surroundings surroundings, uint32_t seed) {
  const bool outdoor = surroundings == Surroundings::outdoor;
  // Outdoors there are fewer surfaces, and longer paths through air that swallows the highs.
  const float echoes_per_frame = outdoor ? 0.08F : 1.0F;
  Envelope low_envelope(decay_s);
  Envelope middle_envelope(decay_s * (outdoor ? 0.6F : 0.75F));
  Envelope high_envelope(decay_s * (outdoor ? 0.3F : 0.45F));
  Crossover lower_split(2000);
  Crossover upper_split(6000);
  Noise noise(seed);

  std::vector<float> samples(std::max(window_frames, static_cast<size_t>(1.1F * decay_s * sample_rate_hz)));
  for (size_t frame = 0; frame < samples.size(); ++frame) {
    const auto [low, upper] = lower_split.process(noise.chance(echoes_per_frame) ? noise.white() : 0);
    const auto [middle, high] = upper_split.process(upper);
    const float fade = std::min(1.0F, static_cast<float>(frame) / (fade_in_s * sample_rate_hz));
    samples[frame] = fade * (low * low_envelope.next() + middle * middle_envelope.next() + high * high_envelope.next());
  }
  const double energy = std::inner_product(samples.begin(), samples.begin() + window_frames, samples.begin(), 0.0);
  const auto scale = static_cast<float>(std::sqrt(0.5 / energy));
  for (float& sample : samples) sample *= scale;
  return samples;
}

}  // namespace

StereoResponse generate_reverb_response(float decay_s, Surroundings surroundings) {
  // Every channel of every response gets noise of its own, so that their energies add when they play together.
  const uint32_t seed =
      static_cast<uint32_t>(std::lround(decay_s * 1000)) * 4 + static_cast<uint32_t>(surroundings) * 2;
  return {generate_channel(decay_s, surroundings, seed), generate_channel(decay_s, surroundings, seed + 1)};
}

}  // namespace earshot
