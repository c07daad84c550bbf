#pragma once

#include <span>
#include <vector>

#include "core/base/space.h"
#include "core/base/units.h"

namespace earshot {

/// The highest step that can be walked up.
inline constexpr float climb_m = 0.45F;

/// Squares of floor that a person can stand on, on every storey.
struct WalkableSurface {
  using Island = std::vector<Vec3>;  ///< The centres of squares that can be walked between.

  float cell_m = 0;
  std::vector<Island> islands;
};

/// Whichever way the triangles are wound, so roofs and the insides of solids are part of it.
WalkableSurface find_walkable_surface(std::span<const Triangle> triangles, const Box& bounds);

}  // namespace earshot
