#include <fmt/format.h>

#include <sstream>

#include "core/audition/audition.h"
#include "core/base/os/files.h"
#include "core/project/file/project_file.h"
#include "core/project/library.h"
#include "core/runtime/format/bake_format.h"
#include "core/signal/noise.h"
#include "tests/core/runtime/api/integration_program.h"
#include "tests/support/cli.h"
#include "tests/support/scratch.h"

namespace earshot {
namespace {

TEST(InstalledRuntime, TheSharedLibraryExportsItsHeadersFunctionsAndPlaysTheManualsIntegration) {
  const ScratchFolder folder;
  const std::string root = path_to_utf8(folder / "");
  shell_output(R"(cd "$1"; cmake --install "$2" --component runtime --prefix sdk)",
               {root, program_folder().parent_path()});
  const std::string declared = shell_output(
      R"sh(cd "$1"; for header in sdk/include/*.h; do cc -std=c99 -pedantic-errors -fsyntax-only $header; done
      cat sdk/include/*.h | cc -E -P -Isdk/include - | grep -o 'earshot_[a-z_]*(' | tr -d '(' | sort -u)sh",
      {root});
  EXPECT_THAT(declared, HasSubstr("earshot_renderer_render\n"));
  EXPECT_EQ(shell_output(R"(cd "$1"; nm -D --defined-only -j $(find sdk -name libearshot.so) | sort)", {root}),
            declared);
  EXPECT_THAT(shell_output(R"(cd "$1"; ldd $(find sdk -name libearshot.so))", {root}),
              testing::Not(testing::ContainsRegex("hwy|kiss|fmt|sndfile|stdc")));

  const std::string bake = path_to_utf8(folder / "baked.bake");
  cli_output(
      {"bake", demo_project_file(), "--bake", bake, "--quality", "draft", "--near", "-7.5,1.6,-4.5", "--radius", "3"});
  cli_output({"export", demo_project_file(), "--bake", bake, "--target", "game", "-o", root});
  folder.write("engine.cpp", integration_program());
  const Json heard = Json::parse(shell_output(R"sh(cd "$1"; libraries=$(dirname $(find sdk -name libearshot.so))
    c++ -std=c++17 -Wall -Wextra -Werror engine.cpp -o engine $(PKG_CONFIG_PATH=$libraries/pkgconfig pkg-config --cflags --libs earshot-shared)
    LD_LIBRARY_PATH=$libraries ./engine church 2>&1)sh",
                                              {root}));
  expect_integration_works(heard);
}

TEST(InstalledRuntime, TheGameBuildsOutsideTheCheckoutAndHearsWhatTheEditorDoes) {
  const ScratchFolder folder;
  const std::string root = path_to_utf8(folder / "");
  std::filesystem::copy(resource_file("projects/game"), folder / "game");
  std::filesystem::copy(resource_file("projects/church"), folder / "church", std::filesystem::copy_options::recursive);
  // The SDK is moved after installation, and must still be found.
  shell_output(R"sh(cd "$1"; cmake --install "$2" --component runtime --prefix first; mv first sdk
    cmake -S game -B built -G Ninja -DCMAKE_PREFIX_PATH="$1/sdk"; cmake --build built
    cc -std=c99 game/game.c -o by-pkg-config $(PKG_CONFIG_PATH=$(dirname $(find sdk -name earshot.pc)) pkg-config --cflags --libs earshot))sh",
               {root, program_folder().parent_path()});
  EXPECT_THAT(shell_output(R"(ldd "$1/built/earshot-game" "$1/by-pkg-config")", {root}),
              testing::Not(testing::ContainsRegex("Qt|assimp|embree|tbb|fmt|libearshot")));

  const std::filesystem::path file = folder / "church/church.earshot";
  Warnings warnings;
  Project project = load_project(file, warnings);
  project.doors[0].open = 0.3F;
  save_project(project, file);
  cli_output({"bake", file, "--quality", "draft", "--near", "-7,1.6,-1", "--radius", "7"});
  cli_output({"export", file, "--target", "json", "-o", root});

  Query query(read_verified_bake(bake_file_of(file)));
  const Listening listening = Listening::with_states(std::make_shared<Design>(design_data_of(project)), {});
  Noise noise(1);
  std::string pairs;
  std::vector<Mix> expected(10'000);
  Pose listener;
  for (size_t pair = 0; pair < expected.size(); ++pair) {
    if (pair % 10 == 0) listener.position = {noise.between(-14, 0), noise.between(0.5F, 3), noise.between(-8, 6)};
    const Source source{
        .position = {noise.between(-18, 18), noise.between(-3, 10), noise.between(-13, 14)},
        .category = listening.design->categories()[pair % listening.design->categories().size()].name()};
    const Vec3 from = source.position;
    const Vec3 to = listener.position;
    pairs += fmt::format("{} {} {} {} {} {} {}\n", from.x, from.y, from.z, to.x, to.y, to.z, source.category);
    expected[pair] = hear_source(source, listener, listener_stencil(query.bake(), to), 0, query, listening).mix;
  }
  folder.write("pairs.txt", pairs);
  std::istringstream answers(
      shell_output(R"(cd "$1"; built/earshot-game church/church.bake design.json --pairs <pairs.txt)", {root}));
  for (const Mix& wanted : expected) {
    const std::array values{wanted.dry_db,
                            wanted.wet_db,
                            wanted.decay_s,
                            wanted.early_decay_s,
                            wanted.predelay_s,
                            wanted.single_band_lowpass_hz(),
                            wanted.single_band_wet_lowpass_hz(),
                            wanted.highpass_hz,
                            wanted.outdoorness,
                            wanted.spread,
                            wanted.focus,
                            wanted.pitch_semitones,
                            wanted.echo_db,
                            wanted.in_band(Band::high).dry_db,
                            wanted.in_band(Band::low).wet_db,
                            wanted.decays_s()[Band::high],
                            wanted.reverb_direction.x};
    std::array<float, values.size()> printed{};
    for (float& value : printed) answers >> value;
    ASSERT_EQ(printed, values) << "pair " << &wanted - expected.data();
  }
  EXPECT_GT(std::ranges::count_if(expected, [](const Mix& mix) { return mix.wet_db > silence_db; }), 5000);
  EXPECT_THAT(shell_output(R"(cd "$1"; ./by-pkg-config church/church.bake design.json)", {root}),
              AllOf(HasSubstr("19 s: at"), HasSubstr("to Earshot_default_indoor_")));
}

TEST(InstalledRuntime, AProgramCompiledWithTheFirstReleasesHeaderGetsTheSameAnswersAsANewOne) {
  const ScratchFolder folder;
  const std::filesystem::path fixtures = source_file("tests/fixtures");
  shell_output(R"sh(cd "$1"; cmake --install "$2" --component runtime --prefix sdk; first=$3/format-1/program
    libraries=$(dirname $(find sdk -name libearshot.so)); export PKG_CONFIG_PATH=$libraries/pkgconfig
    cc -std=c99 -fstack-protector-all -I"$first" -c "$first/game.c" -o old.o
    cc old.o -o old-static $(pkg-config --libs earshot)
    cc old.o -o old-shared $(pkg-config --libs earshot-shared) -Wl,-rpath,"$PWD/$libraries"
    cc -std=c99 "$4" -o new $(pkg-config --cflags --libs earshot))sh",
               {folder.path(), program_folder().parent_path(), fixtures, resource_file("projects/game/game.c")});
  for (const char* format : {"format-1", "format-2"}) {
    const auto answers_of = [&](const char* program) {
      return shell_output(R"sh(tail -n +2 "$2/pairs.csv" | tr , ' ' | sed 's/$/ speech/' |
        "$1" "$2/keep.bake" "$2/design.json" --pairs | cut -d ' ' -f 1-13)sh",
                          {folder / program, fixtures / format});
    };
    const std::string expected = answers_of("new");
    EXPECT_EQ(std::ranges::count(expected, '\n'), 23) << format;
    EXPECT_EQ(answers_of("old-static"), expected) << format;
    EXPECT_EQ(answers_of("old-shared"), expected) << format;
  }
}

}  // namespace
}  // namespace earshot
