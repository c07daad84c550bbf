#pragma once

#include <memory>
#include <span>

#include "core/level/mesh_file.h"
#include "core/runtime/geometry.h"

namespace earshot {

/// All of a project's meshes in the world. Immutable, so threads share it.
struct Level {
  /// Materials are in alphabetical order; each is used, and each name stands once.
  explicit Level(const Mesh& world_mesh);

  Mesh mesh;
  std::vector<double> material_areas_m2;
  std::shared_ptr<const Geometry> geometry;
  uint64_t geometry_hash = 0;

  [[nodiscard]] Box bounds() const { return geometry->bounds(); }
};

/// Appends a file's triangles to `world_mesh`, in metres with Y up.
void place_mesh(const MeshFile& file, const MeshReference& reference, Mesh& world_mesh);

std::shared_ptr<const Level> import_level(std::span<const MeshReference> meshes, const std::stop_token& stop = {});

/// Says why, if no person could plausibly walk about in a level of this size.
std::optional<std::string> implausible_size(const Box& bounds);

}  // namespace earshot
