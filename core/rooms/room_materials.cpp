#include "core/rooms/room_materials.h"

#include <random>

#include "core/level/parallel.h"

namespace earshot {
namespace {

constexpr int bounces_per_room = 2000;

/// Counts the hits on each material of a ray that bounces diffusely around the room. Such a ray meets every part of the
/// surface equally often. Where it would leave through an opening, it tries another direction.
std::map<uint32_t, int> count_hits(const RoomMap& map, uint32_t room, const Level& level) {
  std::minstd_rand random(1);
  const auto next_share = [&] { return static_cast<float>(random() % 65'536) / 65'536; };
  const float reach_m = glm::length(map.rooms[room].bounds.size()) + 1;
  Vec3 from = map.rooms[room].center;
  Vec3 normal(0);
  std::map<uint32_t, int> hits;
  for (int bounce = 0; bounce < bounces_per_room; ++bounce) {
    const float rise = 2 * next_share() - 1;
    const Vec3 any = std::sqrt(1 - rise * rise) * facing(360 * next_share()) + rise * world_up;
    const Vec3 direction = unit_or(normal + any, any);
    const std::optional<Hit> hit = level.geometry->first_hit(from, from + reach_m * direction);
    if (!hit) continue;
    const Vec3 inward = glm::dot(hit->normal, direction) < 0 ? hit->normal : -hit->normal;
    const Vec3 before = hit->position - 0.02F * direction;
    if (map.room_at(before) != room) continue;
    if (const auto triangle = level.triangle_at(hit->position)) ++hits[level.mesh.triangle_materials[*triangle]];
    from = before;
    normal = inward;
  }
  return hits;
}

}  // namespace

std::vector<std::vector<MaterialShare>> find_room_materials(const RoomMap& map, const Level& level,
                                                            const Project& project) {
  std::vector<std::string> names;
  for (const std::string& own_name : level.mesh.material_names) {
    const std::string name = level.material_named(own_name, project).name;
    names.push_back((name == "default" || name == "custom") && !own_name.empty() ? own_name : name);
  }
  std::vector<std::vector<MaterialShare>> materials(map.rooms.size());
  for_each_in_parallel(materials.size(), [&](size_t room) {
    if (room == open_air) return;
    std::map<std::string, float> hits;
    float total = 0;
    for (const auto& [material, count] : count_hits(map, static_cast<uint32_t>(room), level)) {
      hits[names[material]] += static_cast<float>(count);
      total += static_cast<float>(count);
    }
    for (const auto& [name, count] : hits) materials[room].push_back({name, count / total});
    std::ranges::stable_sort(materials[room], std::greater(), &MaterialShare::share);
  });
  return materials;
}

}  // namespace earshot
