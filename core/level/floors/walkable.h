#pragma once

#include <vector>

#include "core/base/units.h"
#include "core/level/level.h"

namespace earshot {

/// The highest step that can be walked up.
inline constexpr float climb_m = 0.45F;
inline constexpr float steepest_slope_deg = 50;

/// Returns whether the triangle is too steep to stand on, regardless of its winding.
bool is_too_steep(const Triangle& triangle);

/// A square of floor that a person can stand on. Ground with no walls or edges uses large squares.
struct FloorSquare {
  Vec3 middle{0};
  float size_m = 0;
  Vec2 slope{0};  ///< The rise per metre along X and Z.

  [[nodiscard]] float area_m2() const { return size_m * size_m; }
  /// Returns the point in the square's plane that is directly above or below `point`.
  [[nodiscard]] Vec3 under(Vec3 point) const {
    return {point.x, middle.y + slope.x * (point.x - middle.x) + slope.y * (point.z - middle.z), point.z};
  }
  /// Returns the largest height difference to a neighbouring floor that can be stepped across. It grows with the
  /// square's size, because a large square only approximates curved ground.
  [[nodiscard]] float step_m() const { return climb_m + 0.24F * size_m; }
  bool operator==(const FloorSquare&) const = default;
};

/// The floors of every storey.
struct WalkableSurface {
  using Island = std::vector<FloorSquare>;  ///< A set of squares that are connected by walking.

  float cell_m = 0;  ///< The size of the smallest squares, whose centres lie at multiples of this size.
  std::vector<Island> islands;
};

/// Finds the floors on the level's navigation mesh, if it has one. Otherwise every surface is considered regardless of
/// its winding, so the result includes roofs and the insides of solids.
WalkableSurface find_walkable_surface(const Level& level);

}  // namespace earshot
