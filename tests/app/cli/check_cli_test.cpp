#include <fmt/format.h>

#include <pugixml.hpp>

#include "tests/app/cli/cli_test.h"

namespace earshot {
namespace {

using testing::Not;

Json json_of_check(const Arguments& arguments, int exit_status) {
  Arguments command{"check", "--json"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  const ChildResult result = cli(command);
  EXPECT_EQ(result.exit_status, exit_status) << result.errors << result.output;
  return Json::parse(result.output);
}

TEST_F(Cli, CheckFailsOnAHoleAndItsFixBakesOnlyTheNewProbes) {
  add_keys(
      R"({"materials": {"Wall": 0.15}, "bake": {"quality": "draft", "auto_probes": false, "pinned_probes": [[-0.6, 1.6, 2.5]]}})");
  cli_output({"bake", project});
  const Json report = json_of_check({project}, 1);
  const Json& hole = report["findings"][0];
  EXPECT_EQ(hole["check"], "coverage");
  EXPECT_EQ(hole["severity"], "error");
  EXPECT_GT(hole["position"][0], 0);
  EXPECT_GT(report["coverage"]["storeys"][0]["uncovered"], 0.3);

  EXPECT_EQ(json_of_check({project, "--fix", "coverage"}, 1)["coverage"]["uncovered"], 0) << "they are not baked yet";
  const size_t probes = cli_json({"info", project})["probes"].size();
  EXPECT_THAT(cli_output({"bake", project}), HasSubstr(fmt::format("{} simulated now", probes - 1)));
  EXPECT_EQ(json_of_check({project}, 0)["errors"], 0);
}

TEST_F(Cli, AReportSaysWhichBakeAndHowMuchOfTheLevelItCovers) {
  add_keys(R"({"bake": {"quality": "draft"}})");
  const Json whole = json_of_check({project}, 1);
  EXPECT_EQ(whole["bake_hash"], nullptr);
  EXPECT_EQ(whole["coverage"]["left_out_m2"], 0);
  edit([](Project& value) { value.bake.volumes = {{"west", BakeVolumeKind::include, {{-10, 0, 0}, {20, 20, 20}}}}; });
  cli_output({"bake", project});
  const Json part = json_of_check({project, "--report", folder / "report.html"}, 0);
  EXPECT_NEAR(part["coverage"]["left_out_m2"].get<float>(), whole["coverage"]["area_m2"].get<float>() / 2, 3);
  EXPECT_THAT(read_file(folder / "report.html"),
              AllOf(HasSubstr("Only part of the level"), HasSubstr(part["bake_hash"].get<std::string>())));
}

TEST_F(Cli, AnAcceptedErrorNoLongerFailsTheBuild) {
  add_keys(
      R"({"sources": [{"name": "radio", "position": [3, 1, 0], "sound": "lost.wav"}],
               "volumes": [{"center": [0, 50, 0], "size": [1, 1, 1]}]})");
  const std::string id = json_of_check({project, "--only", "sounds"}, 1)["findings"][0]["id"];
  EXPECT_THAT(cli_refusal({"check", project, "--accept", "zzz", "--note", "x"}), HasSubstr("zzz"));
  EXPECT_THAT(cli_refusal({"check", project, "--only", "noise"}), HasSubstr("noise"));
  json_of_check({project, "--only", "sounds", "--accept", id, "--note", "comes with the voice pack"}, 0);
  const Json report = json_of_check({project, "--only", "sounds", "--only", "idle-volume"}, 0);
  EXPECT_EQ(report["accepted"][0]["note"], "comes with the voice pack");
  EXPECT_EQ(report["warnings"], 1);
  json_of_check({project, "--only", "idle-volume", "--fail-on", "warning"}, 1);
}

TEST_F(Cli, NamesStayTextInEveryReport) {
  const std::string name = "<script>alert('é')</script>]]>&amp;\"";
  edit([&](Project& value) {
    value.volumes = {{.name = name + "\x1b[2J\nerror forged", .center = {0, 50, 0}}};
    value.expectations = {{.name = name, .source = "gone"}};
  });
  const std::string page = path_to_utf8(folder / "report.html");
  const std::string junit = path_to_utf8(folder / "junit.xml");
  const ChildResult result = cli({"check", project, "--report", page, "--junit", junit});
  EXPECT_EQ(result.exit_status, 1);
  EXPECT_THAT(result.output, AllOf(HasSubstr(name), Not(HasSubstr("\x1b")), Not(HasSubstr("\nerror forged"))));
  EXPECT_THAT(json_of_check({project, "--only", "expectation"}, 1)["findings"][0]["message"].get<std::string>(),
              HasSubstr(name));
  EXPECT_THAT(read_file(page), AllOf(Not(HasSubstr("<script")), HasSubstr("&#60;script&#62;alert(&#39;é"),
                                     Not(HasSubstr("http")), HasSubstr("src=\"data:image/png;base64,iVBORw0KGgo")));

  pugi::xml_document xml;
  ASSERT_TRUE(xml.load_file(junit.c_str()));
  EXPECT_THAT(read_file(junit), Not(HasSubstr("&#27;")));
  const pugi::xml_node test = xml.select_node("//testcase[@classname='earshot.expectation'][failure]").node();
  EXPECT_EQ(test.attribute("name").value(), name);
  EXPECT_EQ(xml.select_node("//testsuite").node().attribute("failures").as_int(), 2) << "the bake is missing too";
}

TEST_F(Cli, DiffComparesWithTheBakeThatWasReplacedOrAnyOther) {
  add_keys(R"({"materials": {"Wall": 0.1}, "bake": {"quality": "draft", "probe_spacing_m": 4}})");
  cli_output({"bake", project});
  EXPECT_THAT(cli_refusal({"diff", project}), HasSubstr("no earlier bake"));
  add_keys(R"({"materials": {"Wall": 0.4}})");
  for (int twice = 0; twice < 2; ++twice) cli_output({"bake", project});
  const Json diff = cli_json({"diff", project, "--field", "late-decay", "-o", folder / "diff.png"});
  EXPECT_EQ(diff["changed"], diff["compared"]);
  EXPECT_EQ(diff["inputs"], Json::array({"materials"}));
  EXPECT_LT(diff["places"][0]["after"], diff["places"][0]["before"]);
  EXPECT_THAT(read_file(folder / "diff.png"), testing::StartsWith("\x89PNG"));
  EXPECT_EQ(cli_json({"diff", project, bake})["changed"], 0);
}

TEST_F(Cli, ProbesAndWalksComeAsTables) {
  add_keys(R"({"bake": {"quality": "draft", "auto_probes": false, "pinned_probes": [[-3, 1.6, 0], [3, 1.6, 0]]}})");
  cli_output({"bake", project, "--near", "3,1.6,0", "--radius", "1"});
  const Json baked = cli_json({"probes", project, "--filter", "current"});
  EXPECT_EQ(baked["probe"], 1);
  EXPECT_EQ(baked["spacing_m"], 6);
  EXPECT_GT(baked["bake_s"], 0);
  EXPECT_THAT(cli_output({"probes", project}), HasSubstr("\n0,-3.00,1.60,0.00,not baked,,6.00,,,,\n"));
  EXPECT_THAT(cli_refusal({"walk", project}), HasSubstr("path"));
  add_keys(R"({"listeners": [{"path": {"points": [[5, 1.6, 2], [1, 1.6, 2], [-5, 1.6, 2]]}}]})");
  EXPECT_THAT(cli_output({"walk", project, "--field", "outdoorness"}),
              AllOf(HasSubstr("\n0.00,ok,0,0\n"), HasSubstr("\n10.00,not_baked,,\n")));
}

TEST(Demo, HasNoFindings) {
  const ScratchFolder folder;
  const std::string bake = path_to_utf8(folder / "church.bake");
  cli_output({"bake", demo_project_file(), "--bake", bake, "--quality", "draft"});
  const Json report = json_of_check({demo_project_file(), "--bake", bake}, 0);
  EXPECT_EQ(report["findings"], Json::array());
  ASSERT_EQ(report["accepted"].size(), 1);
  EXPECT_EQ(report["accepted"][0]["check"], "unreached-floor") << "the chapel has a flat roof";
  EXPECT_EQ(report["skipped"], Json::array());
}

}  // namespace

}  // namespace earshot
