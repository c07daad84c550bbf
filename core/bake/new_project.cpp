#include "core/bake/new_project.h"

#include <algorithm>

#include "core/bake/probe_placement.h"

namespace earshot {

Project new_project(std::vector<MeshReference> meshes, const Level& level) {
  Project project{std::move(meshes)};
  WalkableSurface surface = reachable_surface(level, project);
  Vec3 start = level.bounds().center();
  if (!surface.islands.empty()) {
    surface.islands = {std::ranges::max(surface.islands, {}, &WalkableSurface::Island::size)};
    glm::dvec3 sum(0);
    for (const Vec3 square : surface.islands[0]) sum += square;
    const Vec3 middle = Vec3(sum / static_cast<double>(surface.islands[0].size())) + head_height_m * world_up;
    // On a probe, which is clear of walls and is baked first.
    const std::vector<Vec3> probes = place_probes(surface, *level.geometry, project.bake);
    if (!probes.empty()) start = std::ranges::min(probes, {}, [&](Vec3 probe) { return glm::distance(probe, middle); });
  }
  project.listeners.push_back({"player", start});
  give_missing_ids(project);
  return project;
}

}  // namespace earshot
