// Commands that run at the same time on one project.
#include <future>
#include <random>
#include <set>

#include "core/bake/layout/probe_placement.h"
#include "core/bake/store/bake_file.h"
#include "core/bake/store/probe_store.h"
#include "tests/app/cli/furnished_project.h"

namespace earshot {
namespace {

using Concurrency = FurnishedProject;

/// Starts a slow bake, and returns once it has finished its first new probe.
std::future<ChildResult> start_slow_bake(const std::string& project, const std::string& bake) {
  auto running = std::async(std::launch::async, [project] {
    return cli({"bake", project, "--quality", "standard", "--jobs", "1"});
  });
  while (ProbeStore::parts_of(bake).count() == 0 &&
         running.wait_for(std::chrono::milliseconds(2)) != std::future_status::ready) {
  }
  return running;
}

TEST_F(Concurrency, ABakeWhoseMeshChangedWhileItRanSaysThatItIsStale) {
  auto running = start_slow_bake(project, bake);
  write_file(mesh, two_rooms().solid({{4, 0, 1}, {5, 2, 2}}).to_obj());
  const ChildResult result = running.get();
  EXPECT_EQ(result.exit_status, 0);
  EXPECT_THAT(result.errors, AllOf(HasSubstr("already stale"), HasSubstr("geometry")));
}

TEST_F(Concurrency, AColleaguesBakeCopiedOverOursLeavesNoCorruptFile) {
  const std::string theirs = path_to_utf8(folder / "theirs.bake");
  add_keys(R"({"materials": {"Wall": 0.4}})");
  cli_output({"bake", project, "--bake", theirs});
  add_keys(R"({"materials": {"Wall": 0.2}})");
  cli_output({"bake", project, "--quality", "standard", "--near", "-3,1.6,0", "--radius", "2"});
  const std::string bytes = read_file(theirs);

  auto running = start_slow_bake(project, bake);
  std::ofstream(bake, std::ios::binary) << bytes;
  const ChildResult result = running.get();
  EXPECT_EQ(result.exit_status, 0) << result.errors;
  EXPECT_THAT(result.errors, HasSubstr("must be simulated again"));
  cli_output({"bake", project, "--quality", "standard", "--bake", folder / "clean.bake"});
  EXPECT_TRUE(read_file(bake) == read_file(folder / "clean.bake"));
}

TEST_F(Concurrency, TwoEditsOfTheProjectAreMergedAndAConflictSavesNothing) {
  const Project before = stored();
  Project ours = before;
  ours.sources[0].gain_db = -3;
  cli_output({"add-door", project, "--near", "0,1,0"});
  save_project_changes(before, ours, project);
  EXPECT_EQ(stored().doors.size(), 1);
  EXPECT_EQ(stored().sources[0], ours.sources[0]);

  ours.sources[0].gain_db = -9;
  EXPECT_THAT(refusal_of([&] { save_project_changes(before, ours, project); }),
              AllOf(HasSubstr("rooms.earshot"), HasSubstr("gain_db")));
  EXPECT_EQ(stored().sources[0].gain_db, -3);
}

/// Runs random pairs of commands at once, kills some of them, and remembers what they reported as done.
class RandomCommands : public FurnishedProject {
 protected:
  struct Command {
    Arguments arguments;
    std::set<int> allowed_statuses{0};
    std::vector<size_t> probes;  ///< The probes that are in the bake file if the command succeeds.
    std::string volume;          ///< The volume that is in the project if the command succeeds.
  };

  void SetUp() override {
    FurnishedProject::SetUp();
    for (const std::string& input : {mesh, library, radio, knock}) inputs[input] = read_file(input);
    change_material(0.1F);
    layout = place_probes(*scene->level, stored());
  }

  size_t below(size_t count) { return random() % count; }

  void change_material(float absorption) {
    edit([&](Project& value) { value.tuning.materials["Wall"] = absorption; });
    original = stored();
    scene = std::make_unique<Scene>(scene_of(import_level(original), original));
    reported_probes.clear();
    finished_probes.clear();
  }

  [[nodiscard]] std::vector<size_t> probes_within(Vec3 centre, float radius_m) const {
    std::vector<size_t> probes;
    for (size_t probe = 0; probe < layout.size(); ++probe) {
      if (glm::distance(layout[probe], centre) <= radius_m) probes.push_back(probe);
    }
    return probes;
  }

