#pragma once

#include "core/level/level.h"
#include "core/level/walkable.h"

namespace earshot {

inline constexpr size_t max_probes = 100'000;

/// The walkable surface that a player of this project can be on.
WalkableSurface reachable_surface(const Level& level, const Project& project);

/// The pinned probes, then probes at head height, so that all of `surface` has one in sight and near.
std::vector<Vec3> place_probes(const WalkableSurface& surface, const Geometry& geometry, const BakeSettings& settings);

/// Both of the above.
std::vector<Vec3> place_probes(const Level& level, const Project& project);

}  // namespace earshot
