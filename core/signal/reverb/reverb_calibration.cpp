#include "core/signal/reverb/reverb_calibration.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/base/error.h"
#include "core/base/units.h"
#include "core/signal/decay.h"
#include "core/signal/files/ambisonics.h"
#include "core/signal/files/sound_file.h"
#include "core/signal/sample_rate.h"

namespace earshot {
namespace {

constexpr size_t frames_per_ms = sample_rate_hz / 1000;
constexpr size_t step_frames = 10 * frames_per_ms;
constexpr size_t shortest_reverb_frames = 50 * frames_per_ms;
/// The longest part of a recording that is used. The rest of the texture stays empty to hold the pre-ringing of the
/// band filters, which wraps around from the start.
constexpr size_t longest_used_frames = texture_frames - 200 * frames_per_ms;

/// Reads the first two channels of an impulse response at Earshot's sample rate, and trims the digital silence from
/// their end. A mono file fills both channels, and an ambisonic file gives a left and a right cardioid.
StereoResponse read_response(const std::filesystem::path& file, Warnings& warnings) {
  const Sound sound = read_sound(file);
  if (sound.damaged_samples > 0) warnings.push_back(damaged_samples_warning(file));
  if (sound.header.is_cut_off) warnings.push_back(cut_off_warning(file));
  const auto side = [&](int channel, Vec3 direction) {
    return to_playable(sound.header.kind == ChannelKind::speakers
                           ? channel_of(sound, std::min(channel, sound.channels - 1))
                           : virtual_microphone(sound.samples, sound.header, direction),
                       sound.rate_hz);
  };
  StereoResponse response{side(0, {-1, 0, 0}), side(1, {1, 0, 0})};
  size_t frames = response[0].size();
  while (frames > 0 && response[0][frames - 1] == 0 && response[1][frames - 1] == 0) --frames;
  for (std::vector<float>& channel : response) channel.resize(frames);
  if (frames == 0) throw Error(file, "the impulse response is silent");
  return response;
}

std::vector<float> energy_per_step(const StereoResponse& response, size_t frames_per_step) {
  std::vector<float> steps((response[0].size() + frames_per_step - 1) / frames_per_step);
  for (const std::vector<float>& channel : response) {
    for (size_t frame = 0; frame < channel.size(); ++frame)
      steps[frame / frames_per_step] += channel[frame] * channel[frame];
  }
  return steps;
}

/// Returns the index of the first energy that is within `range_db` of the peak.
size_t first_within(std::span<const float> energies, float range_db) {
  if (energies.empty()) return 0;
  const float least = std::ranges::max(energies) * db_to_energy(-range_db);
  return std::ranges::find_if(energies, [&](float energy) { return energy >= least; }) - energies.begin();
}

/// Returns the frame at which the reverb starts, after the direct sound and any gap that follows it. The direct sound
/// is the 5 ms from where the response first comes within 20 dB of its peak.
size_t start_of_reverb(const StereoResponse& response) {
  const std::vector<float> energies = energy_per_step(response, frames_per_ms);
  const size_t direct_end_ms = std::min(first_within(energies, 20) + 6, energies.size());
  return (direct_end_ms + first_within(std::span(energies).subspan(direct_end_ms), 20)) * frames_per_ms;
}

/// Returns what shows that a recording is not an impulse response, which is loudest near its start and then dies away.
/// Returns nothing for a recording that could be one.
std::optional<std::string> unlike_a_response(const StereoResponse& response) {
  constexpr size_t step_ms = 50;
  constexpr size_t build_up_steps = 400 / step_ms;
  const std::vector<float> all_steps = energy_per_step(response, step_ms * frames_per_ms);
  const std::span steps = std::span(all_steps).subspan(first_within(all_steps, 20));
  const float peak = std::ranges::max(steps);
  float quietest = infinity;
  for (size_t step = 1; step < steps.size(); ++step) {
    const bool is_loud_again = steps[step] > peak * db_to_energy(-6) && steps[step] > quietest * db_to_energy(10);
    if (step > build_up_steps && (is_loud_again || steps[step] == peak)) return "it grows loud again after its start";
    quietest = std::min(quietest, steps[step]);
  }
  const std::span middle = steps.subspan(steps.size() / 2, steps.size() / 4);
  if (middle.size() < 2 || std::ranges::max(middle) < peak * db_to_energy(-6)) return std::nullopt;
  return "it does not die away";
}

/// Returns the number of frames until `power`, after its peak, comes within 8 dB of the noise floor or has fallen
/// 55 dB. The noise floor is the mean of the last tenth.
size_t frames_above_noise(std::span<const float> power) {
  const std::span ending = power.last(power.size() / 10);
  const auto floor =
      static_cast<float>(std::accumulate(ending.begin(), ending.end(), 0.0) / static_cast<double>(ending.size()));
  const auto peak = std::ranges::max_element(power);
  const float least = std::max(floor * db_to_energy(8), *peak * db_to_energy(-55));
  return std::find_if(peak, power.end(), [&](float value) { return value <= least; }) - power.begin();
}

float decay_of_power(std::span<const float> power) {
  std::vector<float> steps;
  for (size_t frame = 0; frame < power.size(); frame += step_frames / 2) steps.push_back(power[frame]);
  return measure_decay(steps, ResponseProfile::step_s / 2).late_s;
}

/// Returns whether a response is effectively mono: its channels are strongly correlated, or one is 20 dB quieter.
bool channels_are_alike(const StereoResponse& response) {
  const auto product = [&](size_t one, size_t other) {
    return std::inner_product(response[one].begin(), response[one].end(), response[other].begin(), 0.0);
  };
  const double louder = std::max(product(0, 0), product(1, 1));
  return std::abs(product(0, 1)) > 0.8 * std::sqrt(product(0, 0) * product(1, 1)) ||
         std::min(product(0, 0), product(1, 1)) < louder / 100;
}

/// Crossfades `signal` into `noise` over the 20 ms before `end_frame`.
void crossfade_to_noise(const BandSignal& noise, size_t end_frame, BandSignal& signal) {
  constexpr float fade_frames = 20 * frames_per_ms;
  for (size_t frame = 0; frame < signal.size(); ++frame) {
    const float own = std::clamp((static_cast<float>(end_frame) - static_cast<float>(frame)) / fade_frames, 0.0F, 1.0F);
    signal[frame] = std::sqrt(own) * signal[frame] + std::sqrt(1 - own) * noise[frame];
  }
}

}  // namespace

ResponseProfile profile_of(const StereoResponse& response) {
  ResponseProfile profile{decay_at_500_hz(response), energy_to_db(early_energy(response)),
                          energy_per_step(response, step_frames)};
  for (float& level : profile.envelope_db) level = energy_to_db(level);
  return profile;
}

RecordedReverb::RecordedReverb(const std::filesystem::path& file, const ReverbTexture& noise) {
  StereoResponse response = read_response(file, warnings_);
  if (const auto sign = unlike_a_response(response)) {
    warnings_.emplace_back(
        Error(file, fmt::format("is probably not an impulse response, because {}; use a recording of "
                                "a room's answer to one click, or deconvolve a sweep first",
                                *sign))
            .what());
  }
  recorded_ = profile_of(response);
  const size_t start = start_of_reverb(response);
  if (start + shortest_reverb_frames > response[0].size()) {
    throw Error(file, "the impulse response has less than 50 ms of reverb after its direct sound");
  }
  trimmed_s_ = static_cast<float>(start) / sample_rate_hz;
  for (std::vector<float>& channel : response) {
    channel.erase(channel.begin(), channel.begin() + start);
    channel.resize(std::min(channel.size(), longest_used_frames));
  }
  recorded_.level_db = energy_to_db(early_energy(response));
  analyse_bands(response, noise);
  recorded_.decay_s = decays_s_[band_500_hz];
}

void RecordedReverb::analyse_bands(const StereoResponse& reverb, const ReverbTexture& noise) {
  constexpr auto early_frames = static_cast<size_t>(reflection_window_s * sample_rate_hz);
  for (size_t channel = 0; channel < 2; ++channel) texture_[channel] = split_into_bands(reverb[channel]);
  // For a mono recording, one channel is shifted 41 ms ahead of the other, which is enough to decorrelate them.
  const size_t lead_frames = channels_are_alike(reverb) ? 41 * frames_per_ms : 0;
  for (size_t band = 0; band < band_count; ++band) {
    const std::array powers{smoothed_power(texture_[0][band]), smoothed_power(texture_[1][band])};
    std::vector<float> power(reverb[0].size());
    for (size_t frame = 0; frame < power.size(); ++frame) power[frame] = powers[0][frame] + powers[1][frame];
    const size_t usable_frames = frames_above_noise(power);
    decays_s_[band] = decay_of_power(std::span(power).first(std::max(usable_frames, shortest_reverb_frames)));
    energies_[band] = std::accumulate(power.begin(), power.begin() + std::min(early_frames, power.size()), 0.0F);
    if (lead_frames > 0) texture_[0][band] = texture_[1][band] = texture_[powers[1][0] > powers[0][0] ? 1 : 0][band];
    for (size_t channel = 0; channel < 2; ++channel) {
      flatten(texture_[channel][band]);
      crossfade_to_noise(noise[channel][band], usable_frames, texture_[channel][band]);
    }
    std::ranges::rotate(texture_[1][band], texture_[1][band].begin() + lead_frames);
  }
}

ByBand RecordedReverb::decay_ratios() const {
  ByBand ratios{};
  for (size_t band = 0; band < band_count; ++band)
    ratios[band] = std::clamp(decays_s_[band] / decays_s_[band_500_hz], 0.2F, 1.25F);
  // Each of a hybrid bake's three bands is two octaves with one decay time. The mid band has that of 500 Hz.
  for (const size_t octave : {0, 4})
    ratios[octave] = ratios[octave + 1] = std::sqrt(ratios[octave] * ratios[octave + 1]);
  ratios[band_500_hz + 1] = 1;
  return ratios;
}

StereoResponse RecordedReverb::calibrated(ResponseShape shape, bool keep_tone) const {
  shape.decay_ratios = decay_ratios();
  const size_t max_frames = std::exchange(shape.max_frames, SIZE_MAX);
  if (keep_tone) shape.energy_shares = energies_;
  // The decay measured at 500 Hz is slightly affected by the neighbouring bands, so it is corrected iteratively.
  for (int round = 0; round < 2; ++round) {
    const float correction = shape.decay_s / decay_at_500_hz(shape_response(texture_, shape));
    for (float& ratio : shape.decay_ratios) ratio *= std::clamp(correction, 0.8F, 1.25F);
  }
  shape.max_frames = max_frames;
  return shape_response(texture_, shape);
}

std::string describe_calibration(const RecordedReverb& recording, const ResponseProfile& after) {
  const ResponseProfile& before = recording.as_recorded();
  return fmt::format("cut {:.0f} ms; decay {:.2f} s to {:.2f} s; level {:.1f} dB to {:.1f} dB",
                     1000 * recording.trimmed_s(), before.decay_s, after.decay_s, before.level_db,
                     std::round(10 * after.level_db) / 10 + 0.0F);
}

}  // namespace earshot
