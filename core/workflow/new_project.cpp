#include "core/workflow/new_project.h"

#include <algorithm>

#include "core/bake/layout/probe_placement.h"
#include "core/base/os/files.h"
#include "core/project/edits/tuning_edits.h"
#include "core/project/file/library_file.h"

namespace earshot {
namespace {

struct IslandMeasure {
  const WalkableSurface::Island* island;
  Vec3 middle;
  double area_m2;
};

IslandMeasure measure_island(const WalkableSurface::Island& island) {
  glm::dvec3 sum(0);
  double area_m2 = 0;
  for (const FloorSquare& square : island) {
    sum += square.area_m2() * square.middle;
    area_m2 += square.area_m2();
  }
  return {&island, sum / area_m2, area_m2};
}

/// Returns the lowest island that has at least a third of the largest island's area. The largest is often a roof.
IslandMeasure main_floor(const WalkableSurface& surface) {
  std::vector<IslandMeasure> measures(surface.islands.size());
  std::ranges::transform(surface.islands, measures.begin(), measure_island);
  const double largest_m2 = std::ranges::max(measures, {}, &IslandMeasure::area_m2).area_m2;
  return std::ranges::min(measures, {}, [&](const IslandMeasure& measure) {
    return 3 * measure.area_m2 >= largest_m2 ? measure.middle.y : infinity;
  });
}

Categories starting_categories() {
  Warnings none;
  return load_library(resource_file("presets/starting.earshot-library"), none).tuning.categories;
}

}  // namespace

Project blank_project() {
  Project project;
  project.bake.transmission = true;
  return project;
}

void add_starting_categories(Project& project) {
  for (const auto& [name, category] : starting_categories()) {
    if (!is_taken(project, &Tuning::categories, name)) project.tuning.categories[name] = category;
  }
}

void yield_starting_categories(Project& project, const Library& library) {
  Categories& own = project.tuning.categories;
  for (const auto& [name, category] : starting_categories()) {
    if (library.tuning.categories.contains(name) && own.contains(name) && own.at(name) == category) own.erase(name);
  }
}

void add_first_listener(Project& project, const Level& level) {
  const WalkableSurface surface = reachable_surface(level, project);
  Vec3 start = level.bounds().center();
  if (!surface.islands.empty()) {
    const IslandMeasure floor = main_floor(surface);
    const auto away_m = [&](Vec3 point) { return glm::distance(point, floor.middle + head_height_m * world_up); };
    const Vec3 central =
        std::ranges::min(*floor.island, {}, [&](const auto& square) { return away_m(square.middle); }).middle;
    WalkableSurface around{surface.cell_m, {{}}};
    std::ranges::copy_if(*floor.island, std::back_inserter(around.islands[0]), [&](const FloorSquare& square) {
      return glm::distance(square.middle, central) < 5 * max_probe_spacing_m;
    });
    // The listener starts on a probe, because a probe is clear of walls and the one at the listener is baked first.
    const std::vector<Vec3> probes = place_probes(around, level, project.bake);
    if (!probes.empty()) start = std::ranges::min(probes, {}, away_m);
  }
  project.listeners.push_back({"player", start});
  give_missing_ids(project);
}

}  // namespace earshot
