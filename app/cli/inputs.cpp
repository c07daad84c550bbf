#include "app/cli/inputs.h"

#include <fmt/format.h>

#include <charconv>

#include "core/bake/job/engines.h"
#include "core/bake/layout/probe_placement.h"
#include "core/bake/store/bake_file.h"
#include "core/base/os/files.h"
#include "core/level/rooms/find_rooms.h"
#include "core/project/file/project_file.h"
#include "core/project/library.h"
#include "core/runtime/format/bake_format.h"

namespace earshot {
namespace {

void set_door(std::vector<Door>& doors, const std::string& setting) {
  const size_t sign = setting.rfind('=');
  const char* end = setting.data() + setting.size();
  float open = -1;
  if (sign == std::string::npos || std::from_chars(setting.data() + sign + 1, end, open).ptr != end || !(open >= 0) ||
      open > 1) {
    throw Error(
        fmt::format("--door: expected a name and a number from 0 to 1, such as vestry=0.5, found \"{}\"", setting));
  }
  const std::string name = setting.substr(0, sign);
  if (std::ranges::count(doors, name, &Door::name) == 0) {
    std::vector<std::string> names(std::max<size_t>(doors.size(), 1), "none");
    std::ranges::transform(doors, names.begin(), &Door::name);
    throw Error(fmt::format("--door: there is no \"{}\"; the project has {}", name, fmt::join(names, ", ")));
  }
  for (Door& door : doors) {
    if (door.name != name) continue;
    door.open = door.open_in_state = open;
    door.cycle_s = 0;
  }
}

std::filesystem::path find_bake_file(const ProjectOptions& inputs) {
  std::vector<std::filesystem::path> files = bake_files_of(inputs.project);
  std::error_code absent;
  std::erase_if(files, [&](const std::filesystem::path& file) { return !exists(file, absent); });
  if (files.size() < 2) return files.empty() ? bake_file_of(inputs.project) : files.front();
  Warnings warnings;
  const std::vector<FoundBake> found = read_bakes(files, warnings);
  warn(warnings);
  if (found.empty()) return files.front();
  const std::optional<Scene> scene = reload_scene(inputs);
  return scene ? best_bake(found, *scene)->file : found.front().file;
}

/// Returns the design with the --door options applied. Throws if a --door or a --state option is wrong.
std::shared_ptr<const Design> design_asked_for(const ProjectOptions& inputs, const Project& project,
                                               const std::shared_ptr<const RoomMap>& rooms) {
  DesignData data = design_data_of(project);
  for (const std::string& setting : inputs.doors) set_door(data.doors, setting);
  auto design = std::make_shared<const Design>(data, rooms);
  for (const std::string& name : inputs.states) require_state(*design, name);
  return design;
}

}  // namespace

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
  remove_abandoned_writes(absolute_file(inputs.project).parent_path());
  if (!inputs.states.empty() || !inputs.doors.empty()) design_asked_for(inputs, project, nullptr);
  return project;
}

Scene open_scene(const ProjectOptions& inputs, const Project& project) {
  return open_scene(inputs, project, import_mesh_files(project));
}

Scene open_scene(const ProjectOptions& inputs, const Project& project, const MeshFiles& files) {
  const auto level = std::make_shared<const Level>(place_meshes(project, files));
  warn(level->warnings);
  try {
    return scene_of(level, project);
  } catch (const Error& problem) {
    throw Error(inputs.project, problem.what());
  }
}

std::optional<Scene> reload_scene(const ProjectOptions& inputs, std::optional<BakeEngine> engine,
                                  const std::optional<LoadedScene>& earlier) {
  try {
    Warnings given_before;
    Project project = load_project(inputs.project, given_before);
    if (engine) project.bake.engine = engine;
    if (earlier && hash_of_scene_settings(project) == earlier->settings_hash &&
        earlier->scene.level->sources.are_unchanged())
      return earlier->scene;
    return scene_of(import_level(project), project);
  } catch (const Error&) {
    return std::nullopt;
  }
}

