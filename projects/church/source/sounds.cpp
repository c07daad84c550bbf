#include "projects/church/source/sounds.h"

#include <algorithm>
#include <numbers>

#include "core/base/child_process.h"
#include "core/base/error.h"
#include "core/base/space.h"
#include "core/signal/filter.h"
#include "core/signal/noise.h"
#include "core/signal/sound_file.h"

namespace earshot {
namespace {

using Loop = std::vector<float>;
constexpr double turn = 2 * std::numbers::pi;

size_t frames_in(float seconds) {
  return static_cast<size_t>(seconds * sample_rate_hz);
}

/// Adds `sample(time_s)` for `length_s`. What passes the loop's end comes round to its start, so it has no seam.
template <typename Sample>
void add_event(Loop& loop, float start_s, float length_s, const Sample& sample) {
  for (size_t frame = 0; frame < frames_in(length_s); ++frame) {
    loop[(frames_in(start_s) + frame) % loop.size()] +=
        static_cast<float>(sample(static_cast<double>(frame) / sample_rate_hz));
  }
}

void add_noise_burst(Loop& loop, Noise& noise, float start_s, Vec2 band_hz, float fall_s, float gain) {
  StateVariableFilter highpass(band_hz.x);
  StateVariableFilter lowpass(band_hz.y);
  add_event(loop, start_s, 8 * fall_s, [&](double t) {
    return gain * (1 - std::exp(-8 * t / fall_s)) * std::exp(-t / fall_s) *
           lowpass.process(highpass.process(noise.white()).high).low;
  });
}

void add_ring(Loop& loop, float start_s, float pitch_hz, float fall_s, float gain) {
  add_event(loop, start_s, 8 * fall_s,
            [&](double t) { return gain * std::exp(-t / fall_s) * std::sin(turn * pitch_hz * t); });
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

Loop make_footsteps(Noise& noise) {
  constexpr int steps = 8;
  constexpr float stride_s = 0.58F;
  Loop loop(frames_in(steps * stride_s));
  for (int step = 0; step < steps; ++step) {
    const float heel_s = static_cast<float>(step) * stride_s + noise.between(0, 0.03F);
    const float weight = noise.between(0.7F, 1);
    add_ring(loop, heel_s, noise.between(85, 110), 0.018F, 0.35F * weight);
    add_noise_burst(loop, noise, heel_s, {300, noise.between(2200, 3400)}, 0.009F, 2.2F * weight);
    add_noise_burst(loop, noise, heel_s + noise.between(0.08F, 0.11F), {500, 4500}, 0.014F, 0.7F * weight);
    for (int grit = 0; grit < 7; ++grit) {
      add_noise_burst(loop, noise, heel_s + noise.between(0.01F, 0.2F), {3000, 9000}, 0.002F,
                      noise.between(0.03F, 0.2F));
    }
  }
  return loop;
}

Loop make_helicopter(Noise& noise) {
  constexpr int seconds = 4;
  constexpr int blades_per_s = 13;
  Loop loop(frames_in(seconds));
  for (int blade = 0; blade < seconds * blades_per_s; ++blade) {
    const float start_s = static_cast<float>(blade) / blades_per_s;
    const float weight = (blade % 2 == 0 ? 1 : 0.8F) * noise.between(0.9F, 1);
    add_ring(loop, start_s, 72, 0.014F, 0.6F * weight);
    add_noise_burst(loop, noise, start_s, {90, 900}, 0.012F, 4 * weight);
  }
  add_steady_noise(loop, noise, {150, 2500}, 0.2F);
  // Whole numbers of cycles, for the tail rotor and the turbine.
  for (const auto& [pitch_hz, gain] : {std::pair(110, 0.03), {220, 0.02}, {330, 0.012}, {2860, 0.005}, {4290, 0.003}}) {
    add_event(loop, 0, seconds,
              [&](double t) { return gain * std::sin(turn * pitch_hz * t + std::sin(turn * 2 * t)); });
  }
  return loop;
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
    if (noise.chance(0.04F)) add_ring(loop, start_s, noise.between(1400, 4200), 0.006F, 0.1F * gain);
  }
  return loop;
}

Loop make_clap(Noise& noise) {
  Loop loop(frames_in(0.15F));
  add_noise_burst(loop, noise, 0, {700, 2600}, 0.007F, 1);
  add_noise_burst(loop, noise, 0.001F, {2000, 9000}, 0.004F, 0.4F);
  return loop;
}

/// A bubble's note rises as it nears the surface.
Loop make_drip(Noise& noise) {
  Loop loop(frames_in(0.3F));
  const double pitch_hz = noise.between(700, 1500);
  const double fall_s = noise.between(0.012F, 0.022F);
  add_noise_burst(loop, noise, 0, {2000, 8000}, 0.001F, 0.5F);
  add_event(loop, 0.012F, 0.25F,
            [&](double t) { return std::exp(-t / fall_s) * std::sin(turn * pitch_hz * t * (1 + 6 * t)); });
  return loop;
}

Loop make_speech(const std::string& words, float pause_s, const std::filesystem::path& scratch_file) {
  const ChildResult result = run_child("espeak-ng", {"-v", "en-gb", "-s", "150", "-w", scratch_file.string(), words});
  if (result.exit_status != 0) throw Error("espeak-ng failed: " + result.errors);
  const Sound speech = read_sound(scratch_file);
  Loop loop = to_playable(speech.samples, speech.rate_hz);
  std::filesystem::remove(scratch_file);
  loop.resize(loop.size() + frames_in(pause_s));
  return loop;
}

void write_loop(const std::filesystem::path& file, Loop loop) {
  const auto [lowest, highest] = std::ranges::minmax(loop);
  for (float& sample : loop) sample *= 0.7F / std::max(highest, -lowest);
  SoundWriter writer(file, 1, SoundFormat::ogg_vorbis);
  writer.write(loop);
  writer.commit();
}

}  // namespace

void write_church_sounds(const std::filesystem::path& folder) {
  Noise noise(11);
  write_loop(folder / "footsteps.ogg", make_footsteps(noise));
  write_loop(folder / "helicopter.ogg", make_helicopter(noise));
  write_loop(folder / "rain.ogg", make_rain(noise));
  write_loop(folder / "clap.ogg", make_clap(noise));
  for (const char* name : {"drip1.ogg", "drip2.ogg", "drip3.ogg"}) write_loop(folder / name, make_drip(noise));
  const std::string tour =
      "Can you hear me? I am standing under the broken roof. Walk behind a pillar, or into the chapel, and listen to "
      "my voice change. Then take the stairs, down to the crypt.";
  write_loop(folder / "voice.ogg", make_speech(tour, 2, folder / "speech.wav"));
  write_loop(folder / "line.ogg", make_speech("Testing. One, two, three.", 0, folder / "speech.wav"));
}

}  // namespace earshot
