#include "core/runtime/geometry/geometry_tile.h"

#include <algorithm>

namespace earshot {

std::optional<GeometryTile> GeometryTile::assemble(std::vector<Triangle> triangles, std::span<const uint32_t> splits) {
  std::vector<Box> boxes(triangles.size());
  std::ranges::transform(triangles, boxes.begin(), [](const Triangle& triangle) { return bounds_of(triangle); });
  std::optional<BoxTree> tree = BoxTree::assemble(boxes, splits);
  if (!tree) return std::nullopt;
  RayTree rays(*tree);
  return GeometryTile{std::move(triangles), std::move(*tree), std::move(rays)};
}

void GeometryTile::write(ByteWriter& writer) const {
  writer.put_list(triangles);
  writer.put_list(tree.splits());
}

GeometryTile GeometryTile::read(ByteReader& reader) {
  auto triangles = reader.get_list<Triangle>();
  const auto is_in_range = [](const Triangle& triangle) { return std::ranges::all_of(triangle, is_in_world); };
  reader.require(!triangles.empty() && std::ranges::all_of(triangles, is_in_range), "a triangle is out of range");
  std::optional<GeometryTile> tile = assemble(std::move(triangles), reader.get_list<uint32_t>());
  reader.require(tile.has_value(), "a ray index does not fit its triangles");
  return std::move(tile).value_or(GeometryTile());
}

}  // namespace earshot
