#include <fmt/format.h>

#include "audio/output/playout.h"
#include "core/project/library.h"
#include "tests/support/allocations.h"
#include "tests/support/mixing_desk.h"
#include "tests/support/scratch.h"

namespace earshot {
namespace {

/// Plays music on the left and speech on the right, each on its own bus. The speech bus feeds the "world" bus.
class BusMix : public testing::Test, protected MixingDesk {
 protected:
  BusMix() { project.tuning.buses = {{"music", {}}, {"world", {}}, {"speech", {"world"}}}; }

  VoiceHandle start_on(const std::string& bus, Vec3 direction) {
    Cue cue = cue_of({sine(1000)});
    cue.bus = bus;
    return start(cue, heard_as({.dry_db = -10}, direction), true);
  }

  /// Plays for `seconds` more, and returns the left and right levels of the last 20 ms, relative to the voices' level.
  Vec2 gains_db_after(double seconds, const std::set<std::string>& soloed = {}, float state_level = 0) {
    buses = plan_buses(
        project, {std::make_shared<Design>(design_data_of(project)), ListeningMode::designed, {state_level}}, soloed);
    play_until(now_s += seconds);
    const auto side_db = [&](size_t side) {
      return std::max(sine_level_db({&heard[side], 1}, now_s - 0.02, now_s) + 10, -99.0F);
    };
    return {side_db(0), side_db(1)};
  }

