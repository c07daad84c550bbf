// Two bakes of one file, interleaved step by step.
#include "core/bake/store/previous_bake.h"
#include "core/base/os/files.h"
#include "core/runtime/format/bake_format.h"
#include "core/workflow/bake_workflow.h"
#include "tests/support/expect.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch.h"
#include "tests/support/uniform_engine.h"

namespace earshot {
namespace {

class InterleavedBakes : public testing::Test {
 protected:
  /// A bake that has simulated its probes, and has not saved them yet.
  struct Unsaved {
    BakeWorkflow workflow;
    Bake in_files;
    Bake baked;

    // NOLINTNEXTLINE(modernize-use-nodiscard): most tests need only the file that is saved.
    BakeWorkflow::Saved save() const { return workflow.save(baked, in_files, workflow.scene()); }
  };

  [[nodiscard]] Scene scene_with(float absorption, const ProbeEngine& used) const {
    return {level, {.tuning = {.materials = {{"Wall", absorption}}}}, used};
  }

  [[nodiscard]] Unsaved simulate(const Scene& in, const BakeRequest& request) const {
    const BakeWorkflow workflow(in, request, {file});
    const BakeWorkflow::Start start = workflow.prepare(layout);
    // Without the parts, the bakes of a test cannot pass probes to each other before they are saved.
    const auto job = workflow.start_job(start.bake, keeps_parts ? workflow.parts() : ProbeStore(folder / "store"));
    EXPECT_TRUE(job->wait(std::chrono::minutes(1)).finished);
    return {workflow, start.in_files, job->snapshot()};
  }

  [[nodiscard]] BakeRequest only(size_t probe, Quality quality = Quality::draft) const {
    return {.quality = quality, .focus = layout.at(probe), .radius_m = 0.5F};
  }

  /// Returns the first letter of each saved probe's quality, "-" for a missing probe, and "x" for a stale one.
  [[nodiscard]] std::string saved_in(const Scene& in) const {
    std::string letters;
    for (const ProbePointer& probe : read_verified_bake(file).probes) {
      const char letter = in.fits(probe) ? quality_names.of(probe->summary().quality).front() : 'x';
      letters += probe ? letter : '-';
    }
    return letters;
  }

