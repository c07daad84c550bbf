#include "core/level/floors/reachable.h"

#include <algorithm>
#include <utility>

#include "core/level/cache.h"
#include "core/level/floors/stairs.h"
#include "core/level/parallel.h"

namespace earshot {
namespace {

constexpr float smallest_island_m2 = 2;
constexpr size_t survey_points = 400;
constexpr float survey_range_m = 200;
constexpr float highest_anchor_m = 3;

struct IslandSurvey {
  Box bounds;
  float area_m2 = 0;
  bool has_ceiling = false;
  bool looks_solid = false;  ///< Rays mostly hit back faces, as they do inside a solid.
  bool is_ground = false;    ///< Most of the island has no geometry below it.

  [[nodiscard]] bool is_large_enough() const { return area_m2 >= smallest_island_m2; }
};

bool is_underfoot(const FloorSquare& square, Vec3 anchor, const Geometry& geometry) {
  const Vec3 offset = glm::abs(anchor - square.middle);
  if (std::max(offset.x, offset.z) > square.size_m / 2 + 0.3F) return false;
  const float height_m = anchor.y - square.under(anchor).y;
  const Vec3 nearest = glm::clamp(anchor, square.middle - square.size_m / 2, square.middle + square.size_m / 2);
  return height_m > -0.3F && height_m <= highest_anchor_m &&
         geometry.is_clear(anchor + 0.3F * world_up, square.under(nearest) + 0.3F * world_up);
}

/// Counts the results of rays cast from a sample of an island's squares, weighted by each square's area.
struct RayTally {
  float area = 0;
  float roofed = 0;
  float over_nothing = 0;
  float hits = 0;
  float backs = 0;

