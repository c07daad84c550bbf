#include "core/base/os/paths.h"

#include "tests/support/expect.h"
#include "tests/support/scratch.h"

namespace earshot {
namespace {

std::string path_of(std::string_view folder, std::string_view name) {
  return path_to_utf8(path_in(utf8_to_path(folder), utf8_to_path(name)));
}

std::string name_of(std::string_view folder, std::string_view file) {
  return path_to_utf8(name_in(utf8_to_path(folder), utf8_to_path(file)));
}

TEST(FilePaths, PlainTextIsReadAsUtf8) {
  EXPECT_EQ(std::filesystem::path(std::string("église 教会")), std::filesystem::path(u8"église 教会"));
}

TEST(FilePaths, AShareKeepsItsServer) {
  EXPECT_EQ(path_of("//nas/art/levels", "../sounds/./bell.wav"), "//nas/art/sounds/bell.wav");
  EXPECT_EQ(path_of("//nas/art", "../../bell.wav"), "//nas/art/bell.wav");
  EXPECT_EQ(path_of("/game", "//nas/art/bell.wav"), "//nas/art/bell.wav");
  EXPECT_EQ(name_of("//nas/art/levels", "//NAS/Art/sounds/bell.wav"), "../sounds/bell.wav");
  EXPECT_EQ(name_of("//nas/art", "//nas/art/bell.wav"), "bell.wav");
  EXPECT_EQ(name_of("//nas/art/levels", "//nas/audio/bell.wav"), "//nas/audio/bell.wav");
  EXPECT_EQ(name_of("/nas/art", "//nas/art/bell.wav"), "//nas/art/bell.wav");
}

TEST(FilePaths, AnAbsolutePathOfTheOtherSystemIsStoredAgainAsItWas) {
  const std::string folder = is_windows ? "C:/game/levels" : "/game/levels";
  for (const char* name : {"/usr/share/bell.ogg", "D:/audio/bell.wav", "//nas/art/bell.wav", "../bell.wav"}) {
    const std::filesystem::path file = path_in(folder, name);
    EXPECT_EQ(path_to_utf8(are_apart(folder, file) ? file : name_in(folder, file)), name);
  }
}

TEST(FilePaths, WindowsTakesBackslashesAndDrives) {
  if (!is_windows) GTEST_SKIP() << "only Windows has drives";
  EXPECT_EQ(path_of(R"(C:\game)", R"(\\nas\art\bell.wav)"), "//nas/art/bell.wav");
  EXPECT_EQ(path_of(R"(C:\game\levels)", R"(..\bell.wav)"), "C:/game/bell.wav");
  EXPECT_EQ(name_of("c:/game/levels", "C:/game/bell.wav"), "../bell.wav");
  EXPECT_EQ(name_of("C:/game", "D:/game/bell.wav"), "D:/game/bell.wav");
  const ScratchFolder folder;
  const std::filesystem::path file = folder.write("a.txt", "a");
  EXPECT_EQ(absolute_file(utf8_to_path(R"(\\?\)") += file), file);
}

}  // namespace
}  // namespace earshot
