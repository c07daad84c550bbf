#include "app/cli/inputs.h"

#include <fmt/format.h>

#include "core/bake/bake_file.h"
#include "core/bake/probe_placement.h"
#include "core/project/library.h"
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
  warn(unknown_names(project));
  if (!inputs.states.empty()) open_listening(inputs, project);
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

Listening open_listening(const ProjectOptions& inputs, const Project& project, ListeningMode mode) {
  Listening listening = Listening::with_states(std::make_shared<Design>(design_data_of(project)), inputs.states);
  for (const std::string& name : inputs.states) require_state(*listening.design, name);
  listening.mode = mode;
  return listening;
}

size_t category_asked_for(const Design& design, const std::string& name) {
  if (const auto category = design.find_category(name)) return *category;
  std::vector<std::string> names(design.categories().size());
  std::ranges::transform(design.categories(), names.begin(), &FullCategory::name);
  throw Error(fmt::format("--category: there is no \"{}\"; the project has {}", name, fmt::join(names, ", ")));
}

void require_state(const Design& design, const std::string& name) {
  if (design.states().contains(name)) return;
  std::vector<std::string> names;
  names.reserve(design.states().size());
  for (const auto& [known, state] : design.states()) names.push_back(known);
  if (names.empty()) names.emplace_back("none");
  throw Error(fmt::format("there is no state \"{}\"; the project has {}", name, fmt::join(names, ", ")));
}

void warn_if_unheard(const Bake& bake, const ListenerStencil& listener) {
  const Status status = listener_status(bake, listener);
  if (status == Status::no_probe) warn(fmt::format("the listener has no probe in sight within {} m", probe_reach_m));
  if (status == Status::not_baked) warn("the probes around the listener are not baked");
}

}  // namespace earshot