  void add(const FloorSquare& square, const Geometry& geometry) {
    const Vec3 eye = square.middle + 0.8F * world_up;
    area += square.area_m2();
    for (const Vec3 direction : {world_up, -world_up, Vec3(0.96F, 0, 0.28F), Vec3(-0.96F, 0, -0.28F),
                                 Vec3(-0.28F, 0, 0.96F), Vec3(0.28F, 0, -0.96F)}) {
      const auto hit = geometry.first_hit(eye, eye + survey_range_m * direction);
      if (!hit) continue;
      hits += square.area_m2();
      if (direction == world_up) roofed += square.area_m2();
      if (glm::dot(hit->normal, direction) > 0) backs += square.area_m2();
    }
    if (geometry.is_clear(square.middle - 1.5F * world_up, square.middle - survey_range_m * world_up)) {
      over_nothing += square.area_m2();
    }
  }
};

IslandSurvey survey_island(const WalkableSurface::Island& island, const Geometry& geometry) {
  IslandSurvey survey;
  double area_m2 = 0;
  for (const FloorSquare& square : island) {
    const Vec3 reach(square.size_m / 2, 0, square.size_m / 2);
    survey.bounds.include({square.middle - reach, square.middle + reach});
    area_m2 += square.area_m2();
  }
  survey.area_m2 = static_cast<float>(area_m2);
  if (!survey.is_large_enough()) return survey;

  RayTally tally;
  // The stride is odd, so that the sampled squares do not all fall in the same column of their tiles.
  for (size_t index = 0; index < island.size(); index += (island.size() / survey_points) | 1) {
    tally.add(island[index], geometry);
  }
  const float roofed = tally.roofed / tally.area;
  survey.has_ceiling = roofed > 0.25F || (roofed > 0.02F && survey.area_m2 * roofed > 10);
  survey.looks_solid = roofed > 0.9F && tally.backs > 0.6F * tally.hits;
  survey.is_ground = tally.over_nothing > tally.area / 2;
  return survey;
}

/// Returns whether back faces can be trusted to indicate a solid. A room that is modelled as a plain box also shows
/// back faces from inside. Such islands therefore count as rooms, unless the level has another place to stand: a room,
/// or open ground with objects on it.
bool is_winding_trusted(std::span<const IslandSurvey> surveys, const Level& level) {
  float largest_solid_m2 = 0;
  for (const IslandSurvey& survey : surveys) {
    if (survey.looks_solid) largest_solid_m2 = std::max(largest_solid_m2, survey.area_m2);
  }
  return std::ranges::any_of(surveys, [&](const IslandSurvey& survey) {
    const bool is_built_on = level.bounds().max.y > survey.bounds.min.y + 1 && survey.area_m2 > 0.6F * largest_solid_m2;
    return survey.is_large_enough() && !survey.looks_solid && (survey.has_ceiling || is_built_on);
  });
}

/// Returns whether the island lies within a larger, roofed island. An island that looks solid is then a solid block,
/// even if the winding is not trusted.
bool stands_in_a_room(const IslandSurvey& inner, std::span<const IslandSurvey> surveys) {
  return std::ranges::any_of(surveys, [&](const IslandSurvey& outer) {
    return outer.has_ceiling && outer.bounds.grown(0.5F).contains(inner.bounds) &&
           !inner.bounds.grown(0.5F).contains(outer.bounds);
  });
}

/// Marks as reachable each of the `candidates` that a stair joins to a reachable island, also by way of another
/// candidate.
void add_islands_with_stairs(const WalkableSurface& surface, const Level& level, std::vector<size_t> candidates,
                             std::vector<bool>& is_reachable) {
  for (size_t before = 0; !candidates.empty() && std::exchange(before, candidates.size()) != candidates.size();) {
    const FloorMap reached(part_of(surface, is_reachable));
    std::vector<uint8_t> has_stair(candidates.size());
    for_each_in_parallel(candidates.size(), [&](size_t one) {
      has_stair[one] = static_cast<uint8_t>(has_stair_to(surface.islands[candidates[one]], reached, level));
    });
    for (size_t one = 0; one < candidates.size(); ++one) is_reachable[candidates[one]] = has_stair[one] != 0;
    std::erase_if(candidates, [&](size_t island) { return is_reachable[island]; });
  }
}

}  // namespace

std::vector<bool> find_reachable_islands(const WalkableSurface& surface, const Level& level) {
  std::vector<IslandSurvey> surveys(surface.islands.size());
  std::ranges::transform(surface.islands, surveys.begin(),
                         [&](const WalkableSurface::Island& island) { return survey_island(island, *level.geometry); });
  const bool trusts_winding = is_winding_trusted(surveys, level);
  const auto is_open = [&](const IslandSurvey& survey) {
    return survey.is_large_enough() && !(survey.looks_solid && (trusts_winding || stands_in_a_room(survey, surveys)));
  };
  float lowest_y = infinity;
  float lowest_outdoors_y = infinity;
  for (const IslandSurvey& survey : surveys) {
    if (is_open(survey)) lowest_y = std::min(lowest_y, survey.bounds.min.y);
    if (is_open(survey) && !survey.has_ceiling) lowest_outdoors_y = std::min(lowest_outdoors_y, survey.bounds.min.y);
  }

  std::vector<bool> is_reachable(surveys.size());
  std::vector<size_t> out_of_reach;
  for (size_t index = 0; index < surveys.size(); ++index) {
    const IslandSurvey& survey = surveys[index];
    // Open ground is compared only with other outdoor islands, so that it still counts as lowest when there is a cellar
    // below it.
    const bool is_lowest =
        survey.bounds.min.y < (survey.is_ground && !survey.has_ceiling ? lowest_outdoors_y : lowest_y) + 0.5F;
    is_reachable[index] = is_open(survey) && (survey.has_ceiling || is_lowest || !level.navigation.empty());
    if (is_open(survey) && !is_reachable[index]) out_of_reach.push_back(index);
  }
  add_islands_with_stairs(surface, level, std::move(out_of_reach), is_reachable);
  return is_reachable;
}

void LevelFloors::write(ByteWriter& writer) const {
  writer.put(surface.cell_m);
  for (size_t island = 0; island < surface.islands.size(); ++island) {
    writer.put_list(surface.islands[island]);
    writer.put(static_cast<uint8_t>(is_reachable[island]));
  }
}

LevelFloors LevelFloors::read(ByteReader& reader) {
  LevelFloors floors{{reader.get<float>()}};
  while (!reader.rest().empty()) {
    floors.surface.islands.push_back(reader.get_list<FloorSquare>());
    floors.is_reachable.push_back(reader.get<uint8_t>() != 0);
  }
  return floors;
}

const LevelFloors& floors_of(const Level& level) {
  const auto find = [&] {
    LevelFloors floors{find_walkable_surface(level)};
    floors.is_reachable = find_reachable_islands(floors.surface, level);
    return floors;
  };
  std::call_once(level.floors->once, [&] {
    level.floors->found =
        std::make_shared<LevelFloors>(cached("floors", level.hash_with_footing(), level.mesh.triangles.size(), find));
  });
  return *level.floors->found;
}

void add_anchored_islands(const WalkableSurface& surface, const Geometry& geometry, std::span<const Vec3> anchors,
                          std::vector<bool>& is_reachable) {
  for (size_t index = 0; index < surface.islands.size(); ++index) {
    if (is_reachable[index]) continue;
    const WalkableSurface::Island& island = surface.islands[index];
    Box reach;
    for (const FloorSquare& square : island) {
      reach.include(Box::around(square.middle, square.size_m + highest_anchor_m));
    }
    is_reachable[index] = std::ranges::any_of(anchors, [&](Vec3 anchor) {
      return reach.contains(anchor) && std::ranges::any_of(island, [&](const FloorSquare& square) {
               return is_underfoot(square, anchor, geometry);
             });
    });
  }
}

WalkableSurface part_of(const WalkableSurface& surface, const std::vector<bool>& is_kept) {
  WalkableSurface kept{surface.cell_m, {}};
  for (size_t index = 0; index < surface.islands.size(); ++index) {
    if (is_kept[index]) kept.islands.push_back(surface.islands[index]);
  }
  return kept;
}

}  // namespace earshot
