#include "core/level/level.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "core/base/hash.h"
#include "core/base/limits.h"
#include "core/level/cut_out.h"

namespace earshot {

namespace {

Triangle placed_triangle(Triangle triangle, const glm::dmat4& to_world, const MeshReference& reference) {
  for (Vec3& corner : triangle) {
    corner = Vec3(to_world * glm::dvec4(corner, 1));
    if (!is_in_world(corner)) {
      throw Error(reference.file, fmt::format("reaches more than {} km from the origin at {:g} m per unit; set unit_m",
                                              max_coordinate_m / 1000, glm::length(to_world[0])));
    }
  }
  return triangle;
}

class MeshPlacer {
 public:
  /// `triangle_count` is about the number of triangles that will be added.
  MeshPlacer(const Project& project, size_t triangle_count)
      : project_(project), rule_is_used_(project.part_rules.size()), leaves_(door_leaves(project)) {
    placed_.mesh.triangles.reserve(triangle_count + triangle_count / 64);
    for (const TurnedBox& leaf : leaves_) leaf_bounds_.push_back(leaf.bounds());
    // The material overrides come first in the list of materials, followed by each file's materials.
    for (const auto& [id, name] : material_override_names(project)) {
      override_numbers_[id] = static_cast<uint32_t>(placed_.mesh.material_names.size());
      placed_.mesh.material_names.push_back(name);
    }
  }

  void add(const MeshFile& file, const MeshReference& reference) {
    const glm::dmat4 to_world = file.to_world(reference);
    if (glm::determinant(to_world) == 0) throw Error(reference.file, "has a scale of 0, which leaves it flat");
    const PlacedFile source{file, reference, to_world, static_cast<uint32_t>(placed_.mesh.material_names.size())};
    std::ranges::copy(file.mesh.material_names, std::back_inserter(placed_.mesh.material_names));
    std::ranges::copy(file.warnings, std::back_inserter(placed_.warnings));
    placed_.sources.add(file.sources);
    size_t first = 0;
    for (const MeshPart& part : file.parts) {
      add_part(source, part, first);
      first += part.triangle_count;
    }
  }

  PlacedMeshes finish() {
    for (size_t rule = 0; rule < rule_is_used_.size(); ++rule) {
      if (rule_is_used_[rule]) continue;
      placed_.warnings.push_back(fmt::format("no part of the level matches \"{}\"", project_.part_rules[rule].title()));
    }
    if (placed_.mesh.triangles.empty()) {
      throw Error(project_.meshes.front().file, "nothing solid is left: every part is left out or only for walking");
    }
    for (const auto& [name, tally] : tallies_) placed_.material_clues[name] = tally.clues();
    return std::move(placed_);
  }

 private:
  struct PlacedFile {
    const MeshFile& file;
    const MeshReference& reference;
    glm::dmat4 to_world;
    uint32_t first_material;
  };

  /// What happens to the triangles of one part that have one material.
  struct Treatment {
    MeshUse use;
    std::optional<uint32_t> material;
    uint32_t triangle_count = 0;
    double area_m2 = 0;
  };

  /// `rules` are the numbers of the rules that match the part.
  Treatment treatment_of(std::span<const size_t> rules, const std::string& material, const MeshReference& reference) {
    Treatment treatment{reference.use};
    if (reference.material) treatment.material = override_numbers_.at(reference.id);
    for (const size_t index : rules) {
      const PartRule& rule = project_.part_rules[index];
      if (!matches_material(rule, material)) continue;
      rule_is_used_[index] = true;
      if (reference.use != MeshUse::left_out) treatment.use = rule.use.value_or(treatment.use);
      if (rule.material) treatment.material = override_numbers_.at(rule.id);
    }
    return treatment;
  }

  void add_part(const PlacedFile& source, const MeshPart& part, size_t first) {
    const Mesh& mesh = source.file.mesh;
    const bool is_mirrored = glm::determinant(source.to_world) < 0;
    std::vector<size_t> rules;
    for (size_t rule = 0; rule < project_.part_rules.size(); ++rule) {
      if (matches_part(project_.part_rules[rule], part)) rules.push_back(rule);
    }
    std::map<uint32_t, Treatment> treatments;
    const size_t first_solid = placed_.mesh.triangles.size();
    for (size_t index = first; index < first + part.triangle_count; ++index) {
      const uint32_t material = mesh.triangle_materials[index];
      const auto [entry, is_new] = treatments.try_emplace(material);
      Treatment& treatment = entry->second;
      if (is_new) treatment = treatment_of(rules, mesh.material_names[material], source.reference);
      ++treatment.triangle_count;
      if (treatment.use == MeshUse::left_out) continue;
      Triangle triangle = placed_triangle(mesh.triangles[index], source.to_world, source.reference);
      if (is_mirrored) std::swap(triangle[1], triangle[2]);
      treatment.area_m2 += glm::length(area_vector(triangle));
      add_triangle(triangle, treatment.use, treatment.material.value_or(source.first_material + material));
    }
    list_part(source, part, treatments, first_solid);
  }

  void list_part(const PlacedFile& source, MeshPart part, const std::map<uint32_t, Treatment>& treatments,
                 size_t first_solid) {
    std::map<MeshUse, uint32_t> triangle_counts;
    for (const auto& [material, treatment] : treatments) {
      triangle_counts[treatment.use] += treatment.triangle_count;
      if (treatment.use != MeshUse::solid || treatment.material) continue;
      const std::vector<MaterialLook>& looks = source.file.looks;
      tallies_[source.file.mesh.material_names[material]].add(
          material < looks.size() ? looks[material] : MaterialLook(), part, treatment.area_m2);
    }
    for (const auto& [use, count] : triangle_counts) {
      part.triangle_count = count;
      placed_.parts.push_back({source.reference.id, part, use, first_solid,
                               use == MeshUse::solid ? placed_.mesh.triangles.size() : first_solid});
    }
  }

