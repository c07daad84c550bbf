#include <fmt/format.h>

#include "tests/support/mixing_desk.h"
#include "tests/support/scratch.h"

namespace earshot {
namespace {

Vec3 toward(float rightward_deg, float up_deg = 0) {
  return facing(-rightward_deg) * std::cos(glm::radians(up_deg)) + world_up * std::sin(glm::radians(up_deg));
}

std::vector<float> shares_of(const Channels& channels) {
  std::vector<float> shares(channels.size());
  for (size_t channel = 0; channel < shares.size(); ++channel)
    shares[channel] = static_cast<float>(energy_of(channels[channel])) / db_to_energy(energy_db(channels));
  return shares;
}

TEST(Panning, TheDrySoundHasItsLevelInEveryDirectionOnEveryOutput) {
  for (const Layout layout : layout_names.all()) {
    MixingDesk desk({layout});
    Noise noise(5);
    float worst_db = 0;
    for (int trial = 0; trial < 200; ++trial) {
      const Mix mix{.dry_db = noise.between(-60, 0),
                    .spread = trial % 2 == 0 ? 0 : noise.between(0, 1),
                    .focus = noise.between(0, 1)};
      const Vec3 direction = toward(noise.between(-180, 180), trial % 10 == 0 ? 90 : noise.between(-90, 90));
      worst_db = std::max(worst_db, std::abs(energy_db(desk.response_to(heard_as(mix, direction), 0.02)) - mix.dry_db));
    }
    EXPECT_LT(measured(fmt::format("dry level error on {}, dB", layout_names.of(layout)), worst_db), 1);
  }
}

TEST(Panning, ASoundAtASpeakerComesFromThatSpeakerAlone) {
  MixingDesk five({Layout::surround_5_1});
  for (const auto& [channel, rightward_deg] : {std::pair(0, -30.0F), {1, 30}, {2, 0}, {4, -110}, {5, 110}}) {
    EXPECT_NEAR(shares_of(five.response_to(heard_as({.dry_db = 0}, toward(rightward_deg)), 0.01))[channel], 1, 1e-3);
  }
  MixingDesk eleven({Layout::surround_7_1_4});
  for (const auto& [channel, direction] :
       {std::pair(4, toward(-145)), {7, toward(90)}, {8, toward(-45, 45)}, {11, toward(135, 45)}}) {
    EXPECT_NEAR(shares_of(eleven.response_to(heard_as({.dry_db = 0}, direction), 0.01))[channel], 1, 1e-3);
  }
  MixingDesk two;
  const std::vector<float> shares = shares_of(two.response_to(heard_as({.dry_db = 0}, {0.6F, 0, 0.8F}), 0.01));
  EXPECT_NEAR(shares[1] - shares[0], 0.6, 1e-3);
}

TEST(Panning, SpreadSurroundsAndFocusNarrows) {
  MixingDesk desk({Layout::surround_5_1});
  const auto rear_share = [&](float spread, float focus) {
    const std::vector<float> shares =
        shares_of(desk.response_to(heard_as({.dry_db = 0, .spread = spread, .focus = focus}), 0.01));
    EXPECT_EQ(shares[3], 0);
    return shares[4] + shares[5];
  };
  EXPECT_EQ(rear_share(0.1F, 0), 0);
  // The rear speakers cover the 140° between them, and half of the 80° between each rear and front speaker.
  EXPECT_NEAR(rear_share(1, 0), 220.0 / 360, 0.03);
  EXPECT_NEAR(rear_share(1, 1), 0, 1e-6);
}

TEST(Panning, AStereoFileIsItsMeanAsAPointAndKeepsItsSidesWhenSpread) {
  MixingDesk desk;
  const Cue left_only = desk.cue_of({{1, 0}, {0, 0}});
  desk.start(left_only, heard_as({.dry_db = 0}));
  desk.play_until(0.02);
  EXPECT_NEAR(desk.heard[0][0], 0.5 * std::sqrt(0.5), 1e-4);
  EXPECT_NEAR(desk.heard[1][0], 0.5 * std::sqrt(0.5), 1e-4);
  desk.start(left_only, heard_as({.dry_db = 0, .spread = 1, .focus = 1}));
  desk.play_until(0.05);
  EXPECT_NEAR(energy_of(between(desk.heard[0], 0.01, 1)), 0.5, 1e-3);
  EXPECT_NEAR(energy_of(between(desk.heard[1], 0.01, 1)), 0, 1e-3);
}

TEST(Panning, ChannelsThatAreAlikeHaveTheVoicesLevelAtAnySpread) {
  for (const Layout layout : {Layout::stereo, Layout::surround_7_1_4}) {
    for (const auto& [channels, spread] : {std::pair(2, 0.5F), {2, 1.0F}, {6, 0.7F}}) {
      MixingDesk desk({layout});
      desk.start(desk.cue_of(Channels(channels, {1})), heard_as({.dry_db = -9, .spread = spread}, toward(20)));
      desk.play_until(0.01);
      EXPECT_NEAR(energy_db(desk.heard), -9, 0.01);
    }
  }
}

TEST(Panning, OnHeadphonesTheFarEarHearsLaterAndDuller) {
  MixingDesk desk({Layout::binaural});
  for (const float rightward_deg : {-90.0F, -30.0F, 0.0F, 60.0F}) {
    const Channels ears = desk.response_to(heard_as({.dry_db = 0}, toward(rightward_deg)), 0.03);
    const std::array lows{octave_of(ears[0], 500), octave_of(ears[1], 500)};
    const auto match_at = [&](int lag) {
      return std::inner_product(lows[1].begin() + 45, lows[1].end() - 45, lows[0].begin() + 45 + lag, 0.0);
    };
    int left_lag = 0;
    for (int lag = -45; lag <= 45; ++lag) left_lag = match_at(lag) > match_at(left_lag) ? lag : left_lag;
    // The expected interaural delay is Kuhn's low-frequency formula for a sphere of radius 8.75 cm.
    EXPECT_NEAR(left_lag / 48.0, 3 * 87.5 / speed_of_sound_m_s * std::sin(glm::radians(rightward_deg)), 0.1)
        << rightward_deg;
    const float right_gain_db = energy_to_db(energy_of(octave_of(ears[1], 6000)) / energy_of(octave_of(ears[0], 6000)));
    EXPECT_TRUE(rightward_deg == 0 ? std::abs(right_gain_db) < 1
                                   : right_gain_db * std::copysign(1.0F, rightward_deg) > 6)
        << right_gain_db;
  }
  const Channels ahead = desk.response_to(heard_as({.dry_db = 0}, toward(0)), 0.03);
  EXPECT_LT(correlation_of(ahead[0], desk.response_to(heard_as({.dry_db = 0}, toward(180)), 0.03)[0]), 0.9);
}

TEST(Panning, OnHeadphonesALowNoteHasItsLevelAllRound) {
  MixingDesk desk({Layout::binaural});
  const VoiceHandle voice = desk.start(desk.cue_of({sine(500)}), heard_as({.dry_db = -6}), true);
  for (int step = 1; step <= 12; ++step) {
    desk.voices.update(voice, heard_as({.dry_db = -6}, toward(30.0F * static_cast<float>(step), 10)));
    desk.play_until(0.3 * step);
    EXPECT_NEAR(sine_level_db(desk.heard, 0.3 * step - 0.1, 0.3 * step), -6, 1) << step;
  }
}

TEST(Panning, WhatIsNoSofaFileIsRefusedByName) {
  const ScratchFolder folder;
  EXPECT_THAT(refusal_of([&] { load_hrtf_filters(folder.write("ears.sofa", "only words")); }),
              HasSubstr("ears.sofa: is not a SOFA file"));
}

TEST(Panning, AThirdPersonHearsTheCharactersDoorwayFromTheCamera) {
  // The character faces -X and hears the sound 4 m to its right. The camera is 3 m behind it.
  const Listener listener{.position = {5, 1, 5}, .yaw_deg = 90, .camera = Vec3(0, 0, 3)};
  Hearing hearing = heard_as({.dry_db = -12}, to_the_right, 4);
  pan_from_camera(camera_of(listener, listener.pose_at(0)).value_or(PanningCamera()), listener.pose_at(0), hearing);
  EXPECT_LT(degrees_between(hearing.head_direction, {4, 0, -3}), 0.1);
  EXPECT_EQ(hearing.mix.dry_db, -12);
}

}  // namespace
}  // namespace earshot
