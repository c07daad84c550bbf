#include <QInputDialog>

#include "tests/widgets/editor_test.h"
#include "widgets/controls/distinct_names.h"
#include "widgets/scene/picking.h"

namespace earshot {
namespace {

class EditorOutliner : public Editor {
 protected:
  void click_cell(const QString& name, int column) {
    auto* list = find<QTreeWidget>("outliner");
    QCoreApplication::processEvents();
    QTreeWidgetItem* item = list->findItems(name, Qt::MatchRecursive).at(0);
    list->scrollToItem(item);
    click(list->viewport(), list->visualRect(list->indexFromItem(item, column)).center());
  }
};

TEST_F(EditorOutliner, AHiddenSourceStillSoundsAndALockedOneCannotBeMoved) {
  const Vec2 radio = pixel_at(radio_at);
  click_cell("radio", 2);
  EXPECT_FALSE(marker_at(session, radio));
  EXPECT_GT(hearings()[0].mix.dry_db, -40);
  key("Ctrl+H");
  EXPECT_TRUE(marker_at(session, radio));

  click_cell("radio", 3);
  EXPECT_FALSE(gizmo_of(session));
  key("Del");
  drag(radio, radio + Vec2(40, 0));
  EXPECT_EQ(project().sources.at(0).position, radio_at);
  EXPECT_EQ(steps(), 0);
  key("Ctrl+W");
  window.start({file});
  wait_until_settled();
  EXPECT_EQ(session.view.options().locked.size(), 1) << "the lock is remembered for this user";
}

TEST_F(EditorOutliner, AFolderIsSavedAndSelectsAndHidesItsObjects) {
  key("Ctrl+A");
  expect_dialog([](QDialog& dialog) {
    qobject_cast<QInputDialog*>(&dialog)->setTextValue("Act 1");
    dialog.accept();
    return true;
  });
  key("Ctrl+G");
  wait_for_dialogs();
  key("Esc");
  click_cell("Act 1", 0);
  EXPECT_EQ(document.selection().size(), 2);
  click_cell("Act 1", 2);
  EXPECT_THAT(visible_markers(session), testing::IsEmpty());
  document.select({{project().sources[0].id}});
  key("Del");
  key("Ctrl+S");
  EXPECT_THAT(on_disk().folders, testing::ElementsAre(testing::Pair(project().listeners[0].id, "Act 1")));
}

TEST_F(EditorOutliner, ARightClickInTheViewportOpensTheOutlinersMenu) {
  drag(pixel_at(radio_at), pixel_at(radio_at), Qt::RightButton);
  EXPECT_EQ(document.selection(), Selection{{project().sources[0].id}});
  auto* menu = find<QMenu>("viewport menu");
  EXPECT_TRUE(menu->isVisible());
  EXPECT_EQ(menu->actions(), find<QTreeWidget>("outliner")->actions());
  menu->close();
}

TEST(DistinctNames, ShortenedNamesStillDiffer) {
  const QStringList names{
      "aws_robomaker_hospital_floor_01_floor_collision.dae", "aws_robomaker_hospital_floor_01_walls_collision.dae",
      "aws_robomaker_hospital_floor_02_walls_collision.dae", "aws_robomaker_hospital_ramps_collision.dae", "radio"};
  QTreeWidget tree;
  std::vector<QTreeWidgetItem*> items;
  for (const QString& name : names) items.push_back(new QTreeWidgetItem(&tree, {name}));
  DistinctNameDelegate::prepare(items);
  std::set<QString> shown;
  for (const QTreeWidgetItem* item : items) {
    const QString text = DistinctNameDelegate::shortened(item->text(0), item->data(0, Qt::UserRole + 7).toLongLong(),
                                                         tree.fontMetrics(), 130);
    EXPECT_LE(tree.fontMetrics().horizontalAdvance(text), 130);
    shown.insert(text);
  }
  EXPECT_EQ(std::ssize(shown), names.size());
  EXPECT_TRUE(shown.contains("radio"));
}

}  // namespace
}  // namespace earshot
