#include "core/level/level.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "core/base/hash.h"

namespace earshot {

Level::Level(const Mesh& world_mesh)
    : geometry(std::make_shared<Geometry>(world_mesh.triangles)),
      geometry_hash(hash_bytes(bytes_of(world_mesh.triangles))) {
  std::vector<bool> is_used(world_mesh.material_names.size());
  for (const uint32_t material : world_mesh.triangle_materials) is_used[material] = true;
  std::map<std::string, std::vector<size_t>> numbers_by_name;
  for (size_t material = 0; material < is_used.size(); ++material) {
    if (is_used[material]) numbers_by_name[world_mesh.material_names[material]].push_back(material);
  }
  std::vector<uint32_t> renumbered(is_used.size());
  for (const auto& [name, numbers] : numbers_by_name) {
    for (const size_t number : numbers) renumbered[number] = static_cast<uint32_t>(mesh.material_names.size());
    mesh.material_names.push_back(name);
  }

  mesh.triangles = world_mesh.triangles;
  material_areas_m2.resize(mesh.material_names.size());
  for (size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
    const uint32_t material = renumbered[world_mesh.triangle_materials[triangle]];
    mesh.triangle_materials.push_back(material);
    material_areas_m2[material] += glm::length(area_vector(mesh.triangles[triangle]));
  }
}

void place_mesh(const MeshFile& file, const MeshReference& reference, Mesh& world_mesh) {
  const glm::mat3 to_world = file.to_world(reference);
  const bool mirrored = glm::determinant(glm::dmat3(to_world)) < 0;
  for (Triangle triangle : file.mesh.triangles) {
    for (Vec3& corner : triangle) {
      corner = to_world * corner;
      if (!is_in_world(corner)) {
        throw Error(reference.file, fmt::format("reaches more than {} km from the origin at {} m per unit; set unit_m",
                                                max_coordinate_m / 1000, glm::length(to_world[0])));
      }
    }
    if (mirrored) std::swap(triangle[1], triangle[2]);
    world_mesh.triangles.push_back(triangle);
  }
  const auto first_material = static_cast<uint32_t>(world_mesh.material_names.size());
  for (const uint32_t material : file.mesh.triangle_materials) {
    world_mesh.triangle_materials.push_back(first_material + material);
  }
  std::ranges::copy(file.mesh.material_names, std::back_inserter(world_mesh.material_names));
}

std::shared_ptr<const Level> import_level(std::span<const MeshReference> meshes, const std::stop_token& stop) {
  Mesh world_mesh;
  for (const MeshReference& reference : meshes) {
    place_mesh(import_mesh_file(reference.file, stop), reference, world_mesh);
  }
  return std::make_shared<Level>(world_mesh);
}

std::optional<std::string> implausible_size(const Box& bounds) {
  const Vec3 size = bounds.size();
  const float width_m = std::max(size.x, size.z);
  const auto verdict = [&](std::string_view words) {
    return fmt::format("the level is {:.4g} × {:.4g} m and {:.4g} m high, which is {}", size.x, size.z, size.y, words);
  };
  if (width_m < 3) return verdict("too small to walk about in; check its unit");
  if (width_m > 5000 || size.y > 500) return verdict("very large; check its unit");
  if (size.y > 2 * std::min(size.x, size.z) && size.y > 6) return verdict("much higher than wide; check its up axis");
  return std::nullopt;
}

}  // namespace earshot
