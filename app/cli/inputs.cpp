#include "app/cli/inputs.h"

#include <fmt/format.h>

#include "core/bake/bake_file.h"
#include "core/bake/probe_placement.h"
#include "core/project/project_file.h"
#include "core/runtime/bake_format.h"

namespace earshot {

void warn(const std::string& warning) {
  fmt::print(stderr, "warning: {}\n", warning);
}

void warn(const Warnings& warnings) {
  for (const std::string& warning : warnings) warn(warning);
}

Project open_project(const ProjectOptions& inputs) {
  Warnings warnings;
  Project project = load_project(inputs.project, warnings);
  warn(warnings);
  return project;
}

Scene open_scene(const ProjectOptions& inputs, const Project& project) {
  return open_scene(inputs, project, import_mesh_files(project));
}

Scene open_scene(const ProjectOptions& inputs, const Project& project, const MeshFiles& files) {
  const auto level = std::make_shared<const Level>(place_meshes(project, files));
  warn(level->warnings);
  try {
    return {level, project};
  } catch (const Error& problem) {
    throw Error(inputs.project, problem.what());
  }
}

std::filesystem::path bake_file_for(const ProjectOptions& inputs) {
  return inputs.bake.value_or(bake_file_of(inputs.project));
}

std::optional<Bake> open_bake(const ProjectOptions& inputs) {
  return inputs.bake ? read_verified_bake(*inputs.bake) : read_bake_if_present(bake_file_for(inputs));
}

Bake bake_to_query(const ProjectOptions& inputs, const Project& project) {
  const std::string name = path_to_utf8(bake_file_for(inputs));
  const std::optional<Bake> bake = open_bake(inputs);
  if (!bake) {
    const Scene scene = open_scene(inputs, project);
    warn(name + ": no such file; run \"earshot-cli bake\" first");
    return empty_bake(scene, place_probes(*scene.level, project));
  }
  try {
    if (const auto changes = changes_since(*bake, open_scene(inputs, project)); !changes.empty()) {
      warn(fmt::format("{}: the bake is stale; changed since: {}", name, fmt::join(changes, ", ")));
    }
  } catch (const Error& problem) {
    // A bake holds all that a query needs.
    warn(fmt::format("{}; cannot tell whether the bake is stale", problem.what()));
  }
  return *bake;
}

void warn_if_unheard(const Bake& bake, const ListenerStencil& listener) {
  const Status status = listener_status(bake, listener);
  if (status == Status::no_probe) warn(fmt::format("the listener has no probe in sight within {} m", probe_reach_m));
  if (status == Status::not_baked) warn("the probes around the listener are not baked");
}

}  // namespace earshot
