#include <numeric>

#include "audio/output/playout.h"
#include "audio/sounds/reverb_loading.h"
#include "audio/voices/voice_pool.h"
#include "tests/bench/timing.h"

namespace earshot {
namespace {

constexpr int timed_blocks = 1875;
constexpr int blocks_per_update = 5;

/// Returns the parameters of a voice that circles the listener, while all its filters sweep and all its sends change.
/// With `has_bands`, the voice also has everything that a hybrid bake gives, and all of that changes too.
Hearing wandering(int voice, float time_s, bool has_bands) {
  const auto wave = [&](float speed) {
    return 0.5F + 0.5F * std::sin(speed * time_s + 1.7F * static_cast<float>(voice));
  };
  const Vec3 direction =
      glm::normalize(facing(40 * time_s + 37 * static_cast<float>(voice)) + world_up * (wave(0.4F) - 0.5F));
  Hearing hearing{direction,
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
                  direction,
                  -direction};
  if (!has_bands) return hearing;
  Mix& mix = hearing.mix;
  mix.dry_tone = {{12 * wave(0.55F), 0, -18 * wave(0.65F)}};
  mix.through_db = -60 + 20 * wave(0.75F);
  mix.through_tone = {{15 * wave(0.85F), 0, -15 * wave(0.95F)}};
  mix.through_lowpass_hz = mix.lowpass_hz;
  mix.wet_tone = {{5 * wave(0.15F), 0, -8 * wave(0.33F)}};
  mix.decay_ratios = mix.early_decay_ratios = {{0.8F + wave(0.27F), 1, 0.3F + 0.6F * wave(0.37F)}};
  mix.has_band_decays = true;
  mix.reverb_direction = wave(0.47F) * direction;
  mix.late_echo_db = -60 + 10 * wave(0.57F);
  mix.late_echo_tone = {{0.5F, 0, -3}};
  mix.late_echo_delay_s = 0.4F + 0.1F * wave(0.2F);
  mix.late_echo_direction = -direction;
  return hearing;
}

/// The baseline: each voice's noise added to two channels with fixed gains.
double plain_sum_percent(const std::vector<float>& noise, int voices) {
  std::array<Block, 2> sum{};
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

struct MixerLoad {
  Layout layout;
  int voices;
  const char* reverb_set;
  bool travel_delay;
  bool has_bands;
};

/// Returns each block's rendering time as a percentage of its deadline. Blocks are rendered as in the audio callback.
std::vector<double> block_percents(const MixerLoad& load, const SoundBank& sounds) {
  Playout playout({load.layout});
  VoicePool voices(playout.mixer, Pace::offline);
  Warnings warnings;
  playout.mixer.set_reverb(
      load_reverb_bank(ReverbRouting({built_in_reverb_sets().at(load.reverb_set)}), load.layout, warnings));
  const Cue cue{.layers = {{.files = {"noise"}}}, .travel_delay = load.travel_delay};
  for (int voice = 1; voice <= load.voices; ++voice)
    voices.start({.cue = cue, .loop = true, .elapsed_s = 0.037 * voice}, sounds, wandering(voice, 0, load.has_bands));
  std::vector<float> output(playout.mixer.channels() * block_frames);
  std::vector<double> percents(timed_blocks);
  for (int block = 0; block < timed_blocks; ++block) {
    if (block % blocks_per_update == 0) {
      for (int voice = 1; voice <= load.voices; ++voice)
        voices.update(voice, wandering(voice, block_s * static_cast<float>(block), load.has_bands));
      playout.mixer.set_head_axes(yaw_rotation(0.2F * static_cast<float>(block)));
      voices.settle({}, {});
    }
    percents[block] = milliseconds_for([&] { playout.fill_block(output); }) / (10 * block_s);
  }
  if (static_cast<int>(Mixer::max_lanes - playout.mixer.free_lanes()) != load.voices)
    throw Error("not every voice played");
  return percents;
}

/// Mixes the same sound three times. A block's cost is its minimum over the runs, because any excess comes from
/// interruptions by the operating system.
void mixer(benchmark::State& state, const MixerLoad& load) {
  Noise noise(1);
  std::vector<float> samples(size_t{10} * sample_rate_hz);
  std::ranges::generate(samples, [&] { return noise.white(); });
  const SoundBank sounds{{"noise", make_clip({samples})}};
  std::vector<double> all;
  std::vector<double> least(timed_blocks, infinity);
  for ([[maybe_unused]] auto iteration : state) {
    const std::vector<double> percents = block_percents(load, sounds);
    all.insert(all.end(), percents.begin(), percents.end());
    std::ranges::transform(least, percents, least.begin(), std::ranges::min);
  }
  state.counters["core_percent"] = std::accumulate(all.begin(), all.end(), 0.0) / static_cast<double>(all.size());
  state.counters["worst_block_percent"] = std::ranges::max(least);
  state.counters["worst_interrupted_percent"] = std::ranges::max(all);
  state.counters["plain_sum_percent"] = plain_sum_percent(samples, load.voices);
}

void three_runs(benchmark::internal::Benchmark* run) {
  run->Iterations(3)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(mixer, stereo_256_six_bus, MixerLoad{Layout::stereo, 256, "six-bus", false, false})
    ->Apply(three_runs);
BENCHMARK_CAPTURE(mixer, stereo_256_six_bus_bands, MixerLoad{Layout::stereo, 256, "six-bus", false, true})
    ->Apply(three_runs);
BENCHMARK_CAPTURE(mixer, stereo_256_default_bands, MixerLoad{Layout::stereo, 256, "default", false, true})
    ->Apply(three_runs);
BENCHMARK_CAPTURE(mixer, binaural_64, MixerLoad{Layout::binaural, 64, "default", false, false})->Apply(three_runs);
BENCHMARK_CAPTURE(mixer, binaural_64_bands, MixerLoad{Layout::binaural, 64, "default", false, true})->Apply(three_runs);
BENCHMARK_CAPTURE(mixer, surround_256_resampled, MixerLoad{Layout::surround_7_1_4, 256, "default", true, false})
    ->Apply(three_runs);
BENCHMARK_CAPTURE(mixer, idle, MixerLoad{Layout::stereo, 0, "default", false, false})->Apply(three_runs);

}  // namespace
}  // namespace earshot
