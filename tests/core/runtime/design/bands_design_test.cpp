// Tests what categories and volumes do to the values that only a hybrid bake has.
#include "core/runtime/design/mix_steps.h"
#include "tests/support/expect.h"

namespace earshot {
namespace {

/// A source 10 m away, which is heard around a corner, through a wall and as an echo.
Answer banded_answer() {
  return {Status::ok,
          {.initial_db = -20,
           .reflected_db = -30,
           .early_decay_s = 2,
           .late_decay_s = 2,
           .direction = {0, 0, 1},
           .initial_low_db = -12,
           .initial_high_db = -32,
           .hidden = 1,
           .banded = 1,
           .late_decay_low_log = std::log(1.5F),
           .late_decay_high_log = std::log(0.5F),
           .reverb_x = 0.6F,
           .late_echo_db = -45,
           .late_echo_delay_s = 0.5F,
           .late_echo_x = 1,
           .through_db = {{-25, -35, -50}}},
          10};
}

Mix mix_of(const Category& category, const Answer& answer = banded_answer(), const std::vector<Volume>& volumes = {}) {
  const Design design({.categories = {{"own", category}}, .volumes = volumes});
  return design.mix(answer, {.category = design.find_category("own").value_or(0)});
}

Category with_setting(Setting setting, float value) {
  Category category;
  category.settings[setting] = value;
  return category;
}

auto is_near(float low, float mid, float high) {
  return testing::Field(&BandValues::values, testing::Pointwise(testing::FloatNear(0.01F), {low, mid, high}));
}

TEST(BandsDesign, WithoutTuningEveryPathIsAsBaked) {
  const Mix mix = mix_of({});
  EXPECT_THAT(levels_of(mix.dry_db, mix.dry_tone), is_near(-32, -40, -52));
  EXPECT_THAT(levels_of(mix.through_db, mix.through_tone), is_near(-45, -55, -70));
  EXPECT_THAT(mix.decays_s(), is_near(3, 2, 1));
  EXPECT_EQ(mix.late_echo_db, -45);
  EXPECT_EQ(mix.lowpass_hz, open_lowpass_hz);
  // A two-pole filter at this cutoff loses 15 dB at 4 kHz, which continues the slope of 12 dB from mid to high.
  EXPECT_NEAR(mix.single_band_lowpass_hz(), 1700, 10);
}

TEST(BandsDesign, MufflingScalesTheLossOfHighs) {
  EXPECT_THAT(mix_of(with_setting(Setting::muffling, 0.5F)).dry_tone, is_near(4, 0, -6));
  const Mix clear = mix_of(with_setting(Setting::muffling, 0));
  EXPECT_THAT(clear.dry_tone, is_near(0, 0, 0));
  EXPECT_THAT(clear.through_tone, is_near(0, 0, 0));
  EXPECT_EQ(clear.single_band_lowpass_hz(), open_lowpass_hz);
}

TEST(BandsDesign, CompressionKeepsTheBalanceOfThePathsAndNoBandRisesAboveFreeField) {
  const Mix mix = mix_of(with_setting(Setting::loss_range_db, 5));
  EXPECT_NEAR(mix.dry_db - mix.through_db, 15, 0.01);
  EXPECT_GT(mix.dry_db, -25);
  EXPECT_LT(mix.in_band(Band::low).dry_db, -20);
  EXPECT_NEAR(mix.dry_tone[Band::high], -12, 0.01);
}

TEST(BandsDesign, ThroughWallsIsAFloorUnderTheSoundByAir) {
  const auto levels_db = [](float floor_db, const Answer& answer) {
    Category category = with_setting(Setting::wall_loss_db, floor_db);
    category.fallbacks[Gap::unreachable] = Fallback::through_walls;
    const Mix mix = mix_of(category, answer);
    return levels_of(mix.dry_db + 20, mix.dry_tone);
  };
  EXPECT_THAT(levels_db(60, banded_answer()), is_near(-12, -20, -32));
  EXPECT_THAT(levels_db(15, banded_answer()), is_near(-12, -15, -15));
  EXPECT_THAT(levels_db(15, {Status::unreachable, {}, 10}), is_near(-15, -15, -15));
  Answer shut = banded_answer();
  shut.doors = {.loss_db = 30, .tone = {{5, 0, -10}}};
  EXPECT_THAT(levels_db(100, shut), is_near(-37, -50, -72));
  EXPECT_THAT(levels_db(40, shut), is_near(-37, -40, -40));
  EXPECT_EQ(mix_of({}, shut).through_db, -55) << "a door does not lie on the way through the wall";
}

TEST(BandsDesign, CategoriesAndVolumesScaleAndSetEachTrait) {
  Category scaling;
  scaling.settings[Setting::decay_tilt_scale] = 2;
  scaling.settings[Setting::transmission_db] = -6;
  scaling.settings[Setting::reverb_focus_scale] = 0.5F;
  scaling.settings[Setting::late_echo_gain_db] = 4;
  const Volume scaling_volume{
      .decay_tilt_scale = 2, .transmission_db = -6, .reverb_focus_scale = 0.5F, .late_echo_gain_db = 4};
  for (const Mix& mix : {mix_of(scaling), mix_of({}, banded_answer(), {scaling_volume})}) {
    EXPECT_THAT(mix.decays_s(), is_near(4.5F, 2, 0.5F));
    EXPECT_NEAR(mix.through_db, -61, 0.01);
    EXPECT_NEAR(mix.reverb_direction.x, mix_of({}).reverb_direction.x / 2, 0.01);
    EXPECT_NEAR(mix.late_echo_db, -41, 0.01);
  }
  const auto constant = [](CurveOutput output, float value) {
    return Curve{CurveInput::distance, output, {{0, value}}};
  };
  const Category setting{.curves = {constant(CurveOutput::decay_tilt, 4),
                                    constant(CurveOutput::transmission_loss_db, 10),
                                    constant(CurveOutput::reverb_focus, 1), constant(CurveOutput::late_echo_db, -30)}};
  const Volume setting_volume{.decay_tilt = 4, .transmission_loss_db = 10, .reverb_focus = 1, .late_echo_db = -30};
  for (const Mix& mix : {mix_of(setting), mix_of(scaling, banded_answer(), {setting_volume})}) {
    EXPECT_THAT(mix.decays_s(), is_near(1, 2, 4));
    EXPECT_NEAR(mix.through_db, -30, 0.01);
    EXPECT_NEAR(glm::length(mix.reverb_direction), 1, 0.01);
    EXPECT_NEAR(mix.late_echo_db, -30, 0.01);
  }
  const Mix plain = mix_of(setting, {Status::ok, {.initial_db = 0}, 10});
  EXPECT_EQ(std::tie(plain.through_db, plain.late_echo_db), std::tuple(silence_db, silence_db))
      << "there is no wall and no echo to set";
}

TEST(BandsDesign, TransmissionAlsoScalesTheReverbOfASealedRoom) {
  const Answer sealed{
      Status::unreachable, {.reflected_db = -40, .banded = 1, .sealed = 1, .through_db = {{-25, -35, -50}}}, 10};
  const Mix mix = mix_of(with_setting(Setting::transmission_db, -10), sealed);
  EXPECT_EQ(std::tie(mix.dry_db, mix.through_db, mix.wet_db), std::tuple(silence_db, -65, -50));
}

TEST(BandsDesign, ASoundFadesToSilenceAtItsMaximumDistance) {
  const FullCategory category = full_category({{"own", with_setting(Setting::max_distance_m, 50)}}, "own");
  EXPECT_NEAR(free_field_level_db(category, 40), -32.04, 0.01);
  EXPECT_NEAR(free_field_level_db(category, 45), -33.06 - 6.02, 0.01);
  const Mix beyond = mix_of(with_setting(Setting::max_distance_m, 10));
  EXPECT_THAT((std::array{beyond.dry_db, beyond.through_db, beyond.wet_db, beyond.late_echo_db}),
              testing::Each(silence_db));
}

}  // namespace
}  // namespace earshot
