// Slurm's unusual setups. Scripts stand in for Slurm where one node cannot show the behaviour.
#include "tests/app/cli/furnished_project.h"

namespace earshot {
namespace {

/// Stand-ins for Slurm's commands, on a site with two clusters. sbatch runs the tasks at once, and hides their shards.
class MockSlurm : public FurnishedProject {
 protected:
  void SetUp() override {
    FurnishedProject::SetUp();
    add_command("scontrol", "echo 'MaxArraySize            = 1001'");
    add_command("sbatch", R"sh(
      echo "$*" >> "$here/submitted"
      while [ "${1#-}" != "$1" ]; do
        case $1 in --chdir=*) cd "${1#*=}";; --array=*) tasks=${1#*=};; esac
        shift
      done
      for task in $(seq "${tasks%-*}" "${tasks#*-}"); do SLURM_ARRAY_TASK_ID=$task sh "$@"; done
      pwd > "$here/farm"
      mv frozen.bake.shard-* "$here"
      echo '77;far')sh");
  }

  void add_command(const std::string& name, const std::string& script) const {
    const auto file = commands.write(name, "#!/bin/sh\nhere=$(dirname \"$0\")\n" + script + "\n");
    std::filesystem::permissions(file, std::filesystem::perms::owner_all);
  }

  [[nodiscard]] auto submissions() const { return std::ranges::count(read_file(commands / "submitted"), '\n'); }

  ScratchFolder commands;
  ScopedVariable path{"PATH", commands.path().string() + ":/usr/bin:/bin"};
};

TEST_F(MockSlurm, AJobOnAnotherClusterIsFollowedThereWhateverTheUsersDefaults) {
  // The job runs for three polls. A poll of the wrong cluster, or with a filter, sees nothing and does not count.
  add_command("squeue", R"sh(
    case "$*" in *--clusters=far*) ;; *) exit 0;; esac
    [ -z "$SQUEUE_PARTITION" ] || exit 0
    echo 'CLUSTER: far'
    echo >> "$here/polls"
    [ "$(wc -l < "$here/polls")" -le 3 ] && echo 'RUNNING 77 0 None' && exit 0
    mv "$here"/frozen.bake.shard-* "$(cat "$here/farm")"
    echo 'COMPLETED 77 0 None')sh");
  const ScopedVariable filter("SQUEUE_PARTITION", "debug");
  EXPECT_THAT(cli({"bake", project, "--slurm", "2", "--", "--clusters=far"}).errors,
              AllOf(HasSubstr("job 77 on far"), HasSubstr("1 tasks running")));
  EXPECT_EQ(submissions(), 1);
  EXPECT_EQ(bake_info()["state"], "current");
}

TEST_F(MockSlurm, AShardThatAppearsLateIsWaitedFor) {
  add_command("squeue", R"sh(
    (sleep 2; mv "$here"/frozen.bake.shard-* "$(cat "$here/farm")") > /dev/null 2>&1 &
    printf 'COMPLETED 77 0 None\nCOMPLETED 77 1 None\n')sh");
  EXPECT_THAT(cli({"bake", project, "--slurm", "2"}).errors, HasSubstr("waiting for 2 shards to appear"));
  EXPECT_EQ(submissions(), 1);
  EXPECT_EQ(bake_info()["state"], "current");
}

TEST_F(MockSlurm, FailedTasksAreNotWaitedForAndEndAfterThreeAttempts) {
  add_command("squeue", R"(printf 'FAILED 77 0 NonZeroExitCode\nTIMEOUT 77 1 TimeLimit\n')");
  EXPECT_THAT(cli_refusal({"bake", project, "--slurm", "2"}),
              AllOf(HasSubstr("failed 3 times"), testing::Not(HasSubstr("to appear"))));
  EXPECT_EQ(submissions(), 3);
}

using RealSlurm = FurnishedProject;

TEST_F(RealSlurm, ShardsBeyondMaxArraySizeRunThrottledInSeveralArrays) {
  const std::filesystem::path with_slurm = outside_data("../tools/with-slurm");
  if (!std::filesystem::exists(with_slurm) || run_program(with_slurm, {"true"}).exit_status != 0) {
    GTEST_SKIP() << "Slurm cannot start here; it needs " << with_slurm << ", root and the packages that it names";
  }
  cli_output({"bake", project, "--bake", folder / "clean.bake"});
  constexpr const char* script = R"(
    set -e
    sed -i 's/^SchedulerParameters=.*/&,max_array_tasks=2/' "$SLURM_CONF"
    scontrol reconfigure
    if sbatch --array=0-2 --output=/dev/null --wrap true; then exit 1; fi
    SQUEUE_USERS=nobody SQUEUE_STATES=suspended SQUEUE_NAMES=other "$1" bake "$2" --slurm 5 --throttle 1
    scontrol show job | grep -q ArrayTaskThrottle=1
    squeue --noheader --array --states=all --format=%T)";
  const ChildResult result =
      run_program(with_slurm, {"timeout", "200", "sh", "-c", script, "sh", program_folder() / "earshot-cli", project});
  ASSERT_EQ(result.exit_status, 0) << result.errors;
  EXPECT_THAT(result.errors,
              AllOf(testing::ContainsRegex("job [0-9]+,[0-9]+,[0-9]+ has 5 tasks"), HasSubstr("waiting (Dependency)"),
                    testing::Not(HasSubstr("2 tasks running")), testing::Not(HasSubstr("tries shards"))));
  EXPECT_THAT(result.output, testing::EndsWith(" s\nCOMPLETED\nCOMPLETED\nCOMPLETED\nCOMPLETED\nCOMPLETED\n"));
  EXPECT_TRUE(read_file(bake) == read_file(folder / "clean.bake"));
}

}  // namespace
}  // namespace earshot
