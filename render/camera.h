#pragma once

#include <optional>

#include "core/base/space.h"

namespace earshot {

struct Ray {
  Vec3 origin{0};
  Vec3 direction{0, 0, -1};

  [[nodiscard]] Vec3 at(float distance_m) const { return origin + distance_m * direction; }

  /// Returns the point at which the ray hits a plane, or nothing if the plane is behind the origin or seen edge on.
  [[nodiscard]] std::optional<Vec3> meet_plane(Vec3 point, Vec3 normal) const;
};

/// The viewport's camera, which never rolls. Pixel positions are in the window's logical pixels, from the top left.
struct Camera {
  Vec3 position{0, 5, 10};
  float yaw_deg = 0;
  float pitch_deg = -25;  ///< Negative looks down.
  float distance_m = 10;  ///< The distance to the pivot, the point that the camera orbits.
  /// If set, the view is orthographic and looks straight down at the pivot, with -Z pointing up the screen.
  bool top_view = false;
  Vec2 size_px{800, 600};
  /// If set, and `top_view` is not, the view is orthographic and looks along the yaw and the pitch.
  bool side_view = false;

  [[nodiscard]] bool is_orthographic() const { return top_view || side_view; }
  /// Returns the horizontal world axis along which an orthographic view looks, if it looks along one.
  [[nodiscard]] std::optional<int> side_axis() const;

  [[nodiscard]] Vec3 forward() const;
  [[nodiscard]] Vec3 right() const;
  [[nodiscard]] Vec3 up() const { return glm::cross(right(), forward()); }
  [[nodiscard]] Vec3 pivot() const;

  [[nodiscard]] glm::mat4 world_to_clip() const;
  [[nodiscard]] Ray ray_through(Vec2 pixel) const;

  /// Returns the pixel at which a point appears, or nothing if the point is behind the camera.
  [[nodiscard]] std::optional<Vec2> project(Vec3 point) const;
  /// Returns the end pixels of the part of a line segment that is in front of the camera, or nothing if no part is.
  [[nodiscard]] std::optional<std::array<Vec2, 2>> project(Vec3 from, Vec3 to) const;
  [[nodiscard]] float metres_per_pixel(Vec3 point) const;

  /// Returns a point's value in the depth buffer, from 0 at the near plane to 1. It varies linearly across the screen.
  [[nodiscard]] float depth_buffer_value(Vec3 point) const;
  /// Returns (a, b) such that a surface's depth changes by one pixel's width where its value in the depth buffer
  /// changes by a × (1 - value) + b.
  [[nodiscard]] Vec2 depth_per_pixel() const;
  /// Returns the point from which a ray comes that sees `point`.
  [[nodiscard]] Vec3 eye_for(Vec3 point) const;

  /// Turns around the pivot into an orthographic view from the side of the level toward which `direction` points. It
  /// must be a world axis or its opposite.
  void look_from(Vec3 direction);
  void look(Vec2 drag_px);
  void orbit(Vec2 drag_px);
  void pan(Vec2 drag_px);
  /// Scales the distance to the pivot by `factor`. A factor below 1 moves the camera toward what is under `pixel`.
  void zoom(float factor, Vec2 pixel);
  /// Moves the camera, without turning it, so that `box` fills the view.
  void frame(const Box& box);

  bool operator==(const Camera&) const = default;
};

}  // namespace earshot
