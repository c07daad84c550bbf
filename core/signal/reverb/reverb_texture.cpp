#include "core/signal/reverb/reverb_texture.h"

#include <kissfft.hh>

#include <algorithm>
#include <cmath>

#include "core/signal/noise.h"
#include "core/signal/sample_rate.h"

namespace earshot {
namespace {

constexpr std::array<float, band_count + 1> band_edges_hz{
    0, 177, 354, 707, 1414, 2828, 5657, 11'314, sample_rate_hz / 2.0F};

/// Returns the fraction of the amplitude at `frequency_hz` that goes to the bands above `edge`. The crossovers are
/// steep, so that the energies of the bands add up.
float share_above(size_t edge, float frequency_hz) {
  if (edge == 0 || edge == band_count) return edge == 0 ? 1 : 0;
  const float across = std::clamp((frequency_hz / band_edges_hz[edge] - 0.95F) / 0.1F, 0.0F, 1.0F);
  return across * across * (3 - 2 * across);
}

void average_nearby(std::vector<float>& values, size_t reach) {
  // The sums run from the end, so that a quiet tail is not lost in the rounding error of a loud start.
  std::vector<double> remaining(values.size() + 1);
  for (size_t index = values.size(); index-- > 0;) remaining[index] = remaining[index + 1] + values[index];
  for (size_t index = 0; index < values.size(); ++index) {
    const size_t first = index - std::min(index, reach);
    const size_t end = std::min(index + reach + 1, values.size());
    values[index] = static_cast<float>((remaining[first] - remaining[end]) / static_cast<double>(end - first));
  }
}

}  // namespace

ByBand flat_band_shares() {
  ByBand shares{};
  for (size_t band = 0; band < band_count; ++band) {
    shares[band] = (band_edges_hz[band + 1] - band_edges_hz[band]) / band_edges_hz.back();
  }
  return shares;
}

BandSignals split_into_bands(std::span<const float> samples) {
  // Games link this code, so it uses the header-only form of KISS FFT.
  BandSignal part(texture_frames);
  std::ranges::copy(samples.first(std::min(samples.size(), texture_frames)), part.begin());
  BandSignal spectrum(texture_frames);
  kissfft<float>(texture_frames, false).transform(part.data(), spectrum.data());

  // An analytic signal has only positive frequencies, at twice their amplitude.
  const kissfft<float> inverse(texture_frames, true);
  std::ranges::fill(part, 0.0F);
  BandSignals bands;
  for (size_t band = 0; band < band_count; ++band) {
    for (size_t bin = 1; bin < texture_frames / 2; ++bin) {
      const float frequency_hz = static_cast<float>(bin) * sample_rate_hz / texture_frames;
      const float share = share_above(band, frequency_hz) - share_above(band + 1, frequency_hz);
      part[bin] = spectrum[bin] * (2 * share / texture_frames);
    }
    bands[band].resize(texture_frames);
    inverse.transform(part.data(), bands[band].data());
  }
  return bands;
}

std::vector<float> smoothed_power(const BandSignal& signal) {
  std::vector<float> power(signal.size());
  std::ranges::transform(signal, power.begin(), [](std::complex<float> value) {
    return value.real() * value.real() + value.imag() * value.imag();
  });
  for (int pass = 0; pass < 2; ++pass) average_nearby(power, sample_rate_hz / 100);
  return power;
}

void flatten(BandSignal& signal) {
  const std::vector<float> power = smoothed_power(signal);
  for (size_t frame = 0; frame < signal.size(); ++frame) signal[frame] /= std::sqrt(std::max(power[frame], 1e-30F));
}

ReverbTexture noise_texture() {
  Noise noise(1);
  std::vector<float> samples(texture_frames);
  ReverbTexture texture;
  for (BandSignals& channel : texture) {
    std::ranges::generate(samples, [&] { return noise.white(); });
    channel = split_into_bands(samples);
    std::ranges::for_each(channel, flatten);
  }
  return texture;
}

}  // namespace earshot
