// The add-on's nodes, resources and scripts in real Godot.
#include "core/base/os/files.h"
#include "tests/engines/godot/godot_project.h"
#include "tests/engines/godot/recording.h"

namespace earshot {
namespace {

/// A project with the keep, which is small and already baked.
class GodotKeep : public Godot {
 protected:
  void SetUp() override {
    Godot::SetUp();
    if (IsSkipped()) return;
    copy_folder(source_file("tests/fixtures/format-1"), project_file.parent_path());
    export_to("acoustics");
  }

  void export_to(const char* folder) const {
    cli_output({"export", project_file, "--target", "game", "-o", game / folder});
  }

  std::filesystem::path project_file = scratch / "keep/keep.earshot";
};

TEST_F(GodotKeep, NodesPlayPauseUnloadAndQuitCleanly) {
  Json project = Json::parse(read_file(project_file));
  project["categories"]["wide"] =
      Json::parse(R"({"curves": [{"input": "distance", "output": "spread", "points": [[0, 0.5]]}]})");
  write_file(project_file, format_json(project));
  export_to("acoustics");
  import_files();
  run_script("play_nodes");
}

TEST_F(GodotKeep, ChangedFilesReloadWithoutAGap) {
  // At the keep's own dry level, the tone and its reverb almost cancel, and little but the sound's noise is left.
  Json project = Json::parse(read_file(project_file));
  project["volumes"].push_back({{"center", {0, 0, 0}}, {"size", {50, 50, 50}}});
  for (const auto& [folder, dry_db] : {std::pair("acoustics", -6), {"later", -12}}) {
    project["volumes"].back()["dry_db"] = dry_db;
    write_file(project_file, format_json(project));
    export_to(folder);
  }
  import_files();
  EXPECT_THAT(run_script("reload"),
              AllOf(HasSubstr("res://acoustics/keep.design.json: "), HasSubstr("res://acoustics/keep.bake: ")));
  const Recording recording = read_raw_recording(game / "recording");
  EXPECT_LE(measured("largest discontinuity while reloading, dB", largest_discontinuity_db(recording[0], 0.01)), -60);
}

TEST_F(GodotKeep, AnExportedPackHasTheBakeTheDesignAndTheRenderData) {
  write_file(game / "export_presets.cfg", R"([preset.0]
name="Linux"
platform="Linux"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter=""
[preset.0.options]
binary_format/architecture="x86_64"
)");
  const auto shipped = scratch / "shipped";
  copy_folder(game / "addons/earshot/bin", shipped / "addons/earshot/bin");
  // The project has never been imported, as on a build server.
  const ChildResult exported = godot({"--export-pack", "Linux", shipped / "game.pck"});
  EXPECT_EQ(exported.exit_status, 0);
  EXPECT_EQ(exported.errors, "");
  remove_all(game);

  const std::string output = run_script("play_pack", {"--main-pack", shipped / "game.pck"}, shipped);
  const Json answer = cli_json({"query", project_file, "--source", "-3,1.6,-2", "--listener", "-3,1.6,0"});
  EXPECT_NEAR(std::stof(output.substr(output.find("Decay: ") + 7)), answer["mix"]["decay_s"].get<float>(), 0.01F);
}

TEST_F(Godot, EveryScriptPassesGodotsWarningsAndTheSampleTakesItsKeys) {
  add_sample();
  import_files();
  run_script("sample_keys", {"--fixed-fps", "60"});
  run_script("make_warnings_errors");
  EXPECT_THAT(run_script("lint"), testing::ContainsRegex("Scripts: [3-9][0-9]"));

  write_file(game / "addons/earshot/untyped.gd", "extends Node\nvar count = 1\n");
  EXPECT_THAT(godot({"--script", "res://tests/lint.gd"}).errors, HasSubstr("has no static type"));
}

}  // namespace
}  // namespace earshot
