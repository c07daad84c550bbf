#include "core/level/fitting/door_fit.h"

#include <algorithm>

#include "core/level/floors/walls.h"

namespace earshot {
namespace {

constexpr Vec2 smallest_m{0.45F, 0.45F};
constexpr Vec2 largest_m{5, 7};
/// A point within this distance of a doorway's plane counts as in the doorway. A passage that is at least three times
/// this long is a corridor, not a doorway.
constexpr float depth_m = 0.6F;

float distance_to_hit_m(const Geometry& geometry, Vec3 from, Vec3 direction, float most_m) {
  const auto hit = geometry.first_hit(from, from + most_m * direction);
  return hit ? glm::distance(from, hit->position) : infinity;
}

bool is_plausible(const Doorway& doorway) {
  return glm::all(glm::greaterThanEqual(doorway.size, smallest_m)) &&
         glm::all(glm::lessThanEqual(doorway.size, largest_m));
}

Doorway rounded_doorway(const Doorway& doorway) {
  float yaw_deg = std::round(std::remainder(doorway.yaw_deg, 180.0F) * 10) / 10 + 0.0F;
  if (yaw_deg <= -90) yaw_deg += 180;
  return {round_to(doorway.center, 1000), Vec2(round_to({doorway.size, 0}, 1000)), yaw_deg};
}

std::optional<Passage> passage_at(const Geometry& geometry, Vec3 point) {
  const std::optional<Passage> rough = walls_around(geometry, point, largest_m.x, largest_m.x).passage;
  return rough ? walls_around(geometry, rough->middle, largest_m.x, largest_m.x).passage : std::nullopt;
}

/// Returns the vertical, roughly door-sized face on which the point lies. One triangle is enough to measure a
/// rectangular face, because either of its two triangles has the bounds of the whole face.
std::optional<Doorway> leaf_at(const Geometry& geometry, Vec3 point) {
  constexpr float on_face_m = 0.01F;
  std::optional<Doorway> found;
  geometry.for_each_near(Box::around(point, on_face_m), [&](const Triangle& triangle) {
    const Vec3 normal = unit_or(area_vector(triangle), world_up);
    if (std::abs(normal.y) > 0.05F || std::abs(glm::dot(point - triangle[0], normal)) > on_face_m) return;
    Doorway doorway{point, {}, yaw_of(normal)};
    const Box own = bounds_of({doorway.to_own(triangle[0]), doorway.to_own(triangle[1]), doorway.to_own(triangle[2])});
    doorway.center += yaw_rotation(doorway.yaw_deg) * own.center();
    doorway.size = Vec2(own.size());
    const Vec2 size = doorway.size;
    if (size.x >= 0.6F && size.x <= 2.5F && size.y >= 1.7F && size.y <= 2.8F) found = rounded_doorway(doorway);
  });
  return found;
}

}  // namespace

std::optional<Doorway> opening_at(const Geometry& geometry, Vec3 point) {
  const std::optional<Passage> passage = passage_at(geometry, point);
  if (!passage) return std::nullopt;
  const Vec3 across = glm::cross(passage->along, world_up);
  const auto is_between_jambs = [&](Vec3 place) {
    const float most_m = passage->width_m / 2 + 0.05F;
    return std::max(distance_to_hit_m(geometry, place, across, most_m),
                    distance_to_hit_m(geometry, place, -across, most_m)) < infinity;
  };
  // Step along the passage to both ends of the jambs, to find the middle of the wall's thickness.
  constexpr float step_m = 0.02F;
  Vec2 ends_m(0);
  for (int side = 0; side < 2; ++side) {
    const float way = side == 0 ? -step_m : step_m;
    while (std::abs(ends_m[side]) < 3 * depth_m &&
           is_between_jambs(passage->middle + (ends_m[side] + way) * passage->along))
      ends_m[side] += way;
  }
  if (ends_m.y - ends_m.x >= 3 * depth_m) return std::nullopt;
  const Vec3 middle = passage->middle + (ends_m.x + ends_m.y) / 2 * passage->along;
  // A gap that is blocked both in front and behind is the inside of a wall, not a doorway.
  if (std::max(distance_to_hit_m(geometry, middle, passage->along, depth_m),
               distance_to_hit_m(geometry, middle, -passage->along, depth_m)) < infinity)
    return std::nullopt;
  // A vertical ray would miss a lintel with no thickness, so in such a wall short horizontal rays are cast too.
  const auto height_m = [&](float way) {
    float least_m = distance_to_hit_m(geometry, middle + step_m / 4 * passage->along, way * world_up, largest_m.y);
    for (float rise_m = 0; rise_m < std::min(least_m, largest_m.y) && ends_m == Vec2(0); rise_m += step_m) {
      const Vec3 place = middle + way * rise_m * world_up;
      if (!geometry.is_clear(place - step_m * passage->along, place + step_m * passage->along)) least_m = rise_m;
    }
    return least_m;
  };
  const float below_m = height_m(-1);
  const float above_m = height_m(1);
  const Doorway doorway{
      middle + (above_m - below_m) / 2 * world_up, {passage->width_m, below_m + above_m}, yaw_of(passage->along)};
  return is_plausible(doorway) ? std::optional(rounded_doorway(doorway)) : std::nullopt;
}

std::optional<Doorway> doorway_near(const Geometry& geometry, Vec3 point) {
  constexpr float step_m = 0.2F;
  // The point may be on the floor or under the lintel, so search at least 1 m above the floor, and then 0.6 m below the
  // point.
  const float floor_m = distance_to_hit_m(geometry, point + 0.01F * world_up, -world_up, 1);
  std::optional<Doorway> best;
  float best_m = infinity;
  for (const float rise_m : {floor_m < 1 ? 1 - floor_m : 0, -0.6F}) {
    IndexBox::spanning({-4, 0, -4}, {4, 0, 4}).for_each([&](Int3 steps) {
      const Vec3 place = point + step_m * Vec3(steps) + Vec3(0.013F, rise_m, 0.017F);
      const std::optional<Doorway> doorway = opening_at(geometry, place);
      if (!doorway) return;
      const Vec3 outside = glm::max(glm::abs(doorway->to_own(point)) - Vec3(doorway->size, 0) / 2.0F, 0.0F);
      // Prefer narrow openings, because an opening that is measured at an angle comes out too wide.
      const float score_m = glm::length(outside) + doorway->size.x;
      if (glm::length(outside) > 1.2F || score_m >= best_m) return;
      best = doorway;
      best_m = score_m;
    });
    if (best) break;
  }
  std::optional<Doorway> leaf = leaf_at(geometry, point);
  // In a view from above, only the floor in front of a shut door can be clicked, so look around at waist height.
  const Vec3 waist = point + (floor_m < 1 ? 1 - floor_m : 0) * world_up;
  for (int yaw_deg = 0; !best && !leaf && yaw_deg < 360; yaw_deg += 30) {
    if (const auto hit = geometry.first_hit(waist, waist + facing(static_cast<float>(yaw_deg))))
      leaf = leaf_at(geometry, hit->position);
  }
  const bool is_in_best = best && best->as_box(2 * depth_m).bounds().grown(0.05F).contains(point);
  return leaf && !is_in_best ? leaf : best;
}

std::optional<Doorway> doorway_along(const Geometry& geometry, Vec3 eye, Vec3 hit) {
  constexpr float step_m = 0.2F;
  constexpr float farthest_m = 60;
  const Vec3 back = unit_or(eye - hit, world_up);
  const std::optional<Doorway> near = doorway_near(geometry, hit);
  if (near && near->as_box(2 * depth_m).bounds().grown(0.3F).contains(hit)) return near;
  const auto steps = static_cast<int>(std::min(glm::distance(eye, hit), farthest_m) / step_m);
  for (int step = steps; step > 0; --step) {
    const Vec3 place = hit + static_cast<float>(step) * step_m * back;
    const std::optional<Doorway> passed = opening_at(geometry, place);
    if (passed && passed->as_box(2 * step_m).contains(place))
      return doorway_near(geometry, passed->center).value_or(*passed);
  }
  return near;
}

std::optional<TurnedBox> leaf_in(const Geometry& geometry, const Doorway& doorway) {
  constexpr int rays_per_side = 5;
  constexpr float margin_m = 0.02F;
  // Geometry further than this from the doorway's plane is taken to be furniture.
  constexpr float reach_m = 0.35F;
  const TurnedBox space = doorway.as_box(2 * reach_m);
  int blocked = 0;
  Vec2 depths_m(infinity, -infinity);
  IndexBox{Int3(0), {rays_per_side, rays_per_side, 1}}.for_each([&](Int3 ray) {
    const Vec2 place = (Vec2(ray) + 0.5F) * (2.0F / rays_per_side) - 1.0F;
    const auto front = geometry.first_hit(space.corner({place, -1}), space.corner({place, 1}));
    const auto rear = geometry.first_hit(space.corner({place, 1}), space.corner({place, -1}));
    if (!front || !rear) return;
    ++blocked;
    depths_m = {std::min(depths_m.x, doorway.to_own(front->position).z),
                std::max(depths_m.y, doorway.to_own(rear->position).z)};
  });
  if (2 * blocked < rays_per_side * rays_per_side) return std::nullopt;
  const Vec3 center = doorway.center - (depths_m.x + depths_m.y) / 2 * facing(doorway.yaw_deg);
  // The box is slightly smaller than the doorway, so that it does not cut into the jambs or the floor.
  return TurnedBox{round_to(center, 1000),
                   round_to({doorway.size - margin_m, depths_m.y - depths_m.x + 2 * margin_m}, 1000), doorway.yaw_deg};
}

}  // namespace earshot
