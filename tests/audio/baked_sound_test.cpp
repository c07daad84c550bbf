// Measures the audio that the whole chain renders, from a level's triangles to the speakers.
#include "core/runtime/design/design.h"
#include "tests/support/mixing_desk.h"
#include "tests/support/scenes.h"
#include "tests/support/steps_between.h"

namespace earshot {
namespace {

Hearing physically_heard(Query& query, Vec3 position, const Pose& ears) {
  return hearing_of({}, position, query.answer_with_doors(position, ears.position), ears,
                    {.mode = ListeningMode::physical});
}

Channels rendered(const Hearing& hearing, const Pose& ears, const MixerSetup& setup, double seconds) {
  MixingDesk desk(setup);
  if (setup.part != RenderPart::dry) desk.use_reverbs({built_in_reverb_sets().at("default")});
  desk.mixer.set_head_axes(ears.axes());
  return desk.response_to(hearing, seconds);
}

float worst_band_error_db(const Hearing& hearing, const Pose& ears, const BandValues& wanted_db) {
  const Channels heard = rendered(hearing, ears, {.part = RenderPart::dry}, 0.1);
  float worst_db = 0;
  for (const Band band : band_names.all()) {
    const float level_db = gain_db_at(heard, band_checks_hz[band]) + distance_loss_db(hearing.answer.straight_m);
    worst_db = std::max(worst_db, std::abs(level_db - wanted_db[band]));
  }
  return worst_db;
}

TEST(BakedSound, TheDrySoundHasTheBakedLevelInEachBand) {
  const Pose ears{{1.5F, 1.6F, 1.5F}};
  Query query(bake_probes(corridor_floor().scene(0.4F), {ears.position}, Quality::draft));
  float worst_db = 0;
  float steepest_db = 0;
  for (int place = 0; place < 48; ++place) {
    const int row = place / 8;
    const Vec3 position(2.3F + 4.4F * static_cast<float>(place % 8), 1.4F, 1.9F + 4 * static_cast<float>(row));
    const Hearing hearing = physically_heard(query, position, ears);
    const BandValues baked_db = hearing.answer.acoustics.bands_of(&Acoustics::initial_db);
    if (baked_db[Band::high] < -80) continue;
    worst_db = std::max(worst_db, worst_band_error_db(hearing, ears, baked_db));
    steepest_db = std::max(steepest_db, baked_db[Band::low] - baked_db[Band::high]);
  }
  EXPECT_GT(measured("steepest fall from low to high, dB", steepest_db), 20);
  EXPECT_LT(measured("dry level error, dB", worst_db), 1.5);
}

TEST(BakedSound, SoundThroughAWallHasTheWallsLossInEachBand) {
  const TestMesh mesh =
      TestMesh().room({{-7, 0, 0}, {7, 4, 5}}).add(TestMesh().quad({0, 0, 0}, {0, 4, 0}, {0, 0, 5}), "Partition");
  MaterialProperties partition{.loss_db = OctaveLoss{15, 15, 33, 33, 48, 48}};
  partition.absorption.fill(0.2F);
  const Pose ears{{-3.6F, 1.6F, 2.1F}};
  Query query(bake_probes(
      scene_of(mesh.level(), {.tuning = {.materials = {{"Partition", partition}}}, .bake = {.transmission = true}}),
      {ears.position}, Quality::draft));
  const Hearing hearing = physically_heard(query, {3.5F, 1.5F, 2.5F}, ears);
  EXPECT_EQ(hearing.mix.dry_db, silence_db);
  EXPECT_LT(measured("level error through a wall, dB", worst_band_error_db(hearing, ears, {{-15, -33, -48}})), 1.5);
  EXPECT_GT(rightward_db(rendered(hearing, ears, {.part = RenderPart::dry}, 0.1)), 20);
}

TEST(BakedSound, EachBandRingsAsLongAsTheQuerySays) {
  const Pose ears{{3, 1.6F, 3}};
  float worst = 0;
  for (const OctaveAbsorption& absorption :
       {OctaveAbsorption{0.05F, 0.05F, 0.15F, 0.15F, 0.5F, 0.5F}, {0.4F, 0.4F, 0.12F, 0.12F, 0.02F, 0.02F}}) {
    Query query(bake_probes(TestMesh().room({{0, 0, 0}, {14, 6, 10}}).scene_made_of(absorption), {ears.position},
                            Quality::draft));
    const Hearing hearing = physically_heard(query, {9, 1.5F, 6}, ears);
    const BandValues wanted_s = hearing.answer.acoustics.bands_of(&Acoustics::late_decay_s);
    EXPECT_GT(
        measured("longest decay / shortest", std::ranges::max(wanted_s.values) / std::ranges::min(wanted_s.values)), 4);
    const Channels heard = rendered(hearing, ears, {.part = RenderPart::wet}, 1.2 * std::ranges::max(wanted_s.values));
    for (const Band band : band_names.all())
      worst = std::max(worst, std::abs(t20_of(heard, band_centres_hz[band]) / wanted_s[band] - 1));
  }
  EXPECT_LT(measured("T20 error", worst), 0.15);
}

TEST(BakedSound, ARoomsTailComesFromItsDoorAndOpensInside) {
  // The door is at the origin. Both listeners face +Z, and so have -X on their right.
  const Pose outside{{4, 1.6F, 0}, 180};
  const Pose inside{{-4, 1.6F, 0.5F}, 180};
  Query query(bake_probes(TestMesh().ground(30).add(hut_at({-8, 0, -2.5F})).scene(0.05F),
                          {outside.position, inside.position}, Quality::standard));
  for (const Layout layout : layout_names.all()) {
    const auto side_db = [&](const Pose& ears) {
      return rightward_db(
          rendered(physically_heard(query, {-6.5F, 1.2F, -1}, ears), ears, {layout, {}, RenderPart::wet}, 1));
    };
    EXPECT_GT(measured(fmt::format("outside on {}, dB", layout_names.of(layout)), side_db(outside)), 6);
    EXPECT_NEAR(measured(fmt::format("inside on {}, dB", layout_names.of(layout)), side_db(inside)), 0, 2);
  }
}

TEST(BakedSound, AStadiumsEchoComesAtTheTimeAndLevelOfTheImageSource) {
  TestMesh mesh = TestMesh().ground(100);
  for (int side = 0; side < 4; ++side) mesh.quad({100, 0, -100}, {0, 25, 0}, {0, 0, 200}).turn(90);
  const Pose ears{{0, 1.6F, 0}};
  Query query(bake_probes(mesh.scene(0.05F), {ears.position}, Quality::standard));
  for (const float distance_m : {10.0F, 17.0F, 24.0F, 30.0F}) {
    const Channels heard = rendered(physically_heard(query, ears.position + Vec3(distance_m, 0, 0), ears), ears,
                                    {.part = RenderPart::echo}, 1);
    const float image_m = 200 - distance_m;
    const auto peak_frame = static_cast<float>(std::ranges::max_element(heard[1]) - heard[1].begin());
    EXPECT_NEAR(measured("echo delay error, ms", 1000 * (peak_frame / sample_rate_hz - (image_m - distance_m) / 343)),
                0, 20);
    // The wall and the ground make two images of the source. Only the share that is not scattered is mirrored.
    const float wanted_db = energy_to_db(2 * 0.95F * (1 - default_scattering) / (image_m * image_m));
    EXPECT_NEAR(measured("echo level error, dB", gain_db_at(heard, 700) - wanted_db), 0, 3);
    EXPECT_GT(rightward_db(heard), 12);
  }
}

TEST(BakedSound, ASourceOnTheLineThroughHeadAndFeetIsEquallyLoudInBothEars) {
  const Pose ears{{0, 1.6F, 0}, 25};
  Query query(bake_probes(TestMesh().ground(30).scene(0.1F), {ears.position}, Quality::draft));
  for (const Layout layout : layout_names.all()) {
    MixingDesk desk({layout, {}, RenderPart::dry});
    float worst_db = 0;
    for (const float height_m : {0.05F, 0.8F, 1.0F, 1.2F, 1.35F, 1.5F, 1.6F, 1.7F, 1.9F, 2.1F, 2.3F, 3.15F}) {
      for (const Vec3 aside : {Vec3(0.001F, 0, 0), Vec3(0.02F, 0, 0), Vec3(0.05F, 0, 0), Vec3(-0.035F, 0, 0.035F)}) {
        const Hearing hearing = physically_heard(query, ears.axes() * aside + height_m * world_up, ears);
        const Channels& heard = desk.response_to(hearing, 0.03);
        worst_db = std::max(worst_db, std::abs(rightward_db(heard)));
        EXPECT_NEAR(energy_db(heard), hearing.mix.dry_db, 3);
      }
    }
    EXPECT_LT(measured(fmt::format("largest difference on {}, dB", layout_names.of(layout)), worst_db), 2);
    EXPECT_GT(rightward_db(desk.response_to(
                  physically_heard(query, ears.position + ears.axes() * Vec3(0.6F, 0, 0), ears), 0.03)),
              6);
  }
}

TEST(BakedSound, ASineWalksThroughDoorsShadowsAndVolumesWithoutAStep) {
  const Scene scene = two_rooms().scene_made_of("plywood", {.transmission = true});
  const Pose ears{{-3, 1.6F, 1.5F}};
  Query query(bake_probes(scene, {ears.position}, Quality::draft));
  const DesignData data{
      .volumes = {{.center = {3, 1.5F, 2},
                   .size = Vec3(2),
                   .applies_to = AppliesTo::source,
                   .decay_scale = 3,
                   .decay_tilt = 4,
                   .transmission_db = 12,
                   .reverb_focus = 1}},
      .doors = {
          {.doorway = {{0, 1.05F, 0}, {1.2F, 2.1F}, 90}, .open = 0.3F, .loss_bands_db = BandValues{{15, 25, 40}}}}};
  const Listening listening{std::make_shared<Design>(data)};
  listening.set_doors_of(query, 0);
  std::vector<Hearing> walk;
  for (const auto& [from, to] : {std::pair(Vec3(-2, 1.5F, 0), Vec3(3, 1.5F, 0)),
                                 {Vec3(3, 1.5F, 0), Vec3(3, 1.5F, 2.8F)},
                                 {Vec3(3, 1.5F, 2.8F), Vec3(1, 1.5F, -2.5F)}}) {
    for (const Vec3 position : steps_between(from, to))
      walk.push_back(hearing_of({}, position, query.answer_with_doors(position, ears.position), ears, listening));
  }
  const auto is_through = [](const Hearing& hearing) { return hearing.mix.through_db > silence_db; };
  ASSERT_TRUE(std::ranges::any_of(walk, is_through) && !is_through(walk.front()));
  for (const Layout layout : {Layout::stereo, Layout::binaural}) {
    for (const double pitch_hz : {125.0, 700.0, 4000.0}) {
      MixingDesk desk({layout});
      desk.use_reverbs({built_in_reverb_sets().at("default")});
      const VoiceHandle voice = desk.start(desk.cue_of({sine(pitch_hz)}), walk.front(), true);
      // The walk starts when the reverb of the sine's onset has died away.
      double time_s = 3;
      for (const Hearing& hearing : walk) {
        desk.play_until(time_s += 0.025);
        desk.voices.update(voice, hearing);
      }
      EXPECT_LT(measured(fmt::format("worst step at {} Hz, dB", pitch_hz), worst_step_db(desk.heard, pitch_hz, 3)),
                -60);
    }
  }
}

}  // namespace
}  // namespace earshot
