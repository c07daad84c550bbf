// Errors in the importer give only the cause, because the parent process adds the file's name.
#pragma once

#include <map>
#include <memory>

#include "core/level/importer/common/shape.h"
#include "core/level/mesh_file.h"

namespace earshot {

/// An object's place in a file's tree of objects. A reader derives each child's placement from its parent's.
struct NodePlacement {
  std::string path;
  bool is_named = false;  ///< Whether the object itself has a name, and not only the groups around it.
  glm::dmat4 to_file{1};
  PartFlags flags;
  int depth = 0;

  /// Returns a child's placement, with the parent's transform and flags. Throws if the tree is endless.
  [[nodiscard]] NodePlacement child(std::string_view name) const;
};

/// Collects a file's objects, and expands their instances into one MeshFile.
class MeshBuilder {
 public:
  /// Returns the number of a new material.
  uint32_t add_material(std::string_view name, MaterialLook look = {});

  /// Adds one instance. `materials` has a material's number for each slot, and other slots get the default material.
  /// Throws if the file has too many triangles, before any instance is expanded.
  void add(std::shared_ptr<const Shape> shape, const NodePlacement& placement, std::string_view mesh_name,
           std::vector<uint32_t> materials);

  /// Records a problem with a part. Each problem becomes one warning that names its parts.
  void warn_about(const std::string& part, const std::string& problem);

  /// Throws if there are no triangles.
  MeshFile finish() &&;

  MeshFile file;  ///< A reader sets the unit, the axes and the warnings about the whole file here.

 private:
  struct Instance {
    std::shared_ptr<const Shape> shape;
    glm::dmat4 to_file;
    MeshPart part;
    std::vector<uint32_t> materials;
  };

  void expand(const Instance& instance, uint32_t default_material);

  std::vector<Instance> instances_;
  size_t triangle_count_ = 0;
  std::map<std::string, std::vector<std::string>> parts_by_problem_;
};

/// Returns the last name of a texture's path, which may have been written on any system.
std::string texture_name_of(std::string_view path);

}  // namespace earshot
