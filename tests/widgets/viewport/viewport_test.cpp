#include <QSignalSpy>

#include "tests/support/large_level.h"
#include "tests/widgets/editor_test.h"
#include "widgets/scene/picking.h"

namespace earshot {
namespace {

TEST_F(Editor, TheViewportDrawsTheHeatmapsColoursAndThenRests) {
  const Vec3 place(-4.2F, 1.6F, -0.4F);
  const HeatmapLayer& layer = *session.heatmap.layer();
  const HeatmapCell* cell = layer.cell_along(session.view.camera().ray_through(pixel_at(place)));
  ASSERT_NE(cell, nullptr);
  EXPECT_LT(glm::distance(cell->position, place), 0.1);
  const QColor drawn =
      window.viewport().grabFramebuffer().pixelColor(QPointF(pixel_at(place).x, pixel_at(place).y).toPoint());
  const Vec3 expected(layer.style.scale.color_at(layer.style.scale.share_of(cell->value)));
  EXPECT_LT(glm::distance(Vec3(drawn.red(), drawn.green(), drawn.blue()), expected), 25);

  QTest::qWait(500);
  const QSignalSpy frames(&window.viewport(), &QOpenGLWidget::frameSwapped);
  QTest::qWait(1200);
  EXPECT_EQ(frames.count(), 0);
}

TEST_F(Editor, EveryViewChangesThePicture) {
  drag(pixel_at(player_at), pixel_at({-2.6F, 1.6F, 0.3F}));
  key("Esc");
  wait_until_settled();
  for (const char* view : {"1", "2", "3", "4", "5", "6", "7", "H", "T"}) {
    const QImage before = window.viewport().grabFramebuffer();
    key(view);
    wait_until(view, [&] { return window.viewport().grabFramebuffer() != before; });
    key(view);
    wait_until(view, [&] { return window.viewport().grabFramebuffer() == before; });
  }
}

TEST_F(Editor, ALargeLevelLooksTheSameWhenItsSurfacesAreCopiedFromTheLastFrame) {
  session.baker.set_previews(false);
  write_file(mesh, two_rooms_with_a_fine_rug().to_obj());
  wait_until("the mesh is reloaded", [&] { return session.view.place()->level->mesh.triangles.size() > 100'000; });
  wait_until_settled();
  const Camera camera = session.view.camera();
  Camera turned = camera;
  turned.orbit({40, 0});
  session.view.set_camera(turned);
  const QImage from_the_side = window.viewport().grabFramebuffer();
  session.view.set_camera(camera);
  const QImage drawn = window.viewport().grabFramebuffer();
  EXPECT_TRUE(drawn != from_the_side);
  EXPECT_TRUE(window.viewport().grabFramebuffer() == drawn);
}

TEST_F(Editor, DraggingTheListenerMovesTheHeatmapAndEscapeCancels) {
  const Vec3 next_door(3, 1.6F, 1.5F);
  press_and_move(pixel_at(player_at), pixel_at(next_door));
  wait_until_settled();
  EXPECT_LT(glm::distance(session.heatmap.layer()->map.viewpoint.position, next_door), 0.1);
  key("Esc");
  release(pixel_at(next_door));
  EXPECT_EQ(project().listeners[0].position, player_at);
  EXPECT_EQ(steps(), 0);
  EXPECT_EQ(document.selection().size(), 1);

  drag(pixel_at(player_at), pixel_at({3.05F, 1.6F, 1.45F}), Qt::LeftButton, Qt::ControlModifier);
  EXPECT_EQ(project().listeners[0].position, next_door);
  EXPECT_EQ(steps(), 1);
}

TEST_F(Editor, ABoxSelectsAndTheGizmosLiftTurnAndScale) {
  drag({15, 60}, session.view.camera().size_px - Vec2(15, 45));
  ASSERT_EQ(document.selection().size(), 2);
  const auto drag_handle = [&](Vec3 from, Vec3 to) {
    const Vec3 center = gizmo_of(session).value_or(Gizmo()).center;
    const float arm_m = 76 * session.view.camera().metres_per_pixel(center);
    drag(pixel_at(center + from * arm_m), pixel_at(center + to * arm_m));
  };
  key("X");
  key("E");
  drag_handle(facing(10), facing(190));
  EXPECT_EQ(project().sources[0].position, Vec3(-3, 1, 1));
  EXPECT_EQ(std::abs(project().listeners[0].yaw_deg), 180);
  key("R");
  drag_handle({1, 0, 0}, {0.5F, 0, 0});
  EXPECT_EQ(project().sources[0].position, Vec3(-1.5F, 1, 1));
  key("W");
  drag_handle({0, 0.9F, 0}, {0, 1.4F, 0});
  EXPECT_GT(project().sources[0].position.y, 1.2);
  key("End");
  EXPECT_EQ(project().sources[0].position, Vec3(-1.5F, 0.05F, 1));
  EXPECT_EQ(project().listeners[0].position.y, 1.6F);
  EXPECT_EQ(steps(), 4);

  key("Ctrl+C");
  key("Ctrl+V");
  EXPECT_EQ(project().sources.size(), 2);
  EXPECT_EQ(project().listeners.size(), 2);
}

TEST_F(Editor, TheHeatmapIsForTheActiveListenerAProbeOrASource) {
  const auto double_click = [&](Vec3 point) {
    const QPoint at = QPointF(pixel_at(point).x, pixel_at(point).y).toPoint();
    QTest::mouseDClick(window.windowHandle(), Qt::LeftButton, {}, window.viewport().mapTo(&window, at));
    wait_until_settled();
    return session.heatmap.layer()->map.viewpoint;
  };
  const Vec3 other_at(3, 1.6F, 2.5F);
  document.edit("add", [&](Project& edited) { add_listener(edited, {"other", other_at}); });
  EXPECT_EQ(double_click(other_at), (Viewpoint{Viewpoint::Kind::listener, other_at}));
  const Vec3 probe_at = session.baker.shown()->layout->positions().at(1);
  EXPECT_EQ(double_click(probe_at), (Viewpoint{Viewpoint::Kind::probe, probe_at, 1}));
  choose("viewpoint", "The selected source");
  EXPECT_EQ(double_click(radio_at), (Viewpoint{Viewpoint::Kind::source, radio_at}));
  EXPECT_EQ(steps(), 1);
}

TEST_F(Editor, TheSliceIsDraggedByItsHandle) {
  const Vec3 handle = slice_handle(session).value_or(Vec3(0));
  drag(pixel_at(handle), pixel_at(handle + 0.8F * world_up));
  wait_until_settled();
  EXPECT_NEAR(session.heatmap.layer()->map.slice.corner.y, 2.4, 0.1);
  EXPECT_EQ(steps(), 0);
}

TEST_F(Editor, FlyingUsesTheKeysThatOtherwisePickGizmos) {
  const Camera before = session.view.camera();
  press_and_move({300, 200}, {340, 200}, Qt::RightButton);
  EXPECT_NEAR(session.view.camera().yaw_deg, before.yaw_deg - 10, 0.01);
  QTest::keyPress(window.windowHandle(), Qt::Key_E);
  wait_until("the camera has risen", [&] { return session.view.camera().position.y > before.position.y + 0.5F; });
  QTest::keyRelease(window.windowHandle(), Qt::Key_E);
  release({340, 200}, Qt::RightButton);
  EXPECT_EQ(session.view.options().gizmo, GizmoMode::move);
}

TEST_F(Editor, WalkingMovesTheListenerUpToAWallAsOneStep) {
  const Camera before = session.view.camera();
  key("G");
  QTest::keyPress(window.windowHandle(), Qt::Key_D);
  wait_until("the wall is reached", [&] { return session.poses.listener_pose().position.x > -0.4F; });
  QTest::qWait(400);
  QTest::keyRelease(window.windowHandle(), Qt::Key_D);
  EXPECT_LT(glm::distance(session.view.camera().position, session.poses.listener_pose().position), 0.01);
  key("Esc");
  EXPECT_THAT(project().listeners[0].position.x, AllOf(testing::Gt(-0.4F), testing::Lt(0)));
  EXPECT_EQ(steps(), 1);
  EXPECT_EQ(session.view.camera(), before);
}

}  // namespace
}  // namespace earshot
