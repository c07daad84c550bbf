// Scenes for which users of other acoustics tools have reported wrong results.
#include <fmt/format.h>

#include "core/bake/job/bake_warnings.h"
#include "core/bake/job/engines.h"
#include "core/runtime/query/query.h"
#include "tests/support/each_engine.h"
#include "tests/support/expect.h"
#include "tests/support/scratch.h"
#include "tests/support/steps_between.h"

namespace earshot {
namespace {

class FieldReports : public EachEngine {};
EARSHOT_TEST_EACH_ENGINE(FieldReports);

constexpr Box both_rooms{{-5, 0, -2.5F}, {5, 3, 2.5F}};
constexpr Vec3 in_west{-3.1F, 1.6F, 0.9F};
constexpr Vec3 in_east{3.2F, 1.3F, -0.8F};

TestMesh rooms_with_door(float middle_z, float width_m, bool has_frame) {
  const Vec2 door_z(middle_z - width_m / 2, middle_z + width_m / 2);
  TestMesh mesh = TestMesh().room(both_rooms).partition(both_rooms, 0, door_z, 2);
  if (!has_frame) return mesh;
  mesh.solid({{-0.1F, 0, door_z.x - 0.1F}, {0.1F, 2, door_z.x}})
      .solid({{-0.1F, 0, door_z.y}, {0.1F, 2, door_z.y + 0.1F}});
  return mesh.solid({{-0.1F, 2, door_z.x - 0.1F}, {0.1F, 2.1F, door_z.y + 0.1F}});
}

TEST_P(FieldReports, ADoorPassesAboutAsMuchWhereverItLiesOnTheGrid) {
  for (const auto& [quality, limit_db] : {std::pair(Quality::standard, 3.0F), {Quality::draft, 4.5F}}) {
    float widest_spread_db = 0;
    for (const float width_m : {0.6F, 0.9F, 1.2F}) {
      for (const bool has_frame : {false, true}) {
        std::vector<float> totals_db;
        for (const float share : {0.0F, 0.25F, 0.5F, 0.75F}) {
          const Scene scene =
              rooms_with_door(share * cell_size_m(quality), width_m, has_frame).scene(0.2F, with_engine());
          const Bake bake = bake_probes(scene, {in_west}, quality);
          EXPECT_THAT(grid_warnings(bake), testing::IsEmpty());
          totals_db.push_back(Query(bake).baked_answer(in_east, in_west).total_db());
        }
        EXPECT_GT(std::ranges::min(totals_db), -10);
        const float mean_db = std::reduce(totals_db.begin(), totals_db.end()) / 4;
        EXPECT_THAT(totals_db, testing::Each(testing::FloatNear(mean_db, limit_db)));
        widest_spread_db = std::max(widest_spread_db, std::ranges::max(totals_db) - std::ranges::min(totals_db));
      }
    }
    measured(fmt::format("spread at {} dB", quality_names.of(quality)), widest_spread_db);
  }
}

TEST(HybridFieldReports, AGapThatTheGridSealsIsStillHeardAndNeedsNoWarning) {
  const Scene scene = rooms_with_door(0.42F, 0.4F, false).scene(0.2F, {.engine = BakeEngine::hybrid});
  const Bake draft = bake_probes(scene, {in_west}, Quality::draft);
  EXPECT_THAT(grid_warnings(draft), testing::IsEmpty());
  EXPECT_NEAR(Query(draft).baked_answer(in_east, in_west).total_db(),
              Query(bake_probes(scene, {in_west}, Quality::fine)).baked_answer(in_east, in_west).total_db(), 1.5);
}

TEST(WaveFieldReports, AGapThatTheGridSealsGetsAWarningThatSaysWhere) {
  const Scene scene = rooms_with_door(0.42F, 0.4F, false).scene(0.2F, {.engine = BakeEngine::waves});
  const Bake draft = bake_around(scene, std::array{in_west}, Quality::draft);
  const Warnings warnings = grid_warnings(draft);
  ASSERT_THAT(warnings, testing::Not(testing::IsEmpty()));
  EXPECT_THAT(warnings[0], HasSubstr("too narrow for the 0.5 m cells of draft quality"));
  for (const ProbePointer& probe : draft.probes) {
    if (!probe || !probe->summary().sealed_gap) continue;
    EXPECT_TRUE(Box({{-0.6F, 0, -0.2F}, {0.6F, 2.2F, 1}}).contains(probe->summary().sealed_gap.value_or(Vec3(9))));
  }
  const Bake standard = bake_probes(scene, {in_west}, Quality::standard);
  EXPECT_THAT(grid_warnings(standard), testing::IsEmpty());
  EXPECT_EQ(Query(standard).baked_answer(in_east, in_west).status, Status::ok);
}

TEST_P(FieldReports, ASourceInASealedBoxIsUnreachable) {
  for (const float yaw_deg : {0.0F, 30.0F, 45.0F}) {
    const TestMesh box = TestMesh().solid({{-0.5F, 0, -0.5F}, {0.5F, 1, 0.5F}}).turn(yaw_deg);
    Query query(
        bake_probes(TestMesh().room(both_rooms).add(box).scene(0.1F, with_engine()), {in_west}, Quality::standard));
    for (const Vec3 inside : {Vec3(0, 0.5F, 0), Vec3(0.47F, 0.5F, 0), Vec3(-0.47F, 0.03F, 0.47F)}) {
      const Answer answer = query.baked_answer(yaw_rotation(yaw_deg) * inside, in_west);
      EXPECT_EQ(answer.status, Status::unreachable) << yaw_deg;
      EXPECT_EQ(answer.total_db(), silence_db);
    }
  }
}

TEST_P(FieldReports, ASourceThreeCentimetresFromASealedWallStaysOnItsSideAtAnyAngle) {
  for (int yaw_deg = 0; yaw_deg < 90; yaw_deg += 11) {
    // The wall also leans, and has no thickness.
    const glm::mat3 turn = yaw_rotation(static_cast<float>(yaw_deg));
    const Vec3 rise(static_cast<float>(yaw_deg % 3), 3, 0);
    const TestMesh mesh =
        TestMesh().room(both_rooms).quad({0, 0, -2.5F}, rise, {0, 0, 5}).turn(static_cast<float>(yaw_deg));
    Query query(bake_probes(mesh.scene(0.1F, with_engine()), {turn * in_west}, Quality::standard));
    const Vec3 eastward = glm::normalize(Vec3(rise.y, -rise.x, 0));
    IndexBox{Int3(0), {1, 12, 20}}.for_each([&](Int3 step) {
      const Vec3 on_wall = rise * (0.03F + 0.085F * static_cast<float>(step.y)) +
                           Vec3(0, 0, -2.45F + 0.257F * static_cast<float>(step.z));
      const Answer near = query.baked_answer(turn * (on_wall - 0.03F * eastward), turn * in_west);
      EXPECT_EQ(near.status, Status::ok) << yaw_deg;
      EXPECT_GT(near.acoustics.initial_db, -3) << yaw_deg;
      EXPECT_EQ(query.baked_answer(turn * (on_wall + 0.03F * eastward), turn * in_west).status, Status::unreachable)
          << yaw_deg;
    });
  }
}

TEST_P(FieldReports, ASourceNearASurfaceSoundsLikeTheAirOnItsOwnSide) {
  // Two storeys, with the partition's door at the far end and an open stairwell in the east.
  const Box house{{-5, -3, -2.5F}, {5, 3, 2.5F}};
  TestMesh mesh =
      TestMesh().room(house).partition(both_rooms, 0, {1.4F, 2.3F}, 2).quad({-5, 0, -2.5F}, {0, 0, 5}, {8.5F, 0, 0});
  Query query(bake_probes(mesh.scene(0.3F, with_engine()), {in_west}, Quality::standard));
  const auto total_db = [&](Vec3 source) { return query.baked_answer(source, in_west).total_db(); };
  for (const auto& [on_surface, away] :
       {std::pair(Vec3(-2, 0, -1), world_up), {{0, 1.2F, -1.5F}, {-1, 0, 0}}, {{0, 0, -2.5F}, {-1, 1, 1}}}) {
    const Vec3 beyond = away * Vec3(-1, -1, 1);
    EXPECT_GT(total_db(on_surface + 0.4F * away), total_db(on_surface + 0.4F * beyond) + 6);
    for (const float gap_m : {0.02F, 0.05F, 0.1F}) {
      EXPECT_NEAR(total_db(on_surface + gap_m * away), total_db(on_surface + 0.4F * away), 1.5) << gap_m;
      EXPECT_NEAR(total_db(on_surface + gap_m * beyond), total_db(on_surface + 0.4F * beyond), 1.5) << gap_m;
    }
  }
}

TEST_P(FieldReports, ASourceThatHasSunkIntoAFloorOrWallIsHeardFromOutsideIt) {
  const TestMesh wall = TestMesh().solid({{0, 0, -2}, {0.3F, 2.5F, 2}});
  for (TestMesh mesh : {TestMesh().room(both_rooms), TestMesh().solid(both_rooms), TestMesh().ground(6),
                        TestMesh().solid({{-6, -0.3F, -6}, {6, 0, 6}}), TestMesh().solid({{-6, -3, -6}, {6, 0, 6}})}) {
    Query query(bake_probes(mesh.add(wall).scene(0.2F, with_engine()), {in_west}, Quality::standard));
    for (const auto& [sunk, out] : {std::pair(Vec3(-2, -0.05F, -1), Vec3(-2, 0.05F, -1)),
                                    {{-2, 0, -1}, {-2, 0.05F, -1}},
                                    {{0.05F, 1, 0}, {-0.05F, 1, 0}},
                                    {{0, 1, 0}, {-0.05F, 1, 0}}}) {
      const Answer answer = query.baked_answer(sunk, in_west);
      EXPECT_EQ(answer.status, Status::ok);
      EXPECT_NEAR(answer.total_db(), query.baked_answer(out, in_west).total_db(), 0.5);
    }
    EXPECT_EQ(query.baked_answer(in_east, {-3, -0.05F, 1}).status, Status::ok);
  }
}

TEST_P(FieldReports, AnAlcoveOrCorridorBetweenTheLatticePlanesHasItsOwnSound) {
  // The emitter lattice has planes at z = -0.83 and z = 0.67. Both miss the corridor, and lie in sealed rooms.
  for (const Quality quality : {Quality::draft, Quality::standard}) {
    const Vec3 up(0, 3, 0);
    TestMesh mesh = TestMesh().room(both_rooms).partition(both_rooms, 0, {-0.5F, 0.3F}, 3);
    mesh.quad({0, 0, -0.5F}, up, {5, 0, 0}).quad({0, 0, 0.3F}, up, {5, 0, 0});
    Query query(bake_probes(mesh.scene(0.1F, with_engine()), {in_west}, quality));
    for (const float z : {-0.47F, -0.1F, 0.27F}) {
      std::optional<float> before_db;
      for (const Vec3 source : steps_between({-1, 1.2F, z}, {4.95F, 1.2F, z})) {
        const Answer answer = query.baked_answer(source, in_west);
        ASSERT_EQ(answer.status, Status::ok) << source.x << ", " << z;
        EXPECT_GT(answer.total_db(), 0);
        EXPECT_NEAR(answer.total_db(), before_db.value_or(answer.total_db()), 1.5) << source.x << ", " << z;
        before_db = answer.total_db();
      }
    }
    EXPECT_EQ(query.baked_answer({3, 1.2F, 0.33F}, in_west).status, Status::unreachable);
  }
}

TEST_P(FieldReports, SoundGoesOnDownALongTunnelAndAroundItsCorner) {
  const Box outline{{0, 0, 0}, {60, 3, 60}};
  const TestMesh mesh = TestMesh().room(outline).solid({{0, 0, 3}, {57, 3, 60}});
  const Vec3 listener(2, 1.6F, 1.5F);
  Query query(bake_probes(mesh.scene(0.05F, with_engine()), {listener}, Quality::draft));
  std::vector<Vec3> walk = steps_between({40, 1.5F, 1.5F}, {58.5F, 1.5F, 1.5F});
  std::ranges::copy(steps_between(walk.back(), {58.5F, 1.5F, 59}), std::back_inserter(walk));
  Answer before = query.baked_answer(walk.front(), listener);
  float step_db = 0;
  for (const Vec3 source : walk) {
    const Answer answer = query.baked_answer(source, listener);
    ASSERT_EQ(answer.status, source.x > 48.2F ? Status::extrapolated : answer.status);
    ASSERT_LT(degrees_between(answer.acoustics.direction, {1, 0, 0}), 5);
    step_db = std::max({step_db, std::abs(answer.acoustics.initial_db - before.acoustics.initial_db),
                        std::abs(answer.acoustics.reflected_db - before.acoustics.reflected_db)});
    before = answer;
  }
  EXPECT_LE(measured("step dB", step_db), 1.5);
  EXPECT_NEAR(before.path_m(), 114, 12);
  EXPECT_LT(before.acoustics.initial_db, query.baked_answer({55, 1.5F, 1.5F}, listener).acoustics.initial_db - 10);
  EXPECT_GT(before.acoustics.initial_db, -40);
  EXPECT_EQ(query.baked_answer({10'000, 1, 0}, listener).status, Status::extrapolated);
  EXPECT_EQ(query.baked_answer(listener, {10'000, 1, 0}).status, Status::no_probe);
}

TestMesh lopsided_room() {
  const Box room{{0, 0, 0}, {9, 3.5F, 6}};
  return TestMesh()
      .room(room)
      .partition(room, 5.4F, {0.7F, 2.6F}, 2.4F)
      .solid({{1, 0, 4}, {2.5F, 2, 6}})
      .solid({{7, 0, 0}, {9, 1, 1.2F}});
}

void expect_same_acoustics(const Scene& scene, const glm::mat4& placement) {
  const Vec3 listener(2.6F, 1.6F, 2.1F);
  const BakeSettings same_engine{.engine = bake_engine_names.find(scene.engine->id().name)};
  Query original(bake_probes(lopsided_room().scene(0.1F, same_engine), {listener}, Quality::standard));
  const auto placed = [&](Vec3 point) { return Vec3(placement * glm::vec4(point, 1)); };
  Query query(bake_probes(scene, {placed(listener)}, Quality::standard));
  for (const Vec3 source : {Vec3(4, 1.2F, 4.5F), Vec3(7.5F, 1.5F, 4.4F), Vec3(7, 2, 1.8F)}) {
    const Acoustics wanted = original.baked_answer(source, listener).acoustics;
    const Acoustics heard = query.baked_answer(placed(source), placed(listener)).acoustics;
    EXPECT_NEAR(heard.initial_db, wanted.initial_db, 2);
    EXPECT_NEAR(heard.reflected_db, wanted.reflected_db, 2);
    EXPECT_NEAR(heard.late_decay_s / wanted.late_decay_s, 1, 0.15);
    EXPECT_LT(degrees_between(heard.direction, glm::mat3(placement) * wanted.direction), 20);
  }
}

TEST_P(FieldReports, ARoomSoundsTheSameInAnyUnitAxesHandednessAndPlace) {
  const ScratchFolder folder;
  const auto imported_scene = [](const MeshReference& mesh) {
    const Project project{.meshes = {mesh}, .tuning = {.materials = {{"Wall", 0.1F}}}, .bake = with_engine()};
    return scene_of(import_level(project), project);
  };
  TestMesh z_up_centimetres;
  const TestMesh room = lopsided_room();
  for (size_t first = 0; first < room.mesh().triangles.size(); first += 2) {
    const auto converted = [](Vec3 point) { return 100.0F * Vec3(point.x, -point.z, point.y); };
    const auto [a, b, c] = room.mesh().triangles[first];
    z_up_centimetres.quad(converted(a), converted(b - a), converted(c - b));
  }
  expect_same_acoustics(imported_scene({folder.write("cm.obj", z_up_centimetres.to_obj()), 0.01F, UpAxis::z}),
                        glm::mat4(1));

  const std::filesystem::path file = folder.write("room.obj", room.to_obj());
  expect_same_acoustics(imported_scene({.file = file, .scale = {-1, 1, 1}}),
                        glm::mat4(glm::mat3(-1, 0, 0, 0, 1, 0, 0, 0, 1)));
  glm::mat4 far_away(yaw_rotation(90));
  far_away[3] = {10'000, 20, -10'000, 1};
  expect_same_acoustics(imported_scene({.file = file, .position = Vec3(far_away[3]), .rotation_deg = {0, 90, 0}}),
                        far_away);
}

TEST_P(FieldReports, DoubledFacesOverlapsAndTJunctionsChangeNothing) {
  TestMesh mesh =
      lopsided_room().add(lopsided_room()).solid({{1.5F, -1, 4.5F}, {2.5F, 2, 7}}).solid({{-1, -1, -1}, {10, 0, 7}});
  for (int strip = 0; strip < 7; ++strip) {
    mesh.quad({static_cast<float>(strip) * 9 / 7, 3.5F, 0}, {9.0F / 7, 0, 0}, {0, 0, 6});
  }
  expect_same_acoustics(mesh.scene(0.1F, with_engine()), glm::mat4(1));
}

TEST_P(FieldReports, ASealedRoomBeyondTheRegionStaysSilentOnceItHasAProbe) {
  const Vec3 listener(0, 1.6F, 0);
  const Scene scene =
      TestMesh().quad({-5, 0, -5}, {0, 0, 10}, {80, 0, 0}).room({{60, 0, -2}, {66, 3, 2}}).scene(0.1F, with_engine());
  Query query(bake_probes(scene, {listener, {63, 1.6F, 0}}, Quality::draft));
  EXPECT_EQ(query.baked_answer({61, 1, 1}, listener).status, Status::unreachable);
  const Answer behind_it = query.baked_answer({68, 1, 1}, listener);
  EXPECT_EQ(behind_it.status, Status::extrapolated);
  EXPECT_GT(behind_it.acoustics.initial_db, -20);
}

}  // namespace
}  // namespace earshot
