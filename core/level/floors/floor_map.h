#pragma once

#include <optional>
#include <tuple>

#include "core/level/floors/walkable.h"
#include "core/level/mesh_file.h"

namespace earshot {

/// A walkable surface whose squares are sorted for lookup by position.
class FloorMap {
 public:
  explicit FloorMap(const WalkableSurface& surface = {});

  [[nodiscard]] const std::vector<FloorSquare>& squares() const { return squares_; }
  [[nodiscard]] float cell_m() const { return cell_m_; }

  /// Returns the point of the surface that is nearest to `feet`, or nothing if the surface is empty.
  [[nodiscard]] std::optional<Vec3> nearest(Vec3 feet) const;

  /// Returns the point of the surface that is at most one step above or below `feet`, if there is one.
  [[nodiscard]] std::optional<Vec3> step_to(Vec3 feet) const;

  /// Moves `feet`, a point on the surface, by `move` and returns the new position. The movement follows steps up and
  /// down, and slides along walls.
  [[nodiscard]] Vec3 walk(Vec3 feet, Vec3 move) const;

  /// Returns a mesh for drawing the surface, with each row of coplanar squares merged into one strip.
  [[nodiscard]] Mesh to_mesh() const;

 private:
  using Column = std::tuple<float, int, int>;  ///< The size of the column's squares, and its Z and X indices.

  [[nodiscard]] Column column_of(Vec3 point, float size_m) const;

  float cell_m_;
  std::vector<FloorSquare> squares_;  ///< Sorted by column.
};

}  // namespace earshot
