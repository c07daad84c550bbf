// The parts of the viewport by which a level is read: outlines, the cut, storeys and the axis views.
#include "tests/widgets/editor_test.h"
#include "widgets/controls/number_field.h"
#include "widgets/scene/picking.h"

namespace earshot {
namespace {

class Reading : public Editor {
 protected:
  /// Returns the lightness, from 0 to 255, of the darkest and the lightest pixel within 2 pixels of a point.
  std::pair<int, int> lightness_at(Vec3 point) {
    const QImage frame = window.viewport().grabFramebuffer();
    const Int2 middle = pixel_at(point);
    std::array<int, 25> values{};
    for (int index = 0; index < 25; ++index)
      values.at(index) = qGray(frame.pixel(middle.x + index % 5 - 2, middle.y + index / 5 - 2));
    return {std::ranges::min(values), std::ranges::max(values)};
  }

  void use_mesh(const TestMesh& level) {
    session.baker.set_previews(false);
    const auto before = session.rooms.map();
    write_file(mesh, level.to_obj());
    wait_until("the level is reloaded", [&] { return session.rooms.map() != before; });
    wait_until_settled();
  }

  void use_two_storeys() {
    document.edit("Add a source", [](Project& edited) { add_source(edited, {"upstairs", {3, 4.2F, 2}}); });
    use_mesh(two_rooms().add(two_rooms().move({0, 3.2F, 0})));
  }

