#include <sstream>

#include "core/base/formats/table.h"
#include "core/project/file/library_file.h"
#include "core/runtime/api/earshot.h"
#include "core/runtime/format/bake_format.h"
#include "core/runtime/link/capture_file.h"
#include "tests/app/cli/cli_test.h"

namespace earshot {
namespace {

/// Works on a copy of the files that a released version saved. The fixtures themselves must never change.
class StoredWork : public testing::TestWithParam<const char*> {
 protected:
  StoredWork() {
    std::filesystem::copy(source_file("tests/fixtures") / GetParam(), folder.path(),
                          std::filesystem::copy_options::recursive);
  }

  static std::vector<Json> json_lines(const std::string& text) {
    std::vector<Json> values;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) values.push_back(Json::parse(line));
    return values;
  }

  /// Requires every key and value of `then` in `now`, which may have more keys.
  static void expect_whole(const Json& then, const Json& now) {
    const Json flat = now.flatten();
    const Json wanted = then.flatten();
    for (const auto& [place, value] : wanted.items()) EXPECT_EQ(flat.value(place, Json("missing")), value) << place;
  }

  /// Returns how far a number in an answer may differ from the stored one: 0.5 dB for a level, and 5% for anything
  /// else. For a share or a direction, which has no unit, the tolerance is 5% of the full range. Answers were stored
  /// with three decimals.
  static double tolerance_of(std::string_view place, double stored) {
    if (place.ends_with("_db")) return 0.5;
    const bool has_unit = place.ends_with("_s") || place.ends_with("_m") || place.ends_with("_hz");
    return has_unit ? std::max(0.05 * std::abs(stored), 0.001) : 0.05 * std::max(std::abs(stored), 1.0);
  }

  /// The tolerances leave room to improve the interpolation, and are far below what a misread file would cause.
  static void expect_close_answer(const Json& then, const Json& now) {
    const Json flat = now.flatten();
    const Json wanted = then.flatten();
    for (const auto& [place, value] : wanted.items()) {
      ASSERT_TRUE(flat.contains(place)) << place;
      if (value.is_number() && flat[place].is_number()) {
        EXPECT_NEAR(flat[place].get<double>(), value.get<double>(), tolerance_of(place, value.get<double>())) << place;
      } else {
        EXPECT_EQ(flat[place], value) << place;
      }
    }
  }

