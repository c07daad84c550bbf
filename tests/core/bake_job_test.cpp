#include "core/bake/bake_job.h"

#include <future>

#include "core/base/files.h"
#include "tests/support/expect.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch.h"

namespace earshot {
namespace {

class BakeJobTest : public testing::Test {
 protected:
  struct Result {
    Bake bake;
    BakeProgress progress;
  };

  [[nodiscard]] Result run(const Scene& in, const Bake& start, const BakeRequest& request) const {
    const BakeJob job(in, start, request, store);
    const BakeProgress progress = job.wait(std::chrono::minutes(5));
    EXPECT_TRUE(progress.finished);
    return {job.snapshot(), progress};
  }

  ScratchFolder folder;
  ProbeStore store{folder / "store"};
  Scene scene = two_rooms().scene(0.2F);
  Bake empty = empty_bake(scene, {{-4, 1.6F, 0}, {-1, 1.6F, 0}, {2, 1.6F, 0}});
};

TEST_F(BakeJobTest, APreviewGoesNearestFirstAtDraftAndThenAtTheProjectsQuality) {
  std::vector<std::string> states;
  std::promise<const BakeJob*> started;
  const std::shared_future<const BakeJob*> running = started.get_future();
  {
    const BakeJob job(scene, empty, {.is_preview = true, .focus = {0, 1.6F, 0}, .jobs = 1}, store, [&] {
      std::string& state = states.emplace_back();
      for (const ProbePointer& probe : running.get()->snapshot().probes) {
        state += probe ? quality_names.of(probe->summary().quality).front() : '-';
      }
    });
    started.set_value(&job);
    ASSERT_TRUE(job.wait(std::chrono::minutes(5)).finished);
  }
  EXPECT_THAT(states, testing::ElementsAre("-d-", "-dd", "ddd", "dsd", "dss", "sss", "sss"));
}

TEST_F(BakeJobTest, ReusesStoredProbesUnlessTheyAreDamagedOrTheSceneChanged) {
  const BakeRequest request{.quality = Quality::draft};
  EXPECT_EQ(run(scene, empty, request).progress.simulated, 3);
  EXPECT_EQ(run(scene, empty, request).progress.simulated, 0);
  const std::filesystem::path stored = *std::filesystem::directory_iterator(folder / "store");
  write_file(stored, read_file(stored).substr(0, 120));
  const Result repaired = run(scene, empty, request);
  EXPECT_EQ(repaired.progress.simulated, 1);
  EXPECT_EQ(run(two_rooms().scene(0.3F), repaired.bake, request).progress.simulated, 3);
  store.trim(0);
  EXPECT_TRUE(std::filesystem::is_empty(folder / "store"));
}

TEST_F(BakeJobTest, AnAreaLeavesTheRestAloneAndAPreviewKeepsBetterProbes) {
  const Bake part = run(scene, empty, {.focus = {2, 1.6F, 0}, .radius_m = 1}).bake;
  EXPECT_EQ(part.probes_done(), 1);
  EXPECT_EQ(state_of(part, scene, empty.layout->positions()), BakeState::partial);
  EXPECT_EQ(count_lowered_probes(part, {.quality = Quality::draft}), 1);
  const Bake whole = run(scene, part, {.quality = Quality::draft, .is_preview = true}).bake;
  EXPECT_EQ(whole.probes[2], part.probes[2]);
  EXPECT_EQ(state_of(whole, scene, empty.layout->positions()), BakeState::current);
  EXPECT_THAT(changes_since(whole, two_rooms().scene(0.3F)), testing::ElementsAre("materials"));
}

TEST_F(BakeJobTest, GoesOnWhenItsStoreCannotBeWritten) {
  folder.write("store", "a file is in the way");
  const Result result = run(scene, empty, {.quality = Quality::draft});
  EXPECT_EQ(result.bake.probes_done(), 3);
  EXPECT_THAT(result.progress.store_failure, HasSubstr("store: cannot be created"));
}

}  // namespace
}  // namespace earshot
