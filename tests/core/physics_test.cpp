// Whole probes, from triangles to a query, against formulas.
#include <numbers>

#include "core/runtime/query.h"
#include "core/signal/decay.h"
#include "core/signal/noise.h"
#include "tests/support/expect.h"
#include "tests/support/scenes.h"

namespace earshot {
namespace {

constexpr float pi = std::numbers::pi_v<float>;

/// Two specks that only stretch the level's bounds.
TestMesh empty_space(const Box& bounds) {
  const Vec3 along(0.01F, 0, 0);
  const Vec3 across(0, 0.01F, 0);
  return TestMesh().quad(bounds.min, along, across).quad(bounds.max, along, across);
}

class FreeField : public testing::TestWithParam<Quality> {};

TEST_P(FreeField, InitialEnergyIsWithinOneDecibelAndNothingIsReflected) {
  const float range_m = GetParam() == Quality::fine ? 10 : 40;
  const Vec3 listener(0.05F, 0.3F, -0.1F);
  const Box space{{-2, -2, -2}, range_m * Vec3(1, 0.2F, 0.4F)};
  Query query(bake_probes(empty_space(space).scene(0.1F), {listener}, GetParam()));
  for (const Vec3 toward : {Vec3(1, 0, 0), Vec3(1, 0.15, 0.35), Vec3(1, 0, 1), Vec3(1, 1, 1), Vec3(0, 1, 0)}) {
    for (Vec3 source = listener + 2.0F * glm::normalize(toward); space.contains(source); source += 0.7F * toward) {
      const Answer answer = query.answer(source, listener);
      SCOPED_TRACE(testing::Message() << "at " << source.x << ", " << source.y << ", " << source.z);
      EXPECT_EQ(answer.status, Status::ok);
      EXPECT_NEAR(answer.acoustics.initial_db, 0, 1);
      EXPECT_LT(answer.relative_reflected_db(), -25);
      EXPECT_NEAR(answer.acoustics.delay_s, glm::distance(source, listener) / 343, 0.002);
      EXPECT_LT(degrees_between(answer.acoustics.direction, toward), 2);
      EXPECT_GT(answer.acoustics.outdoorness, 0.95);
    }
  }
}
INSTANTIATE_TEST_SUITE_P(Physics, FreeField, testing::Values(Quality::draft, Quality::standard, Quality::fine),
                         [](const auto& test) { return std::string(quality_names.of(test.param)); });

TEST(Physics, RigidGroundDoublesThePressureFarAwayAndLetsEverythingEscape) {
  const Vec3 listener(0, 0.7F, 0);
  Query query(
      bake_probes(TestMesh().quad({-60, 0, -60}, {0, 0, 120}, {120, 0, 0}).scene(0), {listener}, Quality::draft));
  const Acoustics far = query.answer({25, 0.7F, 25}, listener).acoustics;
  EXPECT_NEAR(far.initial_db, 6, 1);
  EXPECT_GT(far.outdoorness, 0.95);
}

TEST(Physics, ASealedWallPassesNothing) {
  for (const float yaw_deg : {0.0F, 30.0F, 45.0F}) {
    const TestMesh mesh =
        TestMesh().room({{-5, 0, -3}, {5, 3, 3}}).quad({0, 0, -3}, {0, 3, 0}, {0, 0, 6}).turn(yaw_deg);
    const Vec3 west = facing(yaw_deg + 90);
    const Vec3 listener = 2.5F * west + 1.6F * world_up;
    Query query(bake_probes(mesh.scene(0.1F), {listener}, Quality::standard));
    for (const float from_wall_m : {0.03F, 0.5F, 3.0F}) {
      const Answer beyond = query.answer(world_up - from_wall_m * west, listener);
      EXPECT_EQ(beyond.status, Status::unreachable) << yaw_deg;
      EXPECT_EQ(beyond.acoustics.initial_db, silence_db);
      EXPECT_EQ(beyond.acoustics.reflected_db, silence_db);
      EXPECT_EQ(beyond.acoustics.outdoorness, 0);
      EXPECT_GT(query.answer(world_up + from_wall_m * west, listener).acoustics.initial_db, -10) << yaw_deg;
    }
  }
}

/// A room with boxes against its surfaces, which scatter sound as furniture does. All is on a quarter-metre
/// pattern, so that counting cubes gives the volume and the area exactly.
struct ClutteredRoom {
  static constexpr float cube_m = 0.25F;

