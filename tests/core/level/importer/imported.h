#pragma once

#include "core/base/os/files.h"
#include "core/level/level.h"
#include "tests/support/expect.h"
#include "tests/support/scratch.h"

namespace earshot {

inline std::filesystem::path mesh_fixture(const std::string& name) {
  return source_file("tests/fixtures/meshes/" + name);
}

inline std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result(text);
  for (size_t at = result.find(from); at != std::string::npos; at = result.find(from, at + to.size())) {
    result.replace(at, from.size(), to);
  }
  return result;
}

/// Returns the level that a new project makes of the file, with the rules that it starts with.
inline Level as_new_level(const std::filesystem::path& file) {
  Project project{.meshes = {{file}}};
  const MeshFiles files = import_mesh_files(project);
  project.part_rules = suggested_part_rules(files);
  return Level(place_meshes(project, files));
}

inline double area_of_material(const Level& level, const std::string& material) {
  const auto found = std::ranges::find(level.mesh.material_names, material);
  return found != level.mesh.material_names.end() ? level.material_areas_m2[found - level.mesh.material_names.begin()]
                                                  : 0;
}

inline double total_area_of(const Level& level) {
  return std::accumulate(level.material_areas_m2.begin(), level.material_areas_m2.end(), 0.0);
}

inline std::vector<std::string> solid_parts_of(const Level& level) {
  std::vector<std::string> paths;
  for (const PlacedMeshes::Part& placed : level.parts) {
    if (placed.use == MeshUse::solid) paths.push_back(placed.part.path);
  }
  return paths;
}

inline void expect_level_bounds(const Level& level, Vec3 min, Vec3 max) {
  for (int axis = 0; axis < 3; ++axis) {
    EXPECT_NEAR(level.bounds().min[axis], min[axis], 1e-3) << axis;
    EXPECT_NEAR(level.bounds().max[axis], max[axis], 1e-3) << axis;
  }
}

/// Expects that both levels have the same surfaces, however those are split into triangles. With `is_strict`, the
/// surfaces must also face the same way and have the same materials.
inline void expect_same_surfaces(const Level& one, const Level& other, float tolerance_m, bool is_strict = true) {
  EXPECT_NEAR(total_area_of(one), total_area_of(other), 0.005 * total_area_of(other));
  for (const auto& [from, to] : {std::pair(&one, &other), {&other, &one}}) {
    int strays = 0;
    for (const Triangle& triangle : from->mesh.triangles) {
      if (glm::length(area_vector(triangle)) < tolerance_m * tolerance_m) continue;
      const Vec3 normal = glm::normalize(area_vector(triangle));
      const Vec3 point = 0.41F * triangle[0] + 0.32F * triangle[1] + 0.27F * triangle[2];
      const auto hit = to->geometry->first_hit(point + tolerance_m * normal, point - tolerance_m * normal);
      strays += static_cast<int>(!hit || (is_strict && glm::dot(hit->normal, normal) <= 0));
    }
    EXPECT_EQ(strays, 0) << "of " << from->mesh.triangles.size() << " triangles";
  }
  if (!is_strict) return;
  for (const std::string& name : other.mesh.material_names)
    EXPECT_NEAR(area_of_material(one, name), area_of_material(other, name), 0.005 * area_of_material(other, name))
        << name;
}

}  // namespace earshot
