#include "core/project/edits/volume_edits.h"

#include <algorithm>
#include "core/runtime/rooms/room_map.h"

namespace earshot {
namespace {

constexpr float thinnest_m = 0.05F;

/// Returns the local axis that a face handle lies on, and its side as -1 or 1. Not valid for a polygon's corner
/// handles.
std::pair<int, float> face_of(size_t handle) {
  return {std::array{1, 0, 2}.at(handle / 2), handle % 2 == 0 ? -1 : 1};
}

bool is_corner(const Volume& volume, size_t handle) {
  return volume.shape == VolumeShape::polygon && handle >= first_side_handle;
}

Vec2 rounded_xz_of(Vec3 point) {
  const Vec3 rounded = round_to(glm::clamp(point, -max_coordinate_m, max_coordinate_m), 1000);
  return {rounded.x, rounded.z};
}

float clamp_and_round_length(float length_m) {
  return std::round(std::clamp(length_m, thinnest_m, max_coordinate_m) * 1000) / 1000;
}

}  // namespace

std::vector<Vec3> handles_of(const Volume& volume) {
  if (volume.shape == VolumeShape::room) return {};
  std::vector<Vec3> handles(volume.shape == VolumeShape::polygon ? first_side_handle + volume.outline.size() : 6);
  for (size_t handle = 0; handle < handles.size(); ++handle) {
    Vec3 own(0);
    if (is_corner(volume, handle)) {
      own = {volume.outline[handle - first_side_handle].x, 0, volume.outline[handle - first_side_handle].y};
    } else {
      const auto [axis, side] = face_of(handle);
      own[axis] = side * volume.own_bounds().max[axis];
    }
    handles[handle] = volume.center + volume.axes() * own;
  }
  return handles;
}

void move_handle(Volume& volume, size_t handle, Vec3 position) {
  const Vec3 own = (position - volume.center) * volume.axes();
  if (is_corner(volume, handle)) {
    volume.outline.at(handle - first_side_handle) = rounded_xz_of(own);
    return;
  }
  const auto [axis, side] = face_of(handle);
  if (volume.shape == VolumeShape::sphere) {
    volume.radius_m = clamp_and_round_length(side * own[axis]);
    return;
  }
  const float length_m = clamp_and_round_length(side * own[axis] + volume.size[axis] / 2);
  volume.center = round_to(volume.center + volume.axes()[axis] * side * (length_m - volume.size[axis]) / 2.0F, 1000);
  volume.size[axis] = length_m;
}

void stretch(Volume& volume, Vec3 scale) {
  if (volume.shape == VolumeShape::room) return;
  const glm::mat3 edges = volume.axes();
  const Vec3 own(glm::length(scale * edges[0]), glm::length(scale * edges[1]), glm::length(scale * edges[2]));
  if (volume.shape == VolumeShape::sphere) {
    volume.radius_m =
        clamp_and_round_length(volume.radius_m * std::ranges::max({scale.x, scale.y, scale.z}, {},
                                                                  [](float factor) { return std::abs(factor - 1); }));
    return;
  }
  for (int axis = 0; axis < 3; ++axis) {
    if (volume.shape == VolumeShape::box || axis == 1)
      volume.size[axis] = clamp_and_round_length(volume.size[axis] * own[axis]);
  }
  for (Vec2& corner : volume.outline) corner = rounded_xz_of(Vec3(corner.x, 0, corner.y) * own);
}

void change_shape(Volume& volume, VolumeShape shape, const RoomMap* rooms) {
  if (shape == volume.shape) return;
  if (volume.shape == VolumeShape::room) {
    const uint32_t room = rooms != nullptr ? rooms->room_at(volume.center) : no_room;
    const TurnedBox box = is_indoors(room) ? rooms->rooms[room].enclosing_box() : TurnedBox{volume.center, {6, 4, 6}};
    volume.shape = VolumeShape::box;
    volume.center = box.center;
    volume.size = box.size;
    volume.rotation_deg = box.yaw_deg * world_up + 0.0F;
  }
  const Box bounds = volume.own_bounds();
  const Vec3 half = glm::max(bounds.size(), thinnest_m) / 2.0F;
  volume.center = round_to(volume.center + volume.axes() * bounds.center(), 1000);
  volume.shape = shape;
  volume.size = shape == VolumeShape::box ? 2.0F * half : Vec3(1, shape == VolumeShape::polygon ? 2 * half.y : 1, 1);
  volume.radius_m = shape == VolumeShape::sphere ? std::max(half.x, half.z) : 1;
  volume.outline.clear();
  if (shape == VolumeShape::room) volume.rotation_deg = Vec3(0);
  if (shape == VolumeShape::polygon) {
    volume.outline = {{-half.x, -half.z}, {half.x, -half.z}, {half.x, half.z}, {-half.x, half.z}};
  }
}

size_t add_corner(Volume& polygon, std::optional<size_t> handle) {
  std::vector<Vec2>& outline = polygon.outline;
  const auto after = [&](size_t corner) { return outline[(corner + 1) % outline.size()]; };
  size_t edge = 0;
  for (size_t corner = 1; corner < outline.size(); ++corner) {
    if (glm::distance(outline[corner], after(corner)) > glm::distance(outline[edge], after(edge))) edge = corner;
  }
  if (handle && is_corner(polygon, *handle)) edge = *handle - first_side_handle;
  outline.insert(outline.begin() + edge + 1, (outline[edge] + after(edge)) / 2.0F);
  return first_side_handle + edge + 1;
}

void remove_corner(Volume& polygon, size_t handle) {
  if (is_corner(polygon, handle) && polygon.outline.size() > 3) {
    polygon.outline.erase(polygon.outline.begin() + handle - first_side_handle);
  }
}

Volume polygon_over(const std::vector<Vec3>& corners, float height_m) {
  Box bounds;
  for (const Vec3 corner : corners) bounds.include(Box::around(corner, 0));
  bounds.max.y += height_m;
  Volume polygon{.shape = VolumeShape::polygon,
                 .center = round_to(bounds.center(), 100),
                 .size = {1, clamp_and_round_length(bounds.size().y), 1}};
  for (const Vec3 corner : corners) polygon.outline.push_back(rounded_xz_of(corner - polygon.center));
  return polygon;
}

}  // namespace earshot
