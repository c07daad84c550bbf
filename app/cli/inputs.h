// What the commands share in reading a project and its bake. Warnings go to standard error.
#pragma once

#include "app/cli/commands.h"
#include "core/bake/scene.h"

namespace earshot {

void warn(const std::string& warning);
void warn(const Warnings& warnings);

Project open_project(const ProjectOptions& inputs);
Scene open_scene(const ProjectOptions& inputs, const Project& project, const MeshFiles& files);
Scene open_scene(const ProjectOptions& inputs, const Project& project);
std::filesystem::path bake_file_for(const ProjectOptions& inputs);
std::filesystem::path bake_file_to_write_for(const ProjectOptions& inputs);

/// Nothing if the project has not been baked. A missing file that was asked for by name is an error.
std::optional<Bake> open_bake(const ProjectOptions& inputs);
void warn_if_stale(const ProjectOptions& inputs, const Project& project, const Bake& bake);

/// The bake, with a warning if it is stale; or, with a warning, one that has the level but no probe done.
Bake bake_to_query(const ProjectOptions& inputs, const Project& project);

/// The project's design, with the states that were asked for fully on.
Listening open_listening(const ProjectOptions& inputs, const Project& project,
                         ListeningMode mode = ListeningMode::designed);

/// These refuse a name that the design does not have, and list those that it has.
size_t category_asked_for(const Design& design, const std::string& name);
void require_state(const Design& design, const std::string& name);

/// Warns unless the listener can be answered from probes.
void warn_if_unheard(const Bake& bake, const ListenerStencil& listener);

}  // namespace earshot
