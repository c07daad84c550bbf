#include "core/base/os/files.h"
#include "tests/support/cli.h"
#include "tests/support/scratch.h"

namespace earshot {
namespace {

TEST(InstalledPackage, HoldsAllThatItNeedsAndWorksWhereverItIsUnpacked) {
  if (!std::filesystem::exists("/usr/bin/dpkg-shlibdeps")) GTEST_SKIP() << "this is not Debian";
  const ScratchFolder built("earshot-package");
  const ScratchFolder folder;
  const std::string control = shell_output(
      R"(cd "$1"; cpack --config "$2/CPackConfig.cmake" >&2; dpkg-deb -x earshot_*.deb "$3"; dpkg-deb -f earshot_*.deb)",
      {built.path(), program_folder().parent_path(), folder.path()});
  for (const char* needed : {"libassimp5", "libqt6widgets6", "libqt6svg6", "qt6-qpa-plugins", "libportaudio2"}) {
    EXPECT_THAT(control, HasSubstr(needed));
  }
  EXPECT_THAT(read_file(folder / "usr/share/applications/earshot.desktop"), HasSubstr("application/x-earshot-project"));
  EXPECT_THAT(read_file(folder / "usr/share/mime/packages/earshot.xml"), HasSubstr("*.earshot"));
  for (const char* file :
       {"bin/earshot", "include/earshot.h", "lib/libearshot.a", "lib/libearshot.so",
        "share/earshot/godot/addons/earshot/bin/libearshot_godot.so", "share/earshot/godot/sample/project.godot",
        "share/doc/earshot/NOTICES.md", "share/doc/earshot/docs/changelog.md", "share/man/man1/earshot.1.gz",
        "share/doc/earshot/licences/libimgui-dev.txt", "share/doc/earshot/docs/tutorial.md",
        "share/icons/hicolor/scalable/apps/earshot.svg", "share/earshot/shaders/scene.vert"}) {
    EXPECT_TRUE(std::filesystem::is_regular_file(folder / "usr" / file)) << file;
  }
  EXPECT_EQ(shell_output(R"(find "$1" -xtype l -o -lname '/*' -o -name '*.bake*')", {folder.path()}), "");

  EXPECT_EQ(shell_output(R"sh(cd "$1/usr"; zcat share/man/man1/earshot-cli.1.gz | tr -d '\\' >page
    for command in $(bin/earshot-cli --help | sed -n '/^Subcommands/,$s/^  \([a-z][-a-z]*\) .*/\1/p'); do
      for word in "earshot-cli $command" $(bin/earshot-cli $command --help | grep -o -e '--[a-z][-a-z]*'); do
        grep -q -e "$word" page || echo "the manual page lacks $word"
      done
    done; echo $command)sh",
                         {folder.path()}),
            "merge-project\n");

  const ScopedVariable cache(cache_variable, built / "cache");
  const ReadOnlyFolder read_only(folder / "usr/share/earshot/projects/church");
  const std::string said = shell_output(R"(cd "$1"; PATH=$PWD/usr/bin:$PATH; demos=usr/share/earshot/projects
    demo=$demos/church/church.earshot
    earshot-cli bake $demo --quality draft --near -7,1.6,-1 --radius 3
    earshot-cli query $demo --source -7,1.6,-6 --listener -7,1.6,-1 --json
    earshot-cli heatmap $demo --field initial --listener -7,1.6,-1 -o map.png
    earshot-cli render $demo --seconds 0.5 --output binaural -o heard.wav
    for target in json game godot wwise; do earshot-cli export $demo --target $target -o $target; done
    for name in station warehouse; do earshot-cli render $demos/$name/$name.earshot --seconds 0.1 -o $name.wav 2>&1; done)",
                                        {folder.path()});
  EXPECT_THAT(said, AllOf(HasSubstr(path_to_utf8(built / "cache")), HasSubstr(R"("status":"ok")"),
                          testing::Not(HasSubstr(".ogg"))));
}

}  // namespace
}  // namespace earshot
