#include "core/runtime/api/earshot.h"
#include "tests/app/cli/cli_test.h"

namespace earshot {
namespace {

class RoomsCli : public Cli {
 protected:
  [[nodiscard]] Json listed() const { return cli_json({"rooms", project}); }
};

TEST_F(RoomsCli, RoomsNeedNoBakeAndGainTheirDecayWithOne) {
  const Json found = listed();
  EXPECT_EQ(found["storeys"], Json::parse(R"([{"floor_y": 0}])"));
  ASSERT_EQ(found["rooms"].size(), 3);
  EXPECT_EQ(found["rooms"][0]["outdoor"], true);
  EXPECT_EQ(found["rooms"][1]["id"], "r1");
  EXPECT_NEAR(found["rooms"][1]["floor_m2"], 36, 0.5);
  EXPECT_TRUE(found["rooms"][1]["decay_bands_s"].is_null());
  ASSERT_EQ(found["openings"].size(), 1);
  EXPECT_EQ(found["openings"][0]["kind"], "door");
  EXPECT_EQ(found["openings"][0]["yaw_deg"], 90);
  EXPECT_THAT(cli_output({"rooms", project, "--source", "3,1,2", "--listener", "-3,1,2"}),
              HasSubstr("carries 100% of the sound"));

  cli_output({"bake", project, "--quality", "draft"});
  cli_output({"edit-rooms", project, "--decay", "Room 1=4"});
  EXPECT_EQ(bake_info()["state"], "current");
  EXPECT_EQ(listed()["rooms"][1]["designed_decay_bands_s"][1], 4);
  EXPECT_EQ(listed()["rooms"][2]["designed_decay_bands_s"], listed()["rooms"][2]["decay_bands_s"]);
  EXPECT_EQ(cli_json({"query", project, "--source", "-4,1,2", "--listener", "-0.1,1.6,2"})["mix"]["decay_s"], 4);
  EXPECT_LT(cli_json({"query", project, "--source", "4,1,2", "--listener", "0.1,1.6,2"})["mix"]["decay_s"], 3);
}

TEST_F(RoomsCli, AGameAsksTheBakeForARoomAndHearsItsVolume) {
  cli_output({"bake", project, "--quality", "draft"});
  cli_output({"edit-rooms", project, "--rename", "r1=Vestry <b>", "--decay", "r1=4"});
  EXPECT_EQ(bake_info()["state"], "stale") << "the bake holds the rooms' names";
  EXPECT_THAT(cli_output({"bake", project, "--quality", "draft"}), HasSubstr(" 0 simulated now"));
  cli_output({"export", project, "--target", "json", "-o", folder / "game"});
  EarshotWorld* world = nullptr;
  ASSERT_EQ(earshot_world_open_file(bake.c_str(), &world, nullptr), EARSHOT_OK);
  EXPECT_EQ(earshot_world_room_count(world), 3);
  int32_t room = EARSHOT_NO_ROOM;
  EarshotRoom about{};
  EXPECT_EQ(earshot_world_room_at(world, {-0.02F, 1, 2}, &room, nullptr), EARSHOT_OK);
  EXPECT_EQ(earshot_world_describe_room(world, room, &about, nullptr), EARSHOT_OK);
  EXPECT_STREQ(about.name, "Vestry <b>");
  EXPECT_EQ(earshot_world_room_at(world, {0, 9, 0}, &room, nullptr), EARSHOT_OK);
  EXPECT_EQ(room, EARSHOT_OPEN_AIR);
  EXPECT_EQ(earshot_world_describe_room(world, 3, &about, nullptr), EARSHOT_BAD_ARGUMENT);
  EXPECT_EQ(earshot_world_room_at(world, {NAN, 0, 0}, &room, nullptr), EARSHOT_BAD_ARGUMENT);

  ASSERT_EQ(earshot_world_load_design_file(world, path_to_utf8(folder / "game/design.json").c_str(), nullptr),
            EARSHOT_OK);
  EarshotQuerier* querier = nullptr;
  ASSERT_EQ(earshot_querier_open(world, &querier, nullptr), EARSHOT_OK);
  const EarshotSource source{{-4, 1, 2}};
  EarshotResult result{};
  EXPECT_EQ(earshot_query(querier, {-2, 1.6F, 0}, &source, &result, nullptr), EARSHOT_OK);
  EXPECT_FLOAT_EQ(result.mix.decay_s, 4);
  earshot_querier_close(querier);
  earshot_world_close(world);

  cli({"check", project, "--report", folder / "report.html"});
  const std::string html = read_file(folder / "report.html");
  for (const char* part : {"Vestry &#60;b&#62;", "Checks that passed", "<li>Sudden changes of tone</li>",
                           "The storey's rooms", "/ 4.00 /"})
    EXPECT_THAT(html, HasSubstr(part));
  cli_output({"export", project, "--target", "godot", "-o", folder / "godot"});
  EXPECT_THAT(read_file(folder / "godot/earshot_rooms.tscn"),
              HasSubstr("reverb_bus_name = &\"Earshot_default_indoor_"));
}

TEST_F(RoomsCli, EditsAreSavedAndWrongOnesAreRefused) {
  const std::string before = read_file(project);
  EXPECT_THAT(cli_refusal({"edit-rooms", project, "--rename", "r1=A", "--merge", "r1=attic"}),
              HasSubstr("there is no room \"attic\""));
  EXPECT_THAT(cli_refusal({"edit-rooms", project, "--decay", "r1=0"}), HasSubstr("0.25 to 20 seconds"));
  EXPECT_THAT(cli_refusal({"edit-rooms", project, "--split", "0,20,0"}), HasSubstr("the open air cannot be split"));
  EXPECT_THAT(cli_refusal({"edit-rooms", project, "--add-doors", "o2"}), HasSubstr("there is no opening \"o2\""));
  EXPECT_EQ(read_file(project), before);

  EXPECT_THAT(cli_output({"edit-rooms", project, "--add-doors", "all"}), HasSubstr("1 new door"));
  EXPECT_EQ(listed()["openings"][0]["door"], "Room 1 to Room 2 door");
  EXPECT_THAT(cli_output({"edit-rooms", project, "--add-doors", "o1"}), HasSubstr("Nothing was changed"));
  cli_output({"edit-rooms", project, "--merge", "r1=r2"});
  EXPECT_EQ(listed()["rooms"].size(), 2);
  cli_output({"edit-rooms", project, "--reset", "r1"});
  cli_output({"edit-rooms", project, "--split", "3,1.6,0"});
  EXPECT_EQ(listed()["rooms"].size(), 4);
}

}  // namespace
}  // namespace earshot
