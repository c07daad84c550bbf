// Tests on third-party levels and sounds. Those files are not in the repository, so the tests skip if they are missing.
#include <fmt/format.h>

#include "core/bake/job/engines.h"
#include "core/bake/layout/probe_placement.h"
#include "core/base/os/files.h"
#include "core/base/units.h"
#include "core/project/file/project_file.h"
#include "core/signal/files/sound_file.h"
#include "tests/support/cli.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch.h"

namespace earshot {
namespace {

struct RealLevel {
  std::string name;
  std::string file;
  Arguments options;
  Vec3 size_m;

  friend std::ostream& operator<<(std::ostream& stream, const RealLevel& level) { return stream << level.name; }
};

class RealLevels : public testing::TestWithParam<RealLevel> {};

TEST_P(RealLevels, GoFromMeshToHeatmapToSpeech) {
  const RealLevel& level = GetParam();
  if (!std::filesystem::exists(outside_data(level.file))) GTEST_SKIP() << outside_data(level.file) << " is not there";
  const ScratchFolder folder;
  const std::string file = path_to_utf8(folder / "level.earshot");
  Arguments command{"new", outside_data(level.file), "-o", file};
  command.insert(command.end(), level.options.begin(), level.options.end());
  cli_output(command);
  const Json bounds = cli_json({"info", file})["bounds"];
  for (int axis = 0; axis < 3; ++axis) {
    EXPECT_NEAR((bounds["max"][axis].get<float>() - bounds["min"][axis].get<float>()) / level.size_m[axis], 1, 0.04);
  }

  Warnings warnings;
  Project project = load_project(file, warnings);
  const Scene scene = scene_of(import_level(project), project);
  const double covered =
      covered_share(reachable_surface(*scene.level, project), empty_bake(scene, place_probes(*scene.level, project)));
  EXPECT_GE(measured("covered %", static_cast<float>(100 * covered)), 99);
  const Vec3 head = project.listeners.at(0).position;
  project.sources = {{.position = head + Vec3(0.1F, -1, 0), .sound = outside_data("sounds/speech-sample.wav")}};
  save_project(project, file);
  cli_output(
      {"bake", file, "--quality", "draft", "--near", fmt::format("{},{},{}", head.x, head.y, head.z), "--radius", "1"});
  EXPECT_EQ(cli({"heatmap", file, "--field", "initial", "-o", folder / "map.png"}).errors, "");
  EXPECT_GT(read_file(folder / "map.png").size(), 50'000);
  for (const char* part : {"dry", "wet"}) {
    cli_output({"render", file, "--seconds", "3", "--only", part, "-o", folder / "speech.wav"});
    const Sound speech = read_sound(folder / "speech.wav");
    EXPECT_GT(energy_to_db(energy_of(speech.samples) / static_cast<double>(speech.samples.size())), -60) << part;
  }
}

TEST(Import, APropInCentimetresWithZUpStandsUpright) {
  const std::filesystem::path file = outside_data("levels/pillar/Pillar.FBX");
  if (!std::filesystem::exists(file)) GTEST_SKIP() << file << " is not there";
  EXPECT_NEAR(import_level({.meshes = {{file}}})->bounds().size().y, 1.77, 0.01);
}

INSTANTIATE_TEST_SUITE_P(
    Cli, RealLevels,
    testing::Values(RealLevel{"house", "levels/house/house.obj", {}, {20, 14, 18}},
                    RealLevel{"dungeon", "levels/dungeon/dungeon.obj", {}, {74, 40, 99}},
                    RealLevel{"small_house",
                              "levels/small-house/aws_FloorB_01_visual.DAE",
                              {outside_data("levels/small-house/aws_HouseWallB_01_visual.DAE")},
                              {19, 3, 11.4}},
                    RealLevel{"zdm2", "levels/zdm2/zdm2.glb", {}, {77, 36, 60}},
                    RealLevel{"cathedral", "levels/cathedral/Cathedral.fbx", {"--unit-m", "0.15"}, {18.8, 30.6, 40}},
                    RealLevel{"bathroom", "levels/bathroom/Bathroom.fbx", {}, {3, 1.95, 3.9}}),
    [](const auto& test) { return test.param.name; });

}  // namespace
}  // namespace earshot
