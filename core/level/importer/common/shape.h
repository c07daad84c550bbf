#pragma once

#include <span>
#include <vector>

#include "core/base/space.h"

namespace earshot {

/// The triangles of one mesh in the mesh's own space. Several objects may be instances of one shape.
struct Shape {
  std::vector<Vec3> points;
  std::vector<std::array<uint32_t, 3>> triangles;
  /// Each triangle's material slot. Each instance has its own materials for the slots.
  std::vector<uint32_t> slots;
  bool has_crossing_edges = false;

  /// Triangulates the polygon with these indices into `points`. Throws if a point is missing or is not finite.
  void add_polygon(std::span<const uint32_t> corners, uint32_t slot);
};

/// Converts a number from a file to an index. A number that cannot be an index becomes one that is out of any range.
uint32_t index_from(double number);

/// Poses a shape by linear blend skinning.
class Skin {
 public:
  explicit Skin(Shape shape);

  /// Lets a joint move a point. `to_file` leads from the shape's space to the file's, by way of the posed joint.
  void add_weight(uint32_t point, double weight, const glm::dmat4& to_file);
  /// Returns the shape in the file's space. Points that have no joint are placed by `unskinned`.
  [[nodiscard]] Shape posed(const glm::dmat4& unskinned) &&;

 private:
  Shape shape_;
  std::vector<glm::dvec4> weighted_points_;
  double handedness_ = 0;
};

}  // namespace earshot
