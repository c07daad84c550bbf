#pragma once

#include <stop_token>

#include "core/base/bytes.h"
#include "core/base/error.h"
#include "core/project/project.h"

namespace earshot {

/// Triangles with named materials.
struct Mesh {
  std::vector<Triangle> triangles;
  std::vector<uint32_t> triangle_materials;
  std::vector<std::string> material_names;

  /// Of the first material, facing along the cross product of its edges.
  void add_quad(Vec3 corner, Vec3 along, Vec3 across);
};

/// A run of a file's triangles that its artist knows by one name.
struct MeshPart {
  std::string path;  ///< The names of its groups and its own, joined by "/".
  uint32_t triangle_count = 0;

  /// By the whole path, or by any one name in it.
  [[nodiscard]] bool matches(std::string_view pattern) const;
};

/// A file's triangles in its own numbers, with every instance placed, and what the file says those numbers mean.
struct MeshFile {
  Mesh mesh;
  float declared_unit_m = 1;
  glm::mat3 declared_axes{1};   ///< Turns the file's axes into the world's.
  std::vector<MeshPart> parts;  ///< In the triangles' order, and with all of them.
  Warnings warnings;

  /// From the file's numbers to the world, with what `reference` overrides and adds.
  [[nodiscard]] glm::dmat4 to_world(const MeshReference& reference) const;

  void write(ByteWriter& writer) const;
  static MeshFile read(ByteReader& reader);
};

/// The exit status with which the importer program says that its standard error holds the cause.
inline constexpr int importer_refusal_status = 2;

/// Of a file that holds what MeshFile::write() wrote, as one block.
inline constexpr std::string_view imported_mesh_extension = ".earshot-mesh";
void save_imported_mesh(const MeshFile& mesh, const std::filesystem::path& file);

/// Reads that, or in a child process FBX, glTF, GLB, OBJ or Collada.
MeshFile import_mesh_file(const std::filesystem::path& file, const std::stop_token& stop = {});

}  // namespace earshot
