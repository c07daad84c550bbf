#pragma once

#include <span>

#include "core/bake/grid.h"
#include "core/level/mesh_file.h"

namespace earshot {

/// Cuts every link of an open grid that a triangle crosses. Each side of a cut takes the material of the nearest
/// triangle, so walls of no thickness, doubled faces and overlapping solids all come out right.
void cut_links(const Mesh& mesh, std::span<const float> admittances, Grid& grid);

}  // namespace earshot
