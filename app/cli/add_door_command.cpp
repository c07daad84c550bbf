#include <fmt/format.h>

#include "app/cli/inputs.h"
#include "core/level/fitting/door_fit.h"
#include "core/project/edits/edits.h"
#include "core/project/file/project_file.h"
#include "core/project/material_library.h"

namespace earshot {

void run_add_door(const ProjectOptions& inputs, const DoorOptions& options) {
  const Project before = open_project(inputs);
  Project project = before;
  if (!options.material.empty() && !loss_through(options.material, project))
    throw Error(inputs.project,
                fmt::format("--material: there is no built-in or custom material \"{}\"", options.material));
  const Scene scene = open_scene(inputs, project);
  const Geometry& geometry = *scene.level->geometry;
  const std::optional<Doorway> doorway = doorway_near(geometry, options.near);
  if (!doorway) throw Error(inputs.project, "--near: there is no opening or shut door within a metre of that point");
  const std::optional<TurnedBox> leaf = leaf_in(geometry, *doorway);
  if (leaf && !options.leaves_leaf_out) {
    warn("a door mesh blocks the opening; use --leave-leaf-out to exclude the door mesh from the bake");
  }
  add_door(project, {.name = options.name,
                     .doorway = *doorway,
                     .leaf = options.leaves_leaf_out ? leaf : std::nullopt,
                     .material = options.material});
  save_project_changes(before, project, inputs.project);
  const Door& door = project.doors.back();
  fmt::print("{}: {} × {} m at {},{},{}, yaw {}{}\n", door.name, doorway->size.x, doorway->size.y, doorway->center.x,
             doorway->center.y, doorway->center.z, doorway->yaw_deg,
             door.leaf ? "; the door mesh is excluded from the bake" : "");
}

}  // namespace earshot
