#include "projects/makers/synthesis.h"

#include <numeric>

#include "core/base/error.h"
#include "core/base/os/child_process.h"
#include "core/signal/files/sound_file.h"

namespace earshot {
namespace {

void write_scaled(const std::filesystem::path& file, const std::vector<Loop>& channels, float gain) {
  std::vector<float> samples(channels.size() * channels[0].size());
  for (size_t sample = 0; sample < samples.size(); ++sample)
    samples[sample] = gain * channels[sample % channels.size()][sample / channels.size()];
  SoundWriter writer(file, static_cast<int>(channels.size()), SoundFormat::ogg_vorbis);
  writer.write(samples);
  writer.commit();
}

}  // namespace

void add_noise_burst(Loop& loop, Noise& noise, float start_s, Vec2 band_hz, float fall_s, float gain) {
  StateVariableFilter highpass(band_hz.x);
  StateVariableFilter lowpass(band_hz.y);
  add_event(loop, start_s, 8 * fall_s, [&](double t) {
    return gain * (1 - std::exp(-8 * t / fall_s)) * std::exp(-t / fall_s) *
           lowpass.process(highpass.process(noise.white()).high).low;
  });
}

void add_damped_sine(Loop& loop, float start_s, float pitch_hz, float fall_s, float gain) {
  add_event(loop, start_s, 8 * fall_s,
            [&](double t) { return gain * std::exp(-t / fall_s) * std::sin(two_pi * pitch_hz * t); });
}

void add_steady_noise(Loop& loop, Noise& noise, Vec2 band_hz, float gain) {
  constexpr float overlap_s = 0.5F;
  const float length_s = static_cast<float>(loop.size()) / sample_rate_hz + overlap_s;
  StateVariableFilter highpass(band_hz.x);
  StateVariableFilter lowpass(band_hz.y);
  add_event(loop, 0, length_s, [&](double t) {
    const double fade = std::sqrt(std::min({t, length_s - t, double{overlap_s}}) / overlap_s);
    return gain * fade * lowpass.process(highpass.process(noise.white()).high).low;
  });
}

Loop make_rain(Noise& noise) {
  constexpr float seconds = 8;
  Loop loop(frames_in(seconds));
  add_steady_noise(loop, noise, {700, 7000}, 0.1F);
  add_steady_noise(loop, noise, {150, 900}, 0.08F);
  for (int drop = 0; drop < 3000; ++drop) {
    const float start_s = noise.between(0, seconds);
    const float gain = std::pow(noise.between(0, 1), 4.0F);
    add_noise_burst(loop, noise, start_s, {1200, noise.between(2500, 11000)}, 0.0015F, 0.6F * gain);
    if (noise.chance(0.04F)) add_damped_sine(loop, start_s, noise.between(1400, 4200), 0.006F, 0.1F * gain);
  }
  return loop;
}

Loop make_speech(const std::string& words, const Speaker& speaker, float pause_s,
                 const std::filesystem::path& scratch_file) {
  const ChildResult result =
      run_child("espeak-ng", {"-v", speaker.voice, "-p", std::to_string(speaker.pitch), "-s",
                              std::to_string(speaker.words_per_minute), "-w", scratch_file.string(), words});
  if (result.exit_status != 0) throw Error("espeak-ng failed: " + result.errors);
  const Sound speech = read_sound(scratch_file);
  Loop loop = to_playable(speech.samples, speech.rate_hz);
  std::filesystem::remove(scratch_file);
  loop.resize(loop.size() + frames_in(pause_s));
  return loop;
}

void write_at_peak(const std::filesystem::path& file, const Loop& loop) {
  const auto [lowest, highest] = std::ranges::minmax(loop);
  write_scaled(file, {loop}, 0.7F / std::max(highest, -lowest));
}

void write_at_rms(const std::filesystem::path& file, const std::vector<Loop>& channels, float rms) {
  const Loop& first = channels[0];
  const double mean_square =
      std::inner_product(first.begin(), first.end(), first.begin(), 0.0) / static_cast<double>(first.size());
  write_scaled(file, channels, rms / static_cast<float>(std::sqrt(mean_square)));
}

}  // namespace earshot
