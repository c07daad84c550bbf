// No output may replace an input, and links, read-only folders and kills must not hide or lose anything.
#include "tests/app/cli/furnished_project.h"

namespace earshot {
namespace {

using Overwriting = FurnishedProject;

TEST_F(Overwriting, NoCommandWritesOverAFileOfTheProjectByAnySpellingOrLink) {
  namespace fs = std::filesystem;
  cli_output({"bake", project});
  const ScratchFolder links;
  if (!is_windows) fs::create_directory_symlink(folder.path(), links / "folder");
  const auto before = contents();
  for (const std::string& used : {project, bake, mesh, library, radio, knock}) {
    const fs::path name = fs::path(used).filename();
    fs::create_hard_link(used, links / "hard.out");
    std::vector<fs::path> outputs{used, folder.path() / "." / name, links / "hard.out"};
    if (is_windows) {
      std::string capitalised = path_to_utf8(name);
      capitalised[0] = static_cast<char>(std::toupper(capitalised[0]));
      outputs.push_back(folder / capitalised);
    } else {
      fs::create_symlink(used, links / "soft.out");
      outputs.insert(outputs.end(), {links / "folder" / name, links / "soft.out"});
    }
    for (const fs::path& output : outputs) {
      std::vector<Arguments> commands{{"check", project, "--report", output},
                                      {"check", project, "--junit", output},
                                      {"render", project, "--seconds", "0.1", "-o", output},
                                      {"heatmap", project, "--field", "total", "-o", output},
                                      {"diff", project, bake, "-o", output}};
      if (used != bake) commands.push_back({"bake", project, "--bake", output});
      if (used != bake) commands.push_back({"merge", project, "--bake", output});
      for (const auto& command : commands) {
        EXPECT_THAT(cli_refusal(command), HasSubstr("so it is not replaced")) << command[0] << ' ' << output;
      }
    }
    fs::remove(links / "soft.out");
    fs::remove(links / "hard.out");
  }
  EXPECT_TRUE(contents() == before);
}

TEST_F(Overwriting, ACommandsOtherInputsAndOtherLevelsFilesAreSafeToo) {
  const std::string other = path_to_utf8(folder / "other.dat");
  cli_output({"bake", project, "--bake", other});
  std::filesystem::copy_file(project, folder / "cellar.earshot");
  const std::string materials = path_to_utf8(folder.write("two rooms.mtl", "newmtl Wall\n"));
  const std::string hrtf = path_to_utf8(folder.write("ears.sofa", "measurements"));
  const auto before = contents();
  for (const Arguments& command : std::vector<Arguments>{
           {"new", mesh, "-o", mesh, "--force"},
           {"new", mesh, "--include", library, "-o", library, "--force"},
           {"heatmap", project, "--bake", other, "--field", "total", "-o", other},
           {"heatmap", project, "--field", "coverage", "-o", bake},
           {"render", project, "--seconds", "0.1", "--output", "binaural", "--hrtf", hrtf, "-o", hrtf},
           {"calibrate", radio, "--decay", "1", "-o", folder / "cellar.earshot"},
           {"check", project, "--report", materials},
           {"check", project, "--report", folder / "qa", "--junit", folder / "qa"}}) {
    EXPECT_THAT(cli_refusal(command), HasSubstr("so it is not replaced")) << command[0] << ' ' << command.back();
  }
  EXPECT_TRUE(contents() == before);
}

TEST_F(Overwriting, AnExportNeitherReplacesNorRemovesASoundOfTheProject) {
  std::filesystem::create_directory(folder / "reverbs");
  const std::filesystem::path sound = folder.write("reverbs/Earshot_my_indoor_hall.wav", read_file(radio));
  edit([&](Project& value) { value.sources[0].sound = sound; });
  const auto before = contents();
  EXPECT_THAT(cli_refusal({"export", project, "--target", "wwise", "-o", folder.path()}),
              HasSubstr("Earshot_my_indoor_hall.wav: is a sound of the project"));
  EXPECT_TRUE(contents() == before);
}

TEST_F(Overwriting, ABakeReplacesOnlyABakeOrADamagedOneOfTheDefaultName) {
  const std::string notes = path_to_utf8(folder.write("notes.txt", "my notes"));
  EXPECT_THAT(cli_refusal({"bake", project, "--bake", notes}),
              HasSubstr("is not an Earshot bake, so it is not replaced"));
  EXPECT_EQ(read_file(notes), "my notes");

  const std::string other = path_to_utf8(folder.write("other.bin", ""));
  for (int run = 0; run < 2; ++run) cli_output({"bake", project, "--bake", other});
  std::filesystem::resize_file(other, 500);
  EXPECT_THAT(cli_refusal({"bake", project, "--bake", other}), AllOf(HasSubstr("damaged"), HasSubstr("not replaced")));

  std::filesystem::rename(other, bake);
  EXPECT_THAT(cli({"bake", project}).errors, HasSubstr("it will be replaced"));
  EXPECT_EQ(bake_info()["state"], "current");
}

TEST_F(Overwriting, AReadOnlyProjectStartsFromItsBakeAndUsesWhicheverIsCurrent) {
  SKIP_ON_WINDOWS(needs_read_only_folder);
  cli_output({"bake", project});
  const size_t probes = bake_info()["probes_done"];
  std::optional<ReadOnlyFolder> read_only(folder.path());
  EXPECT_THAT(cli_output({"bake", project, "--near", "-3,1.6,0", "--radius", "2"}),
              HasSubstr(fmt::format("{0} of {0} probes, 0 simulated", probes)));
  EXPECT_EQ(bake_info()["state"], "current");

  // An update brings a changed level and its bake, with an older date than the one in the cache.
  read_only.reset();
  add_keys(R"({"materials": {"Wall": 0.4}})");
  cli_output({"bake", project});
  std::filesystem::last_write_time(bake, std::filesystem::last_write_time(bake) - std::chrono::hours(24));
  read_only.emplace(folder.path());
  EXPECT_EQ(bake_info()["state"], "current");

  read_only.reset();
  add_keys(R"({"materials": {"Wall": 0.2}})");
  read_only.emplace(folder.path());
  EXPECT_EQ(bake_info()["state"], "stale");
  cli_output({"bake", project});
  EXPECT_EQ(bake_info()["state"], "current");
}

TEST_F(Overwriting, ALinkedProjectOrLibraryFindsItsFilesBesideItsTarget) {
  SKIP_ON_WINDOWS(needs_links);
  const ScratchFolder desk;
  const std::string link = path_to_utf8(desk / "shortcut.earshot");
  std::filesystem::create_symlink(project, link);
  desk.write("two rooms.obj", hut_at(Vec3(0)).to_obj());
  cli_output({"bake", link});
  cli_output({"add-door", link, "--near", "0,1,0"});
  EXPECT_TRUE(std::filesystem::is_symlink(link));
  EXPECT_EQ(stored().doors.size(), 1);
  EXPECT_EQ(stored().meshes[0].file, mesh);
  EXPECT_EQ(bake_info()["state"], "current");

  std::filesystem::create_symlink(library, desk / "game.earshot-library");
  Warnings warnings;
  const Library linked = load_library(desk / "game.earshot-library", warnings);
  EXPECT_EQ(linked.tuning.cues.at("knock").layers.at(0).files.at(0), knock);
  const std::string before = read_file(library);
  save_library(linked);
  EXPECT_EQ(read_file(library), before);
}

TEST_F(Overwriting, AProjectThatIsALinkIntoAStoreKeepsItsFilesBesideTheLink) {
  SKIP_ON_WINDOWS(needs_links);
  cli_output({"bake", project});
  const ScratchFolder store;
  std::filesystem::rename(project, store / "0a1b2c");
  std::filesystem::create_symlink(store / "0a1b2c", project);
  EXPECT_EQ(bake_info()["state"], "current");
}

TEST_F(Overwriting, ALinkedMeshFindsItsBufferBesideItsTarget) {
  SKIP_ON_WINDOWS(needs_links);
  const ScratchFolder art;
  art.write("floor.bin", bytes_of(TestMesh().ground(3).mesh().triangles));
  const auto gltf = art.write("floor.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
    "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "buffers": [{"uri": "floor.bin", "byteLength": 72}], "bufferViews": [{"buffer": 0, "byteLength": 72}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3"}]})");
  std::filesystem::create_symlink(gltf, folder / "floor.gltf");
  EXPECT_THAT(cli_output({"new", folder / "floor.gltf", "-o", folder / "floor.earshot"}), HasSubstr("2 triangles"));
}

