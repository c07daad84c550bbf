#pragma once

#include <span>
#include <vector>

#include "core/base/space.h"

namespace earshot {

struct Triangulation {
  /// Each triangle as three indices into the polygon's corners, wound the same way as the polygon.
  std::vector<std::array<uint32_t, 3>> triangles;
  /// Whether two of the polygon's edges cross, or run the same way on top of each other. Such a polygon has no single
  /// right set of triangles.
  bool has_crossing_edges = false;
};

/// Splits a polygon into triangles that use only its own corners. The polygon may be concave, repeat corners, have
/// collinear corners, and touch itself. A hole is part of the same ring, joined to the outline by an edge that is
/// listed once in each direction. Such an edge may cross others, and the hole may be wound either way.
Triangulation triangulate(std::span<const Vec3> corners);

}  // namespace earshot
