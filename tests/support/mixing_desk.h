#pragma once

#include <bit>
#include <numbers>

#include "audio/output/mixer_setup.h"
#include "audio/sounds/reverb_loading.h"
#include "audio/voices/voice_pool.h"
#include "core/signal/decay.h"
#include "core/signal/fft.h"
#include "tests/support/expect.h"

namespace earshot {

inline std::vector<float> sine(double pitch_hz, double seconds = 1, float gain = 1, int rate_hz = sample_rate_hz) {
  std::vector<float> samples(std::llround(seconds * rate_hz));
  for (size_t frame = 0; frame < samples.size(); ++frame) {
    samples[frame] =
        gain * static_cast<float>(std::sin(2 * std::numbers::pi * pitch_hz * static_cast<double>(frame) / rate_hz));
  }
  return samples;
}

inline std::span<const float> between(const std::vector<float>& samples, double from_s, double to_s) {
  const auto frame_at = [&](double time_s) {
    return std::min<size_t>(std::llround(time_s * sample_rate_hz), samples.size());
  };
  return std::span(samples).subspan(frame_at(from_s), frame_at(to_s) - frame_at(from_s));
}

/// Returns the energy in the time range, summed over the channels.
inline float energy_db(std::span<const std::vector<float>> channels, double from_s = 0, double to_s = 1e6) {
  double energy = 0;
  for (const std::vector<float>& channel : channels) energy += energy_of(between(channel, from_s, to_s));
  return energy_to_db(energy);
}

/// Returns the level in the time range, relative to a full-scale sine.
inline float sine_level_db(std::span<const std::vector<float>> channels, double from_s, double to_s) {
  return energy_db(channels, from_s, to_s) - energy_to_db((to_s - from_s) * sample_rate_hz / 2);
}

/// Measures the largest discontinuity in a sine of this pitch, relative to the signal's peak. Each sample is compared
/// with the value that the previous two samples predict, so a step measures as its own height.
inline float worst_step_db(std::span<const std::vector<float>> channels, double pitch_hz, double from_s = 0) {
  const double twice_cosine = 2 * std::cos(2 * std::numbers::pi * pitch_hz / sample_rate_hz);
  double worst = 0;
  double peak = 0;
  for (const std::vector<float>& channel : channels) {
    const std::span<const float> samples = between(channel, from_s, 1e6);
    for (size_t frame = 2; frame < samples.size(); ++frame) {
      worst = std::max(worst, std::abs(samples[frame] - twice_cosine * samples[frame - 1] + samples[frame - 2]));
      peak = std::max<double>(peak, std::abs(samples[frame]));
    }
  }
  return energy_to_db(worst * worst / (peak * peak));
}

/// Extracts a band, by default of one octave, with an ideal FFT filter, so that tests do not depend on the filter that
/// calibration uses.
inline std::vector<float> octave_of(std::span<const float> samples, float centre_hz, float width_octaves = 1) {
  constexpr size_t lead_frames = 4800;
  std::vector<float> padded(std::bit_ceil(samples.size() + 2 * lead_frames));
  std::ranges::copy(samples, padded.begin() + lead_frames);
  RealFft fft(padded.size());
  std::vector<std::complex<float>> bins(padded.size() / 2 + 1);
  fft.forward(padded, bins);
  for (size_t bin = 0; bin < bins.size(); ++bin) {
    const float octaves =
        std::log2(static_cast<float>(bin + 1) * sample_rate_hz / static_cast<float>(padded.size()) / centre_hz);
    bins[bin] *=
        std::clamp((width_octaves / 2 + 0.1F - std::abs(octaves)) * 5, 0.0F, 1.0F) / static_cast<float>(padded.size());
  }
  fft.inverse(bins, padded);
  return {padded.begin() + lead_frames, padded.begin() + lead_frames + samples.size()};
}

inline float t20_of(std::span<const std::vector<float>> channels, float centre_hz = 500, float width_octaves = 1) {
  std::vector<float> bins(channels[0].size() / 96);
  for (const std::vector<float>& channel : channels) {
    std::ranges::transform(bins, energy_bins_of(octave_of(channel, centre_hz, width_octaves), 96), bins.begin(),
                           std::plus());
  }
  return measure_decay(bins, 0.002F).late_s;
}

/// The frequencies at which a band's level is measured.
inline constexpr BandValues band_checks_hz{{125, 700, 4000}};

/// Returns the gain of an impulse response at one frequency, with the energies of its channels summed.
inline float gain_db_at(std::span<const std::vector<float>> channels, double frequency_hz) {
  double energy = 0;
  for (const std::vector<float>& channel : channels) {
    std::complex<double> sum;
    for (size_t frame = 0; frame < channel.size(); ++frame)
      sum += static_cast<double>(channel[frame]) *
             std::polar(1.0, 2 * std::numbers::pi * frequency_hz * static_cast<double>(frame) / sample_rate_hz);
    energy += std::norm(sum);
  }
  return energy_to_db(energy);
}

/// Returns how much louder the speakers on the right are than those on the left, in the time range.
inline float rightward_db(const Channels& channels, double from_s = 0, double to_s = 1e6) {
  std::array<double, 2> energies{};
  for (size_t channel = 0; channel < channels.size(); ++channel) {
    if (channel != 2) energies.at(channel % 2) += energy_of(between(channels[channel], from_s, to_s));
  }
  return energy_to_db(energies[1]) - energy_to_db(energies[0]);
}

inline float correlation_of(const std::vector<float>& one, const std::vector<float>& other) {
  return static_cast<float>(std::inner_product(one.begin(), one.end(), other.begin(), 0.0) /
                            std::sqrt(energy_of(one) * energy_of(other)));
}

/// Runs a mixer and its voices offline, and records the output.
class MixingDesk {
 public:
  explicit MixingDesk(const MixerSetup& setup = {}) : mixer(setup.load()), heard(mixer.channels()) {
    settings.ceiling_db = 60;
  }