TEST_F(Overwriting, ABakeThatIsALinkToAMissingFileIsWrittenThroughTheLink) {
  SKIP_ON_WINDOWS(needs_links);
  const ScratchFolder share;
  std::filesystem::create_symlink(share / "unmounted/rooms.bake", bake);
  EXPECT_THAT(cli_refusal({"bake", project}), AllOf(HasSubstr("is a link to"), HasSubstr("unmounted")));
  std::filesystem::create_directory(share / "unmounted");
  cli_output({"bake", project});
  EXPECT_TRUE(std::filesystem::is_symlink(bake));
  EXPECT_GT(std::filesystem::file_size(share / "unmounted/rooms.bake"), 1000);
}

TEST_F(Overwriting, AKilledCommandsTemporaryFileGoesButOneInUseStays) {
  const ScratchFolder renders;
  auto in_use = std::make_unique<AtomicFile>(renders / "other.wav");
  const auto count = [&] { return std::distance(std::filesystem::directory_iterator(renders.path()), {}); };
  EXPECT_EQ(cli_killed_when({"render", project, "--seconds", "3600", "-o", renders / "long.wav"},
                            [&] { return count() == 4; })
                .exit_status,
            killed_status);
  EXPECT_EQ(count(), is_windows ? 3 : 4) << "each writer has a temporary file and a lock file, which Windows deletes";
  cli_output({"render", project, "--seconds", "0.1", "-o", renders / "short.wav"});
  in_use->commit();
  in_use.reset();
  EXPECT_EQ(count(), 2);
  EXPECT_TRUE(std::filesystem::exists(renders / "other.wav"));

  const std::filesystem::path left = folder.write(".earshot-0badf00d.tmp", "half a file");
  cli_output({"info", project});
  EXPECT_FALSE(std::filesystem::exists(left));
}

