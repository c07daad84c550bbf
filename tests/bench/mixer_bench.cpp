#include <numeric>

#include "audio/playout.h"
#include "audio/voice_pool.h"
#include "tests/bench/timing.h"

namespace earshot {
namespace {

constexpr int timed_blocks = 3750;
constexpr int blocks_per_update = 5;

/// Voices that all circle the listener, with every filter closing and opening and every send changing.
Hearing wandering(int voice, float time_s) {
  const auto wave = [&](float speed) {
    return 0.5F + 0.5F * std::sin(speed * time_s + 1.7F * static_cast<float>(voice));
  };
  const Vec3 direction =
      glm::normalize(facing(40 * time_s + 37 * static_cast<float>(voice)) + world_up * (wave(0.4F) - 0.5F));
  return {direction,
          {.straight_m = 5 + 20 * wave(0.3F)},
          {.dry_db = -50 + 20 * wave(1),
           .wet_db = -50 + 20 * wave(0.7F),
           .decay_s = 0.4F + 2.8F * wave(0.5F),
           .early_decay_s = 0.4F + 2.8F * wave(0.6F),
           .predelay_s = 0.05F * wave(0.2F),
           .lowpass_hz = 1000 + 9000 * wave(0.9F),
           .wet_lowpass_hz = 2000 + 9000 * wave(0.8F),
           .highpass_hz = 30 + 100 * wave(0.35F),
           .outdoorness = wave(0.25F),
           .spread = 0.3F * wave(0.45F)},
          direction};
}

/// The baseline: each voice's noise added to two channels with fixed gains.
double plain_sum_percent(const std::vector<float>& noise, int voices) {
  StereoBlock sum{};
  return 100 / (1000.0 * block_s * timed_blocks) * milliseconds_for([&] {
           for (size_t read = 0; read < static_cast<size_t>(timed_blocks) * voices; ++read) {
             const float* samples = &noise[read * block_frames % (noise.size() - block_frames)];
             for (Block& channel : sum) {
               for (size_t frame = 0; frame < block_frames; ++frame) channel[frame] += 0.5F * samples[frame];
             }
             benchmark::DoNotOptimize(sum);
           }
         });
}

/// Twenty seconds of sound, timed block by block as the callback would run them.
void mixer(benchmark::State& state, Layout layout, int voice_count, const char* set, bool travel_delay) {
  Noise noise(1);
  std::vector<float> samples(size_t{10} * sample_rate_hz);
  std::ranges::generate(samples, [&] { return noise.white(); });
  const SoundBank sounds{{"noise", make_clip({samples})}};
  for ([[maybe_unused]] auto iteration : state) {
    Playout playout({layout});
    VoicePool voices(playout.mixer, Pace::offline);
    Warnings warnings;
    playout.mixer.set_reverb(std::make_shared<ReverbBank>(ReverbRouting({built_in_reverb_sets().at(set)}), warnings));
    const Cue cue{.layers = {{.files = {"noise"}}}, .travel_delay = travel_delay};
    for (int voice = 1; voice <= voice_count; ++voice)
      voices.start({.cue = cue, .loop = true, .elapsed_s = 0.037 * voice}, sounds, wandering(voice, 0));
    std::vector<float> output(playout.mixer.channels() * block_frames);
    std::vector<double> percents;
    double control_ms = 0;
    for (int block = 0; block < timed_blocks; ++block) {
      if (block % blocks_per_update == 0) {
        control_ms += milliseconds_for([&] {
          for (int voice = 1; voice <= voice_count; ++voice)
            voices.update(voice, wandering(voice, block_s * static_cast<float>(block)));
          voices.settle({}, {});
        });
      }
      percents.push_back(milliseconds_for([&] { playout.fill_block(output); }) / (10 * block_s));
    }
    state.counters["playing"] = static_cast<double>(Mixer::max_lanes - playout.mixer.free_lanes());
    state.counters["core_percent"] = std::accumulate(percents.begin(), percents.end(), 0.0) / timed_blocks;
    state.counters["p99_block_percent"] = percentile(percents, 99);
    state.counters["worst_block_percent"] = std::ranges::max(percents);
    state.counters["control_percent"] = control_ms / (10 * block_s * timed_blocks);
    state.counters["plain_sum_percent"] = plain_sum_percent(samples, voice_count);
  }
}
BENCHMARK_CAPTURE(mixer, stereo_256_six_bus, Layout::stereo, 256, "six-bus", false)
    ->Iterations(1)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(mixer, binaural_64, Layout::binaural, 64, "default", false)
    ->Iterations(1)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(mixer, surround_256_resampled, Layout::surround_7_1_4, 256, "default", true)
    ->Iterations(1)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(mixer, idle, Layout::stereo, 0, "default", false)->Iterations(1)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace earshot
