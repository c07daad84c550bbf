#include "core/runtime/format/geometry_blocks.h"

#include "core/base/limits.h"
#include "core/runtime/format/compression.h"

namespace earshot {
namespace {

constexpr size_t max_geometry_tile_size = size_t{1} << 20;
/// The limit is doubled because cutting out door meshes splits triangles, which can take a level past max_triangles.
constexpr size_t max_baked_triangles = 2 * max_triangles;

GeometryTile unpack_geometry_tile(std::string_view block, const std::filesystem::path& file) {
  const std::string bytes = unpack_block(block, max_geometry_tile_size, file);
  ByteReader reader(bytes, file);
  return GeometryTile::read(reader);
}

}  // namespace

std::shared_ptr<const Geometry> GeometryBlocks::read_whole() const {
  std::vector<GeometryTile> tiles;
  size_t triangles = 0;
  for (uint64_t offset = start; const uint32_t size : sizes) {
    triangles += tiles.emplace_back(unpack_geometry_tile(source.read(offset, size), source.name())).triangles.size();
    if (triangles > max_baked_triangles) fail_damaged(source.name(), "it has too many triangles");
    offset += size;
  }
  return std::make_shared<Geometry>(std::move(tiles));
}

std::shared_ptr<const Geometry> GeometryBlocks::read_as_needed(std::vector<GeometryTile::Outline> outlines) const {
  constexpr std::string_view misfit = "a geometry block does not fit its outline";
  if (outlines.size() != sizes.size()) fail_damaged(source.name(), misfit);
  size_t triangles = 0;
  for (const auto& [bounds, triangle_count] : outlines) {
    if (bounds.empty() || !is_in_world(bounds.min) || !is_in_world(bounds.max)) fail_damaged(source.name(), misfit);
    triangles += triangle_count;
  }
  if (triangles > max_baked_triangles) fail_damaged(source.name(), "it has too many triangles");
  std::vector<std::string> blocks;
  for (uint64_t offset = start; const uint32_t size : sizes) {
    checked_frame_of(blocks.emplace_back(source.read(offset, size)), source.name());
    offset += size;
  }
  return std::make_shared<Geometry>(
      outlines, [blocks = std::move(blocks), outlines, file = source.name(), misfit](size_t number) {
        GeometryTile tile = unpack_geometry_tile(blocks[number], file);
        if (tile.triangles.size() != outlines[number].triangle_count ||
            !outlines[number].bounds.contains(tile.tree.bounds()))
          fail_damaged(file, misfit);
        return tile;
      });
}

}  // namespace earshot