TEST_F(Overwriting, NeitherATotalsRowNorARowWithoutANameBecomesAVolume) {
  const auto table =
      folder.write("volumes.csv", "name,center_x,center_y,center_z\nhall,1,2,3\ncellar,4,5,6\n,5,7,9\nTotal:,5,7,9\n");
  EXPECT_THAT(cli({"import", project, table}).errors,
              AllOf(HasSubstr("line 4 has no name"), HasSubstr("line 5 holds totals")));
  EXPECT_THAT(stored().volumes,
              testing::ElementsAre(testing::Field(&Volume::name, "hall"), testing::Field(&Volume::name, "cellar")));
  cli_output(
      {"import", project, folder.write("named.csv", "name,shape,center_x,center_y,center_z\nTotal,box,1,2,3\n")});
  EXPECT_EQ(stored().volumes.size(), 3);

  cli_output({"import", project, folder.write("wet.csv", "name,wet_db\nTotal,-3\n"), "--remove-missing"});
  EXPECT_THAT(stored().volumes, testing::ElementsAre(testing::Field(&Volume::wet_db, -3)));

  cli_output({"import", project, folder.write("people.csv", "who,x,y,z\na,1,0,1\nb,2,0,1\nSum,3,0,2\n")});
  EXPECT_EQ(stored().soundscape.crowds.at(0).people.size(), 2);
}

}  // namespace
}  // namespace earshot
