#pragma once

#include "core/bake/scene.h"
#include "core/export/targets/export_files.h"
#include "core/project/project.h"

namespace earshot {

/// Builds an export's files in memory. The same project and bake always give the same bytes, but see
/// keep_one_copy_of_code(). Paths are written relative to `project_file`. The rooms are those of `scene` if it is
/// given, and otherwise those of the bake. `bake_file` is the file that `bake` was read from, if that is not the
/// project's NAME.bake.
Export make_export(const Project& project, const std::filesystem::path& project_file, const std::optional<Bake>& bake,
                   const ExportPreset& preset, const std::optional<Scene>& scene = {},
                   const std::filesystem::path& bake_file = {});

/// Returns a target's default axis mapping, or an empty string if the target has no positions in an engine's axes.
std::string_view usual_axes(ExportTarget target);

inline bool exports_rooms(ExportTarget target) {
  return !usual_axes(target).empty();
}

/// Returns a warning if the bake is missing, stale or incomplete, and otherwise nullopt. `staleness` is the result of
/// describe_staleness().
std::optional<std::string> bake_warning_for_export(const std::optional<Bake>& bake, const std::string& staleness);

/// Stores `preset` in the project. If a preset has the same target and folder, updates that preset's axes instead.
void keep_preset(Project& project, ExportPreset preset);

}  // namespace earshot
