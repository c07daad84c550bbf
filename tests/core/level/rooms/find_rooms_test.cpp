#include "core/level/rooms/find_rooms.h"

#include "core/rooms/room_changes.h"
#include "tests/core/level/rooms/generated_building.h"
#include "tests/support/expect.h"

namespace earshot {
namespace {

TEST(FindRooms, GeneratedBuildingsGiveTheirRoomsAndOpenings) {
  FoundShare found;
  for (unsigned seed = 0; seed < 24; ++seed) {
    const GeneratedBuilding building(seed);
    found.add(building, *rooms_of(*building.mesh.level()));
  }
  EXPECT_GE(found.right_rooms, 0.95 * found.rooms);
  EXPECT_GE(found.right_openings, 0.95 * found.openings);
  EXPECT_GE(found.right_rooms, 0.95 * found.found_rooms) << "few rooms are invented";
  EXPECT_GE(found.right_openings, 0.95 * found.found_openings);
}

TEST(FindRooms, ADoorJoinsTwoRoomsAtAnyAngle) {
  for (const float yaw_deg : {0.0F, 17.0F, 45.0F, 112.0F}) {
    const auto map = rooms_of(*two_rooms().turn(yaw_deg).level());
    const glm::mat3 turn = yaw_rotation(yaw_deg);
    ASSERT_EQ(map->rooms.size(), 3) << yaw_deg;
    ASSERT_EQ(map->openings.size(), 1);
    const Opening& door = map->openings[0];
    EXPECT_EQ(door.kind, OpeningKind::door);
    EXPECT_LT(glm::distance(door.frame.center, Vec3(0, 1.05F, 0)), 0.1);
    EXPECT_LT(glm::distance(door.frame.size, Vec2(1.2F, 2.1F)), 0.1);
    EXPECT_EQ(map->room_at(door.frame.center + door.front()), door.rooms[0]);
    EXPECT_NEAR(map->rooms[1].volume_m3, 108, 4);
    EXPECT_NE(map->room_at(turn * Vec3(-0.01F, 1, 2)), map->room_at(turn * Vec3(0.01F, 1, 2)));
    EXPECT_EQ(map->room_at(turn * Vec3(6.01F, 1, 2)), open_air);
  }
}

TEST(FindRooms, AHoleInTheRoofIsAnOpeningAndACanopyIsOpenAir) {
  TestMesh ruin = TestMesh().ground(30);
  for (const float x : {0.0F, 10.0F})
    ruin.quad({x, 0, 0}, {0, 5, 0}, {0, 0, 10}).quad({0, 0, x}, {0, 5, 0}, {10, 0, 0});
  ruin.quad({0, 5, 0}, {4, 0, 0}, {0, 0, 10}).quad({7, 5, 0}, {3, 0, 0}, {0, 0, 10});
  ruin.quad({4, 5, 0}, {3, 0, 0}, {0, 0, 3}).quad({4, 5, 7}, {3, 0, 0}, {0, 0, 3});
  ruin.quad({-20, 3, 0}, {5, 0, 0}, {0, 0, 5});
  const auto map = rooms_of(*ruin.level());
  ASSERT_EQ(map->rooms.size(), 2);
  EXPECT_NEAR(map->rooms[1].volume_m3, 500, 15);
  EXPECT_EQ(map->room_at({5.5F, 2, 5}), 1);
  EXPECT_EQ(map->room_at({-17.5F, 1.6F, 2.5F}), open_air);
  ASSERT_EQ(map->openings.size(), 1);
  EXPECT_TRUE(map->openings[0].is_horizontal);
  EXPECT_NEAR(map->openings[0].frame.size.x * map->openings[0].frame.size.y, 12, 1);
}

/// Returns three rooms in a row, with the first partition at `wall_x`.
TestMesh rooms_in_a_row(float wall_x) {
  const Box all{{-6, 0, -3}, {14, 3, 3}};
  return TestMesh().room(all).partition(all, wall_x, {-0.6F, 0.6F}, 2.1F).partition(all, 6, {1, 2}, 2.1F);
}

TEST(FindRooms, NamesMergesAndSplitsSurviveAMovedWall) {
  const auto level = rooms_in_a_row(0).level();
  Project project;
  const auto now = [&] { return rooms_of(*level, project.room_edits); };
  rename_room(project, *now(), now()->room_at({-3, 1, 0}), "Vestry");
  split_room_at(project, *now(), {11, 1.6F, 0});
  merge_rooms(project, *now(), now()->room_at({3, 1, 0}), now()->room_at({8, 1, 0}));

  const auto moved = rooms_of(*rooms_in_a_row(-1.5F).level(), project.room_edits);
  ASSERT_EQ(moved->rooms.size(), 4);
  EXPECT_EQ(moved->rooms[moved->room_at({-5, 1, 0})].name, "Vestry");
  EXPECT_NEAR(moved->rooms[moved->room_at({-5, 1, 0})].volume_m3, 4.5 * 18, 4);
  EXPECT_EQ(moved->room_at({-1, 1, 0}), moved->room_at({10, 1, 0}));
  EXPECT_NEAR(moved->rooms[moved->room_at({13, 1, 0})].volume_m3, 3 * 18, 4);
  EXPECT_THAT(lost_room_edits(project, *moved), testing::IsEmpty());

  forget_room_edits(project, *moved, moved->room_at({3, 1, 0}));
  EXPECT_EQ(project.room_edits.size(), 1) << "only the name of the other room is left";
  EXPECT_THAT(lost_room_edits(project, *rooms_of(*hut_at({20, 0, 0}).level())),
              testing::ElementsAre(testing::HasSubstr("Vestry")));
}

}  // namespace
}  // namespace earshot
