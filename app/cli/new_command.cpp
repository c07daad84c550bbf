#include <fmt/format.h>

#include "app/cli/inputs.h"
#include "core/project/file/library_file.h"
#include "core/project/file/project_file.h"
#include "core/workflow/new_project.h"

namespace earshot {

void run_new(const NewOptions& options) {
  std::error_code ignored;
  if (!options.force && std::filesystem::exists(options.output, ignored)) {
    throw Error(options.output, "already exists; add --force to replace it");
  }
  Project project = blank_project();
  for (const std::filesystem::path& file : options.meshes) {
    project.meshes.push_back({absolute_file(file), options.unit_m, options.up});
  }
  if (options.navigation) {
    project.meshes.push_back({.file = absolute_file(*options.navigation),
                              .unit_m = options.unit_m,
                              .up = options.up,
                              .use = MeshUse::navigation});
  }
  std::ranges::transform(options.includes, std::back_inserter(project.includes), absolute_file);
  Warnings of_libraries;
  project.libraries = load_libraries(project.includes, of_libraries);
  warn(of_libraries);
  if (options.preset) apply_preset(project, *options.preset);
  add_starting_categories(project);
  OutputGuard(project, {}).check(options.output, OutputKind::project);
  const MeshFiles files = import_mesh_files(project);
  project.part_rules = suggested_part_rules(files);
  for (const PartRule& rule : project.part_rules) {
    warn(describe_suggested_rule(rule, files) + "; delete that rule from level.parts to keep them");
  }
  for (const std::string& pattern : options.left_out) project.part_rules.push_back({pattern, MeshUse::left_out});
  for (const std::string& pattern : options.walkable) project.part_rules.push_back({pattern, MeshUse::walkable});
  const auto level = std::make_shared<Level>(place_meshes(project, files));
  warn(level->warnings);
  if (const auto doubt = implausible_size(level->bounds())) warn(*doubt + " (--unit-m, --up)");
  add_first_listener(project, *level);
  std::filesystem::create_directories(absolute_file(options.output).parent_path(), ignored);
  save_project(project, options.output);
  const Vec3 size = level->bounds().size();
  fmt::print("{}: {} triangles, {:.1f} × {:.1f} m and {:.1f} m high\n", path_to_utf8(options.output),
             level->mesh.triangles.size(), size.x, size.z, size.y);
}

}  // namespace earshot