  Mixer mixer;
  VoicePool voices{mixer, Pace::offline};
  SoundBank sounds;
  MixerSettings settings;
  BusPlan buses;
  Channels heard;  ///< The output so far, with the mixer's latency removed.

  void use_reverbs(std::vector<ReverbSet> sets) {
    Warnings warnings;
    mixer.set_reverb(load_reverb_bank(ReverbRouting(std::move(sets)), mixer.layout(), warnings));
    EXPECT_THAT(warnings, testing::IsEmpty());
  }

  /// Returns a cue with a single layer that plays these samples.
  Cue cue_of(Channels channels) {
    const std::string name = std::to_string(sounds.size());
    sounds[name] = make_clip(std::move(channels));
    return {{{.files = {name}}}};
  }

  VoiceHandle start(const Cue& cue, const Hearing& hearing, bool loop = false) {
    return voices.start({"voice", "cue", cue, loop}, sounds, hearing);
  }

  /// Renders until `heard` is at least `time_s` long.
  void play_until(double time_s) {
    std::vector<float> block(mixer.channels() * block_frames);
    while (static_cast<double>(heard[0].size()) < time_s * sample_rate_hz) {
      voices.settle(settings, buses);
      mixer.render(block);
      for (size_t index = 0; index < block.size() && mixer.frames_rendered() > int64_t{Mixer::latency_frames}; ++index)
        heard[index % heard.size()].push_back(block[index]);
    }
  }

  /// Plays an impulse and returns the response, which replaces `heard`. Any earlier sound should have died away first.
  const Channels& response_to(const Hearing& hearing, double seconds) {
    start(cue_of({{1}}), hearing);
    if (mixer.frames_rendered() > 0) play_until(static_cast<double>(heard[0].size() + 1) / sample_rate_hz);
    heard.assign(heard.size(), {});
    play_until(seconds);
    return heard;
  }

  [[nodiscard]] VoiceReport report_on(VoiceHandle voice) const {
    const std::vector<VoiceReport> reports = voices.reports();
    return reports.at(std::ranges::find(reports, voice, &VoiceReport::handle) - reports.begin());
  }
};

inline constexpr Vec3 to_the_right{1, 0, 0};

inline Hearing heard_as(const Mix& mix, Vec3 direction = {0, 0, -1}, float distance_m = 1) {
  return {direction * distance_m, {.straight_m = distance_m}, mix, direction, direction};
}

}  // namespace earshot
