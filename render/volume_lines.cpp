#include "render/volume_lines.h"

#include <algorithm>
#include "core/runtime/rooms/room_map.h"

namespace earshot {
namespace {

using Ring = std::vector<Vec3>;

Ring circle_of(float radius_m, Vec3 center = Vec3(0)) {
  Ring ring(48);
  for (size_t step = 0; step < ring.size(); ++step) {
    ring[step] = center + radius_m * facing(7.5F * static_cast<float>(step));
  }
  return ring;
}

Ring footprint_of(const Volume& volume) {
  const Vec3 half = volume.size / 2.0F;
  if (volume.shape == VolumeShape::box) {
    return {{-half.x, 0, -half.z}, {half.x, 0, -half.z}, {half.x, 0, half.z}, {-half.x, 0, half.z}};
  }
  Ring ring(volume.outline.size());
  std::ranges::transform(volume.outline, ring.begin(), [](Vec2 corner) { return Vec3(corner.x, 0, corner.y); });
  return ring;
}

void add_ring(const Ring& ring, Vec3 offset, std::vector<Line>& lines) {
  for (size_t corner = 0; corner < ring.size(); ++corner) {
    lines.push_back({ring[corner] + offset, ring[(corner + 1) % ring.size()] + offset});
  }
}

std::vector<Line> sphere_lines(float radius_m) {
  std::vector<Line> lines;
  Ring ring = circle_of(radius_m);
  for (int plane = 0; plane < 3; ++plane) {
    add_ring(ring, Vec3(0), lines);
    for (Vec3& point : ring) point = {point.y, point.z, point.x};
  }
  return lines;
}

std::vector<Line> in_world(std::vector<Line> lines, const Volume& volume) {
  const glm::mat3 axes = volume.axes();
  for (Line& line : lines) line = {volume.center + axes * line[0], volume.center + axes * line[1]};
  return lines;
}

std::vector<Line> prism_lines(const Volume& volume) {
  const Ring ring = footprint_of(volume);
  const Vec3 up = world_up * volume.size.y / 2.0F;
  std::vector<Line> lines;
  lines.reserve(3 * ring.size());
  for (const Vec3 corner : ring) lines.push_back({corner - up, corner + up});
  for (const Vec3 offset : {-up, up}) add_ring(ring, offset, lines);
  return in_world(lines, volume);
}

/// Returns a half circle beyond each of a room's upright openings.
std::vector<Line> room_fade_lines(const Volume& volume) {
  std::vector<Line> lines;
  for (const uint32_t number : volume.room_map->rooms[volume.room].openings) {
    const Opening& opening = volume.room_map->openings[number];
    if (opening.is_horizontal) continue;
    const float outward_deg = opening.frame.yaw_deg + (opening.rooms[0] == volume.room ? 180.0F : 0.0F);
    const auto point_at = [&](int step) {
      const Vec3 jamb = facing(outward_deg + (step < 0 ? -90.0F : 90.0F)) * opening.frame.size.x / 2.0F;
      return opening.frame.center + jamb +
             volume.fade_m * facing(outward_deg + 10.0F * static_cast<float>(step < 0 ? step + 1 : step));
    };
    for (int step = -10; step < 9; ++step) lines.push_back({point_at(step), point_at(step + 1)});
  }
  return lines;
}

}  // namespace

std::vector<Line> edges_of(const TurnedBox& box) {
  const Volume volume{.center = box.center, .size = box.size, .rotation_deg = box.yaw_deg * world_up};
  return prism_lines(volume);
}

std::vector<Line> edges_of(const Room& room) {
  std::vector<Line> lines;
  for (const TurnedBox& box : room.boxes) std::ranges::copy(edges_of(box), std::back_inserter(lines));
  return lines;
}

std::vector<Line> edges_of(const Volume& volume) {
  if (volume.shape == VolumeShape::room)
    return volume.room_map ? edges_of(volume.room_map->rooms[volume.room]) : std::vector<Line>();
  if (volume.shape == VolumeShape::sphere) return in_world(sphere_lines(volume.radius_m), volume);
  return prism_lines(volume);
}

std::vector<Line> fade_lines_of(const Volume& volume) {
  if (volume.shape == VolumeShape::room) return volume.room_map ? room_fade_lines(volume) : std::vector<Line>();
  if (volume.shape == VolumeShape::sphere) return in_world(sphere_lines(volume.radius_m + volume.fade_m), volume);
  // Offset the footprint by the fade distance: add a circle around each corner and a line on both sides of each edge,
  // then remove the pieces that are nearer than the fade distance to the volume.
  const Ring ring = footprint_of(volume);
  std::vector<Line> lines;
  for (size_t corner = 0; corner < ring.size(); ++corner) {
    const Vec3 edge = ring[(corner + 1) % ring.size()] - ring[corner];
    const Vec3 aside = volume.fade_m * unit_or(glm::cross(edge, world_up), Vec3(0));
    add_ring(circle_of(volume.fade_m, ring[corner]), Vec3(0), lines);
    constexpr int dashes = 16;
    for (int dash = 0; dash < dashes; ++dash) {
      const Vec3 start = ring[corner] + edge * static_cast<float>(dash) / float{dashes};
      for (const Vec3 offset : {aside, -aside}) {
        lines.push_back({start + offset, start + offset + edge / float{dashes}});
      }
    }
  }
  std::erase_if(lines, [&](const Line& line) {
    return std::max(volume.weight_at_local(line[0]), volume.weight_at_local(line[1])) > 0.01F;
  });
  for (const float side : {-1.0F, 1.0F}) add_ring(ring, world_up * side * (volume.size.y / 2 + volume.fade_m), lines);
  return in_world(lines, volume);
}

}  // namespace earshot
