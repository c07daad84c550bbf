#include "tests/engines/godot/recording.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numbers>
#include <numeric>

#include "core/base/os/files.h"
#include "core/signal/files/sound_file.h"
#include "core/signal/filter.h"

namespace earshot {

Recording read_raw_recording(const std::filesystem::path& file) {
  const std::string bytes = read_file(file);
  Sound sound{.channels = 2, .samples = std::vector<float>(bytes.size() / sizeof(float))};
  std::memcpy(sound.samples.data(), bytes.data(), sound.samples.size() * sizeof(float));
  return {channel_of(sound, 0), channel_of(sound, 1)};
}

Recording read_recording(const std::filesystem::path& file) {
  const Sound sound = read_sound(file);
  return {channel_of(sound, 0), channel_of(sound, 1)};
}

Recording aligned_to(const Recording& reference, const Recording& recording, int rate_hz) {
  constexpr size_t longest_lag = 2048;
  Recording aligned{to_playable(recording[0], rate_hz), to_playable(recording[1], rate_hz)};
  const auto loudest = static_cast<size_t>(std::ranges::max_element(reference[0]) - reference[0].begin());
  const size_t first = std::clamp(loudest, longest_lag, reference[0].size() - 2 * longest_lag) - longest_lag;
  const auto part = std::span(reference[0]).subspan(first, 2 * longest_lag);
  std::vector<double> likeness(longest_lag);
  for (size_t lag = 0; lag < longest_lag; ++lag)
    likeness[lag] = std::inner_product(part.begin(), part.end(), &aligned[0].at(first + lag), 0.0);
  const auto lag = std::ranges::max_element(likeness) - likeness.begin();
  for (std::vector<float>& channel : aligned) channel.erase(channel.begin(), channel.begin() + lag);
  return aligned;
}

std::vector<float> band_of_samples(std::span<const float> samples, float center_hz) {
  std::vector<float> band(samples.begin(), samples.end());
  for (int pass = 0; pass < 2; ++pass) {
    StateVariableFilter below(2 * center_hz);
    StateVariableFilter above(center_hz / 2);
    for (float& sample : band) sample = above.process(below.process(sample).low).high;
  }
  return band;
}

float largest_discontinuity_db(std::span<const float> samples, double cycles_per_sample) {
  constexpr size_t window = 2400;
  const double twice_cosine = 2 * std::cos(2 * std::numbers::pi * cycles_per_sample);
  double largest = 0;
  for (size_t first = 2; first + window <= samples.size(); first += window) {
    double peak = 0;
    double discontinuity = 0;
    for (size_t at = first; at < first + window; ++at) {
      peak = std::max<double>(peak, std::abs(samples[at]));
      discontinuity = std::max(discontinuity, std::abs(samples[at] - twice_cosine * samples[at - 1] + samples[at - 2]));
    }
    largest = std::max(largest, peak > 0 ? discontinuity / peak : 1);
  }
  return static_cast<float>(20 * std::log10(largest));
}

}  // namespace earshot
