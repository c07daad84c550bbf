// Tests places that are far from a probe or hard to reach: open ground, distant walls, ducts and shafts.
#include "core/runtime/query/query.h"
#include "tests/support/largest_steps.h"
#include "tests/support/scenes.h"
#include "tests/support/steps_between.h"

namespace earshot {
namespace {

constexpr Vec3 at_origin(0, 1.6F, 0);

/// Moves a source through the corners of a route, and requires an audible answer with no step.
void expect_smooth_walk(Query& query, Vec3 listener, const std::vector<Vec3>& route) {
  LargestSteps steps;
  for (size_t leg = 0; leg + 1 < route.size(); ++leg) {
    for (const Vec3 source : steps_between(route[leg], route[leg + 1])) {
      const Answer answer = query.answer_with_doors(source, listener);
      ASSERT_NE(answer.status, Status::unreachable) << source.x << ' ' << source.y << ' ' << source.z;
      ASSERT_GT(answer.acoustics.initial_db, silence_db) << source.x << ' ' << source.y << ' ' << source.z;
      steps.add(answer);
    }
  }
  steps.expect_smooth("source");
}

TEST(HybridReach, OpenGroundHasAlmostNoDecayAndNoEcho) {
  Query query(bake_probes(TestMesh().ground(100).scene(0.05F), {at_origin}, Quality::standard));
  for (const float x : {2.0F, 5.0F, 20.0F, 40.0F, 80.0F}) {
    const Acoustics heard = query.baked_answer({x, 1.6F, 0}, at_origin).acoustics;
    EXPECT_THAT(heard.bands_of(&Acoustics::late_decay_s).values, testing::Each(testing::Lt(0.4))) << x;
    EXPECT_EQ(heard.late_echo_db, silence_db) << x;
  }
}

TEST(HybridReach, AStadiumAnswersLateFromTheStandsBehindTheSource) {
  TestMesh mesh = TestMesh().ground(100);
  for (int side = 0; side < 4; ++side) mesh.quad({100, 0, -100}, {0, 25, 0}, {0, 0, 200}).turn(90);
  Query query(bake_probes(mesh.scene(0.05F), {at_origin}, Quality::standard));
  for (const Vec3 toward : {Vec3(1, 0, 0), Vec3(0, 0, -1)}) {
    for (const float distance_m : {10.0F, 30.0F}) {
      const Acoustics heard = query.baked_answer(at_origin + distance_m * toward, at_origin).acoustics;
      const float image_m = 200 - distance_m;
      EXPECT_NEAR(measured("echo delay s", heard.late_echo_delay_s), (image_m - distance_m) / 343, 0.03);
      EXPECT_LT(degrees_between(heard.late_echo_direction(), toward), 15);
      // The wall and the ground make two images of the source, and the ground can reflect on the way out or back.
      const float wanted_db = energy_to_db(2 * 0.95F * (1 - default_scattering) / (image_m * image_m));
      EXPECT_NEAR(measured("echo level error dB", heard.late_echo_db - wanted_db), 0, 3);
    }
  }
}

TEST(HybridReach, ASmallRoomHasNoLateEcho) {
  Query query(bake_probes(two_rooms().scene(0.05F), {{-3, 1.6F, 1}}, Quality::standard));
  EXPECT_EQ(query.baked_answer({3, 1.6F, 0}, {-3, 1.6F, 1}).acoustics.late_echo_db, silence_db);
}

TEST(HybridReach, SoundThatLeavesTheRegionAndComesBackIsContinuous) {
  const Vec3 listener(1, 1.6F, 1.5F);
  const TestMesh mesh = TestMesh().room({{0, 0, 0}, {54, 3, 6}}).quad({0, 0, 3}, {51, 0, 0}, {0, 3, 0});
  Query query(bake_probes(mesh.scene(0.1F), {listener}, Quality::standard));
  expect_smooth_walk(query, listener, {{30, 1.6F, 1.5F}, {52.5F, 1.6F, 1.5F}, {52.5F, 1.6F, 4.5F}, {20, 1.6F, 4.5F}});
  EXPECT_LT(query.answer_with_doors({40, 1.6F, 4.5F}, listener).acoustics.initial_db, -10);
}

TEST(HybridReach, SoundGoesAroundAWallThatIsLargerThanTheRegion) {
  const TestMesh mesh = TestMesh().ground(100).quad({5, 0, -60}, {0, 35, 0}, {0, 0, 120});
  Query query(bake_probes(mesh.scene(0.1F), {at_origin}, Quality::standard));
  expect_smooth_walk(query, at_origin, {{7, 1.6F, 0}, {70, 1.6F, 0}});
  expect_smooth_walk(query, at_origin, {{10, 1.6F, 0}, {10, 1.6F, 66}, {0, 1.6F, 66}, {0, 1.6F, 30}});
  EXPECT_LT(query.answer_with_doors({10, 1.6F, 0}, at_origin).acoustics.initial_db, -30);
}

TEST(HybridReach, ASourceInADuctIsHeard) {
  const Box duct{{6, 0.9F, 1.7F}, {12, 1.3F, 2.1F}};
  TestMesh mesh = TestMesh().room({{0, 0, 0}, {18, 3, 6}});
  mesh.solid({{6, 0, 0}, {12, 3, duct.min.z}}).solid({{6, 0, duct.max.z}, {12, 3, 6}});
  mesh.solid({{6, 0, duct.min.z}, {12, duct.min.y, duct.max.z}})
      .solid({{6, duct.max.y, duct.min.z}, {12, 3, duct.max.z}});
  const Vec3 listener(3, 1.6F, 4.5F);
  Query query(bake_probes(mesh.scene(0.1F), {listener}, Quality::standard));
  expect_smooth_walk(query, listener, {{4, 1.1F, 1.9F}, {15, 1.1F, 1.9F}});
  EXPECT_GT(query.answer_with_doors({9, 1.1F, 1.9F}, listener).total_db(), -30);
}

TEST(HybridReach, AListenerWhoRisesInATallShaftKeepsTheReverb) {
  const std::vector<Vec3> climb = steps_between({2, 2, 2}, {2, 50, 2});
  Query query(bake_around(TestMesh().room({{0, 0, 0}, {4, 60, 4}}).scene(0.05F), climb));
  LargestSteps steps;
  for (const Vec3 listener : climb) {
    const Answer answer = query.baked_answer({1, 1.6F, 1}, listener);
    ASSERT_GT(answer.acoustics.reflected_db, -40) << listener.y;
    steps.add(answer);
  }
  steps.expect_smooth("listener");
}

TEST(HybridReach, WalkingAroundTheCornersOfAFloorMakesNoStep) {
  const Vec3 fixed(12, 1.6F, 6.2F);
  const std::vector<Vec3> route{{26, 1.6F, 6.2F}, {33.5F, 1.6F, 6.2F}, {33.5F, 1.6F, 17.8F}, {28, 1.6F, 17.8F}};
  std::vector<Vec3> walk{fixed};
  for (size_t leg = 0; leg + 1 < route.size(); ++leg)
    std::ranges::copy(steps_between(route[leg], route[leg + 1]), std::back_inserter(walk));
  Query query(bake_around(corridor_floor().scene(0.15F), walk));
  expect_smooth_walk(query, fixed, route);
  LargestSteps steps;
  for (const Vec3 listener : std::span(walk).subspan(1)) steps.add(query.baked_answer(fixed, listener));
  steps.expect_smooth("listener");
}

TEST(HybridReach, BeyondTheRegionALongHallSoundsAsItDoesTheOtherWayRound) {
  // The soft end absorbs so much that a level continued from the region's edge would be far too high.
  const BakeVolume soft{.kind = BakeVolumeKind::clutter, .box = {{85, 4, 5}, {70, 10, 12}}, .clutter = 0.3F};
  const Scene scene = TestMesh().room({{0, 0, 0}, {120, 8, 10}}).scene(0.05F, {.volumes = {soft}});
  const Vec3 west(5, 1.6F, 4);
  const Vec3 east(100, 1.6F, 6);
  Query query(bake_probes(scene, {west, east}, Quality::standard));
  const Acoustics one = query.baked_answer(east, west).acoustics;
  const Acoustics other = query.baked_answer(west, east).acoustics;
  EXPECT_NEAR(measured("swapped reflected dB", one.reflected_db - other.reflected_db), 0, 2.5);
  EXPECT_NEAR(measured("swapped decay", one.late_decay_s / other.late_decay_s), 1, 0.2);
  expect_smooth_walk(query, west, {{35, 1.6F, 5}, {118, 1.6F, 5}});
}

}  // namespace
}  // namespace earshot
