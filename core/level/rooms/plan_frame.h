#pragma once

#include <span>

#include "core/base/space.h"

namespace earshot {

/// Returns the bounds of the points in axes that are turned by `yaw_deg`.
inline Box bounds_at_yaw(std::span<const Vec3> points, float yaw_deg) {
  const glm::mat3 axes = yaw_rotation(yaw_deg);
  Box bounds;
  for (const Vec3 point : points) bounds.include(Box::around(point * axes, 0));
  return bounds;
}

inline TurnedBox turned_box_of(const Box& own, float yaw_deg) {
  return {round_to(yaw_rotation(yaw_deg) * own.center(), 1000), round_to(own.size(), 1000), yaw_deg};
}

/// Returns the whole angle from -44 to 45 degrees at which the points' bounding rectangle in the plan is smallest.
inline float tightest_yaw_of(std::span<const Vec3> points) {
  float best_deg = 0;
  float least_m2 = infinity;
  for (int step = 0; step < 90; ++step) {
    const auto yaw_deg = static_cast<float>(step > 45 ? step - 90 : step);
    const Vec3 size = bounds_at_yaw(points, yaw_deg).size() + 0.01F;
    if (size.x * size.z >= least_m2) continue;
    least_m2 = size.x * size.z;
    best_deg = yaw_deg;
  }
  return best_deg;
}

}  // namespace earshot
