#include "tests/engines/godot/godot_project.h"

#include "core/base/os/files.h"

namespace earshot {
namespace {

std::filesystem::path godot_launcher() {
  return program_folder().parent_path() / "engines/godot/godot";
}

std::filesystem::path assembled(const char* name) {
  return program_folder().parent_path() / "godot" / name;
}

}  // namespace

void copy_folder(const std::filesystem::path& from, const std::filesystem::path& to) {
  using enum std::filesystem::copy_options;
  create_directories(to);
  std::filesystem::copy(from, to, recursive | overwrite_existing);
}

void Godot::SetUp() {
  if (!exists(godot_launcher())) GTEST_SKIP() << "Godot is missing; run ./dev engines";
  copy_folder(assembled("addons"), game / "addons");
  // With this list, Godot loads the extension as it starts. A headless import that finds it later can crash as it ends.
  create_directory(game / ".godot");
  copy_file(source_file("projects/godot/extension_list.cfg"), game / ".godot/extension_list.cfg");
  copy_folder(source_file("tests/engines/godot/scripts"), game / "tests");
  write_file(game / "project.godot", R"(config_version=5
[editor_plugins]
enabled=PackedStringArray("res://addons/earshot/plugin.cfg")
)");
}

void Godot::add_sample() {
  // The sample in the build folder may have been baked and edited, so this starts from the sources.
  copy_folder(source_file("projects/godot/sample"), game);
  copy_folder(source_file("projects/church/sounds"), game / "church/sounds");
  for (const char* name : {"church.earshot", "church.obj"})
    copy_file(source_file("projects/church") / name, game / "church" / name);
}

ChildResult Godot::godot(const std::vector<std::string>& arguments, const std::filesystem::path& folder) const {
  // Godot keeps the editor's settings and its caches in these folders.
  std::vector<std::string> command;
  for (const char* kind : {"CONFIG", "DATA", "CACHE"})
    command.push_back(fmt::format("XDG_{}_HOME={}", kind, (scratch / kind).string()));
  command.insert(command.end(), {"GODOT_SILENCE_ROOT_WARNING=1", "timeout", "400", godot_launcher(), "--headless",
                                 "--path", folder.empty() ? game : folder});
  command.insert(command.end(), arguments.begin(), arguments.end());
  return run_child("/usr/bin/env", command);
}

void Godot::import_files() const {
  const ChildResult result = godot({"--import"});
  EXPECT_EQ(result.exit_status, 0);
  EXPECT_EQ(result.errors, "");
}

std::string Godot::run_script(const std::string& name, std::vector<std::string> arguments,
                              const std::filesystem::path& folder) const {
  arguments.insert(arguments.begin(), {"--script", "res://tests/" + name + ".gd"});
  const ChildResult result = godot(arguments, folder);
  EXPECT_EQ(result.exit_status, 0) << name;
  EXPECT_TRUE(result.errors.empty()) << name << ": " << result.errors;
  EXPECT_THAT(result.output, HasSubstr("Finished")) << name;
  return result.output;
}

}  // namespace earshot
