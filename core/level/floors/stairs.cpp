#include "core/level/floors/stairs.h"

#include <deque>
#include <set>

namespace earshot {
namespace {

constexpr float stride_m = 0.1F;
/// A person needs support and free space this far to each side of the feet.
constexpr float half_width_m = 0.15F;
/// The support may lie two steps of a steep stair higher or lower.
constexpr float support_range_m = 0.5F;
/// The height of a person who stoops under the turn above on a spiral stair.
constexpr float stooping_m = 1.5F;
/// This is enough for a stair of 100 m.
constexpr size_t most_footholds = 10'000;
constexpr std::array<Vec3, 4> compass{{{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}};

bool has_room_and_support(const Level& level, Vec3 feet) {
  const Vec3 hip = feet + world_up;
  return level.geometry->is_clear(feet + 0.1F * world_up, feet + stooping_m * world_up) &&
         std::ranges::all_of(compass, [&](Vec3 side) {
           return level.geometry->is_clear(hip, hip + half_width_m * side) &&
                  surface_below(level, feet + half_width_m * side + support_range_m * world_up, 2 * support_range_m);
         });
}

/// Returns where the feet come to rest after one stride, if a person can stand there.
std::optional<Vec3> foothold_after(const Level& level, Vec3 feet, Vec3 stride) {
  const Vec3 lifted = feet + climb_m * world_up;
  const std::optional<Hit> ground = surface_below(level, lifted + stride, 2 * climb_m);
  if (!ground || std::abs(glm::normalize(ground->normal).y) < std::cos(glm::radians(steepest_slope_deg)) ||
      !level.geometry->is_clear(lifted, lifted + stride) || !has_room_and_support(level, ground->position)) {
    return std::nullopt;
  }
  return ground->position;
}

}  // namespace

std::optional<Hit> surface_below(const Level& level, Vec3 point, float range_m) {
  const std::optional<Hit> walkable = level.footing->first_hit(point, point - range_m * world_up);
  const std::optional<Hit> solid =
      level.geometry->first_hit(point, walkable ? walkable->position : point - range_m * world_up);
  return solid ? solid : walkable;
}

bool has_stair_to(const WalkableSurface::Island& island, const FloorMap& reached, const Level& level) {
  const FloorMap own({reached.cell_m(), {island}});
  const auto is_near_edge = [&](Vec3 feet) {
    return std::ranges::any_of(compass, [&](Vec3 side) { return !own.step_to(feet + 2 * own.cell_m() * side); });
  };
  std::set<std::array<int, 3>> visited;
  std::deque<Vec3> waiting;
  const auto visit = [&](Vec3 feet) {
    const Int3 place(glm::round(feet / stride_m));
    if (is_near_edge(feet) && visited.insert({place.x, place.y, place.z}).second) waiting.push_back(feet);
  };
  // Only a place at which the level goes on beyond the island can be the end of a stair.
  for (const FloorSquare& square : island) {
    const auto goes_on = [&](Vec3 side) {
      const Vec3 beyond = square.middle + (square.size_m + own.cell_m()) / 2 * side;
      return !own.step_to(beyond) && surface_below(level, beyond + 2 * climb_m * world_up, 4 * climb_m);
    };
    if (std::ranges::any_of(compass, goes_on))
      visit(glm::mix(round_to(square.middle, 1 / stride_m), square.middle, world_up));
  }
  for (size_t left = most_footholds + 10 * waiting.size(); left > 0 && !waiting.empty(); --left) {
    const Vec3 feet = waiting.front();
    waiting.pop_front();
    for (const Vec3 side : compass) {
      const std::optional<Vec3> next = foothold_after(level, feet, stride_m * side);
      if (next && reached.step_to(*next)) return true;
      if (next) visit(*next);
    }
  }
  return false;
}

}  // namespace earshot
