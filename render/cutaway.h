#pragma once

#include <optional>
#include <vector>

#include "core/runtime/geometry/geometry.h"

namespace earshot {

using Line = std::array<Vec3, 2>;

/// Hides what is on one side of a plane.
struct CutPlane {
  Vec3 normal{0};  ///< The normal points to the hidden side.
  float distance_m = 0;

  [[nodiscard]] float height_of(Vec3 point) const { return glm::dot(normal, point) - distance_m; }
  bool operator==(const CutPlane&) const = default;
};

/// Hides everything beyond any of its planes, so that interiors can be seen.
struct Cutaway {
  static constexpr size_t most_planes = 7;
  std::vector<CutPlane> planes;

  /// Adds six planes that hide all that is outside the box.
  void keep_inside(const TurnedBox& box);
  [[nodiscard]] bool hides(Vec3 point) const;
  /// Returns the part of a line that is not hidden, if there is one.
  [[nodiscard]] std::optional<Line> visible_part(Line line) const;
  /// Returns the visible lines along which the planes cut the level.
  [[nodiscard]] std::vector<Line> cut_lines(const Geometry& geometry) const;

  bool operator==(const Cutaway&) const = default;
};

}  // namespace earshot