std::filesystem::path bake_file_for(const ProjectOptions& inputs) {
  if (inputs.bake) return *inputs.bake;
  if (!inputs.found_bake) inputs.found_bake = find_bake_file(inputs);
  return *inputs.found_bake;
}

BakeTarget bake_target_for(const ProjectOptions& inputs, const Project& project) {
  BakeTarget target = bake_target_of(project, inputs.project, inputs.bake);
  if (!inputs.bake && target.file != bake_file_of(inputs.project))
    warn("the project's folder is read-only, so its bake goes to your cache");
  return target;
}

OutputGuard guard_for(const ProjectOptions& inputs, const Project& project) {
  OutputGuard guard(project, inputs.project);
  if (inputs.bake) guard.protect(*inputs.bake, "the bake given with --bake", OutputKind::bake);
  return guard;
}

Band band_asked_for(std::optional<Band> band, Field field, const Bake& bake) {
  if (!band) return Band::mid;
  if (!has_bands(field)) throw Error(fmt::format("--band: the field {} has no bands", field_names.of(field)));
  if (!bake.has_three_bands()) warn("the bake has only one band, so --band changes nothing; bake with --engine hybrid");
  return *band;
}

std::optional<Bake> open_bake(const ProjectOptions& inputs) {
  return inputs.bake ? read_verified_bake(*inputs.bake) : read_bake_if_present(bake_file_for(inputs));
}

std::optional<Scene> scene_if_readable(const ProjectOptions& inputs, const Project& project) {
  try {
    return open_scene(inputs, project);
  } catch (const Error& problem) {
    warn(fmt::format("{}; cannot tell whether the bake is stale", problem.what()));
    return std::nullopt;
  }
}

JudgedBake judge(const ProjectOptions& inputs, const Project& project, const Bake& bake,
                 const std::function<bool(const BakeVerdict&)>& is_enough) {
  if (const std::optional<BakeVerdict> verdict = remembered_verdict(bake, project); verdict && is_enough(*verdict)) {
    warn(verdict->level_warnings);
    return {verdict->staleness};
  }
  const std::optional<Scene> scene = scene_if_readable(inputs, project);
  if (!scene) return {};
  const BakeVerdict verdict = judge_bake(bake, *scene);
  remember_verdict(verdict, bake, *scene->level, project);
  return {verdict.staleness, scene};
}

void warn_if_stale(const ProjectOptions& inputs, const Project& project, const Bake& bake) {
  const auto staleness = judge(inputs, project, bake, [](const BakeVerdict&) { return true; }).staleness;
  if (staleness && !staleness->empty())
    warn(fmt::format("{}: the bake is stale. {}", path_to_utf8(bake_file_for(inputs)), *staleness));
}

Bake bake_to_query(const ProjectOptions& inputs, const Project& project) {
  const std::filesystem::path file = bake_file_for(inputs);
  std::error_code reported_by_the_read;
  if (!inputs.bake && status(file, reported_by_the_read).type() == std::filesystem::file_type::not_found) {
    const Scene scene = open_scene(inputs, project);
    warn(path_to_utf8(file) +
         ": no such file; until \"earshot-cli bake\" is run, only paths, doors and wall echoes are known");
    return empty_bake(scene, place_probes(*scene.level, project));
  }
  Bake bake = read_bake_to_query(file);
  warn_if_stale(inputs, project, bake);
  return bake;
}

Listening open_listening(const ProjectOptions& inputs, const Project& project, std::shared_ptr<const RoomMap> rooms,
                         ListeningMode mode) {
  if (!rooms && has_room_volume(project.volumes)) rooms = rooms_of(*import_level(project), project.room_edits);
  Listening listening = Listening::with_states(design_asked_for(inputs, project, rooms), inputs.states);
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

std::shared_ptr<const CaptureReplay> open_capture(const std::filesystem::path& file, const Bake& bake) {
  Warnings warnings;
  auto replay =
      std::make_shared<CaptureReplay>(Capture(ByteSource::open(file), warnings), bake.inputs.geometry_hash, warnings);
  warn(warnings);
  return replay;
}

}  // namespace earshot