  ScratchFolder folder;
  std::string project = path_to_utf8(folder / "keep.earshot");
  std::vector<Json> answers = json_lines(read_file(source_file("tests/fixtures") / GetParam() / "answers.jsonl"));
};

TEST_P(StoredWork, TheProjectOpensWholeWithItsBakeAndAnswersAsItDid) {
  const ChildResult result =
      cli({"query", project, "--pairs", folder / "pairs.csv", "--category", "speech", "--state", "fight", "--json"});
  EXPECT_EQ(result.errors, "");
  const std::vector<Json> now = json_lines(result.output);
  ASSERT_EQ(now.size(), answers.size());
  for (size_t pair = 0; pair < now.size(); ++pair) expect_close_answer(answers[pair], now[pair]);
  EXPECT_EQ(cli_json({"info", project})["bake"]["state"], "current");

  Warnings warnings;
  expect_whole(Json::parse(read_file(project)), Json::parse(format_project(load_project(project, warnings), project)));
  EXPECT_THAT(warnings, testing::IsEmpty());
}

class WorkOfTheWaveEngine : public StoredWork {};
INSTANTIATE_TEST_SUITE_P(Released, WorkOfTheWaveEngine, testing::Values("format-1"));

TEST_P(WorkOfTheWaveEngine, TheNextBakeUpgradesItsProbes) {
  const Json before = cli_json({"info", project})["bake"];
  EXPECT_EQ(before["probes_by_engine"], Json({{"waves", before["probes_done"]}}));
  EXPECT_THAT(cli({"info", project}).output, HasSubstr("The waves engine made"));
  EXPECT_EQ(cli({"bake", project}).errors.find("error"), std::string::npos);
  const Json after = cli_json({"info", project})["bake"];
  EXPECT_EQ(after["state"], "current");
  EXPECT_EQ(after["probes_by_engine"], Json({{"hybrid", before["probes_done"]}}));

  cli({"bake", project, "--engine", "waves"});
  const Json reference = cli_json({"info", project})["bake"];
  EXPECT_EQ(reference["state"], "current");
  EXPECT_EQ(reference["probes_by_engine"], before["probes_by_engine"]);
}

TEST_P(StoredWork, TheRuntimeAnswersAsItDidFromTheExportedDesign) {
  EarshotWorld* world = nullptr;
  EarshotQuerier* querier = nullptr;
  EarshotMessage message{};
  ASSERT_EQ(earshot_world_open_file(path_to_utf8(folder / "keep.bake").c_str(), &world, &message), EARSHOT_OK)
      << message.text;
  ASSERT_EQ(earshot_world_load_design_file(world, path_to_utf8(folder / "design.json").c_str(), &message), EARSHOT_OK);
  EXPECT_STREQ(message.text, "");
  EXPECT_EQ(earshot_world_set_state(world, "fight", 1, 1, &message), EARSHOT_OK);
  ASSERT_EQ(earshot_querier_open(world, &querier, &message), EARSHOT_OK);
  const Table pairs(folder / "pairs.csv",
                    {"source_x", "source_y", "source_z", "listener_x", "listener_y", "listener_z"});
  for (size_t pair = 0; pair < pairs.row_count(); ++pair) {
    const auto at = [&](size_t column) { return static_cast<float>(pairs.number(pair, column)); };
    const EarshotSource source{.position = {at(0), at(1), at(2)}, .category = "speech"};
    EarshotResult result{};
    EXPECT_EQ(earshot_query(querier, {at(3), at(4), at(5)}, &source, &result, &message), EARSHOT_OK);
    expect_close_answer({{"dry_db", result.mix.dry_db},
                         {"wet_db", result.mix.wet_db},
                         {"decay_s", result.mix.decay_s},
                         {"lowpass_hz", result.mix.lowpass_hz},
                         {"echo_db", result.mix.echo_db}},
                        answers.at(pair)["mix"]);
  }
  earshot_querier_close(querier);
  earshot_world_close(world);
}

INSTANTIATE_TEST_SUITE_P(Released, StoredWork, testing::Values("format-1", "format-2"));

class WorkWithRoomsAndACapture : public StoredWork {};
INSTANTIATE_TEST_SUITE_P(Released, WorkWithRoomsAndACapture, testing::Values("format-2"));

TEST_P(WorkWithRoomsAndACapture, TheBakeKeepsItsRoomsWithoutTheMesh) {
  remove(folder / "keep.obj");
  const Bake bake = read_verified_bake(folder / "keep.bake");
  ASSERT_NE(bake.rooms, nullptr);
  EXPECT_EQ(bake.rooms->rooms.at(bake.rooms->room_at({-3, 1.6F, 0})).name, "Hall");
  EXPECT_NE(bake.rooms->room_at({2, 1.6F, 0}), bake.rooms->room_at({-3, 1.6F, 0}));
}

TEST_P(WorkWithRoomsAndACapture, TheCaptureOpensWhole) {
  Warnings warnings;
  const Capture capture(ByteSource::open(folder / "walk.capture"), warnings);
  EXPECT_THAT(warnings, testing::IsEmpty());
  // For 4 s, the listener walked along X at 2 m/s from -4 m. The screen was half open, and the state "fight" was on.
  EXPECT_NEAR(capture.duration_s(), 4, 0.05);
  for (const RoutePoint& point : capture.route()) EXPECT_NEAR(point.position.x, 2 * point.time_s - 4, 0.01);
  const GameFrame last = capture.stretch_around(capture.route().size() - 1).frames.back();
  EXPECT_EQ(last.levels.at(0).bake_hash, read_verified_bake(folder / "keep.bake").file_hash);
  EXPECT_EQ(last.levels.at(0).doors.at(0).open, 0.5F);
  EXPECT_EQ(last.levels.at(0).states.at(0).name, "fight");
  EXPECT_EQ(last.emitters.at(0).input.traits->name, "Wächter");
  EXPECT_EQ(last.emitters.at(0).input.position, Vec3(3, 1.5F, -1));
  EXPECT_THAT(cli_output({"render", project, "--capture", folder / "walk.capture", "--seconds", "1", "-o",
                          folder / "walk.wav"}),
              HasSubstr("walk.wav"));
}

TEST_F(Cli, ANewerProjectLibraryOrDesignIsRefusedAndNeverOverwritten) {
  constexpr std::string_view newer = R"({"level": {"format": 0}, "kind": "earshot-design", "format": 2})";
  const std::string later = path_to_utf8(folder.write("later.earshot", newer));
  EXPECT_THAT(cli_refusal({"info", later}), AllOf(HasSubstr("later.earshot: "), HasSubstr("from a newer Earshot")));
  EXPECT_THAT(cli_refusal({"new", folder / "two rooms.obj", "-o", later, "--force"}), HasSubstr("is not replaced"));
  EXPECT_THAT(cli_refusal({"merge-project", project, later, project}), HasSubstr("from a newer Earshot"));
  EXPECT_THAT(refusal_of([&] { save_library({later}); }), HasSubstr("is not replaced"));
  EXPECT_EQ(read_file(later), newer);

  const std::string design = path_to_utf8(folder.write("design.json", newer));
  EXPECT_THAT(cli_refusal({"export", project, "--target", "json", "-o", folder.path()}),
              HasSubstr("design.json: has format 2, from a newer Earshot, and is not replaced"));
  EXPECT_EQ(read_file(design), newer);
}

}  // namespace
}  // namespace earshot
