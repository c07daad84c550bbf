#pragma once

#include <optional>

#include "core/base/space.h"

namespace earshot {

struct Ray {
  Vec3 origin{0};
  Vec3 direction{0, 0, -1};

  [[nodiscard]] Vec3 at(float distance_m) const { return origin + distance_m * direction; }

  /// Nothing if the plane is behind the origin or seen edge on.
  [[nodiscard]] std::optional<Vec3> meet_plane(Vec3 point, Vec3 normal) const;
};

/// It never rolls. Pixels are the window's logical ones, counted from the top left.
struct Camera {
  Vec3 position{0, 5, 10};
  float yaw_deg = 0;
  float pitch_deg = -25;  ///< Negative looks down.
  float distance_m = 10;  ///< To the point that it orbits.
  bool top_view = false;  ///< Straight down at that point, without perspective, with -Z up the screen.
  Vec2 size_px{800, 600};

  [[nodiscard]] Vec3 forward() const;
  [[nodiscard]] Vec3 right() const;
  [[nodiscard]] Vec3 up() const { return glm::cross(right(), forward()); }
  [[nodiscard]] Vec3 pivot() const;

  [[nodiscard]] glm::mat4 world_to_clip() const;
  [[nodiscard]] Ray ray_through(Vec2 pixel) const;

  /// Nothing for a point behind the camera.
  [[nodiscard]] std::optional<Vec2> project(Vec3 point) const;
  /// The part of a line that is in front of the camera.
  [[nodiscard]] std::optional<std::array<Vec2, 2>> project(Vec3 from, Vec3 to) const;
  [[nodiscard]] float metres_per_pixel(Vec3 point) const;

  void look(Vec2 drag_px);
  void orbit(Vec2 drag_px);
  void pan(Vec2 drag_px);
  /// Toward what is under `pixel`, for a `factor` below 1.
  void zoom(float factor, Vec2 pixel);
  void frame(const Box& box);

  bool operator==(const Camera&) const = default;
};

}  // namespace earshot