  ClutteredRoom(Vec3 size_m, int surfaces) {
    const IndexBox room{Int3(0), size_m / cube_m};
    std::vector<bool> is_filled(room.count());
    Noise noise(3);
    for (int box = 0; box < 60; ++box) {
      IndexBox cubes;
      for (int axis = 0; axis < 3; ++axis) {
        cubes.size[axis] = static_cast<int>(noise.between(3, 8));
        cubes.origin[axis] =
            static_cast<int>(noise.between(0, 1) * static_cast<float>(room.size[axis] - cubes.size[axis]));
      }
      // The ceiling comes last, so that five surfaces leave it bare.
      const int surface = box % surfaces;
      const int axis = std::array{0, 2, 1}.at(surface / 2);
      cubes.origin[axis] = surface % 2 * (room.size[axis] - cubes.size[axis]);
      cubes.for_each([&](Int3 cube) { is_filled[room.offset_of(cube)] = true; });
      boxes.solid({Vec3(cubes.origin) * cube_m, Vec3(cubes.origin + cubes.size) * cube_m});
    }
    const auto is_air = [&](Int3 cube) { return room.contains(cube) && !is_filled[room.offset_of(cube)]; };
    room.grown(1).for_each([&](Int3 cube) {
      if (is_air(cube)) volume_m3 += cube_m * cube_m * cube_m;
      for (const Int3 step : {Int3(1, 0, 0), Int3(0, 1, 0), Int3(0, 0, 1)}) {
        if (is_air(cube) != is_air(cube + step)) area_m2 += cube_m * cube_m;
      }
    });
  }