  Project project;
  double now_s = 0;
};

MATCHER_P2(are_near, left_db, right_db, "") {
  return glm::distance(arg, Vec2(left_db, right_db)) < 0.3;
}

TEST_F(BusMix, GainsMultiplyDownTheTreeAndMuteAndSoloSilence) {
  const VoiceHandle music = start_on("music", -to_the_right);
  start_on("speech", to_the_right);
  project.tuning.buses["speech"].gain_db = -3;
  project.tuning.buses["world"].gain_db = -4;
  project.tuning.buses["master"].gain_db = -1;
  EXPECT_THAT(gains_db_after(0.02), are_near(-1, -8));
  const MixerLevels levels = mixer.take_levels();
  EXPECT_NEAR(levels.buses[buses.number_of("world")], db_to_gain(-18), 1e-3);
  EXPECT_NEAR(levels.output[0], db_to_gain(-11), 1e-3);
  EXPECT_THAT(gains_db_after(0.2, {"world"}), are_near(-99, -8));
  EXPECT_THAT(report_on(music).reason, HasSubstr("soloed"));
  project.tuning.buses["world"].mute = true;
  EXPECT_THAT(gains_db_after(0.2), are_near(-1, -99));
  EXPECT_LT(worst_step_db(heard, 1000), -55);
}

TEST_F(BusMix, ABusDucksWhileAnotherIsLoudAndComesBack) {
  project.tuning.buses["music"].ducking = {.by = "world", .gain_db = -12, .attack_s = 0.1F, .release_s = 1};
  start_on("music", -to_the_right);
  EXPECT_THAT(gains_db_after(0.2), are_near(0, -99));
  const VoiceHandle speech = start_on("speech", to_the_right);
  EXPECT_THAT(gains_db_after(0.25), are_near(-12, 0));
  EXPECT_NEAR(mixer.take_levels().ducking_db[buses.number_of("music")], -12, 0.1);
  voices.stop(speech);
  EXPECT_LT(gains_db_after(0.3).x, -6);
  EXPECT_THAT(gains_db_after(1.5), are_near(0, -99));
}

TEST_F(BusMix, ANewBusLeavesTheOthersSoundAsItIs) {
  project.tuning.buses["music"] = {.gain_db = -30, .ducking = {.by = "speech", .gain_db = -10}};
  start_on("music", -to_the_right);
  start_on("speech", to_the_right);
  EXPECT_THAT(gains_db_after(0.5), are_near(-40, 0));
  project.tuning.buses["ambience"] = {};
  for (int step = 0; step < 3; ++step) EXPECT_THAT(gains_db_after(0.02), are_near(-40, 0));
}

TEST_F(BusMix, SnapshotsAddUpAndFollowTheirState) {
  project.tuning.snapshots = {{"hush", {"paused", {{"music", -20}, {"world", -6}}}},
                              {"more", {"paused", {{"music", -4}}}}};
  start_on("music", -to_the_right);
  start_on("speech", to_the_right);
  EXPECT_THAT(gains_db_after(0.2, {}, 0), are_near(0, 0));
  EXPECT_THAT(gains_db_after(0.2, {}, 0.5F), are_near(-12, -3));
  EXPECT_THAT(gains_db_after(0.2, {}, 1), are_near(-24, -6));
}

TEST(Mixer, TheLimiterHoldsItsCeilingAndLeavesQuieterSoundAlone) {
  MixingDesk desk;
  desk.settings.ceiling_db = -6;
  const std::vector<float> tone = sine(200);
  const VoiceHandle voice = desk.start(desk.cue_of({tone}), heard_as({.dry_db = -7}, to_the_right), true);
  desk.play_until(0.2);
  for (size_t frame = 0; frame < 9600; ++frame) ASSERT_NEAR(desk.heard[1][frame], db_to_gain(-7) * tone[frame], 1e-6);
  desk.voices.update(voice, heard_as({.dry_db = 2}, to_the_right));
  desk.play_until(0.6);
  EXPECT_NEAR(desk.mixer.take_levels().limiting_db, -8, 0.1);
  EXPECT_NEAR(sine_level_db(desk.heard, 0.5, 0.6), -6, 0.1);
  EXPECT_LT(worst_step_db(desk.heard, 200), -60);
  desk.start(desk.cue_of({{30}}), heard_as({.dry_db = 0}, to_the_right));
  desk.voices.update(voice, heard_as({.dry_db = -7}, to_the_right));
  desk.play_until(2);
  EXPECT_LE(std::ranges::max(desk.heard[1]), db_to_gain(-6) + 1e-6);
  EXPECT_NEAR(sine_level_db(desk.heard, 1.9, 2), -7, 0.01);
}

/// Returns the highest peak after oversampling 16 times with an ideal filter.
float true_peak_db(std::span<const float> samples) {
  constexpr size_t factor = 16;
  std::vector<float> padded(std::bit_ceil(samples.size()));
  std::ranges::copy(samples, padded.begin());
  std::vector<std::complex<float>> bins(factor * padded.size() / 2 + 1);
  RealFft(padded.size()).forward(padded, bins);
  std::vector<float> fine(factor * padded.size());
  RealFft(fine.size()).inverse(bins, fine);
  return 20 * std::log10(std::max(std::ranges::max(fine), -std::ranges::min(fine)) / static_cast<float>(padded.size()));
}

TEST(Mixer, TheLimiterHoldsThePeaksBetweenSamples) {
  // Every sample of this 12 kHz sine is 3 dB below its peak, and so below the ceiling.
  std::vector<float> hidden(24'000);
  for (size_t frame = 0; frame < hidden.size(); ++frame) hidden[frame] = frame % 4 < 2 ? 0.85F : -0.85F;
  Noise noise(4);
  std::vector<StateVariableFilter> lowpasses(6, StateVariableFilter(17'000));
  std::vector<float> bursts(24'000);
  for (size_t frame = 0; frame < bursts.size(); ++frame) {
    bursts[frame] = frame % 5003 < 900 ? 8 * noise.white() : 0;
    for (StateVariableFilter& lowpass : lowpasses) bursts[frame] = lowpass.process(bursts[frame]).low;
  }
  for (const std::vector<float>& sound : {hidden, bursts}) {
    MixingDesk desk;
    desk.settings.ceiling_db = -1;
    desk.start(desk.cue_of({sound}), heard_as({.dry_db = 0}, to_the_right));
    desk.play_until(0.6);
    EXPECT_GT(true_peak_db(sound), 1);
    EXPECT_NEAR(measured("true peak above the ceiling, dB", true_peak_db(desk.heard[1]) + 1), 0, 0.2);
  }
}

TEST(Mixer, RaisingThePitchDoesNotAlias) {
  float worst_db = silence_db;
  for (const float semitones : {1.0F, 3.0F, 7.0F, 12.0F, 17.5F, 24.0F}) {
    const auto level_db = [&](float heard_hz) {
      MixingDesk desk;
      desk.start(desk.cue_of({sine(heard_hz / std::exp2(semitones / 12), 2)}),
                 heard_as({.dry_db = 0, .pitch_semitones = semitones}));
      desk.play_until(0.3);
      return sine_level_db(desk.heard, 0.1, 0.3);
    };
    EXPECT_NEAR(level_db(14'000), 0, 0.1) << semitones;
    for (const float heard_hz : {24'500.0F, 28'000.0F, 33'000.0F, 47'000.0F, 80'000.0F}) {
      if (heard_hz < 23'500 * std::exp2(semitones / 12)) worst_db = std::max(worst_db, level_db(heard_hz));
    }
  }
  EXPECT_LT(measured("loudest alias, dB", worst_db), -60);
}

TEST(Mixer, LoudnessReadsTheReferenceToneOfEbuTech3341) {
  LoudnessMeter meter(2);
  for (const float sample : sine(1000, 4, db_to_gain(-23))) meter.add(std::array{sample, sample});
  const Loudness loudness = meter.loudness();
  for (const float lufs : {loudness.momentary_lufs, loudness.short_term_lufs, loudness.integrated_lufs})
    EXPECT_NEAR(lufs, -23, 0.1);
}

Hearing any_hearing(Noise& noise) {
  const float second_set = noise.between(0, 1);
  const auto any_direction = [&] { return glm::normalize(Vec3(noise.white(), noise.white(), noise.white())); };
  const auto any_tone = [&] { return Tone{{noise.between(-5, 12), 0, noise.between(-30, 3)}}; };
  Hearing hearing = heard_as({.dry_db = noise.chance(0.2F) ? silence_db : noise.between(-30, 0),
                              .wet_db = noise.chance(0.2F) ? silence_db : noise.between(-30, -6),
                              .decay_s = noise.between(0.2F, 4),
                              .early_decay_s = noise.between(0.2F, 4),
                              .predelay_s = noise.between(0, 0.1F),
                              .lowpass_hz = noise.chance(0.3F) ? open_lowpass_hz : noise.between(400, 9000),
                              .wet_lowpass_hz = noise.between(400, 20'000),
                              .highpass_hz = noise.chance(0.5F) ? open_highpass_hz : noise.between(20, 300),
                              .outdoorness = noise.between(0, 1),
                              .spread = noise.between(0, 0.5F),
                              .set_shares = {1 - second_set, second_set},
                              .dry_tone = any_tone(),
                              .through_db = noise.chance(0.5F) ? silence_db : noise.between(-40, -6),
                              .through_tone = any_tone(),
                              .wet_tone = any_tone(),
                              .decay_ratios = {{noise.between(0.5F, 2), 1, noise.between(0.25F, 1)}},
                              .has_band_decays = noise.chance(0.8F),
                              .reverb_direction = noise.between(0, 1) * any_direction(),
                              .late_echo_db = noise.chance(0.5F) ? silence_db : noise.between(-30, -10),
                              .late_echo_tone = any_tone(),
                              .late_echo_delay_s = noise.between(0.08F, 0.6F),
                              .late_echo_direction = any_direction(),
                              .nearness = noise.chance(0.8F) ? 0 : noise.between(0, 1)},
                             any_direction());
  hearing.true_direction = any_direction();
  return hearing;
}

TEST(Mixer, NoJumpOfAnyParameterMakesAStep) {
  for (const Layout layout : layout_names.all()) {
    MixingDesk desk({layout});
    desk.use_reverbs({built_in_reverb_sets().at("six-bus"), built_in_reverb_sets().at("twelve-bus")});
    Noise noise(7);
    const VoiceHandle voice = desk.start(desk.cue_of({sine(440)}), any_hearing(noise), true);
    for (int step = 1; step <= 60; ++step) {
      desk.play_until(3.3 + 0.11 * step);
      desk.voices.update(voice, any_hearing(noise), step % 7 == 0);
      desk.mixer.set_head_axes(yaw_rotation(noise.between(-180, 180)));
      if (step == 30) desk.use_reverbs({built_in_reverb_sets().at("twelve-bus")});
    }
    desk.voices.stop(voice);
    desk.play_until(10.5);
    // The measurement starts at 3.3 s, when the reverb of the sine's onset has died away.
    EXPECT_LT(
        measured(fmt::format("worst step on {}, dB", layout_names.of(layout)), worst_step_db(desk.heard, 440, 3.3)),
        -60);
  }
}

/// A playout that records while voices, streams, buses and reverbs keep changing.
struct BusyPlayout {
  BusyPlayout(Layout layout, Pace pace) : playout({layout}), voices(playout.mixer, pace) {
    SoundWriter writer(folder / "long.wav", 1, SoundFormat::float_wav);
    writer.write(sine(300, longest_held_s + 1));
    writer.commit();
    Warnings warnings;
    sounds = {{"short", make_clip({sine(440, 0.1), sine(330, 0.1)})},
              {"long", load_clip(folder / "long.wav", warnings)}};
    playout.monitor.start_recording(folder / "recording.wav");
  }

  /// Starts one voice and changes others. Steps count from 1, so that each step's number is also its voice's handle.
  void change(VoiceHandle step) {
    Warnings warnings;
    if (step % 150 == 1)
      playout.mixer.set_reverb(
          load_reverb_bank(ReverbRouting({built_in_reverb_sets().at("six-bus")}), playout.mixer.layout(), warnings));
    const Cue cue{
        .layers = {{.files = {step % 10 == 0 ? "long" : "short"}}}, .random_pitch_semitones = 3, .travel_delay = true};
    voices.start({.cue = cue, .loop = step % 3 == 0, .elapsed_s = step % 20 == 0 ? 5.0 : 0.0}, sounds,
                 any_hearing(noise));
    voices.update(step - 5, any_hearing(noise), step % 4 == 0);
    voices.stop(step - 30);
    buses.buses[0].gain = noise.between(0.5F, 1);
    playout.mixer.set_head_axes(yaw_rotation(noise.between(-180, 180)));
    voices.settle({}, buses);
  }

  ScratchFolder folder;
  Playout playout;
  VoicePool voices;
  SoundBank sounds;
  Noise noise{9};
  BusPlan buses;
};

TEST(Mixer, TheCallbackNeitherAllocatesNorFreesNorLocks) {
  for (const Layout layout : {Layout::binaural, Layout::surround_7_1_4}) {
    BusyPlayout busy(layout, Pace::offline);
    std::vector<float> block(busy.playout.mixer.channels() * block_frames);
    for (VoiceHandle step = 1; step <= 400; ++step) {
      busy.change(step);
      ASSERT_EQ(slow_calls_during([&] { busy.playout.fill_block(block); }), 0) << step;
    }
    EXPECT_GT(energy_of(block), 0);
  }
  std::mutex mutex;
  EXPECT_EQ(slow_calls_during([&] { const std::scoped_lock lock(mutex); }), are_locks_counted ? 1 : 0);
}

TEST(Mixer, PlaysStreamsAndRecordsOnItsOwnThreadsWhileAllIsChanged) {
  constexpr VoiceHandle steps = 200;
  BusyPlayout busy(Layout::binaural, Pace::live);
  Playout& playout = busy.playout;
  {
    const std::jthread audio_thread = play_unheard(playout);
    for (VoiceHandle step = 1; step <= steps; ++step) {
      busy.change(step);
      // Read the values that the editor's panels poll.
      playout.mixer.take_levels();
      std::ignore = playout.monitor.loudness();
      std::ignore = playout.health();
      while (std::cmp_less(playout.mixer.frames_rendered(), step * block_frames)) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
      }
    }
  }
  EXPECT_EQ(playout.monitor.stop_recording().value_or(Monitor::Recording{.problem = "none was made"}).problem, "");
  const Sound recorded = read_sound(busy.folder / "recording.wav");
  EXPECT_EQ(recorded.samples.size(), playout.mixer.channels() * static_cast<size_t>(playout.mixer.frames_rendered()));
  EXPECT_GT(energy_of(recorded.samples), 0);
  EXPECT_TRUE(std::ranges::all_of(recorded.samples, [](float sample) { return std::abs(sample) <= 1; }));
}

}  // namespace
}  // namespace earshot
