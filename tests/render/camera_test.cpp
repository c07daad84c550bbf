#include "render/gizmo.h"
#include "tests/support/expect.h"

namespace earshot {
namespace {

constexpr Camera tilted{{3, 12, 14}, 20, -40, 18};

Vec2 on_screen(const Camera& camera, Vec3 point) {
  return camera.project(point).value_or(Vec2(-1e6F));
}

TEST(Camera, PickingProjectingAndDrawingAgree) {
  for (const bool top_view : {false, true}) {
    Camera camera = tilted;
    camera.top_view = top_view;
    const Vec3 point(-2, 1, 3);
    const Vec2 pixel = on_screen(camera, point);
    const Ray ray = camera.ray_through(pixel);
    EXPECT_LT(glm::length(glm::cross(point - ray.origin, ray.direction)), 2e-3);
    const glm::vec4 clip = camera.world_to_clip() * glm::vec4(point, 1);
    EXPECT_LT(glm::distance((Vec2(clip.x, -clip.y) / clip.w + 1.0F) / 2.0F * camera.size_px, pixel), 0.05);
  }
}

TEST(Camera, OrbitKeepsThePivotZoomKeepsThePointerAndFrameShowsAll) {
  Camera camera = tilted;
  camera.orbit({130, -40});
  EXPECT_LT(glm::distance(camera.pivot(), tilted.pivot()), 1e-3);
  const Vec3 pointed = camera.ray_through({100, 150}).at(30);
  camera.zoom(0.5F, {100, 150});
  EXPECT_LT(glm::distance(on_screen(camera, pointed), Vec2(100, 150)), 0.1);
  const Box box{{-30, 0, -5}, {10, 8, 40}};
  camera.frame(box);
  IndexBox{Int3(0), Int3(2)}.for_each([&](Int3 corner) {
    const Vec2 pixel = on_screen(camera, box.min + Vec3(corner) * box.size());
    EXPECT_EQ(glm::clamp(pixel, Vec2(0), camera.size_px), pixel);
  });
}

TEST(Gizmo, HandlesFollowThePointerAndSnap) {
  const Vec3 center(1.1F, 1, 2);
  const auto drag = [&](GizmoMode mode, Handle handle, Vec3 from, Vec3 to, bool snap) {
    return Gizmo{mode, center, tilted}
        .drag(handle, on_screen(tilted, center + from), on_screen(tilted, center + to), snap)
        .value_or(Transform());
  };
  EXPECT_LT(glm::distance(drag(GizmoMode::move, Handle::y, {0, 1, 0}, {0, 3, 0}, false).offset, Vec3(0, 2, 0)), 1e-3);
  EXPECT_LT(
      glm::distance(drag(GizmoMode::move, Handle::all, Vec3(0), {1, 0, 0.3F}, true).apply(center), Vec3(2, 1, 2.25F)),
      1e-3);
  EXPECT_FLOAT_EQ(drag(GizmoMode::rotate, Handle::all, facing(170), facing(211), true).yaw_deg, 45);
  EXPECT_LT(glm::distance(drag(GizmoMode::scale, Handle::x, {1, 0, 0}, {2.5F, 0, 0}, false).scale, Vec3(2.5F, 1, 1)),
            1e-3);
}

}  // namespace
}  // namespace earshot
