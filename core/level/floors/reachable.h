#pragma once

#include "core/level/floors/walkable.h"

namespace earshot {

/// Returns, for each island, whether a player could be on it. An island qualifies if it is under a ceiling, is the
/// lowest, belongs to a navigation mesh, or has a stair to another that qualifies. Roofs, the insides of solids and the
/// tops of small furniture are excluded. This function casts many rays.
std::vector<bool> find_reachable_islands(const WalkableSurface& surface, const Level& level);

/// The results of find_walkable_surface() and find_reachable_islands() for one level.
struct LevelFloors {
  WalkableSurface surface;
  std::vector<bool> is_reachable;

  void write(ByteWriter& writer) const;
  static LevelFloors read(ByteReader& reader);
};
/// Returns the level's floors, which the first call finds. Any thread may call this.
const LevelFloors& floors_of(const Level& level);

/// Marks as reachable each island that lies just below a point in `anchors`.
void add_anchored_islands(const WalkableSurface& surface, const Geometry& geometry, std::span<const Vec3> anchors,
                          std::vector<bool>& is_reachable);

WalkableSurface part_of(const WalkableSurface& surface, const std::vector<bool>& is_kept);

}  // namespace earshot
