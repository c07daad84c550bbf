#include <atomic>
#include <condition_variable>
#include <future>
#include <mutex>
#include <thread>

#include "core/base/os/child_process.h"
#include "core/base/os/files.h"
#include "core/base/os/system.h"
#include "tests/support/expect.h"
#include "tests/support/scratch.h"

namespace earshot {
namespace {

std::filesystem::path test_child() {
  return program_folder() / "earshot-test-child";
}

TEST(ChildProcess, ArgumentsStayText) {
  const std::vector<std::string> words{"$HOME; `x`", "%PATH% & ^",         "",  R"(a "b" \"c\\")", R"(C:\two words\)",
                                       "*",          "né 教会 \U0001F3B5", "\t"};
  std::vector<std::string> arguments{"echo"};
  arguments.insert(arguments.end(), words.begin(), words.end());
  EXPECT_EQ(run_child(test_child(), arguments).output, fmt::format("{}\n", fmt::join(words, "\n")));
}

TEST(ChildProcess, BothOutputsArriveWholeAndUnchanged) {
  const ChildResult result = run_child(test_child(), {"flood"});
  std::string every_byte(1'000'000, '\0');
  for (size_t place = 0; place < every_byte.size(); ++place) every_byte[place] = static_cast<char>(place);
  EXPECT_EQ(result.exit_status, 0);
  EXPECT_TRUE(result.output == every_byte);
  EXPECT_EQ(result.errors.size(), 1'000'000);
}

TEST(ChildProcess, ACrashAndAMissingProgramAreReported) {
  EXPECT_EQ(run_child(test_child(), {"abort"}).exit_status, is_windows ? 3 : 128 + 6);
  EXPECT_THAT(refusal_of([] { run_child("no-such-program", {}); }), HasSubstr("no-such-program: cannot be started"));
}

TEST(ChildProcess, HiddenVariablesAreNotInherited) {
  const ScopedVariable variable("EARSHOT_SECRET", "1");
  EXPECT_EQ(run_child(test_child(), {"variable", "EARSHOT_SECRET"}, {}, {"OTHER_*"}).output, "1");
  EXPECT_EQ(run_child(test_child(), {"variable", "EARSHOT_SECRET"}, {}, {"EARSHOT_*"}).output, "unset");
}

TEST(ChildProcess, AStoppedChildReleasesItsLock) {
  const ScratchFolder folder;
  const std::filesystem::path file = folder / "level.bake";
  const auto stop = std::make_unique<std::stop_source>();
  std::future<ChildResult> child = std::async(std::launch::async, [&] {
    return run_child(test_child(), {"hold-lock", path_to_utf8(file)}, stop->get_token());
  });
  while (!std::filesystem::exists(file))
    ASSERT_EQ(child.wait_for(std::chrono::milliseconds(5)), std::future_status::timeout);
  EXPECT_FALSE(FileLock::remove_if_abandoned(lock_file_of(file)));
  const FileLock lock(lock_file_of(file), [&] { stop->request_stop(); });
  EXPECT_TRUE(stop->stop_requested());
  stop->request_stop();
  EXPECT_EQ(child.get().exit_status, 128 + 9);
}

TEST(System, ItKnowsItsCoresMemoryAndTime) {
  EXPECT_THAT(usable_cores(), AllOf(testing::Ge(1U), testing::Le(std::thread::hardware_concurrency())));
  EXPECT_THAT(free_memory_bytes(), AllOf(testing::Gt(1e7), testing::Lt(1e14)));
  const double before_s = process_time_s();
  std::this_thread::sleep_for(std::chrono::milliseconds(300));
  EXPECT_LT(process_time_s() - before_s, 0.2) << "sleeping uses no CPU time";
}

TEST(Threads, OneThatWaitsForAStopRequestAlwaysEnds) {
  if (!is_windows) GTEST_SKIP() << "only the Windows build replaces the library's semaphore";
  constexpr int rounds = 1000;
  int ended = 0;
  for (int round = 0; round < rounds; ++round) {
    std::mutex mutex;
    std::condition_variable_any never_notified;
    std::atomic<bool> has_started = false;
    const std::jthread sleeper([&](const std::stop_token& quit) {
      std::unique_lock lock(mutex);
      has_started = true;
      never_notified.wait(lock, quit, [] { return false; });
      ++ended;
    });
    while (!has_started) std::this_thread::yield();
  }
  EXPECT_EQ(ended, rounds);
}

}  // namespace
}  // namespace earshot
