#include "render/compass.h"

#include <fmt/format.h>

#include <algorithm>

namespace earshot {
namespace {

constexpr float compass_arm_px = 32;
constexpr float compass_ball_px = 9;

struct CompassBall {
  Vec3 direction;
  int axis;
  Vec2 pixel;
};

Vec2 compass_center(const Camera& camera) {
  return camera.size_px - Vec2(62, 88);
}

/// Returns the six balls, starting with the furthest.
std::vector<CompassBall> compass_balls(const Camera& camera) {
  std::vector<CompassBall> balls;
  for (int axis = 0; axis < 3; ++axis) {
    for (const float side : {-1.0F, 1.0F}) {
      const Vec3 direction = side * glm::mat3(1)[axis];
      balls.push_back({direction, axis,
                       compass_center(camera) + compass_arm_px * Vec2(glm::dot(direction, camera.right()),
                                                                      -glm::dot(direction, camera.up()))});
    }
  }
  std::ranges::stable_sort(balls, std::greater(),
                           [&](const CompassBall& ball) { return glm::dot(ball.direction, camera.forward()); });
  return balls;
}

void draw_scale_bar(const Camera& camera, Overlay& overlay) {
  constexpr Color ink{232, 234, 238, 255};
  const float pixel_m = camera.metres_per_pixel(camera.pivot());
  const float length_m = round_step_below(105 * pixel_m);
  const Vec2 middle = camera.size_px - Vec2(62, 13);
  const Vec2 half(length_m / pixel_m / 2, 0);
  const Vec2 tick(0, -5);
  overlay.strokes.push_back(
      {{middle + Vec2(-57, -25), middle + Vec2(57, -25), middle + Vec2(57, 6), middle + Vec2(-57, 6)},
       {18, 19, 23, 215},
       0});
  overlay.strokes.push_back({{middle - half + tick, middle - half, middle + half, middle + half + tick}, ink, 2});
  overlay.labels.push_back({middle + Vec2(0, -14), fmt::format("{:g} m", length_m), ink, true});
}

}  // namespace

std::optional<Vec3> compass_ball_at(const Camera& camera, Vec2 pixel) {
  std::optional<Vec3> nearest;
  for (const CompassBall& ball : compass_balls(camera)) {
    if (glm::distance(ball.pixel, pixel) <= compass_ball_px + 1) nearest = ball.direction;
  }
  return nearest;
}

void draw_compass(const Camera& camera, std::optional<Vec2> pointer, Overlay& overlay) {
  constexpr std::array<Color, 3> colors{{{240, 90, 90, 255}, {130, 215, 90, 255}, {90, 150, 255, 255}}};
  const std::optional<Vec3> lit = pointer ? compass_ball_at(camera, *pointer) : std::nullopt;
  for (const auto& [direction, axis, pixel] : compass_balls(camera)) {
    const Color color = colors.at(axis);
    const Color rim = direction == lit ? Color(255) : color;
    if (direction[axis] > 0) {
      overlay.strokes.push_back({{compass_center(camera), pixel}, color, 2});
      overlay.discs.push_back(
          {.center = pixel, .radius_px = compass_ball_px, .fill = color, .rim = rim, .letter = "XYZ"[axis]});
    } else {
      overlay.discs.push_back({pixel, compass_ball_px - 2, {30, 32, 37, 235}, rim});
    }
  }
  draw_scale_bar(camera, overlay);
}

}  // namespace earshot
