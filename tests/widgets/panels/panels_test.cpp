#include <QLabel>
#include <QLineEdit>
#include <QScrollArea>
#include <QScrollBar>
#include <QTreeWidget>

#include "tests/support/cli.h"
#include "tests/widgets/editor_test.h"
#include "widgets/controls/number_field.h"

namespace earshot {
namespace {

TEST_F(Editor, TheInspectorEditsManyAtOnceAndADragIsOneStep) {
  auto* outliner = find<QTreeWidget>("outliner");
  auto* gain = find<NumberField>("gain");
  click_row(outliner, "radio");
  key("Ctrl+D");
  type(gain, "-6");
  key("Return");
  EXPECT_EQ(project().sources.at(1).gain_db, -6);
  key("Space");
  EXPECT_TRUE(session.transport.is_playing());
  click_row(outliner, "radio", Qt::ControlModifier);
  EXPECT_EQ(gain->text().toStdString(), "mixed");

  QCoreApplication::processEvents();
  const QPoint grip = window.viewport().mapFromGlobal(gain->mapToGlobal(QPoint(20, 10)));
  drag({grip.x(), grip.y()}, {grip.x() + 30, grip.y()});
  EXPECT_EQ(project().sources[0].gain_db, 3);
  EXPECT_EQ(project().sources[1].gain_db, 3);
  EXPECT_EQ(steps(), 3);
}

TEST_F(Editor, AMixedFieldTakesItsLowestValueAndAFacingGoesRound) {
  document.edit("Prepare", [](Project& edited) {
    edited.sources.push_back({.name = "far", .position = radio_at + world_up, .gain_db = -6, .id = new_object_id()});
    edited.listeners[0].yaw_deg = 270;
  });
  document.select({{project().sources[0].id}, {project().sources[1].id}});
  type(find<NumberField>("gain"), "-200");
  key("Return");
  type(find<NumberField>("position Y"), "1.5");
  key("Return");
  for (const Source& source : project().sources) {
    EXPECT_EQ(source.gain_db, -200);
    EXPECT_EQ(source.position, Vec3(radio_at.x, 1.5F, radio_at.z));
  }
  document.select({{project().listeners[0].id}});
  EXPECT_EQ(find<NumberField>("facing")->value(), -90);
}

TEST_F(Editor, ACommandThatIsRefusedSaysWhyAndChangesNothing) {
  document.edit("Prepare", [](Project& edited) {
    edited.doors.resize(max_doors);
    give_missing_ids(edited);
  });
  document.select({{project().doors[0].id}});
  key("Ctrl+D");
  EXPECT_EQ(project().doors.size(), max_doors);
  EXPECT_TRUE(session.messages.warnings().contains("a project may have at most 2048 doors"));
}

TEST_F(Editor, WhatWasTypedGoesToTheObjectThatItWasTypedFor) {
  click_at(pixel_at(radio_at));
  type(find<QLineEdit>("name"), "<b>wireless</b>");
  click_at(pixel_at(player_at));
  EXPECT_EQ(project().sources[0].name, "<b>wireless</b>");
  EXPECT_EQ(project().listeners[0].name, "player");
  type(find<NumberField>("position X"), "-2.5");
  key("Ctrl+S");
  EXPECT_EQ(on_disk().listeners[0].position.x, -2.5F);

  type(find<QLineEdit>("search"), "WIRE");
  EXPECT_TRUE(find<QTreeWidget>("outliner")->topLevelItem(1)->isHidden());
  EXPECT_FALSE(find<QTreeWidget>("outliner")->topLevelItem(2)->isHidden());
}

TEST_F(Editor, AMeshsUnitRescalesTheLevel) {
  const auto* hint = find<QDockWidget>("Inspector")->findChild<QLabel*>();
  click_row(find<QTreeWidget>("outliner"), "rooms.obj");
  EXPECT_FALSE(hint->isVisible());
  click(find<QWidget>("own unit"), QPoint(8, 8));
  type(find<NumberField>("mesh unit"), "2");
  click_at({20, 200});
  wait_until_settled();
  EXPECT_EQ(session.view.place()->level->bounds().size(), Vec3(24, 6, 12));
  EXPECT_FALSE(hint->visibleRegion().isEmpty());
}

TEST_F(Editor, ABookmarkRestoresTheCameraTheListenerAndTheNote) {
  key("B");
  const Camera marked = session.view.camera();
  auto* note = window.findChild<QPlainTextEdit*>();
  type(note, "too dry");
  drag({300, 200}, {400, 260}, Qt::LeftButton, Qt::AltModifier);
  session.poses.move_listener("away", {{4, 1.6F, 2}, 90});
  click_row(find<QListWidget>("bookmarks"), "Bookmark");
  EXPECT_LT(glm::distance(session.view.camera().position, marked.position), 0.002);
  EXPECT_EQ(session.view.camera().yaw_deg, marked.yaw_deg);
  EXPECT_EQ(session.poses.listener_pose(), (Pose{player_at, 0}));
  EXPECT_EQ(project().bookmarks.at(0).note, "too dry");
}

TEST_F(Editor, AListenerOnAPathIsOnlyHeldWhereItIsPut) {
  document.edit("path", [](Project& edited) { edited.listeners[0].path = Path{{player_at, {-3, 1.6F, -2}}}; });
  session.poses.move_listener("away", {{4, 1.6F, 2}, 90});
  EXPECT_EQ(session.poses.listener_pose().position, Vec3(4, 1.6F, 2));
  EXPECT_EQ(steps(), 1);
  key("Shift+Space");
  EXPECT_EQ(session.poses.listener_pose().position, player_at);
}

TEST_F(Editor, TheSavedHeatmapIsTheCommandLinesPicture) {
  choose("field", "Late decay");
  wait_until_settled();
  expect_file_dialog(folder / "editor.png");
  window.action_table()["picture"]->trigger();
  wait_until("the picture is written", [&] { return std::filesystem::exists(folder / "editor.png"); });
  cli_output({"bake", file});
  cli_output({"heatmap", file, "--field", "late-decay", "-o", folder / "cli.png"});
  EXPECT_TRUE(read_file(folder / "editor.png") == read_file(folder / "cli.png"));
}

void expect_no_panel_scrolls(const QWidget& window) {
  QCoreApplication::processEvents();
  for (const QScrollArea* panel : window.findChildren<QScrollArea*>()) {
    EXPECT_EQ(panel->horizontalScrollBar()->maximum() + panel->verticalScrollBar()->maximum(), 0)
        << panel->parent()->objectName().toStdString();
  }
}

TEST_F(EditorFiles, NoPanelNeedsScrollingInASmallFont) {
  const QFont usual = QApplication::font();
  const auto restore = qScopeGuard([&] { QApplication::setFont(usual); });
  QApplication::setFont(QFont(usual.family(), 7));
  EditorDriver editor;
  editor.window.start({file});
  editor.wait_until_settled();
  ASSERT_LT(editor.window.fontMetrics().height(), 12);
  expect_no_panel_scrolls(editor.window);
}

TEST_F(Editor, NoPanelNeedsScrollingOnASmallScreenAndTheLayoutIsRemembered) {
  click_at(pixel_at(radio_at));
  expect_no_panel_scrolls(window);
  find<QDockWidget>("Outliner")->close();
  window.close();
  EditorDriver next;
  next.window.start({file});
  EXPECT_FALSE(next.find<QDockWidget>("Outliner")->isVisible());
  EXPECT_TRUE(next.find<QDockWidget>("Inspector")->isVisible());
}

}  // namespace
}  // namespace earshot
