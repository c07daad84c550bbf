// Compiles the Unity package with Mono, and runs the C# test programs in this folder against the shared library.
#include <algorithm>
#include <iterator>
#include <set>
#include <sstream>

#include "core/base/os/files.h"
#include "tests/support/cli.h"
#include "tests/support/scratch.h"

namespace earshot {
namespace {

class Unity : public testing::Test {
 protected:
  using Path = std::filesystem::path;

  void SetUp() override {
    if (shell_output("command -v mcs mono || true", {}).empty()) GTEST_SKIP() << "Mono is missing; run ./dev engines";
    create_symlink(program_folder() / "libearshot.so", folder / "libearshot.so");
    compile("Earshot.Runtime.Bindings.dll", files_in(package / "Runtime/Bindings"));
  }

  static Arguments files_in(const Path& parent) {
    Arguments files;
    for (const auto& entry : std::filesystem::directory_iterator(parent)) {
      if (entry.path().extension() == ".cs") files.emplace_back(entry.path());
    }
    return files;
  }

  /// Returns the headers of the C API, including any that are added later.
  static Arguments api_headers() {
    Arguments headers;
    for (const char* top : {"audio", "core"}) {
      for (const auto& entry : std::filesystem::recursive_directory_iterator(source_file(top))) {
        const std::string name = entry.path().filename();
        if (name.starts_with("earshot") && name.ends_with(".h")) headers.emplace_back(entry.path());
      }
    }
    return headers;
  }

  /// Compiles one assembly, which may use those that were compiled before it.
  void compile(const std::string& assembly, Arguments arguments) {
    arguments.insert(arguments.end(), {"-unsafe", "-warn:4", "-warnaserror", "-debug",
                                       assembly.ends_with(".dll") ? "-target:library" : "-target:exe",
                                       "-out:" + (folder / assembly).string()});
    arguments.insert(arguments.end(), references.begin(), references.end());
    shell_output(R"(mcs "$@")", arguments);
    references.emplace_back("-reference:" + (folder / assembly).string());
  }

  /// Compiles a C program that uses the C API, and returns its output.
  [[nodiscard]] std::string output_of_c(const Path& program, const Arguments& arguments) const {
    Arguments options{program, program_folder() / "libearshot.so", "-Wl,-rpath," + program_folder().string(), "-o",
                      folder / "program"};
    for (const std::string& header : api_headers()) options.emplace_back("-I" + Path(header).parent_path().string());
    shell_output(R"(cc -std=c11 -Wall -Wextra -Werror "$@")", options);
    const ChildResult result = run_program(folder / "program", arguments);
    EXPECT_EQ(result.exit_status, 0) << result.errors;
    return result.output;
  }

  static std::string mono_output(const Arguments& arguments) { return shell_output(R"(mono --debug "$@")", arguments); }

  static std::set<std::string> lines_of(const std::string& text) {
    std::istringstream stream(text);
    std::set<std::string> lines;
    for (std::string line; std::getline(stream, line);) lines.insert(line);
    return lines;
  }

  /// Exports the stored keep under names that are not ASCII. Returns the exported files' path without its suffix.
  [[nodiscard]] std::string export_keep() const {
    shell_output(R"(cp "$1"/game.earshot-library "$1"/keep.obj "$1"/knock.wav "$2"
                    cp "$1"/keep.bake "$2/Bürg 城.bake"
                    sed 's/"gate"/"Tür 門"/; s/"fight"/"Kämpfe 戦"/g; s/"speech"/"Gespräch 話"/g' \
                      "$1"/keep.earshot >"$3")",
                 {source_file("tests/fixtures/format-1"), folder.path(), project});
    cli_output({"export", project, "--target", "game", "-o", folder / "export"});
    return folder / "export/Bürg 城";
  }

