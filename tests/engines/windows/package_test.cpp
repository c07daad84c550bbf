// Unpacks the package that `./dev windows` has built, and lets it work together with the Linux build.
#include <tuple>

#include "core/base/os/files.h"
#include "core/signal/noise.h"
#include "tests/engines/windows/wine.h"

namespace earshot {
namespace {

std::filesystem::path package_file(std::string_view ending) {
  return program_folder().parent_path() / fmt::format("earshot-{}-win64{}", trimmed(cli_output({"--version"})), ending);
}

class WindowsPackage : public testing::Test {
 protected:
  void SetUp() override {
    if (!exists(package_file(".zip"))) GTEST_SKIP() << "the package is missing; run ./dev windows";
    shell_output(R"(cd "$1"; unzip -q "$2"; mv earshot-* "$3")", {folder.path(), package_file(".zip"), root});
  }

  /// Runs the Windows command line, with a cache of its own. Paths among the arguments are given in Windows' form.
  [[nodiscard]] std::string on_windows(Arguments arguments) const {
    for (Argument& argument : arguments) {
      if (argument.starts_with('/')) argument = windows_path(argument.c_str());
    }
    shell_output(R"(rm -rf "$1"/wine/drive_c/users/*/AppData/Local/Earshot/cache)", {program_folder().parent_path()});
    return wine_output(root / "bin/earshot-cli.exe", arguments);
  }

  /// Requires that both systems find the project's bake current.
  void expect_current(const std::filesystem::path& project) const {
    EXPECT_EQ(cli_json({"info", project})["bake"]["state"], "current");
    EXPECT_EQ(Json::parse(on_windows({"info", project, "--json"}))["bake"]["state"], "current");
  }

