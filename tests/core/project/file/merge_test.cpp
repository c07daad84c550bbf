#include "core/base/os/files.h"
#include "core/project/file/project_file.h"
#include "tests/support/cli.h"
#include "tests/support/scratch.h"

namespace earshot {
namespace {

class Merge : public testing::Test {
 protected:
  using Change = std::function<void(Project&)>;

  Merge() { give_missing_ids(base); }

  /// Saves the three versions, and returns their files in the order base, ours, theirs.
  [[nodiscard]] std::array<std::string, 3> save_versions(const Change& ours, const Change& theirs) const {
    std::array<Project, 3> versions{base, base, base};
    ours(versions[1]);
    theirs(versions[2]);
    const std::array<std::string, 3> files{path_to_utf8(folder / "base"), path_to_utf8(folder / "ours"),
                                           path_to_utf8(folder / "theirs")};
    for (size_t version = 0; version < 3; ++version) save_project(versions[version], files[version]);
    return files;
  }

  void expect_both(const Change& ours, const Change& theirs) const {
    Project expected = base;
    ours(expected);
    theirs(expected);
    Warnings warnings;
    EXPECT_EQ(load_project(folder / "ours", warnings), expected);
  }

  ScratchFolder folder;
  Project base{.meshes = {{folder / "level.obj"}},
               .tuning = {.materials = {{"A", "brick"}, {"B", "wood"}}},
               .sources = {{.name = "first", .sound = folder / "a.wav"}, {.name = "second"}, {.name = "third"}}};
};

TEST_F(Merge, PlainGitMergesEditsToNeighbouringObjects) {
  const Change ours = [](Project& project) {
    project.tuning.materials["A"] = "marble";
    project.sources[0].loop = false;
    project.sources[0].path = Path{{{1, 2, 3}}};
    project.bake.quality = Quality::fine;
  };
  const Change theirs = [](Project& project) {
    project.tuning.materials["B"] = 0.5F;
    project.sources[1].name = "renamed";
    project.sources[2].position = {1, 1, 1};
    project.sources.push_back({.name = "new", .id = "n"});
    project.bake.auto_probes = false;
  };
  SKIP_ON_WINDOWS(needs_shell);
  const auto files = save_versions(ours, theirs);
  ASSERT_EQ(run_child("git", {"merge-file", files[1], files[0], files[2]}).exit_status, 0);
  expect_both(ours, theirs);
}

TEST_F(Merge, TheDriverAlsoMergesAdditionsInTheSamePlace) {
  const Change ours = [](Project& project) {
    project.sources.push_back({.name = "mine", .id = "m"});
    project.sources[1].gain_db = -3;
    project.tuning.materials["C"] = "sand";
  };
  const Change theirs = [](Project& project) {
    project.sources[1].loop = false;
    project.sources.erase(project.sources.begin() + 2);
    project.sources.push_back({.name = "yours", .id = "y"});
    project.tuning.materials["D"] = "snow";
  };
  const auto files = save_versions(ours, theirs);
  cli_output({"merge-project", files[0], files[1], files[2]});
  expect_both(ours, theirs);
}

TEST_F(Merge, TheDriverLeavesPathsAsTheyAreWritten) {
  const std::string text =
      R"({"format": 1, "level": {"meshes": [{"path": "../../../../../a.obj"}, {"path": "/art/b.obj"}]}})";
  cli_output({"merge-project", folder.write("base", text), folder.write("ours", text), folder.write("theirs", text)});
  EXPECT_THAT(read_file(folder / "ours"), AllOf(HasSubstr(R"("../../../../../a.obj")"), HasSubstr(R"("/art/b.obj")")));
}

TEST_F(Merge, TheDriverNamesAConflictAndChangesNothing) {
  const Change ours = [](Project& project) { project.sources[1].gain_db = -3; };
  const auto files = save_versions(ours, [](Project& project) { project.sources[1].gain_db = 3; });
  EXPECT_THAT(cli_refusal({"merge-project", files[0], files[1], files[2]}), HasSubstr("sources.second.gain_db"));
  expect_both(ours, [](Project& /*project*/) {});
}

}  // namespace
}  // namespace earshot
