#include "core/base/os/files.h"

#include <thread>
#include <utility>

#include "core/base/os/input_file.h"
#include "tests/support/expect.h"
#include "tests/support/scratch.h"

namespace earshot {
namespace {

using namespace std::chrono_literals;

TEST(Files, RefusalsNameTheFileAndTheCause) {
  const ScratchFolder folder;
  EXPECT_THAT(refusal_of([&] { read_file(folder / "gone.obj"); }), HasSubstr("gone.obj: no such file"));
  EXPECT_THAT(refusal_of([&] { read_file(folder.write("empty.obj", "")); }), HasSubstr("empty.obj: the file is empty"));
  EXPECT_THAT(refusal_of([&] { read_file(folder.path()); }), HasSubstr("is a folder"));
  EXPECT_THAT(refusal_of([&] { write_file(folder / "no/such.txt", "x"); }),
              HasSubstr("such.txt: cannot be written: No such"));
}

TEST(Files, AnUnfinishedWriteLeavesTheOldFileAndNothingElse) {
  const ScratchFolder folder;
  const auto file = folder.write("kept.txt", "old");
  AtomicFile(file).write("new");
  EXPECT_EQ(read_file(file), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(Files, AReadOnlyFileIsNeverReplaced) {
  const ScratchFolder folder;
  const auto file = folder.write("locked.txt", "old");
  std::filesystem::permissions(file, std::filesystem::perms::owner_read);
  EXPECT_THAT(refusal_of([&] { write_file(file, "new"); }), HasSubstr("read-only"));
  EXPECT_EQ(read_file(file), "old");
}

TEST(Files, ALinkToItselfIsRefused) {
  SKIP_ON_WINDOWS(needs_links);
  const ScratchFolder folder;
  std::filesystem::create_symlink("loop.obj", folder / "loop.obj");
  EXPECT_THAT(refusal_of([&] { read_file(folder / "loop.obj"); }),
              HasSubstr("loop.obj: cannot be read: Too many levels"));
}

TEST(Files, AnOpenFileIsReplacedAndItsReaderKeepsTheOldContent) {
  const ScratchFolder folder;
  const auto file = folder.write("level.bake", std::string(100'000, 'o'));
  {
    InputFile reader(file);
    write_file(file, "new");
    write_file(file, "newer");
    EXPECT_EQ(read_file(file), "newer");
    std::string ending(10, ' ');
    EXPECT_EQ(reader.read_at(99'997, ending), 3);
    EXPECT_EQ(ending, "ooo       ");
  }
  EXPECT_THAT(entries_of(folder.path()), testing::ElementsAre(file));
}

TEST(Files, AWriteOutlastsAProgramThatHoldsTheFileForAMoment) {
  const ScratchFolder folder;
  const auto file = folder.write("level.bake", "old");
  AtomicFile output(file);
  output.write("new");
  // On Windows, a standard stream forbids renaming its file, as a virus scanner may.
  std::ifstream old_holder(file);
  std::ifstream new_holder(output.temporary_file());
  const std::jthread scanner([&] {
    for (std::ifstream* holder : {&new_holder, &old_holder}) {
      std::this_thread::sleep_for(200ms);
      holder->close();
    }
  });
  output.commit();
  EXPECT_EQ(read_file(file), "new");
}

TEST(Files, AFileThatWindowsHoldsForGoodIsRefusedAndKept) {
  if (!is_windows) GTEST_SKIP() << "only Windows lets a reader forbid renaming";
  const ScratchFolder folder;
  const auto file = folder.write("table.csv", "old");
  const std::ifstream spreadsheet(file);
  EXPECT_THAT(refusal_of([&] { write_file(file, "new"); }),
              HasSubstr("table.csv: cannot be written: another program has it open"));
  EXPECT_EQ(read_file(file), "old");
  EXPECT_THAT(entries_of(folder.path()), testing::ElementsAre(file));
}

TEST(Files, NamesOfAnyScriptAndLongPathsAreWrittenListedAndRead) {
  const ScratchFolder folder;
  std::filesystem::path deep = folder.path();
  for (int depth = 0; depth < 8; ++depth) deep /= utf8_to_path("Ünterordner 教会 with a very long name \U0001F3B5");
  std::filesystem::create_directories(deep);
  const std::filesystem::path file = deep / utf8_to_path("Собор.earshot");
  ASSERT_GT(file.native().size(), 330);
  write_file(file, "old");
  write_file(file, "a\r\n\x1A\n");
  EXPECT_EQ(read_file(file), "a\r\n\x1A\n");
  EXPECT_THAT(entries_of(deep), testing::ElementsAre(file));
  EXPECT_EQ(absolute_file(deep / "sub" / ".." / file.filename()), file);
}

TEST(Files, TwoWritesWithinASecondHaveDifferentTimes) {
  const ScratchFolder folder;
  EXPECT_EQ(write_time_of(folder / "a"), WriteTime::min());
  WriteTime before = write_time_of(folder.write("a", "1"));
  for (int count = 0; count < 3; ++count) {
    std::this_thread::sleep_for(40ms);
    const WriteTime now = write_time_of(folder.write("a", "1"));
    EXPECT_GT(now, std::exchange(before, now));
  }
}

TEST(Files, LocksMakeWritersTakeTurns) {
  const ScratchFolder folder;
  const auto file = folder.write("count", "0");
  {
    std::vector<std::jthread> writers(4);
    for (std::jthread& writer : writers) {
      writer = std::jthread([&] {
        for (int turn = 0; turn < 25; ++turn) {
          const FileLock lock = lock_for_writing(file);
          write_file(file, std::to_string(std::stoi(read_file(file)) + 1));
        }
      });
    }
  }
  EXPECT_EQ(read_file(file), "100");
  EXPECT_THAT(entries_of(folder.path()), testing::ElementsAre(file));
}

}  // namespace
}  // namespace earshot