  const ScratchFolder folder;
  const Path project = folder / "Bürg 城.earshot";
  const Path package = source_file("projects/unity/package");
  const Path tests = source_file("tests/engines/unity");
  Arguments references;
};

TEST_F(Unity, TheBindingsDeclareExactlyWhatTheHeadersDeclare) {
  compile("layout.exe", files_in(tests / "layout"));
  Arguments arguments = api_headers();
  arguments.insert(arguments.begin(), folder / "layout.exe");
  const std::set in_c = lines_of(output_of_c(folder.write("layout.c", mono_output(arguments)), {}));
  const std::set in_csharp = lines_of(mono_output({folder / "layout.exe"}));
  EXPECT_THAT(in_c, testing::IsSupersetOf({"member EarshotVector.z: float at 8, 4 bytes", "value EARSHOT_NO_ROOM = -1",
                                           "function void earshot_renderer_close(EarshotRenderer renderer)"}));
  EXPECT_THAT(in_csharp, testing::ContainerEq(in_c));
}

TEST_F(Unity, EveryFunctionIsCalledAndGivesTheResultsOfCAndOfTheCommandLine) {
  const std::string level = export_keep();
  const Path pairs = source_file("tests/fixtures/format-1/pairs.csv");
  const Path from_cli = folder.write(
      "cli.jsonl", cli_output({"query", project, "--pairs", pairs, "--category", "Gespräch 話", "--json"}));
  const Path from_c = folder.write("c.txt", output_of_c(tests / "bindings/reference.c", {level}));
  // The stored bake is older than rooms, so one probe is baked anew.
  const Path bake = folder / "Bürg 城.bake";
  remove(bake);
  cli_output({"bake", project, "--near", "-3,1.6,0", "--radius", "0.1"});
  const Path rooms = folder.write("rooms.json", cli_output({"rooms", project, "--json"}));
  Arguments sources = files_in(tests / "bindings");
  sources.emplace_back(tests / "Expect.cs");
  compile("bindings.exe", sources);

  // Mono's trace has a line for each call that enters the library, and the program names each function that is
  // declared.
  const std::string output = mono_output(
      {"--trace=T:Earshot.Runtime.Native", folder / "bindings.exe", level, from_c, from_cli, pairs, bake, rooms});
  constexpr std::string_view declared = "declared ";
  int count = 0;
  for (const std::string& line : lines_of(output)) {
    if (!line.starts_with(declared)) continue;
    const std::string name = line.substr(declared.size());
    EXPECT_NE(output.find("Earshot.Runtime.Native:" + name + " ("), std::string::npos) << name << " is never called";
    ++count;
  }
  EXPECT_GT(count, 50);
}

TEST_F(Unity, TheComponentsLiveAndDieAgainstStandInsForTheEngine) {
  const std::string level = export_keep();
  compile("UnityEngine.dll", files_in(tests / "stand_ins"));
  Arguments runtime = files_in(package / "Runtime/Components");
  std::ranges::copy(files_in(package / "Runtime/Internal"), std::back_inserter(runtime));
  compile("Earshot.Runtime.dll", runtime);
  compile("Earshot.Runtime.Editor.dll", files_in(package / "Editor"));
  Arguments sources = files_in(tests / "components");
  sources.emplace_back(tests / "Expect.cs");
  compile("components.exe", sources);
  EXPECT_THAT(mono_output({folder / "components.exe", level}), testing::EndsWith("all passed\n"));
}

TEST(UnityPackage, IsInstalledWithTheLibraryAndAMetaFileForEveryAsset) {
  const ScratchFolder folder;
  shell_output(R"(cmake --install "$1" --component unity --prefix "$2")",
               {program_folder().parent_path(), folder.path()});
  const std::filesystem::path package = folder / "share/earshot/unity";
  const std::string version = Json::parse(read_file(package / "package.json")).at("version");
  EXPECT_THAT(cli_output({"--version"}), HasSubstr(version));
  EXPECT_FALSE(is_symlink(package / "Plugins/libearshot.so"));
  EXPECT_EQ(file_size(package / "Plugins/libearshot.so"), file_size(program_folder() / "libearshot.so"));

  // Unity ignores a file without a .meta file in a package that it cannot write to.
  std::set<std::string> guids;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(package)) {
    std::filesystem::path file = entry.path();
    SCOPED_TRACE(file);
    if (file.extension() == ".asmdef") {
      EXPECT_EQ(Json::parse(read_file(file)).at("name"), file.stem().string());
    }
    if (file.extension() != ".meta") {
      EXPECT_TRUE(exists(file += ".meta"));
      continue;
    }
    const std::string meta = read_file(file);
    constexpr std::string_view start = "fileFormatVersion: 2\nguid: ";
    EXPECT_THAT(meta, testing::MatchesRegex(std::string(start) + "[0-9a-f]{32}\n.*"));
    EXPECT_TRUE(guids.insert(meta.substr(start.size(), 32)).second);
    EXPECT_TRUE(exists(file.replace_extension()));
  }
}

}  // namespace
}  // namespace earshot
