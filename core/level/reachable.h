#pragma once

#include "core/level/walkable.h"
#include "core/runtime/geometry.h"

namespace earshot {

/// The islands that a player could be on: those under a ceiling, the lowest, and those below a point in `anchors`.
/// That leaves out roofs, the insides of solids and the tops of furniture.
WalkableSurface reachable_part(const WalkableSurface& surface, const Geometry& geometry, std::span<const Vec3> anchors);

}  // namespace earshot
