// Helpers that the commands share for reading a project and its bake. Warnings go to standard error.
#pragma once

#include "app/cli/commands.h"
#include "core/bake/scene.h"
#include "core/live/capture_replay.h"
#include "core/project/file/output_guard.h"
#include "core/workflow/bake_verdict.h"
#include "core/workflow/project_bake.h"

namespace earshot {

void warn(const std::string& warning);
void warn(const Warnings& warnings);

Project open_project(const ProjectOptions& inputs);
Scene open_scene(const ProjectOptions& inputs, const Project& project, const MeshFiles& files);
Scene open_scene(const ProjectOptions& inputs, const Project& project);
/// Like open_scene(), for a command that can do without the level. It warns if the level cannot be loaded.
std::optional<Scene> scene_if_readable(const ProjectOptions& inputs, const Project& project);

struct LoadedScene {
  Scene scene;
  uint64_t settings_hash = 0;  ///< The hash_of_scene_settings() of its project.
};
/// Loads the project and its level again, without warnings. Returns nothing if they cannot be loaded.
/// `engine` overrides the project's. If nothing has changed since `earlier`, that scene is returned.
std::optional<Scene> reload_scene(const ProjectOptions& inputs, std::optional<BakeEngine> engine = {},
                                  const std::optional<LoadedScene>& earlier = {});

/// Returns the bake file to read. If the project has both NAME.bake and a stand-in in the cache, that is the better
/// one.
std::filesystem::path bake_file_for(const ProjectOptions& inputs);
BakeTarget bake_target_for(const ProjectOptions& inputs, const Project& project);

/// Returns the guard for a command's output files. It protects the project's files, and a bake given with --bake.
OutputGuard guard_for(const ProjectOptions& inputs, const Project& project);

/// Returns the band that --band names, or the mid band. Throws if --band was given for a field that has no bands, and
/// warns if the bake has none.
Band band_asked_for(std::optional<Band> band, Field field, const Bake& bake);

/// Reads the bake, or returns nothing if the project has not been baked. Throws if a file given with --bake is missing.
std::optional<Bake> open_bake(const ProjectOptions& inputs);

struct JudgedBake {
  std::optional<std::string> staleness;  ///< Empty for a current bake. There is none if the level cannot be loaded.
  std::optional<Scene> scene;            ///< The level, if it had to be loaded.
};
/// Finds whether the bake is stale. The level is not loaded if a verdict is remembered and `is_enough`.
JudgedBake judge(const ProjectOptions& inputs, const Project& project, const Bake& bake,
                 const std::function<bool(const BakeVerdict&)>& is_enough);
void warn_if_stale(const ProjectOptions& inputs, const Project& project, const Bake& bake);

/// Reads the bake, and warns if it is stale. If there is no bake, warns and returns one that has the level's geometry
/// but no baked probes.
Bake bake_to_query(const ProjectOptions& inputs, const Project& project);

/// Returns the project's design, with the --state options fully on and the --door options applied. Volumes that are
/// rooms are placed in `rooms`, or in the level's rooms if that is null.
Listening open_listening(const ProjectOptions& inputs, const Project& project, std::shared_ptr<const RoomMap> rooms,
                         ListeningMode mode = ListeningMode::designed);

/// These throw an Error if the design has no such category or state. The message lists the names that it has.
size_t category_asked_for(const Design& design, const std::string& name);
void require_state(const Design& design, const std::string& name);

/// Warns if the listener has no probe in sight, or if its probes are not baked.
void warn_if_unheard(const Bake& bake, const ListenerStencil& listener);

/// Opens a capture for the level of `bake`, and prints its warnings.
std::shared_ptr<const CaptureReplay> open_capture(const std::filesystem::path& file, const Bake& bake);

}  // namespace earshot
