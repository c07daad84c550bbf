#pragma once

#include <memory>

#include "core/runtime/geometry/geometry.h"

namespace earshot {

/// Finds a mesh's triangles in a box, with the trees of the mesh's Geometry.
class TriangleIndex {
 public:
  /// `hash` is that of the triangles.
  TriangleIndex(std::span<const Triangle> triangles, uint64_t hash);

  [[nodiscard]] const std::shared_ptr<const Geometry>& geometry() const { return geometry_; }

  /// Returns the mesh's number for each triangle of the geometry. Nearby triangles are adjacent in this order.
  [[nodiscard]] const std::vector<uint32_t>& order() const { return order_; }

  /// Calls `visit(bounds, first, end)` for ranges of order(). Together, the ranges hold exactly the triangles whose
  /// bounds overlap the box.
  template <typename Visit>
  void for_each_run(const Box& box, const Visit& visit) const {
    geometry_->for_each_tile(box, [&](const GeometryTile& tile, uint32_t start) {
      tile.tree.for_each_run(box, [&](const Box& bounds, uint32_t first, uint32_t end) {
        if (box.contains(bounds)) {
          visit(bounds, start + first, start + end);
          return;
        }
        for (; first < end; ++first) {
          if (const Box one = bounds_of(tile.triangles[first]); one.overlaps(box))
            visit(one, start + first, start + first + 1);
        }
      });
    });
  }

 private:
  std::shared_ptr<const Geometry> geometry_;
  std::vector<uint32_t> order_;
};

}  // namespace earshot
