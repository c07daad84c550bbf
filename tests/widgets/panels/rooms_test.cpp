#include "tests/widgets/editor_test.h"
#include "widgets/controls/number_field.h"

namespace earshot {
namespace {

class EditorRooms : public Editor {
 protected:
  QTreeWidget* show_table(PanelId panel, const char* name) {
    session.view.show_panel(panel);
    QCoreApplication::processEvents();
    wait_until_settled();
    return find<QTreeWidget>(name);
  }
  void run(const char* action) {
    ASSERT_TRUE(find<QAction>(action)->isEnabled()) << action;
    find<QAction>(action)->trigger();
    wait_until_settled();
  }
};

TEST_F(EditorRooms, TheOutlinerFramesARoomBakesItAndPutsTheListenerInIt) {
  auto* tabs = find<QTabBar>("outliner tabs");
  click(tabs, tabs->tabRect(1).center());
  auto* tree = find<QTreeWidget>("room tree");
  QCoreApplication::processEvents();
  QTreeWidgetItem* east = tree->findItems("Room 2", Qt::MatchRecursive).at(0);
  tree->scrollToItem(east);
  click(tree->viewport(), tree->visualItemRect(east).center());
  EXPECT_THAT(session.rooms.chosen_rooms(), testing::ElementsAre(2));
  EXPECT_LT(glm::distance(pixel_at({3, 1.5F, 0}), session.view.camera().size_px / 2.0F), 10);
  run("listen_in_room");
  EXPECT_LT(glm::distance(project().listeners[0].position, Vec3(3, 1.6F, 0)), 0.5);

  session.baker.set_previews(false);
  document.edit("Make the previews stale", [](Project& edited) { edited.tuning.materials["Wall"] = 0.3F; });
  wait_until_settled();
  run("bake_room");
  wait_until("the bake is saved", [&] { return session.baker.saved().has_value(); });
  const Bake saved = session.baker.saved().value_or(Bake());
  ASSERT_TRUE(saved.rooms);
  for (const Vec3 probe : saved.layout->positions()) {
    if (std::abs(probe.x) > 1.5F) {
      EXPECT_EQ(session.level.loaded()->scene.fits(saved.probe_at(probe)), probe.x > 0) << probe.x;
    }
  }
}

TEST_F(EditorRooms, RoomsAreNamedMergedAndGivenATargetDecay) {
  QTreeWidget* table = show_table(PanelId::rooms, "rooms");
  click_row(table, "Room 1");
  expect_name("Vestry");
  run("rename_room");
  EXPECT_EQ(table->topLevelItem(1)->text(0), "Vestry");
  type(find<NumberField>("target decay"), "3.5");
  key("Return");
  wait_until_settled();
  EXPECT_THAT(table->topLevelItem(1)->text(static_cast<int>(RoomColumn::designed_decay)).toStdString(),
              testing::HasSubstr("/ 3.50 /"));
  EXPECT_NEAR(hearings().at(0).mix.decay_s, 3.5, 1e-3);

  click_row(table, "Room 2", Qt::ControlModifier);
  run("merge_rooms");
  EXPECT_EQ(table->topLevelItemCount(), 2);
  EXPECT_EQ(steps(), 3);
  document.undo();
  wait_until_settled();
  EXPECT_EQ(table->topLevelItemCount(), 3);
  run("split_room");
  EXPECT_EQ(table->topLevelItemCount(), 4);
  session.rooms.choose_rooms({1});
  run("escape");
  EXPECT_THAT(session.rooms.chosen_rooms(), testing::IsEmpty());
  key("Ctrl+S");
  EXPECT_EQ(on_disk().room_edits, project().room_edits);
}

TEST_F(EditorRooms, OpeningsShowTheirSharesAndBecomeDoorsInOneStep) {
  write_file(mesh, corridor_floor().move({-18, 0, -12}).to_obj());
  session.baker.set_previews(false);
  wait_until("the new rooms are found", [&] { return session.rooms.map()->rooms.size() > 20; });
  show_table(PanelId::openings, "openings");
  run("add_all_doors");
  EXPECT_GE(project().doors.size(), 28);
  EXPECT_EQ(steps(), 1);
  document.undo();

  write_file(mesh, two_rooms().to_obj());
  wait_until("the two rooms are back", [&] { return session.rooms.map()->rooms.size() == 3; });
  QTreeWidget* table = show_table(PanelId::openings, "openings");
  EXPECT_EQ(table->topLevelItem(0)->text(4), "100%");
  click_row(table, "Room 1 to Room 2");
  run("add_doors");
  EXPECT_EQ(table->topLevelItem(0)->text(3), "Room 1 to Room 2 door");
}

}  // namespace
}  // namespace earshot
