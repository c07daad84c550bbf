#pragma once

#include "core/project/file/library_file.h"
#include "core/signal/files/sound_file.h"
#include "tests/app/cli/cli_test.h"
#include "tests/support/mixing_desk.h"

namespace earshot {

/// A draft project that uses one file of each kind: a mesh, a library, a source's sound and a library cue's sound.
class FurnishedProject : public Cli {
 protected:
  void SetUp() override {
    Cli::SetUp();
    for (const std::string& sound : {radio, knock}) write_file(sound, wav_bytes(sine(440, 0.2, 0.5F), 1));
    Library shared{library};
    shared.tuning.cues["knock"].layers = {{.files = {knock}}};
    save_library(shared);
    edit([&](Project& value) {
      value.bake.quality = Quality::draft;
      value.includes = {library};
      value.sources = {{"radio", {3, 1, -1}, radio}};
      give_missing_ids(value);
    });
  }

  [[nodiscard]] Project stored() const {
    Warnings warnings;
    return load_project(project, warnings);
  }

  /// Returns the bytes of every file in the project's folder and below it.
  [[nodiscard]] std::map<std::filesystem::path, std::string> contents() const {
    std::map<std::filesystem::path, std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder.path())) {
      if (entry.is_regular_file()) files[entry.path()] = entry.file_size() > 0 ? read_file(entry.path()) : "";
    }
    return files;
  }

  ScratchFolder cache_folder;
  ScopedVariable cache{cache_variable, cache_folder.path()};
  std::string mesh = path_to_utf8(folder / "two rooms.obj");
  std::string library = path_to_utf8(folder / "game.earshot-library");
  std::string radio = path_to_utf8(folder / "radio.wav");
  std::string knock = path_to_utf8(folder / "knock.wav");
};

}  // namespace earshot
