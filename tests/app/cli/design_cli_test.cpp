#include <fmt/format.h>

#include "core/project/edits/tuning_edits.h"
#include "core/project/file/library_file.h"
#include "core/workflow/new_project.h"
#include "tests/app/cli/cli_test.h"
#include "tests/support/regex.h"

namespace earshot {
namespace {

constexpr std::string_view tuned_keys = R"({
  "categories": {"props": {"curves": [{"input": "distance", "output": "gain_db", "points": [[0, 0], [12, -30]]}]},
                 "steps": {"inherits": "props", "muffling": 0.5, "no_probe": "silent",
                           "curves": [{"input": "decay", "output": "pitch", "points": [[0, 1, "step"], [9, 2]], "off": true}]}},
  "states": {"fight": {"fade_s": 3}},
  "volumes": [{"name": "west", "shape": "box", "center": [-3, 1.5, 0], "size": [6, 3, 6], "fade_m": 1, "state": "fight", "decay_scale": 2, "wet_db": 3},
              {"shape": "sphere", "center": [90, 0, 0], "radius_m": 2, "applies_to": "both", "categories": ["props"]},
              {"shape": "polygon", "center": [90, 0, 0], "height_m": 2, "points": [[0, 0], [1, 0], [0, 1]], "roll_deg": 9}]})";

TEST_F(Cli, QueryAppliesTheDesignAndExplainsIt) {
  cli_output({"bake", project, "--quality", "draft"});
  add_keys(tuned_keys);
  EXPECT_EQ(bake_info()["state"], "current");
  const auto query = [&](Arguments more) {
    more.insert(more.begin(),
                {"query", project, "--source", "3,1.6,1", "--listener", "-3,1.6,1", "--category", "props"});
    return more;
  };
  const Json physical = cli_json(query({"--mode", "physical", "--state", "fight"}))["mix"];
  const Json fight = cli_json(query({"--state", "fight"}))["mix"];
  EXPECT_NEAR(cli_json(query({}))["mix"]["wet_db"], physical["wet_db"].get<double>() - 15, 0.02);
  EXPECT_NEAR(fight["wet_db"], physical["wet_db"].get<double>() - 12, 0.02);
  EXPECT_NEAR(fight["decay_s"], 2 * physical["decay_s"].get<double>(), 0.02);
  EXPECT_NEAR(cli_json(query({"--mode", "off"}))["mix"]["dry_db"], -20 * std::log10(6), 0.01);
  EXPECT_THAT(
      cli_output(query({"--state", "fight", "--explain"})),
      HasMatch("Probe .*Baked energy.*Volume west +100% of .*at 6.0 m: dry -15.0 dB, wet -15.0 dB.*Final gains"));
  EXPECT_THAT(cli_refusal(query({"--state", "flight"})), AllOf(HasSubstr("flight"), HasSubstr("fight")));

  std::set<std::string> pictures;
  for (const char* version : {"physical", "designed", "difference"}) {
    cli_output({"heatmap", project, "--field", "loudness", "--show", version, "--category", "props", "-o",
                folder / "map.png"});
    pictures.insert(read_file(folder / "map.png"));
  }
  EXPECT_EQ(pictures.size(), 3);
}

TEST_F(Cli, ADesignIsWrittenBackWhole) {
  add_keys(tuned_keys);
  Warnings warnings;
  const Project read = load_project(project, warnings);
  EXPECT_EQ(parse_project(format_project(read, project), project, warnings), read);
  EXPECT_THAT(warnings, testing::IsEmpty());
  EXPECT_EQ(read.volumes.at(2).rotation_deg.z, 9);
  EXPECT_EQ(read.tuning.categories.at("steps").curves.at(0).points[0].shape, SegmentShape::step);
}

