#include "render/camera.h"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

namespace earshot {
namespace {

/// The tangent of half the vertical field of view, which is 53°.
constexpr float half_view = 0.5F;
constexpr float near_m = 0.1F;
/// An orthographic view's eye is this far from the pivot, so that the near plane cuts off no roof.
constexpr float orthographic_distance_m = 600;
constexpr float degrees_per_pixel = 0.25F;

Vec3 perspective_forward(const Camera& camera) {
  const float pitch = glm::radians(camera.pitch_deg);
  return facing(camera.yaw_deg) * std::cos(pitch) + world_up * std::sin(pitch);
}

Vec3 eye_of(const Camera& camera) {
  return camera.is_orthographic() ? camera.pivot() - orthographic_distance_m * camera.forward() : camera.position;
}

float near_plane_m(const Camera& camera) {
  return std::max(near_m, camera.distance_m / 200);
}

float depth_of(const Camera& camera, Vec3 point) {
  return glm::dot(point - eye_of(camera), camera.forward());
}

}  // namespace

std::optional<Vec3> Ray::meet_plane(Vec3 point, Vec3 normal) const {
  const float approach = glm::dot(direction, normal);
  if (std::abs(approach) < 0.01F) return std::nullopt;
  const float distance_m = glm::dot(point - origin, normal) / approach;
  return distance_m > 0 ? std::optional(at(distance_m)) : std::nullopt;
}

Vec3 Camera::forward() const {
  return top_view ? -world_up : perspective_forward(*this);
}

Vec3 Camera::right() const {
  return facing(top_view ? -90 : yaw_deg - 90);
}

Vec3 Camera::pivot() const {
  return position + distance_m * perspective_forward(*this);
}

glm::mat4 Camera::world_to_clip() const {
  const glm::mat4 view =
      glm::translate(glm::mat4(glm::transpose(glm::mat3(right(), up(), -forward()))), -eye_of(*this));
  const float aspect = size_px.x / size_px.y;
  if (!is_orthographic()) {
    return glm::infinitePerspective(2 * std::atan(half_view), aspect, near_plane_m(*this)) * view;
  }
  const float half_m = distance_m * half_view;
  return glm::ortho(-half_m * aspect, half_m * aspect, -half_m, half_m, 0.0F, 2 * orthographic_distance_m) * view;
}

float Camera::metres_per_pixel(Vec3 point) const {
  return 2 * half_view * (is_orthographic() ? distance_m : std::max(depth_of(*this, point), near_m / 2)) / size_px.y;
}

Ray Camera::ray_through(Vec2 pixel) const {
  const Vec2 offset = (pixel - size_px / 2.0F) * 2.0F * half_view / size_px.y;
  const Vec3 across = offset.x * right() - offset.y * up();
  if (is_orthographic()) return {eye_of(*this) + across * distance_m, forward()};
  return {position, glm::normalize(forward() + across)};
}

std::optional<Vec2> Camera::project(Vec3 point) const {
  if (depth_of(*this, point) < near_m / 2) return std::nullopt;
  const Vec3 offset = point - eye_of(*this);
  return size_px / 2.0F + Vec2(glm::dot(offset, right()), -glm::dot(offset, up())) / metres_per_pixel(point);
}

std::optional<std::array<Vec2, 2>> Camera::project(Vec3 from, Vec3 to) const {
  const float from_m = depth_of(*this, from);
  const float to_m = depth_of(*this, to);
  if (std::max(from_m, to_m) <= near_m) return std::nullopt;
  const auto in_front = [&](Vec3 end, float depth_m) {
    return project(depth_m >= near_m ? end : glm::mix(from, to, (near_m - from_m) / (to_m - from_m))).value_or(Vec2(0));
  };
  return std::array{in_front(from, from_m), in_front(to, to_m)};
}

std::optional<int> Camera::side_axis() const {
  if (!side_view || top_view || pitch_deg != 0) return std::nullopt;
  return std::abs(forward().x) > 0.5F ? 0 : 2;
}

float Camera::depth_buffer_value(Vec3 point) const {
  const float depth_m = depth_of(*this, point);
  if (is_orthographic()) return depth_m / (2 * orthographic_distance_m);
  return 1 - near_plane_m(*this) / std::max(depth_m, near_m / 2);
}

Vec2 Camera::depth_per_pixel() const {
  if (is_orthographic()) return {0, metres_per_pixel(position) / (2 * orthographic_distance_m)};
  return {2 * half_view / size_px.y, 0};
}

Vec3 Camera::eye_for(Vec3 point) const {
  return is_orthographic() ? point - depth_of(*this, point) * forward() : position;
}

void Camera::look_from(Vec3 direction) {
  const Vec3 around = pivot();
  top_view = direction.y > 0;
  side_view = !top_view;
  if (top_view) return;
  yaw_deg = direction.y < 0 ? 0 : std::round(yaw_of(-direction)) + 0.0F;
  pitch_deg = direction.y < 0 ? 90 : 0;
  position += around - pivot();
}

void Camera::look(Vec2 drag_px) {
  yaw_deg = std::remainder(yaw_deg - drag_px.x * degrees_per_pixel, 360.0F);
  pitch_deg = std::clamp(pitch_deg - drag_px.y * degrees_per_pixel, -89.0F, 89.0F);
}

void Camera::orbit(Vec2 drag_px) {
  const Vec3 around = pivot();
  top_view = false;
  side_view = false;
  look(drag_px);
  position += around - pivot();
}

void Camera::pan(Vec2 drag_px) {
  position += (drag_px.y * up() - drag_px.x * right()) * metres_per_pixel(pivot());
}

void Camera::zoom(float factor, Vec2 pixel) {
  const Vec3 toward = ray_through(pixel).meet_plane(pivot(), forward()).value_or(pivot());
  const float wanted_m = std::clamp(distance_m * factor, 0.5F, max_coordinate_m / 10);
  position = toward + (position - toward) * wanted_m / distance_m;
  distance_m = wanted_m;
}

void Camera::frame(const Box& box) {
  const Vec2 half_views = half_view * Vec2(size_px.x / size_px.y, 1) * 0.92F;
  distance_m = 2;
  IndexBox{Int3(0), Int3(2)}.for_each([&](Int3 corner) {
    const Vec3 offset = (Vec3(corner) - 0.5F) * box.size();
    const Vec2 needed_m = glm::abs(Vec2(glm::dot(offset, right()), glm::dot(offset, up()))) / half_views;
    distance_m =
        std::max(distance_m, std::max(needed_m.x, needed_m.y) - (is_orthographic() ? 0 : glm::dot(offset, forward())));
  });
  distance_m = std::min(distance_m, max_coordinate_m / 10);
  position += box.center() - pivot();
}

}  // namespace earshot
