// A bake must give the same bytes whether it is interrupted, divided into shards or updated after an edit.
#include <fmt/format.h>

#include <set>

#include "core/bake/store/probe_store.h"
#include "core/base/os/files.h"
#include "core/project/file/project_file.h"
#include "tests/support/cli.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch.h"

namespace earshot {
namespace {

namespace fs = std::filesystem;

/// Two pairs of rooms, so far apart that neither pair affects the other's probes.
class Resume : public testing::Test {
 protected:
  Resume() {
    project.meshes = {{folder.write("west.obj", two_rooms().to_obj())},
                      {.file = folder.write("east.obj", two_rooms().to_obj()), .position = {120, 0, 0}}};
    save();
  }

  void save() {
    give_missing_ids(project);
    save_project(project, file);
  }

  [[nodiscard]] std::string clean_bake() const {
    const ScratchFolder elsewhere;
    cli_output({"bake", file, "--bake", elsewhere / "clean.bake", "--jobs", "1"});
    return read_file(elsewhere / "clean.bake");
  }

  [[nodiscard]] std::set<std::string> files() const {
    std::set<std::string> names;
    for (const auto& entry : fs::directory_iterator(folder.path())) names.insert(path_to_utf8(entry.path().filename()));
    return names;
  }

  [[nodiscard]] size_t probe_count() const { return cli_json({"info", file})["probes"].size(); }

  static size_t simulated_by(const Arguments& command) {
    const std::string output = cli_output(command);
    return std::stoul(output.substr(output.rfind("probes, ") + 8));
  }

