#include "core/runtime/api/game_space.h"

#include <glm/gtc/quaternion.hpp>

#include "core/runtime/api/c_api.h"

namespace earshot::c_api {

Vec3 GameSpace::point_from(EarshotVector point, std::string_view name) const {
  const float limit = max_coordinate_m * units_per_m;
  const auto coordinate = [&](float value) { return require_in_range(value, -limit, limit, name); };
  return Vec3(coordinate(point.x), coordinate(point.y), coordinate(point.z)) * axes / units_per_m;
}

Vec3 GameSpace::direction_from(EarshotVector direction, Vec3 fallback, std::string_view name) const {
  return unit_or(point_from(direction, name), fallback);
}

Placement GameSpace::head_from(const EarshotPose* pose) const {
  const Vec3 forward = direction_from(required(pose, "pose")->forward, facing(0), "forward");
  const Vec3 up = direction_from(pose->up, world_up, "up");
  // A head that looks along its `up` has no right side of its own, and gets any that is square to it.
  const Vec3 right = unit_or(glm::cross(forward, up), unit_or(glm::cross(facing(0), forward), {1, 0, 0}));
  return {point_from(pose->position, "position"), {right, glm::cross(right, forward), -forward}};
}

Placement GameSpace::place_from(const EarshotTransform* transform) const {
  if (transform == nullptr) return {};
  const auto part = [](float value) { return require_in_range(value, -1e6F, 1e6F, "rotation"); };
  const EarshotQuaternion& turn = transform->rotation;
  // GLM normalises a quaternion of all zeros to no rotation.
  const glm::mat3 rotation(glm::normalize(glm::quat(part(turn.w), part(turn.x), part(turn.y), part(turn.z))));
  return {point_from(transform->position, "position"), glm::transpose(axes) * rotation * axes};
}

}  // namespace earshot::c_api
