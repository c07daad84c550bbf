#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tests/support/cli.h"
#include "tests/support/scratch.h"

namespace earshot {

/// Gives each test a Godot project with the add-on, and with the tests' scripts and scenes in res://tests. The test is
/// skipped if Godot has not been installed.
class Godot : public testing::Test {
 protected:
  void SetUp() override;

  /// Adds the sample game, whose project settings then apply.
  void add_sample();
  /// Runs headless Godot on the project. `folder` replaces the project's folder.
  [[nodiscard]] ChildResult godot(const std::vector<std::string>& arguments,
                                  const std::filesystem::path& folder = {}) const;
  /// Has the editor scan the project, as it does when the project is opened.
  void import_files() const;
  /// Runs tests/NAME.gd, which must finish without any error, warning or leak. Returns what it printed.
  std::string run_script(const std::string& name,  // NOLINT(modernize-use-nodiscard)
                         std::vector<std::string> arguments = {}, const std::filesystem::path& folder = {}) const;

  ScratchFolder scratch;
  std::filesystem::path game = scratch / "game";
};

/// Copies a folder's contents into another folder, which may exist.
void copy_folder(const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace earshot
