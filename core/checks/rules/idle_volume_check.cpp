#include <fmt/format.h>

#include "core/checks/checks.h"
#include "core/project/edits/edits.h"
#include "core/runtime/design/volume_index.h"

namespace earshot {
namespace {

/// Returns, for each of the index's volumes, whether a listener can get inside the volume or its fade.
std::vector<bool> find_visited(const Inspection& inspection, const VolumeIndex& index) {
  std::vector<bool> is_visited(index.volumes().size());
  const auto visit = [&](Vec3 point) {
    index.for_each_near(point, point, [&](size_t number) {
      if (!is_visited[number]) is_visited[number] = index.volumes()[number].weight_at(point) > 0;
    });
  };
  for (const CoveredSquare& square : inspection.coverage.squares) visit(square.ear);
  for (const Vec3 probe : inspection.subject.bake.layout->positions()) visit(probe);
  for (const Listener& listener : inspection.project.listeners) {
    for (const Vec3 point : listener.path ? listener.path->points : std::vector{listener.position}) visit(point);
  }
  // A small volume may lie between the centres of large floor squares, so also test the floor nearest to the volume.
  for (size_t number = 0; number < is_visited.size(); ++number) {
    const Volume& volume = index.volumes()[number];
    const auto floor = is_visited[number]
                           ? std::nullopt
                           : inspection.subject.floors->nearest(volume.center - head_height_m * world_up);
    if (floor) is_visited[number] = volume.weight_at(*floor + head_height_m * world_up) > 0;
  }
  return is_visited;
}

/// Returns whether a source can be inside the volume. The game may play a sound anywhere in the level, and the
/// project's own sources may also be outside the level.
bool can_hold_source(const Inspection& inspection, const Volume& volume) {
  if (volume.shape == VolumeShape::room) return volume.room_map != nullptr;
  const Box reach = volume.reach();
  return reach.overlaps(inspection.geometry.bounds().grown(head_height_m)) ||
         std::ranges::any_of(inspection.project.sources, [&](const Source& source) {
           Box places = Box::around(source.position_at(0), 0);
           for (const Vec3 point : source.path ? source.path->points : std::vector<Vec3>())
             places.include(Box::around(point, 0));
           return reach.overlaps(places);
         });
}

bool changes_anything(const Volume& volume) {
  return !volume.reverb_set.empty() || std::ranges::any_of(volume_effects, [&](const VolumeEffect& effect) {
    return (volume.*effect.value).has_value();
  });
}

}  // namespace

Findings check_idle_volumes(Inspection& inspection) {
  const VolumeIndex& index = inspection.subject.listening.design->volume_index();
  const std::vector<bool> is_visited = find_visited(inspection, index);
  Findings findings;
  for (size_t number = 0; number < is_visited.size(); ++number) {
    const Volume& volume = index.volumes()[number];
    const bool needs_listener = volume.applies_to == AppliesTo::listener || volume.applies_to == AppliesTo::both;
    const bool is_reached = is_visited[number] || (!needs_listener && can_hold_source(inspection, volume));
    if (is_reached && changes_anything(volume)) continue;
    const std::string_view untouched =
        needs_listener ? "touches no place where a listener can be" : "is outside the level";
    findings.push_back(
        {.topic = volume.id,
         .position = volume.center,
         .message = fmt::format("The volume \"{}\" {}, so it does nothing.", volume.name,
                                is_reached ? "sets no value" : untouched),
         .advice = is_reached ? "Set a value in the volume, or delete the volume."
                              : "Move the volume to head height over a floor, or delete it.",
         .object = volume.id,
         .fix = Fix{"Delete the volume", [id = volume.id](Project& project) { delete_selection(project, {{id}}); }}});
  }
  return findings;
}

}  // namespace earshot
