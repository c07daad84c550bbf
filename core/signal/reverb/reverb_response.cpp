#include "core/signal/reverb/reverb_response.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/units.h"
#include "core/signal/decay.h"
#include "core/signal/filter.h"

namespace earshot {
namespace {

constexpr auto window_frames = static_cast<size_t>(reflection_window_s * sample_rate_hz);
constexpr size_t fade_in_frames = 96;
constexpr size_t handover_frames = 480;

double early_energy_of(std::span<const float> samples) {
  const std::span early = samples.first(std::min(samples.size(), window_frames));
  return std::inner_product(early.begin(), early.end(), early.begin(), 0.0);
}

void add_band(const BandSignal& texture, std::complex<float> turn, float decay_s, float energy,
              std::vector<float>& output) {
  const double kept_per_frame = std::pow(10.0, -3.0 / (decay_s * sample_rate_hz));
  const auto frames = std::max(window_frames, static_cast<size_t>(1.4F * decay_s * sample_rate_hz));
  std::vector<float> band(std::min(frames, output.size()));
  double gain = 1;
  for (size_t frame = 0; frame < band.size(); ++frame) {
    const std::complex<float> value = texture[frame % texture_frames];
    band[frame] =
        (value.real() * turn.real() - value.imag() * turn.imag()) * static_cast<float>(gain *= kept_per_frame);
  }
  for (size_t frame = 0; frame < fade_in_frames; ++frame) band[frame] *= static_cast<float>(frame) / fade_in_frames;
  const auto scale = static_cast<float>(std::sqrt(energy / std::max(early_energy_of(band), 1e-30)));
  for (size_t frame = 0; frame < band.size(); ++frame) output[frame] += scale * band[frame];
}

/// Returns the fraction of the energy at `frame` that belongs to the late part of a response.
float late_share(size_t frame) {
  return std::min(static_cast<float>(frame - std::min(frame, window_frames)) / handover_frames, 1.0F);
}

}  // namespace

ByBand natural_decay_ratios(bool outdoor) {
  return outdoor ? ByBand{1, 1, 1, 1, 0.55F, 0.55F, 0.3F, 0.2F} : ByBand{1, 1, 1, 1, 0.8F, 0.8F, 0.5F, 0.35F};
}

StereoResponse shape_response(const ReverbTexture& texture, const ResponseShape& shape) {
  // Neighbouring slots in a row are 90° apart in phase, so their energies add at every frequency. The outdoor row swaps
  // the channels and inverts one, so that whatever it gains by interference with the indoor row on the left, it loses
  // on the right.
  constexpr std::array<std::complex<float>, 4> quarter_turns{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  StereoResponse response;
  for (size_t channel = 0; channel < 2; ++channel) {
    const BandSignals& bands = texture[shape.outdoor ? 1 - channel : channel];
    const std::complex<float> turn = quarter_turns[(shape.place + (shape.outdoor ? 2 * channel : 0)) % 4];
    response[channel].resize(std::clamp(static_cast<size_t>(1.1F * shape.decay_s * sample_rate_hz),
                                        window_frames + handover_frames, shape.max_frames));
    for (size_t band = 0; band < band_count; ++band) {
      add_band(bands[band], turn, shape.decay_s * shape.decay_ratios[band], shape.energy_shares[band],
               response[channel]);
    }
  }
  const auto scale = static_cast<float>(1 / std::sqrt(early_energy(response)));
  for (std::vector<float>& channel : response) {
    for (float& sample : channel) sample *= scale;
  }
  return response;
}

StereoResponse early_part(StereoResponse response) {
  for (std::vector<float>& channel : response) {
    channel.resize(window_frames + handover_frames);
    for (size_t frame = 0; frame < channel.size(); ++frame) channel[frame] *= std::sqrt(1 - late_share(frame));
  }
  return response;
}

StereoResponse late_part(StereoResponse response) {
  for (std::vector<float>& channel : response) {
    for (size_t frame = 0; frame < channel.size(); ++frame) channel[frame] *= std::sqrt(late_share(frame));
  }
  return response;
}

double early_energy(const StereoResponse& response) {
  return early_energy_of(response[0]) + early_energy_of(response[1]);
}

float decay_at_500_hz(const StereoResponse& response) {
  constexpr size_t bin_frames = 120;
  std::vector<float> bins(response[0].size() / bin_frames);
  for (const std::vector<float>& channel : response) {
    std::vector<StateVariableFilter> lowpasses(3, StateVariableFilter(707));
    std::vector<StateVariableFilter> highpasses(3, StateVariableFilter(354));
    for (size_t frame = 0; frame < bins.size() * bin_frames; ++frame) {
      float sample = channel[frame];
      for (StateVariableFilter& filter : lowpasses) sample = filter.process(sample).low;
      for (StateVariableFilter& filter : highpasses) sample = filter.process(sample).high;
      bins[frame / bin_frames] += sample * sample;
    }
  }
  return measure_decay(bins, static_cast<float>(bin_frames) / sample_rate_hz).late_s;
}

std::vector<float> interleaved(const StereoResponse& response) {
  std::vector<float> samples(2 * response[0].size());
  for (size_t sample = 0; sample < samples.size(); ++sample) samples[sample] = response.at(sample % 2)[sample / 2];
  return samples;
}

}  // namespace earshot
