#include "core/bake/new_project.h"

#include <algorithm>

#include "core/bake/probe_placement.h"

namespace earshot {

namespace {

Vec3 middle_of(const WalkableSurface::Island& island) {
  glm::dvec3 sum(0);
  for (const Vec3 square : island) sum += square;
  return {sum / static_cast<double>(island.size())};
}

/// The lowest of the large ones: the very largest is often a roof.
const WalkableSurface::Island& main_floor(const WalkableSurface& surface) {
  const size_t largest = std::ranges::max_element(surface.islands, {}, &WalkableSurface::Island::size)->size();
  return *std::ranges::min_element(surface.islands, {}, [&](const WalkableSurface::Island& island) {
    return 3 * island.size() >= largest ? middle_of(island).y : infinity;
  });
}

}  // namespace

Project new_project(std::vector<MeshReference> meshes, const Level& level) {
  Project project{std::move(meshes)};
  const WalkableSurface surface = reachable_surface(level, project);
  Vec3 start = level.bounds().center();
  if (!surface.islands.empty()) {
    const WalkableSurface::Island& floor = main_floor(surface);
    const Vec3 middle = middle_of(floor) + head_height_m * world_up;
    // On a probe, which is clear of walls and is baked first.
    const std::vector<Vec3> probes = place_probes({surface.cell_m, {floor}}, *level.geometry, project.bake);
    if (!probes.empty()) start = std::ranges::min(probes, {}, [&](Vec3 probe) { return glm::distance(probe, middle); });
  }
  project.listeners.push_back({"player", start});
  give_missing_ids(project);
  return project;
}

}  // namespace earshot
