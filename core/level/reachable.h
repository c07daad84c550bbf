#pragma once

#include "core/level/walkable.h"

namespace earshot {

/// The islands that a player could be on: those under a ceiling, the lowest, those below a point in `anchors`, and
/// all of a navigation mesh. That leaves out roofs, the insides of solids and the tops of small furniture.
WalkableSurface reachable_part(const WalkableSurface& surface, const Level& level, std::span<const Vec3> anchors);

}  // namespace earshot