  ScratchFolder folder;
  std::filesystem::path root = folder / "Éarshot 教会";
};

TEST_F(WindowsPackage, ItHoldsTheDemosTheLicencesAndEveryDllThatWindowsLacks) {
  for (const char* file : {"share/earshot/projects/church/church.earshot", "share/earshot/projects/station/station.obj",
                           "share/earshot/projects/warehouse/sounds/body.ogg", "share/doc/earshot/NOTICES.md",
                           "share/doc/earshot/licences/qt6-base.txt", "share/doc/earshot/licences/LGPL-3.txt",
                           "include/earshot.h", "lib/earshot.lib", "share/earshot/unity/Plugins/earshot.dll"}) {
    EXPECT_TRUE(exists(root / file)) << file;
  }
  std::set<std::string> needed;
  std::set<std::string> shipped;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(root / "bin")) {
    if (!entry.is_regular_file()) continue;
    needed.merge(imports_of(entry.path()));
    shipped.insert(ascii_lowercase(entry.path().filename().string()));
  }
  // The LGPL asks that these can be replaced. MinGW names the DLLs of other libraries likewise.
  EXPECT_THAT(needed, testing::IsSupersetOf({"qt6core.dll", "libsndfile.dll", "libsoxr.dll", "libmpg123-0.dll"}));
  for (const std::string& name : needed) {
    if (name.starts_with("lib") || name.starts_with("qt") || name.starts_with("zlib")) {
      EXPECT_TRUE(shipped.contains(name)) << name;
    }
  }
}

TEST_F(WindowsPackage, TheInstallerAssociatesProjectsAndItsUninstallerSparesThem) {
  // NSIS takes the folder without quotes, which Wine would add if its name had a space.
  const ScratchFolder programs("programmes-é");
  const std::filesystem::path home = programs / "Earshot";
  const auto open_command = [] {
    return run_under_wine("reg", {"query", R"(HKCU\Software\Classes\Earshot.Project)", "/s"}).output;
  };
  wine_output(package_file("-setup.exe"), {"/S", "/D=" + windows_path(home)});
  EXPECT_EQ(shell_output(R"(diff -r "$1" "$2" | cut -d: -f2)", {root, home}), " uninstall.exe\n");
  EXPECT_THAT(open_command(), HasSubstr(R"(Earshot\bin\earshot.exe" "%1")"));
  EXPECT_THAT(wine_output("reg", {"query", R"(HKCU\Software\Classes\.earshot)"}), HasSubstr("Earshot.Project"));

  write_file(home / "share/earshot/projects/church/mine.earshot", "{}");
  std::filesystem::copy(home / "uninstall.exe", folder.path());
  wine_output(folder / "uninstall.exe", {"/S", "_?=" + windows_path(home)});
  EXPECT_EQ(shell_output(R"(cd "$1"; find -type f)", {home}), "./share/earshot/projects/church/mine.earshot\n");
  EXPECT_THAT(open_command(), testing::Not(HasSubstr("earshot.exe")));
}

/// A project that Windows has made. Its rotation and its walls' transmission make its hashes depend on mathematical
/// functions.
class WindowsPackageBakes : public WindowsPackage {
 protected:
  void SetUp() override {
    WindowsPackage::SetUp();
    if (IsSkipped()) return;
    std::filesystem::copy(root / "share/earshot/projects/church/church.obj", folder.path());
    std::ignore = on_windows({"new", folder / "church.obj", "-o", project});
    Json settings = Json::parse(read_file(project));
    settings["level"]["meshes"][0]["rotation_deg"] = {0, 90, 0};
    settings["bake"].update(Json::parse(R"({"quality": "draft", "auto_probes": false, "transmission": true,
      "pinned_probes": [[-4.5, 1.6, 7.5], [-4.5, 1.6, 4.5], [-1.5, 1.6, 7.5], [-1.5, 1.6, 4.5]]})"));
    write_file(project, settings.dump());
    Noise noise(1);
    std::string pairs = "source_x,source_y,source_z,listener_x,listener_y,listener_z\n";
    for (int pair = 0; pair < 500; ++pair) {
      pairs += fmt::format("{},{},{},{},1.6,{}\n", noise.between(-12, 12), noise.between(0.5F, 4),
                           noise.between(-12, 14), noise.between(-4.5F, -1.5F), noise.between(4.5F, 7.5F));
    }
    folder.write("pairs.csv", pairs);
  }

  std::string run_on(bool uses_windows, const Arguments& arguments) const {  // NOLINT(modernize-use-nodiscard)
    return uses_windows ? on_windows(arguments) : cli_output(arguments);
  }

  /// Returns the level of the first arrival and of the reverb in each band, for each pair.
  [[nodiscard]] std::vector<float> levels_db(bool uses_windows) const {
    std::vector<float> levels;
    std::istringstream lines(run_on(uses_windows, {"query", project, "--pairs", folder / "pairs.csv", "--json"}));
    for (std::string line; std::getline(lines, line);) {
      const Json acoustics = Json::parse(line)["acoustics"];
      for (const char* key : {"initial_bands_db", "reflected_bands_db"})
        levels.insert(levels.end(), acoustics[key].begin(), acoustics[key].end());
    }
    EXPECT_GT(std::set(levels.begin(), levels.end()).size(), 1000);
    return levels;
  }

  static float largest_difference(const std::vector<float>& one, const std::vector<float>& other) {
    float largest = 0;
    for (size_t place = 0; place < one.size(); ++place)
      largest = std::max(largest, std::abs(one[place] - other.at(place)));
    return largest;
  }

  void expect_same_on_both() const {
    expect_current(project);
    EXPECT_LT(measured("one bake on both systems, dB", largest_difference(levels_db(false), levels_db(true))), 1);
  }

  std::filesystem::path project = folder / "château.earshot";
  std::filesystem::path bake = folder / "château.bake";
};

TEST_F(WindowsPackageBakes, OneFromEitherSystemIsCurrentAndAnswersAlikeOnBoth) {
  for (const bool uses_windows : {false, true}) {
    remove(bake);
    run_on(uses_windows, {"bake", project});
    expect_same_on_both();
  }
}

TEST_F(WindowsPackageBakes, ShardsOfBothSystemsMergeOnEither) {
  for (const bool uses_windows : {false, true}) {
    remove(bake);
    run_on(false, {"bake", project, "--shard", "0/2"});
    run_on(true, {"bake", project, "--shard", "1/2"});
    run_on(uses_windows, {"merge", project});
    expect_same_on_both();
  }
}

TEST_F(WindowsPackageBakes, EachSystemSimulatesTheSameLevels) {
  run_on(false, {"bake", project});
  const std::vector<float> of_linux = levels_db(false);
  remove(bake);
  run_on(true, {"bake", project});
  EXPECT_LT(measured("two bakes, dB", largest_difference(of_linux, levels_db(false))), 1);
}

TEST_F(WindowsPackage, RealLevelsHaveTheSameProbesAndInputsOnBothSystems) {
  if (!exists(outside_data("levels"))) GTEST_SKIP() << outside_data("levels") << " is not there";
  for (const char* level : {"levels/house/house.obj", "levels/bathroom/Bathroom.fbx", "fbx/maya_pivots_7500_binary.fbx",
                            "fbx/maya_post_rotate_order_7500_binary.fbx", "levels/dungeon/dungeon.obj",
                            "levels/small-house/aws_HouseWallB_01_visual.DAE", "levels/zdm2/zdm2.glb"}) {
    SCOPED_TRACE(level);
    const std::filesystem::path project = folder.path() / std::filesystem::path(level).stem() += ".earshot";
    cli_output({"new", outside_data(level), "-o", project});
    Json settings = Json::parse(read_file(project));
    const Json head = settings["listeners"][0]["position"];
    EXPECT_EQ(Json::parse(on_windows({"info", project, "--json"}))["probes"], cli_json({"info", project})["probes"]);
    settings["bake"].update({{"quality", "draft"}, {"auto_probes", false}, {"pinned_probes", Json::array({head})}});
    write_file(project, settings.dump());
    cli_output({"bake", project});
    expect_current(project);
  }
}

}  // namespace
}  // namespace earshot
