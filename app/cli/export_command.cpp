#include <fmt/format.h>

#include "app/cli/inputs.h"
#include "core/export/export_folder.h"
#include "core/project/file/project_file.h"

namespace earshot {
namespace {

/// Warns of a bake that is not fit for an export. Returns the level, unless it cannot be loaded or the bake is known to
/// have all that an export takes from it.
std::optional<Scene> scene_to_export(const ProjectOptions& inputs, const Project& project,
                                     const std::optional<Bake>& bake, bool needs_rooms) {
  JudgedBake judged;
  if (bake) {
    judged = judge(inputs, project, *bake, [&](const BakeVerdict& verdict) {
      return !needs_rooms || (bake->rooms && verdict.staleness.empty());
    });
  } else {
    judged.scene = scene_if_readable(inputs, project);
    if (judged.scene) judged.staleness = "";
  }
  if (const auto warning = judged.staleness ? bake_warning_for_export(bake, *judged.staleness) : std::nullopt)
    warn(fmt::format("{}: {}", path_to_utf8(bake_file_for(inputs)), *warning));
  return judged.scene;
}

bool print_outdated(const FileChanges& changes, const std::filesystem::path& folder) {
  constexpr Names<FileChange, 4> faults{{"", "is missing", "is out of date", "is no longer exported"}};
  bool is_current = true;
  for (const auto& [name, change] : changes) {
    if (change == FileChange::same) continue;
    fmt::print("{} {}\n", path_to_utf8(folder / utf8_to_path(name)), faults.of(change));
    is_current = false;
  }
  if (is_current) fmt::print("{} is up to date\n", path_to_utf8(folder));
  return is_current;
}

}  // namespace

bool run_export(const ProjectOptions& inputs, const ExportOptions& options) {
  const Project project = open_project(inputs);
  std::vector<ExportPreset> presets = project.exports;
  if (options.target) presets = {{*options.target, options.folder, options.axes}};
  if (presets.empty())
    throw Error(inputs.project, "has no export presets; give --target and -o, and --save-preset to keep them");
  const std::optional<Bake> bake = open_bake(inputs);
  const bool needs_rooms = std::ranges::any_of(presets, exports_rooms, &ExportPreset::target);
  const std::optional<Scene> scene = scene_to_export(inputs, project, bake, needs_rooms);
  bool is_current = true;
  for (const ExportPreset& preset : presets) {
    const Export made = make_export(project, inputs.project, bake, preset, scene, bake_file_for(inputs));
    warn(made.warnings);
    if (options.check) {
      is_current &= print_outdated(compare_with_folder(made, preset.folder), preset.folder);
      continue;
    }
    for (const auto& [name, change] : write_export(made, preset.folder, guard_for(inputs, project))) {
      fmt::print("{:8} {}\n", file_change_names.of(change), path_to_utf8(preset.folder / utf8_to_path(name)));
    }
    for (const std::string& line : made.left_out)
      fmt::print(stderr, "not in the {} export: {}\n", export_target_names.of(preset.target), line);
  }
  if (options.save_preset) {
    presets.front().folder = real_path(presets.front().folder);
    Project changed = project;
    keep_preset(changed, presets.front());
    save_project_changes(project, changed, inputs.project);
  }
  return is_current;
}

}  // namespace earshot
