#pragma once

#include "core/base/bytes.h"
#include "core/runtime/geometry/ray_tree.h"

namespace earshot {

/// A group of neighbouring triangles with their bounding volume hierarchy. A bake stores its geometry as such tiles.
struct GeometryTile {
  /// What is known of a tile before it is read.
  struct Outline {
    Box bounds;
    uint32_t triangle_count = 0;
  };

  /// Returns nothing if `splits` does not describe a BoxTree over the triangles, which are in leaf order.
  static std::optional<GeometryTile> assemble(std::vector<Triangle> triangles, std::span<const uint32_t> splits);

  [[nodiscard]] Outline outline() const { return {tree.bounds(), static_cast<uint32_t>(triangles.size())}; }

  void write(ByteWriter& writer) const;
  static GeometryTile read(ByteReader& reader);

  std::vector<Triangle> triangles;
  BoxTree tree;
  RayTree rays;
};

}  // namespace earshot
