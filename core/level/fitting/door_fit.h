#pragma once

#include <optional>

#include "core/runtime/door.h"
#include "core/runtime/geometry/geometry.h"

namespace earshot {

/// Returns the opening between the two jambs on either side of the point, if the space widens in front of and behind
/// them.
std::optional<Doorway> opening_at(const Geometry& geometry, Vec3 point);

/// Finds the opening or shut door that is at `point` or within about a metre of it.
std::optional<Doorway> doorway_near(const Geometry& geometry, Vec3 point);

/// Finds the doorway for a click whose ray from `eye` hits the level at `hit`. The doorway is either near the hit, or
/// one that the ray passes through.
std::optional<Doorway> doorway_along(const Geometry& geometry, Vec3 eye, Vec3 hit);

/// If geometry such as a door's mesh blocks most of the doorway, returns the box to cut out of the level to clear the
/// doorway.
std::optional<TurnedBox> leaf_in(const Geometry& geometry, const Doorway& doorway);

}  // namespace earshot