  bool keeps_parts = false;
  ScratchFolder folder;
  ScopedVariable cache{cache_variable, folder / "cache"};
  std::filesystem::path file = folder / "a.bake";
  std::shared_ptr<const Level> level = two_rooms().level();
  std::vector<Vec3> layout{{-3, 1.6F, 0}, {1, 1.6F, 0}, {4, 1.6F, 0}};
  UniformEngine engine{1, -10};
  Scene scene = scene_with(0.1F, engine);
  Scene edited = scene_with(0.3F, engine);
};

TEST_F(InterleavedBakes, BothAreasEndUpInTheFile) {
  const Unsaved west = simulate(scene, only(0));
  const Unsaved east = simulate(scene, only(2));
  east.save();
  EXPECT_THAT(west.save().warnings, testing::IsEmpty());
  EXPECT_EQ(saved_in(scene), "d-d");
}

TEST_F(InterleavedBakes, TheOtherWritersNewQualityStaysButAnOldOneCanBeLowered) {
  const Unsaved coarse = simulate(scene, {.quality = Quality::draft});
  simulate(scene, only(0, Quality::fine)).save();
  coarse.save();
  EXPECT_EQ(saved_in(scene), "fdd");

  const Unsaved elsewhere = simulate(scene, only(2, Quality::standard));
  simulate(scene, only(0, Quality::draft)).save();
  elsewhere.save();
  EXPECT_EQ(saved_in(scene), "dds");
}

TEST_F(InterleavedBakes, ASlowBakeOfAnOlderLevelDoesNotReplaceANewerBake) {
  keeps_parts = true;
  const Unsaved slow = simulate(scene, {.quality = Quality::fine});
  simulate(edited, only(1)).save();
  EXPECT_THAT(slow.workflow.save(slow.baked, slow.in_files, edited).warnings,
              testing::ElementsAre(HasSubstr("edited level")));
  EXPECT_EQ(saved_in(edited), "-d-");
  EXPECT_EQ(WaitingProbes(file, scene).count(layout, read_verified_bake(file)), 3) << "the edit may yet be undone";

  // The newer probe also stays if the project has changed once more, in a way that leaves the probe valid.
  const Scene edited_twice(level, {.tuning = {.materials = {{"Wall", 0.3F}}}, .bake = {.probe_spacing_m = 3}}, engine);
  EXPECT_TRUE(slow.workflow.save(slow.baked, slow.in_files, edited_twice).is_superseded);
  EXPECT_EQ(saved_in(edited), "-d-");
}

TEST_F(InterleavedBakes, ProbesOfAFileThatWasOverwrittenInPlaceAreNeverCopied) {
  // The colleague's file has valid tiles at the same offsets, so their checksums alone would not reveal it.
  const UniformEngine colleagues_engine(1, -28);
  simulate(scene_with(0.3F, colleagues_engine), {.quality = Quality::draft}).save();
  const std::string colleagues = read_file(file);
  std::filesystem::remove(file);
  simulate(scene, only(0)).save();
  const Unsaved ours = simulate(scene, {.quality = Quality::draft});
  std::ofstream(file, std::ios::binary) << colleagues;
  EXPECT_THAT(refusal_of([&] { save_bake(ours.baked, folder / "copy.bake"); }), HasSubstr("a.bake: was overwritten"));

  EXPECT_EQ(ours.save().lost_probes, 1);
  EXPECT_TRUE(read_file(file) == colleagues);
  EXPECT_EQ(simulate(scene, {.quality = Quality::draft}).save().lost_probes, 0);
  EXPECT_EQ(saved_in(scene), "ddd");
  EXPECT_TRUE(read_file(previous_bake_file(file)) == colleagues);
}

TEST_F(InterleavedBakes, AStalePreviewOutsideTheAreaIsNotSaved) {
  simulate(scene, only(1)).save();
  Unsaved area = simulate(edited, only(0));
  area.baked.probes[2] = simulate_probe(scene, layout[2], Quality::draft);
  area.save();
  EXPECT_EQ(saved_in(edited), "dx-");
}

TEST_F(InterleavedBakes, WhatAnInterruptedFarmFinishedIsCountedAndReused) {
  std::filesystem::create_directory(farm_folder_of(file));
  const BakeRequest west = only(0);
  ShardFile::of(bake_probes(scene, layout, Quality::draft), west, engine.id())
      .save(shard_file_of(farm_bake_of(file), west.shard));
  ProbeStore::parts_of(shard_file_of(farm_bake_of(file), {1, 2}))
      .save(*simulate_probe(scene, layout[1], Quality::standard));
  EXPECT_EQ(WaitingProbes(file, scene).count(layout, {}), 2);
  simulate(scene, only(2)).save();
  EXPECT_EQ(saved_in(scene), "dsd");
  EXPECT_EQ(WaitingProbes(file, scene).count(layout, read_verified_bake(file)), 0);
}

TEST_F(InterleavedBakes, AFailedBackupIsReportedAndKeepsTheEarlierBackup) {
  simulate(scene, only(0)).save();
  const std::string first = read_file(file);
  simulate(scene, only(1)).save();
  std::filesystem::permissions(previous_bake_file(file), std::filesystem::perms::owner_read);
  EXPECT_THAT(simulate(scene, only(2)).save().warnings, testing::ElementsAre(HasSubstr("could not be kept")));
  EXPECT_EQ(saved_in(scene), "ddd");
  EXPECT_TRUE(read_file(previous_bake_file(file)) == first);
}

TEST_F(InterleavedBakes, ADamagedBakeDoesNotDisplaceAGoodBackup) {
  simulate(scene, only(0)).save();
  const std::string first = read_file(file);
  simulate(scene, only(1)).save();
  std::filesystem::resize_file(file, 100);
  simulate(scene, only(2)).save();
  EXPECT_TRUE(read_file(previous_bake_file(file)) == first);
}

}  // namespace
}  // namespace earshot
