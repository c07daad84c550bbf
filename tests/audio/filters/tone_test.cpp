#include <hwy/targets.h>

#include "tests/support/mixing_desk.h"

namespace earshot {
namespace {

TEST(Tone, BothDryPathsMeetTheirThreeLevelsAndRunSmoothlyBetweenThem) {
  MixingDesk desk;
  float worst_db = 0;
  for (const float low_db : {-15.0F, 0.0F, 6.0F, 19.0F, 35.0F}) {
    for (const float high_db : {-38.0F, -22.0F, -9.0F, 0.0F, 8.0F}) {
      const Tone tone{{low_db, 0, high_db}};
      for (const Mix& mix : {Mix{.dry_db = -36, .dry_tone = tone}, Mix{.through_db = -36, .through_tone = tone}}) {
        const Channels& heard = desk.response_to(heard_as(mix), 0.1);
        for (const Band band : band_names.all())
          worst_db = std::max(worst_db, std::abs(gain_db_at(heard, band_checks_hz[band]) - (tone[band] - 36)));
      }
    }
  }
  EXPECT_LT(measured("band level error, dB", worst_db), 1.5);

  const Channels& heard = desk.response_to(heard_as({.dry_db = -20, .dry_tone = {{12, 0, -15}}}), 0.1);
  for (int third = 0; third < 24; ++third) {
    const double frequency_hz = 50 * std::exp2(third / 3.0);
    EXPECT_THAT(gain_db_at(heard, frequency_hz) - gain_db_at(heard, std::cbrt(2) * frequency_hz),
                AllOf(testing::Gt(-0.01), testing::Lt(3.5)));
  }
}

TEST(Tone, SoundThroughAWallComesFromItsOwnSide) {
  for (const Layout layout : layout_names.all()) {
    MixingDesk desk({layout});
    Hearing hearing = heard_as(
        {.dry_db = -30, .dry_tone = {{-30, 0, 30}}, .through_db = -30, .through_tone = {{30, 0, -30}}}, to_the_right);
    hearing.true_direction = -to_the_right;
    const Channels& heard = desk.response_to(hearing, 0.1);
    const auto side_db = [&](float centre_hz) {
      Channels octave;
      for (const std::vector<float>& channel : heard) octave.push_back(octave_of(channel, centre_hz));
      return rightward_db(octave);
    };
    EXPECT_GT(side_db(4000), 6) << layout_names.of(layout);
    EXPECT_LT(side_db(250), layout == Layout::binaural ? -2 : -6) << layout_names.of(layout);
  }
}

TEST(Tone, TwoPathsFromOneSideAddTheirEnergies) {
  MixingDesk desk;
  EXPECT_NEAR(energy_db(desk.response_to(heard_as({.dry_db = -10, .through_db = -10}), 0.1)), -7, 0.1);
}

TEST(Tone, EveryInstructionSetGivesTheSameSound) {
  const auto render = [] {
    MixingDesk desk({Layout::binaural});
    for (int voice = 0; voice < 19; ++voice) {
      const auto step = static_cast<float>(voice);
      desk.start(desk.cue_of({sine(200 + 300 * voice, 0.2)}), heard_as({.dry_db = -20,
                                                                        .lowpass_hz = 900 + 500 * step,
                                                                        .pitch_semitones = step - 6,
                                                                        .dry_tone = {{step, 0, -step}}},
                                                                       facing(20 * step)));
    }
    desk.play_until(0.1);
    return desk.heard[0];
  };
  const std::vector<float> best = render();
  EXPECT_GT(energy_of(best), 1);
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    EXPECT_THAT(render(), testing::Pointwise(testing::FloatNear(1e-4F), best)) << hwy::TargetName(target);
    hwy::SetSupportedTargetsForTest(0);
  }
}

}  // namespace
}  // namespace earshot