  [[nodiscard]] std::vector<std::string> marker_names() const {
    std::vector<std::string> names;
    for (const Marker& marker : visible_markers(session)) names.push_back(marker.name);
    return names;
  }
};

TEST_F(Reading, ThePlanDrawsAWallOfNoThicknessAndLeavesItsDoorwayOpen) {
  EXPECT_EQ(session.heatmap.settings().field, Field::loudness);
  for (const char* keys : {"T", "H", "2", "Home"}) key(keys);
  EXPECT_GT(lightness_at({0, 1.8F, 2}).second, 235);
  const auto [darkest, lightest] = lightness_at({0, 1.8F, 0});
  EXPECT_GT(darkest, 110) << "the lintel is above the cut";
  EXPECT_LT(lightest, 200);
  type(find<NumberField>("cut height"), "2.5");
  key("Return");
  EXPECT_GT(lightness_at({0, 2.5F, 0}).second, 235);
  EXPECT_FLOAT_EQ(session.heatmap.slice_position_m(), 1.6F);
}

TEST_F(Reading, AStepAndTheEdgeOfAnOpeningAreOutlined) {
  use_mesh(two_rooms().solid({{-5.3F, 0, -2.3F}, {-3.5F, 0.18F, -0.5F}}));
  for (const char* keys : {"T", "H", "2", "Home"}) key(keys);
  EXPECT_LT(lightness_at({-3.5F, 0.18F, -1.5F}).first, 0.6 * lightness_at({-4.4F, 0.18F, -1.5F}).first);

  document.edit("Face the door", [](Project& edited) {
    edited.listeners[0] = {"player", {-4, 1.6F, 0}, -90, {}, {}, edited.listeners[0].id};
  });
  key("G");
  // The wall beyond the doorway faces the same way as the wall around it, and so has the same grey.
  EXPECT_LT(lightness_at({0, 1.3F, 0.6F}).first, 0.6 * lightness_at({0, 1.3F, 1.5F}).first);
}

TEST_F(Reading, TheStoreySwitcherMovesTheCutTheHeatmapAndTheTables) {
  use_two_storeys();
  EXPECT_THAT(marker_names(), testing::UnorderedElementsAre("player", "radio"));
  key("PgUp");
  EXPECT_EQ(find<QComboBox>("storey")->currentText(), "Storey 2, at y = 3.2 m");
  EXPECT_FLOAT_EQ(session.heatmap.slice_position_m(), 4.8F);
  EXPECT_FALSE(session.view.cutaway().hides({0, 4.9F, 0}));
  EXPECT_THAT(marker_names(), testing::UnorderedElementsAre("player", "upstairs"));
  auto* rooms = find<QTreeWidget>("rooms");
  EXPECT_TRUE(rooms->topLevelItem(1)->isHidden());
  EXPECT_FALSE(rooms->topLevelItem(3)->isHidden());
  session.view.show_panel(PanelId::probes);
  const QAbstractItemModel* probes = find<QTreeView>("probe table")->model();
  wait_until("the upper probes are listed",
             [&] { return 2 * probes->rowCount() == std::ssize(session.level.loaded()->layout); });

  choose("storey", "The listener");
  EXPECT_TRUE(session.view.cutaway().hides({0, 4.9F, 0}));
  session.heatmap.change([](HeatmapSettings& settings) { settings.position_m = 0.5F; });
  EXPECT_FALSE(session.view.cutaway().hides({0, 1.7F, 0})) << "the cut does not follow the slice";
}

TEST_F(Reading, ASectionBoxIsolatesTheListenersRoom) {
  key("Shift+I");
  EXPECT_FALSE(session.view.cutaway().hides({-5.9F, 0, 2.9F}));
  EXPECT_TRUE(session.view.cutaway().hides({2, 0, 0}));
  EXPECT_THAT(marker_names(), testing::ElementsAre("player"));
  key("Shift+I");
  EXPECT_FALSE(session.view.cutaway().hides({2, 0, 0}));
}

TEST_F(Reading, TheAxisGizmoAndTheKeysTurnToSections) {
  key("Shift+F");
  EXPECT_LT(glm::distance(session.view.camera().forward(), Vec3(0, 0, -1)), 1e-5);
  EXPECT_EQ(session.heatmap.settings().slice, SliceKind::vertical_z);
  EXPECT_NEAR(pixel_at({2, 1, -3}).x, pixel_at({2, 1, 3}).x, 0.01) << "the view is orthographic";
  EXPECT_TRUE(session.view.cutaway().hides({0, 1, 2}));
  const Vec2 gizmo = session.view.camera().size_px - Vec2(62, 88);
  click_at(gizmo + Vec2(32, 0));
  EXPECT_EQ(session.view.camera().side_axis(), 0);
  click_at(gizmo + Vec2(0, -32));
  EXPECT_TRUE(session.view.camera().top_view);
  EXPECT_EQ(session.heatmap.settings().slice, SliceKind::horizontal);
}

TEST_F(Reading, OnlyPlacesOverAFloorAreHatched) {
  use_mesh(TestMesh().room({{-6, 0, -3}, {0, 3, 3}}).room({{4, 0, -3}, {8, 3, 3}}));
  session.baker.set_previews(true);
  wait_until("the stale probes are simulated", [&] { return session.baker.activity() != Baker::Activity::idle; });
  wait_until_settled();
  const HeatmapLayer& layer = *session.heatmap.layer();
  const auto opacity_at = [&](Vec3 point) { return layer.image.at(layer.map.slice.place_of(point) * 3.0F).a; };
  EXPECT_GT(opacity_at({6, 1.6F, 0}), 0);
  EXPECT_EQ(opacity_at({2, 1.6F, 0}), 0);
}

TEST_F(Reading, TheHeatmapIsDimmedOverADrop) {
  use_mesh(TestMesh().room({{-6, -5, -3}, {6, 3, 3}}).solid({{-6, -5, -3}, {0, 0, 3}}));
  const HeatmapLayer& layer = *session.heatmap.layer();
  const auto opacity_at = [&](Vec3 point) { return layer.image.at(layer.map.slice.place_of(point) * 3.0F).a; };
  EXPECT_EQ(opacity_at({-2, 1.6F, 0}), 255);
  EXPECT_THAT(opacity_at({2, 1.6F, 0}), testing::AllOf(testing::Gt(50), testing::Lt(150)));
}

TEST_F(Reading, ASourceBehindAWallIsHiddenWhileWalkingUnlessSelected) {
  document.edit("Face the wall", [](Project& edited) {
    edited.listeners[0].yaw_deg = -90;
    edited.sources[0].position = {3, 1, 2.5F};
  });
  key("G");
  EXPECT_THAT(marker_names(), testing::IsEmpty());
  document.select({{project().sources[0].id}});
  ASSERT_EQ(visible_markers(session).size(), 1);
  EXPECT_TRUE(visible_markers(session)[0].is_behind_wall);
}

TEST_F(Reading, TheMovementKeysAreBoundByPosition) {
  key("G");
  const auto hold = [&](int letter, quint32 x11_code) {
    const quint32 code = is_windows ? x11_code - 8 : x11_code;
    const Vec3 before = session.view.camera().position;
    QKeyEvent press(QEvent::KeyPress, letter, {}, code, 0, 0);
    QKeyEvent release(QEvent::KeyRelease, letter, {}, code, 0, 0);
    QApplication::sendEvent(&window.viewport(), &press);
    QTest::qWait(200);
    QApplication::sendEvent(&window.viewport(), &release);
    return unit_or(session.view.camera().position - before, Vec3(0));
  };
  EXPECT_LT(hold(Qt::Key_Z, 25).z, -0.9) << "AZERTY has Z where QWERTY has W";
  EXPECT_GT(hold(0x42B, 39).z, 0.9) << "a Russian keyboard has Ы where QWERTY has S";
  EXPECT_EQ(hold(Qt::Key_W, 52).z, 0) << "AZERTY's W is elsewhere";
}

TEST_F(Reading, AClickSelectsAMaterialWhichShowsEvenWhereItIsCutAway) {
  use_mesh(
      TestMesh()
          .add(two_rooms())
          .add(TestMesh().quad({-5, 0.01F, -2.5F}, {0, 0, 2}, {2, 0, 0}).quad({2, 2.8F, 0.5F}, {0, 0, 2}, {2, 0, 0}),
               "Rug"));
  for (const char* keys : {"T", "H", "2", "Home"}) key(keys);
  const auto redness_at = [&](Vec3 point) {
    const QColor color = window.viewport().grabFramebuffer().pixelColor(static_cast<int>(pixel_at(point).x),
                                                                        static_cast<int>(pixel_at(point).y));
    return color.red() - color.blue();
  };
  EXPECT_LT(redness_at({3.5F, 2.8F, 1.5F}), 0);
  click_at(pixel_at({-4.5F, 0, -1.5F}));
  EXPECT_THAT(session.view.options().highlighted_materials, testing::ElementsAre("Rug"));
  EXPECT_GT(redness_at({-4.5F, 0, -1.5F}), 150);
  EXPECT_GT(redness_at({3.5F, 2.8F, 1.5F}), 40);

  auto* picker = find<QComboBox>("library");
  click(picker);
  wait_until("the list drops down", [&] { return picker->view()->isVisible(); });
  QTest::keyClicks(picker->view(), "hollow wood door");
  QTest::keyClick(picker->view(), Qt::Key_Return);
  EXPECT_EQ(project().tuning.materials.at("Rug"), MaterialChoice("wood_door_hollow"));
}

TEST_F(Reading, EscClosesAnOpenListAndKeepsTheSelection) {
  document.select({{project().sources[0].id}});
  auto* field = find<QComboBox>("field");
  click(field);
  wait_until("the list drops down", [&] { return field->view()->isVisible(); });
  QTest::keyClick(field->view()->window()->windowHandle(), Qt::Key_Escape);
  wait_until("the list has closed", [&] { return !field->view()->isVisible(); });
  EXPECT_EQ(document.selection().size(), 1);
}

TEST_F(Reading, APathSourcesGizmoIsOnTheSourceAndAHighFindingRaisesTheCut) {
  document.edit("Add a path", [](Project& edited) {
    edited.sources[0].path = Path{{radio_at, {3, 1, 2.5F}, {5, 1, 2.5F}}};
  });
  document.select({{project().sources[0].id}});
  EXPECT_EQ(gizmo_of(session).value_or(Gizmo()).center, radio_at);
  session.visits.begin({.listener = player_at}, {-3, 2.9F, 0});
  EXPECT_FALSE(session.view.cutaway().hides({-3, 2.95F, 0}));
  session.visits.end();
  EXPECT_TRUE(session.view.cutaway().hides({-3, 2.95F, 0}));
}

TEST_F(Reading, EveryControlHasATooltip) {
  document.select({{project().sources[0].id}});
  for (const QWidget* widget : window.findChildren<QWidget*>()) {
    const auto* button = qobject_cast<const QAbstractButton*>(widget);
    const bool is_control =
        qobject_cast<const QComboBox*>(widget) != nullptr || qobject_cast<const QAbstractSpinBox*>(widget) != nullptr ||
        qobject_cast<const QSlider*>(widget) != nullptr || (button != nullptr && !button->text().isEmpty());
    if (!is_control || qobject_cast<const QTabBar*>(widget->parent()) != nullptr) continue;
    EXPECT_FALSE(widget->toolTip().isEmpty())
        << widget->metaObject()->className() << ' ' << widget->objectName().toStdString() << ' '
        << (button != nullptr ? button->text().toStdString() : "");
  }
}

}  // namespace
}  // namespace earshot
