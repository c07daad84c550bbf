#include "tests/app/cli/cli_test.h"

#include <fmt/format.h>

#include <set>

#include "core/base/os/files.h"

namespace earshot {
namespace {

TEST_F(Cli, InfoDescribesTheLevel) {
  const Json info = cli_json({"info", project});
  EXPECT_EQ(info["triangles"], 18);
  EXPECT_EQ(info["bounds"]["min"], Json({-6, 0, -3}));
  EXPECT_EQ(info["materials"][0]["name"], "Wall");
  EXPECT_NEAR(info["materials"][0]["area_m2"], 2 * (72 + 36 + 18) + 18 - 1.2 * 2.1, 0.01);
  EXPECT_NEAR(info["probes"].size(), 72.0 / (2 * 2) + 3, 3);
  EXPECT_THAT(cli_output({"info", project}), HasSubstr("Bake: none"));
}

TEST_F(Cli, NewLeavesOutPartsAndTakesANavigationMesh) {
  const std::string more = "v -90 0 0\nv 90 0 0\nv 0 90 0\no Sky Dome\nf -3 -2 -1\no Ivy 1\nf -3 -2 -1\n";
  const std::string navigation =
      path_to_utf8(folder.write("nav.obj", TestMesh().quad({1, 0, -2}, {0, 0, 4}, {4, 0, 0}).to_obj()));
  cli_output({"new", "--leave-out", "ivy*", folder.write("level.obj", two_rooms().to_obj() + more), "--navmesh",
              navigation, "-o", project, "--force"});
  const Json info = cli_json({"info", project, "--parts"});
  EXPECT_EQ(info["triangles"], 18);
  EXPECT_EQ(info["parts"][1]["name"], "Sky Dome");
  EXPECT_EQ(info["parts"][1]["use"], "left_out");
  ASSERT_FALSE(info["probes"].empty());
  for (const Json& probe : info["probes"]) EXPECT_GT(probe[0], 0);
}

TEST_F(Cli, ABakeGoesFromPartialToCurrentToStale) {
  const size_t probes = cli_json({"info", project})["probes"].size();
  EXPECT_THAT(cli_output({"bake", project, "--dry-run"}),
              HasSubstr(fmt::format("{} probes to bake at standard", probes)));
  EXPECT_EQ(bake_info()["state"], "none");
  cli_output({"bake", project, "--quality", "draft", "--near", "-5,1.6,-1", "--radius", "0.5"});
  EXPECT_EQ(bake_info()["state"], "partial");
  EXPECT_THAT(cli_output({"bake", project, "--quality", "draft"}),
              HasSubstr(fmt::format("{0} of {0} probes, {1} simulated", probes, probes - 1)));
  EXPECT_EQ(bake_info()["state"], "current");
  EXPECT_THAT(cli_output({"bake", project}), HasSubstr(fmt::format("{} simulated", probes)));
  EXPECT_EQ(bake_info()["probes_by_quality"]["standard"], probes);
  EXPECT_FALSE(std::filesystem::exists(bake + ".parts"));

  const std::string elsewhere = path_to_utf8(folder / "other.bake");
  cli_output({"bake", project, "--jobs", "1", "--bake", elsewhere});
  EXPECT_TRUE(read_file(elsewhere) == read_file(bake));

  edit([](Project& value) { value.tuning.materials["Wall"] = "carpet"; });
  EXPECT_EQ(bake_info()["state"], "stale");
  EXPECT_THAT(
      cli({"query", project, "--source", "1,1,1", "--listener", "2,1,1"}).errors,
      HasSubstr(fmt::format("the bake is stale. {} probes are out of date because materials changed.", probes)));
  cli_output({"bake", project, "--near", "-5,1.6,-1", "--radius", "0.5"});
  EXPECT_EQ(bake_info()["state"], "stale");
  EXPECT_EQ(bake_info()["probes_done"], probes);
  EXPECT_THAT(cli_output({"info", project}), HasSubstr("because they were left out of an area bake."));
}

TEST_F(Cli, QueryAnswersPairsAndNeedsOnlyTheBake) {
  const Arguments one_pair{"query",      project,         "--source",   "-4,1,2",
                           "--listener", "-1.5,1.6,-1.5", "--category", "physical"};
  EXPECT_EQ(cli_json(one_pair)["status"], "not_baked");
  cli_output({"bake", project, "--quality", "draft"});
  std::filesystem::remove(folder / "two rooms.obj");
  const Json answer = cli_json(one_pair);
  EXPECT_EQ(answer["status"], "ok");
  EXPECT_NEAR(answer["mix"]["dry_db"], answer["acoustics"]["initial_db"].get<double>() - 20 * std::log10(4.343), 0.01);

  const auto pairs = folder.write("pairs.csv",
                                  "source_x,source_y,source_z,listener_x,listener_y,listener_z\n"
                                  "-4,1,2,-1.5,1.6,-1.5\n9000,1,0,-1.5,1.6,-1.5\n");
  const std::string lines = cli_output({"query", project, "--pairs", pairs, "--category", "physical", "--json"});
  EXPECT_EQ(Json::parse(lines.substr(0, lines.find('\n'))), answer);
  EXPECT_EQ(Json::parse(lines.substr(lines.find('\n')))["status"], "unreachable");
}

TEST_F(Cli, HeatmapDrawsEveryField) {
  const std::string picture = path_to_utf8(folder / "map.png");
  EXPECT_THAT(cli_refusal({"heatmap", project, "--field", "initial", "-o", picture}), HasSubstr("nothing is baked"));
  cli_output({"bake", project, "--quality", "draft"});
  std::set<std::string> pictures;
  for (const char* field : {"initial", "reflected", "total", "wetness", "obstruction", "early-decay", "late-decay",
                            "delay", "direction", "outdoorness", "coverage"}) {
    cli_output({"heatmap", project, "--field", field, "--listener", "-3,1.6,1", "--height", "1", "-o", picture});
    EXPECT_TRUE(pictures.insert(read_file(picture)).first->starts_with("\x89PNG"));
  }
  EXPECT_EQ(pictures.size(), 11);
}

TEST_F(Cli, BadFilesAreNamedWithTheirCause) {
  EXPECT_THAT(cli_refusal({"info", folder / "gone.earshot"}), HasSubstr("gone.earshot: no such file"));
  EXPECT_THAT(cli_refusal({"bake", folder.write("empty.earshot", "")}), HasSubstr("empty.earshot: the file is empty"));
  EXPECT_THAT(cli_refusal({"new", folder / "gone.fbx", "-o", folder / "x.earshot"}),
              HasSubstr("gone.fbx: no such file"));
  EXPECT_THAT(cli_refusal({"new", folder / "two rooms.obj", "-o", project}), HasSubstr("already exists"));
  EXPECT_THAT(cli_refusal({"info", project, "--bake", folder / "gone.bake"}), HasSubstr("gone.bake: no such file"));
  folder.write("rooms.bake", "not a bake at all");
  EXPECT_THAT(cli_refusal({"info", project}), HasSubstr("rooms.bake: is not an Earshot bake"));
  std::filesystem::remove(bake);
  edit([&](Project& value) { value.sources = {{.sound = folder / "gone.wav"}}; });
  EXPECT_THAT(cli({"render", project, "--seconds", "0.1", "-o", folder / "out.wav"}).errors,
              HasSubstr("gone.wav: no such file"));
}

TEST_F(Cli, ANewerBakeIsNeverOverwrittenAndADamagedOneIs) {
  const std::string newer("EARSHOT\x1A\x63\0\0\0 from the future", 28);
  folder.write("rooms.bake", newer);
  EXPECT_THAT(cli_refusal({"bake", project}), HasSubstr("newer Earshot"));
  EXPECT_EQ(read_file(bake), newer);
  folder.write("rooms.bake", "");
  cli_output({"bake", project, "--quality", "draft"});
  EXPECT_EQ(bake_info()["state"], "current");
}

TEST_F(Cli, BadArgumentsAreRefusedWithWhatWasExpected) {
  EXPECT_THAT(cli_refusal({"query", project, "--source", "1,2", "--listener", "0,0,0"}),
              HasSubstr("--source: expected X,Y,Z"));
  EXPECT_THAT(cli_refusal({"query", project, "--source", "nan,0,0", "--listener", "0,0,0"}), HasSubstr("--source"));
  EXPECT_THAT(cli_refusal({"query", project}), HasSubstr("needs --source and --listener"));
  EXPECT_THAT(cli_refusal({"bake", project, "--quality", "best"}), HasSubstr("draft, standard or fine"));
  EXPECT_THAT(cli_refusal({"bake", project, "--near", "90,0,0", "--radius", "2"}), HasSubstr("no probe is within 2 m"));
  EXPECT_THAT(cli_refusal({}), HasSubstr("a command is needed"));
}

TEST(NewProjectCli, WhatAFileHidesAndToolTexturesBecomeRulesThatCanBeDeleted) {
  const ScratchFolder scratch;
  const std::string file = path_to_utf8(scratch / "a.earshot");
  const ChildResult made = cli({"new", source_file("tests/fixtures/meshes/hidden.fbx"), "-o", file});
  EXPECT_THAT(made.errors, HasSubstr("hidden parts are left out (part: \"OldWall\")"));
  EXPECT_EQ(cli_json({"info", file})["triangles"], 12);
  Json saved = Json::parse(read_file(file, max_text_file_bytes));
  EXPECT_EQ(saved["level"]["parts"][0]["match_flag"], "hidden");
  saved["level"].erase("parts");
  write_file(file, saved.dump());
  EXPECT_EQ(cli_json({"info", file})["triangles"], 14);

  cli_output({"new", source_file("tests/fixtures/meshes/map.obj"), "--unit-m", "0.03125", "-o", file, "--force"});
  const Json materials = cli_json({"info", file})["materials"];
  ASSERT_EQ(materials.size(), 1);
  EXPECT_EQ(materials[0]["name"], "base/concrete");
  EXPECT_EQ(materials[0]["guessed_from"], "name");
}

}  // namespace
}  // namespace earshot
