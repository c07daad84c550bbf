#include <fmt/format.h>
#include <numeric>

#include "core/checks/checks.h"
#include "core/level/materials.h"

namespace earshot {
namespace {

/// Unknown materials are reported only if together they cover this share of the level's area. A smaller area has no
/// audible effect.
constexpr double least_reported_share = 0.01;

/// Returns the centre of a triangle of `material` that is both large and close to `ear`. The largest triangle alone
/// would be a poor choice, because it may be the level's underside.
Vec3 prominent_point_of(const Mesh& mesh, uint32_t material, Vec3 ear) {
  Vec3 prominent(0);
  float most_share = -1;
  for (size_t one = 0; one < mesh.triangles.size(); ++one) {
    if (mesh.triangle_materials[one] != material) continue;
    const Triangle& triangle = mesh.triangles[one];
    const Vec3 middle = (triangle[0] + triangle[1] + triangle[2]) / 3.0F;
    constexpr float area_cap_m2 = 4;
    const float share = std::min(glm::length(area_vector(triangle)), area_cap_m2) / (1 + glm::distance(middle, ear));
    if (share <= most_share) continue;
    most_share = share;
    prominent = middle;
  }
  return prominent;
}

}  // namespace

Findings check_materials(Inspection& inspection) {
  const Level& level = *inspection.subject.scene.level;
  const std::vector<double>& areas_m2 = level.material_areas_m2;
  const double total_m2 = std::accumulate(areas_m2.begin(), areas_m2.end(), 0.0);
  std::vector<uint32_t> unknown;
  double unknown_m2 = 0;
  for (uint32_t material = 0; material < areas_m2.size(); ++material) {
    if (level.material_named(level.mesh.material_names[material], inspection.project).origin !=
        MaterialOrigin::fallback)
      continue;
    unknown.push_back(material);
    unknown_m2 += areas_m2[material];
  }
  if (unknown.empty() || unknown_m2 < least_reported_share * total_m2) return {};
  std::ranges::stable_sort(unknown, std::greater(), [&](uint32_t material) { return areas_m2[material]; });

  constexpr size_t most_named = 5;
  std::vector<std::string> largest;
  for (const uint32_t material : std::span(unknown).first(std::min(unknown.size(), most_named))) {
    largest.push_back(fmt::format("\"{}\" {:.0f} m²", level.mesh.material_names[material], areas_m2[material]));
  }
  if (unknown.size() > most_named) largest.push_back(fmt::format("and {} more", unknown.size() - most_named));
  const Vec3 middle = level.bounds().center();
  const Vec3 ear = inspection.coverage.ear_near(middle, inspection.geometry).value_or(middle);
  return {
      {.position = prominent_point_of(level.mesh, unknown.front(), ear),
       .message = fmt::format(
           "{:.0f}% of the level's surface has no known material, and uses the fallback absorption of {}: {}.",
           100 * unknown_m2 / total_m2,
           level.material_named(level.mesh.material_names[unknown.front()], inspection.project)
               .absorption_at(inspection.project.bake.absorption_hz),
           fmt::join(largest, ", ")),
       .advice = "Assign these materials in the Materials panel, largest first. Their absorption sets the decay time.",
       .count = unknown.size()}};
}

}  // namespace earshot
