#include "core/level/reachable.h"

#include <algorithm>

namespace earshot {
namespace {

constexpr float smallest_island_m2 = 2;
constexpr size_t survey_points = 200;
constexpr float survey_range_m = 200;
constexpr float highest_anchor_m = 3;

struct IslandSurvey {
  bool is_anchored = false;
  bool is_roomy = false;
  bool has_ceiling = false;
  bool is_inside_solid = false;
  float lowest_y = infinity;
};

bool holds_anchor(const WalkableSurface::Island& island, float cell_m, const Geometry& geometry,
                  std::span<const Vec3> anchors) {
  return std::ranges::any_of(anchors, [&](Vec3 anchor) {
    const auto floor = geometry.first_hit(anchor, anchor - highest_anchor_m * world_up);
    if (!floor) return false;
    const Box underfoot = Box::around(floor->position, std::max(2 * cell_m, 0.3F));
    return std::ranges::any_of(island, [&](Vec3 square) { return underfoot.contains(square); });
  });
}

IslandSurvey survey_island(const WalkableSurface::Island& island, float cell_m, const Geometry& geometry,
                           std::span<const Vec3> anchors) {
  const float area_m2 = static_cast<float>(island.size()) * cell_m * cell_m;
  IslandSurvey survey{holds_anchor(island, cell_m, geometry, anchors), area_m2 >= smallest_island_m2};
  if (!survey.is_roomy) return survey;
  for (const Vec3 square : island) survey.lowest_y = std::min(survey.lowest_y, square.y);

  float points = 0;
  float roofed = 0;
  float hits = 0;
  float backs = 0;
  for (size_t index = 0; index < island.size(); index += island.size() / survey_points + 1) {
    const Vec3 head = island[index] + head_height_m * world_up;
    ++points;
    for (const Vec3 direction : {world_up, -world_up, Vec3(0.96F, 0, 0.28F), Vec3(-0.96F, 0, -0.28F),
                                 Vec3(-0.28F, 0, 0.96F), Vec3(0.28F, 0, -0.96F)}) {
      const auto hit = geometry.first_hit(head, head + survey_range_m * direction);
      if (!hit) continue;
      ++hits;
      if (direction == world_up) ++roofed;
      if (glm::dot(hit->normal, direction) > 0) ++backs;
    }
  }
  survey.has_ceiling = roofed / points > 0.25F || (roofed / points > 0.02F && area_m2 * roofed / points > 10);
  survey.is_inside_solid = survey.has_ceiling && backs > 0.6F * hits;
  return survey;
}

}  // namespace

WalkableSurface reachable_part(const WalkableSurface& surface, const Geometry& geometry,
                               std::span<const Vec3> anchors) {
  std::vector<IslandSurvey> surveys(surface.islands.size());
  std::ranges::transform(surface.islands, surveys.begin(), [&](const WalkableSurface::Island& island) {
    return survey_island(island, surface.cell_m, geometry, anchors);
  });

  const auto select = [&](bool trust_winding) {
    const auto is_open = [&](const IslandSurvey& s) { return s.is_roomy && !(trust_winding && s.is_inside_solid); };
    float lowest_y = infinity;
    for (const IslandSurvey& survey : surveys) {
      if (is_open(survey)) lowest_y = std::min(lowest_y, survey.lowest_y);
    }
    WalkableSurface kept{surface.cell_m, {}};
    for (size_t index = 0; index < surveys.size(); ++index) {
      const IslandSurvey& survey = surveys[index];
      const bool is_lowest = survey.lowest_y < lowest_y + 0.5F;
      if (survey.is_anchored || (is_open(survey) && (survey.has_ceiling || is_lowest))) {
        kept.islands.push_back(surface.islands[index]);
      }
    }
    return kept;
  };
  // A room modelled as a plain box looks like a solid from inside. If every roofed place does, they are rooms.
  return select(
      std::ranges::any_of(surveys, [](const IslandSurvey& s) { return s.has_ceiling && !s.is_inside_solid; }));
}

}  // namespace earshot
