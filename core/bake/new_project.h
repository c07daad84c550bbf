#pragma once

#include "core/level/level.h"

namespace earshot {

/// A project for these meshes, with a listener standing on the main floor near the middle of the level.
Project new_project(std::vector<MeshReference> meshes, const Level& level);

}  // namespace earshot
