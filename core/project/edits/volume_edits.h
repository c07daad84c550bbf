#pragma once

#include "core/runtime/design/volume.h"

namespace earshot {

/// Returns the world positions of a volume's resize handles: the bottom, the top, and then either the four sides or a
/// polygon's corners. A room has none.
std::vector<Vec3> handles_of(const Volume& volume);
inline constexpr size_t first_side_handle = 2;

/// Resizes a volume by moving one handle to `position`. The opposite side stays in place, except on a sphere.
void move_handle(Volume& volume, size_t handle, Vec3 position);

/// Scales a volume by factors along the world's axes.
void stretch(Volume& volume, Vec3 scale);

/// Converts a volume to another shape of about the same extent. A room's extent comes from `rooms`.
void change_shape(Volume& volume, VolumeShape shape, const RoomMap* rooms = nullptr);

/// Adds a corner in the middle of the edge after the corner `handle`, or of the longest edge if `handle` is not a
/// corner. Returns the new corner's handle.
size_t add_corner(Volume& polygon, std::optional<size_t> handle);

/// Removes the corner `handle`, unless the polygon has only three corners.
void remove_corner(Volume& polygon, size_t handle);

/// Returns a polygon volume whose outline is the floor points `corners`, and which extends `height_m` above the highest
/// point.
Volume polygon_over(const std::vector<Vec3>& corners, float height_m);

}  // namespace earshot
