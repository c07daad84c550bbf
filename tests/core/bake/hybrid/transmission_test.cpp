// Tests the sound that passes through walls against the theory of coupled diffuse rooms.
#include <numbers>

#include "core/runtime/design/design.h"
#include "core/runtime/query/query.h"
#include "tests/support/expect.h"
#include "tests/support/scenes.h"

namespace earshot {
namespace {

constexpr OctaveLoss partition_loss_db{18, 20, 28, 30, 38, 40};

float band_loss_db(Band band) {
  const size_t first = 2 * static_cast<size_t>(band);
  return -energy_to_db((db_to_energy(-partition_loss_db.at(first)) + db_to_energy(-partition_loss_db.at(first + 1))) /
                       2);
}

/// Returns a scene whose "Wall" is opaque, and whose "Partition" has `partition_loss_db`.
Scene scene_with_partition(const TestMesh& mesh, float absorption, bool has_transmission = true) {
  MaterialProperties partition{.loss_db = partition_loss_db};
  partition.absorption.fill(absorption);
  return scene_of(mesh.level(), {.tuning = {.materials = {{"Wall", absorption}, {"Partition", partition}}},
                                 .bake = {.transmission = has_transmission}});
}

/// Two closed rooms of 7 × 4 × 5 m, on either side of a partition at x = 0.
TestMesh closed_rooms(float thickness_m) {
  const TestMesh partition = thickness_m > 0 ? TestMesh().solid({{0, 0, 0}, {thickness_m, 4, 5}})
                                             : TestMesh().quad({0, 0, 0}, {0, 4, 0}, {0, 0, 5});
  return TestMesh().room({{-7, 0, 0}, {7 + thickness_m, 4, 5}}).add(partition, "Partition");
}

constexpr Vec3 west_listener(-3.6F, 1.6F, 2.1F);

TEST(HybridTransmission, ASheetAndASlabPassWhatTheorySays) {
  constexpr float absorption = 0.2F;
  constexpr float volume_m3 = 7 * 4 * 5;
  constexpr float partition_m2 = 4 * 5;
  const float sabins = -2 * (7 * 4 + 4 * 5 + 5 * 7) * std::log(1 - absorption);
  const float rate_per_s = 343 * sabins / (4 * volume_m3);
  for (const float thickness_m : {0.0F, 0.2F}) {
    Query query(
        bake_probes(scene_with_partition(closed_rooms(thickness_m), absorption), {west_listener}, Quality::standard));
    float worst_direct_db = 0;
    float worst_reverb_db = 0;
    for (const Vec3 source : {Vec3(3.5F, 1.5F, 2.5F), Vec3(4.5F, 2.5F, 1), Vec3(3, 1, 4)}) {
      const Answer answer = query.answer_with_doors(source, west_listener);
      EXPECT_EQ(answer.status, Status::unreachable);
      EXPECT_EQ(answer.acoustics.initial_db, silence_db);
      for (const Band band : band_names.all()) {
        worst_direct_db = std::max(worst_direct_db, std::abs(answer.acoustics.through_db[band] + band_loss_db(band)));
        // Between two rooms with equal decay, the received energy follows t exp(-rate × t).
        const float arrived = 1 - (1 + rate_per_s * reflection_window_s) * std::exp(-rate_per_s * reflection_window_s);
        const float wanted_db =
            energy_to_db(16 * std::numbers::pi_v<float> / sabins * partition_m2 / sabins * arrived) -
            band_loss_db(band);
        worst_reverb_db = std::max(worst_reverb_db, std::abs(answer.acoustics.in_band(band).reflected_db - wanted_db));
      }
    }
    EXPECT_LE(measured(fmt::format("direct dB through {} m", thickness_m), worst_direct_db), 2);
    EXPECT_LE(measured(fmt::format("reverberant dB through {} m", thickness_m), worst_reverb_db), 2);
  }
}

TEST(HybridTransmission, NothingPassesWhenTransmissionIsOffOrTheWallIsOpaque) {
  const TestMesh opaque = TestMesh().room({{-7, 0, 0}, {7, 4, 5}}).quad({0, 0, 0}, {0, 4, 0}, {0, 0, 5});
  for (const Scene& scene : {scene_with_partition(closed_rooms(0), 0.2F, false), scene_with_partition(opaque, 0.2F)}) {
    Query query(bake_probes(scene, {west_listener}, Quality::draft));
    const Acoustics heard = query.answer_with_doors({3.5F, 1.5F, 2.5F}, west_listener).acoustics;
    EXPECT_EQ(heard.reflected_db, silence_db);
    EXPECT_THAT(heard.through_db.values, testing::Each(silence_db));
  }
}

TEST(HybridTransmission, TwoPartitionsAddTheirLossesAndASourceInSightHasNoSecondPath) {
  const TestMesh second = TestMesh().quad({4, 0, 0}, {0, 4, 0}, {0, 0, 5});
  Query query(bake_probes(scene_with_partition(closed_rooms(0.2F).add(second, "Partition"), 0.2F), {west_listener},
                          Quality::draft));
  EXPECT_NEAR(query.answer_with_doors({6, 1.5F, 2.5F}, west_listener).acoustics.through_db[Band::low],
              -2 * band_loss_db(Band::low), 0.1);
  EXPECT_EQ(query.answer_with_doors({-1, 1.5F, 2.5F}, west_listener).acoustics.through_db[Band::low], silence_db);
}

TEST(HybridTransmission, AGapFarAwayChangesLittleBehindACurtain) {
  const Vec3 here(2, 1.6F, 1.5F);
  const auto heard_behind = [&](float curtain_m) {
    const TestMesh mesh = TestMesh()
                              .room({{0, 0, 0}, {30, 3, 6}})
                              .add(TestMesh().quad({0, 0, 3.07F}, {curtain_m, 0, 0}, {0, 3, 0}), "Curtain_Cloth");
    const Scene scene = mesh.scene(0.5F, {.transmission = true});
    return Query(bake_probes(scene, {here}, Quality::draft)).answer_with_doors({2, 1.6F, 4.5F}, here);
  };
  const Answer closed = heard_behind(30);
  const Answer open = heard_behind(29);
  EXPECT_THAT(measured("through cloth dB", closed.acoustics.through_db[Band::mid]),
              AllOf(testing::Gt(-10), testing::Lt(-0.5)));
  EXPECT_EQ(open.acoustics.through_db.values, closed.acoustics.through_db.values);
  EXPECT_NEAR(open.acoustics.reflected_db, closed.acoustics.reflected_db, 1);
  EXPECT_EQ(open.status, Status::ok);
  const Mix closed_mix = Design().mix(closed, {});
  const Mix open_mix = Design().mix(open, {});
  EXPECT_NEAR(open_mix.wet_db, closed_mix.wet_db, 1);
  EXPECT_NEAR(open_mix.direct_db(), closed_mix.direct_db(), 1);
}

}  // namespace
}  // namespace earshot