  ScratchFolder folder{"earshot tést 100%a"};
  Project project{.bake = {.quality = Quality::draft}};
  std::string file = path_to_utf8(folder / "two wings.earshot");
  std::string bake = path_to_utf8(folder / "two wings.bake");
  std::set<std::string> when_done{"west.obj", "east.obj", "two wings.earshot", "two wings.bake"};
};

TEST_F(Resume, AKilledBakeKeepsTheOldFileAndGoesOnFromItsFinishedProbes) {
  cli_output({"bake", file});
  const std::string old_bytes = read_file(bake);
  project.bake.quality = Quality::standard;
  save();
  const ProbeStore parts = ProbeStore::parts_of(bake);
  ASSERT_EQ(cli_killed_when({"bake", file, "--jobs", "1"}, [&] { return parts.count() >= 3; }).exit_status,
            killed_status);
  EXPECT_TRUE(read_file(bake) == old_bytes);

  const size_t finished = parts.count();
  EXPECT_EQ(cli_json({"info", file})["bake"]["probes_waiting"], finished);
  EXPECT_THAT(cli_output({"info", file}),
              HasSubstr(fmt::format("An interrupted bake left {} finished probes", finished)));
  remove_abandoned_writes(bake + ".parts");
  const fs::path one = *fs::directory_iterator(bake + ".parts");
  fs::resize_file(one, fs::file_size(one) - 1);
  EXPECT_THAT(cli_output({"bake", file, "--dry-run"}),
              testing::StartsWith(fmt::format("{} probes", probe_count() - finished + 1)));
  EXPECT_EQ(simulated_by({"bake", file, "--jobs", "2"}), probe_count() - finished + 1);
  EXPECT_EQ(cli_json({"info", file})["bake"]["probes_waiting"], 0);
  EXPECT_TRUE(read_file(bake) == clean_bake());
  EXPECT_EQ(files(), when_done);
}

TEST_F(Resume, AFullDiskLosesNothing) {
  SKIP_ON_WINDOWS(needs_shell);
  cli_output({"bake", file});
  const std::string old_bytes = read_file(bake);
  project.tuning.materials["Wall"] = 0.3F;
  save();
  // The file size limit is large enough for each probe's file, but too small for the bake file.
  const ChildResult full = run_program(
      "sh", {"-c", R"(trap '' XFSZ; ulimit -f 8; exec "$@")", "sh", program_folder() / "earshot-cli", "bake", file});
  EXPECT_EQ(full.exit_status, 2);
  EXPECT_THAT(full.errors, HasSubstr("two wings.bake: cannot be written"));
  EXPECT_TRUE(read_file(bake) == old_bytes);
  EXPECT_EQ(simulated_by({"bake", file}), 0);
  EXPECT_TRUE(read_file(bake) == clean_bake());
  EXPECT_EQ(files(), when_done);
}

TEST_F(Resume, AnEditIsRebakedOnlyWhereItIsAndEndsAsACleanBake) {
  const size_t in_one_wing = simulated_by({"bake", file}) / 2;
  project.meshes[1].material = "carpet";
  save();
  EXPECT_EQ(simulated_by({"bake", file}), in_one_wing);
  EXPECT_TRUE(read_file(bake) == clean_bake());

  folder.write("west.obj", two_rooms().solid({{-5, 0, -3}, {-3, 9, -2}}).to_obj());
  EXPECT_EQ(simulated_by({"bake", file}), probe_count() - in_one_wing);
  EXPECT_TRUE(read_file(bake) == clean_bake());

  project.bake.volumes = {
      {.kind = BakeVolumeKind::quality, .box = {{115, 1, 1}, Vec3(2)}, .quality = Quality::standard}};
  save();
  EXPECT_EQ(simulated_by({"bake", file}), 1);
  EXPECT_TRUE(read_file(bake) == clean_bake());
}

TEST_F(Resume, NamesTimesAndLineEndingsMakeNothingStale) {
  cli_output({"bake", file});
  std::string windows_text;
  for (const char letter : two_rooms().to_obj()) windows_text += letter == '\n' ? "\r\n" : std::string(1, letter);
  project.meshes[0].file = folder.write("renamed.obj", windows_text);
  save();
  EXPECT_EQ(cli_json({"info", file})["bake"]["state"], "current");
}

TEST_F(Resume, ShardsMergeIntoTheSameBytesAndAFailedMergeDeletesNothing) {
  EXPECT_THAT(cli_refusal({"merge", file}), HasSubstr("has no shards"));
  EXPECT_THAT(cli_refusal({"bake", file, "--shard", "5/5"}), HasSubstr("I counts from 0"));
  for (const char* shard : {"4/5", "0/5"}) cli_output({"bake", file, "--shard", shard});
  cli_output({"bake", file, "--shard", "2/5", "--quality", "standard"});
  fs::resize_file(bake + ".shard-4-of-5", 300);
  project.tuning.materials["Wall"] = 0.3F;
  save();
  cli_output({"bake", file, "--shard", "3/5"});
  project.tuning.materials.clear();
  save();
  const std::set<std::string> before = files();
  EXPECT_THAT(cli_refusal({"merge", file}),
              AllOf(HasSubstr("shard-1-of-5: is missing"),
                    HasSubstr("shard-2-of-5: differs from two wings.bake.shard-0-of-5 in quality"),
                    HasSubstr("shard-3-of-5: differs from two wings.bake.shard-0-of-5 in materials"),
                    HasSubstr("shard-4-of-5: the file is damaged")));
  EXPECT_EQ(files(), before);

  EXPECT_EQ(simulated_by({"bake", file, "--shard", "0/5"}), 0);
  for (const char* shard : {"3/5", "1/5", "4/5", "2/5"}) cli_output({"bake", file, "--shard", shard});
  cli_output({"merge", file});
  EXPECT_TRUE(read_file(bake) == clean_bake());
  EXPECT_EQ(files(), when_done);
}

TEST_F(Resume, OldShardsDoNotReplaceANewerBake) {
  cli_output({"bake", file, "--shard", "0/1"});
  project.tuning.materials["Wall"] = 0.3F;
  save();
  cli_output({"bake", file});
  EXPECT_THAT(cli_refusal({"merge", file}), HasSubstr("is up to date, but its shards are stale"));
  EXPECT_EQ(cli_json({"info", file})["bake"]["state"], "current");
}

TEST_F(Resume, SlurmBakesFrozenInputsRetriesAFailedTaskAndMerges) {
  SKIP_ON_WINDOWS(needs_shell);
  const fs::path with_slurm = outside_data("../tools/with-slurm");
  if (!fs::exists(with_slurm) || run_program(with_slurm, {"true"}).exit_status != 0) {
    GTEST_SKIP() << "Slurm cannot start here; it needs " << with_slurm << ", root and the packages that it names";
  }
  const std::string expected = clean_bake();
  // The script holds the Slurm job and kills the first command. While a second command waits for the job, the script
  // corrupts a mesh and cancels one task.
  constexpr const char* script = R"(
    set -e
    cli=$1 project=$2 mesh=$3
    "$cli" bake "$project" --slurm 3 -- --partition=nowhere && exit 1
    "$cli" bake "$project" --slurm 3 -- --hold --job-name=held & first=$!
    until [ -s "${project%.earshot}.bake.farm/job" ]; do sleep 0.1; done
    kill $first
    job=$(squeue -h -n held -o %F)
    "$cli" bake "$project" --slurm 3 -- --hold --job-name=held 2> "$mesh.log" & second=$!
    until grep -q 'taking up' "$mesh.log"; do sleep 0.1; done
    echo spoilt > "$mesh"
    scancel "${job}_1"
    scontrol release "$job"
    until grep -q 'again' "$mesh.log"; do sleep 0.1; done
    scontrol release $(squeue -h -n held -o %F)
    wait $second
    cat "$mesh.log" >&2
    rm "$mesh.log")";
  const ChildResult result = run_program(with_slurm, {"timeout", "120", "sh", "-c", script, "sh",
                                                      program_folder() / "earshot-cli", file, folder / "west.obj"});
  ASSERT_EQ(result.exit_status, 0) << result.errors;
  EXPECT_THAT(result.errors,
              AllOf(HasSubstr("invalid partition"), HasSubstr("tasks running"), HasSubstr("tries shards 1 again")));
  EXPECT_TRUE(read_file(bake) == expected);
  EXPECT_EQ(files(), when_done);
}

}  // namespace
}  // namespace earshot
