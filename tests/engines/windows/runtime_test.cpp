// Installs the runtime that `./dev windows runtime` has built, and uses it as a game for Windows would.
#include "core/signal/noise.h"
#include "tests/core/runtime/api/integration_program.h"
#include "tests/engines/windows/wine.h"

namespace earshot {
namespace {

class WindowsRuntime : public testing::Test {
 protected:
  void SetUp() override {
    const std::filesystem::path build = program_folder().parent_path() / "windows-runtime";
    if (!exists(build / "bin/earshot.dll")) GTEST_SKIP() << "the DLL is missing; run ./dev windows runtime";
    shell_output(R"(cmake --install "$1" --prefix "$2")", {build, sdk});
  }

  /// Bakes a corner of the church on Linux, and exports it for a game.
  void export_church() const {
    const std::filesystem::path bake = folder / "baked.bake";
    cli_output({"bake", demo_project_file(), "--bake", bake, "--quality", "draft", "--near", "-7.5,1.6,-4.5",
                "--radius", "3"});
    for (const char* target : {"game", "json"})
      cli_output({"export", demo_project_file(), "--bake", bake, "--target", target, "-o", folder / target});
  }

  ScratchFolder folder;
  std::filesystem::path sdk = folder / "sdk";
};

TEST_F(WindowsRuntime, TheDllsExportTheirFunctionsAndNeedOnlyWindowsItself) {
  const std::string declared = shell_output(
      R"sh(cd "$1"; cat include/*.h | cc -E -P -Iinclude - | grep -o 'earshot_[a-z_]*(' | tr -d '(' | sort -u)sh",
      {sdk});
  EXPECT_THAT(declared, HasSubstr("earshot_renderer_render\n"));
  const auto exports_of = [](const std::filesystem::path& dll) {
    return shell_output(R"(gendef - "$1" | sed '1,/^EXPORTS/d' | sort)", {dll});
  };
  const std::filesystem::path unity = sdk / "share/earshot/unity/Plugins/earshot.dll";
  const std::filesystem::path godot = sdk / "share/earshot/godot/addons/earshot/bin/libearshot_godot.dll";
  EXPECT_EQ(exports_of(sdk / "bin/earshot.dll"), declared);
  EXPECT_EQ(exports_of(unity), declared);
  EXPECT_THAT(read_file(std::filesystem::path(unity) += ".meta"), HasSubstr("Win64"));
  EXPECT_THAT(exports_of(godot), HasSubstr("earshot_godot_start\n"));
  EXPECT_THAT(read_file(godot.parent_path() / "../earshot.gdextension"), HasSubstr("bin/libearshot_godot.dll"));
  for (const std::filesystem::path& dll : {unity, godot}) {
    EXPECT_THAT(imports_of(dll),
                testing::IsSubsetOf({"advapi32.dll", "kernel32.dll", "msvcrt.dll", "mswsock.dll", "ws2_32.dll"}));
  }
}

TEST_F(WindowsRuntime, TheGameBuildsWithTheImportLibraryAndHearsWhatItDoesOnLinux) {
  export_church();
  shell_output(R"(cd "$1"; cmake -S "$2" -B built -G Ninja --toolchain "$3" -DEarshot_DIR="$1/sdk/lib/cmake/Earshot"
    cmake --build built; cp sdk/bin/earshot.dll built)",
               {folder.path(), resource_file("projects/game"), toolchain_file("mingw.cmake")});
  Noise noise(1);
  std::string pairs;
  for (int pair = 0; pair < 1000; ++pair) {
    pairs += fmt::format("{} {} {} {} 1.6 {} speech\n", noise.between(-18, 18), noise.between(0, 8),
                         noise.between(-13, 14), noise.between(-9, -6), noise.between(-6, -3));
  }
  folder.write("pairs.txt", pairs);
  const auto numbers_from = [&](const std::string& game) {
    std::istringstream printed(
        shell_output(R"(cd "$1"; )" + game + " game/church.bake json/design.json --pairs <pairs.txt",
                     {folder.path(), program_folder(), toolchain_file("wine")}));
    return std::vector<double>(std::istream_iterator<double>(printed), {});
  };
  const std::vector<double> on_linux = numbers_from(R"("$2/earshot-game")");
  const std::vector<double> on_windows = numbers_from(R"("$3" built/earshot-game.exe)");
  ASSERT_EQ(on_linux.size(), 17'000);
  ASSERT_EQ(on_windows.size(), on_linux.size());
  for (size_t place = 0; place < on_linux.size(); ++place)
    ASSERT_NEAR(on_windows[place], on_linux[place], 1e-3 * (1 + std::abs(on_linux[place]))) << place;
  EXPECT_GT(std::set(on_linux.begin(), on_linux.end()).size(), 3000) << "most pairs have an answer of their own";
}

TEST_F(WindowsRuntime, TheDllPlaysTheManualsIntegration) {
  export_church();
  folder.write("engine.cpp", integration_program());
  expect_integration_works(Json::parse(shell_output(R"(cd "$1"
    x86_64-w64-mingw32-g++-posix -std=c++17 -Wall -Wextra -Werror -static engine.cpp -Isdk/include sdk/lib/earshot.lib \
      -o sdk/bin/engine.exe
    "$2" sdk/bin/engine.exe game/church)",
                                                    {folder.path(), toolchain_file("wine")})));
}

}  // namespace
}  // namespace earshot
