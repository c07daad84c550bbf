#include "core/signal/files/sound_file.h"
#include "core/signal/reverb/reverb_calibration.h"
#include "tests/support/mixing_desk.h"
#include "tests/support/scratch.h"

namespace earshot {
namespace {

ReverbSet built_in(const std::string& name) {
  return built_in_reverb_sets().at(name);
}

ReverbSet indoor_set(std::vector<ReverbSlot> slots) {
  ReverbSet set;
  set.rows[0] = std::move(slots);
  return set;
}

Channels reverb_of(const Mix& mix, const ReverbSet& set, double seconds, Layout layout = Layout::stereo) {
  MixingDesk desk({layout});
  desk.use_reverbs({set});
  return desk.response_to(heard_as(mix), seconds);
}

double onset_s(const Channels& channels) {
  const auto first = std::ranges::find_if(channels[0], [](float sample) { return std::abs(sample) > 1e-3; });
  return static_cast<double>(first - channels[0].begin()) / sample_rate_hz;
}

TEST(Reverb, TheDefaultSetGivesEveryLevelAndDecay) {
  MixingDesk desk;
  desk.use_reverbs({built_in("default")});
  float worst_db = 0;
  float worst_share = 0;
  // The decay times increase, so that each reverb has died away before the next starts.
  for (int step = 0; step <= 11; ++step) {
    const float decay_s = 0.3F * std::pow(20.0F, static_cast<float>(step) / 11);
    for (const float outdoorness : {0.0F, 0.5F, 1.0F}) {
      const Channels& heard =
          desk.response_to(heard_as({.wet_db = -10, .decay_s = decay_s, .outdoorness = outdoorness}), 1.5 * decay_s);
      worst_db = std::max(worst_db, std::abs(energy_db(heard, 0, 0.2) + 10));
      worst_share = std::max(worst_share, std::abs(t20_of(heard) / decay_s - 1));
    }
  }
  EXPECT_LT(measured("wet level error, dB", worst_db), 1.5);
  EXPECT_LT(measured("T20 error", worst_share), 0.1);
}

TEST(Reverb, DecaysReachTwentySeconds) {
  for (const float decay_s : {9.0F, 13.0F, 20.0F}) {
    const Channels heard =
        reverb_of({.wet_db = 0, .decay_s = decay_s, .has_band_decays = true}, built_in("default"), 1.1 * decay_s);
    for (const float centre_hz : {177.0F, 707.0F})
      EXPECT_NEAR(measured("T20 / decay", t20_of(heard, centre_hz) / decay_s), 1, 0.1) << decay_s;
  }
}

/// Returns the worst error of the level in dB, and of the T20 as a share, over the three bands. The decay is measured
/// in the middle of each band, because at a band's edge the measuring filter itself lets the neighbour in.
std::pair<float, float> band_errors_of(const Channels& heard, const Mix& mix, float decay_octaves = 1) {
  std::pair<float, float> worst;
  for (const Band band : band_names.all()) {
    const float centre_hz = band_centres_hz[band];
    const Channels whole{octave_of(heard[0], centre_hz, 2), octave_of(heard[1], centre_hz, 2)};
    const float flat_db = energy_to_db(1.5 * centre_hz / (sample_rate_hz / 2.0));
    worst.first = std::max(worst.first, std::abs(energy_db(whole, 0, 0.2) - flat_db - mix.in_band(band).wet_db));
    worst.second = std::max(worst.second, std::abs(t20_of(heard, centre_hz, decay_octaves) / mix.decays_s()[band] - 1));
  }
  return worst;
}

TEST(Reverb, EachBandHasItsOwnLevelAndDecay) {
  float worst_db = 0;
  float worst_share = 0;
  for (const auto& [low_s, mid_s, high_s] : {std::array{3.0F, 1.0F, 0.25F},
                                             {0.3F, 1.2F, 3.6F},
                                             {0.4F, 1.6F, 0.4F},
                                             {2.1F, 0.7F, 2.1F},
                                             {0.9F, 0.45F, 0.3F},
                                             {9.0F, 5.0F, 2.5F}}) {
    for (const auto& [outdoorness, focus] : {std::pair(0.0F, 0.0F), {0.0F, 1.0F}, {0.5F, 0.5F}, {1.0F, 0.0F}}) {
      const Mix mix{.wet_db = -10,
                    .decay_s = mid_s,
                    .outdoorness = outdoorness,
                    .wet_tone = {{4, 0, -8}},
                    .decay_ratios = {{low_s / mid_s, 1, high_s / mid_s}},
                    .has_band_decays = true,
                    .reverb_direction = focus * facing(40)};
      const auto [level_db, share] =
          band_errors_of(reverb_of(mix, built_in("default"), 1.2 * std::max({low_s, mid_s, high_s})), mix);
      EXPECT_LT(share, 0.15) << low_s << ", " << outdoorness << ", " << focus;
      worst_db = std::max(worst_db, level_db);
      worst_share = std::max(worst_share, share);
    }
  }
  EXPECT_LT(measured("band level error, dB", worst_db), 1.5);
  measured("band T20 error", worst_share);
}

TEST(Reverb, ATailHasItsSideAndItsLevelOnEveryOutputAndStaysThereWhenTheHeadTurns) {
  for (const Layout layout : layout_names.all()) {
    for (const float yaw_deg : {0.0F, 45.0F, 200.0F}) {
      MixingDesk desk({layout});
      desk.use_reverbs({built_in("six-bus")});
      desk.mixer.set_head_axes(yaw_rotation(yaw_deg));
      desk.response_to(heard_as({.wet_db = -10, .decay_s = 3, .reverb_direction = 0.9F * facing(yaw_deg - 90)}), 0.5);
      desk.mixer.set_head_axes(yaw_rotation(yaw_deg + 180));
      desk.play_until(1.2);
      EXPECT_NEAR(energy_db(desk.heard, 0, 0.2), -10, 1);
      EXPECT_GT(rightward_db(desk.heard, 0, 0.5), 6) << layout_names.of(layout);
      EXPECT_LT(rightward_db(desk.heard, 0.7, 1.2), -6) << layout_names.of(layout);
    }
  }
}

TEST(Reverb, FocusNarrowsATailThatIsStraightAhead) {
  for (const Layout layout : {Layout::stereo, Layout::binaural, Layout::surround_5_1}) {
    float previous = -1;
    for (const float focus : {0.0F, 0.5F, 1.0F}) {
      const Channels heard = reverb_of({.wet_db = 0, .decay_s = 1, .reverb_direction = focus * facing(0)},
                                       built_in("six-bus"), 0.5, layout);
      const float alike = correlation_of(heard[0], heard[1]);
      EXPECT_NEAR(alike, focus, focus == 0.5F ? 0.25 : 0.1);
      EXPECT_GT(alike, previous);
      previous = alike;
      EXPECT_NEAR(energy_db(heard, 0, 0.2), 0, 0.5);
    }
  }
}

TEST(Reverb, TwoVoicesInOneSlotKeepTheirOwnSides) {
  MixingDesk desk;
  desk.use_reverbs({built_in("six-bus")});
  desk.start(desk.cue_of({sine(300, 0.05)}), heard_as({.wet_db = 0, .decay_s = 1, .reverb_direction = {0.9F, 0, 0}}));
  desk.start(desk.cue_of({sine(3000, 0.05)}), heard_as({.wet_db = 0, .decay_s = 1, .reverb_direction = {-0.9F, 0, 0}}));
  desk.play_until(1);
  const auto side_db = [&](float centre_hz) {
    return rightward_db({octave_of(desk.heard[0], centre_hz), octave_of(desk.heard[1], centre_hz)});
  };
  EXPECT_GT(side_db(300), 8);
  EXPECT_LT(side_db(3000), -8);
}

TEST(Reverb, EverySpeakerHasItsOwnTailAndTogetherTheyHaveTheLevel) {
  for (const Layout layout : {Layout::stereo, Layout::surround_5_1, Layout::surround_7_1_4}) {
    Channels heard = reverb_of({.wet_db = -10, .decay_s = 2}, built_in("six-bus"), 1, layout);
    EXPECT_NEAR(energy_db(heard, 0, 0.2), -10, 0.5);
    std::erase_if(heard, [](const auto& channel) { return energy_of(channel) == 0; });
    EXPECT_EQ(heard.size(), std::max<size_t>(channel_count(layout) - 2, 2));
    for (size_t channel = 1; channel < heard.size(); ++channel)
      EXPECT_LT(std::abs(correlation_of(heard[0], heard[channel])), 0.1);
  }
}

TEST(Reverb, HighsDieSoonerAndOutdoorsSoonerStill) {
  const Channels indoors = reverb_of({.wet_db = 0, .decay_s = 1}, built_in("six-bus"), 1.2);
  const Channels outdoors = reverb_of({.wet_db = 0, .decay_s = 1, .outdoorness = 1}, built_in("six-bus"), 1.2);
  EXPECT_LT(t20_of(indoors, 8000), 0.6 * t20_of(indoors));
  EXPECT_LT(t20_of(outdoors, 8000), 0.7 * t20_of(indoors, 8000));
}

TEST(Reverb, ItStartsAfterItsPreDelay) {
  MixingDesk desk;
  desk.use_reverbs({built_in("six-bus")});
  for (const float predelay_s : {0.0F, 0.013F, 0.08F, 0.25F, 0.5F}) {
    const Channels& heard = desk.response_to(heard_as({.wet_db = 0, .decay_s = 0.5F, .predelay_s = predelay_s}), 1.3);
    EXPECT_NEAR(onset_s(heard), predelay_s, 0.001);
    EXPECT_NEAR(energy_db(heard, predelay_s, predelay_s + 0.2), 0, 0.1);
  }
}

TEST(Reverb, EarlyDecayDrivesTheEarlyRowAndLateDecayTheTail) {
  MixingDesk desk;
  desk.use_reverbs({built_in("twelve-bus")});
  for (const auto& [early_s, late_s] : {std::pair(0.5F, 3.0F), {0.7F, 1.0F}, {1.8F, 0.5F}, {3.0F, 1.0F}}) {
    const Channels& heard = desk.response_to(heard_as({.wet_db = 0, .decay_s = late_s, .early_decay_s = early_s}), 3.5);
    const Channels lows{octave_of(heard[0], 500), octave_of(heard[1], 500)};
    const auto fall_db = [&](double start_s, double span_s) {
      // The crossovers delay this octave by 4 ms.
      const double from_s = start_s + 0.004;
      return energy_db(lows, from_s, from_s + span_s) - energy_db(lows, from_s + span_s, from_s + 2 * span_s);
    };
    EXPECT_NEAR(energy_db(heard, 0, 0.2), 0, 0.3);
    EXPECT_NEAR(fall_db(0, 0.1), 6 / early_s, 0.6) << early_s;
    // Across the transition from early to late decay, the level falls by no more than the two slopes predict.
    EXPECT_NEAR(fall_db(0.15, 0.05), 1.5 / early_s + 1.5 / late_s, 1.5) << early_s;
    const auto tail = [&](size_t side) { return std::vector(heard[side].begin() + 10'080, heard[side].end()); };
    EXPECT_NEAR(t20_of(Channels{tail(0), tail(1)}) / late_s, 1, 0.1) << late_s;
  }
}

TEST(Reverb, TheSmallSetsReachTheDecaysBetweenTheirSlots) {
  for (const char* name : {"six-bus", "twelve-bus"}) {
    MixingDesk desk;
    desk.use_reverbs({built_in(name)});
    for (const float decay_s : {0.6F, 0.8F, 1.3F, 1.8F, 2.5F}) {
      const Channels& heard =
          desk.response_to(heard_as({.wet_db = 0, .decay_s = decay_s, .early_decay_s = decay_s}), 3.3);
      EXPECT_NEAR(t20_of(heard) / decay_s, 1, 0.1) << name << " " << decay_s;
    }
  }
}

TEST(Reverb, AVoiceSendsToTheTwoNearestBusesOfEachSetThatItIsIn) {
  const ReverbRouting routing({built_in("default"), built_in("six-bus"), built_in("twelve-bus")});
  ASSERT_EQ(routing.buses().size(), 14 + 6 + 12);
  std::vector<float> gains(32);
  routing.sends_for({.wet_db = 0, .decay_s = 1.5F, .set_shares = {0.25F, 0.75F}}, gains);
  EXPECT_NEAR(energy_of(std::span(gains).subspan(2, 2)), 0.25, 1e-5);
  EXPECT_NEAR(energy_of(std::span(gains).subspan(15, 2)), 0.75, 1e-5);
  EXPECT_EQ(std::ranges::count(gains, 0), 28);
  routing.sends_for({.wet_db = 0, .decay_s = 25, .outdoorness = 1}, gains);
  EXPECT_EQ(gains[13], 1);
}

/// Writes an impulse response: 20 ms of silence, a direct sound, a gap of 15 ms, and noise that decays in 0.6 s into a
/// noise floor.
std::filesystem::path write_recording(const ScratchFolder& folder) {
  Noise noise(3);
  StateVariableFilter dull(1500);
  std::vector<float> samples(sample_rate_hz);
  for (size_t frame = 0; frame < samples.size(); ++frame) {
    const float time_s = static_cast<float>(frame) / sample_rate_hz - 0.035F;
    samples[frame] = 1e-4F * noise.white() +
                     (time_s > 0 ? 0.1F * dull.process(noise.white()).low * std::pow(10.0F, -3 * time_s / 0.6F) : 0);
  }
  samples[960] = 0.9F;
  SoundWriter writer(folder / "room.wav", 1, SoundFormat::float_wav);
  writer.write(samples);
  writer.commit();
  return folder / "room.wav";
}

TEST(Calibration, ARecordingLosesItsDirectSoundAndTakesItsSlotsDecayAndLevel) {
  const ScratchFolder folder;
  const RecordedReverb recording(write_recording(folder), noise_texture());
  EXPECT_NEAR(recording.trimmed_s(), 0.035, 0.002);
  EXPECT_NEAR(recording.as_recorded().decay_s, 0.6, 0.09);
  for (const float decay_s : {0.3F, 4.0F}) {
    const StereoResponse response = recording.calibrated({decay_s}, false);
    EXPECT_NEAR(energy_db(response, 0, 0.2), 0, 0.01);
    EXPECT_NEAR(t20_of(response) / decay_s, 1, 0.05);
    EXPECT_LT(energy_db(response, 0, 0.005), energy_db(response, 0.005, 0.01) + 3);
    EXPECT_LT(std::abs(correlation_of(response[0], response[1])), 0.1);
  }
  const auto brightness_db = [&](bool keep_tone) {
    const std::vector<float> left = recording.calibrated({1}, keep_tone)[0];
    return energy_to_db(energy_of(between(octave_of(left, 8000), 0, 0.2)) /
                        energy_of(between(octave_of(left, 500), 0, 0.2)));
  };
  // In a flat spectrum, the 8 kHz octave is 16 times as wide as the 500 Hz octave, and so holds 12 dB more energy.
  EXPECT_NEAR(brightness_db(false), 12, 1.5);
  EXPECT_LT(brightness_db(true), -10);
}

TEST(Calibration, OneRecordingInEverySlotStillBlendsToTheLevelAndDecay) {
  const ScratchFolder folder;
  ReverbSet set = built_in("six-bus");
  for (std::vector<ReverbSlot>& row : set.rows) {
    for (ReverbSlot& slot : row) slot.response = write_recording(folder);
  }
  const Channels heard = reverb_of({.wet_db = 0, .decay_s = 0.8F, .outdoorness = 0.5F}, set, 1.2);
  EXPECT_NEAR(energy_db(heard, 0, 0.2), 0, 0.5);
  EXPECT_NEAR(t20_of(heard), 0.8, 0.08);
}

TEST(Calibration, RealRecordingsFollowEachBandsDecay) {
  if (!std::filesystem::exists(outside_data("reverbs")))
    GTEST_SKIP() << "the recorded responses are not beside the checkout";
  for (const auto& entry : std::filesystem::directory_iterator(outside_data("reverbs"))) {
    if (entry.path().extension() != ".wav") continue;
    const ReverbSet set = indoor_set({{0.5F, entry.path()}, {1, entry.path()}, {2, entry.path()}, {4, entry.path()}});
    const Mix mix{.wet_db = 0, .decay_s = 1.5F, .decay_ratios = {{1.6F, 1, 0.5F}}, .has_band_decays = true};
    const Channels heard = reverb_of(mix, set, 3);
    // A room's modes make a single low octave of a recording uneven, so the whole bands are judged.
    measured("T20 error of a recording in the middle octaves", band_errors_of(heard, mix).second);
    EXPECT_LT(measured("band T20 error of a recording", band_errors_of(heard, mix, 2).second), 0.15) << entry;
  }
}

TEST(Calibration, WhatHasNoReverbIsNamedOnceAndAGeneratedOneIsHeard) {
  const ScratchFolder folder;
  SoundWriter click(folder / "click.wav", 1, SoundFormat::float_wav);
  click.write(std::array{0.0F, 1.0F, 0.0F});
  click.commit();
  Warnings warnings;
  load_reverb_bank(ReverbRouting({indoor_set({{0.5F, folder / "click.wav"}, {1, folder / "click.wav"}})}),
                   Layout::stereo, warnings);
  EXPECT_THAT(warnings, testing::ElementsAre(AllOf(HasSubstr("click.wav: the impulse response has less than 50 ms"),
                                                   HasSubstr("generated"))));
}

TEST(Calibration, FourRealRecordingsComeOutAlike) {
  if (!std::filesystem::exists(outside_data("reverbs")))
    GTEST_SKIP() << "the recorded responses are not beside the checkout";
  for (const float decay_s : {0.5F, 1.0F, 3.0F}) {
    std::vector<float> levels_db;
    std::vector<float> low_levels_db;
    std::vector<float> decays_s;
    for (const auto& entry : std::filesystem::directory_iterator(outside_data("reverbs"))) {
      if (entry.path().extension() != ".wav") continue;
      const Channels heard =
          reverb_of({.wet_db = 0, .decay_s = decay_s}, indoor_set({{decay_s, entry.path()}}), 1.2 * decay_s);
      levels_db.push_back(energy_db(heard, 0, 0.2));
      low_levels_db.push_back(energy_db(Channels{octave_of(heard[0], 500), octave_of(heard[1], 500)}, 0, 0.2));
      decays_s.push_back(t20_of(heard));
      EXPECT_NEAR(decays_s.back() / decay_s, 1, 0.1) << entry;
    }
    ASSERT_EQ(levels_db.size(), 4);
    EXPECT_LT(measured("range of level, dB", std::ranges::max(levels_db) - std::ranges::min(levels_db)), 1);
    EXPECT_LT(
        measured("range of level at 500 Hz, dB", std::ranges::max(low_levels_db) - std::ranges::min(low_levels_db)), 1);
    EXPECT_LT(measured("range of T20", std::ranges::max(decays_s) / std::ranges::min(decays_s) - 1), 0.1);
  }
}

}  // namespace
}  // namespace earshot