  Command any_command() {
    const Arguments used{project, mesh, library, radio};
    const Vec3 at = layout[below(layout.size())];
    const std::string volume = fmt::format("volume {}", ++volume_count);
    switch (below(14)) {
      case 0:
        return {{"bake", project}, {0}, probes_within(at, infinity)};
      case 1:
        return {{"bake", project, "--shard", fmt::format("{}/2", below(2))}};
      case 2:
        return {{"merge", project}, {0, 2}};
      case 3:
      case 4:
        return {{"import", project,
                 outputs.write(volume + ".csv", fmt::format("name,center_x,center_y,center_z\n{},0,1,0\n", volume))},
                {0},
                {},
                volume};
      case 5:
        return {{"check", project, "--only", "stale", "--report", outputs / "report.html"}, {0, 1}};
      case 6:
        return {{"render", project, "--seconds", "0.2", "-o", folder / "heard.wav"}};
      case 7:
        return {{"export", project, "--target", "json", "-o", outputs.path(), "--save-preset"}, {0, 2}};
      case 8:
        return {{"bake", project, "--bake", used[below(used.size())]}, {2}};
      case 9:
        return {{"heatmap", project, "--field", "coverage", "-o",
                 below(2) == 0 ? Argument(bake) : used[below(used.size())]},
                {2}};
      default:
        return {{"bake", project, "--near", fmt::format("{},{},{}", at.x, at.y, at.z), "--radius", "2.3"},
                {0},
                probes_within(at, 2.3F)};
    }
  }

  /// A third of the commands are killed, at a random moment of the time that such a command last took.
  std::future<ChildResult> start(const Command& command) {
    using Clock = std::chrono::steady_clock;
    const bool is_killed = below(3) == 0;
    const Clock::duration delay = durations[command.arguments[0]] * below(100) / 100;
    return std::async(std::launch::async, [arguments = command.arguments, is_killed, kill_at = Clock::now() + delay] {
      return cli_killed_when(arguments, [&] { return is_killed && Clock::now() >= kill_at; });
    });
  }

  void run_pair() {
    const std::array commands{any_command(), any_command()};
    const auto started_at = std::chrono::steady_clock::now();
    std::array running{start(commands[0]), start(commands[1])};
    for (size_t one = 0; one < 2; ++one) {
      const Command& command = commands.at(one);
      const ChildResult result = running.at(one).get();
      if (result.exit_status == killed_status) {
        ++kills;
        continue;
      }
      if (one == 0) durations[command.arguments[0]] = std::chrono::steady_clock::now() - started_at;
      ASSERT_THAT(command.allowed_statuses, testing::Contains(result.exit_status))
          << command.arguments[0] << ": " << result.errors;
      if (result.exit_status != 0) continue;
      reported_probes.insert(command.probes.begin(), command.probes.end());
      if (!command.volume.empty()) reported_volumes.insert(command.volume);
    }
  }

  void expect_inputs_intact() const {
    for (const auto& [input, bytes] : inputs) ASSERT_TRUE(read_file(input) == bytes) << input;
    Project now = stored();
    for (const std::string& volume : reported_volumes)
      ASSERT_EQ(std::ranges::count(now.volumes, volume, &Volume::name), 1) << volume;
    now.volumes = original.volumes;
    now.exports = original.exports;
    now.libraries = original.libraries;
    ASSERT_TRUE(now == original);
  }

  /// A reported probe must be in the file. A probe that a killed bake had finished must stay in the file or in the
  /// parts.
  void expect_no_probe_lost() {
    const std::optional<Bake> saved = read_bake_if_present(bake);
    for (size_t probe = 0; probe < layout.size(); ++probe) {
      const bool is_saved = saved && scene->fits(saved->probe_at(layout[probe]));
      const bool is_kept = is_saved || ProbeStore::parts_of(bake).find(*scene, layout[probe], Quality::draft);
      ASSERT_TRUE(is_saved || !reported_probes.contains(probe)) << "probe " << probe;
      ASSERT_TRUE(is_kept || !finished_probes.contains(probe)) << "probe " << probe;
      if (is_kept) finished_probes.insert(probe);
    }
  }

  std::mt19937 random{1};  // NOLINT(cert-msc*): the test is meant to repeat.
  ScratchFolder outputs;
  std::map<std::string, std::string> inputs;
  Project original;
  std::unique_ptr<Scene> scene;
  std::vector<Vec3> layout;
  std::map<std::string, std::chrono::steady_clock::duration> durations;
  std::set<size_t> reported_probes;
  std::set<size_t> finished_probes;
  std::set<std::string> reported_volumes;
  int volume_count = 0;
  int kills = 0;
};

TEST_F(RandomCommands, PairsWithKillsLeaveEveryInputIntactAndEveryFinishedProbeInPlace) {
  for (int round = 1; round <= 300; ++round) {
    SCOPED_TRACE(round);
    ASSERT_NO_FATAL_FAILURE(run_pair());
    ASSERT_NO_FATAL_FAILURE(expect_inputs_intact());
    ASSERT_NO_FATAL_FAILURE(expect_no_probe_lost());
    // A new material makes every probe stale, so that there is always something to bake.
    if (round % 4 == 0) change_material(0.1F + 0.002F * static_cast<float>(round));
  }
  EXPECT_GT(measured("kills", static_cast<float>(kills)), 50);
  cli_output({"bake", project});
  EXPECT_EQ(bake_info()["state"], "current");
  for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
    EXPECT_THAT(entry.path().filename().string(), testing::Not(testing::StartsWith(".")));
  }
}

}  // namespace
}  // namespace earshot
