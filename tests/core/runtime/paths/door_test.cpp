#include "core/audition/explain_bake.h"
#include "core/audition/source_query_cache.h"
#include "core/level/cut_out.h"
#include "core/level/fitting/door_fit.h"
#include "core/project/library.h"
#include "core/runtime/design/design.h"
#include "core/runtime/query/query.h"
#include "core/signal/noise.h"
#include "tests/support/door_building.h"
#include "tests/support/expect.h"
#include "tests/support/regex.h"
#include "tests/support/scenes.h"
#include "tests/support/steps_between.h"

namespace earshot {
namespace {

/// A level with no probes, and with doors whose openness a test sets.
class DoorScene {
 public:
  DoorScene(const TestMesh& mesh, std::vector<Door> doors)
      : query_(empty_bake(mesh.scene(0.1F), {})), doors_(std::move(doors)) {}

  Answer hear(Vec3 source, Vec3 listener, const std::vector<float>& openness) {
    query_.set_doors(doors_, openness);
    return query_.answer_with_doors(source, listener);
  }

  /// Returns Explain's words for the way around a shut door, or an empty string.
  std::string other_way(Vec3 source, Vec3 listener, const std::vector<float>& openness) {
    query_.set_doors(doors_, openness);
    const std::optional<Route> route = query_.other_route(source, listener);
    return route ? explain_route(*route, doors_).effect : "";
  }

