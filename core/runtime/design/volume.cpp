#include "core/runtime/design/volume.h"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include "core/runtime/rooms/room_map.h"

namespace earshot {
namespace {

/// Returns the distance from a point to a polygon, or 0 if the point is inside. The outline may be concave, and where
/// it crosses itself the even-odd rule decides what is inside.
float distance_to_outline(const std::vector<Vec2>& outline, Vec2 point) {
  bool is_inside = false;
  float nearest = infinity;
  Vec2 from = outline.back();
  for (const Vec2 to : outline) {
    const Vec2 edge = to - from;
    const Vec2 offset = point - from;
    const Vec2 away = offset - edge * std::clamp(glm::dot(offset, edge) / (glm::dot(edge, edge) + 1e-12F), 0.0F, 1.0F);
    nearest = std::min(nearest, glm::dot(away, away));
    if ((from.y > point.y) != (to.y > point.y) && offset.x < edge.x * offset.y / edge.y) is_inside = !is_inside;
    from = to;
  }
  return is_inside ? 0 : std::sqrt(nearest);
}

}  // namespace

bool has_room_volume(std::span<const Volume> volumes) {
  return std::ranges::count(volumes, VolumeShape::room, &Volume::shape) > 0;
}

Volume Volume::placed_in(const std::shared_ptr<const RoomMap>& rooms) const {
  Volume placed = *this;
  if (shape != VolumeShape::room) return placed;
  placed.room = rooms ? rooms->room_at(center) : no_room;
  placed.room_map = placed.room != no_room ? rooms : nullptr;
  return placed;
}

glm::mat3 Volume::axes() const {
  if (shape == VolumeShape::room) return glm::mat3(1);
  const Vec3 angles = glm::radians(rotation_deg);
  return yaw_rotation(rotation_deg.y) *
         glm::mat3_cast(glm::angleAxis(angles.x, Vec3(1, 0, 0)) * glm::angleAxis(angles.z, Vec3(0, 0, 1)));
}

Box Volume::own_bounds() const {
  if (shape == VolumeShape::sphere) return Box::around(Vec3(0), radius_m);
  if (shape == VolumeShape::box) return {-size / 2.0F, size / 2.0F};
  if (shape == VolumeShape::room) {
    if (!room_map) return Box::around(Vec3(0), 0);
    // The room reaches up to two cells past its last columns, and through the thickness of its openings.
    Box all = room_map->rooms[room].bounds.grown(2 * room_map->columns.grid.cell_m);
    for (const uint32_t opening : room_map->rooms[room].openings)
      all.include(room_map->openings[opening].passage.bounds());
    return {all.min - center, all.max - center};
  }
  Box bounds;
  for (const Vec2 corner : outline) {
    bounds.include({{corner.x, -size.y / 2, corner.y}, {corner.x, size.y / 2, corner.y}});
  }
  return bounds;
}

Box Volume::reach() const {
  const Box own = own_bounds();
  const glm::mat3 turn = shape == VolumeShape::sphere ? glm::mat3(1) : axes();
  const Vec3 middle = center + turn * own.center();
  const Vec3 half = glm::mat3(glm::abs(turn[0]), glm::abs(turn[1]), glm::abs(turn[2])) * own.size() / 2.0F;
  return Box{middle - half, middle + half}.grown(std::max(fade_m, min_fade_m));
}

float Volume::weight_at_local(Vec3 point) const {
  const Vec3 beyond = glm::max(glm::abs(point) - size / 2.0F, 0.0F);
  float outside_m = 0;
  switch (shape) {
    case VolumeShape::box:
      outside_m = glm::length(beyond);
      break;
    case VolumeShape::sphere:
      outside_m = glm::length(point) - radius_m;
      break;
    case VolumeShape::polygon:
      outside_m = glm::length(Vec2(distance_to_outline(outline, {point.x, point.z}), beyond.y));
      break;
    case VolumeShape::room:
      outside_m = room_map ? room_map->distance_from(room, center + point, std::max(fade_m, min_fade_m)) : infinity;
      break;
  }
  return std::clamp(1 - outside_m / std::max(fade_m, min_fade_m), 0.0F, 1.0F);
}

}  // namespace earshot