TEST_F(Cli, ABadDesignIsRefusedWithItsPlace) {
  const auto refusal = [&](const std::string& categories) {
    add_keys(R"({"categories": )" + categories + "}");
    return cli_refusal({"info", project});
  };
  const auto curve = [&](const char* input, const char* points) {
    return refusal(
        fmt::format(R"({{"a": {{"curves": [{{"input": "{}", "output": "gain_db", "points": {}}}]}}}})", input, points));
  };
  EXPECT_THAT(curve("decay", "[[2, 0], [1, 0]]"),
              HasSubstr("rooms.earshot: categories.a.curves[0].points[1]: the points are not sorted"));
  EXPECT_THAT(curve("decay", "[[0, 0], [1, 0], [1, 3]]"), HasSubstr("curves[0].points[2]: the input 1 is repeated"));
  EXPECT_THAT(curve("height", "[[0, 0]]"), HasSubstr("categories.a.curves[0].input: expected distance, occlusion"));
  EXPECT_THAT(refusal(R"({"a": {"inherits": "b"}, "b": {"inherits": "a"}})"),
              HasSubstr("categories.a.inherits: the inheritance is a loop: a inherits b inherits a"));
  EXPECT_THAT(refusal(R"({"a": {"inherits": "c"}})"), HasSubstr("categories.a.inherits: there is no category"));
}

TEST_F(Cli, ALibraryIsSharedAndTheProjectsOwnEntriesWin) {
  folder.write("game.earshot-library",
               R"({"materials": {"Wall": "carpet"}, "categories": {"a": {"inherits": "b"}, "b": {}}})");
  add_keys(R"({"include": ["game.earshot-library"]})");
  EXPECT_EQ(cli_json({"info", project})["materials"][0]["acoustic"], "carpet");
  edit([](Project& value) { value.tuning.materials["Wall"] = "brick"; });
  EXPECT_EQ(cli_json({"info", project})["materials"][0]["acoustic"], "brick");
  EXPECT_FALSE(Json::parse(read_file(project))["categories"].contains("a"));
  add_keys(R"({"categories": {"b": {"inherits": "a"}}})");
  EXPECT_THAT(cli_refusal({"info", project}), HasSubstr("the inheritance is a loop"));
  std::filesystem::remove(folder / "game.earshot-library");
  EXPECT_THAT(cli_refusal({"info", project}), HasSubstr("game.earshot-library: no such file"));
}

TEST_F(Cli, ANewProjectStartsWithTheCategoriesThatNoLibraryGives) {
  const auto own_names = [&] {
    const Json stored = Json::parse(read_file(project))["categories"];
    std::vector<std::string> names;
    for (const auto& [name, category] : stored.items()) names.push_back(name);
    return names;
  };
  EXPECT_THAT(own_names(), testing::UnorderedElementsAre("speech", "footsteps", "weapons", "ambience"));
  const std::string library = path_to_utf8(folder.write("game.earshot-library", R"({"categories": {"speech": {}}})"));
  cli_output({"new", folder / "two rooms.obj", "-o", project, "--force", "--include", library});
  EXPECT_THAT(own_names(), testing::UnorderedElementsAre("footsteps", "weapons", "ambience"));
  edit([](Project& value) {
    value.tuning.categories["weapons"].curves.clear();
    yield_starting_categories(value, {.tuning = {.categories = {{"weapons", {}}, {"ambience", {}}}}});
  });
  EXPECT_THAT(own_names(), testing::UnorderedElementsAre("footsteps", "weapons"));
}

TEST_F(Cli, EveryPresetLetsACallOutThroughWalls) {
  for (const std::string_view preset : preset_names) {
    cli_output({"new", folder / "two rooms.obj", "--preset", std::string(preset), "-o", project, "--force"});
    const auto dry_db = [&](const char* category) {
      return cli_json(
          {"query", project, "--source", "1,1,2.5", "--listener", "-1,1,2.5", "--category", category})["mix"]["dry_db"];
    };
    EXPECT_NEAR(dry_db("callout"), -6.02, 0.01) << preset;
    EXPECT_LT(dry_db("footsteps"), -16) << preset;
  }
}

}  // namespace
}  // namespace earshot