 private:
  Query query_;
  std::vector<Door> doors_;
};

Door door_across_x(float x, float z, float closed_db = -25) {
  return {.doorway = {{x, 1.05F, z}, {1.2F, 2.1F}, 90}, .closed_db = closed_db};
}

/// Two rooms of 6 × 10 m, with a door at z = -2 and one at z = 2 in the wall between them.
TestMesh rooms_with_two_doors() {
  return TestMesh()
      .room({{-6, 0, -5}, {6, 3, 5}})
      .partition({{-6, 0, -5}, {6, 3, 0}}, 0, {-2.6F, -1.4F}, 2.1F)
      .partition({{-6, 0, 0}, {6, 3, 5}}, 0, {1.4F, 2.6F}, 2.1F);
}

/// A wall 30 cm thick across the origin, with an opening of 1 × 2.1 m in its middle.
TestMesh rooms_with_thick_wall() {
  return TestMesh()
      .room({{-6, 0, -3}, {6, 3, 3}})
      .solid({{-0.15F, 0, -3}, {0.15F, 3, -0.5F}})
      .solid({{-0.15F, 0, 0.5F}, {0.15F, 3, 3}})
      .solid({{-0.15F, 2.1F, -0.5F}, {0.15F, 3, 0.5F}});
}

TEST(Doors, AShutDoorHasItsMaterialsLossInEachBand) {
  Project project{.doors = {door_across_x(0, 0), door_across_x(0, 0), door_across_x(0, 0)}};
  project.tuning.custom_materials["hatch"].loss_db = OctaveLoss{10, 10, 20, 20, 35, 35};
  project.doors[0].material = "hatch";
  project.doors[1].material = "wood_door";
  project.doors[2].material = "no such";
  EXPECT_THAT(unknown_names(project), testing::ElementsAre(HasSubstr("there is no material \"no such\"")));
  const auto losses_db = [&](size_t door, float openness) {
    return DoorScene(two_rooms(), {design_data_of(project).doors[door]})
        .hear({3, 1.6F, 0}, {-3, 1.6F, 0}, {openness})
        .doors.losses_db()
        .values;
  };
  EXPECT_THAT(losses_db(0, 0), testing::Pointwise(testing::FloatNear(0.01F), {10, 20, 35}));
  EXPECT_THAT(losses_db(0, 0.5F), testing::Pointwise(testing::FloatNear(0.01F), {5.0F, 10.0F, 17.5F}));
  // The table has 29 and 31, 31 and 31, and 39 and 43 dB for a solid wooden door.
  EXPECT_THAT(losses_db(1, 0), testing::Pointwise(testing::FloatNear(0.6F), {30, 31, 41}));
  EXPECT_THAT(losses_db(2, 0), testing::Each(testing::FloatNear(25, 0.01F)));
}

TEST(Doors, TheWayAroundAShutDoorIsNamed) {
  const Vec3 source(3, 1.6F, -2);
  const Vec3 ears(-3, 1.6F, -2);
  std::vector doors{door_across_x(0, -2), door_across_x(0, 2)};
  doors[1].name = "window";
  DoorScene both(rooms_with_two_doors(), doors);
  EXPECT_THAT(both.other_way(source, ears, {0, 1}), IsMatch("(9|10)\\.. m through \"window\""));
  EXPECT_EQ(both.other_way(source, ears, {1, 0}), "");
  EXPECT_EQ(both.other_way(source, ears, {0, 0}), "");
  DoorScene one(rooms_with_two_doors(), {doors[0]});
  EXPECT_THAT(one.other_way(source, ears, {0}), IsMatch("9\\.. m through the opening at 0.0, 1\\.., 1.4"));
}

TEST(Doors, ClosingOneTakesItsLossAndItsHighsEvenly) {
  DoorScene scene(two_rooms(), {door_across_x(0, 0)});
  for (const Vec3 source : {Vec3(4, 1, 0), Vec3(4, 1, 2.5F), Vec3(0.6F, 2.7F, -2.7F)}) {
    for (int step = 0; step <= 20; ++step) {
      const float shut = static_cast<float>(step) / 20;
      const DoorEffect effect = scene.hear(source, {-3, 1.6F, 0.2F}, {1 - shut}).doors;
      EXPECT_NEAR(effect.loss_db, 25 * shut, 0.01);
      EXPECT_NEAR(effect.lowpass_hz, 20'000 * std::pow(1000.0F / 20'000, shut), 5);
    }
  }
  EXPECT_LT(scene.hear({-5, 1, -2}, {-3, 1.6F, 2}, {0}).doors.loss_db, 0.01) << "within one room";
  EXPECT_LT(scene.hear({-0.5F, 1, -0.4F}, {-0.5F, 1.6F, 0.4F}, {0}).doors.loss_db, 0.01) << "both beside the door";
}

TEST(Doors, ThoseInSeriesAddUpAndTheDullestFilterCounts) {
  const Box hall{{-6, 0, -3}, {10, 3, 3}};
  std::vector doors{door_across_x(0, -2, -10), door_across_x(4, 2, -17)};
  doors[1].closed_lowpass_hz = 400;
  DoorScene scene(TestMesh().room(hall).partition(hall, 0, {-2.6F, -1.4F}, 2.1F).partition(hall, 4, {1.4F, 2.6F}, 2.1F),
                  doors);
  const Vec3 listener(-3, 1.6F, 1);
  const DoorEffect both = scene.hear({8, 1, -1}, listener, {0, 0}).doors;
  EXPECT_NEAR(both.loss_db, 27, 0.01);
  EXPECT_NEAR(both.lowpass_hz, 400, 1);
  EXPECT_EQ(both.door, 1);
  EXPECT_NEAR(scene.hear({8, 1, -1}, listener, {1, 0}).doors.loss_db, 17, 0.01);
  EXPECT_NEAR(scene.hear({2, 1, 0}, listener, {0, 0}).doors.loss_db, 10, 0.01);
}

TEST(Doors, ShuttingOneOfTwoHandsTheSoundAndItsDirectionToTheOther) {
  DoorScene scene(rooms_with_two_doors(), {door_across_x(0, -2), door_across_x(0, 2)});
  float worst_step_db = 0;
  for (const auto& [source, listener] : {std::pair(Vec3(3, 1.6F, -0.2F), Vec3(-3, 1.6F, 0)),
                                         {{4, 1, -2}, {-4, 1.6F, -1.5F}},
                                         {{5, 1, 1}, {-2, 1.6F, -2}}}) {
    Answer last = scene.hear(source, listener, {1, 1});
    const Vec3 first_way = last.acoustics.direction;
    EXPECT_NEAR(listener.z - listener.x * first_way.z / first_way.x, -2, 0.65) << "from the nearer door";
    for (int step = 1; step <= 20; ++step) {
      const Answer next = scene.hear(source, listener, {1 - static_cast<float>(step) / 20, 1});
      EXPECT_GE(next.doors.loss_db, last.doors.loss_db);
      worst_step_db = std::max(worst_step_db, next.doors.loss_db - last.doors.loss_db);
      EXPECT_LT(degrees_between(next.acoustics.direction, last.acoustics.direction), 20);
      last = next;
    }
    EXPECT_LT(degrees_between(last.acoustics.direction, Vec3(0, 1.3F, 2) - listener), 15);
    EXPECT_LT(last.doors.loss_db, 16);
    EXPECT_NEAR(scene.hear(source, listener, {0, 0}).doors.loss_db, 25, 0.01);
  }
  EXPECT_LT(measured("largest step for 5% of one of two doors, dB", worst_step_db), 1.5);
  EXPECT_NEAR(scene.hear({3, 1.6F, 0}, {-3, 1.6F, 0}, {0, 1}).doors.loss_db, 3, 0.5) << "half of the energy is left";
}

TEST(Doors, AWayPastAShutDoorStaysOpen) {
  DoorScene scene(rooms_with_two_doors(), {door_across_x(0, -2)});
  const Answer answer = scene.hear({3, 1.6F, 0}, {-3, 1.6F, 0}, {0});
  EXPECT_THAT(answer.doors.loss_db, AllOf(testing::Gt(1), testing::Lt(4)));
  EXPECT_GT(answer.acoustics.direction.z, 0.3);
}

TEST(Doors, WalkingThroughAShutOneMakesNoStep) {
  DoorScene scene(two_rooms(), {door_across_x(0, 0)});
  for (const bool listener_walks : {true, false}) {
    float last_db = 25;
    for (const Vec3 walker : steps_between({-2, 1.6F, 0.3F}, {2, 1.6F, -0.2F})) {
      const Vec3 still(4, 1, 2);
      const float loss_db =
          scene.hear(listener_walks ? still : walker, listener_walks ? walker : still, {0}).doors.loss_db;
      EXPECT_NEAR(loss_db, last_db - 1.1F, 1.15) << walker.x;
      last_db = loss_db;
    }
    EXPECT_LT(last_db, 0.01);
  }
}

TEST(Doors, TheyAreOcclusionToTheDesignAndFollowTheirState) {
  Answer answer{Status::ok, {.initial_db = -3, .reflected_db = -20, .late_decay_s = 1}, 5};
  const Design design(
      {.categories = {{"radio", {.curves = {{CurveInput::occlusion, CurveOutput::pitch, {{0, 0}, {40, 4}}}}}}},
       .doors = {{.state = "alarm", .open_in_state = 0.2F}}});
  const Emission emission{.category = design.find_category("radio").value_or(0)};
  const Mix open = design.mix(answer, emission);
  answer.doors = {20, 800};
  const Mix shut = design.mix(answer, emission);
  EXPECT_NEAR(shut.dry_db - open.dry_db, -20, 0.01);
  EXPECT_NEAR(shut.wet_db - open.wet_db, -20, 0.01);
  EXPECT_EQ(shut.lowpass_hz, 800);
  EXPECT_EQ(shut.wet_lowpass_hz, 800);
  EXPECT_NEAR(shut.pitch_semitones - open.pitch_semitones, 2, 0.01);
  EXPECT_FLOAT_EQ(design.door_openness(0, 1, std::array{0.5F}), 0.6F);
}

TEST(SourceQueryCache, OnABudgetTheyFollowADoorNearestFirstAndForgetNoSource) {
  Query query(empty_bake(two_rooms().scene(0.1F), {}));
  Project project;
  for (int number = 0; number < 6; ++number)
    project.sources.push_back({.position = {4.5 - 0.7 * number, 1, 0}, .id = std::to_string(number)});
  Door door = door_across_x(0, 0);
  door.id = "door";
  Listening listening{.design = std::make_shared<Design>(Design({.doors = {door}})), .door_openness = {1}};
  const FixedListenerPoses poses({{-3, 1.6F, 0}});
  SourceQueryCache ears(2);
  const auto losses_db = [&](const ObjectId& urgent = {}) {
    std::vector<long> losses;
    for (const Hearing& heard : ears.hear(project, poses, 0, query, listening, urgent))
      losses.push_back(std::lround(heard.answer.doors.loss_db));
    return losses;
  };
  EXPECT_EQ(losses_db(), std::vector<long>(6, 0));
  EXPECT_FALSE(ears.is_behind()) << "new sources never wait";

  listening.door_openness = {0};
  EXPECT_EQ(losses_db("0"), (std::vector<long>{25, 0, 0, 0, 0, 25}));
  EXPECT_TRUE(ears.is_behind());
  project.sources.erase(project.sources.begin());
  EXPECT_EQ(losses_db(), (std::vector<long>{0, 0, 25, 25, 25}));
  EXPECT_EQ(losses_db(), std::vector<long>(5, 25));
  EXPECT_FALSE(ears.is_behind());
}

TEST(DoorFit, AClickFindsTheOpeningHoweverTheLevelLies) {
  for (const float yaw_deg : {0.0F, 31.0F, -70.0F}) {
    for (const auto& [mesh, width_m] : {std::pair(rooms_with_thick_wall(), 1.0F), {two_rooms(), 1.2F}}) {
      const auto level = TestMesh(mesh).turn(yaw_deg).level();
      const glm::mat3 turn = yaw_rotation(yaw_deg);
      for (const std::optional<Doorway>& found :
           {doorway_near(*level->geometry, turn * Vec3(0.4F, 0, 0.2F)),
            doorway_along(*level->geometry, turn * Vec3(-4, 1.6F, 0.5F), turn * Vec3(6, 1, -0.5F))}) {
        const Doorway doorway = found.value_or(Doorway{Vec3(99)});
        EXPECT_LT(glm::distance(doorway.center, Vec3(0, 1.05F, 0)), 0.04) << yaw_deg << " " << width_m;
        EXPECT_LT(glm::distance(doorway.size, Vec2(width_m, 2.1F)), 0.05) << yaw_deg << " " << width_m;
        EXPECT_NEAR(std::remainder(doorway.yaw_deg - yaw_deg - 90, 180), 0, 2);
        EXPECT_EQ(leaf_in(*level->geometry, doorway), std::nullopt);
      }
      EXPECT_EQ(doorway_near(*level->geometry, turn * Vec3(-3, 0, 0)), std::nullopt);
    }
  }
}

TEST(DoorFit, CuttingABoxOutLeavesJustWhatIsOutsideIt) {
  Noise noise(5);
  const TurnedBox box{{0.2F, 0, 0.1F}, {1, 2, 0.5F}, 30};
  const auto area_m2 = [](const Triangle& triangle) { return glm::length(area_vector(triangle)); };
  for (int trial = 0; trial < 20; ++trial) {
    // The triangle is horizontal, and contains the box's whole footprint.
    const float y = noise.between(-0.9F, 0.9F);
    const Triangle whole{Vec3(-6, y, noise.between(-5, -3)), {noise.between(-1, 1), y, 6}, {6, y, -4}};
    std::vector<Triangle> parts;
    add_parts_outside(whole, box, parts);
    float left_m2 = 0;
    for (const Triangle& part : parts) {
      left_m2 += area_m2(part);
      EXPECT_FALSE(box.contains((part[0] + part[1] + part[2]) / 3.0F));
      EXPECT_GT(glm::dot(area_vector(part), area_vector(whole)), 0);
    }
    EXPECT_NEAR(area_m2(whole) - left_m2, 0.5, 0.001);
  }
}

TEST(Doors, AmongManyOnlyThoseOnTheWayCountUntilTheyAreShut) {
  const DoorBuilding building(7, 7);
  DoorScene scene(building.mesh, building.doors);
  const auto loss_db = [&](const std::function<bool(Vec3)>& is_open) {
    std::vector<float> openness(building.doors.size());
    std::ranges::transform(building.doors, openness.begin(),
                           [&](const Door& door) { return is_open(door.doorway.center) ? 1.0F : 0.0F; });
    return scene.hear({12.5F, 1, 2.5F}, {-2.5F, 1, 2.5F}, openness).doors.loss_db;
  };
  const float closed_db = building.doors[0].closed_db;
  EXPECT_NEAR(loss_db([](Vec3 /*door*/) { return false; }), -3 * closed_db, 0.5);
  EXPECT_NEAR(loss_db([](Vec3 door) { return door.z == 2.5F; }), 0, 0.5);
  // The way round one shut door passes two more doors, and is 4.1 m longer. That costs 4 dB for its length and 13 dB
  // for its detour, and there is one such way on either side.
  EXPECT_NEAR(loss_db([](Vec3 door) { return door != Vec3(5, 1, 2.5F); }), 14, 2.5);
}

}  // namespace
}  // namespace earshot
