#pragma once

#include "core/runtime/format/byte_source.h"
#include "core/runtime/geometry/geometry.h"

namespace earshot {

/// The consecutive blocks of a bake that hold one GeometryTile each.
struct GeometryBlocks {
  const ByteSource& source;
  uint64_t start = 0;
  std::span<const uint32_t> sizes;

  [[nodiscard]] std::shared_ptr<const Geometry> read_whole() const;

  /// Reads the blocks and checks their checksums, but unpacks each one only when it is first needed.
  [[nodiscard]] std::shared_ptr<const Geometry> read_as_needed(std::vector<GeometryTile::Outline> outlines) const;
};

}  // namespace earshot
