#pragma once

#include <map>

#include "core/bake/scene.h"
#include "core/project/project.h"

namespace earshot {

/// All that one target gets, made but not yet written.
struct Export {
  std::map<std::string, std::string> files;  ///< By their names in the folder, with / between the parts.
  std::vector<std::string> left_out;         ///< What the target cannot express.
  Warnings warnings;
  /// Patterns for the files whose names depend on the design. One that is not in `files` is from an earlier export.
  std::vector<std::string> varying_files;
};

/// The same bytes for the same project and bake. Paths are written relative to `project_file`.
Export make_export(const Project& project, const std::filesystem::path& project_file, const std::optional<Bake>& bake,
                   const ExportPreset& preset);

/// Empty for a target that holds no positions in an engine's axes.
std::string_view usual_axes(ExportTarget target);

/// Nothing if the bake is whole and current.
std::optional<std::string> bake_warning_for_export(const std::optional<Bake>& bake, const Scene& scene);

/// Replaces the one with that target and folder, or is added.
void keep_preset(Project& project, ExportPreset preset);

}  // namespace earshot