  TestMesh boxes;
  float volume_m3 = 0;
  float area_m2 = 0;
};

TEST(Physics, AnEmptyShoeboxDecaysAsTheSumOfItsModes) {
  const Vec3 size(10, 4, 7);
  const Vec3 listener(2.7F, 1.6F, 2.2F);
  constexpr float absorption = 0.1F;
  constexpr float bin_s = 0.01F;
  const float pulse_width_s = 3.127F / (2 * pi * 250);
  std::vector<float> bins(400);
  IndexBox{Int3(0), Int3(30)}.for_each([&](Int3 mode) {
    const Vec3 wavenumbers = pi * Vec3(mode) / size;
    const Vec3 doubled = 1.0F + glm::sign(Vec3(mode));
    const Vec3 shape = doubled * glm::pow(glm::cos(wavenumbers * listener), Vec3(2));
    const float x = 343 * glm::length(wavenumbers) * pulse_width_s;
    const float damping = 343 * admittance_for(absorption) * glm::dot(doubled, 1.0F / size);
    for (size_t bin = 0; bin < bins.size(); ++bin) {
      bins[bin] +=
          x * x * std::exp(-x * x - 2 * damping * bin_s * static_cast<float>(bin)) * shape.x * shape.y * shape.z;
    }
  });

  Query query(bake_probes(TestMesh().room({Vec3(0), size}).scene(absorption), {listener}, Quality::standard));
  std::vector<float> late_s;
  IndexBox{Int3(1), {9, 3, 6}}.for_each(
      [&](Int3 point) { late_s.push_back(query.answer(Vec3(point), listener).acoustics.late_decay_s); });
  EXPECT_NEAR(median_of(late_s) / measure_decay(bins, bin_s).late_s, 1, 0.12);
}

TEST(Physics, AClutteredRoomFollowsEyring) {
  const Vec3 size(14, 6, 10);
  auto [mesh, volume_m3, area_m2] = ClutteredRoom(size, 6);
  mesh.room({Vec3(0), size});
  Noise noise(4);
  constexpr float absorption = 0.1F;
  const float sabins = -area_m2 * std::log(1 - absorption);
  const float eyring_s = 0.161F * volume_m3 / sabins;

  const Vec3 listener(5.3F, 2.6F, 4.2F);
  Query query(bake_probes(mesh.scene(absorption), {listener}, Quality::standard));
  std::vector<float> early;
  std::vector<float> late;
  std::vector<float> reflected_error_db;
  for (int trial = 0; trial < 60; ++trial) {
    const Acoustics heard = query.answer({noise.between(2, 12), 2.9F, noise.between(2, 8)}, listener).acoustics;
    early.push_back(heard.early_decay_s / eyring_s);
    late.push_back(heard.late_decay_s / eyring_s);
    const auto left_after = [&](float time_s) { return std::pow(10.0F, -6 * time_s / eyring_s); };
    const float diffuse = 16 * pi / sabins * left_after(1.1F * heard.delay_s + 0.016F) * (1 - left_after(0.2F));
    reflected_error_db.push_back(heard.reflected_db - energy_to_db(diffuse));
  }
  EXPECT_NEAR(median_of(late), 1, 0.10);
  EXPECT_NEAR(median_of(early), 1, 0.15);
  EXPECT_NEAR(median_of(reflected_error_db), 0, 2);
  EXPECT_LT(std::ranges::max(late) / std::ranges::min(late), 1.2);
}

TEST(Physics, ASkylightLetsOutItsShareOfTheRoomsAbsorption) {
  auto [mesh, volume_m3, area_m2] = ClutteredRoom({14, 6, 10}, 5);
  const Vec3 up(0, 6, 0);
  mesh.quad({0, 0, 0}, {0, 0, 10}, {14, 0, 0}).quad({0, 0, 0}, {14, 0, 0}, up).quad({0, 0, 10}, up, {14, 0, 0});
  mesh.quad({0, 0, 0}, up, {0, 0, 10}).quad({14, 0, 0}, {0, 0, 10}, up);
  mesh.quad({0, 6, 0}, {14, 0, 0}, {0, 0, 2}).quad({0, 6, 8}, {14, 0, 0}, {0, 0, 2});
  mesh.quad({0, 6, 2}, {6, 0, 0}, {0, 0, 6}).quad({12, 6, 2}, {2, 0, 0}, {0, 0, 6});
  constexpr float skylight_m2 = 36;
  for (const float absorption : {0.0F, 0.1F}) {
    const Bake bake = bake_probes(mesh.scene(absorption), {{4.7F, 2.6F, 4.2F}}, Quality::standard);
    EXPECT_NEAR(bake.probes[0]->summary().outdoorness,
                skylight_m2 / (skylight_m2 + absorption * (area_m2 - skylight_m2)), 0.1);
  }
}

TEST(Physics, SoundFromTheNextRoomComesLateAndWeakFromTheDoor) {
  const Vec3 listener(-4, 1.2F, 2.2F);
  const Vec3 source(2.5F, 1.2F, 2.4F);
  const Vec3 door_edge(0, 1.2F, 0.6F);
  Query query(bake_probes(two_rooms().scene(0.3F), {listener, source}, Quality::standard));
  const Acoustics heard = query.answer(source, listener).acoustics;
  EXPECT_LT(degrees_between(heard.direction, door_edge - listener), 10);
  EXPECT_NEAR(heard.delay_s, (glm::distance(listener, door_edge) + glm::distance(door_edge, source)) / 343, 0.002);
  EXPECT_LT(heard.reflected_db, query.answer({-2, 1.2F, -2}, listener).acoustics.reflected_db - 6);

  const Acoustics swapped = query.answer(Vec3(listener), Vec3(source)).acoustics;
  EXPECT_NEAR(swapped.reflected_db, heard.reflected_db, 3.5);
  EXPECT_NEAR(swapped.late_decay_s / heard.late_decay_s, 1, 0.18);
}

}  // namespace
}  // namespace earshot
