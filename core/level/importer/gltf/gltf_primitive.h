#pragma once

#include <memory>
#include <vector>

#include "core/level/importer/gltf/gltf_file.h"

namespace draco {
class Mesh;
}

namespace earshot {

/// Returns an accessor's elements as one list, with `components` numbers for each. It may be quantized or sparse.
std::vector<double> read_accessor(GltfFile& file, const Gltf& index, size_t components);

/// The vertex data of one primitive of a mesh, which may be compressed with Draco.
class GltfPrimitive {
 public:
  GltfPrimitive(GltfFile& file, const Gltf& primitive);

  /// Returns `components` numbers for each vertex, or nothing if the primitive lacks the attribute.
  [[nodiscard]] std::vector<double> attribute(const std::string& name, size_t components) const;
  /// Returns the vertex numbers of the primitive's triangles, three for each. Points and lines have none.
  [[nodiscard]] std::vector<uint32_t> triangle_corners(size_t vertex_count) const;

 private:
  GltfFile& file_;
  const Gltf& primitive_;
  const Gltf& compression_;
  std::shared_ptr<const draco::Mesh> decoded_;
};

}  // namespace earshot
