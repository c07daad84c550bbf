#include "core/level/importer/common/mesh_builder.h"

#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/base/text_encoding.h"

namespace earshot {
namespace {

constexpr int max_object_depth = 1000;

/// Appends the "/"-separated names in `written` to `path`. Skips empty names, and names that are already in the path.
std::string with_names(std::string path, std::string_view written) {
  const std::string names = decode_stored_text(written);
  for (size_t start = 0; start < names.size();) {
    const size_t end = std::min(names.find('/', start), names.size());
    const std::string name(trimmed(std::string_view(names).substr(start, end - start)));
    start = end + 1;
    if (!name.empty() && ('/' + path + '/').find('/' + name + '/') == std::string::npos)
      path += path.empty() ? name : '/' + name;
  }
  return path;
}

}  // namespace

NodePlacement NodePlacement::child(std::string_view name) const {
  if (depth == max_object_depth) {
    throw Error(
        fmt::format("is damaged: an object contains itself, or objects are nested more than {} deep; export it "
                    "again",
                    max_object_depth));
  }
  return {with_names(path, name), !with_names("", name).empty(), to_file, flags, depth + 1};
}

uint32_t MeshBuilder::add_material(std::string_view name, MaterialLook look) {
  const std::string text = decode_stored_text(trimmed(name));
  file.mesh.material_names.emplace_back(text.empty() ? default_material_name : text);
  file.looks.push_back(std::move(look));
  return static_cast<uint32_t>(file.looks.size() - 1);
}

void MeshBuilder::add(std::shared_ptr<const Shape> shape, const NodePlacement& placement, std::string_view mesh_name,
                      std::vector<uint32_t> materials) {
  if (shape->triangles.empty()) return;
  triangle_count_ += shape->triangles.size();
  if (triangle_count_ > max_triangles)
    throw Error(fmt::format("has more than {} triangles; export a lower level of detail", max_triangles));
  MeshPart part{placement.is_named ? placement.path : with_names(placement.path, mesh_name),
                static_cast<uint32_t>(shape->triangles.size()), placement.flags, with_names("", mesh_name)};
  if (shape->has_crossing_edges) warn_about(part.path, "a polygon whose edges cross may be filled wrongly");
  instances_.push_back({std::move(shape), placement.to_file, std::move(part), std::move(materials)});
}

void MeshBuilder::warn_about(const std::string& part, const std::string& problem) {
  std::vector<std::string>& parts = parts_by_problem_[problem];
  if (parts.empty() || parts.back() != part) parts.push_back(part);
}

void MeshBuilder::expand(const Instance& instance, uint32_t default_material) {
  const Shape& shape = *instance.shape;
  const bool is_mirrored = glm::determinant(instance.to_file) < 0;
  for (size_t number = 0; number < shape.triangles.size(); ++number) {
    Triangle& triangle = file.mesh.triangles.emplace_back();
    for (size_t corner = 0; corner < 3; ++corner) {
      triangle[corner] = Vec3(instance.to_file * glm::dvec4(shape.points[shape.triangles[number][corner]], 1));
      if (glm::any(glm::isnan(triangle[corner])) || glm::any(glm::isinf(triangle[corner]))) {
        throw Error(
            fmt::format("is damaged: the part \"{}\" is placed by a value that is not a finite number; export "
                        "it again",
                        instance.part.path));
      }
    }
    if (is_mirrored) std::swap(triangle[1], triangle[2]);
    const uint32_t slot = shape.slots[number];
    file.mesh.triangle_materials.push_back(slot < instance.materials.size() ? instance.materials[slot]
                                                                            : default_material);
  }
  const MeshPart& part = instance.part;
  if (!file.parts.empty() && file.parts.back().path == part.path && file.parts.back().flags == part.flags) {
    file.parts.back().triangle_count += part.triangle_count;
  } else {
    file.parts.push_back(part);
  }
}

MeshFile MeshBuilder::finish() && {
  for (const auto& [problem, parts] : parts_by_problem_)
    file.warnings.push_back(fmt::format("{} ({})", problem, list_part_names(parts)));
  if (triangle_count_ == 0) {
    throw Error(file.warnings.empty() ? "has no triangles; export the level's meshes as polygons"
                                      : fmt::format("has no triangles: {}", fmt::join(file.warnings, "; ")));
  }
  file.mesh.triangles.reserve(triangle_count_);
  const uint32_t default_material = add_material("");
  for (const Instance& instance : instances_) expand(instance, default_material);
  return std::move(file);
}

std::string texture_name_of(std::string_view path) {
  return decode_stored_text(trimmed(path.substr(path.find_last_of("/\\") + 1)));
}

}  // namespace earshot
