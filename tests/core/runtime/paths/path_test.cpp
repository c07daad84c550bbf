#include <gmock/gmock.h>

#include "core/bake/store/bake_file.h"
#include "core/runtime/design/design.h"
#include "core/runtime/format/bake_format.h"
#include "core/runtime/query/query.h"
#include "core/signal/noise.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch.h"
#include "tests/support/steps_between.h"

namespace earshot {
namespace {

Query unbaked(const TestMesh& mesh) {
  return Query(empty_bake(mesh.scene(0.1F), {}));
}

/// Returns the exact length of a path that bends only at vertical edges, each given as (X, Z). Such a path unfolds into
/// a straight line.
float unfolded_m(Vec3 from, std::vector<Vec2> edges, Vec3 to) {
  edges.insert(edges.begin(), {from.x, from.z});
  edges.emplace_back(to.x, to.z);
  float level_m = 0;
  for (size_t end = 1; end < edges.size(); ++end) level_m += glm::distance(edges[end - 1], edges[end]);
  return std::hypot(level_m, to.y - from.y);
}

Vec3 anywhere_in(const Box& box, Noise& noise) {
  return {noise.between(box.min.x, box.max.x), noise.between(box.min.y, box.max.y),
          noise.between(box.min.z, box.max.z)};
}

/// Two storeys of 3 m, with a hole of 2 × 3 m in the floor between them at the east end.
TestMesh two_storeys() {
  return TestMesh()
      .room({{0, 0, 0}, {14, 6, 8}})
      .quad({0, 3, 0}, {0, 0, 8}, {12, 0, 0})
      .quad({12, 3, 3}, {0, 0, 5}, {2, 0, 0});
}

TEST(Paths, ALineOfSightIsExactlyStraight) {
  const Answer answer = unbaked(two_rooms()).answer_with_doors({-4, 1, 0.2F}, {5, 1.6F, -0.3F});
  EXPECT_EQ(answer.diversion(), 0);
  EXPECT_EQ(answer.path_m(), answer.straight_m);
}

TEST(Paths, ThroughADoorwayItBendsAtTheJambHoweverTheLevelLies) {
  Noise noise(1);
  for (const float yaw_deg : {0.0F, 17.0F, 45.0F}) {
    Query query = unbaked(two_rooms().turn(yaw_deg));
    for (int pair = 0; pair < 100; ++pair) {
      const Vec3 source = anywhere_in({{-5.8F, 0.2F, 0.8F}, {-0.3F, 2, 2.8F}}, noise);
      const Vec3 listener = anywhere_in({{0.3F, 0.2F, 0.8F}, {5.8F, 2, 2.8F}}, noise);
      const float exact_m = unfolded_m(source, {{0, 0.6F}}, listener);
      EXPECT_NEAR(query.answer_with_doors(yaw_rotation(yaw_deg) * source, yaw_rotation(yaw_deg) * listener).path_m(),
                  exact_m, 0.05F * exact_m)
          << yaw_deg << " " << pair;
    }
  }
}

TEST(Paths, AroundACornerAndThroughAThickWall) {
  Query corner = unbaked(TestMesh().room({{0, 0, 0}, {20, 3, 20}}).solid({{2, -1, 2}, {21, 4, 21}}));
  Query thick = unbaked(TestMesh()
                            .room({{-8, 0, -5}, {8, 3, 5}})
                            .solid({{-0.5F, -1, 0.5F}, {0.5F, 4, 6}})
                            .solid({{-0.5F, -1, -6}, {0.5F, 4, -0.5F}}));
  Noise noise(2);
  for (int pair = 0; pair < 100; ++pair) {
    Vec3 source = anywhere_in({{5, 0.2F, 0.2F}, {19, 2.8F, 1.8F}}, noise);
    Vec3 listener = anywhere_in({{0.2F, 0.2F, 5}, {1.8F, 2.8F, 19}}, noise);
    float exact_m = unfolded_m(source, {{2, 2}}, listener);
    EXPECT_NEAR(corner.answer_with_doors(source, listener).path_m(), exact_m, 0.05F * exact_m);
    source = anywhere_in({{-7, 0.2F, 1}, {-0.8F, 2.8F, 4.5F}}, noise);
    listener = anywhere_in({{0.8F, 0.2F, 1}, {7, 2.8F, 4.5F}}, noise);
    exact_m = unfolded_m(source, {{-0.5F, 0.5F}, {0.5F, 0.5F}}, listener);
    EXPECT_NEAR(thick.answer_with_doors(source, listener).path_m(), exact_m, 0.05F * exact_m);
  }
}

TEST(Paths, UpAStairwellItIsLongAndExact) {
  Query query = unbaked(two_storeys());
  Noise noise(3);
  for (int pair = 0; pair < 100; ++pair) {
    const Vec3 source = anywhere_in({{1, 3.2F, 0.5F}, {11, 5.8F, 7.5F}}, noise);
    const Vec3 listener = anywhere_in({{1, 0.2F, 0.5F}, {11, 2.8F, 7.5F}}, noise);
    float exact_m = infinity;
    for (const Vec3 rim : steps_between({12, 3, 0}, {12, 3, 3}))
      exact_m = std::min(exact_m, glm::distance(source, rim) + glm::distance(rim, listener));
    EXPECT_NEAR(query.answer_with_doors(source, listener).path_m(), exact_m, 0.05F * exact_m);
  }
  EXPECT_GT(query.answer_with_doors({4, 4.6F, 4}, {4, 1.6F, 4}).diversion(), 1);
}

TEST(Paths, AWindowIsAWayToo) {
  const TestMesh mesh = TestMesh()
                            .room({{-6, 0, -4}, {6, 4, 4}})
                            .quad({0, 0, -4}, {0, 2.4F, 0}, {0, 0, 8})
                            .quad({0, 3.2F, -4}, {0, 0.8F, 0}, {0, 0, 8})
                            .quad({0, 2.4F, -4}, {0, 0.8F, 0}, {0, 0, 3.6F})
                            .quad({0, 2.4F, 0.4F}, {0, 0.8F, 0}, {0, 0, 3.6F});
  EXPECT_NEAR(unbaked(mesh).answer_with_doors({-2, 0.4F, 0}, {2, 0.4F, 0}).path_m(), 2 * std::hypot(2, 2), 0.1);
}

TEST(Paths, AThinPillarHardlyDiverts) {
  Query query = unbaked(TestMesh().ground(20).solid({{-0.15F, 0, -0.15F}, {0.15F, 6, 0.15F}}));
  for (int yaw_deg = 0; yaw_deg < 360; yaw_deg += 7) {
    for (const float distance_m : {2.0F, 9.0F}) {
      const Vec3 offset = distance_m * facing(static_cast<float>(yaw_deg));
      const float diversion = query.answer_with_doors(world_up + offset, 1.6F * world_up - offset).diversion();
      EXPECT_GT(diversion, 0);
      EXPECT_LT(diversion, 0.02);
    }
  }
}

TEST(Paths, TheLengthHasNoStepWhereOneRouteTakesOverFromAnother) {
  // The room has a wall with an opening at each end, and a thick pillar in front of that wall.
  Query query = unbaked(TestMesh()
                            .room({{-8, 0, -7}, {8, 3, 7}})
                            .solid({{-0.2F, -1, -5.5F}, {0.2F, 4, 5.5F}})
                            .solid({{3, -1, 2}, {4, 4, 3}}));
  for (const Vec3 still : {Vec3(-4, 1, 0.7F), Vec3(1.5F, 1, 2.2F)}) {
    for (const bool source_moves : {true, false}) {
      std::optional<float> last_m;
      for (const Vec3 moving : steps_between({6, 1.6F, -6}, {6, 1.6F, 6})) {
        const float length_m =
            (source_moves ? query.answer_with_doors(moving, still) : query.answer_with_doors(still, moving)).path_m();
        EXPECT_NEAR(length_m, last_m.value_or(length_m), 0.02F * length_m) << moving.z;
        last_m = length_m;
      }
    }
  }
}

TEST(Paths, NoneLeavesASealedRoomAndASunkenSourceHasOne) {
  Query query = unbaked(two_rooms().room({{-5, 0.5F, 1}, {-3, 2.5F, 2.5F}}));
  const Answer sealed = query.answer_with_doors({-4, 1.5F, 2}, {3, 1.6F, 2});
  EXPECT_TRUE(sealed.has_no_path);
  EXPECT_GT(sealed.diversion(), 1);
  EXPECT_EQ(Design().mix(sealed, {}).dry_db, silence_db);
  EXPECT_NEAR(query.answer_with_doors({-2, -0.05F, -2}, {3, 1.6F, -2}).path_m(),
              query.answer_with_doors({-2, 0.05F, -2}, {3, 1.6F, -2}).path_m(), 0.1);
  EXPECT_TRUE(std::isfinite(query.answer_with_doors({9000, 0, 0}, {3, 1.6F, 2}).diversion()));
}

TEST(Paths, AnAnswerDependsOnThePairAloneAndSurvivesTheFile) {
  const Bake bake = empty_bake(two_storeys().scene(0.1F), {});
  const ScratchFolder folder;
  save_bake(bake, folder / "level.bake");
  Query used(read_verified_bake(folder / "level.bake"));
  Noise noise(4);
  for (int pair = 0; pair < 100; ++pair) {
    const Vec3 source = anywhere_in({{0, 0, 0}, {14, 6, 8}}, noise);
    const Vec3 listener = anywhere_in({{0, 0, 0}, {14, 6, 8}}, noise);
    EXPECT_EQ(used.answer_with_doors(source, listener).path_m(),
              Query(bake).answer_with_doors(source, listener).path_m());
  }
}

TEST(Paths, WithoutABakeThePreviewFollowsThePath) {
  Query query = unbaked(two_rooms());
  const Vec3 listener(2, 1.6F, 2.5F);
  const Design design;
  const auto mix_from = [&](Vec3 source) {
    return design.mix(query.answer_with_doors(source, listener), {source, listener});
  };
  const Mix in_sight = mix_from({2, 1.6F, -1.5F});
  const Mix hidden = mix_from({-2, 1.6F, 2.5F});
  EXPECT_NEAR(in_sight.dry_db, -12.04, 0.01);
  EXPECT_THAT(hidden.dry_db - in_sight.dry_db, testing::AllOf(testing::Lt(-10), testing::Gt(-25)));
  EXPECT_LT(hidden.lowpass_hz, in_sight.lowpass_hz / 2);
  const Vec3 to_jamb = glm::normalize(Vec3(0, 1.6F, 0.6F) - listener);
  EXPECT_GT(glm::dot(query.answer_with_doors({-2, 1.6F, 2.5F}, listener).acoustics.direction, to_jamb), 0.99);
}

TEST(Paths, AHutOnAVastPlainHasASmallGraphAndStillItsDoor) {
  const TestMesh mesh = TestMesh().ground(1000).add(hut_at({0, 0, 0}));
  Query query = unbaked(mesh);
  EXPECT_LT(query.bake().air->node_count(), 40'000);
  const Answer answer = query.answer_with_doors({1, 1, 1}, {-300, 1.6F, 0});
  EXPECT_THAT(answer.path_m() - answer.straight_m, testing::AllOf(testing::Gt(12), testing::Lt(25)));
}

}  // namespace
}  // namespace earshot
