#include <fmt/format.h>

#include "app/cli/inputs.h"
#include "core/bake/new_project.h"
#include "core/project/project_file.h"

namespace earshot {

void run_new(const NewOptions& options) {
  std::error_code ignored;
  if (!options.force && std::filesystem::exists(options.output, ignored)) {
    throw Error(options.output, "already exists; add --force to replace it");
  }
  std::vector<MeshReference> meshes(options.meshes.size());
  std::ranges::transform(options.meshes, meshes.begin(), [&](const std::filesystem::path& file) {
    return MeshReference{absolute_file(file), options.unit_m, options.up};
  });
  const auto level = import_level(meshes);
  if (const auto doubt = implausible_size(level->bounds())) warn(*doubt + " (--unit-m, --up)");
  const Project project = new_project(meshes, *level);
  std::filesystem::create_directories(absolute_file(options.output).parent_path(), ignored);
  save_project(project, options.output);
  const Vec3 size = level->bounds().size();
  fmt::print("{}: {} triangles, {:.1f} × {:.1f} m and {:.1f} m high\n", path_to_utf8(options.output),
             level->mesh.triangles.size(), size.x, size.z, size.y);
}

}  // namespace earshot
