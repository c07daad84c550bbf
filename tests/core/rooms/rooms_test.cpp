#include <glm/gtc/quaternion.hpp>
#include "core/base/formats/json_text.h"
#include "core/export/export.h"
#include "core/level/rooms/find_rooms.h"
#include "core/project/library.h"
#include "core/rooms/opening_shares.h"
#include "core/rooms/room_acoustics.h"
#include "core/rooms/room_changes.h"
#include "core/rooms/room_materials.h"
#include "tests/support/allocations.h"
#include "tests/support/expect.h"
#include "tests/support/regex.h"
#include "tests/support/scenes.h"
#include "tests/support/steps_between.h"

namespace earshot {
namespace {

TEST(RoomVolume, ItStopsAtTheWallAndFadesThroughTheDoor) {
  for (const float yaw_deg : {0.0F, 33.0F}) {
    const glm::mat3 turn = yaw_rotation(yaw_deg);
    const Volume stored{.shape = VolumeShape::room, .center = turn * Vec3(-3, 1.6F, 0), .fade_m = 1, .wet_db = -10};
    const Design design({.volumes = {stored}}, rooms_of(*two_rooms().turn(yaw_deg).level()));
    const Answer answer{Status::ok, {.initial_db = 0, .reflected_db = -10, .late_decay_s = 1}, 1};
    const auto change_db = [&](Vec3 point) {
      const Emission emission{turn * point, turn * point};
      return design.mix(answer, emission).wet_db - Design().mix(answer, emission).wet_db;
    };
    for (const Vec3 beyond : {Vec3(0.1F, 1.6F, 2.5F), Vec3(0.1F, 2.9F, -2), Vec3(-6.1F, 1, 0), Vec3(-3, 1, 3.1F),
                              Vec3(-3, 3.1F, 0), Vec3(-3, -0.1F, 0)})
      EXPECT_EQ(change_db(beyond), 0) << beyond.x << ' ' << beyond.y << ' ' << beyond.z;
    for (const Vec3 inside : {Vec3(-0.05F, 1.6F, 2.5F), Vec3(-5.95F, 0.05F, -2.95F), Vec3(-3, 2.95F, 0)})
      EXPECT_NEAR(change_db(inside), -10, 1e-4);
    for (const float z : {-0.55F, 0.0F, 0.4F}) {
      float before_db = -10;
      for (const Vec3 point : steps_between({-1, 1.6F, z}, {2, 1.6F, z})) {
        EXPECT_NEAR(change_db(point), before_db, 0.51) << "a step of 5 cm in a fade of 10 dB over 1 m";
        before_db = change_db(point);
      }
      EXPECT_EQ(before_db, 0);
    }
    EXPECT_EQ(allocations_during([&] { static_cast<void>(design.mix(answer, {Vec3(0.5F), Vec3(0.5F)})); }), 0);
  }
}

TEST(RoomTable, ClarityFollowsTheFormulaForAnExponentialDecay) {
  for (const float decay_s : {0.5F, 1.0F, 3.0F}) {
    EXPECT_NEAR(clarity_db_of({.wet_db = -7, .decay_s = decay_s, .early_decay_s = decay_s}),
                10 * std::log10(std::exp(13.8155 * 0.05 / decay_s) - 1), 0.01);
  }
}

TEST(RoomTable, MaterialsHaveTheirSharesOfTheSurface) {
  TestMesh mesh = TestMesh().room({{0, 0, 0}, {10, 3, 4}});
  mesh.add(TestMesh().quad({0, 0.01F, 0}, {0, 0, 4}, {10, 0, 0}), "carpet");
  mesh.add(TestMesh().quad({9.99F, 0, 0}, {0, 3, 0}, {0, 0, 4}), "glass");
  const auto level = mesh.level();
  const std::vector<MaterialShare> found = find_room_materials(*rooms_of(*level), *level, {}).at(1);
  ASSERT_EQ(found.size(), 3);
  EXPECT_EQ(found[1].name, "carpet");
  EXPECT_NEAR(found[1].share, 40.0 / 164, 0.03);
  EXPECT_EQ(found[2].name, "glass");
  EXPECT_NEAR(found[2].share, 12.0 / 164, 0.02);
}

TEST(RoomTable, TheDecayIsEyringsAndATargetIsReachedInThatRoomAlone) {
  const Scene scene = two_rooms().scene(0.2F, {.engine = BakeEngine::hybrid});
  const Bake bake = bake_probes(scene, {{-4, 1.6F, 1}, {-2, 1.6F, -1}, {3, 1.6F, 0}}, Quality::draft);
  const auto map = scene.rooms();
  const uint32_t west = map->room_at({-3, 1, 0});
  const uint32_t east = map->room_at({3, 1, 0});
  Project project{.volumes = {{.size = Vec3(40), .priority = 3, .decay_scale = 2, .id = "all"}}};
  set_target_decay(project, map, west, 5);
  set_target_decay(project, map, west, 3.2F);
  EXPECT_EQ(project.volumes.size(), 2);
  const auto rooms = measure_rooms(*map, bake, {std::make_shared<Design>(design_data_of(project), map)});
  const RoomAcoustics tuned = rooms[west].value_or(RoomAcoustics());
  const RoomAcoustics other = rooms[east].value_or(RoomAcoustics());
  const double eyring_s = 0.161 * 108 / (-144 * std::log(0.8));
  EXPECT_NEAR(tuned.decay_s[Band::mid], eyring_s, 0.2 * eyring_s);
  EXPECT_NEAR(tuned.designed.decay_s, 3.2, 1e-3);
  EXPECT_NEAR(other.designed.decay_s, 2 * other.decay_s[Band::mid], 1e-3);
  EXPECT_FALSE(rooms[open_air]);
}

/// Two rooms with a door at z = -2 and a window at z = 2 in the wall between them.
TestMesh rooms_with_door_and_window() {
  const Box left{{-6, 0, -3}, {6, 3, 0}};
  const Box right{{-6, 0, 0}, {6, 3, 3}};
  return TestMesh()
      .room({left.min, right.max})
      .partition(left, 0, {-2.5F, -1.5F}, 2.1F)
      .partition(right, 0, {1.5F, 2.5F}, 2.1F)
      .quad({0, 0, 1.5F}, {0, 1, 0}, {0, 0, 1});
}

TEST(Openings, AShutDoorLeavesTheSoundToTheWindowUntilThatIsGlazed) {
  const Scene scene = rooms_with_door_and_window().scene(0.2F);
  const RoomMap& map = *scene.rooms();
  const size_t door = openings_of_kind(map, OpeningKind::door).at(0);
  const size_t window = openings_of_kind(map, OpeningKind::window).at(0);
  Project project;
  const auto shares = [&] {
    const Listening listening = Listening{std::make_shared<Design>(design_data_of(project))}.at_time(0);
    return opening_shares(map, empty_bake(scene, {}), listening, {3, 1.3F, 0}, {-3, 1.3F, 0});
  };
  EXPECT_NEAR(shares()[door], 0.5, 0.1);
  EXPECT_NEAR(shares()[door] + shares()[window], 1, 0.01);
  EXPECT_EQ(add_doors_in(project, map, std::array{door, door}).size(), 1);
  project.doors[0].open = 0;
  EXPECT_GT(shares()[window], 0.99);
  project.doors[0].open = 1;
  add_doors_in(project, map, std::array{window});
  EXPECT_EQ(project.doors[1].material, "glass");
  EXPECT_GT(shares()[door], 0.99);
}

TEST(RoomExport, RoomsAndPortalsAreInEachEnginesAxes) {
  const Scene scene = two_rooms().turn(30).move({10, 2, -4}).scene(0.2F);
  const auto world = [](Vec3 own) { return yaw_rotation(30) * own + Vec3(10, 2, -4); };
  const std::string east = room_id(scene.rooms()->room_at(world({3, 1, 0})));
  const auto file_of = [&](ExportTarget target, const std::string& name) {
    return make_export({}, "level.earshot", {}, {target}, scene).files.at(name);
  };

  const Json unity = Json::parse(file_of(ExportTarget::unity, "EarshotDesign.json"));
  const auto vector_of = [](const Json& value) {
    return Vec3(value["x"].get<float>(), value["y"].get<float>(), value["z"].get<float>());
  };
  const auto holds = [&](const Json& box, Vec3 point) {
    const glm::quat turn(box["rotation"]["w"].get<float>(), vector_of(box["rotation"]));
    return glm::all(glm::lessThan(glm::abs(glm::inverse(turn) * (point * Vec3(-1, 1, 1) - vector_of(box["center"]))),
                                  vector_of(box["half_extents"])));
  };
  for (const Json& box : unity["room_boxes"]) {
    EXPECT_EQ(holds(box, world({5.7F, 2.8F, 2.7F})), box["room"] == east);
    EXPECT_FALSE(holds(box, world({6.3F, 1, 0})));
  }
  const Json& portal = unity["portals"].at(0);
  EXPECT_TRUE(holds(portal, world({0.3F, 2, 0.5F})));
  EXPECT_FALSE(holds(portal, world({0, 1, 0.8F})));
  EXPECT_EQ(
      room_id(scene.rooms()->room_at((vector_of(portal["center"]) + vector_of(portal["front"])) * Vec3(-1, 1, 1))),
      portal["front_room"].get<std::string>());

  const Json wwise = Json::parse(file_of(ExportTarget::wwise, "wwise-rooms.json"))["portals"].at(0);
  const auto from_wwise = [](const Json& list) {
    return Vec3(list[0].get<float>(), list[1].get<float>(), -list[2].get<float>());
  };
  EXPECT_LT(glm::distance(from_wwise(wwise["position"]), world({0, 1.05F, 0})), 0.1);
  EXPECT_EQ(room_id(scene.rooms()->room_at(from_wwise(wwise["position"]) - from_wwise(wwise["front"]))),
            wwise["back_room"].get<std::string>());
  EXPECT_NEAR(wwise["half_width"], 0.6, 0.05);

  EXPECT_THAT(file_of(ExportTarget::unreal, "EarshotPortals.csv"),
              HasMatch(R"(o1,door,r.,r.,.*X=(99[0-9]|100[0-9])[.0-9]*,Y=-[34][0-9][0-9])"));
  EXPECT_THAT(file_of(ExportTarget::godot, "earshot_rooms.tscn"),
              testing::HasSubstr(R"([node name="r2" type="Area3D" parent="."])"));
}

}  // namespace
}  // namespace earshot