  void add_triangle(const Triangle& triangle, MeshUse use, uint32_t material) {
    if (use == MeshUse::walkable) placed_.walkable.push_back(triangle);
    if (use == MeshUse::navigation) placed_.navigation.push_back(triangle);
    if (use != MeshUse::solid) return;
    std::vector<Triangle>& solid = placed_.mesh.triangles;
    const size_t first = solid.size();
    solid.push_back(triangle);
    const Box bounds = bounds_of(triangle);
    for (size_t leaf = 0; leaf < leaves_.size(); ++leaf) {
      if (!leaf_bounds_[leaf].overlaps(bounds)) continue;
      const std::vector<Triangle> whole(solid.begin() + first, solid.end());
      solid.resize(first);
      for (const Triangle& part : whole) add_parts_outside(part, leaves_[leaf], solid);
    }
    placed_.mesh.triangle_materials.resize(solid.size(), material);
  }

  const Project& project_;
  std::map<ObjectId, uint32_t> override_numbers_;
  std::vector<bool> rule_is_used_;
  std::vector<TurnedBox> leaves_;
  std::vector<Box> leaf_bounds_;
  std::map<std::string, ClueTally> tallies_;
  PlacedMeshes placed_;
};

}  // namespace

PlacedMeshes place_meshes(const Project& project, const MeshFiles& files) {
  size_t triangles = 0;
  for (const MeshReference& reference : project.meshes) {
    if (reference.use != MeshUse::left_out) triangles += files.at(reference.file).mesh.triangles.size();
    if (triangles > max_triangles) {
      throw Error(reference.file, fmt::format("brings the level to more than {} triangles", max_triangles));
    }
  }
  MeshPlacer placer(project, triangles);
  for (const MeshReference& reference : project.meshes) placer.add(files.at(reference.file), reference);
  return placer.finish();
}

Level::Level(PlacedMeshes placed)
    : PlacedMeshes(std::move(placed)),
      geometry_hash(hash_bytes(bytes_of(mesh.triangles))),
      index(mesh.triangles, geometry_hash),
      geometry(index.geometry()) {
  std::vector<Triangle> underfoot = navigation;
  std::ranges::copy(walkable, std::back_inserter(underfoot));
  footing = std::make_shared<Geometry>(underfoot);

  std::vector<bool> is_used(mesh.material_names.size());
  for (const uint32_t material : mesh.triangle_materials) is_used[material] = true;
  std::map<std::string, std::vector<size_t>> numbers_by_name;
  for (size_t material = 0; material < is_used.size(); ++material) {
    if (is_used[material]) numbers_by_name[mesh.material_names[material]].push_back(material);
  }
  mesh.material_names.clear();
  std::vector<uint32_t> renumbered(is_used.size());
  for (const auto& [name, numbers] : numbers_by_name) {
    for (const size_t number : numbers) renumbered[number] = static_cast<uint32_t>(mesh.material_names.size());
    mesh.material_names.push_back(name);
  }

  material_areas_m2.resize(mesh.material_names.size());
  for (size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
    uint32_t& material = mesh.triangle_materials[triangle];
    material = renumbered[material];
    material_areas_m2[material] += glm::length(area_vector(mesh.triangles[triangle]));
  }
}

uint64_t Level::hash_with_footing() const {
  return hash_bytes(bytes_of(navigation), hash_bytes(bytes_of(walkable), geometry_hash));
}

std::optional<uint32_t> Level::triangle_at(Vec3 point) const {
  float least_m = infinity;
  std::optional<uint32_t> nearest;
  index.for_each_run(Box::around(point, 0.01F), [&](const Box& /*bounds*/, uint32_t first, uint32_t end) {
    for (const uint32_t number : std::span(index.order()).subspan(first, end - first)) {
      const auto& [a, b, c] = mesh.triangles[number];
      const auto area_of = [](const Triangle& triangle) { return glm::length(area_vector(triangle)); };
      // The three triangles around a point add up to the whole only if the point is on it.
      const float excess_m2 =
          area_of({point, b, c}) + area_of({a, point, c}) + area_of({a, b, point}) - area_of({a, b, c});
      const float above_m = std::abs(glm::dot(point - a, area_vector({a, b, c}))) / (area_of({a, b, c}) + 1e-12F);
      const float off_m = above_m + excess_m2 / (glm::distance(a, b) + glm::distance(b, c) + 1e-6F);
      if (off_m >= least_m) continue;
      least_m = off_m;
      nearest = number;
    }
  });
  return nearest;
}

MaterialLook Level::look_of(const std::string& name) const {
  const auto clues = material_clues.find(name);
  return clues != material_clues.end() ? clues->second.look : MaterialLook();
}

AcousticMaterial Level::material_named(const std::string& name, const Project& project) const {
  const auto clues = material_clues.find(name);
  return resolve_material(name, project, clues != material_clues.end() ? clues->second : MaterialClues());
}

std::shared_ptr<const Level> import_level(const Project& project, const std::stop_token& stop) {
  return std::make_shared<Level>(place_meshes(project, import_mesh_files(project, stop)));
}

MeshFiles import_mesh_files(const Project& project, const std::stop_token& stop) {
  MeshFiles files;
  for (const MeshReference& mesh : project.meshes) {
    if (!files.contains(mesh.file)) files.emplace(mesh.file, import_mesh_file(mesh.file, stop));
  }
  return files;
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
