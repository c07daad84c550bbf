#pragma once

#include <span>
#include <stop_token>

#include "core/base/bytes.h"
#include "core/base/error.h"
#include "core/level/source_files.h"
#include "core/project/project.h"

namespace earshot {

/// Triangles with named materials.
struct Mesh {
  std::vector<Triangle> triangles;
  std::vector<uint32_t> triangle_materials;
  std::vector<std::string> material_names;

  /// Adds a parallelogram with material 0, whose normal is along cross(along, across).
  void add_quad(Vec3 corner, Vec3 along, Vec3 across);
};

/// The name of the material of faces to which their file gives none.
inline constexpr std::string_view default_material_name = "DefaultMaterial";

/// How a material of a mesh file looks.
struct MaterialLook {
  std::string texture;        ///< The name of its texture's file, without the folder. Empty if it has no texture.
  std::optional<Vec3> color;  ///< In sRGB, from 0 to 1.
  bool is_unnamed = false;    ///< Whether the material's name was made up, because the file gives it none.
};

struct PartFlags {
  bool is_hidden = false;
  bool is_lower_detail = false;

  [[nodiscard]] bool has(PartFlag flag) const { return flag == PartFlag::hidden ? is_hidden : is_lower_detail; }
  bool operator==(const PartFlags&) const = default;
};

/// A range of consecutive triangles in a mesh file that form one named object.
struct MeshPart {
  std::string path;  ///< The names of the enclosing groups and of the part itself, joined by "/".
  uint32_t triangle_count = 0;
  PartFlags flags;
  std::string mesh_name;  ///< The name of the mesh that the part is an instance of, if it has one.

  [[nodiscard]] std::string_view own_name() const { return std::string_view(path).substr(path.rfind('/') + 1); }
  /// Returns whether the pattern matches the whole path, or any one name in the path.
  [[nodiscard]] bool matches(std::string_view pattern) const;
};

/// A file's triangles in the file's own coordinates, with all instances expanded, and the unit and axes that the file
/// declares.
struct MeshFile {
  Mesh mesh;
  float declared_unit_m = 1;
  glm::mat3 declared_axes{1};   ///< Converts the file's axes to the world's.
  std::vector<MeshPart> parts;  ///< In triangle order. Together, the parts cover every triangle.
  Warnings warnings;
  std::vector<MaterialLook> looks;  ///< One for each of the mesh's materials.
  SourceFiles sources;              ///< These are not part of what write() stores.

  /// Returns the transform from the file's coordinates to world space. It includes the placement in `reference`, which
  /// may also override the declared unit and up axis.
  [[nodiscard]] glm::dmat4 to_world(const MeshReference& reference) const;

  void write(ByteWriter& writer) const;
  static MeshFile read(ByteReader& reader);
};

/// Lists the first few of the parts for a message, as in `parts: "Wall", "Door" and 3 more`.
std::string list_part_names(std::span<const std::string> paths);

/// The extension of a file that holds the output of MeshFile::write() as one compressed block.
inline constexpr std::string_view imported_mesh_extension = ".earshot-mesh";
void save_imported_mesh(const MeshFile& mesh, const std::filesystem::path& file);

/// Reads a file that save_imported_mesh() wrote, or imports an FBX, glTF, GLB, OBJ or Collada file in a child process.
MeshFile import_mesh_file(const std::filesystem::path& file, const std::stop_token& stop = {});

}  // namespace earshot
