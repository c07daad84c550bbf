// Tests what the user's cache keeps of a large level.
#include "core/base/os/system.h"
#include "core/level/cache.h"
#include "tests/app/cli/cli_test.h"
#include "tests/support/large_level.h"

namespace earshot {
namespace {

/// Two rooms with a rug of many small triangles. The name of the walls' texture decides their material.
class LargeLevel : public testing::Test {
 protected:
  void SetUp() override {
    const TestMesh level = two_rooms_with_a_fine_rug();
    ASSERT_GT(level.mesh().triangles.size(), fewest_cached_triangles);
    folder.write("level.obj", "mtllib level.mtl\n" + level.to_obj());
    folder.write("level.mtl", "newmtl Rug\n");
    folder.write("level.earshot", R"({"format": 1, "level": {"meshes": [{"path": "level.obj"}]},
      "bake": {"quality": "draft", "auto_probes": false, "pinned_probes": [[-3, 1.6, 0]]}})");
    cli_output({"bake", project});
  }

  [[nodiscard]] ChildResult query() const {
    ChildResult result = cli({"query", project, "--source", "3,1.6,2", "--listener", "-3,1.6,0", "--json"});
    EXPECT_EQ(result.exit_status, 0) << result.errors;
    return result;
  }

  [[nodiscard]] static std::vector<std::filesystem::path> cached_files(std::string_view kind) {
    std::vector<std::filesystem::path> files = entries_of(user_cache_folder() / "levels");
    std::erase_if(files, [&](const auto& file) { return !path_to_utf8(file.filename()).starts_with(kind); });
    return files;
  }

  /// Replaces some text in a file, which keeps its time of writing.
  void replace_in(std::string_view name, std::string_view before, std::string_view after) const {
    const auto written = last_write_time(folder / name);
    std::string text = read_file(folder / name);
    ASSERT_THAT(text, HasSubstr(std::string(before)));
    folder.write(name, text.replace(text.find(before), before.size(), after));
    last_write_time(folder / name, written);
  }

  ScratchFolder folder;
  ScratchFolder cache_folder;
  ScopedVariable cache{cache_variable, cache_folder.path()};
  std::filesystem::path project = folder / "level.earshot";
};

TEST_F(LargeLevel, AQueryOrAnExportDoesNotImportItWhileItsContentIsUnchanged) {
  ASSERT_EQ(cached_files("mesh").size(), 1);
  remove(cached_files("mesh").front());
  folder.write("level.obj", read_file(folder / "level.obj"));
  replace_in("level.earshot", R"("bake")",
             R"("volumes": [{"name": "hall", "center": [0, 1, 0], "size": [2, 2, 2]}], "bake")");
  EXPECT_THAT(query().errors, testing::Not(HasSubstr("stale")));
  cli_output({"export", project, "--target", "godot", "-o", folder / "export"});
  EXPECT_TRUE(exists(folder / "export/earshot_rooms.tscn"));
  EXPECT_THAT(cached_files("mesh"), testing::IsEmpty());
}

TEST_F(LargeLevel, StalenessFollowsTheContentOfEveryFileAndTheSettings) {
  for (const auto& [file, before, after] : {std::array{"level.obj", "v -6 ", "v -7 "},
                                            {"level.mtl", "Rug\n", "Rug\nnewmtl Wall\nmap_Kd carpet.png\n"},
                                            {"level.earshot", R"("draft")", R"("draft", "clutter": 0.3)"}}) {
    SCOPED_TRACE(file);
    replace_in(file, before, after);
    const std::string errors = query().errors;
    EXPECT_THAT(errors, HasSubstr("1 probe is out of date"));
    EXPECT_EQ(query().errors, errors);
    replace_in(file, after, before);
    EXPECT_THAT(query().errors, testing::Not(HasSubstr("stale")));
  }
  remove(folder / "level.obj");
  EXPECT_THAT(query().errors, HasSubstr("level.obj: no such file; cannot tell"));
}

TEST_F(LargeLevel, ItsBakeIsVerifiedAgainOnceItIsWrittenTo) {
  EXPECT_THAT(query().output, HasSubstr(R"("status":"ok")"));
  EXPECT_EQ(cached_files("verified").size(), 1);
  std::string bytes = read_file(folder / "level.bake");
  bytes.back() ^= 1;
  folder.write("level.bake", bytes);
  last_write_time(folder / "level.bake", last_write_time(folder / "level.bake") + std::chrono::seconds(2));
  EXPECT_THAT(cli_refusal({"query", project, "--source", "3,1.6,2", "--listener", "-3,1.6,0"}),
              AllOf(HasSubstr("level.bake"), HasSubstr("checksum")));
}

TEST_F(LargeLevel, ItsResultsAreTheSameFromTheCacheAndDespiteDamageToIt) {
  replace_in("level.earshot", "false", "true");
  const auto results = [&] {
    return cli_output({"info", project, "--json"}) + cli_output({"probes", project}) +
           cli_output({"rooms", project, "--json"}) + query().output;
  };
  std::filesystem::remove_all(user_cache_folder() / "levels");
  const std::string computed = results();
  for (const char* kind : {"mesh", "tree", "floors", "probes", "verdict"})
    EXPECT_EQ(cached_files(kind).size(), 1) << kind;
  EXPECT_EQ(results(), computed);
  for (const std::filesystem::path& file : cached_files("")) {
    std::string bytes = read_file(file);
    bytes[bytes.size() / 2] ^= 0x40;
    write_file(file, bytes);
  }
  EXPECT_EQ(results(), computed);
}

}  // namespace
}  // namespace earshot
