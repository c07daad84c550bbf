#pragma once

#include "core/base/os/files.h"
#include "core/project/file/project_file.h"
#include "tests/support/cli.h"
#include "tests/support/expect.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch.h"

namespace earshot {

/// Creates a new project of two rooms for each test.
class Cli : public testing::Test {
 protected:
  void SetUp() override { cli_output({"new", folder.write("two rooms.obj", two_rooms().to_obj()), "-o", project}); }

  void edit(const std::function<void(Project&)>& change) const {
    Warnings warnings;
    Project value = load_project(project, warnings);
    change(value);
    save_project(value, project);
  }

  /// Adds or replaces top-level keys in the project file, as a user would in a text editor.
  void add_keys(std::string_view json) const {
    Json value = Json::parse(read_file(project));
    value.update(Json::parse(json));
    write_file(project, value.dump());
  }
  [[nodiscard]] Json bake_info() const { return cli_json({"info", project})["bake"]; }

  ScratchFolder folder;

  std::string project = path_to_utf8(folder / "rooms.earshot");
  std::string bake = path_to_utf8(folder / "rooms.bake");
};

}  // namespace earshot
