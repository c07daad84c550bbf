#include <sndfile.h>

#include "audio/voices/source_player.h"
#include "tests/support/mixing_desk.h"
#include "tests/support/scratch.h"

namespace earshot {
namespace {

const Hearing on_the_right = heard_as({.dry_db = 0}, to_the_right);

void write_sound(const std::filesystem::path& file, int format, int rate_hz, int channels,
                 const std::vector<float>& mono) {
  SF_INFO info{.samplerate = rate_hz, .channels = channels, .format = format};
  const std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> sound(sf_open(path_to_utf8(file).c_str(), SFM_WRITE, &info),
                                                          sf_close);
  ASSERT_TRUE(sound) << sf_strerror(nullptr);
  for (const float sample : mono) sf_writef_float(sound.get(), std::vector(channels, sample).data(), 1);
}

Cue load_cue(MixingDesk& desk, const std::filesystem::path& file, size_t warning_count = 0) {
  Warnings warnings;
  load_sounds(std::array{file}, desk.sounds, warnings);
  EXPECT_THAT(warnings, testing::SizeIs(warning_count));
  return {{{.files = {file}}}};
}

double pitch_hz_of(std::span<const float> samples) {
  int rises = 0;
  for (size_t frame = 1; frame < samples.size(); ++frame)
    rises += samples[frame - 1] < 0 && samples[frame] >= 0 ? 1 : 0;
  return rises * static_cast<double>(sample_rate_hz) / static_cast<double>(samples.size());
}

TEST(Voices, EveryFormatRateAndChannelCountKeepsItsPitchLevelAndLength) {
  const ScratchFolder folder;
  for (const auto& [name, format, rate_hz, channels] : {std::tuple("a.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, 8000, 1),
                                                        {"b.flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_24, 96'000, 6},
                                                        {"c.ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS, 22'050, 2},
                                                        {"d.mp3", SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III, 44'100, 2},
                                                        {"e.wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT, 48'000, 16}}) {
    write_sound(folder / name, format, rate_hz, channels, sine(440, 1, 0.5F, rate_hz));
    MixingDesk desk;
    // A file with more than eight channels is mixed down to mono, with a warning.
    desk.start(load_cue(desk, folder / name, channels > 8 ? 1 : 0), on_the_right);
    desk.play_until(1.2);
    EXPECT_NEAR(sine_level_db(desk.heard, 0.1, 0.9), -6, 0.3) << name;
    EXPECT_NEAR(pitch_hz_of(between(desk.heard[1], 0.1, 0.9)), 440, 2) << name;
    EXPECT_EQ(energy_db(desk.heard, 1.01), silence_db) << name;
    EXPECT_THAT(desk.voices.reports(), testing::IsEmpty());
  }
}

TEST(Voices, AResampledLoopHasNoSeamWhetherHeldOrStreamed) {
  const ScratchFolder folder;
  // Each loop holds a whole number of cycles, but its length is not a whole number of frames at 48 kHz.
  for (const double seconds : {0.37 + 1.0 / 441, longest_held_s + 1 + 1.0 / 441}) {
    const double whole_s = std::round(seconds * 441) / 441;
    write_sound(folder / "loop.wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT, 11'025, 2, sine(441, whole_s, 0.5F, 11'025));
    MixingDesk desk;
    desk.start(load_cue(desk, folder / "loop.wav"), on_the_right, true);
    EXPECT_EQ(desk.sounds.begin()->second->is_streamed(), seconds > longest_held_s);
    desk.play_until(seconds + 2);
    EXPECT_LT(worst_step_db(desk.heard, 441, 0.05), -80);
    EXPECT_NEAR(sine_level_db(desk.heard, seconds + 1, seconds + 2), -6, 0.1);
    EXPECT_EQ(desk.mixer.late_stream_blocks(), 0);
  }
}

/// Returns a ramp in which each sample's value is its time in seconds, divided by 100.
std::vector<float> clock_signal(double seconds, int rate_hz) {
  std::vector<float> samples(std::llround(seconds * rate_hz));
  for (size_t frame = 0; frame < samples.size(); ++frame)
    samples[frame] = static_cast<float>(static_cast<double>(frame) / rate_hz / 100);
  return samples;
}

TEST(Voices, AnInaudibleVoiceGoesVirtualAndComesBackWhereItWouldBe) {
  const ScratchFolder folder;
  for (const int seconds : {10, longest_held_s + 5}) {
    write_sound(folder / "clock.wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT, 8000, 1, clock_signal(seconds, 8000));
    MixingDesk desk;
    const Hearing heard = heard_as({.dry_db = 0, .pitch_semitones = 12}, to_the_right);
    const VoiceHandle voice = desk.start(load_cue(desk, folder / "clock.wav"), heard);
    desk.play_until(0.5);
    desk.voices.update(voice, heard_as({.dry_db = -110, .pitch_semitones = 12}));
    desk.play_until(3);
    EXPECT_EQ(desk.report_on(voice).state, VoiceState::virtual_voice);
    EXPECT_THAT(desk.report_on(voice).reason, HasSubstr("quieter than -96 dB"));
    EXPECT_EQ(desk.mixer.free_lanes(), Mixer::max_lanes);
    desk.voices.update(voice, heard);
    desk.play_until(3.6);
    EXPECT_NEAR(100 * between(desk.heard[1], 3.5, 3.6).front(), 7, 0.001) << seconds;
  }
}

TEST(Voices, StreamsBeyondTheLimitWaitForOneToEnd) {
  const ScratchFolder folder;
  write_sound(folder / "long.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, 4000, 1,
              sine(200, longest_held_s + 1, 0.5F, 4000));
  MixingDesk desk;
  desk.settings.max_streams = 1;
  const Cue cue = load_cue(desk, folder / "long.wav");
  const VoiceHandle quiet = desk.start(cue, heard_as({.dry_db = -20}));
  const VoiceHandle loud = desk.start(cue, heard_as({.dry_db = 0}));
  desk.play_until(2);
  EXPECT_THAT(desk.report_on(quiet).reason, HasSubstr("streams that rank higher"));
  desk.voices.stop(loud);
  desk.play_until(3);
  EXPECT_NEAR(sine_level_db(desk.heard, 2.5, 3), -26, 0.1);

  std::filesystem::remove(folder / "long.wav");
  desk.voices.stop(quiet);
  desk.play_until(4);  // On Windows, a deleted file may keep its name until it is closed.
  for (int round = 1; round <= 2; ++round) {
    const VoiceHandle orphan = desk.start(cue, on_the_right);
    desk.play_until(3 + 2 * round);
    desk.voices.stop(orphan);
  }
  EXPECT_THAT(desk.voices.take_warnings(), testing::ElementsAre(HasSubstr("long.wav: no such file")));
}

TEST(Voices, ASoundThatFailsGivesASilentHandleAndOneWarningAndAStaleHandleIsHarmless) {
  MixingDesk desk;
  Warnings warnings;
  for (int round = 0; round < 2; ++round)
    load_sounds(std::array<std::filesystem::path, 1>{"gone.wav"}, desk.sounds, warnings);
  EXPECT_THAT(warnings, testing::ElementsAre(HasSubstr("gone.wav: no such file")));
  const VoiceHandle silent = desk.start({{{.files = {"gone.wav"}}}}, on_the_right, true);
  const VoiceHandle finished = desk.start(desk.cue_of({{1}}), on_the_right);
  desk.play_until(0.05);
  EXPECT_TRUE(desk.voices.is_alive(silent));
  EXPECT_EQ(desk.report_on(silent).state, VoiceState::silent);
  EXPECT_FALSE(desk.voices.is_alive(finished));
  EXPECT_EQ(desk.sounds.at("1").use_count(), 1);

  desk.start(desk.cue_of({{1}}), on_the_right, true);
  for (const VoiceHandle stale : {finished, VoiceHandle{0}, VoiceHandle{999}}) {
    desk.voices.update(stale, heard_as({}), true);
    desk.voices.stop(stale);
  }
  desk.play_until(0.1);
  EXPECT_EQ(desk.heard[1].back(), 1);
}

TEST(Voices, NewAndTeleportedVoicesStartAtTheirTarget) {
  MixingDesk desk;
  const VoiceHandle voice = desk.start(desk.cue_of({{1}}), heard_as({.dry_db = -40}, -to_the_right), true);
  desk.play_until(0.1);
  EXPECT_NEAR(desk.heard[0].front(), 0.01, 1e-6);
  desk.voices.update(voice, heard_as({.dry_db = -40}, to_the_right), true);
  desk.play_until(0.2);
  EXPECT_EQ(between(desk.heard[0], 0.13, 1).front(), 0);
  EXPECT_NEAR(between(desk.heard[1], 0.13, 1).front(), 0.01, 1e-6);
}

TEST(Voices, TheFiltersAreIndependentAndFallTwelveDecibelsAnOctave) {
  for (const auto& [pitch_hz, expected_db] :
       {std::pair(25, -24.1), {100, -3.0}, {700, 0.0}, {4000, -3.0}, {8000, -13.4}}) {
    MixingDesk desk;
    desk.start(desk.cue_of({sine(pitch_hz)}),
               heard_as({.dry_db = 0, .lowpass_hz = 4000, .wet_lowpass_hz = 30, .highpass_hz = 100}));
    desk.play_until(0.8);
    EXPECT_NEAR(sine_level_db(desk.heard, 0.4, 0.8), expected_db, 0.3) << pitch_hz;
  }
  MixingDesk desk;
  desk.use_reverbs({built_in_reverb_sets().at("six-bus")});
  const auto highs_db = [&](const Mix& mix) {
    return energy_to_db(energy_of(octave_of(desk.response_to(heard_as(mix), 0.7)[0], 4000)));
  };
  EXPECT_NEAR(highs_db({.wet_db = 0, .wet_lowpass_hz = 1000}) - highs_db({.wet_db = 0, .lowpass_hz = 1000}), -24, 2);
}

TEST(Voices, TravelDelayMakesASoundLateAndMotionBendsItsPitch) {
  MixingDesk desk;
  Cue cue = desk.cue_of({sine(1000)});
  cue.travel_delay = true;
  const VoiceHandle voice = desk.start(cue, heard_as({.dry_db = 0}, to_the_right, 68.6F), true);
  desk.play_until(0.3);
  EXPECT_EQ(energy_db(desk.heard, 0, 0.2), silence_db);
  EXPECT_NEAR(sine_level_db(desk.heard, 0.2, 0.21), 0, 0.01);
  for (int step = 1; step <= 80; ++step) {
    desk.voices.update(voice,
                       heard_as({.dry_db = 0}, to_the_right, 68.6F - 17.15F * 0.025F * static_cast<float>(step)));
    desk.play_until(0.3 + 0.025 * step);
  }
  // The source approaches at a twentieth of the speed of sound, which raises the pitch by 5%.
  EXPECT_NEAR(pitch_hz_of(between(desk.heard[1], 1.3, 2.3)), 1050, 3);
  EXPECT_NEAR(sine_level_db(desk.heard, 1.3, 2.3), 0, 0.1);
  EXPECT_LT(worst_step_db(desk.heard, 1050, 1.3), -60);
}

TEST(Cues, FilesAreDealtWithoutRepeatingAndPitchAndGainStayInRange) {
  const Cue cue{.layers = {{.files = {"a", "b", "c"}}}, .random_gain_db = 3, .random_pitch_semitones = 2};
  CuePicker picker;
  std::vector<std::filesystem::path> dealt;
  Box range;
  for (int play = 0; play < 300; ++play) {
    const CuePick pick = picker.pick(cue);
    dealt.push_back(pick.files.at(0));
    range.min = glm::min(play > 0 ? range.min : Vec3(0), Vec3(pick.gain_db, pick.pitch_semitones, 0));
    range.max = glm::max(play > 0 ? range.max : Vec3(0), Vec3(pick.gain_db, pick.pitch_semitones, 0));
  }
  EXPECT_EQ(std::ranges::adjacent_find(dealt), dealt.end());
  EXPECT_EQ(std::ranges::count(dealt, "a"), 100);
  EXPECT_LT(glm::distance(range.max, Vec3(3, 2, 0)) + glm::distance(range.min, Vec3(-3, -2, 0)), 0.3);

  MixingDesk desk;
  Cue varied = desk.cue_of({sine(1000)});
  varied.random_gain_db = 6;
  varied.random_pitch_semitones = 4;
  const CuePick first = CuePicker().pick(varied);
  desk.start(varied, on_the_right, true);
  desk.play_until(1);
  EXPECT_NEAR(sine_level_db(desk.heard, 0, 1), first.gain_db, 0.1);
  EXPECT_NEAR(pitch_hz_of(between(desk.heard[1], 0, 1)), 1000 * std::exp2(first.pitch_semitones / 12), 2);
}

TEST(Cues, LayersCrossfadeWithDistanceAndTailsWithOutdoorness) {
  // Each layer is a click at a different frame, so output frame N gives the gain of layer N.
  const auto gains_at = [](float distance_m, float outdoorness) {
    MixingDesk desk;
    Cue cue;
    for (const LayerRole role : layer_role_names.all()) {
      std::vector<float> click(6);
      click[cue.layers.size()] = 1;
      cue.layers.push_back({role, desk.cue_of({click}).layers[0].files});
    }
    desk.start(cue, heard_as({.dry_db = 0, .outdoorness = outdoorness}, to_the_right, distance_m));
    desk.play_until(0.01);
    return std::vector(desk.heard[1].begin(), desk.heard[1].begin() + 6);
  };
  const auto near = [](const std::vector<float>& gains) {
    return testing::Pointwise(testing::FloatNear(1e-3F), gains);
  };
  const float half = std::sqrt(0.5F);
  EXPECT_THAT(gains_at(2, 0), near({1, 1, 0, 1, 1, 0}));
  EXPECT_THAT(gains_at(6, 0.5F), near({1, 1, 0, half, half, half}));
  EXPECT_THAT(gains_at(25, 0), near({1, half, half, 0, 1, 0}));
  EXPECT_THAT(gains_at(50, 1), near({1, 0, 1, 0, 0, 1}));
}

TEST(Voices, AConeTurnsDownAndDullsOnlyTheDrySoundFromBehind) {
  const Source source{.category = "physical", .cone = Cone{.yaw_deg = 90, .outer_db = -12, .outer_lowpass_hz = 5000}};
  const auto mix_at = [&](Vec3 listener) {
    const Listening listening;
    return listening.mix({Status::ok, {.initial_db = 0, .reflected_db = -10}, 1},
                         emission_of(source, Vec3(0), listener, listening));
  };
  EXPECT_EQ(mix_at({-1, 0, 0.5F}).dry_db, 0);
  EXPECT_NEAR(mix_at({0, 0, 1}).dry_db, -6, 0.01);
  EXPECT_NEAR(mix_at({0, 0, 1}).lowpass_hz, 10'000, 1);
  EXPECT_EQ(mix_at({1, 0, 0}).dry_db, -12);
  EXPECT_EQ(mix_at({1, 0, 0}).wet_db, -10);
}

TEST(Limits, PriorityComesBeforeLevel) {
  MixingDesk desk;
  desk.settings.max_voices = 2;
  Cue cue = desk.cue_of({{0.1F}});
  const VoiceHandle middle = desk.start(cue, heard_as({.dry_db = -10}), true);
  const VoiceHandle loud = desk.start(cue, heard_as({.dry_db = 0}), true);
  cue.priority = 1;
  const VoiceHandle urgent = desk.start(cue, heard_as({.dry_db = -50}), true);
  desk.play_until(0.02);
  EXPECT_EQ(desk.report_on(urgent).state, VoiceState::playing);
  EXPECT_THAT(desk.report_on(middle).reason, HasSubstr("limit of 2"));
  // A virtual voice that is only slightly louder than a playing voice does not replace it.
  for (const auto& [level_db, state] : {std::pair(2.0F, VoiceState::playing), {4.0F, VoiceState::virtual_voice}}) {
    desk.voices.update(middle, heard_as({.dry_db = level_db}));
    desk.play_until(0.02 * level_db);
    EXPECT_EQ(desk.report_on(loud).state, state);
  }
}

TEST(Limits, ARepeatingSourceCullsItsOldestBeyondTheCuesLimit) {
  MixingDesk desk;
  Project project{.sources = {{.loop = false, .cue = "bell", .repeat_s = 0.1F}}};
  (project.tuning.cues["bell"] = desk.cue_of({std::vector(sample_rate_hz, 0.1F)})).max_playbacks = 3;
  SourcePlayer player(desk.voices);
  for (int step = 0; step < 58; ++step) {
    player.update(project, std::array{on_the_right}, Vec3(0), desk.sounds, desk.voices.clock_s());
    desk.play_until(0.01 * (step + 1));
  }
  EXPECT_NEAR(desk.heard[1].back(), 0.3, 1e-5);
  // The count includes the next repeat, which is scheduled but has not started.
  EXPECT_EQ(desk.voices.reports().size(), 7);
  EXPECT_EQ(desk.report_on(3).state, VoiceState::culled);
  EXPECT_EQ(desk.report_on(3).reason, "the cue is limited to 3 at once");
  EXPECT_EQ(desk.report_on(4).state, VoiceState::playing);
}

TEST(Voices, RepeatsAreEvenHoweverTheUpdatesCome) {
  MixingDesk desk;
  Project project{.sources = {{.loop = false, .cue = "gun", .repeat_s = 0.03125F}}};
  (project.tuning.cues["gun"] = desk.cue_of({{1}})).max_playbacks = 1;
  SourcePlayer player(desk.voices);
  Noise noise(1);
  while (desk.voices.clock_s() < 1) {
    player.update(project, std::array{on_the_right}, Vec3(0), desk.sounds, desk.voices.clock_s());
    desk.play_until(desk.voices.clock_s() + noise.between(0.01F, 0.07F));
  }
  for (size_t frame = 0; frame < 45'000; ++frame) ASSERT_EQ(desk.heard[1][frame], frame % 1500 == 0 ? 1 : 0) << frame;
}

TEST(Limits, AMaximumWithinARadiusKeepsSoundOnEverySide) {
  MixingDesk desk;
  Cue cue = desk.cue_of({{1}});
  cue.max_in_radius = 2;
  cue.radius_m = 5;
  for (int member = 0; member < 10; ++member) {
    desk.start(cue, heard_as({.dry_db = -20}, to_the_right, 3 + 0.1F * static_cast<float>(member)), true);
    desk.start(cue, heard_as({.dry_db = -40}, -to_the_right, 30 + 0.1F * static_cast<float>(member)), true);
  }
  desk.play_until(0.05);
  EXPECT_NEAR(desk.heard[1].back(), 2 * 0.1, 1e-5);
  EXPECT_NEAR(desk.heard[0].back(), 2 * 0.01, 1e-5);
  EXPECT_EQ(desk.report_on(1).reason, "the cue is limited to 2 within 5 m");
}

}  // namespace
}  // namespace earshot
